"""Pairing, birth, growing up, retiring, dying and moving away."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Configure, Whisper
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NEVER, NOBODY
from citysim_app.world.economy import homes, households, jobs
from citysim_app.world.life import couples, departures, families, letting
from citysim_app.world.money import bank, ledger
from citysim_app.world.rules.constants import Constants
from citysim_app.world.space import places
from citysim_app.world.step import invariants
from citysim_app.world.views.resident import Resident
from tests.helpers import cash_of, decide, experiences_of, living_alone, offered, run, set_cash, staff_of


@pytest.fixture
def family(town):
    """Two parents and their two young children, alone in their house."""
    for own in np.flatnonzero(town.households.size == 4):
        members = homes.members_of(town, np.array([own]))
        if town.places.members[town.people.home[members[0]]] == 4:
            set_cash(town, members, 10_000)
            town.households.deposit_cents[own] = 50_000
            return members
    raise AssertionError("no family of four has a house to itself")


def savings(world, resident):
    return households.savings_cents(world, world.people.household[resident])


def pairs(world):
    return np.argwhere(couples.could_pair(world, world.living[:, None], world.living))


def test_only_single_adults_could_pair(town):
    town.people.age[:] = 12 + town.living % 12
    found = pairs(town)
    assert town.people.age[found].min() == 18
    assert (town.kin.partner[found] == NOBODY).all()
    assert set(map(tuple, found)) == set(map(tuple, found[:, ::-1]))


@pytest.mark.parametrize(
    "parent_of",
    [
        {"one": "other"},
        {"one": "a", "other": "a"},
        {"one": "a", "a": "other"},
        {"one": "a", "a": "b", "other": "b"},
        {"one": "a", "a": "c", "other": "b", "b": "c"},
    ],
    ids=["parent", "half-sibling", "grandparent", "aunt", "cousin"],
)
def test_close_kin_never_pair(town, parent_of):
    town.kin.parents[:] = NOBODY
    one, other = pairs(town)[0]
    who = dict(zip(("one", "other", *"abc"), (one, other, *town.living[-3:]), strict=True))
    assert [one, other] in pairs(town).tolist()
    for child, parent in parent_of.items():
        town.kin.parents[who[child], 1] = who[parent]
    assert not {(one, other), (other, one)} & set(map(tuple, pairs(town)))


def test_a_new_couple_share_a_home_and_a_purse(town):
    pair = next(pair for pair in pairs(town) if len(set(town.people.home[pair])) == 2)
    together = savings(town, pair).sum()
    couples.pair_up(town, pair)
    assert town.kin.partner[pair].tolist() == pair[::-1].tolist()
    assert len(set(town.people.home[pair])) == len(set(town.people.household[pair])) == 1
    assert savings(town, pair[0]) == together


def test_a_suitor_accepted_by_two_at_once_gets_one_partner(town):
    found = pairs(town)
    suitor = np.bincount(found[:, 0]).argmax()
    courted = found[found[:, 0] == suitor, 1][:2]
    for each in courted:
        couples.pair_up(town, np.array([suitor, each]))
    assert sorted(town.kin.partner[courted]) == [NOBODY, suitor]


def test_a_baby_comes_after_three_quarters_of_a_year(town, family):
    Configure(constants={"days_per_year": 8, "family_thoughts_percent": 0}).apply(town)
    mother, other = family[:2]
    decide(town, families.CHILD, mother, -1, families.YES)
    assert town.kin.due_tick[mother] == 6 * clock.DAY
    families.close_the_day(town)
    assert town.population == 100
    town.kin.due_tick[mother] = 0
    families.close_the_day(town)
    baby = Resident(run(town, 30), 100)
    assert (baby.age, baby.parents, baby.home) == (0, [mother, other], town.people.home[mother])
    assert baby.money.household_size == 5
    assert town.people.family_name[100] == town.people.family_name[mother]
    assert (town.kin.due_tick[mother], town.days.births[-1]) == (NEVER, 1)
    assert experiences_of(town, other)[0] == "had_a_child"


def test_twins_who_come_of_age_leave_school_and_share_a_gift(town, family):
    twins = family[2:]
    town.people.age[twins] = 17
    families.grow_older(town, twins)
    gift = 60_000 * Constants().coming_of_age_gift_percent // 100
    assert savings(town, family[1:]).tolist() == [60_000 - gift, gift // 2, gift // 2]
    assert set(twins) <= set(jobs.unemployed(town))
    assert invariants.broken(town) == []


def test_a_worker_retires_at_sixty_six_and_leaves_a_vacancy(town):
    office = places.find(town, "office")
    old, younger = pair = staff_of(town, office)[:2]
    town.people.age[pair], vacancies = (65, 64), jobs.vacancies(town)[office]
    families.grow_older(town, pair)
    assert (experiences_of(town, old), experiences_of(town, younger)) == (["retired"], [])
    assert jobs.vacancies(town)[office] == vacancies + 1
    assert old not in jobs.unemployed(town)


def test_a_widow_keeps_the_purse_and_gets_the_property(town, family):
    dead, widow = family[:2]
    cafe = places.find(town, "cafe")
    town.premises.owner[cafe] = dead
    departures.die(town, family[:1])
    assert (town.premises.owner[cafe], savings(town, widow), town.kin.partner[widow]) == (
        widow,
        60_000,
        NOBODY,
    )
    assert all("bereaved" in experiences_of(town, who) for who in family[1:])
    assert dead not in run(town, 30).ties.other
    with pytest.raises(CitySimError, match="has died"):
        Whisper(resident=dead, text="Wake up.").apply(town)


def test_grown_children_share_what_is_left_after_debts(town, family):
    parents, children = family[:2], family[2:]
    town.people.age[children] = 18
    households.set_up_alone(town, children, 0)
    town.households.loan_cents[town.people.household[parents]] = 20_000
    capital = bank.capital_cents(town)
    departures.die(town, parents)
    assert savings(town, children).tolist() == [20_000, 20_000]
    assert bank.capital_cents(town) == capital
    assert "inherited" in experiences_of(town, children[0])
    assert invariants.broken(town) == []


def test_a_partner_who_keeps_a_purse_apart_inherits_before_the_children(town, family):
    town.people.age[family[2:]] = 18
    households.set_up_alone(town, family[1:], 0)
    estate = savings(town, family[:1])[0]
    departures.die(town, family[:1])
    assert savings(town, family[1:]).tolist() == [estate, 0, 0]


def test_with_no_heir_the_town_gets_the_money_and_the_best_worker_the_firm(town):
    factory = places.find(town, "workshop")
    staff = staff_of(town, factory)
    dead = np.setdiff1d(living_alone(town), [*staff, *town.kin.parents.ravel()])[:1]
    town.premises.owner[town.premises.owner == dead] = staff[0]
    town.premises.owner[factory], town.careers.skill[staff[-1]] = dead[0], 10_000
    estate, capital = savings(town, dead), bank.capital_cents(town)
    departures.die(town, dead)
    assert (town.accounts.cents[ledger.TREASURY], town.premises.owner[factory]) == (estate, staff[-1])
    assert bank.capital_cents(town) == capital


@pytest.mark.parametrize("lodger", [True, False])
def test_orphans_stay_with_another_adult_of_the_house_or_leave_town(town, family, lodger):
    guardian, home = living_alone(town)[:1], town.people.home[family[:1]]
    if lodger:
        homes.move(town, town.people.household[guardian], home)
    before = savings(town, guardian)
    departures.die(town, family[:2])
    assert town.people.present[family[2:]].tolist() == [lodger] * 2
    assert savings(town, guardian) - before == 60_000 * lodger
    assert invariants.broken(run(town, 30)) == []


def test_a_family_that_moves_away_takes_its_money_and_frees_its_beds(town, family):
    home, capital = town.people.home[family[0]], bank.capital_cents(town)
    departures.move_away(town, family)
    assert (cash_of(town, family[0]), savings(town, family[0]), bank.capital_cents(town)) == (0, 0, capital)
    assert homes.free_beds(town)[home] == town.places.beds[home]
    assert not np.isin(family, town.premises.owner).any()
    assert (len(run(town, 30).living), town.days.departures[-1]) == (96, 4)


def test_someone_long_out_of_work_may_leave_town(town):
    who = np.setdiff1d(np.intersect1d(living_alone(town), jobs.of_working_age(town)), town.premises.owner)[:1]
    jobs.dismiss(town, who)
    assert letting.LEAVE not in offered(town, letting.MOVING, who[0])
    town.careers.jobless_since_tick[who] = -(town.rules.constants.patience_days + 1) * clock.DAY
    decide(town, letting.MOVING, who, -1, letting.LEAVE)
    assert np.flatnonzero(~town.people.present).tolist() == who.tolist()
    assert not town.kin.died.any()

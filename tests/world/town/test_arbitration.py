import numpy as np
import pytest

from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import homes, jobs
from citysim_app.world.life import letting
from citysim_app.world.money import shopping
from citysim_app.world.space import places
from citysim_app.world.town import arbitration
from tests.helpers import asked, cash_of, experiences_of, living_alone, set_cash, settle, staff_of

CLAIMANTS = np.arange(8)


def one_prize(world, contest="prize"):
    return arbitration.award(world, contest, CLAIMANTS, np.zeros(8), np.ones(8))


@pytest.mark.parametrize("varied", ["tick", "seed"])
def test_every_claimant_wins_about_as_often(town, varied):
    wins = np.zeros(8, int)
    for number in range(2000):
        setattr(town, varied, number)
        wins += one_prize(town)
    assert wins.sum() == 2000
    assert np.abs(wins - 250).max() < 55


def test_winning_one_contest_does_not_help_in_another(town):
    both = 0
    for town.tick in range(800):
        both += one_prize(town, "loaf") @ one_prize(town, "flat")
    assert 70 < both < 130


@pytest.mark.parametrize("seed", range(5))
def test_all_of_a_supply_and_no_more_is_given_whatever_the_order(town, seed):
    dice, claimants = np.random.default_rng(seed), np.arange(60)
    prizes, amounts, supply = dice.integers(0, 9, 60), dice.integers(0, 6, 60), dice.integers(-2, 25, 9)
    got = arbitration.award(town, "prize", claimants, prizes, supply[prizes], amounts)
    assert ((got >= 0) & (got <= amounts)).all()
    assert (np.bincount(prizes, got, 9) == np.clip(supply, 0, np.bincount(prizes, amounts, 9))).all()
    assert np.bincount(prizes, (got > 0) & (got < amounts)).max() <= 1
    order = dice.permutation(60)
    again = arbitration.award(town, "prize", order, prizes[order], supply[prizes[order]], amounts[order])
    assert (again == got[order]).all()


def test_the_last_loaf_is_sold_once_and_the_others_remember(town):
    bakery, buyers = places.find(town, "bakery"), living_alone(town)[:3]
    pastime = next(n for n, entry in enumerate(town.rules.pastimes) if entry.at == "bakery")
    town.doing.pastime[buyers], town.doing.place[buyers], town.premises.stock[bakery] = pastime, bakery, 1
    set_cash(town, buyers, 5000)
    losers = shopping.serve(town, buyers)
    (winner,) = np.setdiff1d(buyers, losers)
    assert town.premises.stock[bakery] == 0
    assert cash_of(town, winner) == 5000 - town.premises.price_cents[bakery]
    assert cash_of(town, losers).tolist() == [5000, 5000]
    assert [experiences_of(town, who) for who in (winner, *losers)] == [[], ["sold_out"], ["sold_out"]]


def test_whoever_misses_the_last_job_remembers_and_is_offered_another(town):
    cafe, workshop = places.find(town, "cafe"), places.find(town, "workshop")
    seekers = staff_of(town, workshop)[:2]
    jobs.dismiss(town, seekers)
    town.premises.staff_wanted[:] = 0
    for employer in (cafe, workshop):
        town.premises.staff_wanted[employer] = len(staff_of(town, employer)) + 1
    simple_kinds.ask(town, jobs.JOB, seekers, cafe)
    settle(town, jobs.JOB, jobs.TAKE)
    loser, winner = seekers[np.argsort(town.routines.workplace[seekers])]
    assert town.routines.workplace[[loser, winner]].tolist() == [-1, cafe]
    assert (experiences_of(town, winner), experiences_of(town, loser)) == (["hired"], ["job_went_elsewhere"])
    assert asked(town, jobs.JOB) == [(loser, workshop)]


def test_whoever_misses_the_last_flat_remembers_and_looks_again(town):
    flat = int(np.flatnonzero(homes.free_beds(town) == 1)[0])
    movers = np.array([who for who in living_alone(town) if town.people.home[who] != flat][:2])
    town.premises.owner[town.people.home[movers]] = -1
    town.premises.price_cents[town.people.home[movers]] *= 10
    simple_kinds.ask(town, letting.MOVING, movers, flat)
    settle(town, letting.MOVING, letting.MOVE)
    loser, winner = movers[np.argsort(town.people.home[movers] == flat)]
    assert town.people.home[winner] == flat != town.people.home[loser]
    assert homes.free_beds(town)[flat] == 0
    assert (experiences_of(town, winner), experiences_of(town, loser)) == (["moved"], ["home_went_elsewhere"])
    ((who, viewed),) = asked(town, letting.MOVING)
    assert who == loser
    assert viewed != flat


def test_a_family_that_does_not_fit_is_passed_over_for_someone_who_does(world):
    one_home, two_beds = np.zeros(2, int), np.full(2, 2)
    for world.tick in range(20):
        got = arbitration.award(
            world, "last flat", np.array([3, 4]), one_home, two_beds, np.array([3, 1]), whole=True
        )
        assert got.tolist() == [0, 1]

"""Elections, the mayor, and the levers that shut things."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.civic import elections, government
from citysim_app.world.commands import Configure, SetPolicy, StartEvent
from citysim_app.world.core import clock
from citysim_app.world.daily import feasibility
from citysim_app.world.decisions import questions
from citysim_app.world.life import departures
from citysim_app.world.money import ledger
from citysim_app.world.residents import routine, stories
from citysim_app.world.social import hearsay
from citysim_app.world.space import places
from citysim_app.world.town import policies
from citysim_app.world.views.town import Town
from tests.helpers import (
    chronicled,
    decide,
    experiences_of,
    offered,
    run,
    run_answering,
    set_balance,
    settle,
    skip,
    town_of,
)

PAY, TAX = 1, 3  # causes


def campaign(world, *causes):
    """An election in which the first few adults stand for those causes. Returns them."""
    StartEvent(kind="election", minutes=elections.SHORTEST_MINUTES).apply(world)
    questions.withdraw(world, elections.CANDIDACY, world.living)
    world.opinions.of_topic[:, world.rules.topic_of_cause] = -20
    world.opinions.of_topic[world.adults[: len(causes)], world.rules.topic_of_cause[list(causes)]] = -90
    decide(world, elections.CANDIDACY, world.adults[: len(causes)], -1, causes)
    return world.adults[: len(causes)]


def test_nobody_votes_for_someone_of_whom_they_have_not_heard(town):
    campaign(town, PAY, TAX)
    voter, abstain = town.adults[-1:], len(town.rules.causes)
    assert offered(town, elections.VOTE, voter[0]) == {abstain}
    hearsay.witness(town, voter, town.candidates.story[1])
    assert offered(town, elections.VOTE, voter[0]) == {TAX, abstain}


def test_word_spreads_the_votes_are_counted_and_the_most_votes_win(town):
    candidates = campaign(town, PAY, TAX)
    run_answering(town, elections.SHORTEST_MINUTES, believe=0, retell=0)
    voters = np.array([who for who in town.living if "voted" in experiences_of(town, who)])
    table = town.candidates
    assert table.votes.sum() == len(voters) > len(candidates)
    assert town.people.age[voters].min() >= 18
    assert (stories.knows(town, voters, table.story[0]) | stories.knows(town, voters, table.story[1])).all()
    assert table.votes[table.resident == Town(town).mayor] == table.votes.max()
    assert not Town(town).election_under_way


@pytest.mark.parametrize("pinned", [False, True])
def test_the_winners_promise_becomes_policy_unless_the_user_holds_the_lever(town, pinned):
    loser, winner = campaign(town, PAY, TAX)
    SetPolicy(lever="tax", value=30).apply(town)
    if not pinned:
        SetPolicy(lever="tax", value=None).apply(town)
    town.candidates.votes[:], minimum_wage = (4, 5), policies.value(town, "minimum_wage")
    elections.count(town)
    assert Town(town).mayor == winner
    assert policies.value(town, "tax") == 30 + (0 if pinned else town.rules.causes[TAX].change)
    assert policies.value(town, "minimum_wage") == minimum_wage
    assert (experiences_of(town, winner)[-1], experiences_of(town, loser)[-1]) == ("elected", "defeated")


def test_a_candidate_who_dies_gets_no_more_votes_and_cannot_win(town):
    dead, other = campaign(town, PAY, TAX)
    for story in town.candidates.story:
        hearsay.witness(town, town.adults[2:], story)
    questions.ask(town, elections.VOTE, town.adults, 100)
    departures.die(town, np.array([dead]))
    settle(town, elections.VOTE)
    assert town.candidates.votes[0] == 0 < town.candidates.votes[1]
    town.candidates.votes[0] = 1000
    elections.count(town)
    assert Town(town).mayor == other


def test_when_every_candidate_has_died_the_mayor_stays(town):
    mayor = Town(town).mayor
    departures.die(town, campaign(town, PAY, TAX))
    elections.count(town)
    assert Town(town).mayor == mayor


def test_a_full_ballot_leaves_out_a_candidate_by_lot_and_not_by_id(town_layout):
    left_out = set()
    for seed in range(8):
        town = town_of(town_layout, 20, seed)
        hopefuls = campaign(town, *range(elections.MOST_CANDIDATES + 1)).tolist()
        (loser,) = set(hopefuls) - set(town.candidates.resident.tolist())
        left_out.add(hopefuls.index(loser))
    assert len(left_out) >= 3


def test_there_is_one_election_at_a_time(town):
    campaign(town, PAY)
    with pytest.raises(CitySimError, match="under way already"):
        StartEvent(kind="election").apply(town)


@pytest.mark.parametrize(("mayor_dies", "days"), [(False, 70), (True, 7)])
def test_an_election_is_called_after_a_term_or_soon_after_the_mayor_dies(town, mayor_dies, days):
    Configure(constants={"days_per_year": 70, "shortest_term_days": 30}).apply(town)
    if mayor_dies:
        departures.die(town, government.mayor(town))
    for town.tick, planned in ((days * clock.DAY - 1, []), (days * clock.DAY, ["election"])):
        elections.call_if_due(town)
        assert [entry.kind for entry in Town(town).agenda] == planned


def test_a_mayor_in_debt_can_raise_the_tax_unless_the_user_holds_it(town):
    town.days.public_spending_cents[-1] = 1000
    town.days.append(1)
    set_balance(town, ledger.TREASURY, -(10**6))
    mayor, tax = Town(town).mayor, policies.value(town, "tax")
    decide(town, government.TREASURY_REVIEW, mayor, -1, government.RAISE_TAX)
    assert policies.value(town, "tax") == tax + 1
    SetPolicy(lever="tax", value=10).apply(town)
    assert government.RAISE_TAX not in offered(town, government.TREASURY_REVIEW, mayor)


@pytest.mark.parametrize(("rent", "caps"), [(1250, [12, 11]), (150, [1, 1]), (50_000, [100, 100])])
def test_a_mayors_rent_cap_starts_at_the_going_rent_and_stays_within_the_levers_range(town, rent, caps):
    town.premises.price_cents[town.places.beds > 0] = rent
    for cap in caps:
        government.grant(town, [cause.lever for cause in town.rules.causes].index("rent_cap"), "as promised")
        assert policies.value(town, "rent_cap") == cap


def test_a_curfew_keeps_people_from_outings(town_layout):
    out = {}
    for hour in (0, 12):
        town = town_of(town_layout, 40, outing_percent=300)
        SetPolicy(lever="curfew", value=hour).apply(town)
        skip(town, 5 * clock.HOUR + 15)
        out[hour] = sum(skip(town, 15).doing.visiting.sum() for _ in range(8))
    assert out[12] == 0
    assert out[0] > 10


def test_closing_the_schools_sends_everyone_out_until_they_open_again(town):
    school = places.find(town, "school")
    pupils = np.flatnonzero((town.routines.workplace == school) & (town.people.age < 18))
    assert (skip(town, 2 * clock.HOUR).doing.place[pupils] == school).all()
    SetPolicy(lever="schools_closed", value=1).apply(town)
    assert school not in run(town, 30).doing.place
    assert school not in routine.next_duty(town, pupils, town.tick + clock.DAY).place
    SetPolicy(lever="schools_closed", value=0).apply(town)
    assert (routine.next_duty(town, pupils, town.tick + clock.DAY).place == school).all()
    assert chronicled(town, "schools_closed") == [
        f"Schools closed: {now}, by decree." for now in ("on", "off")
    ]


def test_a_curfew_holds_for_a_drink_at_ones_own_workplace(world):
    pub = places.of_kind(world, "pub")
    barman = np.flatnonzero(world.routines.workplace == pub[0])[:1]
    SetPolicy(lever="curfew", value=12).apply(world)
    drink, noon = np.array([world.rules.pastime_ids["drink"]]), 5 * 60
    world.routines.off_until_tick[barman] = 10_000
    world.tick = noon
    assert feasibility.must_end_by(world, barman, drink, pub)[0] < noon


def cause_of(world, lever):
    return [cause.lever for cause in world.rules.causes].index(lever)


@pytest.mark.parametrize("lever", ["basic_income", "tax"])
def test_a_demand_that_costs_money_is_granted_only_while_the_town_can_pay(town, lever):
    before = policies.value(town, lever)
    set_balance(town, ledger.TREASURY, -5_000_000)
    town.days.append(1, public_spending_cents=200_000)
    town.days.append(1)
    government.grant(town, cause_of(town, lever), "as promised")
    assert policies.value(town, lever) == before and "cannot afford" in chronicled(town, "concession")[-1]
    set_balance(town, ledger.TREASURY, 5_000_000)
    government.grant(town, cause_of(town, lever), "as promised")
    assert policies.value(town, lever) != before


def test_no_number_of_concessions_takes_wages_or_rents_far_from_the_going_ones(town):
    for _ in range(30):
        government.grant(town, cause_of(town, "minimum_wage"), "after a protest")
        government.grant(town, cause_of(town, "rent_cap"), "after a protest")
    assert (policies.value(town, "minimum_wage"), policies.value(town, "rent_cap")) == (10, 7)


def test_with_a_high_tax_the_basic_income_is_cut_first(town):
    set_balance(town, ledger.TREASURY, -5_000_000)
    town.days.append(1, public_spending_cents=200_000)
    town.days.append(1)
    open_to_the_mayor = []
    for tax, income in ((29, 5), (30, 5), (30, 0)):
        government.set_lever(town, "tax", tax, "")
        government.set_lever(town, "basic_income", income, "")
        open_to_the_mayor.append(offered(town, government.TREASURY_REVIEW, int(town.town.mayor[0])))
    either = {government.RAISE_TAX, government.CUT_HANDOUTS}
    assert open_to_the_mayor == [either, {government.CUT_HANDOUTS}, either]

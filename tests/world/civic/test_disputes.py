import numpy as np
import pytest

from citysim_app.world.civic import disputes
from citysim_app.world.commands import Configure, Demolish
from citysim_app.world.decisions import questions
from citysim_app.world.life import departures
from citysim_app.world.residents import ties
from citysim_app.world.rules.constants import Constants
from citysim_app.world.space import places
from tests.helpers import asked, cash_of, decide, experiences_of, living_alone, offered, set_cash, settle


@pytest.fixture
def rivals(town):
    """Two adults with $100 each, the first of whom cannot stand the second."""
    Configure(constants={"dispute_percent": 100, "damages_cents": 6000, "norm_penalty": 4}).apply(town)
    town.ties.liking[:] = np.maximum(town.ties.liking, 0)
    pair = living_alone(town)[[0, -1]]
    ties.bind(town, pair[:1], pair[1:], 300, 0)
    ties.warm(town, pair[:1], pair[1:], -100)
    set_cash(town, pair, 10_000)
    town.civics.standing[pair] = 50
    return pair


def liking(world, resident, other):
    return int(world.ties.liking[resident, world.ties.other[resident] == other][0])


def test_a_grudge_that_is_talked_over_ends_in_amends(town, rivals):
    before = liking(town, *rivals)
    disputes.close_the_day(town)
    assert asked(town, disputes.DISPUTE) == [tuple(rivals)]
    settle(town, disputes.DISPUTE, disputes.NEGOTIATE)
    settle(town, disputes.SETTLEMENT, disputes.AGREE)
    assert cash_of(town, rivals).tolist() == [12_000, 8000]
    assert liking(town, *rivals) == before + Constants().reconciled_liking
    assert [experiences_of(town, who) for who in rivals] == [["settled"], ["settled"]]


def test_a_refusal_goes_to_the_town_hall_and_the_loser_pays_and_loses_standing(town, rivals):
    decide(town, disputes.DISPUTE, *rivals, disputes.NEGOTIATE)
    settle(town, disputes.SETTLEMENT, disputes.REFUSE)
    outcomes = {(*experiences_of(town, who), cash_of(town, who), town.civics.standing[who]) for who in rivals}
    assert outcomes == {("won_case", 16_000, 50), ("lost_case", 4000, 46)}


def test_the_hall_mostly_believes_the_one_in_good_standing_and_takes_no_more_than_there_is(town, rivals):
    for town.seed in range(40):
        town.civics.standing[rivals] = 0, 100
        decide(town, disputes.DISPUTE, *rivals, disputes.COMPLAIN)
    assert 32 <= experiences_of(town, rivals[1]).count("won_case") < 40
    assert cash_of(town, rivals).sum() == 20_000


def test_there_is_no_complaining_without_a_town_hall_and_no_talking_to_the_dead(town, rivals):
    Demolish(place=places.find(town, "town_hall")).apply(town)
    assert offered(town, disputes.DISPUTE, *rivals) == {disputes.NEGOTIATE, disputes.DROP}
    departures.die(town, rivals[1:])
    assert offered(town, disputes.DISPUTE, *rivals) == {disputes.DROP}


def test_a_landlord_chases_arrears_unless_they_are_their_own(town, rivals):
    tenant, landlord = rivals[::-1]
    town.ties.liking[:] = 0
    town.households.arrears_cents[town.people.household[tenant]] = 10**6
    for owner, expected in ((tenant, []), (landlord, [(landlord, tenant)])):
        questions.withdraw(town, disputes.DISPUTE, town.living)
        town.premises.owner[town.people.home[tenant]] = owner
        disputes.close_the_day(town)
        assert asked(town, disputes.DISPUTE) == expected
    settle(town, disputes.DISPUTE, disputes.COMPLAIN)
    assert not np.any(town.households.arrears_cents)

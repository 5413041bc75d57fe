"""Grievances, movements, protests and strikes."""

import numpy as np
import pytest

from citysim_app.world.civic import movements, strikes
from citysim_app.world.commands import SetPolicy, StartEvent
from citysim_app.world.core import clock
from citysim_app.world.economy import owners
from citysim_app.world.events import lifecycle
from citysim_app.world.money import prices
from citysim_app.world.residents import routine, ties
from citysim_app.world.space import places
from citysim_app.world.town import policies
from citysim_app.world.views.town import Town
from tests.helpers import asked, chronicled, decide, experiences_of, journal, settle, skip, staff_of

PAY, TAX = 1, 3  # causes


@pytest.fixture
def content(town):
    town.opinions.of_topic[:, town.rules.topic_of_cause] = 100
    return town


def aggrieve(world, residents, cause, joined=False):
    world.opinions.of_topic[residents, world.rules.topic_of_cause[cause]] = -100
    if joined:
        world.civics.movement[residents] = cause


def each_day_of_a_week(world, night):
    for world.tick in range(0, 7 * clock.DAY, clock.DAY):
        night(world)
    world.tick = 0


def test_a_high_tax_rankles_with_those_who_pay_it(content):
    SetPolicy(lever="tax", value=70).apply(content)
    movements.close_the_day(content)
    sore = np.flatnonzero(content.opinions.of_topic[:, content.rules.topic_of_cause[TAX]] < 100)
    assert sore.tolist() == prices.workers(content).tolist()


def test_only_a_grievance_shared_with_a_friend_becomes_a_movement(content):
    one, other, loner = content.adults[[0, 20, 40]]
    ties.bind(content, np.array([one]), np.array([other]), 800, 50)
    assert not np.isin([one, other], content.ties.other[loner]).any()
    aggrieve(content, [one, other, loner], TAX)
    each_day_of_a_week(content, movements.close_the_day)
    assert sorted(asked(content, movements.MOVEMENT)) == [(one, TAX), (other, TAX)]
    settle(content, movements.MOVEMENT, movements.YES)
    assert Town(content).movements[TAX].members == 2
    content.opinions.of_topic[one, content.rules.topic_of_cause[TAX]] = 50
    movements.close_the_day(content)
    assert np.flatnonzero(content.civics.movement == TAX).tolist() == [other]


@pytest.mark.parametrize(("members", "planned"), [(movements.FEWEST_PROTESTERS - 1, []), (30, ["protest"])])
def test_a_large_movement_calls_a_protest(content, members, planned):
    aggrieve(content, content.adults[:members], TAX, joined=True)
    movements.close_the_day(content)
    assert [entry.kind for entry in Town(content).agenda] == planned
    assert content.agenda.cause.tolist() == [TAX] * len(planned)


def test_only_those_who_agree_go_to_a_protest_and_the_mayor_must_answer_it(content):
    members = content.adults[::2]
    aggrieve(content, members, TAX, joined=True)
    StartEvent(kind="protest", minutes=120).apply(content)
    skip(content, 120)
    protest = content.rules.pastime_ids["protest"]
    crowd = {
        who for who, pastime in journal(content, "activity", "resident", "pastime") if pastime == protest
    }
    assert crowd <= set(members)
    assert content.events.turnout[0] >= len(crowd) > 0
    assert asked(content, movements.CONCESSION) == [(Town(content).mayor, 0)]
    movements.close_the_day(content)
    assert Town(content).agenda == []


def protest_about_tax(world):
    aggrieve(world, world.adults[:9], TAX, joined=True)
    number = lifecycle.kind_id(world, "protest")
    world.events.append(1, kind=number, story=0, place=places.find(world, "square"), cause=TAX, turnout=9)
    return policies.value(world, "tax")


@pytest.mark.parametrize(("answer", "felt"), [(movements.YES, "heeded"), (movements.NO, "ignored")])
def test_the_mayors_answer_moves_the_lever_or_does_not(content, answer, felt):
    tax = protest_about_tax(content)
    decide(content, movements.CONCESSION, Town(content).mayor, 0, answer)
    assert policies.value(content, "tax") == tax + (
        content.rules.causes[TAX].change if felt == "heeded" else 0
    )
    assert experiences_of(content, content.adults[0]) == [felt]


def test_a_mayor_who_has_lost_office_gives_no_answer(content):
    tax = protest_about_tax(content)
    movements.end_protest(content, 0)
    content.town.mayor[0] = next(who for who in content.adults if who != Town(content).mayor)
    settle(content, movements.CONCESSION)
    assert (policies.value(content, "tax"), experiences_of(content, content.adults[0])) == (tax, [])


@pytest.fixture
def ballot(content):
    factory = places.find(content, "workshop")
    voters = np.setdiff1d(staff_of(content, factory), content.premises.owner[factory])
    each_day_of_a_week(content, strikes.call_ballots)
    assert asked(content, strikes.BALLOT) == []
    aggrieve(content, voters, PAY, joined=True)
    each_day_of_a_week(content, strikes.call_ballots)
    assert asked(content, strikes.BALLOT) == [(who, factory) for who in voters]
    return factory, voters


def test_a_majority_stops_work_and_whoever_works_on_loses_standing(content, ballot):
    factory, (scab, *strikers) = ballot
    standing = content.civics.standing[scab]
    settle(content, strikes.BALLOT, [strikes.WORK] + [strikes.STRIKE] * len(strikers))
    assert content.rules.pastime_ids["work"] not in content.doing.pastime[strikers]
    assert factory not in routine.next_duty(content, np.array(strikers), 500).place
    assert content.civics.standing[scab] == standing - content.rules.constants.norm_penalty
    assert asked(content, owners.STAFFING) == [(content.premises.owner[factory], factory)]
    wage = content.premises.wage_cents[factory]
    settle(content, owners.STAFFING, owners.RAISE_PAY)
    assert content.premises.wage_cents[factory] > wage


def test_half_the_votes_are_not_enough_for_a_strike(content, ballot):
    count = len(ballot[1])
    settle(content, strikes.BALLOT, np.where(np.arange(count) < count // 2, strikes.STRIKE, strikes.WORK))
    assert chronicled(content, "strike") == []
    assert not content.careers.striking_until_tick.any()

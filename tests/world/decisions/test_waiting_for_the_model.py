"""Where the model makes every choice, an unseen question waits a minute. Much can happen in it."""

import numpy as np
import pytest

from citysim_app.world.commands import Configure, StartEvent
from citysim_app.world.daily import free_time
from citysim_app.world.decisions import questions
from citysim_app.world.economy import homes
from citysim_app.world.space import places
from tests.helpers import living_alone, run, skip, town_of


@pytest.fixture
def visit(town_layout):
    """Someone with a free morning, on their way to the park."""
    town = skip(town_of(town_layout, 40), 120)
    Configure(always_deliberate=True).apply(town)
    who, park = (
        np.intersect1d(living_alone(town), np.flatnonzero(town.routines.job < 0))[:1],
        places.of_kind(town, "park")[:1],
    )
    pastime = [next(n for n, entry in enumerate(town.rules.pastimes) if entry.at == "park" and entry.weight)]
    questions.withdraw(town, free_time.NEXT_ACTIVITY, who)
    free_time.take_up(town, who, np.array(pastime), park, np.zeros(1, int))
    return town, who, park


def is_waiting(world, who):
    return world.questions.postponed[world.questions.resident == who].any()


def test_someone_who_arrives_to_find_a_place_shut_stands_there_a_minute(visit):
    town, who, park = visit
    while town.walks.steps_planned[who] - town.walks.steps_taken[who] > town.walks.stride[who]:
        run(town, 1)
    StartEvent(kind="storm").apply(town)
    assert is_waiting(run(town, 1), who)
    assert run(town, 1).doing.place[who] != park


def test_someone_who_moves_house_while_waiting_still_gets_on_with_their_day(visit):
    town, who, _ = visit
    while town.doing.travelling[who]:
        run(town, 1)
    town.doing.until_tick[who], town.doing.ask_tick[who] = town.tick + 1, 0
    assert is_waiting(run(town, 1), who)
    homes.move(town, town.people.household[who], np.flatnonzero(homes.free_beds(town))[-1:])
    assert run(town, 2).doing.started_tick[who] >= town.tick - 2


def test_a_reminder_does_not_keep_someone_in_a_place_that_has_shut(visit):
    town, who, park = visit
    while town.doing.travelling[who]:
        run(town, 1)
    StartEvent(kind="storm").apply(town)
    assert is_waiting(town, who)
    free_time.wind_up(town, who)
    assert run(town, 1).doing.place[who] != park

"""The storyteller paces what happens, and settles nothing."""

import numpy as np
import pytest

from citysim_app.world.commands import Configure, StartEvent
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.lives import circumstances, storyteller, tension
from citysim_app.world.lives.tension import Pace
from citysim_app.world.residents import beats
from citysim_app.world.state import snapshot
from citysim_app.world.town import seasons
from tests.helpers import skip, town_of, twin

NINE_O_CLOCK = 2 * HOUR


@pytest.fixture(scope="module")
def morning(town_layout):
    world = town_of(town_layout)
    skip(world, NINE_O_CLOCK)
    return world


@pytest.fixture
def town(morning):
    world = twin(morning)
    Configure(constants={"storyteller": "eventful"}).apply(world)
    return world


def plan(world, days):
    for world.tick in range(21 * HOUR, days * DAY, DAY):
        storyteller.plan_the_day(world)
    return [world.rules.events[number] for number in world.agenda.kind]


def stirred(world, day=12):
    """The rows of the beats that it made."""
    world.tick, before = day * DAY + NINE_O_CLOCK, len(world.beats)
    storyteller.stir(world)
    return np.arange(before, len(world.beats))


@pytest.mark.parametrize(("mode", "expected"), [("off", 0), ("calm", 30), ("eventful", 140)])
def test_events_suit_the_season_and_are_as_many_as_asked_whatever_the_pace(town, monkeypatch, mode, expected):
    Configure(constants={"storyteller": mode}).apply(town)
    monkeypatch.setattr(tension, "pace", lambda world: list(Pace)[world.tick // DAY % len(Pace)])
    kinds = plan(town, 200)
    assert len(kinds) == pytest.approx(expected, abs=2)
    assert all(kind.odds and (not kind.seasons or seasons.season(town).key in kind.seasons) for kind in kinds)
    assert (town.agenda.strength.max(initial=0) > 100) == (mode == "eventful")
    on_heavy_days = town.agenda.tick // DAY % len(Pace) == (list(Pace).index(Pace.HEAVY) + 1) % len(Pace)
    assert not any(tension.is_trouble(kinds[row]) for row in np.flatnonzero(on_heavy_days))


def test_trouble_is_told_from_good_fortune_by_what_an_event_does(town):
    welcome = {kind.key for kind in town.rules.events if kind.odds and not tension.is_trouble(kind)}
    assert welcome == {"festival", "market_day", "windfall", "newcomers", "boom"}


def test_a_fire_is_followed_by_a_lull_and_then_by_good_fortune(town):
    StartEvent(kind="fire").apply(town)
    assert storyteller.calls_a_lull(town) and not len(stirred(town, day=0))
    before = len(town.beats)
    circumstances.arise(town, 60, lull=True)
    town.tick += DAY + HOUR
    assert tension.pace(town) != Pace.HEAVY
    assert len(town.beats) > before
    assert all(town.rules.concerns[kind].welcome for kind in town.beats.concern[before:])


@pytest.mark.parametrize("pace", Pace)
def test_it_sets_up_what_the_pace_calls_for_and_no_outcome(town, monkeypatch, pace):
    monkeypatch.setattr(tension, "pace", lambda world: pace)
    rows = np.concatenate([stirred(town, day) for day in range(12, 16)])
    assert (len(rows) >= 4) == (pace != Pace.HEAVY) == bool(len(rows))
    assert (town.beats.outcome[rows] == beats.BEGINS).all()
    if pace == Pace.AFTER_TROUBLE:
        assert all(town.rules.concerns[kind].welcome for kind in town.beats.concern[rows])
    if pace == Pace.USUAL:
        assert len(set(town.beats.one[rows].tolist())) == len(rows)


@pytest.mark.parametrize(("pace", "hours"), [(Pace.QUIET, 0), (Pace.USUAL, 1), (Pace.HEAVY, 3)])
def test_a_weighty_concern_comes_to_mind_sooner_or_later(town, monkeypatch, pace, hours):
    monkeypatch.setattr(tension, "pace", lambda world: pace)
    who = circumstances.befall_someone(town, town.rules.lives.concern_ids["health_scare"], town.adults).one[0]
    slot = town.rules.lives.stakes[town.concerns.kind[who]].argmax()
    town.concerns.rest_until_tick[who, slot] = NINE_O_CLOCK + HOUR
    stirred(town, day=0)
    assert town.concerns.rest_until_tick[who, slot] == NINE_O_CLOCK + hours * HOUR


@pytest.mark.parametrize("constants", [{"storyteller": "off"}, {"drama_percent": 0}])
def test_it_leaves_lives_alone_unless_asked(town, monkeypatch, constants):
    monkeypatch.setattr(tension, "pace", lambda world: Pace.QUIET)
    Configure(constants=constants).apply(town)
    before = snapshot.state_hash(town)
    stirred(town, day=0)
    assert snapshot.state_hash(town) == before

"""Fires, floods and festivals matter to the people in them."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.world.commands import DefineEvents, Effect, Happen, StartEvent
from citysim_app.world.core.clock import HOUR
from citysim_app.world.events import hazards
from citysim_app.world.residents import concerns
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.space import places
from tests.helpers import everyone, experiences_of, remembered, run_answering, skip, town_of, twin

HEED, DECLINE = 0, 1


@pytest.fixture(scope="module")
def midnight(town_layout):
    return skip(town_of(town_layout), 17 * HOUR)


def burn(world, **parts):
    StartEvent(kind="fire", place=int(world.people.home[10]), **parts).apply(world)
    return world


def test_neighbours_are_woken_fight_a_fire_and_take_in_those_whom_it_drives_out(midnight):
    fought = run_answering(burn(twin(midnight)), 150, lend_a_hand=HEED)
    left = run_answering(burn(twin(midnight)), 150, lend_a_hand=DECLINE)
    assert fought.events.end_tick[0] + 45 < left.events.end_tick[0] == midnight.tick + 120
    home = fought.people.home[10]
    assert fought.places.repaired_tick[home] < left.places.repaired_tick[home]
    assert 1 <= concerns.have(fought, fought.living, "hero").sum() <= hazards.HEROES
    assert {"home_unfit", "taken_in"} <= set(experiences_of(fought, 10))
    assert fought.places.beds[fought.doing.place[10]] and fought.doing.place[10] != home
    assert concerns.have(fought, np.array([10]), "home_damaged")[0]


def test_a_fierce_fire_that_nobody_fights_injures_and_spreads_but_burns_itself_out(midnight):
    world = run_answering(burn(twin(midnight), strength=400), 120, lend_a_hand=DECLINE)
    assert concerns.have(world, world.living, "wounded").any()
    assert len(set(world.events.place)) == len(world.events) > 1
    assert (np.diff(world.events.strength) <= 0).any()


def test_nobody_works_or_sleeps_in_a_flood(midnight):
    world = twin(midnight)
    Happen(
        text="The river is out.", effects=[Effect(kind="shut", key="flood", place=int(world.people.home[10]))]
    ).apply(world)
    y, x = np.divmod(skip(world, 90).walks.cell, world.width)
    middle_y, middle_x = divmod(world.events.cell[0], world.width)
    assert (np.hypot(x - middle_x, y - middle_y) > 14).all()
    assert concerns.have(world, world.living, "home_damaged").sum() > 5


def test_a_festival_has_things_to_do_and_leaves_stories_behind(town):
    StartEvent(kind="festival").apply(skip(town, 10 * HOUR))
    assert len({who.doing for who in everyone(skip(town, 2 * HOUR)) if "at the festival" in who.doing}) >= 5
    of_the_festival = [town.rules.lives.concern_ids[key] for key in ("prizewinner", "danced")]
    assert np.isin(skip(town, 2 * HOUR).beats.concern, of_the_festival).any()


def test_what_has_no_mechanics_is_seen_remembered_and_fled(town):
    dragon = Effect(kind="spectacle", place_kind="square", strength=-90)
    Happen(text="A dragon {place} lands!", effects=[dragon]).apply(skip(town, 5 * HOUR))
    seen = [
        who
        for who in everyone(skip(town, 45))
        if any(text.endswith("not: A dragon {place} lands!") for text in remembered(who))
    ]
    assert len(seen) >= 20
    assert not (town.doing.place == places.find(town, "square")).any()


def own_event(*effects):
    parts = {
        "key": "gala",
        "label": "Gala",
        "aim": "place",
        "minutes": 60,
        "news": "A gala.",
        "seen": "A gala.",
    }
    return DefineEvents(events=[EventKind(**parts, effects=effects)])


def test_an_event_file_can_use_the_vocabulary(town):
    own_event(Effect(kind="price", amount=50, strength=-50)).apply(town)
    pub, before = places.find(town, "pub"), town.premises.price_cents.copy()
    StartEvent(kind="gala", place=pub).apply(town)
    assert np.flatnonzero(town.premises.price_cents != before).tolist() == [pub]
    assert abs(skip(town, 60).premises.price_cents[pub] - before[pub]) <= 1


@pytest.mark.parametrize(
    "effect",
    [Effect(kind="dance"), Effect(kind="money", resident=1), Effect(kind="policy"), Effect(kind="shut")],
)
def test_an_event_with_an_effect_that_cannot_work_is_refused(town, effect):
    with pytest.raises(CitySimError, match="Event gala"):
        own_event(effect).apply(town)


def test_a_fire_that_nobody_sees_is_still_found_and_fought(midnight):
    world = skip(twin(midnight), 2 * HOUR)
    StartEvent(kind="fire", place=places.find(world, "bank")).apply(world)
    assert "lent_a_hand" in {key for who in skip(world, 75).adults for key in experiences_of(world, who)}

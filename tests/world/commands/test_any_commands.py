"""Under any commands and constants, money is conserved, the world is sound, and a refusal changes nothing."""

import contextlib
import dataclasses

import numpy as np
import pytest

from citysim_app.world import commands
from citysim_app.world.commands.model import Appraise
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions
from citysim_app.world.founding import new_world
from citysim_app.world.life import departures
from citysim_app.world.residents import memory
from citysim_app.world.rules.constants import Constants
from citysim_app.world.views.resident import Resident
from tests.helpers import town_of
from tests.world.commands.mischief import CONSTANTS, TYPES, Mischief, read_everything

# Small heads, and many requests, so that slots run out within a short script.
CROWDED = {
    "memory_slots": 8,
    "story_slots": 2,
    "invitation_percent": 50,
    "favour_percent": 50,
    "friendship_strength": 1,
}
# A year goes by each night.
HECTIC = {
    "days_per_year": 1,
    "storyteller": "eventful",
    "dispute_percent": 100,
    "deaths_per_million_at_thirty": 20_000,
    "always_deliberate": True,
}
FIRST_NOON = clock.DAY + 5 * clock.HOUR


@contextlib.contextmanager
def memory_ids_given_once():
    """Listing a resident twice in one call would give two memories one id."""
    original = memory.remember

    def checked(world, residents, *arguments, **columns):
        assert len(np.unique(residents)) == len(residents)
        original(world, residents, *arguments, **columns)

    memory.remember = checked
    try:
        yield
    finally:
        memory.remember = original


def test_every_type_of_command_is_tried(world):
    assert Mischief(world, 0).makers().keys() == set(TYPES)


@pytest.mark.parametrize(("seed", "constants"), [(0, {"beat_minutes": 5}), (1, CROWDED), (2, HECTIC)])
def test_any_commands_leave_a_sound_world_and_refused_ones_change_nothing(town_layout, seed, constants):
    world = town_of(town_layout, 60, seed, **constants)
    mischief = Mischief(world, seed)
    with memory_ids_given_once():
        mischief.play(
            2 * [*TYPES, *[commands.News, commands.Happen, commands.Happen, Appraise] * 3], [0, 1, 8, 25, 80]
        )
        mischief.wait(20 * clock.HOUR + 30 - world.tick)
        saved = mischief.save()
        mischief.play(TYPES, [0, 8, 25])
    mischief.check_replay(saved)
    read_everything(world)
    for number in range(world.population):
        ids = [remembered.id for remembered in Resident(world, number).memories]
        assert len(set(ids)) == len(ids)
        assert max(ids) == world.memories.made[number] - 1


def test_every_kind_of_event_at_once_under_random_instincts(town_layout):
    mischief = Mischief(world := town_of(town_layout, 40, **HECTIC), 0)
    assert all(mischief.do(mischief.policy(kind)) for kind in questions.KINDS)
    # Last, since a market day cannot begin in a square that a storm has shut.
    for kind in sorted(world.rules.events, key=lambda kind: kind.shuts != "nothing"):
        assert mischief.do(commands.StartEvent(kind=kind.key, strength=400, minutes=1500))
        mischief.wait(5)
    mischief.wait(FIRST_NOON - world.tick)
    read_everything(world)


@pytest.mark.parametrize("end", [0, -1], ids=["least", "most"])
def test_every_constant_and_lever_at_an_extreme(town_layout, end):
    constants = {name: ends[end] for name, ends in CONSTANTS.items()} | {"beat_minutes": 15}
    world = new_world.found(town_layout, 20, 1, Constants().changed(constants))
    mischief = Mischief(world, 0)
    for lever in world.rules.levers:
        assert mischief.do(commands.SetPolicy(lever=lever.key, value=(lever.least, lever.most)[end]))
    mischief.wait(FIRST_NOON)
    read_everything(world)


def test_a_town_of_homes_alone_goes_on_after_its_last_resident_has_died(town_layout):
    homes = dataclasses.replace(town_layout, places=[p for p in town_layout.places if p.kind == "home"])
    mischief = Mischief(world := town_of(homes, 2, **HECTIC), 0)
    mischief.play(TYPES, [0, 8])
    departures.die(world, world.living)
    mischief.play(TYPES, [0, 8])
    mischief.wait(FIRST_NOON - world.tick)
    assert world.days.deaths[0] >= 2
    read_everything(world)

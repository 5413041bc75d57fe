"""A read-only view of the figures that change by the minute."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import NEVER, Array
from citysim_app.world.residents import mood
from citysim_app.world.state.world import OWN_SOURCES, World
from citysim_app.world.views.population import Residents


class Pulse(NamedTuple):
    tick: int
    out: int  # not at home
    walking: int
    ill: int
    mood: float  # the mean
    takings_cents: int  # since the books were closed


def take(world: World) -> Pulse:
    people, living = Residents(world), world.living
    here = people.present
    return Pulse(
        tick=world.tick,
        out=int(np.count_nonzero(here & (people.underfoot.place != people.home))),
        walking=int(np.count_nonzero(here & (world.walks.move_tick != NEVER))),
        ill=int(np.count_nonzero(here & people.ill)),
        mood=mood.points(world, living).sum() / max(len(living), 1),
        takings_cents=int(world.premises.takings_today_cents.sum()),
    )


def hearing_ticks(world: World, story: int) -> Array:
    """When each of those who know it heard it, in order."""
    who, slot = np.nonzero(world.knowledge.story == story)
    return np.sort(world.knowledge.tick[who, slot][world.people.present[who]])


class Tally(NamedTuple):
    """Since the world began. Decisions and free choices are counted by source."""

    decisions: Array
    free_choices: Array
    conversations: int
    questions: int


def tally(world: World) -> Tally:
    totals = world.totals
    counts = int(totals.conversations[0]), int(totals.questions_raised[0])
    return Tally(totals.decisions[0].copy(), totals.free_choices[0].copy(), *counts)


def by_source(counts: Array) -> dict[str, int]:
    return {source.name.lower(): int(counts[source]) for source in reversed(OWN_SOURCES)}


def has_instincts(world: World) -> bool:
    return bool(len(world.instincts))


def has_custom_decisions(world: World) -> bool:
    return bool(len(world.custom_kinds))


def chronicle_length(world: World) -> int:
    return len(world.chronicle)

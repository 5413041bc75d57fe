"""A read-only view of the figures that change by the minute."""

from typing import NamedTuple

import numpy as np

from citysim_app.world import mood
from citysim_app.world.arrays import NEVER, Array
from citysim_app.world.city_tables import Illness
from citysim_app.world.state import World


class Pulse(NamedTuple):
    tick: int
    out: int  # not at home
    walking: int
    talking: int
    ill: int
    mood: float  # the mean


def take(world: World) -> Pulse:
    here = world.people.present
    counts = (
        world.cells.place[world.walks.cell] != world.people.home,
        world.walks.move_tick != NEVER,
        world.chats.until_tick > world.tick,
        world.health.stage == Illness.ILL,
    )
    out, walking, talking, ill = (int(np.count_nonzero(here & which)) for which in counts)
    living = world.living
    return Pulse(
        world.tick, out, walking, talking, ill, mood.points(world, living).sum() / max(len(living), 1)
    )


def hearing_ticks(world: World, story: int) -> Array:
    """When each of those who know it heard it, in order."""
    who, slot = np.nonzero(world.knowledge.story == story)
    return np.sort(world.knowledge.tick[who, slot][world.people.present[who]])

"""Mood: a few signed reasons, each of which expires."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.state import wording
from citysim_app.world.state.world import World


@dataclass(frozen=True)
class Reason:
    text: str
    points: int
    until_tick: int


def feel(world: World, residents: Array, key: str, other: Array | int = NOBODY) -> None:
    """A reason of the same kind is renewed; otherwise the one nearest its end makes way."""
    if not len(residents):
        return
    table, kind = world.moods, world.rules.mood_ids[key]
    at = residents, np.where(table.kind[residents] == kind, -1, table.until_tick[residents]).argmin(axis=1)
    table.kind[at], table.other[at] = kind, other
    table.until_tick[at] = world.tick + world.rules.moods[kind].minutes


def points(world: World, residents: Array) -> Array:
    worth = np.array([mood.points for mood in world.rules.moods])[world.moods.kind[residents]]
    return (worth * (world.moods.until_tick[residents] > world.tick)).sum(axis=1)


def reasons(world: World, resident: int) -> list[Reason]:
    table, found = world.moods, []
    for slot in np.flatnonzero(table.until_tick[resident] > world.tick):
        mood, other = world.rules.moods[table.kind[resident, slot]], int(table.other[resident, slot])
        text = mood.text.replace("{other}", "" if other == NOBODY else wording.given_name(world, other))
        found.append(Reason(text, mood.points, int(table.until_tick[resident, slot])))
    return sorted(found, key=lambda reason: -abs(reason.points))

"""Mood: a few signed reasons, each of which expires."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.core.compiled import for_each
from citysim_app.world.state import wording
from citysim_app.world.state.world import World


@dataclass(frozen=True)
class Reason:
    text: str
    points: int
    until_tick: int


def feel(world: World, residents: Array, key: str, other: Array | int = NOBODY) -> None:
    if len(residents):
        take_on(world, residents, world.rules.mood_ids[key], other)


@for_each
def take_on(world: World, who: int, kind: int, other: int) -> None:
    """A reason of the same kind is renewed; otherwise the one nearest its end makes way."""
    table, slot = world.moods, 0
    for each in range(table.kind.shape[1]):
        if table.kind[who, each] == kind:
            slot = each
            break
        if table.until_tick[who, each] < table.until_tick[who, slot]:
            slot = each
    table.kind[who, slot], table.other[who, slot] = kind, other
    table.until_tick[who, slot] = world.tick + world.rules.mood_minutes[kind]


@for_each
def points(world: World, who: int) -> int:
    table, total = world.moods, 0
    for slot in range(table.kind.shape[1]):
        total += world.rules.mood_points[table.kind[who, slot]] * (table.until_tick[who, slot] > world.tick)
    return total


def reasons(world: World, resident: int) -> list[Reason]:
    table, found = world.moods, []
    for slot in np.flatnonzero(table.until_tick[resident] > world.tick):
        mood, other = world.rules.moods[table.kind[resident, slot]], int(table.other[resident, slot])
        text = mood.text.replace("{other}", "" if other == NOBODY else wording.given_name(world, other))
        found.append(Reason(text, mood.points, int(table.until_tick[resident, slot])))
    return sorted(found, key=lambda reason: -abs(reason.points))

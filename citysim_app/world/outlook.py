"""Where a resident is heading: their needs, their duties and the way that they are walking."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world import needs, routine, walking
from citysim_app.world.arrays import NEVER, Array
from citysim_app.world.rulebook import NEED_FULL, NEEDS, UNITS_PER_POINT, Need
from citysim_app.world.state import World

# Yesterday's night, two halves of a shift and tonight, with one to spare.
MOST_DUTIES_A_DAY = 5


@dataclass(frozen=True)
class Trend:
    need: Need
    points: int  # 0 (desperate) to 100 (content)
    points_an_hour: int  # 0 once it is empty or full
    minutes_left: int  # until it is empty or full, at that rate


@dataclass(frozen=True)
class Stint:
    start_tick: int
    end_tick: int
    pastime: int  # NOTHING for a walk
    place: int


def need_trends(world: World, resident: int) -> list[Trend]:
    me, trends = np.array([resident]), []
    levels, rates = needs.levels(world, me, world.tick)[0].tolist(), needs.rates(world, me)[0].tolist()
    for need, level, rate in zip(NEEDS, levels, rates, strict=True):
        room = NEED_FULL - level if rate > 0 else level
        trends.append(Trend(need, level // UNITS_PER_POINT, rate * bool(room), room // max(abs(rate), 1)))
    return trends


def duties(world: World, resident: int, until_tick: int) -> list[Stint]:
    """What is left of the shifts and nights that begin before that tick."""
    found, tick = list[Stint](), world.tick
    while len(found) < MOST_DUTIES_A_DAY:
        pastime, place, start, end = (
            int(column[0]) for column in routine.next_duty(world, np.array([resident]), tick)
        )
        if start >= until_tick:
            break
        found.append(Stint(max(start, tick), min(end, until_tick), pastime, place))
        if (tick := end) >= until_tick:
            break
    return found


def way_ahead(world: World, resident: int) -> Array:
    """The cells of their route, from the one that they are on. A long route is planned only in part."""
    walks = world.walks
    if walks.move_tick[resident] == NEVER:
        return np.empty(0, np.int64)
    steps = np.arange(int(walks.steps_planned[resident] - walks.steps_taken[resident]) + 1)
    return walking.cells_ahead(world, np.full(len(steps), resident), steps)

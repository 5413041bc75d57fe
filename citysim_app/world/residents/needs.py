"""Rest, food, company and fun. Each drains at a steady rate, so a level is worked out only when read."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import for_each
from citysim_app.world.rules.catalogue import NEED_FULL, NEEDS, UNITS_PER_POINT
from citysim_app.world.state.world import World

_ALL = np.arange(len(NEEDS))
_COUNT = len(NEEDS)
REST, FOOD, COMPANY, FUN = map(NEEDS.index, ("rest", "food", "company", "fun"))


@for_each
def _rate(world: World, who: int, need: int) -> int:
    if world.doing.travelling[who]:
        return -world.rules.need_drain[need]
    return world.rules.pastime_columns.need_rates[world.doing.pastime[who], need]


@for_each
def level(world: World, who: int, tick: int, need: int) -> int:
    elapsed = tick - world.needs.as_of_tick[who]
    return min(max(world.needs.levels[who, need] + _rate(world, who, need) * elapsed, 0), NEED_FULL)


def rates(world: World, residents: Array) -> Array:
    """Points an hour, which is also units a minute."""
    return _rate(world, residents[:, None], _ALL)


def levels(world: World, residents: Array, tick: int) -> Array:
    return level(world, residents[:, None], tick, _ALL)


@for_each
def catch_up(world: World, who: int) -> None:
    """Call before anything that changes the rates."""
    for need in range(_COUNT):
        world.needs.levels[who, need] = level(world, who, world.tick, need)
    world.needs.as_of_tick[who] = world.tick


@for_each
def satisfy(world: World, who: int, need: int, points: int) -> None:
    catch_up(world, who)
    world.needs.levels[who, need] = min(world.needs.levels[who, need] + points * UNITS_PER_POINT, NEED_FULL)

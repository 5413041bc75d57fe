"""Rest, food, company and fun. Each drains at a steady rate, so a level is worked out only when read."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.rules.rulebook import NEED_FULL, NEEDS, UNITS_PER_POINT, Need
from citysim_app.world.state.world import World


def rates(world: World, residents: Array) -> Array:
    """Points an hour, which is also units a minute."""
    of_pastime = world.rules.pastime_columns.need_rates[world.doing.pastime[residents]]
    on_the_road = -np.array(world.rules.constants.need_drain_per_hour)
    return np.where(world.doing.travelling[residents, None], on_the_road, of_pastime)


def levels(world: World, residents: Array, ticks: Array | int) -> Array:
    elapsed = ticks - world.needs.as_of_tick[residents]
    unbounded = world.needs.levels[residents] + rates(world, residents) * elapsed[:, None]
    return np.minimum(np.maximum(unbounded, 0), NEED_FULL)


def level(world: World, residents: Array, ticks: Array, need: int) -> Array:
    """One need alone, unbounded: for comparing with a threshold."""
    of_pastime = world.rules.pastime_columns.need_rates[world.doing.pastime[residents], need]
    on_the_road = -world.rules.constants.need_drain_per_hour[need]
    rate = np.where(world.doing.travelling[residents], on_the_road, of_pastime)
    return world.needs.levels[residents, need] + rate * (ticks - world.needs.as_of_tick[residents])


def catch_up(world: World, residents: Array) -> None:
    """Call before anything that changes the rates."""
    world.needs.levels[residents] = levels(world, residents, world.tick)
    world.needs.as_of_tick[residents] = world.tick


def satisfy(world: World, residents: Array, need: Need, points: int) -> None:
    catch_up(world, residents)
    stored = world.needs.levels[:, NEEDS.index(need)]
    stored[residents] = np.minimum(stored[residents] + points * UNITS_PER_POINT, NEED_FULL)

"""Which places are shut, whatever their hours: by an event, by order, for want of an owner, or for good."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import LAST_TICK
from citysim_app.world.daily import activities
from citysim_app.world.state.world import World
from citysim_app.world.town import policies


def refresh(world: World) -> None:
    """Those in, or bound for, a place that is shut until further notice are turned out."""
    table = world.places
    for_now = ~table.standing | (world.rules.trade_columns.private[table.kind] & ~world.premises.trading)
    if policies.value(world, "schools_closed"):
        for_now |= table.kind == world.rules.place_kind_ids["school"]
    table.shut_until_tick[:] = np.where(for_now, LAST_TICK, table.repaired_tick)
    activities.turn_out(world, np.flatnonzero(np.append(for_now, False)[world.doing.place]))


def shut(world: World, shut_places: Array, until_tick: int) -> Array:
    """Gives those who were inside, and have still to leave."""
    table = world.places
    table.repaired_tick[shut_places] = np.maximum(table.repaired_tick[shut_places], until_tick)
    refresh(world)
    return inside(world, shut_places)


def inside(world: World, some_places: Array) -> Array:
    within = np.isin(world.cells.place[world.walks.cell], some_places)
    return np.flatnonzero(np.isin(world.doing.place, some_places) & (within | ~world.doing.travelling))

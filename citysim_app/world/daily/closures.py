"""Which places are shut, whatever their hours: by an event, by order, for want of an owner, or for good."""

import numpy as np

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

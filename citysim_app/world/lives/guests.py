"""Guests close in round their host when a wedding, a funeral or a speech begins."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.core.layout import Use
from citysim_app.world.space import walking
from citysim_app.world.state.world import World

# Nobody stands nearer than the root of this, so that the hosts have the middle to themselves.
CLEARING_SQUARED = 5


def _take_spots_round(world: World, host: int, guests: Array) -> None:
    spots, doing, place = world.spots, world.doing, world.doing.place[host]
    here = world.places.first_spot[place] + np.arange(world.places.spot_count[place])
    own = doing.spot[guests]
    here = here[
        np.isin(here, own)
        | ((spots.holder[here] == NOBODY) & (world.cells.use[spots.cell[here]] <= Use.SEAT))
    ]
    down, across = np.divmod(spots.cell[here].astype(np.int64), world.width)
    host_down, host_across = divmod(int(spots.cell[doing.spot[host]]), world.width)
    squared = (across - host_across) ** 2 + (down - host_down) ** 2
    chosen = here[np.lexsort((squared, squared < CLEARING_SQUARED))[: len(guests)]]
    spots.holder[own] = NOBODY
    spots.holder[chosen], doing.spot[guests] = guests, chosen


def gather_round(world: World, leads: Array) -> None:
    """For those whose scenes have just begun. A park is too large to hear a speech across."""
    doing, chats = world.doing, world.chats
    for host in leads[world.rules.move_columns.has_guests[world.errands.move[leads]]].tolist():
        here = (doing.place == doing.place[host]) & (doing.pastime == doing.pastime[host]) & ~doing.travelling
        guests = np.flatnonzero(here & world.people.present & (world.errands.scene_until_tick <= world.tick))
        chatting = guests[chats.until_tick[guests] > world.tick]
        chats.until_tick[chatting] = chats.until_tick[chats.partner[chatting]] = world.tick
        _take_spots_round(world, host, guests)
        walking.set_out(world, guests, world.spots.cell[doing.spot[guests]])

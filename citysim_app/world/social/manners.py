"""The ways that a resident has, and those that they keep meeting in talk."""

from enum import IntEnum

from citysim_app.world.core.arrays import NOTHING, Array, kernel
from citysim_app.world.core.clock import DAY
from citysim_app.world.residents import ties
from citysim_app.world.state.world import World

LARGEST_LEAD = 100


class Slot(IntEnum):
    GREETING = 0  # opens a chat
    EXCLAMATION = 1  # opens a reply
    CUSTOM = 2


def expression(world: World, resident: int, slot: Slot) -> str:
    way = world.manners.way[resident, slot]
    return "" if way == NOTHING else world.ways.text[way]


def rub_off(world: World, speakers: Array, listeners: Array) -> None:
    """Only friends and family are imitated, and a custom only from those who kept it last time."""
    if len(world.ways):
        table, close = world.manners, ties.standing(world, listeners, speakers) == ties.FRIEND
        new = world.ways.tick > world.tick - world.rules.constants.novelty_days * DAY
        speakers, listeners = speakers[close], listeners[close]
        _tally(
            speakers, listeners, new, table.lapses, table.way, table.rival, table.rival_lead, table.rival_from
        )


@kernel
def _tally(
    speakers: Array,
    listeners: Array,
    new: Array,
    lapses: Array,
    way: Array,
    rival: Array,
    lead: Array,
    rival_from: Array,
) -> None:
    """A running majority vote: the rival gains when it is met, and loses when any other way is."""
    for row, listener in enumerate(listeners):
        for slot in range(way.shape[1]):
            met = way[speakers[row], slot]
            if met == NOTHING or (slot == Slot.CUSTOM and lapses[speakers[row]]):
                continue
            if met == way[listener, slot] or (met != rival[listener, slot] and lead[listener, slot] > 0):
                lead[listener, slot] = max(lead[listener, slot] - 1, 0)
            else:
                rival[listener, slot], rival_from[listener, slot] = met, speakers[row]
                lead[listener, slot] = min(lead[listener, slot] + 1 + new[met], LARGEST_LEAD)

"""The ways that a resident has, and those that they keep meeting in talk."""

from enum import IntEnum

from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.core.clock import DAY
from citysim_app.world.core.compiled import for_each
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


@for_each
def rub_off(world: World, speaker: int, listener: int) -> None:
    """Only friends and family are imitated, and a custom only from those who kept it last time.

    It is a running majority vote: the rival gains when it is met, and loses when any other way is.
    """
    if not world.ways.tick.shape[0] or ties.standing(world, listener, speaker) != ties.FRIEND:
        return
    table, lead = world.manners, world.manners.rival_lead
    for slot in range(table.way.shape[1]):
        met = table.way[speaker, slot]
        if met == NOTHING or (slot == Slot.CUSTOM and table.lapses[speaker]):
            continue
        if met == table.way[listener, slot] or (
            met != table.rival[listener, slot] and lead[listener, slot] > 0
        ):
            lead[listener, slot] = max(lead[listener, slot] - 1, 0)
        else:
            is_new = world.ways.tick[met] > world.tick - world.rules.constants.novelty_days * DAY
            table.rival[listener, slot], table.rival_from[listener, slot] = met, speaker
            lead[listener, slot] = min(lead[listener, slot] + 1 + is_new, LARGEST_LEAD)

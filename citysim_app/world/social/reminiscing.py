"""Telling someone of one's life before the world began."""

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.core.compiled import anywhere
from citysim_app.world.residents import memory, past_wording, ties
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World


@anywhere
def _could_tell(world: World, who: int, slot: int, listener: int, is_close: bool) -> bool:
    table = world.memories
    if table.kind[who, slot] != memory.Kind.PAST or table.other[who, slot] == listener:
        return False
    return (
        is_close > 0 or not world.rules.delicate_pasts[table.subject[who, slot] % past_wording.MOST_ENTRIES]
    )


@anywhere
def choose(world: World, who: int, listener: int) -> int:
    """One of their pasts in which the listener has no part, as a memory has it. Else NOTHING."""
    is_close = ties.standing(world, who, listener) == ties.FRIEND and world.people.age[listener] >= ADULT_AGE
    slots, count = world.memories.kind.shape[1], 0
    for slot in range(slots):
        count += _could_tell(world, who, slot, listener, is_close)
    wanted = chance.roll(world, "past told", who) % max(count, 1)
    for slot in range(slots * (count > 0)):
        wanted -= _could_tell(world, who, slot, listener, is_close)
        if wanted < 0:
            return world.memories.subject[who, slot]
    return NOTHING


@anywhere
def subject_of(past: int, i_told: bool) -> int:
    return 2 * (past % past_wording.MOST_ENTRIES) + i_told

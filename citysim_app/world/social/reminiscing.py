"""Telling someone of one's life before the world began."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import memory, past_wording, ties
from citysim_app.world.rules.rulebook import ADULT_AGE
from citysim_app.world.state.world import World

IMPORTANCE = 2


def tell(world: World, one: Array, other: Array) -> Array:
    """Which of their pasts each tells, as a memory has it, or NOTHING. The listener has no part in it."""
    table = world.memories
    row, slot = np.nonzero(table.kind[one] == memory.Kind.PAST)
    subject, listener = table.subject[one[row], slot], other[row]
    is_close = ties.standing(world, one, other) == ties.FRIEND
    is_close &= world.people.age[other] >= ADULT_AGE
    fits = is_close[row] | ~world.rules.delicate_pasts[subject % past_wording.MOST_ENTRIES]
    fits &= table.other[one[row], slot] != listener
    counts, subject = np.bincount(row[fits], minlength=len(one)), subject[fits]
    told, has = np.full(len(one), NOTHING), counts > 0
    first = counts.cumsum() - counts
    told[has] = subject[first[has] + world.draw("past told", one[has]) % counts[has]]
    entry = told[has] % past_wording.MOST_ENTRIES
    for i_told, (who, whom) in enumerate(((other[has], one[has]), (one[has], other[has]))):
        memory.remember(
            world, who, memory.Kind.REMINISCED, IMPORTANCE, subject=2 * entry + i_told, other=whom
        )
    return told

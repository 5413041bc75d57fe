"""Which slot a new memory takes: that of one it repeats, an unused one, or that of the one least missed."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array, kernel

# From here up a memory may be kept for life, and nothing but its exact repeat is merged into it.
MOMENTOUS = 6
# This many are kept however slight, so that the quietest life has a past too.
FEWEST_FOR_LIFE = 5
# Of what came before the world began, this much or more is a part of who they are.
LEAST_ROOTED = 4
WHOLE = -1


class Likeness(NamedTuple):
    """What two memories of one kind must share for the later to be a repeat of the earlier."""

    subject_bits: int = 0
    other: bool = False
    place: bool = False
    # The earlier one is still in use until this long after its tick, or after the tick in its subject.
    busy_minutes: int = 0
    subject_is_a_tick: bool = False


@kernel
def repeated_slots(
    residents: Array, new: Array, kind: int, now: int, rule: Likeness, worded: Array, held: tuple[Array, ...]
) -> Array:
    """NOTHING where it repeats none. A chat among the sorted `worded` keeps its own memory."""
    kinds, importance, tick, subject, place, other, third, conversation = held
    slots = np.full(len(residents), NOTHING, np.int64)
    for row, who in enumerate(residents):
        for slot in range(kinds.shape[1]):
            if kinds[who, slot] != kind or tick[who, slot] <= 0:
                continue
            exact = max(importance[who, slot], new[0, row]) >= MOMENTOUS
            if (subject[who, slot] ^ new[1, row]) & (WHOLE if exact else rule.subject_bits):
                continue
            if (exact or rule.place) and place[who, slot] != new[2, row]:
                continue
            if ((exact or rule.other) and other[who, slot] != new[3, row]) or third[who, slot] != new[4, row]:
                continue
            if (subject if rule.subject_is_a_tick else tick)[who, slot] + rule.busy_minutes > now:
                continue
            at = np.searchsorted(worded, conversation[who, slot])
            if at == len(worded) or worded[at] != conversation[who, slot]:
                slots[row] = slot
                break
    return slots


@kernel
def _rank(best: Array, worth: int) -> None:
    """`best` holds the greatest so far, in falling order."""
    at = len(best) - 1
    if worth > best[at]:
        while at > 0 and best[at - 1] < worth:
            best[at] = best[at - 1]
            at -= 1
        best[at] = worth


@kernel
def free_slots(
    residents: Array, rooted_kinds: Array, minutes_per_point: int, held: tuple[Array, ...]
) -> Array:
    """Up to three eighths of a head hold its backstory, and a quarter what has mattered most since.

    Of the rest, the trivial and the old go first.
    """
    made, ids, kinds, tick, importance = held
    width = tick.shape[1]
    is_root = np.empty(width, np.bool_)
    slots, worth = made[residents].astype(np.int64), np.empty(width, np.int64)
    roots, landmarks = np.empty(width * 3 // 8, np.int64), np.empty(width // 4, np.int64)
    for row, who in enumerate(residents):
        if made[who] < width:
            continue
        roots[:] = 0
        landmarks[:] = 0
        for slot in range(width):
            # Of two that matter alike, the first stays: it is the one that has been lived with.
            worth[slot] = (np.int64(importance[who, slot]) << 32) - ids[who, slot] + (1 << 31)
            is_early = tick[who, slot] <= 0 and importance[who, slot] >= LEAST_ROOTED
            is_root[slot] = is_early or rooted_kinds[kinds[who, slot]]
            _rank(roots if is_root[slot] else landmarks, worth[slot])
        surely_kept, least = landmarks[min(FEWEST_FOR_LIFE, len(landmarks)) - 1], 1 << 62
        for slot in range(width):
            points = importance[who, slot]
            bar = roots[-1] if is_root[slot] else landmarks[-1] if points >= MOMENTOUS else surely_kept
            claim = tick[who, slot] + points * minutes_per_point
            if (worth[slot] < bar or ids[who, slot] == NOTHING) and claim < least:
                least, slots[row] = claim, slot
    return slots

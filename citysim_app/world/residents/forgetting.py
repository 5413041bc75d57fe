"""Which slot a new memory takes: that of one it repeats, an unused one, or that of the one least missed."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.compiled import anywhere
from citysim_app.world.state.world import World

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
    # The earlier one is still in use until this long after its tick, or after the tick in its subject.
    busy_minutes: int = 0
    subject_is_a_tick: bool = False


@anywhere
def _is_worded(world: World, conversation: int) -> bool:
    found = False
    for row in range(world.lines.conversation.shape[0] * (conversation != NOTHING)):
        found |= world.lines.conversation[row] == conversation
    return found


@anywhere
def repeated_slot(
    world: World,
    rule: tuple[int, int, int, int],
    new: tuple[int, int, int, int, int],
    who: int,
    kind: int,
    is_said: bool,
) -> int:
    """NOTHING where it repeats none. What `is_said` in a chat that has words keeps its own memory."""
    subject_bits, same_other, busy_minutes, subject_is_a_tick = rule
    importance, subject, place, other, third = new
    table = world.memories
    for slot in range(min(table.kind.shape[1], table.made[who])):
        if table.kind[who, slot] != kind or (same_other and table.other[who, slot] != other):
            continue
        differences = table.subject[who, slot] ^ subject
        if differences & subject_bits or table.tick[who, slot] <= 0 or table.third[who, slot] != third:
            continue
        if max(table.importance[who, slot], importance) >= MOMENTOUS and (
            differences or table.place[who, slot] != place or table.other[who, slot] != other
        ):
            continue
        since = table.subject[who, slot] if subject_is_a_tick else table.tick[who, slot]
        if since + busy_minutes <= world.tick and not (
            is_said and _is_worded(world, table.conversation[who, slot])
        ):
            return slot
    return NOTHING


@anywhere
def _rank(best: Array, worth: int) -> None:
    """`best` holds the greatest so far, in falling order."""
    at = len(best) - 1
    if worth > best[at]:
        while at > 0 and best[at - 1] < worth:
            best[at] = best[at - 1]
            at -= 1
        best[at] = worth


@anywhere
def _worth(world: World, who: int, slot: int) -> int:
    """Of two that matter alike, the first stays: it is the one that has been lived with."""
    return (world.memories.importance[who, slot] << 32) - world.memories.id[who, slot] + (1 << 31)


@anywhere
def _is_root(world: World, rooted_kinds: int, who: int, slot: int) -> bool:
    table = world.memories
    is_early = table.tick[who, slot] <= 0 and table.importance[who, slot] >= LEAST_ROOTED
    return is_early or rooted_kinds >> table.kind[who, slot] & 1 > 0


@anywhere
def free_slot(world: World, rooted_kinds: int, who: int) -> int:
    """Up to three eighths of a head hold its backstory, and a quarter what has mattered most since.

    Of the rest, the trivial and the old go first. `rooted_kinds` has a bit for each kind.
    """
    table, width = world.memories, world.memories.tick.shape[1]
    found = table.made[who]
    if found < width:
        return found
    roots, landmarks = np.zeros(width * 3 // 8, np.int64), np.zeros(width // 4, np.int64)
    for slot in range(width):
        _rank(roots if _is_root(world, rooted_kinds, who, slot) else landmarks, _worth(world, who, slot))
    surely_kept, least = landmarks[min(FEWEST_FOR_LIFE, len(landmarks)) - 1], 1 << 62
    for slot in range(width):
        points = table.importance[who, slot]
        claim = table.tick[who, slot] + points * world.rules.constants.minutes_per_importance
        if claim < least:
            bar = landmarks[-1] if points >= MOMENTOUS else surely_kept
            bar = roots[-1] if _is_root(world, rooted_kinds, who, slot) else bar
            if _worth(world, who, slot) < bar or table.id[who, slot] == NOTHING:
                least, found = claim, slot
    return found

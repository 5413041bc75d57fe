"""Memories: small rows, bounded per resident, that become sentences when read."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from citysim_app.world import wording
from citysim_app.world.arrays import NOBODY, NOTHING, NOWHERE, Array, kernel
from citysim_app.world.state import World


class Kind(IntEnum):
    """Saved as numbers: add at the end only."""

    DID = 0  # subject: a pastime
    TALKED = 1
    WITNESSED = 2  # subject: an event
    HEARD = 3  # subject: a story
    ESCAPED = 4  # subject: an event
    FOUND_CLOSED = 5
    FOUND_FULL = 6
    OLD_FRIEND = 7
    MOVED_IN = 8


@dataclass(frozen=True)
class Memory:
    id: int
    tick: int
    importance: int
    text: str
    is_backstory: bool  # from before the world began


@kernel
def _free_slots(
    residents: Array, made: Array, tick: Array, importance: Array, minutes_per_point: int
) -> Array:
    """An unused slot, or else the one with the least claim: the trivial and the old go first."""
    slots = np.empty(len(residents), np.int64)
    for row, resident in enumerate(residents):
        slots[row] = made[resident]
        if made[resident] >= tick.shape[1]:
            least = 1 << 62
            for slot in range(tick.shape[1]):
                claim = tick[resident, slot] + importance[resident, slot] * minutes_per_point
                if claim < least:
                    least, slots[row] = claim, slot
    return slots


def remember(
    world: World,
    residents: Array,
    kind: Kind,
    importance: Array | int,
    *,
    subject: Array | int = NOTHING,
    place: Array | int = NOWHERE,
    other: Array | int = NOBODY,
) -> None:
    """One memory each; no resident may be listed twice."""
    if not len(residents):
        return
    table = world.memories
    per_point = world.rules.tuning.minutes_per_importance
    slots = _free_slots(residents.astype(np.int64), table.made, table.tick, table.importance, per_point)
    at = residents, slots
    table.id[at] = table.made[residents]
    table.tick[at] = world.tick
    table.kind[at] = kind
    table.importance[at] = importance
    table.subject[at] = subject
    table.place[at] = place
    table.other[at] = other
    table.made[residents] += 1


def recollect(world: World, resident: int) -> list[Memory]:
    """All that a resident remembers, oldest first."""
    table = world.memories
    return [
        Memory(
            id=int(table.id[resident, slot]),
            tick=int(table.tick[resident, slot]),
            importance=int(table.importance[resident, slot]),
            text=_sentence(world, resident, int(slot)),
            is_backstory=table.kind[resident, slot] in (Kind.OLD_FRIEND, Kind.MOVED_IN),
        )
        for slot in np.argsort(table.id[resident])
        if table.id[resident, slot] != NOTHING
    ]


def _sentence(world: World, resident: int, slot: int) -> str:
    table, at = world.memories, (resident, slot)
    subject, place_id = int(table.subject[at]), int(table.place[at])
    place = wording.place_name(world, place_id)
    other = wording.full_name(world, int(table.other[at])) if table.other[at] != NOBODY else ""
    match Kind(table.kind[at]):
        case Kind.DID:
            return wording.fill(world.rules.pastimes[subject].memory, place)
        case Kind.TALKED:
            return f"I talked with {other} {wording.whereabouts(world, resident, place_id)}."
        case Kind.WITNESSED:
            return wording.fill(world.rules.events[world.events.kind[subject]].seen, place)
        case Kind.ESCAPED:
            return wording.fill(world.rules.events[world.events.kind[subject]].escape, place)
        case Kind.HEARD:
            return f"{other} told me: {world.stories.text[subject]}"
        case Kind.FOUND_CLOSED:
            return f"I went to {place} and found it closed."
        case Kind.FOUND_FULL:
            return f"I wanted to go to {place}, but it was full."
        case Kind.OLD_FRIEND:
            return f"{other} and I have been friends for years."
        case Kind.MOVED_IN:
            return f"I have made my home at {place}."

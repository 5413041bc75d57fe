"""Something befalls residents: they remember it, feel it, and may think differently of a topic."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.residents import concerns, memory, mood, opinions
from citysim_app.world.state.world import World

LARGEST_DETAIL = 2**31 // memory.EXPERIENCE_KINDS - 1


def experience(
    world: World,
    residents: Array,
    key: str,
    *,
    place: Array | int = NOWHERE,
    other: Array | int = NOBODY,
    what: Array | int = 0,
    cause: int = NOTHING,
) -> int:
    """NOBODY and those who have gone are skipped, and someone listed twice has it once.

    Gives a beat that it made, or else the cause, for whatever follows from it.
    """
    if not len(residents):
        return cause
    in_town = (residents != NOBODY) & world.people.present[residents]
    rows = np.flatnonzero(in_town & first_occurrences(residents))
    place, other, what = (np.full(len(residents), values, np.int64)[rows] for values in (place, other, what))
    residents, number = residents[rows].astype(np.int64), world.rules.experience_ids[key]
    entry = world.rules.experiences[number]
    subject = number + memory.EXPERIENCE_KINDS * np.minimum(what, LARGEST_DETAIL)
    memory.remember(
        world, residents, memory.Kind.EXPERIENCED, entry.importance, subject=subject, place=place, other=other
    )
    if entry.mood:
        mood.feel(world, residents, entry.mood, other)
    if entry.topic:
        opinions.move(world, residents, world.rules.topic_ids[entry.topic], entry.opinion)
    world.record("experience", residents, subject=subject, place=place, other=other)
    return int(concerns.take_in(world, key, residents, other, cause).max(initial=cause))


def experience_at_home(
    world: World, households: Array, key: str, *, place: Array | int = NOWHERE, what: Array | int = 0
) -> None:
    """To the head of each, and their partner if they share it."""
    heads = world.households.head[households]
    partners = world.kin.partner[heads]
    experience(world, heads, key, place=place, what=what)
    shared = (heads != NOBODY) & (world.people.household[partners] == households)
    experience(world, np.where(shared, partners, NOBODY), key, place=place, what=what)

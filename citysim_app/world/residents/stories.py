"""Stories: who knows which, since when, from whom, and how far they believe it."""

import re
from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, Array, kernel
from citysim_app.world.state.world import World

CERTAIN, UNDECIDED, DOUBTFUL = 100, 50, 20
FOR_GOOD = 2**62


class Kind(IntEnum):
    EVENT = 0
    NEWS = 1
    # The two below are private: they are never passed on.
    WHISPER = 2
    GOAL = 3


def begin(world: World, kind: Kind, text: str, importance: int, **columns: int) -> int:
    added = world.stories.append(1, kind=kind, text=text, tick=world.tick, importance=importance, **columns)
    return int(added[0])


def slots(world: World, residents: Array, stories: Array | int) -> tuple[Array, Array]:
    """Whether each resident knows the story, and where they keep it if so."""
    same = world.knowledge.story[residents] == np.reshape(stories, (-1, 1))
    return same.any(axis=1), same.argmax(axis=1)


def knows(world: World, residents: Array, stories: Array | int) -> Array:
    return slots(world, residents, stories)[0]


def holders(world: World, story: int, least_belief: int = 0) -> Array:
    return np.flatnonzero(
        ((world.knowledge.story == story) & (world.knowledge.belief >= least_belief)).any(axis=1)
        & world.people.present
    )


def _claims(world: World) -> Array:
    """Each story's claim to a slot, and a last one for NOTHING. The trivial and the old go first."""
    table = world.stories
    claim = table.tick + table.importance.astype(np.int64) * world.rules.constants.minutes_per_importance
    # Of two in the same minute, the later has the greater.
    return np.append(np.where(table.fleeting, claim * len(table) + np.arange(len(table)), FOR_GOOD), -1)


def would_keep(world: World, residents: Array, story: int) -> Array:
    """One that matters less than all that a full head holds would only be forgotten, and learned again."""
    claims = _claims(world)
    return claims[world.knowledge.story[residents]].min(axis=1) < claims[story]


def learn(
    world: World, residents: Array, stories: Array | int, belief: int, heard_from: Array | int = NOBODY
) -> None:
    """A fleeting story makes way, or else heads grow. No resident may be listed twice, or know it already."""
    table, claims = world.knowledge, _claims(world)
    room = (world.rules.constants.story_slots + 1) // 2
    free = np.count_nonzero(claims[table.story[residents]] < FOR_GOOD, axis=1)
    if (free - (claims[stories] == FOR_GOOD) < room).any():
        table.widen(room)
    at = residents, claims[table.story[residents]].argmin(axis=1)
    table.story[at], table.tick[at], table.heard_from[at], table.belief[at] = (
        stories,
        world.tick,
        heard_from,
        belief,
    )
    table.retells[at] = table.acted[at] = table.heeds[at] = False
    world.record("learned", residents, story=stories, heard_from=heard_from)


def _stale_tick(world: World, stories: Array) -> Array:
    table = world.stories
    usual = table.tick[stories] + world.rules.constants.news_fresh_minutes
    return np.where(table.gathering_tick[stories] == NEVER, usual, table.gathering_tick[stories])


def worth_telling(world: World, speakers: Array, listeners: Array) -> tuple[Array, Array]:
    """Of the fresh stories that a listener has not heard: the latest that the speaker means to pass on, and
    the latest that they are keeping back. NOTHING where there is none."""
    if not len(world.stories):
        return np.full(len(speakers), NOTHING), np.full(len(speakers), NOTHING)
    table = world.knowledge
    everything = np.arange(len(world.stories))
    fresh = (_stale_tick(world, everything) > world.tick) & (world.stories.kind <= Kind.NEWS)
    return _worth_telling(
        speakers.astype(np.int64),
        listeners.astype(np.int64),
        fresh,
        _claims(world),
        table.story,
        table.belief,
        table.retells,
        world.stories.about,
        world.stories.took_part,
        world.ties.other,
    )


@kernel
def _is_concerned(listener: int, acquainted: Array, about: Array) -> bool:
    for who in about:  # noqa: SIM110
        if who != NOBODY and (who == listener or who in acquainted):
            return True
    return False


@kernel
def _worth_telling(
    speakers: Array,
    listeners: Array,
    fresh: Array,
    claims: Array,
    known: Array,
    belief: Array,
    retells: Array,
    about: Array,
    took_part: Array,
    acquainted: Array,
) -> tuple[Array, Array]:
    told, kept_back = np.full(len(speakers), NOTHING), np.full(len(speakers), NOTHING)
    for row, speaker in enumerate(speakers):
        for slot in range(known.shape[1]):
            story = known[speaker, slot]
            if story == NOTHING or not fresh[story] or not belief[speaker, slot]:
                continue
            listener = listeners[row]
            heard = known[listener]
            # See `would_keep`.
            if story in heard or claims[story] <= claims[heard].min() or listener in took_part[story]:
                continue
            is_gossip = about[story, 0] != NOBODY
            if not is_gossip or _is_concerned(listener, acquainted[listener], about[story]):
                latest = told if retells[speaker, slot] else kept_back
                # News comes before gossip, so that gossip does not slow what a user is following.
                if latest[row] == NOTHING or (not is_gossip, story) > (
                    about[latest[row], 0] == NOBODY,
                    latest[row],
                ):
                    latest[row] = story
    return told, kept_back


def rename(world: World, resident: int, names: dict[str, str]) -> None:
    """Stories about them go on with their new name. `names` has the old ones first, longest first."""
    table, old = (
        world.stories,
        re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names), re.IGNORECASE),
    )
    new = {name.lower(): now for name, now in names.items()}
    linked = np.hstack([table.named, table.about, table.source[:, None]]) == resident
    for story in np.flatnonzero(linked[:, :-1].any(axis=1) | (linked[:, -1] & (table.kind == Kind.EVENT))):
        table.text[story] = old.sub(lambda found: new.get(found[0].lower(), found[0]), table.text[story])

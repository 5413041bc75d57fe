"""Stories: who knows which, since when, from whom, and how far they believe it."""

import re
from enum import IntEnum
from typing import Any

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, Array
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.residents import ties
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
    slot = slot_of(world, residents, stories)
    return slot != NOTHING, np.maximum(slot, 0)


@for_each
def slot_of(world: World, who: int, story: int) -> int:
    for slot in range(world.knowledge.story.shape[1]):
        if world.knowledge.story[who, slot] == story:
            return slot
    return NOTHING


@anywhere
def knows(world: World, residents: Any, stories: Any) -> Any:
    return slot_of(world, residents, stories) != NOTHING


def holders(world: World, story: int, least_belief: int = 0) -> Array:
    return np.flatnonzero(
        ((world.knowledge.story == story) & (world.knowledge.belief >= least_belief)).any(axis=1)
        & world.people.present
    )


@for_each
def _claim(world: World, story: int) -> int:
    """To a slot. The trivial and the old go first."""
    table = world.stories
    if story == NOTHING or not table.fleeting[story]:
        return -1 if story == NOTHING else FOR_GOOD
    claim = table.tick[story] + table.importance[story] * world.rules.constants.minutes_per_importance
    # Of two in the same minute, the later has the greater.
    return claim * table.tick.shape[0] + story


@for_each
def would_keep(world: World, who: int, story: int) -> bool:
    """One that matters less than all that a full head holds would only be forgotten, and learned again."""
    known, claim = world.knowledge.story, _claim(world, story)
    for slot in range(known.shape[1]):  # noqa: SIM110
        if _claim(world, known[who, slot]) < claim:
            return True
    return False


def learn(
    world: World, residents: Array, stories: Array | int, belief: int, heard_from: Array | int = NOBODY
) -> None:
    """A fleeting story makes way, or else heads grow. No resident may be listed twice, or know it already."""
    table = world.knowledge
    room = (world.rules.constants.story_slots + 1) // 2
    free = np.count_nonzero(_claim(world, table.story[residents]) < FOR_GOOD, axis=1)
    if (free - (_claim(world, stories) == FOR_GOOD) < room).any():
        table.widen(room)
    at = residents, _claim(world, table.story[residents]).argmin(axis=1)
    table.story[at], table.tick[at], table.heard_from[at], table.belief[at] = (
        stories,
        world.tick,
        heard_from,
        belief,
    )
    table.retells[at] = table.acted[at] = table.heeds[at] = False
    world.record("learned", residents, story=stories, heard_from=heard_from)


@anywhere
def _is_fresh(world: World, story: int) -> bool:
    table = world.stories
    stale_tick = table.gathering_tick[story]
    if stale_tick == NEVER:
        stale_tick = table.tick[story] + world.rules.constants.news_fresh_minutes
    return stale_tick > world.tick and table.kind[story] <= Kind.NEWS


@anywhere
def _is_news_to(world: World, listener: int, story: int) -> bool:
    table, concerned = world.stories, world.stories.about[story, 0] == NOBODY
    for role in range(2):
        who = table.about[story, role]
        concerned = concerned or (who != NOBODY and (who == listener or ties.know(world, listener, who)))
        if table.took_part[story, role] == listener:
            return False
    return concerned and not knows(world, listener, story) and would_keep(world, listener, story)


@for_each
def worth_telling(world: World, speaker: int, listener: int) -> tuple[int, int]:
    """Of the fresh stories that the listener has not heard: the latest that the speaker means to pass on, and
    the latest that they are keeping back. NOTHING where there is none."""
    table, told, kept_back = world.knowledge, -1, -1
    for slot in range(table.story.shape[1]):
        story = table.story[speaker, slot]
        is_held = story != NOTHING and _is_fresh(world, story) and table.belief[speaker, slot] > 0
        if is_held and _is_news_to(world, listener, story):
            # News comes before gossip, so that gossip does not slow what a user is following.
            rank = story + (NEVER + 1) * (world.stories.about[story, 0] == NOBODY)
            if table.retells[speaker, slot]:
                told = max(told, rank)
            else:
                kept_back = max(kept_back, rank)
    return NOTHING if told < 0 else told & NEVER, NOTHING if kept_back < 0 else kept_back & NEVER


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

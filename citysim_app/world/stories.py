"""Stories: who knows which, since when, from whom, and how far they believe it."""

from enum import IntEnum

import numpy as np

from citysim_app.world.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.state import World

CERTAIN, UNDECIDED, DOUBTFUL = 100, 50, 20
# What is left of a story's pull, in percent, once the resident has been there.
ALREADY_WENT_PERCENT = 15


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
    )


def learn(
    world: World, residents: Array, stories: Array | int, belief: int, heard_from: Array | int = NOBODY
) -> None:
    """The oldest story makes way, a goal last of all. No resident may be listed twice, or know it already."""
    table = world.knowledge
    known = table.story[residents].astype(np.int64)
    is_goal = (known != NOTHING) & (world.stories.kind[known] == Kind.GOAL) & (table.belief[residents] > 0)
    at = residents, np.where(is_goal, NEVER, known).argmin(axis=1)
    table.story[at], table.tick[at], table.heard_from[at], table.belief[at] = (
        stories,
        world.tick,
        heard_from,
        belief,
    )
    table.retells[at] = table.acted[at] = False
    world.record("learned", residents, story=stories, heard_from=heard_from)


def _stale_tick(world: World, stories: Array) -> Array:
    table = world.stories
    usual = table.tick[stories] + world.rules.tuning.news_fresh_minutes
    return np.where(table.gathering_tick[stories] == NEVER, usual, table.gathering_tick[stories])


def worth_telling(world: World, speakers: Array, listeners: Array) -> tuple[Array, Array]:
    """Of the fresh stories that a listener has not heard: the latest that the speaker means to pass on, and
    the latest that they are keeping back. NOTHING where there is none."""
    if not len(world.stories):
        return np.full(len(speakers), NOTHING), np.full(len(speakers), NOTHING)
    known, heard = world.knowledge.story[speakers], world.knowledge.story[listeners]
    fresh = (_stale_tick(world, known) > world.tick) & (world.stories.kind[known] <= Kind.NEWS)
    # A story older than all that a full head holds would only be forgotten and told again.
    fresh &= (known > heard.min(axis=1)[:, None]) & (world.knowledge.belief[speakers] > 0)
    fresh &= (known[:, :, None] != heard[:, None, :]).all(axis=2)
    retells = world.knowledge.retells[speakers]
    return np.where(fresh & retells, known, NOTHING).max(axis=1), np.where(
        fresh & ~retells, known, NOTHING
    ).max(axis=1)


def _force(world: World) -> Array:
    """Each story's pull now, and a last 0 for NOTHING. News fades over days two and three; goals do not."""
    table, full = world.stories, world.rules.tuning.news_pull_minutes
    left = np.clip(3 * full - (world.tick - table.tick.astype(np.int64)), 0, 2 * full)
    return np.append(np.where(table.kind == Kind.GOAL, table.pull // 4, table.pull * left // (2 * full)), 0)


def _concerns(world: World, stories: Array, residents: Array, places: Array) -> Array:
    """Whether each story is about each place; the three arrays broadcast together."""
    topic, named = world.stories.topic[stories], world.stories.place[stories]
    of_that_kind = (topic != NOTHING) & (world.rules.topic_of_place_kind[world.places.kind[places]] == topic)
    any_outing = np.array([entry.at == "outside" for entry in world.rules.topics] + [False])[topic]
    about = np.where(
        named == NOWHERE,
        of_that_kind | (any_outing & (places != world.people.home[residents])),
        named == places,
    )
    return about & (places != NOWHERE)


def sway(world: World, residents: Array, places: Array) -> tuple[Array, Array]:
    """For rows of places: how far each resident's beliefs draw them there, and how far keep them away."""
    towards, away = np.zeros((2, *places.shape), np.int64)
    if not len(world.stories) or not (force := _force(world)).any():
        return towards, away
    known = world.knowledge.story[residents]
    felt = force[known] * world.knowledge.belief[residents] // CERTAIN
    felt = np.where(world.knowledge.acted[residents] & (felt > 0), felt * ALREADY_WENT_PERCENT // 100, felt)
    row, slot = np.nonzero(felt)
    on_place = felt[row, slot][:, None] * _concerns(
        world, known[row, slot][:, None], residents[row][:, None], places[row]
    )
    np.maximum.at(towards, row, on_place)
    np.maximum.at(away, row, -on_place)
    return towards, away


def favourite_places(world: World, residents: Array, usual: Array) -> Array:
    """Of two cafes, the one that a resident has heard good news of."""
    force, chosen = _force(world)[:-1], usual.copy()
    for story in np.flatnonzero((force > 0) & (world.stories.place != NOWHERE)).tolist():
        place = world.stories.place[story]
        known, slot = slots(world, residents, story)
        keen = (
            known
            & (world.knowledge.belief[residents, slot] >= UNDECIDED)
            & ~world.knowledge.acted[residents, slot]
        )
        same_kind = (usual != NOWHERE) & (world.places.kind[usual] == world.places.kind[place])
        chosen[keen[:, None] & same_kind & (world.places.beds[usual] == 0)] = place
    return chosen


def note_visits(world: World, residents: Array) -> None:
    if len(world.stories):
        residents = residents[world.doing.visiting[residents]]
        known, place = world.knowledge.story[residents], world.doing.place[residents][:, None]
        world.knowledge.acted[residents] |= (known != NOTHING) & _concerns(
            world, known, residents[:, None], place
        )


def renew_goals(world: World, residents: Array) -> None:
    """News is acted on once; a goal, every day."""
    if len(world.stories):
        world.knowledge.acted[residents] &= world.stories.kind[world.knowledge.story[residents]] != Kind.GOAL

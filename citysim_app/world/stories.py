"""News: who knows which story, since when, and from whom."""

import numpy as np

from citysim_app.world.arrays import NOBODY, NOTHING, Array
from citysim_app.world.state import World

CERTAIN = 100


def begin(world: World, text: str, importance: int) -> int:
    return int(world.stories.append(1, text=text, tick=world.tick, importance=importance)[0])


def knows(world: World, residents: Array, stories: Array | int) -> Array:
    return (world.knowledge.story[residents] == np.reshape(stories, (-1, 1))).any(axis=1)


def learn(world: World, residents: Array, stories: Array | int, heard_from: Array | int = NOBODY) -> None:
    """The oldest story makes way. No resident may be listed twice, or know the story already."""
    table = world.knowledge
    at = residents, table.story[residents].argmin(axis=1)
    table.story[at] = stories
    table.tick[at] = world.tick
    table.heard_from[at] = heard_from
    table.belief[at] = CERTAIN


def worth_telling(world: World, speakers: Array, listeners: Array) -> Array:
    """The latest fresh story that each speaker knows and their listener does not, or NOTHING."""
    if not len(world.stories):
        return np.full(len(speakers), NOTHING)
    known, heard = world.knowledge.story[speakers], world.knowledge.story[listeners]
    fresh = world.stories.tick[known] > world.tick - world.rules.tuning.news_fresh_minutes
    # A story older than all that a full head holds would only be forgotten and told again.
    fresh &= known > heard.min(axis=1)[:, None]
    new_to_them = (known[:, :, None] != heard[:, None, :]).all(axis=2)
    return np.where(fresh & new_to_them, known, NOTHING).max(axis=1)

"""By resident, numbers that differ between two branches where the resident does. Good within one process."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World


def memories(world: World) -> Array:
    table = world.memories
    own_words = np.zeros(world.population, np.int64)
    np.add.at(own_words, world.reflections.resident, [hash(text) % 2**31 for text in world.reflections.text])
    return np.column_stack([table.id, table.repeats, table.kind, table.place, table.other, own_words])


def latest_thoughts(world: World) -> Array:
    latest = np.zeros(world.population, np.int64)
    latest[world.thoughts.resident] = [hash(text) for text in world.thoughts.text]
    return latest


def news(world: World) -> Array:
    """By its words, since each branch numbers its own stories."""
    by_words = np.array([hash(text) % 2**31 for text in world.stories.text] + [0])
    return np.sort(by_words[world.knowledge.story], axis=1)

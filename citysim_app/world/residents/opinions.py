"""Opinions of topics, from -100 to 100. Talk and news move them; each night they lean back a little."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World

STRONGEST = 100
NATURAL_SPREAD = 55


def held(world: World, residents: Array | slice = slice(None)) -> Array:
    """[resident, topic]: whether they are old enough to have one. Those who are not stay at 0."""
    return world.people.age[residents, None] >= world.rules.topic_ages


def natural(world: World, residents: Array) -> Array:
    count = len(world.rules.topics)
    draws = chance.draw(world.seed, "opinion", residents[:, None] * count + np.arange(count))
    return (draws % (2 * NATURAL_SPREAD + 1) - NATURAL_SPREAD) * held(world, residents)


def move(world: World, residents: Array, topics: Array | int, change: Array | int) -> None:
    moved = world.opinions.of_topic[residents, topics].astype(np.int64) + change
    moved = moved * (world.people.age[residents] >= world.rules.topic_ages[topics])
    world.opinions.of_topic[residents, topics] = np.clip(moved, -STRONGEST, STRONGEST)


def sleep_on_it(world: World, residents: Array) -> None:
    gap = natural(world, residents) - world.opinions.of_topic[residents]
    change = np.sign(gap) * (np.abs(gap) // world.rules.constants.opinion_return_divisor)
    world.opinions.of_topic[residents] += change.astype(np.int8)
    world.opinions.of_topic[residents] *= held(world, residents)


def appeal_percent(world: World, residents: Array, places: Array) -> Array:
    """How much each resident's opinion of that kind of place adds to, or takes from, a visit."""
    topic = world.rules.topic_of_place_kind[world.places.kind[places]]
    opinion = world.opinions.of_topic[residents[:, None], topic].astype(np.int64)
    return np.where(topic < 0, 100, 100 + opinion * 2 // 3)

"""Opinions of topics, from -100 to 100. Talk and news move them; each night they lean back a little."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import for_each
from citysim_app.world.state.world import World

STRONGEST = 100
NATURAL_SPREAD = 55


def held(world: World, residents: Array | slice = slice(None)) -> Array:
    """[resident, topic]: whether they are old enough to have one. Those who are not stay at 0."""
    return world.people.age[residents, None] >= world.rules.topic_ages


@for_each
def _natural(world: World, who: int, topic: int) -> int:
    ages = world.rules.topic_ages
    luck = chance.roll_for_life(world, "opinion", who * ages.shape[0] + topic)
    return (luck % (2 * NATURAL_SPREAD + 1) - NATURAL_SPREAD) * (world.people.age[who] >= ages[topic])


def natural(world: World, residents: Array) -> Array:
    return _natural(world, residents[:, None], np.arange(len(world.rules.topics)))


@for_each
def move(world: World, who: int, topic: int, change: int) -> None:
    moved = min(max(world.opinions.of_topic[who, topic] + change, -STRONGEST), STRONGEST)
    world.opinions.of_topic[who, topic] = moved * (world.people.age[who] >= world.rules.topic_ages[topic])


@for_each
def sleep_on_it(world: World, who: int) -> None:
    opinion, count = world.opinions.of_topic, world.rules.topic_ages.shape[0]
    for topic in range(count):
        gap = _natural(world, who, topic) - opinion[who, topic]
        change = abs(gap) // world.rules.constants.opinion_return_divisor
        move(world, who, topic, change if gap > 0 else -change)


@for_each
def appeal_percent(world: World, who: int, place: int) -> int:
    """How much their opinion of that kind of place adds to, or takes from, a visit."""
    topic = world.rules.topic_of_place_kind[world.places.kind[place]]
    return 100 if topic < 0 else 100 + world.opinions.of_topic[who, topic] * 2 // 3

"""Who knows whom, and how well. Each resident keeps their strongest ties only."""

from typing import Any

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.core.layout import MOST_BEDS_IN_A_HOUSE
from citysim_app.world.rules.catalogue import TRAITS
from citysim_app.world.state.world import World

STRONGEST = 1000
ACQUAINTANCE, FRIEND, DISLIKED = range(3)
STANDING_WORDS = ("a neighbour", "a good friend", "a rude neighbour")
# Below this liking, a tie is no friendship however old it is.
SOURED = -20
SOCIABLE = TRAITS.index("sociable")


@anywhere
def _slot_of(world: World, who: int, other: int) -> int:
    for slot in range(world.ties.other.shape[1]):
        if world.ties.other[who, slot] == other:
            return slot
    return NOTHING


@for_each
def _gain(world: World, who: int, other: int, gain: int, most: int) -> None:
    table, slot = world.ties, _slot_of(world, who, other)
    if slot != NOTHING:
        table.strength[who, slot] = max(
            table.strength[who, slot], min(table.strength[who, slot] + gain, most)
        )
        return
    slot = 0
    for each in range(table.other.shape[1]):
        if table.strength[who, each] < table.strength[who, slot]:
            slot = each
    if table.strength[who, slot] <= gain:
        table.other[who, slot], table.liking[who, slot], table.strength[who, slot] = other, 0, min(gain, most)


def strengthen(
    world: World, residents: Array, others: Array, gain: Array | int, most: Array | int = STRONGEST
) -> None:
    """On both sides. A new tie takes the weakest one's slot, if that is no stronger than it."""
    _gain(world, residents, others, gain, most)
    _gain(world, others, residents, gain, most)


@for_each
def click(world: World, one: int, other: int) -> bool:
    """Whether talk would make them friends: likelier if they are sociable, and alike in age and character."""
    age, traits, unlike = world.people.age, world.people.traits, 0
    for trait in range(traits.shape[1]):
        unlike += abs(traits[one, trait] - traits[other, trait])
    warmth = traits[one, SOCIABLE] + traits[other, SOCIABLE]
    odds = world.rules.constants.click_percent * warmth * max(200 - 4 * unlike // traits.shape[1], 20)
    # Five years are much at ten, and little at sixty: a gap of a third of the younger's age halves it.
    younger, gap = min(age[one], age[other]) + 1, abs(age[one] - age[other])
    luck = chance.number(world.seed, "chemistry", min(one, other), max(one, other))
    return luck % 1_000_000 < odds * younger // (younger + 3 * gap)


@for_each
def standing(world: World, who: int, other: int) -> int:
    slot = _slot_of(world, who, other)
    if slot == NOTHING:
        return ACQUAINTANCE
    if world.ties.liking[who, slot] <= SOURED:
        return DISLIKED
    return FRIEND * (world.ties.strength[who, slot] >= world.rules.constants.friendship_strength)


@for_each
def talk(world: World, one: int, other: int) -> None:
    """A chat brings two closer. Most stay acquaintances however often they meet, as most colleagues do."""
    constants, household = world.rules.constants, world.people.household
    clicks = click(world, one, other)
    can_be_close = clicks or household[one] == household[other] or standing(world, one, other) == FRIEND
    most = STRONGEST if can_be_close else constants.friendship_strength // 2
    _gain(world, one, other, constants.tie_gain_per_chat * (1 + clicks), most)
    _gain(world, other, one, constants.tie_gain_per_chat * (1 + clicks), most)


@for_each
def know(world: World, who: int, other: int) -> bool:
    return _slot_of(world, who, other) != NOTHING


@for_each
def warm(world: World, who: int, other: int, change: int) -> None:
    """Change how they feel about the other, if they have a tie."""
    slot = _slot_of(world, who, other)
    if slot != NOTHING:
        world.ties.liking[who, slot] = min(max(world.ties.liking[who, slot] + change, -100), 100)


def bind(world: World, residents: Array, others: Array, strength: Array | int, liking: int) -> None:
    """A close tie at once, felt on both sides."""
    strengthen(world, residents, others, strength)
    warm(world, residents, others, liking)
    warm(world, others, residents, liking)


def cut(world: World, residents: Array, slots: Array | slice) -> None:
    world.ties.other[residents, slots] = NOBODY
    world.ties.strength[residents, slots] = world.ties.liking[residents, slots] = 0


@anywhere
def live_together(world: World, one: Any, other: Any) -> Any:
    """In one house or, in a block of flats, in one household."""
    home, household = world.people.home, world.people.household
    in_a_house = world.places.beds[home[one]] <= MOST_BEDS_IN_A_HOUSE
    return (home[other] == home[one]) & (in_a_house | (household[other] == household[one]))


@for_each
def fade(world: World, who: int) -> None:
    """A night passes: ties outside home and close family weaken, and feelings cool a little."""
    table, parents, constants = world.ties, world.kin.parents, world.rules.constants
    for slot in range(table.other.shape[1]):
        other, strength, loss = (
            table.other[who, slot],
            table.strength[who, slot],
            constants.tie_loss_per_night,
        )
        if strength >= constants.friendship_strength:
            loss = min(1 + strength // constants.friendship_loss_divisor, loss)
        close = live_together(world, who, other) or other == world.kin.partner[who]
        for parent in range(parents.shape[1]):
            close |= other == parents[who, parent] or parents[other, parent] == who
        table.strength[who, slot] = max(strength - loss * (not close), 0)
        table.liking[who, slot] -= min(max(table.liking[who, slot], -1), 1)


def is_friendship(world: World, residents: Array | slice | int) -> Array:
    """Per slot."""
    strong = world.ties.strength[residents] >= world.rules.constants.friendship_strength
    return strong & (world.ties.liking[residents] > SOURED)


@anywhere
def _is_a_friend_elsewhere(world: World, who: int, slot: int) -> bool:
    table = world.ties
    strong = table.strength[who, slot] >= world.rules.constants.friendship_strength
    return (
        strong and table.liking[who, slot] > SOURED and not live_together(world, who, table.other[who, slot])
    )


@for_each
def any_friend(world: World, who: int) -> int:
    """A random friend from another household, or NOBODY."""
    slots, count = world.ties.other.shape[1], 0
    for slot in range(slots):
        count += _is_a_friend_elsewhere(world, who, slot)
    wanted = chance.roll(world, "friend", who) % max(count, 1)
    for slot in range(slots * (count > 0)):
        wanted -= _is_a_friend_elsewhere(world, who, slot)
        if wanted < 0:
            return world.ties.other[who, slot]
    return NOBODY


def friendships(world: World) -> tuple[Array, Array, Array]:
    """Each pair of friends or kin once, as (a, b, strength) with a < b."""
    resident, slot = np.nonzero(is_friendship(world, slice(None)))
    other, strength = world.ties.other[resident, slot], world.ties.strength[resident, slot]
    low, high = np.minimum(resident, other), np.maximum(resident, other)
    order = np.argsort(-strength, kind="stable")
    once = order[np.unique((low << 32 | high)[order], return_index=True)[1]]
    return low[once], high[once], strength[once]

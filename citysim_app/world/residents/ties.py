"""Who knows whom, and how well. Each resident keeps their strongest ties only."""

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOBODY, Array, kernel
from citysim_app.world.core.layout import MOST_BEDS_IN_A_HOUSE
from citysim_app.world.rules.rulebook import TRAITS
from citysim_app.world.state.world import World

STRONGEST = 1000
ACQUAINTANCE, FRIEND, DISLIKED = range(3)
STANDING_WORDS = ("a neighbour", "a good friend", "a rude neighbour")
# Below this liking, a tie is no friendship however old it is.
SOURED = -20
SOCIABLE = TRAITS.index("sociable")


@kernel
def _strengthen(
    residents: Array, others: Array, gain: Array, most: Array, other: Array, strength: Array, liking: Array
) -> None:
    for row, resident in enumerate(residents):
        slot = 0
        for candidate in range(other.shape[1]):
            if other[resident, candidate] == others[row]:
                slot = candidate
                break
            if strength[resident, candidate] < strength[resident, slot]:
                slot = candidate
        now = strength[resident, slot]
        if other[resident, slot] == others[row]:
            strength[resident, slot] = max(now, min(now + gain[row], most[row]))
        elif now <= gain[row]:
            other[resident, slot], liking[resident, slot] = others[row], 0
            strength[resident, slot] = min(gain[row], most[row])


def strengthen(
    world: World, residents: Array, others: Array, gain: Array | int, most: Array | int = STRONGEST
) -> None:
    """On both sides. A new tie takes the weakest one's slot, if that is no stronger than it."""
    rows, table = np.empty((4, 2, len(residents)), np.int64), world.ties
    rows[0, 0] = rows[1, 1] = residents
    rows[0, 1] = rows[1, 0] = others
    rows[2], rows[3] = gain, most
    _strengthen(*rows.reshape(4, -1), table.other, table.strength, table.liking)


@kernel
def _click(one: Array, other: Array, age: Array, traits: Array, stream: int, percent: int) -> Array:
    found = np.empty(len(one), np.bool_)
    for row in range(len(one)):
        a, b = min(one[row], other[row]), max(one[row], other[row])
        unlike = np.int64(0)
        for trait in range(traits.shape[1]):
            unlike += abs(np.int64(traits[a, trait]) - np.int64(traits[b, trait]))
        warmth = np.int64(traits[a, SOCIABLE]) + np.int64(traits[b, SOCIABLE])
        odds = percent * warmth * max(200 - 4 * unlike // traits.shape[1], 20)
        # Five years are much at ten, and little at sixty: a gap of a third of the younger's age halves it.
        younger, gap = np.int64(min(age[a], age[b])) + 1, np.int64(abs(age[a] - age[b]))
        found[row] = chance.mix(chance.mix(stream, a), b) % 1_000_000 < odds * younger // (younger + 3 * gap)
    return found


def click(world: World, one: Array, other: Array) -> Array:
    """Whether talk would make them friends: likelier if they are sociable, and alike in age and character."""
    people, stream = world.people, chance.stream(world.seed, "chemistry")
    percent = world.rules.constants.click_percent
    return _click(one.astype(np.int64), other.astype(np.int64), people.age, people.traits, stream, percent)


def talk(world: World, one: Array, other: Array) -> None:
    """A chat brings two closer. Most stay acquaintances however often they meet, as most colleagues do."""
    constants, household = world.rules.constants, world.people.household
    clicks = click(world, one, other)
    can_be_close = clicks | (household[one] == household[other]) | (standing(world, one, other) == FRIEND)
    most = np.where(can_be_close, STRONGEST, constants.friendship_strength // 2)
    strengthen(world, one, other, constants.tie_gain_per_chat * (1 + clicks), most)


def know(world: World, residents: Array, others: Array) -> Array:
    return (world.ties.other[residents] == others[:, None]).any(axis=1)


def warm(world: World, residents: Array, others: Array, change: Array | int) -> None:
    """Change how each resident feels about the other, if they have a tie."""
    same = world.ties.other[residents] == others[:, None]
    at = residents, same.argmax(axis=1)
    liking = world.ties.liking[at].astype(np.int64) + change * same.any(axis=1)
    world.ties.liking[at] = np.clip(liking, -100, 100)


def bind(world: World, residents: Array, others: Array, strength: Array | int, liking: int) -> None:
    """A close tie at once, felt on both sides."""
    strengthen(world, residents, others, strength)
    warm(world, residents, others, liking)
    warm(world, others, residents, liking)


def cut(world: World, residents: Array, slots: Array | slice) -> None:
    world.ties.other[residents, slots] = NOBODY
    world.ties.strength[residents, slots] = world.ties.liking[residents, slots] = 0


def live_together(world: World, one: Array | int, other: Array) -> Array:
    """In one house or, in a block of flats, in one household."""
    home, household = world.people.home, world.people.household
    in_a_house = world.places.beds[home[one]] <= MOST_BEDS_IN_A_HOUSE
    return (home[other] == home[one]) & (in_a_house | (household[other] == household[one]))


def fade(world: World, residents: Array) -> None:
    """A night passes: ties outside home and close family weaken, and feelings cool a little."""
    table, kin = world.ties, world.kin
    other, me = table.other[residents], residents[:, None]
    apart = ~live_together(world, me, other) & (other != kin.partner[me])
    for parent in kin.parents.T:
        apart &= (other != parent[me]) & (parent[other] != me)
    constants, strength = world.rules.constants, table.strength[residents]
    slowly = np.minimum(1 + strength // constants.friendship_loss_divisor, constants.tie_loss_per_night)
    loss = np.where(strength >= constants.friendship_strength, slowly, constants.tie_loss_per_night)
    table.strength[residents] = np.maximum(strength - apart * loss, 0)
    table.liking[residents] -= np.sign(table.liking[residents])


def is_friendship(world: World, residents: Array | slice | int) -> Array:
    """Per slot."""
    strong = world.ties.strength[residents] >= world.rules.constants.friendship_strength
    return strong & (world.ties.liking[residents] > SOURED)


def standing(world: World, residents: Array, others: Array) -> Array:
    table, enough = world.ties, world.rules.constants.friendship_strength
    residents, others = residents.astype(np.int64), others.astype(np.int64)
    return _standing(residents, others, table.other, table.strength, table.liking, enough)


@kernel
def _standing(
    residents: Array, others: Array, other: Array, strength: Array, liking: Array, enough: int
) -> Array:
    found = np.full(len(residents), ACQUAINTANCE)
    for row, resident in enumerate(residents):
        for slot in range(other.shape[1]):
            if other[resident, slot] == others[row]:
                found[row] = (
                    DISLIKED
                    if liking[resident, slot] <= SOURED
                    else FRIEND * (strength[resident, slot] >= enough)
                )
                break
    return found


def any_friend(world: World, residents: Array) -> Array:
    """A random friend from another household, or NOBODY."""
    other = world.ties.other[residents]
    is_friend = is_friendship(world, residents)
    is_friend &= ~live_together(world, residents[:, None], other)
    wanted = world.draw("friend", residents) % np.maximum(is_friend.sum(axis=1), 1)
    slot = (is_friend.cumsum(axis=1) > wanted[:, None]).argmax(axis=1)
    return np.where(is_friend.any(axis=1), other[np.arange(len(residents)), slot], NOBODY)


def friendships(world: World) -> tuple[Array, Array, Array]:
    """Each pair of friends or kin once, as (a, b, strength) with a < b."""
    resident, slot = np.nonzero(is_friendship(world, slice(None)))
    other, strength = world.ties.other[resident, slot], world.ties.strength[resident, slot]
    low, high = np.minimum(resident, other), np.maximum(resident, other)
    order = np.argsort(-strength, kind="stable")
    once = order[np.unique((low << 32 | high)[order], return_index=True)[1]]
    return low[once], high[once], strength[once]

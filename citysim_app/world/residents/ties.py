"""Who knows whom, and how well. Each resident keeps their strongest ties only."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array, kernel
from citysim_app.world.core.layout import MOST_BEDS_IN_A_HOUSE
from citysim_app.world.state.world import World

STRONGEST = 1000
ACQUAINTANCE, FRIEND, DISLIKED = range(3)
STANDING_WORDS = ("a neighbour", "a good friend", "a rude neighbour")
# Below this liking, a tie is no friendship however old it is.
SOURED = -20


@kernel
def _strengthen(
    residents: Array, others: Array, gain: int, other: Array, strength: Array, liking: Array
) -> None:
    for row, resident in enumerate(residents):
        slot = 0
        for candidate in range(other.shape[1]):
            if other[resident, candidate] == others[row]:
                slot = candidate
                break
            if strength[resident, candidate] < strength[resident, slot]:
                slot = candidate
        if other[resident, slot] == others[row]:
            strength[resident, slot] = min(strength[resident, slot] + gain, STRONGEST)
        elif strength[resident, slot] <= gain:
            other[resident, slot], strength[resident, slot], liking[resident, slot] = others[row], gain, 0


def strengthen(world: World, residents: Array, others: Array, gain: int) -> None:
    one_side = np.concatenate([residents, others]).astype(np.int64)
    other_side = np.concatenate([others, residents]).astype(np.int64)
    _strengthen(one_side, other_side, gain, world.ties.other, world.ties.strength, world.ties.liking)


def warm(world: World, residents: Array, others: Array, change: Array | int) -> None:
    """Change how each resident feels about the other, if they have a tie."""
    same = world.ties.other[residents] == others[:, None]
    at = residents, same.argmax(axis=1)
    liking = world.ties.liking[at].astype(np.int64) + change * same.any(axis=1)
    world.ties.liking[at] = np.clip(liking, -100, 100)


def bind(world: World, residents: Array, others: Array, strength: int, liking: int) -> None:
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
    loss = apart * world.rules.constants.tie_loss_per_night
    table.strength[residents] = np.maximum(table.strength[residents] - loss, 0)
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

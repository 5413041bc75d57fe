"""Who knows whom, and how well. Each resident keeps their strongest ties only."""

import numpy as np

from citysim_app.world.arrays import NOBODY, Array, kernel
from citysim_app.world.state import World

STRONGEST = 1000


@kernel
def _strengthen(residents: Array, others: Array, gain: int, other: Array, strength: Array) -> None:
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
            other[resident, slot], strength[resident, slot] = others[row], gain


def strengthen(world: World, residents: Array, others: Array, gain: int) -> None:
    one_side = np.concatenate([residents, others]).astype(np.int64)
    other_side = np.concatenate([others, residents]).astype(np.int64)
    _strengthen(one_side, other_side, gain, world.ties.other, world.ties.strength)


def strength_between(world: World, residents: Array, others: Array) -> Array:
    return (world.ties.strength[residents] * (world.ties.other[residents] == others[:, None])).sum(axis=1)


def any_friend(world: World, residents: Array) -> Array:
    """A random friend from another household, or NOBODY."""
    other = world.ties.other[residents]
    is_friend = world.ties.strength[residents] >= world.rules.tuning.friendship_strength
    is_friend &= world.people.home[other] != world.people.home[residents, None]
    wanted = world.draw("friend", residents) % np.maximum(is_friend.sum(axis=1), 1)
    slot = (is_friend.cumsum(axis=1) > wanted[:, None]).argmax(axis=1)
    return np.where(is_friend.any(axis=1), other[np.arange(len(residents)), slot], NOBODY)


def friendships(world: World) -> tuple[Array, Array, Array]:
    """Each pair of friends or kin once, as (a, b, strength) with a < b."""
    resident, slot = np.nonzero(world.ties.strength >= world.rules.tuning.friendship_strength)
    other, strength = world.ties.other[resident, slot], world.ties.strength[resident, slot]
    low, high = np.minimum(resident, other), np.maximum(resident, other)
    order = np.argsort(-strength, kind="stable")
    once = order[np.unique((low << 32 | high)[order], return_index=True)[1]]
    return low[once], high[once], strength[once]

"""The arithmetic of options: which few are worth asking about, and which one is taken."""

import numpy as np

from citysim_app.world.core import cores
from citysim_app.world.core.arrays import Array, whole
from citysim_app.world.core.compiled import anywhere, kernel
from citysim_app.world.decisions.decision_kind import Options
from citysim_app.world.state.world import MAX_OPTIONS

PRIOR_TOTAL, SHARE_TOTAL = 10_000, 1000
# What is left of an option, in percent, however strongly a resident shuns it.
LEAST_KEPT_PERCENT = 2


@anywhere
def _scaled(weight: int, whole_weight: int, total: int) -> int:
    return (weight * total + max(whole_weight, 1) - 1) // max(whole_weight, 1)


@kernel
def _sway(weights: Array, towards: Array, away: Array, swayed: Array) -> None:
    for row in range(len(weights)):
        total = 0
        for option in range(weights.shape[1]):
            total += weights[row, option]
        for option in range(weights.shape[1]):
            weight, shunned = weights[row, option], 100 - away[row, option]
            if weight > 0 and (towards[row, option] or away[row, option]):
                drawn = weight + total * towards[row, option] // 100
                weight = max(drawn * max(shunned * shunned // 100, LEAST_KEPT_PERCENT) // 100, 1)
            swayed[row, option] = max(weight, 0)


def swayed(weights: Array, towards: Array, away: Array) -> Array:
    """A pull adds that percentage of all the weight there is, so it tells however unlikely the option was."""
    _sway(whole(weights), whole(towards), whole(away), found := np.empty(weights.shape, np.int64))
    return found


@kernel
def _shortlist(
    action: Array, target: Array, prior: Array, appeal: Array, short: Array, first: int, end: int
) -> None:
    for row in range(first, end):
        # The targets hold the columns at first. Of two that appeal alike, the earlier comes first.
        count, total = 0, 0
        for option in range(prior.shape[1]):
            if count == MAX_OPTIONS and appeal[row, option] <= appeal[row, short[1, row, -1]]:
                continue
            count = min(count + 1, MAX_OPTIONS)
            at = count - 1
            while at and appeal[row, short[1, row, at - 1]] < appeal[row, option]:
                short[1, row, at], at = short[1, row, at - 1], at - 1
            short[1, row, at] = option
        for at in range(count):
            total += prior[row, short[1, row, at]]
        for at in range(count):
            option = short[1, row, at]
            # What is not on offer must not depend on who else was weighed.
            is_offered = prior[row, option] > 0
            short[0, row, at], short[1, row, at] = (
                action[row, option] * is_offered,
                target[row, option] * is_offered,
            )
            short[2, row, at] = _scaled(prior[row, option], total, PRIOR_TOTAL)


def shortlist(options: Options, appeal: Array) -> Options:
    """The likeliest few, likeliest first, with priors scaled to a common total."""
    short = np.zeros((3, len(appeal), MAX_OPTIONS), np.int64)
    cores.share(_shortlist, len(appeal), *map(whole, options), whole(appeal), short, fewest=500)
    return Options(short[0], short[1], short[2])


@kernel
def _choose(weights: Array, luck: Array, chosen: Array, share: Array, free: Array) -> None:
    for row in range(len(weights)):
        total, count, running = 0, 0, 0
        for option in range(weights.shape[1]):
            total, count = total + weights[row, option], count + (weights[row, option] != 0)
        chosen[row], free[row], lot = 0, count > 1, luck[row] % total
        for option in range(weights.shape[1]):
            running += weights[row, option]
            chosen[row] += running <= lot
            share[row, option] = _scaled(weights[row, option], total, SHARE_TOTAL)


def choose(weights: Array, luck: Array) -> tuple[Array, Array, Array]:
    """For each row: a column chosen in proportion, each column's share, and whether there was a choice."""
    found = np.empty(len(luck), np.int64), np.empty(weights.shape, np.int64), np.empty(len(luck), bool)
    _choose(whole(weights), luck, *found)
    return found

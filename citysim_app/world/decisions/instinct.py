"""The policy fitted to a model's answers: each facet's value adds to the log-odds of each action.

Log-odds are in hundredths of a nat. They become weights through a table of integers, so every machine agrees.
"""

from itertools import accumulate

import numpy as np

from citysim_app.world.core.arrays import Array, whole
from citysim_app.world.core.compiled import anywhere, kernel
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.state.world import World

UNITS_PER_NAT = 100
# A small model is surer than it has reason to be; taken at its word, it would overrule every need.
TEMPERATURE_PERCENT = 150
STRONGEST_WEIGHT = 1000
WEAKEST_WEIGHT = 25
_BILLIONTHS = np.array([*accumulate(range(500), lambda weight, _: weight * 990_050 // 10**6, initial=10**9)])
_WEIGHT_BY_SHORTFALL = np.maximum(_BILLIONTHS // 10**6, WEAKEST_WEIGHT)


@anywhere
def _weight(shortfall: int) -> int:
    """Of an option whose log-odds are that far below the best one's. None is ruled out altogether."""
    return _WEIGHT_BY_SHORTFALL[
        min(max(shortfall * 100 // TEMPERATURE_PERCENT, 0), len(_WEIGHT_BY_SHORTFALL) - 1)
    ]


@kernel
def _weigh(log_odds: Array, offered: Array) -> None:
    for row in range(len(log_odds)):
        best = -(2**40)
        for option in range(log_odds.shape[1]):
            best = max(best, log_odds[row, option]) if offered[row, option] else best
        for option in range(log_odds.shape[1]):
            log_odds[row, option] = _weight(best - log_odds[row, option])


def weights(log_odds: Array, offered: Array) -> Array:
    """For rows of options, the likeliest at STRONGEST_WEIGHT."""
    _weigh(found := np.array(log_odds, np.int64, order="C"), np.ascontiguousarray(offered))
    return found


def first_features(world: World, facets: tuple[Facet, ...]) -> Array:
    """Where each facet's values start among the features, and then their count. Feature 0 is always on."""
    return np.array([*accumulate([len(facet.words(world)) for facet in facets], initial=1)])


def active_features(first: Array, own: int, values: tuple[int, ...]) -> Array | None:
    """For facet values from another time or branch, of which the kind has `own`; None if they do not fit.

    A custom field that has come since then was left unsaid.
    """
    count = len(first) - 1
    padded = np.array([*values, *[0] * (count - len(values))])
    fits = len(values) >= own and not padded[count:].any() and (padded[:count] < np.diff(first)).all()
    return np.append(0, first[:-1] + padded[:count]) if fits else None


def policy(world: World, kind_id: int) -> Array:
    """[feature, action]; empty until one has been fitted."""
    return world.instincts.log_odds[world.instincts.kind == kind_id]


@kernel
def _add_up(table: Array, features: Array, actions: Array, log_odds: Array) -> None:
    for row in range(len(actions)):
        for option in range(actions.shape[1]):
            total = np.int64(table[0, actions[row, option]])
            for feature in range(features.shape[1]):
                total += table[features[row, feature], actions[row, option]]
            log_odds[row, option] = total


def evaluate(table: Array, features: Array, actions: Array) -> Array:
    """`features` has a row for each resident, of the features that are on besides feature 0."""
    _add_up(
        np.ascontiguousarray(table),
        whole(features),
        whole(actions),
        log_odds := np.empty(actions.shape, np.int64),
    )
    return log_odds

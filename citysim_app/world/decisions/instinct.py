"""The policy fitted to a model's answers: each facet's value adds to the log-odds of each action.

Log-odds are in hundredths of a nat. They become weights through a table of integers, so every machine agrees.
"""

from itertools import accumulate

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions.facets import Facet
from citysim_app.world.state.world import World

UNITS_PER_NAT = 100
# A small model is surer than it has reason to be; taken at its word, it would overrule every need.
TEMPERATURE_PERCENT = 150
STRONGEST_WEIGHT = 1000
WEAKEST_WEIGHT = 25
_BILLIONTHS = np.array([*accumulate(range(500), lambda weight, _: weight * 990_050 // 10**6, initial=10**9)])
_WEIGHT_BY_SHORTFALL = np.maximum(_BILLIONTHS // 10**6, WEAKEST_WEIGHT)


def weights(log_odds: Array, offered: Array) -> Array:
    """For rows of options, the likeliest at STRONGEST_WEIGHT. None is ruled out altogether."""
    best = np.where(offered, log_odds, -(2**40)).max(axis=1, keepdims=True)
    shortfall = (best - log_odds) * 100 // TEMPERATURE_PERCENT
    return _WEIGHT_BY_SHORTFALL[np.clip(shortfall, 0, len(_WEIGHT_BY_SHORTFALL) - 1)]


def first_features(world: World, facets: tuple[Facet, ...]) -> Array:
    """Where each facet's values start among the features, and then their count. Feature 0 is always on."""
    return np.cumsum([1, *(len(facet.words(world)) for facet in facets)])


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


def evaluate(table: Array, features: Array, actions: Array) -> Array:
    """`features` has a row for each resident, of the features that are on besides feature 0."""
    by_action = table[0] + table[features].sum(axis=1, dtype=np.int64)
    return np.take_along_axis(by_action, actions.astype(np.int64), axis=1)

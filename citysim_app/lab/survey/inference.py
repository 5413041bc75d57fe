"""Shares and means with 95% intervals, from real answers and perhaps a model's predictions.

With predictions this is PPI++ (Angelopoulos et al. 2023): their mean over everyone, plus their mean error on
the real answers. Their weight is fitted, down to none, so the interval holds however poor they are.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import Array

Z = 1.959964
# Among fewer real answers than this, what a model seems to explain is mostly luck.
FEWEST_FOR_A_WEIGHT = 20


class Bounds(NamedTuple):
    middle: Array
    low: Array
    high: Array


def mean(values: Array, weights: Array) -> Array:
    return weights @ values / weights.sum() if weights.sum() else np.full(values.shape[1:], np.nan)


def effective(weights: Array) -> float:
    """Kish's: how many answers of equal weight these are worth."""
    return float(weights.sum() ** 2 / (weights @ weights)) if weights.any() else 0.0


def wilson(shares: Array, count: Array | float) -> Bounds:
    with np.errstate(divide="ignore", invalid="ignore"):
        extra = Z**2 / np.asarray(count, float)
        centre = (shares + extra / 2) / (1 + extra)
        half = np.sqrt(shares * (1 - shares) * extra + extra**2 / 4) / (1 + extra)
    return Bounds(
        shares, np.nan_to_num(centre - half, nan=0).clip(0, 1), np.nan_to_num(centre + half, nan=1).clip(0, 1)
    )


@dataclass(frozen=True)
class Help:
    """What predictions do for some real answers."""

    weight: float = 0.0
    # For each column: the variance that is left, as a share of what it was. Then the same for all of them.
    left: Array | float = 1.0
    left_in_all: float = 1.0

    def worth(self, real: float, everyone: float) -> float:
        """How many more real answers would have narrowed the intervals as much."""
        return max(1 / (self.left_in_all / real + (1 - self.left_in_all) / everyone) - real, 0) if real else 0


def help_from(real: Array, predicted: Array, weights: Array, groups: Array | None = None) -> Help:
    """Rows are those with a real answer. With `groups`, only differences within each one count."""
    groups = np.zeros(len(real), np.int64) if groups is None else groups
    if effective(weights) < FEWEST_FOR_A_WEIGHT + len(np.unique(groups)) - 1:
        return Help()
    real, predicted = real.astype(float), predicted.copy()
    for rows in (groups == group for group in np.unique(groups)):
        real[rows] -= np.nan_to_num(mean(real[rows], weights[rows]))
        predicted[rows] -= np.nan_to_num(mean(predicted[rows], weights[rows]))
    together, spread = (weights * (real * predicted).sum(axis=1)), weights * (predicted**2).sum(axis=1)
    if together.sum() <= Z * np.sqrt(len(real) * together.var()) or spread.max() >= spread.sum():
        return Help()
    # Each error is that of a weight fitted to the other rows, or the gain would be flattered.
    others = (together.sum() - together) / (spread.sum() - spread)
    before, after = weights**2 @ real**2, weights**2 @ (real - others[:, None] * predicted) ** 2
    if after.sum() >= before.sum():
        return Help()
    left = np.where(before > 0, after / np.maximum(before, 1e-300), 1)
    return Help(float(together.sum() / spread.sum()), left, float(after.sum() / before.sum()))


def _estimate(
    real: Array, predicted: Array, weights: Array, rows: Array, helped: Help
) -> tuple[Array, Array]:
    """The mean for everyone, and how many real answers it is as good as."""
    middle = mean(real, weights[rows])
    if not (count := effective(weights[rows])):
        return middle, np.zeros(len(middle))
    middle = middle + helped.weight * (mean(predicted, weights) - mean(predicted[rows], weights[rows]))
    left = np.broadcast_to(helped.left, middle.shape)
    return middle, 1 / (left / count + np.maximum(1 - left, 0) / max(effective(weights), count))


def shares(real: Array, predicted: Array, weights: Array, rows: Array, helped: Help) -> Bounds:
    """`real` has a row of zeros and a one for each of `rows`. The others are for everyone."""
    middle, count = _estimate(real, predicted, weights, rows, helped)
    return wilson(middle.clip(0, 1), count)


def means(real: Array, predicted: Array, weights: Array, rows: Array, helped: Help) -> Bounds:
    from scipy.special import stdtrit  # slow to import

    middle, count = _estimate(real, predicted, weights, rows, helped)
    if (own := effective(weights[rows])) < 2:
        return Bounds(middle, middle * np.nan, middle * np.nan)
    variance = mean((real - mean(real, weights[rows])) ** 2, weights[rows]) * own / (own - 1)
    half = stdtrit(own - 1, 0.975) * np.sqrt(variance / count)
    return Bounds(middle, middle - half, middle + half)

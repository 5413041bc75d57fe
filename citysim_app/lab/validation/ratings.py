"""GenSim's experiment on stability: how far the shares of 1 to 5 stars vary between repeats."""

from collections.abc import Mapping, Sequence

import numpy as np

from citysim_app.lab.validation.teaching import Instinct, scratch_stage
from citysim_app.world.core.arrays import Array

STARS = ("1", "2", "3", "4", "5")
# MovieLens 100K (Harper and Konstan 2015), at second hand.
REAL_SHARES = np.array([0.061, 0.114, 0.271, 0.342, 0.212])
# Read from the chart in arXiv 2410.04360.
GENSIM_FLUCTUATION = {3200: 0.043, 32_000: 0.013, 320_000: 0.004}


def shares(
    seed: int, users: int, samples: Sequence[int], instinct: Instinct, parameters: Mapping[str, object]
) -> Array:
    """A row for each sample size. Films come by lot, as in GenSim, for as many rounds as it takes."""
    given: list[Array] = []
    by_lot = {**parameters, "recommender": "random"}
    with scratch_stage("recommender", by_lot, seed, users, instinct=instinct) as stage:
        while sum(map(len, given)) < max(samples):
            stage.step()
            given.append(stage.chosen("rating").options)
    ratings = np.random.default_rng(seed).permutation(np.concatenate(given))
    return np.array([[np.mean(ratings[:size] == stars) for stars in STARS] for size in samples])


def fluctuation(repeats: Array) -> Array:
    """The summed standard deviation of the shares. The first axis is of repeats, and the last of stars."""
    return repeats.std(axis=0, ddof=1).sum(axis=-1)


def sampling_noise(true_shares: Array, size: int) -> float:
    """The fluctuation of that many independent draws."""
    return float(np.sqrt(true_shares * (1 - true_shares) / size).sum())


def distance(found: Array) -> Array:
    """From the real shares, in points: 0 is the same, and 100 no overlap."""
    return 50 * np.abs(found - REAL_SHARES).sum(axis=-1)

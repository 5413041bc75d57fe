"""Whether an adapter does better on held-out labels, and by more than shuffled labels would let it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citysim_app.correction.tuning.examples import Example

DRAWS = 4000
# Four errors mended and none made is the least that counts as better.
LARGEST_P_UNCHANGED = 0.1
LARGEST_P_SHUFFLED = 0.02

Weights = NDArray[np.float64]


@dataclass(frozen=True)
class Trial:
    """A held-out example, and how two models weigh its options: log-odds, or log-probability a token."""

    example: Example
    before: Weights
    after: Weights


@dataclass(frozen=True)
class Comparison:
    error_before: float
    error_after: float
    # 95%, by resampling families.
    interval_before: tuple[float, float]
    interval_after: tuple[float, float]
    mended: int
    broken: int
    # The chance of so large a gain from an adapter that is no better, and from labels that mean nothing.
    p_unchanged: float
    p_shuffled: float

    @property
    def counts(self) -> str:
        return f"it mends {self.mended} of the held-out labels and breaks {self.broken}"

    @property
    def fault(self) -> str | None:
        if self.mended <= self.broken:
            return f"{self.counts}, so it is no better"
        if self.p_unchanged > LARGEST_P_UNCHANGED:
            return f"{self.counts}, which could be luck (p = {self.p_unchanged:.2f})"
        if self.p_shuffled > LARGEST_P_SHUFFLED:
            return f"{self.counts}, but shuffled labels could gain as much (p = {self.p_shuffled:.2f})"
        return None


def is_wrong(example: Example, weights: Weights, usual: float, revision: int | None = None) -> bool:
    """Words with no revision to compare them with count as the model's if they are likelier than `usual`."""
    revision = example.revision if revision is None else revision
    if revision is None:
        return _keeps(example, weights, usual) == example.finds_fault
    if example.is_choice:
        return int(weights.argmax()) != revision
    return bool(weights[example.answer] >= weights[revision])


def _keeps(example: Example, weights: Weights, usual: float) -> bool:
    return bool(weights.argmax() == example.answer if example.is_choice else weights[example.answer] > usual)


def resampled(counts: NDArray[np.int64], random: np.random.Generator) -> NDArray[np.int64]:
    """The column sums of many draws, with replacement, of the rows. A row is a family."""
    return random.multinomial(len(counts), np.full(len(counts), 1 / len(counts)), DRAWS) @ counts


def interval(values: Weights) -> tuple[float, float]:
    low, high = np.nanquantile(values, (0.025, 0.975)).tolist()
    return low, high


def compare(families: Sequence[Sequence[Trial]], controls: Sequence[Trial] = ()) -> Comparison:
    """`controls` are unlabelled answers. They tell mending errors from changing every answer."""
    random = np.random.default_rng(0)
    trials = [trial for family in families for trial in family]
    words = [(t.before[0], t.after[0]) for t in (*trials, *controls) if not t.example.is_choice]
    usual = tuple(np.median(words, axis=0).tolist()) if words else (0.0, 0.0)

    def errors(trial: Trial) -> tuple[bool, bool]:
        return is_wrong(trial.example, trial.before, usual[0]), is_wrong(trial.example, trial.after, usual[1])

    wrong = [np.array([errors(trial) for trial in family]) for family in families]
    before, after = np.concatenate(wrong).T
    mended, broken = int((before & ~after).sum()), int((after & ~before).sum())
    sums = resampled(np.array([(len(family), *family.sum(axis=0)) for family in wrong]), random)
    changed = mended + broken
    return Comparison(
        float(before.mean()),
        float(after.mean()),
        interval(sums[:, 1] / sums[:, 0]),
        interval(sums[:, 2] / sums[:, 0]),
        mended,
        broken,
        sum(math.comb(changed, wins) for wins in range(mended, changed + 1)) / 2**changed,
        _p_shuffled([*trials, *controls], usual, random),
    )


def can_be_redrawn(example: Example) -> bool:
    """Whether its revision could have been another one."""
    return example.revision is not None and len(example.job.options) > 2


def _p_shuffled(trials: Sequence[Trial], usual: Sequence[float], random: np.random.Generator) -> float:
    """Where labels are all errors, any change of mind looks like a gain, so being better is not enough.

    Each draw gives every revision to a random other option, and deals the other verdicts out afresh.
    """
    gain, drawn = 0, np.zeros(DRAWS)
    faulty, given_up = [], []
    for trial in trials:
        example, before, after = trial.example, trial.before, trial.after
        if can_be_redrawn(example):
            gains = {
                option: is_wrong(example, before, usual[0], option)
                - is_wrong(example, after, usual[1], option)
                for option in range(len(example.job.options))
                if option != example.answer
            }
            gain += gains[example.revision or 0]
            drawn += random.choice(list(gains.values()), DRAWS)
        elif example.revision is not None and not example.is_choice:
            own = is_wrong(example, before, usual[0]) - is_wrong(example, after, usual[1])
            gain += own
            drawn += random.choice((own, -own), DRAWS)
        else:
            faulty.append(example.finds_fault)
            given_up.append(_keeps(example, before, usual[0]) - _keeps(example, after, usual[1]))
    if faulty:
        gain += np.dot(faulty, given_up)
        drawn += random.permuted(np.tile(faulty, (DRAWS, 1)), axis=1) @ np.array(given_up)
    return float((1 + (drawn >= gain).sum()) / (1 + DRAWS))

"""Means with 95% intervals. The unit is a run, since the residents of one town are not independent."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

LEVEL = 0.95


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what cannot be known: an interval needs two values, and a mean one."""

    mean: float
    low: float
    high: float
    n: int
    p: float  # two-sided, against a mean of zero

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def __str__(self) -> str:
        return self.text()

    def text(self, *, signed: bool = False) -> str:
        mean = number(self.mean, signed=signed)
        if math.isnan(self.low):
            return mean
        return f"{mean} ({number(self.low, signed=signed)} to {number(self.high, signed=signed)})"


def number(value: float, *, signed: bool = False) -> str:
    """Three significant digits, and all of a large number's."""
    if not math.isfinite(value):
        return "n/a"
    if value == 0:
        return "0"
    sign = "+" if signed else ""
    return f"{value:{sign},.0f}" if abs(value) >= 999.5 else f"{value:{sign}.3g}"


def estimate(values: Iterable[float]) -> Estimate:
    """Student's t interval. NaNs are left out."""
    # Imported late: it takes half a second.
    from scipy.special import stdtr, stdtrit

    known = np.array([value for value in values if math.isfinite(value)], float)
    count = len(known)
    if count < 2:
        return Estimate(float(known[0]) if count else math.nan, math.nan, math.nan, count, math.nan)
    if np.ptp(known) == 0:
        # With no spread there is no test, however many runs agree.
        return Estimate(float(known[0]), float(known[0]), float(known[0]), count, math.nan)
    mean, error = float(known.mean()), float(known.std(ddof=1)) / math.sqrt(count)
    half = float(stdtrit(count - 1, (1 + LEVEL) / 2)) * error
    p = 2 * float(stdtr(count - 1, -abs(mean) / error)) if error else math.nan
    return Estimate(mean, mean - half, mean + half, count, p)


def paired(treated: Mapping[int, float], baseline: Mapping[int, float]) -> Estimate:
    """Of the differences, over the seeds that both have."""
    return estimate(treated[seed] - baseline[seed] for seed in sorted(treated.keys() & baseline.keys()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for making several tests at once. A NaN is no test, and stays."""
    tested = sorted((p, place) for place, p in enumerate(p_values) if not math.isnan(p))
    adjusted, highest = list(p_values), 0.0
    for rank, (p, place) in enumerate(tested):
        adjusted[place] = highest = min(max(highest, p * (len(tested) - rank)), 1.0)
    return adjusted

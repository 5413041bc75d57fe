"""The figures of real towns, and verdicts on CitySim's."""

import math
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

# A band can be met by a figure that no real town has, so being this many times off is marked as well.
FAR_FACTOR = 1.5


@dataclass(frozen=True)
class Yardstick:
    label: str
    origin: Literal["calibrated", "emergent"]
    unit: str = ""
    real: Sequence[float] = ()  # one figure, or a range
    least: float | None = None
    most: float | None = None
    source: str = ""
    note: str = ""

    @property
    def real_text(self) -> str:
        return " to ".join(f"{value:g}" for value in self.real)

    @property
    def band_text(self) -> str:
        if self.least is None:
            return "" if self.most is None else f"at most {self.most:g}"
        return f"at least {self.least:g}" if self.most is None else f"{self.least:g} to {self.most:g}"

    def admits(self, value: float) -> bool:
        lowest = -math.inf if self.least is None else self.least
        highest = math.inf if self.most is None else self.most
        return lowest <= value <= highest

    def verdict(self, values: Sequence[float]) -> str:
        """On one value for each seed. A single seed outside the band, or with no figure, is a miss."""
        if not all(map(self.admits, values)):
            return "missed"
        if self.real and not self.real[0] / FAR_FACTOR <= fmean(values) <= self.real[-1] * FAR_FACTOR:
            return "in band, far" if self.band_text else "far"
        return "in band" if self.band_text else "near" if self.real else ""


YARDSTICKS = {
    key: Yardstick(**fields)
    for key, fields in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}

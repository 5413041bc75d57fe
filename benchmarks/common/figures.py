"""A measured figure beside its target, and the time and memory of a command."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import SupportsFloat

import psutil

from citysim_app.lab.validation.yardsticks import YARDSTICKS

CITYSIM = [sys.executable, "-m", "citysim_app"]


@dataclass(frozen=True)
class Figure:
    name: str
    value: SupportsFloat
    unit: str = ""
    least: float | None = None
    most: float | None = None

    def under(self, heading: str) -> "Figure":
        return replace(self, name=f"{heading}: {self.name}")

    def __str__(self) -> str:
        bounds = [
            f"{word} {bound:g}"
            for word, bound in (("at least", self.least), ("at most", self.most))
            if bound is not None
        ]
        met = (self.least is None or float(self.value) >= self.least) and (
            self.most is None or float(self.value) <= self.most
        )
        target = f"({', '.join(bounds)}: {'met' if met else 'MISSED'})" if bounds else ""
        return f"{self.name:<76} {float(self.value):>9.2f} {self.unit:<3} {target}"


def against_real_towns(values: Mapping[str, float], heading: str = "") -> Iterator[Figure]:
    for key, value in values.items():
        real = YARDSTICKS[key]
        figure = Figure(real.label, value, real.unit, real.least, real.most)
        yield figure.under(heading) if heading else figure


def memory_mb(process: psutil.Process) -> float:
    """Resident memory of a process and all its children, shared pages counted every time."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total / 1e6


def run_command(*arguments: object, tree: Path | None = None) -> tuple[float, float]:
    """Seconds from start to exit, and peak megabytes."""
    began, peak = time.perf_counter(), 0.0
    with subprocess.Popen(
        [*CITYSIM, *map(str, arguments)], cwd=tree, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as child:
        process = psutil.Process(child.pid)
        while child.poll() is None:
            peak = max(peak, memory_mb(process))
            time.sleep(0.05)
    if child.returncode:
        raise RuntimeError(f"citysim {arguments} exited with {child.returncode}")
    return time.perf_counter() - began, peak

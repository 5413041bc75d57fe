"""How the file of a town of 100 grows, here and in the first release. CITYSIM_DAYS=365 runs a year."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import release
from benchmarks.common.figures import CITYSIM, Figure

DAYS = 60
# From then on, thinning frees as much as the recent checkpoints take.
SETTLED_DAYS = 32


def _sizes(tree: Path, world: Path, days: list[int]) -> list[float]:
    """In megabytes, when new and at each of those ages."""

    def size_after(*arguments: str) -> float:
        subprocess.run([*CITYSIM, *arguments], cwd=tree, capture_output=True, check=True)
        return world.stat().st_size / 1e6

    return [size_after("new", str(world))] + [
        size_after("run", str(world), "--for", f"{age - before}d", "--model", "none")
        for before, age in zip([0, *days], days, strict=False)
    ]


def measure(folder: Path, days: int | None = None) -> Iterator[Figure]:
    days = days or int(os.environ.get("CITYSIM_DAYS", DAYS))
    ages = [SETTLED_DAYS, days] if days > SETTLED_DAYS else [days]
    then = _sizes(release.unpacked(folder), folder.resolve() / "then.city", ages)
    now = _sizes(release.TODAY, folder.resolve() / "now.city", ages)
    stretches = {f"Growth of a town of 100 in {days} days, with no model": (0, 1.0, "MB")}
    if days > SETTLED_DAYS:
        stretches[f"Its growth a day after day {SETTLED_DAYS}"] = 1, 1000 / (days - SETTLED_DAYS), "kB"
    for name, (first, scale, unit) in stretches.items():
        released, todays = (scale * (sizes[-1] - sizes[first]) for sizes in (then, now))
        yield Figure(f"{name}: the release", released, unit)
        yield Figure(f"{name}: today", todays, unit)
        yield Figure(f"{name}: ratio", todays / released, "x", most=0.5)

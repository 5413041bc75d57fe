"""The cost of a game day against population and against age, on instinct, saving included."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common import charts
from benchmarks.common.figures import Figure, memory_mb, run_command
from benchmarks.common.taught import give_instinct
from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.engine.warm_up import warm_up
from citysim_app.world.core import clock

POPULATIONS = 100, 1000, 10_000, 100_000, 1_000_000
AGEING_RESIDENTS, AGEING_DAYS = 10_000, 30


def ageing(folder: Path) -> Iterator[Figure]:
    """Days 2 and 30 are both Tuesdays."""
    warm_up()
    costs = {}
    with City.create(folder / "ageing.city", residents=AGEING_RESIDENTS) as city:
        give_instinct(city)
        for day in range(1, AGEING_DAYS + 1):
            began = time.perf_counter()
            run(city, clock.DAY)
            costs[day] = time.perf_counter() - began, memory_mb(psutil.Process())
    for column, (name, unit) in enumerate((("Time", "s"), ("Memory", "MB"))):
        yield Figure(f"{name} on day 2 of {AGEING_RESIDENTS:,} residents", costs[2][column], unit)
        yield Figure(f"{name} on day 30 against day 2", costs[30][column] / costs[2][column], "x", most=1.3)


def measure(folder: Path) -> Iterator[Figure]:
    """CITYSIM_CHART names an SVG file to draw."""
    warm_up()
    seconds = {}
    for residents in POPULATIONS:
        path, is_largest = folder / f"{residents}.city", residents == POPULATIONS[-1]
        yield Figure(f"{residents:,}: create", run_command("new", path, "--residents", residents)[0], "s")
        with City.open(path) as city:
            give_instinct(city)
        seconds[residents], peak = run_command("run", path, "--for", "1d", "--model", "none")
        yield Figure(f"{residents:,}: a game day", seconds[residents], "s", most=720 if is_largest else None)
        yield Figure(f"{residents:,}: its peak memory", peak, "MB", most=12_000 if is_largest else None)
        yield Figure(f"{residents:,}: the file", path.stat().st_size / 1e6, "MB")
        path.unlink()
    each = [seconds[residents] / residents for residents in POPULATIONS if residents >= 10_000]
    yield Figure(
        "Cost for each resident from 10,000 up, most against least", max(each) / min(each), "x", most=2
    )
    if chart := os.environ.get("CITYSIM_CHART"):
        charts.draw_costs(Path(chart), seconds)

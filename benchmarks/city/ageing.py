"""The cost of a game day against age, on instinct, saving included."""

import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common.figures import Figure, memory_mb
from benchmarks.common.taught import give_instinct
from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
from citysim_app.engine.warm_up import warm_up
from citysim_app.world.core import clock

AGEING_RESIDENTS, AGEING_DAYS = 10_000, 30


def measure(folder: Path) -> Iterator[Figure]:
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

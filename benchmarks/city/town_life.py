"""A week in the default town against real towns, with the invariants checked at every tick."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.common.figures import Figure, against_real_towns
from citysim_app.engine.city import City
from citysim_app.lab.validation.town import daily_life
from citysim_app.world.core import clock
from citysim_app.world.step import invariants

SEEDS = (1, 2, 3)


def measure(folder: Path) -> Iterator[Figure]:
    for seed in SEEDS:
        with City.create(folder / f"{seed}.city", seed=seed) as city:
            faults = 0
            for _ in range(7 * clock.DAY):
                city.step()
                faults += len(invariants.broken(city.world))
            yield Figure(f"Seed {seed}: stuck, in a wall or at a closed place", faults, most=0)
            yield from against_real_towns(daily_life(city), f"Seed {seed}")

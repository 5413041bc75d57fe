"""A week in the default town against real towns, with the invariants checked at every tick."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from citysim_app.engine.city import City
from citysim_app.lab.measures import TimeUse, time_use
from citysim_app.world import clock, invariants

SEEDS = (1, 2, 3)


def against_real_towns(label: str, use: TimeUse) -> Iterator[Figure]:
    yield Figure(f"{label}: sleep a day", use.sleep_hours, "h", 7.5, 9.3)
    yield Figure(f"{label}: asleep at 03:00", use.asleep_at_three * 100, "%", least=88)
    yield Figure(f"{label}: asleep at noon", use.asleep_at_noon * 100, "%", most=8)
    yield Figure(f"{label}: work on a day worked", use.work_hours_on_a_day_worked, "h", 6.5, 9)
    yield Figure(f"{label}: trips a day", use.trips_a_day, "", 2.5, 5)


def measure(folder: Path) -> Iterator[Figure]:
    for seed in SEEDS:
        with City.create(folder / f"{seed}.city", seed=seed) as city:
            faults = 0
            for _ in range(7 * clock.DAY):
                city.step()
                faults += len(invariants.broken(city.world))
            yield Figure(f"Seed {seed}: stuck, in a wall or at a closed place", faults, most=0)
            yield from against_real_towns(f"Seed {seed}", time_use(city))

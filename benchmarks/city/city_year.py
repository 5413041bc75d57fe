"""365 days with no shocks, on habit and on the model's instinct, against real towns."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import charts, long_runs
from benchmarks.common.figures import Figure, against_real_towns
from benchmarks.common.taught import taught
from citysim_app.lab import distribution
from citysim_app.lab.validation import network
from citysim_app.lab.validation.town import economy, live, unemployment_by_week, weekly
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.core.arrays import Array
from citysim_app.world.views.town import Town

DAYS = 365
# Cycles are looked for once the first prices have found their level.
SETTLING_DAYS = 56


def _cycle(name: str, weeks: Array) -> Iterator[Figure]:
    """The highest autocorrelation after the first negative one, with the trend taken out."""
    weeks, time = weeks[SETTLING_DAYS // 7 :], np.arange(len(weeks) - SETTLING_DAYS // 7)
    swings = weeks - np.polyval(np.polyfit(time, weeks, 1), time)
    likeness = np.correlate(swings, swings, "full")[len(swings) - 1 :][: len(swings) // 2 + 1] / (
        swings @ swings
    )
    first_dip = int((likeness < 0).argmax())
    lag = first_dip + int(likeness[first_dip:].argmax())
    yield Figure(f"{name}: swings about its trend", 100 * swings.std() / weeks.mean(), "%")
    yield Figure(f"{name}: likeliest period", 7 * lag, "d")
    yield Figure(f"{name}: autocorrelation at it (0.3 would be a cycle)", likeness[lag])


def _year(seed: int, policies: Sequence[FitInstinct]) -> tuple[list[Figure], dict[str, Array]]:
    world = live(long_runs.city(seed, policies), DAYS)
    days = Town(world).days
    series = {
        "Output, $1,000 a day": weekly(days["output_cents"]) / 100_000,
        "Unemployment, %": unemployment_by_week(world),
        "Prices, 100 at the start": weekly(days["price_index"]) / 100,
    }
    output, jobless, prices = series.values()
    figures = [
        Figure("fewest residents", days["residents"].min(), least=800),
        Figure("most residents", days["residents"].max(), most=1200),
        *(Figure(name, days[name].sum()) for name in ("births", "deaths", "arrivals", "departures")),
        *against_real_towns(economy(world)),
        Figure("wealth Gini", distribution.wealth_gini(world)),
        Figure("unemployment, mean", jobless.mean(), "%"),
        Figure("inflation over the year", 100 * (prices[-1] / prices[0] - 1), "%"),
        Figure(
            "output, last eight weeks against the first",
            100 * (output[-8:].mean() / output[:8].mean() - 1),
            "%",
        ),
        *(
            Figure(kind, np.count_nonzero(world.chronicle.kind == kind))
            for kind in ("bankruptcy", "founding", "strike")
        ),
        Figure("protests", np.count_nonzero(world.events.cause >= 0)),
        *against_real_towns(network.figures(world)),
        *_cycle("output", output),
        *_cycle("unemployment", jobless),
        *_cycle("prices", prices),
    ]
    return figures, series


def measure(folder: Path) -> Iterator[Figure]:
    """CITYSIM_CHART names an SVG file for output, unemployment and prices over time."""
    minds = {"habit": [], "instinct": taught(folder).policies}
    cases = [(name, seed) for name in minds for seed in long_runs.SEEDS]
    results = long_runs.on_all_cores(_year, [(seed, minds[name]) for name, seed in cases])
    for (name, seed), (figures, _) in zip(cases, results, strict=True):
        yield from (figure.under(f"{name}, seed {seed}") for figure in figures)
    if path := os.environ.get("CITYSIM_CHART"):
        charts.draw(
            Path(path), [(name, series) for (name, _), (_, series) in zip(cases, results, strict=True)]
        )

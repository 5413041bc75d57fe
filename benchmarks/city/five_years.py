"""The default town for 5 x 365 days with no shocks, on habit and on instinct. Nothing may run away."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import long_runs
from benchmarks.common.figures import Figure
from benchmarks.common.taught import example_instinct
from citysim_app import maps, paths
from citysim_app.engine import beginnings
from citysim_app.lab.validation.town import live
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.founding import new_world
from citysim_app.world.views.town import Town

YEARS, RESIDENTS = 5, 100
# The rules were set on seed 1.
SEED = 7


def _run(policies: Sequence[FitInstinct]) -> list[Figure]:
    constants = beginnings.constants_for(RESIDENTS, SEED, None, {"beat_minutes": long_runs.BEAT_MINUTES})
    world = new_world.found(maps.read_map(paths.DEFAULT_MAP).layout, RESIDENTS, SEED, constants)
    for policy in policies:
        policy.apply(world)
    figures = []
    for year in range(1, YEARS + 1):
        town = Town(live(world, 365))
        days = {name: values[-365:] for name, values in town.days.items()}
        of_the_year = [
            Figure("treasury, lowest", days["treasury_cents"].min() / 100, "$", least=-50_000),
            Figure("treasury, highest", days["treasury_cents"].max() / 100, "$", most=100_000),
            Figure("price index, mean", days["price_index"].mean() / 100, least=80, most=120),
            Figure("unemployment, mean", 100 * np.mean(days["unemployed"] / days["working_age"]), "%", 2, 12),
            Figure("residents", town.residents),
            *(Figure(policy.label, policy.value) for policy in town.policies if policy.value),
        ]
        figures += [figure.under(f"year {year}") for figure in of_the_year]
    return figures


def measure(folder: Path) -> Iterator[Figure]:
    minds = {"habit": [], "instinct": example_instinct()}
    results = long_runs.on_all_cores(_run, [(policies,) for policies in minds.values()])
    for name, figures in zip(minds, results, strict=True):
        yield from (figure.under(name) for figure in figures)

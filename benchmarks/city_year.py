"""365 days with no shocks, on habit and on the model's instinct, against real towns."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import networkx
import numpy as np

from benchmarks import charts, long_runs
from benchmarks.figures import Figure
from benchmarks.taught import taught
from citysim_app.lab import distribution
from citysim_app.world import ties
from citysim_app.world.arrays import Array
from citysim_app.world.commands import FitInstinct
from citysim_app.world.state import World
from citysim_app.world.town_view import Town

DAYS = 365
# Cycles are looked for once the first prices have found their level.
SETTLING_DAYS = 56


def _network(world: World) -> Iterator[Figure]:
    graph = networkx.Graph(zip(*(ids.tolist() for ids in ties.friendships(world)[:2]), strict=True))
    graph.add_nodes_from(world.living.tolist())
    edges = graph.number_of_edges()
    shuffled = networkx.double_edge_swap(graph.copy(), 10 * edges, 100 * edges, seed=1)
    clustering, by_chance = map(networkx.average_clustering, (graph, shuffled))
    modularity, of_shuffled = (
        networkx.community.modularity(each, networkx.community.louvain_communities(each, seed=1))
        for each in (graph, shuffled)
    )
    largest = graph.subgraph(max(networkx.connected_components(graph), key=len)).copy()
    yield Figure("degree", 2 * edges / len(graph), "", 5, 20)
    yield Figure("clustering", clustering)
    yield Figure("clustering over the shuffled graph's", clustering / by_chance, "x", least=2)
    yield Figure("modularity above the shuffled graph's", modularity - of_shuffled, least=0.1)
    yield Figure("mean path", networkx.average_shortest_path_length(largest))


def weekly(values: Array) -> Array:
    return values[: len(values) // 7 * 7].reshape(-1, 7).mean(axis=1)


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
    world = long_runs.live(long_runs.city(seed, policies), DAYS)
    days, food, income = Town(world).days, distribution.food_shares(world), distribution.income_gini(world)
    series = {
        "Output, $1,000 a day": weekly(days["output_cents"]) / 100_000,
        "Unemployment, %": weekly(100 * days["unemployed"] / days["working_age"]),
        "Prices, 100 at the start": weekly(days["price_index"]) / 100,
    }
    output, jobless, prices = series.values()
    figures = [
        Figure("fewest residents", days["residents"].min(), least=800),
        Figure("most residents", days["residents"].max(), most=1200),
        *(Figure(name, days[name].sum()) for name in ("births", "deaths", "arrivals", "departures")),
        Figure("income Gini", income, "", 0.25, 0.5),
        Figure("wealth Gini", distribution.wealth_gini(world), least=round(income, 2)),
        Figure("unemployment, mean", jobless.mean(), "%"),
        Figure("unemployment, lowest week", jobless.min(), "%", least=2),
        Figure("unemployment, highest week", jobless.max(), "%", most=12),
        Figure("food share, poorest fifth", 100 * food[0], "%"),
        Figure("food share, middle fifth", 100 * food[2], "%", most=round(100 * food[0], 1)),
        Figure("food share, richest fifth", 100 * food[4], "%", most=round(100 * food[2], 1)),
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
        *_network(world),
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

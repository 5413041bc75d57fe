"""100,000 residents on a generated grid, through the command line, saving included."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.figures import Figure, run_command
from citysim_app.engine.city import City
from citysim_app.engine.warm_up import warm_up
from citysim_app.world import decisions, instinct
from citysim_app.world.commands import Appraise, FitInstinct


def _give_it_instinct_and_news(path: Path) -> None:
    """Random lifts cost the same to evaluate as a model's."""
    dice = np.random.default_rng(1)
    with City.open(path) as city:
        for name, kind in decisions.KINDS.items():
            shape = instinct.first_features(city.world, kind.facets)[-1], max(kind.wording(city.world)) + 1
            city.do(FitInstinct(kind=name, lifts=dice.integers(-50, 50, shape).tolist()))
        city.do(Appraise(story=city.tell_news("The cafes are giving away cake."), topic=0, pull=100))


def measure(folder: Path) -> Iterator[Figure]:
    warm_up()
    world = folder / "big.city"
    yield Figure("Create 100,000 residents", run_command("new", world, "--residents", 100_000)[0], "s")
    seconds, peak = run_command("run", world, "--for", "1d", "--model", "none")
    yield Figure("One game day, no model", seconds, "s", most=60)
    yield Figure("Its peak memory", peak, "MB")
    yield Figure("The file after that day", world.stat().st_size / 1e6, "MB")
    _give_it_instinct_and_news(world)
    yield Figure(
        "A second day, with instinct and a story that all have heard",
        run_command("run", world, "--for", "1d", "--model", "none")[0],
        "s",
        most=60,
    )
    yield Figure("Open it and print its hash", run_command("info", world)[0], "s")

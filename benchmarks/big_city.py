"""100,000 residents on a generated grid, through the command line, saving included."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, run_command
from citysim_app.engine.warm_up import warm_up


def measure(folder: Path) -> Iterator[Figure]:
    warm_up()
    world = folder / "big.city"
    yield Figure("Create 100,000 residents", run_command("new", world, "--residents", 100_000)[0], "s")
    seconds, peak = run_command("run", world, "--for", "1d", "--model", "none")
    yield Figure("One game day, no model", seconds, "s", most=60)
    yield Figure("Its peak memory", peak, "MB")
    yield Figure("The file after that day", world.stat().st_size / 1e6, "MB")
    yield Figure("Open it and print its hash", run_command("info", world)[0], "s")

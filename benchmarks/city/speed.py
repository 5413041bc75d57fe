"""A game day on instinct, with a story that all have heard: today, and in the first release."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.city import mesa_walkers
from benchmarks.common import release
from benchmarks.common.figures import Figure, run_command
from citysim_app.world.core import clock

SMALL_DAYS, TURNS = 5, 3
# Each runs in its own tree, where the same things have other names.
_FOUND = """
import sys
from citysim_app.engine.city import City
from citysim_app.world import commands
from benchmarks.{taught} import give_instinct
with City.create(sys.argv[1], residents=int(sys.argv[2])) as city:
    give_instinct(city)
    cake = "The cafes are giving away cake."
    {tell}
"""
_FOUND_THEN = _FOUND.format(
    taught="taught", tell="city.do(commands.Appraise(story=city.tell_news(cake), topic=0, pull=100))"
)
_FOUND_NOW = _FOUND.format(
    taught="common.taught",
    tell='city.tell_news(cake, effects=[commands.Effect(kind="visit", place_kind="cafe", strength=100)])',
)
_DAYS_ONCE_LOADED = f"""
import sys, time
from citysim_app.engine.city import City
from citysim_app.engine.thinking import run
with City.open(sys.argv[1]) as city:
    run(city, {clock.DAY})
    began = time.perf_counter()
    run(city, {SMALL_DAYS * clock.DAY})
    print((time.perf_counter() - began) / {SMALL_DAYS})
"""


def _python(tree: Path, *arguments: object) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=tree, check=True, stdout=subprocess.PIPE, text=True).stdout


def _found(folder: Path, residents: int) -> dict[Path, Path]:
    """For the release's tree and then today's, its world."""
    worlds: dict[Path, Path] = {}
    for tree, script in (release.unpacked(folder), _FOUND_THEN), (release.TODAY, _FOUND_NOW):
        worlds[tree] = folder.resolve() / f"{residents}-{len(worlds)}.city"
        _python(tree, "-c", script, worlds[tree], residents)
    return worlds


def _warm_up(folder: Path) -> None:
    for tree in release.unpacked(folder), release.TODAY:
        _python(tree, "-m", "citysim_app.engine.warm_up")


def _compared(name: str, then: float, now: float, times: float | None = None) -> Iterator[Figure]:
    yield Figure(f"{name}: the release", then, "s")
    yield Figure(f"{name}: today", now, "s")
    yield Figure(f"{name}: times as fast", then / now, "x", least=times)


def _a_day(tree: Path, world: Path) -> tuple[float, float, float]:
    """Seconds from the command's start to its exit, its peak memory, and the file's growth."""
    before = world.stat().st_size
    seconds, peak = run_command("run", world, "--for", "1d", "--model", "none", tree=tree)
    return seconds, peak, (world.stat().st_size - before) / 1e6


def towns(folder: Path) -> Iterator[Figure]:
    _warm_up(folder)
    for residents in 100, 1000:
        worlds = _found(folder, residents)
        turns = [
            [float(_python(tree, "-c", _DAYS_ONCE_LOADED, worlds[tree])) for tree in worlds]
            for _ in range(TURNS)
        ]
        then, now = map(statistics.median, zip(*turns, strict=True))
        yield from _compared(f"A day of {residents:,}, with saving", then, now, 3)
        then, now = (_a_day(*each)[0] for each in worlds.items())
        yield from _compared("The same as a command, with starting Python", then, now)


def city(folder: Path) -> Iterator[Figure]:
    _warm_up(folder)
    worlds = _found(folder, residents := 100_000)
    for day in 1, 2, 3:
        then, now = (_a_day(*each) for each in worlds.items())
        yield from _compared(f"Day {day} of {residents:,}", then[0], now[0], 2.5)
        yield Figure("Peak memory: the release", then[1], "MB")
        yield Figure("Peak memory: today", now[1], "MB", most=1000)
        yield Figure("The file's growth: the release", then[2], "MB")
        yield Figure("The file's growth: today", now[2], "MB", most=then[2] / 2)
    step = statistics.median(mesa_walkers.step_seconds(residents))
    yield Figure("Mesa's step for as many agents that only walk", 1000 * step, "ms")
    yield Figure("That step in the third day's ticks", step * clock.DAY / now[0], "x", least=40)


def million(folder: Path) -> Iterator[Figure]:
    _warm_up(folder)
    then, now = (_a_day(*each) for each in _found(folder, 1_000_000).items())
    yield from _compared("A day of a million", then[0], now[0], 2.5)
    yield Figure("Peak memory: the release", then[1], "MB")
    yield Figure("Peak memory: today", now[1], "MB")

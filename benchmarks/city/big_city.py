"""100,000 residents on a generated city, and how long it takes to load, save, rewind and hear news."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common.figures import Figure, run_command
from benchmarks.common.taught import give_instinct
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.engine.warm_up import warm_up
from citysim_app.history import retention
from citysim_app.world.core import clock
from citysim_app.world.space import places

RESIDENTS = 100_000
NEWS = "Rats have been seen in the cafe kitchens."


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _history(path: Path) -> Iterator[Figure]:
    yield Figure("Load, by `citysim info`", run_command("info", path)[0], "s", most=3)
    with City.open(path) as city:
        last_day = range(city.tick - clock.DAY + 1, city.tick + 1)
        checkpoints = [tick for tick in last_day if retention.is_checkpoint(tick, RESIDENTS)]
        for _ in range(30):
            city.step()
        yield Figure("Save", _seconds(city.save), "s", most=3)

        def rewind(tick: int) -> float:
            city.switch_branch("main")
            city.step()
            return _seconds(partial(city.rewind, tick))

        yield Figure("Rewind to a checkpoint, saving the present", rewind(checkpoints[-2]), "s", most=3)
        furthest = [rewind(tick - 1) for tick in checkpoints]
        yield Figure(
            "Rewind to the tick before a checkpoint, slowest of the last day", max(furthest), "s", most=12
        )
        city.switch_branch("main")


def _cafe_share(city: City, since: int) -> float:
    world, chosen = city.world, []
    for chunk in city.archive.journal(city.branch, "activity", newest_first_from=city.tick):
        chosen.append(
            chunk["place"][(chunk["tick"] > since) & (chunk["pastime"] < 0) & (chunk["place"] >= 0)]
        )
        if chunk["tick"].min(initial=since) <= since:
            break
    cafe = world.places.kind[places.find(world, "cafe")]
    return 100 * float(np.mean(world.places.kind[np.concatenate(chosen)] == cafe))


def _news(path: Path) -> Iterator[Figure]:
    """From typing it to the end of the first beat in which it has acted, with a model that is loaded."""
    with City.open(path) as city, Thinking("small", Settings()) as thinking:
        run(city, city.world.next_beat(city.tick + 4 * clock.HOUR) - city.tick)
        told, minutes = city.tick, 2 * city.world.rules.constants.beat_minutes
        run(city, minutes)
        usual = _cafe_share(city, told)
        city.rewind(told)
        thinking.wait_until_settled()
        began, story = time.perf_counter(), city.tell_news(NEWS)
        while not city.world.stories.appraised[story]:
            thinking.attend_to_news(city)
            thinking.collect(city, wait_seconds=0.05)
        for _ in range(minutes):
            city.step()
        yield Figure("Typed news to changed choices", time.perf_counter() - began, "s", most=10)
        city.flush()
        yield Figure("Trips to a cafe in those ten minutes, without the news", usual, "%")
        yield Figure("The same with it", _cafe_share(city, told), "%")
        before = city.world.totals.free_choices[0].copy()
        run(city, clock.HOUR, thinking)
        made = city.world.totals.free_choices[0] - before
        yield Figure(
            "Of a million free choices, those that the model made itself", 1e6 * made[-1] / made.sum()
        )


def measure(folder: Path) -> Iterator[Figure]:
    warm_up()
    world = folder / "big.city"
    yield Figure(
        "Create 100,000 residents", run_command("new", world, "--residents", RESIDENTS)[0], "s", most=20
    )
    with City.open(world) as city:
        give_instinct(city)
        run(city, 2 * clock.DAY)
    yield from _history(world)
    yield from _news(world)

"""A first day of the default town with `small` at the default budget, then trials on that town."""

import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.common.figures import Figure, against_real_towns
from benchmarks.minds import instinct_trials, interview_trials, news_trials
from citysim_app.engine.city import City, verify
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.lab.validation.town import daily_life
from citysim_app.world.core import clock
from citysim_app.world.state.world import Source

LIBRARY_NEWS = "The library has received a gift of rare books."
# (tick, event): so that every kind of decision comes up, and there is something to be interviewed about
EVENTS = ((300, "fire"), (420, "road_closure"), (450, "storm"), (680, "festival"))


def _first_day(city: City, thinking: Thinking) -> Iterator[Figure]:
    began = time.perf_counter()
    city.tell_news(LIBRARY_NEWS, to=range(0, 100, 20))
    for tick, event in EVENTS:
        run(city, tick - city.tick, thinking)
        city.start_event(event)
    run(city, clock.DAY - city.tick, thinking)
    world = city.world
    free = world.totals.free_choices[0]
    yield Figure(
        "A headless game day, with four events and a story", (time.perf_counter() - began) / 60, "min", most=8
    )
    yield Figure(
        "Free choices that were deliberate or instinct",
        100 - 100 * free[Source.HABIT] / free.sum(),
        "%",
        least=90,
    )
    yield Figure("Free choices that were deliberate", 100 * free[Source.DELIBERATE] / free.sum(), "%")
    deciders = [chunk["resident"][chunk["source"] == Source.DELIBERATE] for chunk in city.journal("decision")]
    yield Figure("Residents who have deliberated", len(np.unique(np.concatenate(deciders))), least=100)
    yield Figure("Residents with a model-written thought", len(np.unique(world.thoughts.resident)), least=100)
    yield Figure("Lines of talk", len(world.lines))
    yield Figure("Reflections", len(world.reflections))
    yield Figure("Problems found by verify, with no model", len(verify(city.path).problems), most=0)


def measure(folder: Path) -> Iterator[Figure]:
    """CITYSIM_FIRST_DAY names a file that keeps the first day's world, to be read or used again."""
    path, kept = folder / "day.city", os.environ.get("CITYSIM_FIRST_DAY")
    with Thinking("small", Settings()) as thinking:
        thinking.wait_until_settled()
        if kept and Path(kept).exists():
            shutil.copy(kept, path)
        else:
            with City.create(path) as city:
                yield from _first_day(city, thinking)
            if kept:
                shutil.copy(path, kept)
        with City.open(path) as city:
            yield from interview_trials.measure(city, thinking)
            yield from instinct_trials.measure(city, thinking)
            city.rewind(clock.DAY)
            run(city, 6 * clock.DAY)
            yield from against_real_towns(daily_life(city), "A week on instinct")
    with City.open(path) as city:
        yield from news_trials.measure(city, folder)

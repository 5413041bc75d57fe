"""Plays a world in the real window, and prints as JSON how long its frames took around saving."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.history.database import Database
from citysim_app.ui.app.launch import _run, open_window
from citysim_app.ui.playing.play import SPEEDS, Play
from citysim_app.world.core.clock import HOUR

SECONDS_BY_SPEED = {"1x": 90, "10x": 25}
samples: dict[str, list[float]] = defaultdict(list)
writes: list[list[float]] = []


def _watch_writes(database: Database) -> None:
    write = database.write

    def timed_write(statements: Any) -> None:
        writes.append(span := [time.perf_counter(), float("inf")])
        write(statements)
        span[1] = time.perf_counter()

    setattr(database, "write", timed_write)  # noqa: B010


def _script(play: Play) -> Iterator[None]:
    """Each sample is the time from one finished frame to the next."""
    play.paused = True
    while not play.thinking.settled:
        yield
    for speed in (speed for speed in SPEEDS if speed.label in SECONDS_BY_SPEED):
        play.set_speed(speed)
        end = time.perf_counter() + SECONDS_BY_SPEED[speed.label]
        while (began := time.perf_counter()) < end:
            hour = play.city.tick // HOUR
            yield
            stored = any(last > began for _, last in writes[-2:])
            what = "a checkpoint" if play.city.tick // HOUR > hour else "a write" if stored else "neither"
            samples[f"Frames at {speed.label} with {what}"].append(time.perf_counter() - began)


def play_through(path: Path) -> None:
    with City.open(path) as city, Thinking("small", Settings(), beside_a_window=True) as thinking:
        _watch_writes(city.archive.database)
        window = open_window(play := Play(city, thinking, Settings()))
        script, flip = _script(play), window.flip

        def flip_and_act() -> None:
            import arcade

            flip()
            if next(script, "done"):
                arcade.exit()

        setattr(window, "flip", flip_and_act)  # noqa: B010
        _run(window, None, 0)
        window.scene.close()
    print(json.dumps(samples))


if __name__ == "__main__":
    play_through(Path(sys.argv[1]))

"""Thirty minutes in the window with `small` busy, while a player looks around. Memory should stay flat."""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from benchmarks.common.figures import Figure, memory_mb
from benchmarks.common.virtual_screen import virtual_screen
from benchmarks.window.player import drive
from citysim_app.engine import library
from citysim_app.engine.city import City

if TYPE_CHECKING:
    from citysim_app.ui.app.window import Window

MINUTES = 30
SECONDS_A_LOOK = 10


def _script(window: "Window") -> Iterator[None]:
    """At 3x, so that days pass. Another resident and overlay every ten seconds, and an event now and then."""
    game, play, chance, began = window.game, window.play, random.Random(1), time.monotonic()
    game.run("charts")
    game.run("speed_2")
    for look in range(1, MINUTES * 60 // SECONDS_A_LOOK + 1):
        game.visit(int(chance.choice(play.world.living)))
        game.run("overlays")
        if look % 18 == 0:
            with play.telling_errors():
                play.city.start_event(chance.choice(("storm", "festival", "fire", "market_day")))
        if look % 30 == 0:
            play.tell_news(f"The cafe has {look} cakes to give away.", None, None)
        while time.monotonic() - began < look * SECONDS_A_LOOK:
            yield


def measure(folder: Path) -> Iterator[Figure]:
    samples = []
    with virtual_screen() as display:
        environment = dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1")
        command = [sys.executable, "-m", "benchmarks.window.long_play"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as child:
            process = psutil.Process(child.pid)
            while child.poll() is None:
                samples.append(memory_mb(process))
                time.sleep(1)
    if child.returncode:
        raise RuntimeError(f"The window ended with {child.returncode}")
    share, step = len(samples) // 6, MINUTES // 6
    medians = [statistics.median(samples[part * share : (part + 1) * share]) for part in range(6)]
    for part, median in enumerate(medians):
        yield Figure(f"Memory of all processes, minutes {part * step} to {(part + 1) * step}", median, "MB")
    yield Figure("The last five minutes against minutes 5 to 10", medians[-1] / medians[1], "x", most=1.05)
    yield Figure("Peak", max(samples), "MB", most=2000)
    with City.open(library.listings()[0].path, read_only=True) as city:
        yield Figure("Game hours played", city.tick / 60)
        yield Figure("Calls to the model", city.archive.database.value("SELECT max(id) FROM model_calls"))


if __name__ == "__main__":
    drive(_script)

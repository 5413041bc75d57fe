"""The window on 100,000 residents or a million, in the morning rush, with `small` busy and real clicks."""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.common.figures import Figure
from benchmarks.common.taught import give_instinct
from benchmarks.common.virtual_screen import virtual_screen
from benchmarks.window.player import drive
from citysim_app.engine.city import City
from citysim_app.engine.thinking import run

if TYPE_CHECKING:
    from citysim_app.ui.app.window import Window

ZOOMS = 64, 32, 16, 12, 8, 4, 2, 1, 0.5
# Each holds a beat, the costliest kind of tick.
SECONDS_A_ZOOM = 6
CLICKS = 30
samples: dict[str, list[float]] = defaultdict(list)


def _frames(name: str) -> Iterator[None]:
    began = last = time.perf_counter()
    while last - began < SECONDS_A_ZOOM:
        yield
        samples[name].append(time.perf_counter() - last)
        last = time.perf_counter()


def _click(window: "Window", number: int) -> Iterator[None]:
    """From the click's being sent to the end of the first frame that shows the name."""
    play, scene = window.play, window.scene
    resident = number * 3001 % play.world.population
    scene.look_at(resident)
    for _ in range(3):
        yield
    before, (x, y) = play.selected, scene.camera.to_window(*(scene.crowd.position_of(resident) or (0, 0)))
    began = time.perf_counter()
    with subprocess.Popen(["xdotool", "mousemove", str(int(x)), str(int(y) - 6), "click", "1"]):
        while play.selected == before and time.perf_counter() - began < 2:
            yield
        if play.selected not in (before, None):
            samples["click"].append(time.perf_counter() - began)
        for _ in range(8):
            yield


def _script(window: "Window") -> Iterator[None]:
    play, camera = window.play, window.scene.camera
    while play.compiling or not (play.thinking.ready and play.thinking.settled):
        yield
    for number in range(CLICKS):
        yield from _click(window, number)
    first_tick, began = play.world.tick, time.perf_counter()
    for zoom in ZOOMS:
        camera.zoom = camera.wanted_zoom = zoom
        camera.move_to(play.world.width / 2, play.world.height / 2)
        yield from _frames(f"{zoom} points a tile")
    samples["speed"].append((play.world.tick - first_tick) / (time.perf_counter() - began))
    story, began = len(play.world.stories), time.perf_counter()
    play.when_free(lambda: play.tell_news("The parks are full of wasps.", None, None))
    while not play.world.stories.appraised[story:].any():
        yield
    samples["news"].append(time.perf_counter() - began)


def million(folder: Path) -> Iterator[Figure]:
    return measure(folder, 1_000_000)


def measure(folder: Path, residents: int = 100_000) -> Iterator[Figure]:
    with City.create(folder / "big.city", residents=residents) as city:
        give_instinct(city)
        run(city, 30)
    with virtual_screen() as display:
        command = [sys.executable, "-m", "benchmarks.window.big_window", str(folder / "big.city")]
        environment = dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1")
        output = subprocess.run(
            command, env=environment, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
    timed = json.loads(output.splitlines()[-1])
    clicks = timed.pop("click")
    yield Figure(f"Click to the inspector, median of {len(clicks)}", 1000 * np.median(clicks), "ms", most=100)
    yield Figure("Click to the inspector, slowest", 1000 * max(clicks), "ms")
    yield Figure("Game minutes a second", timed.pop("speed")[0])
    yield Figure("Typed news to its acting on everyone", timed.pop("news")[0], "s", most=10)
    for name, frames in timed.items():
        yield Figure(f"Frame at {name}: median", 1000 * np.median(frames), "ms", most=50)
        yield Figure(f"Frame at {name}: slowest", 1000 * max(frames), "ms")


if __name__ == "__main__":
    drive(_script, sys.argv[1])
    print(json.dumps(samples))

"""The game as a user runs it, with the `small` model: CPU time while paused, and how long quitting takes."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common.figures import CITYSIM, Figure
from benchmarks.common.virtual_screen import virtual_screen
from citysim_app.llm import EMBEDDER, PRESETS, fetch_model

SECONDS_TO_START, SECONDS_MEASURED, MOST_LOOKS = 25, 15, 100


def _cpu_seconds(game: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in (game, *game.children(recursive=True)))


def _cpu_percent(game: psutil.Process) -> float:
    before = _cpu_seconds(game)
    time.sleep(SECONDS_MEASURED)
    return 100 * (_cpu_seconds(game) - before) / SECONDS_MEASURED


def _wait_for_the_model(game: psutil.Process) -> None:
    for _ in range(MOST_LOOKS):
        before = sum(map(_cpu_seconds, game.children()))
        time.sleep(3)
        if sum(map(_cpu_seconds, game.children())) - before < 0.03:
            return


def measure(folder: Path) -> Iterator[Figure]:
    for spec in (PRESETS["small"], EMBEDDER):
        fetch_model(spec, lambda status: None)
    with virtual_screen() as display, (folder / "errors").open("wb") as errors:
        environment = dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1")

        def press(key: str) -> None:
            subprocess.run(["xdotool", "mousemove", "640", "300", "key", key], env=environment, check=True)

        game = psutil.Popen(
            [*CITYSIM, "--model", "small"], env=environment, stdout=subprocess.DEVNULL, stderr=errors
        )
        try:
            time.sleep(SECONDS_TO_START)
            yield Figure("CPU at 1x, all processes, of one core", _cpu_percent(game), "%")
            press("space")
            _wait_for_the_model(game)
            yield Figure("CPU while paused, all processes, of one core", _cpu_percent(game), "%", most=5)
            press("space")
            time.sleep(3)
            children, began = game.children(recursive=True), time.perf_counter()
            press("ctrl+q")
            game.wait(60)
            yield Figure(
                "Ctrl+Q to the end of the process, model busy", time.perf_counter() - began, "s", most=2
            )
        finally:
            if game.is_running():
                game.kill()
    yield Figure("Processes left behind", sum(child.is_running() for child in children), most=0)
    yield Figure("Bytes on standard error", (folder / "errors").stat().st_size, most=0)

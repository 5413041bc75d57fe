"""The window with `small` alone, and with `large` as its voice: memory, frames and clicks."""

import json
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import psutil

from benchmarks.common.figures import Figure, memory_mb
from benchmarks.common.virtual_screen import virtual_screen
from benchmarks.window.player import drive, on_screen
from citysim_app import paths
from citysim_app.world.rules.rulebook import TALKING_AGE

if TYPE_CHECKING:
    from citysim_app.ui.app.window import Window

VOICES = ("none", "large")
SECONDS_BEFORE_CLICKS, SECONDS_OF_FRAMES, PATIENCE_SECONDS = 70, 20, 30
# Each is on someone drawn by lot from those in view. After the first few, fresh words are waited for too.
CLICKS, CLICKS_WAITED_OUT = 20, 3
samples: dict[str, list[float]] = defaultdict(list)


def _until(is_done: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> Iterator[None]:
    ends = time.perf_counter() + seconds
    while not is_done() and time.perf_counter() < ends:
        yield


def _click(window: "Window", resident: int, waits: bool) -> Iterator[None]:
    play, (x, y) = window.play, on_screen(window, resident)
    began = time.perf_counter()
    subprocess.run(["xdotool", "mousemove", str(int(x)), str(int(y)), "click", "1"], check=True)
    yield from _until(lambda: play.selected == resident, 1)
    if play.selected != resident:
        # They have walked on, and something else was hit.
        play.cancel_scrub()
        window.game.close_dialogs()
        return
    yield from _until(
        lambda: any(line.startswith("Written by") or "just now…" in line for line in window.canvas.lines)
    )
    samples["shown"].append(time.perf_counter() - began)
    if waits:
        yield from _until(lambda: play.thinking.thought_so_far(resident))
        samples["first word"].append(time.perf_counter() - began)
        yield from _until(lambda: resident not in play.thinking.working_for("thought"))
        samples["fresh"].append(time.perf_counter() - began)


def _script(window: "Window") -> Iterator[None]:
    play, scene, thinking, dice = window.play, window.scene, window.play.thinking, random.Random(1)
    while not (thinking.settled and (thinking.voice is None or thinking.voice.ready)):
        yield
    # So that the encoder is loaded too.
    thinking.begin_reading(play.city, "The market is closed today", "news")
    yield from _until(lambda: False, SECONDS_BEFORE_CLICKS - SECONDS_OF_FRAMES)
    last = time.perf_counter()
    for _ in _until(lambda: False, SECONDS_OF_FRAMES):
        yield
        samples["frames"].append(time.perf_counter() - last)
        last = time.perf_counter()
    while len(samples["shown"]) < CLICKS:
        people = [
            who
            for who in scene.crowd.residents.tolist()
            if who != play.selected
            and not any(spot.box.contains(*on_screen(window, who)) for spot in window.canvas.hotspots)
            and scene.resident_at(*on_screen(window, who)) == who
            and play.city.resident(who).age >= TALKING_AGE
            and scene.camera.view.contains(*on_screen(window, who))
        ]
        if people:
            yield from _click(
                window, dice.choice(people), len(samples["shown"]) >= CLICKS - CLICKS_WAITED_OUT
            )
        yield from _until(lambda: False, 0.5)
        samples["memory"].append(memory_mb(psutil.Process()))


def measure(folder: Path) -> Iterator[Figure]:
    with virtual_screen() as display:
        for voice in VOICES:
            home = {"CITYSIM_HOME": str(folder / voice), "CITYSIM_MODELS": str(paths.models_folder())}
            printed = subprocess.check_output(
                [sys.executable, "-m", "benchmarks.window.two_models", voice],
                env=dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1", **home),
            )
            found, name = json.loads(printed.splitlines()[-1]), f"Voice {voice}"
            yield Figure(f"{name}: memory, all processes", max(found["memory"]), "MB", most=4500)
            for share in (50, 99):
                yield Figure(
                    f"{name}: frame, percentile {share}",
                    float(np.percentile(found["frames"], share)) * 1000,
                    "ms",
                )
            yield Figure(
                f"{name}: click to a thought, median", float(np.median(found["shown"])), "s", most=0.2
            )
            yield Figure(
                f"{name}: of {CLICKS} clicks, within 0.2 s", sum(s <= 0.2 for s in found["shown"]), ""
            )
            yield Figure(f"{name}: click to a thought, slowest", max(found["shown"]), "s")
            for what in ("first word", "fresh"):
                yield Figure(f"{name}: click to {what}, median", float(np.median(found[what])), "s")


if __name__ == "__main__":
    drive(_script, "--voice", sys.argv[1])
    print(json.dumps(samples))

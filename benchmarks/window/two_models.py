"""The window with `small` alone, and with `large` as its voice: memory, frames, clicks and replies."""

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
from citysim_app.world.rules.catalogue import TALKING_AGE

if TYPE_CHECKING:
    from citysim_app.ui.app.window import Window

VOICES = ("none", "large")
# In seconds from a new town's first frame.
FRAMES_BEGIN, LOADED_BY, ALL_ENDS = 20, 60, 180
# Clicks follow frames, so they begin 30 s after opening, or later if a model was slow to load.
SECONDS_OF_FRAMES, SECONDS_OF_CLICKS = 10, 18
# Each is on someone in view who has not been clicked yet, drawn by lot.
MOST_CLICKS, SECONDS_BETWEEN_CLICKS, PATIENCE_SECONDS = 12, 1, 5
CLICK_TARGET_SECONDS, REPLY_TARGET_SECONDS = 0.2, {"none": 2, "large": 6}
MESSAGES = (
    "Hello, how are you today?",
    "And where do you work?",
    "Who is your best friend?",
    "How did you meet?",
)
TYPING_SECONDS = 5
samples: dict[str, list[float]] = defaultdict(list)
now = time.perf_counter


def _until(ends: float, is_done: Callable[[], object] = lambda: False) -> Iterator[None]:
    while not is_done() and now() < ends:
        yield


def _xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


def _clickable(window: "Window") -> list[int]:
    scene, found = window.scene, []
    for who in scene.crowd.residents.tolist():
        point = on_screen(window, who)
        is_covered = any(spot.box.contains(*point) for spot in window.canvas.hotspots)
        if scene.camera.view.contains(*point) and not is_covered and scene.resident_at(*point) == who:
            found.append(who)
    return [who for who in found if window.play.city.resident(who).age >= TALKING_AGE]


def _click(window: "Window", resident: int) -> Iterator[None]:
    play, (x, y), began = window.play, on_screen(window, resident), now()

    def shows_a_thought() -> bool:
        return any(line.startswith(("Written by", "Thinking, just now")) for line in window.canvas.lines)

    _xdotool("mousemove", int(x), int(y), "click", "--delay", 1, 1)
    yield from _until(began + 1, lambda: play.selected == resident)
    # Otherwise they have walked on, and something else was hit.
    if play.selected == resident:
        yield from _until(began + PATIENCE_SECONDS, shows_a_thought)
        samples["click"].append(now() - began)
    yield from _until(began + SECONDS_BETWEEN_CLICKS)
    play.select()


def _say(window: "Window", message: str, ends: float) -> Iterator[None]:
    talk, began = window.play.conversing, now()
    assert talk is not None
    for typed, letter in enumerate(message, 1):
        yield from _until(began + TYPING_SECONDS * typed / len(message))
        _xdotool("type", "--delay", 1, letter)
    began = now()
    _xdotool("key", "--delay", 1, "Return")
    yield from _until(began + 1, lambda: talk.waiting)
    yield from _until(ends, lambda: talk.so_far or not talk.waiting)
    samples["reply"].append(now() - began)
    yield from _until(ends, lambda: not talk.waiting)
    samples["whole reply"].append(now() - began)
    if talk.problem:
        raise RuntimeError(talk.problem)


def _script(window: "Window") -> Iterator[None]:
    play, opened, dice, clicked = window.play, now(), random.Random(1), list[int]()
    writer = play.thinking.voice or play.thinking
    yield from _until(opened + LOADED_BY, lambda: writer.ready)
    if not writer.ready:
        raise RuntimeError(f"{writer.status.message}. Get small and large with `citysim model fetch` first.")
    samples["loaded"].append(now() - opened)
    yield from _until(opened + FRAMES_BEGIN)
    clicks_begin = now() + SECONDS_OF_FRAMES
    samples["clicks begin"].append(clicks_begin - opened)
    while (last := now()) < clicks_begin:
        yield
        samples["frames"].append(now() - last)
    while len(clicked) < MOST_CLICKS and now() < clicks_begin + SECONDS_OF_CLICKS:
        if people := [who for who in _clickable(window) if who not in clicked]:
            clicked.append(dice.choice(people))
            yield from _click(window, clicked[-1])
        yield from _until(now() + 0.1)
    play.select(clicked[0])
    yield from _until(now() + SECONDS_BETWEEN_CLICKS)
    play.talk_with(clicked[0])
    for message in MESSAGES:
        if now() + 2 * TYPING_SECONDS < opened + ALL_ENDS:
            yield from _say(window, message, opened + ALL_ENDS)
            samples["memory"].append(memory_mb(psutil.Process()))


def _figures(found: dict[str, list[float]], reply_target: float) -> Iterator[Figure]:
    frames, clicks, (first, *later) = np.array(found["frames"]), np.array(found["click"]), found["reply"]
    yield Figure("first frame to the model that writes being ready", found["loaded"][0], "s")
    yield Figure("memory, all processes", max(found["memory"]), "MB", most=4500)
    yield Figure("frame, median", np.median(frames) * 1000, "ms", most=33)
    yield Figure("frame, 99th percentile", np.percentile(frames, 99) * 1000, "ms", most=100)
    which = f"{len(clicks)} clicks from {found['clicks begin'][0]:.0f} s after opening"
    yield Figure(f"{which}, to a thought, median", np.median(clicks), "s", most=CLICK_TARGET_SECONDS)
    yield Figure(
        f"of those, within {CLICK_TARGET_SECONDS} s", 100 * np.mean(clicks <= CLICK_TARGET_SECONDS), "%"
    )
    yield Figure(f"of those, the slowest (given up at {PATIENCE_SECONDS} s)", clicks.max(), "s")
    yield Figure(
        f"first message, typed for {TYPING_SECONDS} s, to a first word", first, "s", most=reply_target
    )
    if later:
        yield Figure(f"the next {len(later)}, median", np.median(later), "s", most=reply_target)
    yield Figure("a message to the whole reply, median", np.median(found["whole reply"]), "s")


def measure(folder: Path) -> Iterator[Figure]:
    with virtual_screen() as display:
        for voice in VOICES:
            home = {"CITYSIM_HOME": str(folder / voice), "CITYSIM_MODELS": str(paths.models_folder())}
            printed = subprocess.check_output(
                [sys.executable, "-m", "benchmarks.window.two_models", voice],
                env=dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1", **home),
            )
            for figure in _figures(json.loads(printed.splitlines()[-1]), REPLY_TARGET_SECONDS[voice]):
                yield figure.under(f"Voice {voice}")


if __name__ == "__main__":
    drive(_script, "--voice", sys.argv[1])
    print(json.dumps(samples))

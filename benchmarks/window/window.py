"""The window at 1280x720 on Xvfb with software OpenGL, the `small` model busy, and real clicks."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import release
from benchmarks.common.figures import CITYSIM, Figure, memory_mb
from benchmarks.common.virtual_screen import virtual_screen

LAUNCHES = 5
TURNS_EACH = 2
# Each tree has its own player, which opens all the panels that it has.
EVERY_PANEL = """
import json, sys
from {} import player

def script(window):
    while getattr(window.play, "compiling", None) or not window.play.thinking.ready:
        yield
    yield from player._every_panel(window)

player.drive(script, sys.argv[1])
print(json.dumps(list(player.samples.values())))
"""


def _play(mode: str, environment: dict[str, str]) -> tuple[dict[str, list[float]], float]:
    command, peak = [sys.executable, "-m", "benchmarks.window.player", mode, str(time.time())], 0.0
    # A file and not a pipe, which would fill up and block the player.
    with (
        tempfile.TemporaryFile("w+") as output,
        subprocess.Popen(command, env=environment, stdout=output) as child,
    ):
        process = psutil.Process(child.pid)
        while child.poll() is None:
            peak = max(peak, memory_mb(process))
            time.sleep(0.2)
        output.seek(0)
        return json.loads(output.readlines()[-1]), peak


def measure(folder: Path) -> Iterator[Figure]:
    with virtual_screen() as display:
        # An empty store, so that the download and the conversion are part of the run.
        environment = dict(
            os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1", CITYSIM_MODELS=str(folder / "models")
        )
        samples, peak = _play("whole", environment)
        yield Figure("First launch to a model that is ready", samples.pop("model_ready")[0], "s")
        yield Figure("Peak memory, all processes, first launch included", peak, "MB", most=2000)
        yield Figure(
            "Click to a fresh thought, median", statistics.median(clicks := samples.pop("click")), "s", most=4
        )
        yield Figure(f"Click to a fresh thought, slowest of {len(clicks)}", max(clicks), "s")
        del samples["first_frame"]
        for scene, frames in samples.items():
            yield Figure(f"Frame, {scene}: median", float(np.median(frames)) * 1000, "ms", most=33)
            yield Figure(
                f"Frame, {scene}: 99th percentile", float(np.percentile(frames, 99)) * 1000, "ms", most=100
            )
        launches = [
            _play("launch", environment | {"CITYSIM_HOME": str(folder / f"home-{number}")})[0]["first_frame"][
                0
            ]
            for number in range(LAUNCHES)
        ]
        yield Figure(
            f"Launch to the first frame of a new town, median of {LAUNCHES}",
            statistics.median(launches),
            "s",
            most=4,
        )


def _frames_with_every_panel(tree: Path, package: str, world: Path, display: str) -> list[list[float]]:
    environment = dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1", PYTHONPATH=str(tree))
    in_the_tree = partial(subprocess.run, cwd=tree, env=environment, stdout=subprocess.PIPE, check=True)
    in_the_tree([*CITYSIM, "new", world])
    in_the_tree([*CITYSIM, "run", world, "--for", "2h", "--model", "none"])
    played = in_the_tree([sys.executable, "-c", EVERY_PANEL.format(package), world])
    return json.loads(played.stdout.splitlines()[-1])


def against_release(folder: Path) -> Iterator[Figure]:
    """The default town from 09:00, with `small` busy. The two take turns."""
    trees = {
        "release": (release.unpacked(folder), "benchmarks"),
        "today": (release.TODAY, "benchmarks.window"),
    }
    runs: dict[str, list[list[list[float]]]] = {name: [] for name in trees}
    with virtual_screen() as display:
        for turn, name in itertools.product(range(TURNS_EACH), trees):
            runs[name].append(_frames_with_every_panel(*trees[name], folder / f"{name}-{turn}.city", display))
    for number, scene in enumerate(("every panel open", "the same under the Town dialog")):
        then, now = (
            1000 * np.median([frame for run in runs[name] for frame in run[number]]) for name in trees
        )
        yield Figure(f"Frame, {scene}: median of the release", then, "ms")
        yield Figure(f"Frame, {scene}: median", now, "ms")
        yield Figure(f"Frame, {scene}: against the release", now / then, "x", most=1)

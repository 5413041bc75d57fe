"""A fresh checkout to the town's first frame, by `python3 run.py`, with llama-cpp-python to be compiled."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from benchmarks.common.figures import Figure
from benchmarks.common.release import TODAY
from benchmarks.common.virtual_screen import virtual_screen

PATIENCE_SECONDS = 600
# An empty screen has one, and a window that has drawn nothing yet has two.
COLOURS_OF_A_TOWN = 100


def _check_out(tree: Path) -> None:
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=TODAY, capture_output=True, text=True, check=True)
    for name in listed.stdout.split("\0")[:-1]:
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TODAY / name, tree / name)


def _shows_a_town(display: str) -> bool:
    pixels = np.asarray(ImageGrab.grab(xdisplay=display))[::8, ::8]
    return len(np.unique(pixels.reshape(-1, 3), axis=0)) >= COLOURS_OF_A_TOWN


def _builder(tree: Path) -> int | None:
    with contextlib.suppress(FileNotFoundError):
        return json.loads((tree / ".venv" / "llama-build.json").read_bytes()).get("pid")
    return None


def measure(folder: Path) -> Iterator[Figure]:
    """Every package and model is downloaded, and the compile is stopped once the town runs."""
    _check_out(tree := folder / "checkout")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"CITYSIM_HOME": str(folder / "home"), "CITYSIM_MODELS": str(folder / "models")}
    environment |= {"PIP_NO_CACHE_DIR": "1", "PIP_NO_BINARY": "llama-cpp-python", "TMPDIR": str(folder)}
    # Options for llama.cpp send run.py to the source, past its makers' wheels. This one is the default.
    environment |= {"CMAKE_ARGS": "-DGGML_NATIVE=ON", "LIBGL_ALWAYS_SOFTWARE": "1"}
    with virtual_screen() as display:
        began, command = time.perf_counter(), [sys.executable, "run.py"]
        game = subprocess.Popen(command, cwd=tree, env=environment | {"DISPLAY": display}, stdout=sys.stderr)

        def seconds_until(is_so: Callable[[], object]) -> float:
            while not is_so():
                if game.poll() is not None or time.perf_counter() - began > PATIENCE_SECONDS:
                    raise RuntimeError("run.py ended, or hung. What it said is above.")
                time.sleep(0.5)
            return time.perf_counter() - began

        try:
            installed = seconds_until(lambda: _builder(tree))
            first_frame = seconds_until(lambda: _shows_a_town(display))
            running = seconds_until(lambda: list(tree.glob("citysim_app/ui/playing/*/compiled.txt")))
            if not _builder(tree):
                raise RuntimeError("No compile was under way. Is there a C++ compiler?")
        finally:
            game.terminate()
            game.wait()
            if builder := _builder(tree):
                os.kill(builder, signal.SIGTERM)
    yield Figure("Fresh checkout to the other packages' being in", installed, "s")
    yield Figure("Fresh checkout to the first frame, with a compile needed", first_frame, "s", most=120)
    yield Figure("Fresh checkout to a town whose clock runs", running, "s")

"""The default town's first headless day with `small`, by today's code and by the first release."""

import csv
import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import release
from benchmarks.common.figures import CITYSIM, Figure


class Day(NamedTuple):
    seconds: float
    words: int
    texts: int
    deliberate: int


def _models_texts(exports: Path) -> Iterator[str]:
    """The release did not mark the lines that recite their brief, so they count on both sides."""
    for name in ("thoughts.csv", "utterances.csv"):
        with (exports / name).open(encoding="utf-8-sig", newline="") as file:
            yield from (row["text"] for row in csv.DictReader(file) if row["source"] in ("model", "recited"))


def _first_day(tree: Path, home: Path) -> Day:
    def citysim(*arguments: object) -> bytes:
        environment = os.environ | {"CITYSIM_HOME": str(home), "PYTHONPATH": str(tree)}
        return subprocess.run(
            [*CITYSIM, *map(str, arguments)], cwd=tree, env=environment, capture_output=True, check=True
        ).stdout

    home.mkdir()
    spare, world = home / "spare.city", home / "day.city"
    # Compiling and downloading happen once, and are no part of a day.
    citysim("new", spare)
    citysim("run", spare, "--for", "1d", "--model", "none")
    citysim("run", spare, "--for", "1m", "--model", "small")
    began = time.perf_counter()
    citysim("new", world)
    citysim("run", world, "--for", "1d", "--model", "small")
    seconds = time.perf_counter() - began
    citysim("export", world, home / "exports")
    texts = list(_models_texts(home / "exports"))
    deliberate = json.loads(citysim("info", world, "--json"))["decisions"]["deliberate"]
    return Day(seconds, sum(len(text.split()) for text in texts), len(texts), deliberate)


def measure(folder: Path) -> Iterator[Figure]:
    then = _first_day(release.unpacked(folder), folder / "then")
    now = _first_day(release.TODAY, folder / "now")
    for heading, day, least in (("The release", then, None), ("Today", now, then)):
        figures = (
            Figure("the day", day.seconds, "s"),
            Figure("words that the model wrote", day.words, least=least and least.words),
            Figure("thoughts, reflections and lines of talk", day.texts),
            Figure("deliberate choices", day.deliberate, least=least and least.deliberate),
        )
        yield from (figure.under(heading) for figure in figures)
    yield Figure("Faster than the release", then.seconds / now.seconds, "x", least=2)

"""`small`'s tokens a second in a running town, against llama.cpp's on the same file and threads.

CITYSIM_BATCHED_BENCH names llama-batched-bench, unless it is on the PATH. Some builds of it use fewer of the
processor's instructions than the installed library does, and would flatter CitySim. So its loop is also run
on that library, and the target is set by the faster of the two.
"""

import json
import logging
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from benchmarks.common.figures import Figure
from citysim_app import paths
from citysim_app.engine.city import City
from citysim_app.engine.settings import Budget, Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.llm import PRESETS, ModelService, ScoreJob, WriteJob
from citysim_app.llm.jobs import SplitJob
from citysim_app.llm.runtime.llama import BATCH_TOKENS, BatchToken, Llama
from citysim_app.llm.service import WRITING_BATCH
from citysim_app.llm.store.model_folder import ModelFolder
from citysim_app.world.core.clock import HOUR

# As llama.cpp's benchmark does, this keeps the model supplied. The purposes have their usual shares.
BUSY_TIMES = 4
STEPS = 12


class Load(NamedTuple):
    """The tokens that went through the model. What was cached is not counted."""

    scored: int
    read: int
    written: int
    scoring_length: int  # of the average prompt, with its prefix
    writing_length: int


class Speeds(NamedTuple):
    reading: float
    writing: float


class _Watched(ModelService):
    asked: list[tuple[Any, Future[Any]]]

    def submit(self, job: Any, priority: int) -> Future[Any]:
        future: Future[Any] = super().submit(job, priority)
        if isinstance(job, ScoreJob | WriteJob):
            self.asked.append((job, future))
        return future


def _load(service: _Watched) -> Load:
    tokens = {"scored": 0, "read": 0, "written": 0}
    lengths: dict[type, list[int]] = {ScoreJob: [], WriteJob: []}
    for job, future in service.asked:
        if future.done() and not future.cancelled() and not future.exception():
            answer = future.result()
            text = getattr(answer, "text", "") or " "
            split = service.submit(SplitJob(job.prefix + job.prompt, (text,)), 0).result()
            lengths[type(job)].append(len(split.text))
            written = len(split.options[0]) if isinstance(job, WriteJob) else 0
            tokens["written"] += written
            tokens["read" if written else "scored"] += answer.tokens - written
    scoring, writing = (round(mean(each)) for each in lengths.values())
    return Load(**tokens, scoring_length=scoring, writing_length=writing)


def _by_the_program(program: str, model: Path, threads: int, length: int) -> Speeds:
    options = {"-m": model, "-t": threads, "-ngl": 0, "-c": 8192, "--output-format": "jsonl"}
    options |= {"-npp": length, "-ntg": STEPS, "-npl": WRITING_BATCH}
    command = [program, "-pps", *(str(part) for option in options.items() for part in option)]
    environment = os.environ | {"MKL_NUM_THREADS": str(threads), "OPENBLAS_NUM_THREADS": str(threads)}
    printed = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
    row = json.loads(printed[printed.index("{") : printed.rindex("}") + 1])
    return Speeds(row["speed_pp"], row["speed_tg"])


def _by_its_loop(model: Path, threads: int, length: int) -> Speeds:
    logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL)
    llama, sequences = Llama(model, "small", threads), range(WRITING_BATCH)
    began = time.perf_counter()
    for first in range(0, length, BATCH_TOKENS):
        positions = range(first, min(first + BATCH_TOKENS, length))
        llama.decode([BatchToken(1000 + at, at, sequences, False) for at in positions])
    read = time.perf_counter()
    for at in range(length, length + STEPS):
        llama.decode([BatchToken(1000 + at + each, at, [each], True) for each in sequences])
    return Speeds(length / (read - began), STEPS * WRITING_BATCH / (time.perf_counter() - read))


def _seconds(load: Load, speeds: Callable[[int], Speeds]) -> float:
    """That llama.cpp would take. Options count as read, although each of their tokens needs its logits."""
    scoring, writing = speeds(load.scoring_length), speeds(load.writing_length)
    return load.scored / scoring.reading + load.read / writing.reading + load.written / writing.writing


def measure(folder: Path) -> Iterator[Figure]:
    settings, usual, played = Settings(), Budget(), {}
    threads = settings.model_threads(beside_a_window=False)
    busy = Budget(**{purpose: rate * BUSY_TIMES for purpose, rate in usual.model_dump().items()})
    service = _Watched(PRESETS["small"], threads=threads)
    with City.create(folder / "town.city") as city, Thinking("small", settings, service=service) as minds:
        # In the first hour, what prompts have in common is read. That would flatter the figures.
        for name, budget, hours in (
            ("", usual, 1),
            ("Kept busy", busy, 1),
            ("At the usual budget", usual, 2),
        ):
            settings.budget, service.asked, began = budget, [], time.perf_counter()
            run(city, hours * HOUR, minds)
            played[name] = time.perf_counter() - began, _load(service)
    del played[""]

    model = ModelFolder(PRESETS["small"], paths.models_folder()).ensure(lambda *_: None, lambda: None)
    yardsticks = {"its loop on the installed library": cache(partial(_by_its_loop, model, threads))}
    if program := os.environ.get("CITYSIM_BATCHED_BENCH") or shutil.which("llama-batched-bench"):
        yardsticks["llama-batched-bench"] = cache(partial(_by_the_program, program, model, threads))
    else:
        print("  llama-batched-bench is not on the PATH. Name it in CITYSIM_BATCHED_BENCH.")
    lengths = played["Kept busy"][1][-2:]
    for name, (seconds, load) in played.items():
        tokens, load = sum(load[:3]), Load(*load[:3], *lengths)
        theirs = {who: _seconds(load, speeds) for who, speeds in yardsticks.items()}
        figures = [
            Figure("tokens that were written, not read", 100 * load.written / tokens, "%"),
            Figure("tokens a second, the town's own time included", tokens / seconds),
            *(Figure(f"tokens a second by {who}", tokens / took) for who, took in theirs.items()),
            Figure(
                "of the faster", 100 * min(theirs.values()) / seconds, "%", 80 if "busy" in name else None
            ),
        ]
        yield from (figure.under(name) for figure in figures)

"""The default town at 30 days: the size of its file, rewinds, and what saving costs a frame."""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.common.figures import Figure
from benchmarks.common.virtual_screen import virtual_screen
from benchmarks.saving.saving_player import SECONDS_BY_SPEED
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.minds.running.work import ModelCall
from citysim_app.world.commands.model import Answer, FitInstinct, Reflect, Say, Think
from citysim_app.world.core.clock import DAY
from citysim_app.world.decisions import questions

# Thirty days and nearly one more: the file is largest just before its daily thinning.
AGE = 31 * DAY - 10


def first_day(folder: Path) -> Path:
    """CITYSIM_DAY names a world that has had its day with the model already."""
    if given := os.environ.get("CITYSIM_DAY"):
        return Path(given)
    with City.create(folder / "day.city") as city, Thinking("small", Settings()) as minds:
        run(city, DAY, minds)
    return city.path


def output(path: Path, first_tick: int, minutes: int) -> list[list[object]]:
    """All that the model gave in that time, by the minute."""
    columns = "resident, purpose, question, model, text, prompt, answer, seconds, cache_key"
    query = f"""SELECT tick, details, {columns} FROM model_calls JOIN prefixes ON prefixes.id = prefix
                WHERE tick > ? AND tick <= ?"""
    with City.open(path, read_only=True) as city:
        log, lessons = city.commands(), itertools.cycle(city.lessons())
        by_minute: list[list[object]] = [
            [
                c
                for c in log.get(first_tick + 1 + minute, [])
                if isinstance(c, Answer | FitInstinct | Reflect | Say | Think)
            ]
            for minute in range(minutes)
        ]
        for tick, details, *fields in city.archive.database.rows(query, first_tick, first_tick + minutes):
            fields.append(json.loads(details))
            call = ModelCall(*fields)
            by_minute[tick - first_tick - 1] += [call, next(lessons)] if call.key else [call]
    return by_minute


def _afresh(city: City, result: object, dice: random.Random) -> object:
    """Words are shuffled and weights nudged, since a repeat would compress better than the real thing."""
    if isinstance(result, Think | Say | Reflect):
        words = result.text.split()
        changes: dict[str, object] = {"text": " ".join(dice.sample(words, len(words)))}
        if isinstance(result, Say):
            changes["conversation"] = int(city.world.totals.conversations[0]) - 1
        return result.model_copy(update=changes | ({"cites": (0,)} if isinstance(result, Reflect) else {}))
    if isinstance(result, FitInstinct):
        log_odds = [
            [odds and odds - dice.randint(0, 9) * (1 if odds > 0 else -1) for odds in row]
            for row in result.log_odds
        ]
        return FitInstinct.model_validate({"kind": result.kind, "log_odds": log_odds})
    if isinstance(result, Answer) and len(rows := questions.awaiting_answer(city.world)):
        question = questions.read(city.world, int(rows[0]))
        return Answer(question=question.id, weights=tuple(dice.randint(1, 99) for _ in question.actions))
    return result


def grow(day: Path, path: Path, load: list[list[object]]) -> Path:
    """There is no time for a month with the model, so what it gave is given again and again."""
    shutil.copyfile(day, path)
    with City.open(path) as city:
        dice = random.Random(1)
        while city.tick < AGE:
            city.step()
            for result in load[city.tick % len(load)]:
                city.take_in(_afresh(city, result, dice), "small")
    return path


def _rewind_seconds(path: Path, tick: int) -> float:
    """From a head that has yet to be saved, as in play."""
    shutil.copyfile(path, copy := path.with_name("rewound.city"))
    with copy.open("rb+") as file:
        os.fsync(file.fileno())
    with closing(City.open(copy)) as city:
        city.step()
        began = time.perf_counter()
        city.rewind(tick)
        return time.perf_counter() - began


def slowest_ticks(path: Path) -> dict[str, list[int]]:
    """The tick before a checkpoint has the most to replay. All are tried, and the slowest few kept."""
    seconds = {}
    with City.open(path, read_only=True) as city:
        city.past(1)
        for tick in sorted({point.tick - 1 for point in city.archive.checkpoints(city.branch)} - {-1}):
            began = time.process_time()
            city.past(tick)
            seconds[tick] = time.process_time() - began
    ranked, week = sorted(seconds, key=lambda tick: -seconds[tick]), AGE - 7 * DAY
    return {
        "of the last week": [tick for tick in ranked if tick >= week][:5],
        "older": [tick for tick in ranked if tick < week][:5],
    }


def rewinds(path: Path, ticks_by_age: dict[str, list[int]]) -> Iterator[Figure]:
    for (age, ticks), most in zip(ticks_by_age.items(), (0.5, 3), strict=True):
        slowest = max(_rewind_seconds(path, tick) for tick in ticks)
        yield Figure(f"Rewind to the slowest tick {age}", slowest, "s", most=most)


def frames(path: Path) -> Iterator[Figure]:
    """It plays on, through a daily checkpoint and thinning."""
    with virtual_screen() as display:
        printed = subprocess.run(
            [sys.executable, "-m", "benchmarks.saving.saving_player", str(path)],
            env=dict(os.environ, DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1"),
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout
    for name, seconds in json.loads(printed.splitlines()[-1]).items():
        most = None if "neither" in name else 50
        yield Figure(f"{name}: longest of {len(seconds)}", max(seconds) * 1000, "ms", most=most)


def _size_and_rewinds(path: Path, heading: str) -> Iterator[Figure]:
    size = Figure("the file", path.stat().st_size / 1e6, "MB", most=50)
    return (figure.under(heading) for figure in (size, *rewinds(path, slowest_ticks(path))))


def measure(folder: Path) -> Iterator[Figure]:
    day = first_day(folder)
    yield from _size_and_rewinds(grow(day, folder / "instinct.city", [[]]), "On instinct")
    played = grow(day, folder / "headless.city", output(day, 0, DAY))
    yield from _size_and_rewinds(played, "The first day's output every day")
    yield from frames(played)
    busy = grow(day, folder / "busy.city", output(played, AGE, SECONDS_BY_SPEED["1x"]))
    yield from _size_and_rewinds(busy, "The output at 1x, day and night")

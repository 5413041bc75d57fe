"""Writes samples of the player's conversations, to be read and labelled.

    python -m benchmarks.minds.conversations MODEL SEED lines|never FIRST LAST OUT.jsonl [--together N]

`lines` plays those of cases/conversations, each with another grown resident. `never` asks those of
cases/never_happened. Samples are added to OUT. Times count only with --together 1.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.common import case_files
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.views.lives import visits

NEVER_ASKED_OF_EACH = 10


def town(seed: int, folder: Path) -> City:
    """Tuesday at 17:00, on habit, after some news and a fire. It is kept for the next run."""
    kept = Path(tempfile.gettempdir()) / f"citysim conversations {seed}.city"
    if not kept.exists():
        with City.create(kept, seed=seed, constants={"intrigues": 33}) as city:
            city.tell_news("The library has received a gift of rare books.", to=range(0, 100, 20), effects=[])
            run(city, DAY + 5 * HOUR)
            city.start_event("fire")
            run(city, 5 * HOUR)
    return City.open(shutil.copy(kept, folder / "town.city"))


def _scripts(city: City, seed: int, sort: str, first: int, last: int) -> list[tuple[int, list[str]]]:
    adults = random.Random(seed).sample(city.world.adults.tolist(), 20)
    if sort == "never":
        asked = [case["question"] for case in case_files.read("never_happened")]
        starts = range(0, len(asked), NEVER_ASKED_OF_EACH)
        return [(who, asked[at : at + NEVER_ASKED_OF_EACH]) for who, at in zip(adults, starts, strict=False)][
            first:last
        ]
    scripts = []
    for number, case in zip(adults, case_files.read("conversations"), strict=False):
        who = city.resident(number)
        known = [tie.other for tie in who.relationships]
        stranger = next(other for other in reversed(adults) if other not in (number, *known))
        names = {
            "friend": city.resident((who.friends or known)[0]).given_name,
            "stranger": city.resident(stranger).name,
        }
        scripts.append((number, [line.format(**names) for line in case["lines"]]))
    return scripts[first:last]


def _samples(
    city: City, minds: Thinking, lines: list[tuple[int, str]], is_kept: bool
) -> Iterator[dict[str, Any]]:
    # As in the window, where this is done while the player types.
    ready = minds.get_ready_to_chat(city, lines[0][0]) if len(lines) == 1 else []
    while not all(task.done for task in ready):
        minds.collect(city, wait_seconds=0.1)
    began, first_word = time.perf_counter(), dict[object, float]()
    tasks = [(minds.begin_chat if is_kept else minds.begin_interview)(city, *line) for line in lines]
    while len(first_word) < len(tasks) or not minds.idle:
        minds.collect(city, wait_seconds=0.02)
        for task in tasks:
            if task.so_far or task.done:
                first_word.setdefault(task, round(time.perf_counter() - began, 2))
    for (who, said), task in zip(lines, tasks, strict=True):
        reply, outcome = task.value, visits.turns(city.world, who)[-1].outcome if is_kept else ""
        sample = {"resident": who, "said": said, "answer": reply.answer, "source": reply.source}
        sample |= {"note": reply.note, "cites": reply.cites, "outcome": outcome}
        yield sample | ({"seconds": first_word[task]} if len(tasks) == 1 else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, kind in (
        ("model", str),
        ("seed", int),
        ("sort", str),
        ("first", int),
        ("last", int),
        ("out", Path),
    ):
        parser.add_argument(name, type=kind)
    parser.add_argument("--together", type=int, default=1)
    parser.add_argument("--threads", type=int, default=Settings().threads)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        town(options.seed, Path(folder)) as city,
        Thinking("small", Settings(threads=options.threads), voice=options.model) as minds,
        options.out.open("a", encoding="utf-8") as out,
    ):
        minds.wait_until_settled()
        minds.wait_for_voice()
        scripts = _scripts(city, options.seed, options.sort, options.first, options.last)
        for at in range(0, len(scripts), options.together):
            residents, scripted = zip(*scripts[at : at + options.together], strict=True)
            for lines in zip(*scripted, strict=True):
                for sample in _samples(
                    city, minds, list(zip(residents, lines, strict=True)), options.sort == "lines"
                ):
                    print(json.dumps(sample, ensure_ascii=False), file=out, flush=True)


if __name__ == "__main__":
    main()

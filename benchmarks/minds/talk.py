"""Writes unselected chats or scenes for someone to read and label.

    python -m benchmarks.minds.talk MODEL SEED OUT.jsonl [--first N] [--count N] [--scenes] [--voice MODEL]

A town lives two days by habit. Its chats are shuffled by the seed, and each is opened as a player would.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from pathlib import Path

from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.minds.tasks.talk import late_talk
from citysim_app.world.commands import Configure
from citysim_app.world.core.clock import DAY
from citysim_app.world.residents import demeanour, memory
from citysim_app.world.social import conversation
from citysim_app.world.social.conversation import Act
from citysim_app.world.views.lives import arcs

DAYS, AT_ONCE = 2, 4
Found = tuple[int, int, tuple[int, ...], str]


def _chats(city: City) -> list[Found]:
    found: dict[int, Found] = {}
    for chunk in city.archive.journal(city.branch, "talk"):
        columns = (chunk[name].tolist() for name in ("conversation", "tick", "resident", "listener", "act"))
        for number, tick, one, other, act, subject in zip(*columns, chunk["subject"].tolist(), strict=True):
            if act != Act.LISTENS and tick < city.tick - 10:
                summary = conversation.summary(city.world, one, other, Act(act), subject)
                found.setdefault(number, (number, tick, (one, other), summary))
    return list(found.values())


def _scenes(city: City) -> list[Found]:
    beats = (beat for arc in arcs.sift(city.world, fewest_beats=1) for beat in arc.beats)
    return [(b.conversation, b.tick, b.present, b.brief) for b in beats if b.conversation is not None]


def _sample(city: City, number: int, found: Found) -> dict[str, object]:
    lines = [
        {
            "speaker": (who := city.resident(line.speaker)).given_name,
            "age": who.age,
            "manner": demeanour.of(city.world, who.id),
            "text": line.text,
            "source": line.source,
        }
        for line in memory.transcript(city.world, found[0])
    ]
    return {"number": number, "decided": found[3], "lines": lines}


def _town(folder: Path, seed: int) -> Path:
    """It is kept beside the samples, so that they can be written a few at a time."""
    if not (path := folder / f"talk-{seed}.city").exists():
        with City.create(path, seed=seed) as city:
            for _ in range(DAYS * DAY):
                city.step()
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("seed", type=int)
    parser.add_argument("out", type=Path)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--scenes", action="store_true")
    parser.add_argument("--mode", default="hybrid")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--voice")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        City.open(shutil.copy(_town(options.out.parent, options.seed), folder)) as city,
        Thinking(options.model, Settings(threads=options.threads), voice=options.voice) as thinking,
    ):
        city.do(Configure(talk_mode=options.mode))
        every = (_scenes if options.scenes else _chats)(city)
        random.Random(options.seed).shuffle(every)
        wanted = list(enumerate(every))[options.first :][: options.count]
        thinking.wait_until_settled()
        thinking.wait_for_voice()
        while lot := wanted[:AT_ONCE]:
            wanted, began = wanted[AT_ONCE:], time.monotonic()
            tasks = [
                thinking.begin_late_talk(city, late_talk.find(city.world, city.past, *found[:3]))
                for _, found in lot
            ]
            while not all(task.done for task in tasks):
                thinking.collect(city, wait_seconds=0.2)
            thinking.collect(city)
            seconds = round((time.monotonic() - began) / len(lot), 1)
            with options.out.open("a", encoding="utf-8") as file:
                for number, found in lot:
                    sample = {"voice": thinking.voice_name, "seed": options.seed, "seconds": seconds}
                    file.write(json.dumps(sample | _sample(city, number, found), ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()

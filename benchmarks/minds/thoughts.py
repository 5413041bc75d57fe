"""Thoughts and diary entries as they come, in a town that no prompt was tuned on, to be read."""

import json
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from operator import eq
from pathlib import Path

from benchmarks.common.figures import Figure
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking, run
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.tasks import thoughts
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.residents.memory import Kind
from citysim_app.world.rules.catalogue import TALKING_AGE

SEED, THOUGHTS, DIARIES, AT_ONCE = 1301, 100, 10, 8


def _ask(
    city: City, thinking: Thinking, task: Callable[[Context, int], Work[None]], purpose: str, who: list[int]
) -> None:
    for first in range(0, len(who), AT_ONCE):
        context = thinking._mind_of(city).context
        tasks = [thinking.begin(city, task(context, each), purpose) for each in who[first : first + AT_ONCE]]
        while not all(each.done for each in tasks):
            thinking.collect(city, wait_seconds=0.2)
        thinking.collect(city)


def given_for(text: str, prompts: dict[str, str]) -> str:
    """An answer may have been cut, or led on, so the one that begins most like the text is taken."""
    answer = max(prompts, key=lambda answer: sum(takewhile(bool, map(eq, answer, text))))
    return text and prompts[answer].partition("\n")[0]


def _measure(model: str, folder: Path) -> Iterator[Figure]:
    with (
        City.create(folder / "thoughts.city", seed=SEED) as city,
        Thinking(model, Settings()) as thinking,
    ):
        run(city, 2 * DAY + 12 * HOUR)
        thinking.wait_until_settled()
        able = [who for who in city.world.living.tolist() if city.resident(who).age >= TALKING_AGE]
        who, began = (random.Random(SEED).sample(able, len(able)) * 2)[:THOUGHTS], time.perf_counter()
        _ask(city, thinking, thoughts.think, "thought", who)
        seconds = time.perf_counter() - began
        _ask(city, thinking, thoughts.reflect, "reflection", who[:DIARIES])
        prompts = {call.answer.strip(): call.prompt for call in city.answers.calls()}
        written = 0
        for number, each in enumerate(map(city.resident, who)):
            # In a town of 100, a few are asked twice.
            turn = who[:number].count(each.id)
            thought = "".join(thought.text for thought in each.thoughts[turn : turn + 1])
            diary = "".join(memory.text for memory in each.memories if memory.kind == Kind.REFLECTED)
            written += bool(thought)
            for sort, text in (("thought", thought), ("diary", diary))[: 1 + (number < DIARIES)]:
                given = given_for(text, prompts)
                print(json.dumps({"model": model, "sort": sort, "given": given, "text": text}))
    yield Figure(f"Of {THOUGHTS} residents asked, those with a thought", written)
    yield Figure("Seconds for a thought, eight at a time", seconds / THOUGHTS)


with_small, with_large = partial(_measure, "small"), partial(_measure, "large")

"""Answers a question from a resident's memories, or says that they do not know. It changes nothing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from citysim_app.llm import ModelError
from citysim_app.minds import guards, recall
from citysim_app.minds.context import Context, fields_of
from citysim_app.minds.thoughts import town_words
from citysim_app.minds.work import Work
from citysim_app.world import clock
from citysim_app.world.memory import Memory
from citysim_app.world.views import Resident

DO_NOT_KNOW = "I don't know."
CANDIDATES = 8
# Set on the tuning cases in benchmarks/cases. Asked about something that never happened, a small model makes it up,
# so whether the resident knows is settled before the model is asked.
LEAST_LIKENESS = 0.2
LEAST_COVERAGE = 0.42
LEAST_SUPPORT = 1.0
VIVIDNESS_WEIGHT = 0.01


@dataclass(frozen=True)
class Reply:
    answer: str
    cites: tuple[int, ...]
    # model: its words; memory: the memory itself, because the model's words strayed from it; none: no memory fits
    source: Literal["model", "memory", "none"]


def _when(memory: Memory) -> str:
    if memory.is_backstory:
        return "long ago"
    hour = clock.minute_of_day(memory.tick) // clock.HOUR
    return f"{clock.WEEKDAYS[clock.weekday(memory.tick)]} {'morning' if hour < 12 else 'afternoon' if hour < 18 else 'evening'}"


def _coverage(context: Context, question: str, memory: Memory) -> Work[float]:
    """How well the memory accounts for the word of the question that it accounts for least."""
    told = f"{memory.text} {_when(memory)}"
    unmatched = [
        word for word in guards.content_words(question) if guards.stem(word) not in guards.stems(told)
    ]
    if not unmatched:
        return 1
    # A name stands for itself alone: a fire at the school is not a fire at the cafe.
    proper = guards.names_in(question) | set(map(str.lower, context.world.names.text))
    words = guards.content_words(memory.text)
    if not words or proper & set(unmatched):
        return 0
    vectors = yield from context.meanings.of([*unmatched, *words, memory.text])
    return float((vectors[: len(unmatched)] @ vectors[len(unmatched) :].T).max(axis=1).min())


def find_memory(context: Context, resident: Resident, question: str) -> Work[Memory | None]:
    tick = context.world.tick
    memories = list({memory.text: memory for memory in recall.within_reach(context.world, resident)}.values())
    vividness = np.array([recall.vividness(memory, tick) for memory in memories])
    if not (asked := guards.stems(question)):
        # "What happened today?" is about nothing in particular.
        return memories[vividness.argmax()] if memories else None
    likeness = yield from context.meanings.likeness(question, [memory.text for memory in memories])
    if not likeness.any():
        likeness = np.array([len(asked & guards.stems(memory.text)) / len(asked) for memory in memories])
    best, most = None, LEAST_SUPPORT
    for index in np.argsort(-likeness, kind="stable")[:CANDIDATES]:
        if likeness[index] >= LEAST_LIKENESS:
            coverage = yield from _coverage(context, question, memories[index])
            support = likeness[index] + coverage + VIVIDNESS_WEIGHT * vividness[index]
            if coverage >= LEAST_COVERAGE and support > most:
                best, most = memories[index], support
    return best


def interview(context: Context, number: int, question: str) -> Work[Reply]:
    resident = Resident(context.world, number)
    memory = yield from find_memory(context, resident, question)
    if memory is None:
        return Reply(DO_NOT_KNOW, (), "none")
    fields = fields_of(context, resident) | {
        "when": _when(memory),
        "memories": memory.text,
        "question": question,
    }
    job = context.frames.write_job(context.frames.interview, fields, context.seed("interview", number))
    facts = guards.stems(memory.text)

    def keeps_to_it(text: str) -> bool:
        said = guards.stems(text)
        denies = {"no", "not", "never", "didn", "don"} & (
            set(guards.words_of(text)) - set(guards.words_of(memory.text))
        )
        return said <= facts | guards.stems(fields["when"]) and bool(said & facts) and not denies

    try:
        text = yield from guards.write(job, town_words(context.world), keeps_to_it)
    except ModelError:
        text = None
    return Reply(text or memory.text, (memory.id,), "model" if text else "memory")

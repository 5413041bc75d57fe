"""Answers a question from a resident's memories, or says that they do not know. It changes nothing."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from citysim_app.llm import ModelError
from citysim_app.minds import guards, recall
from citysim_app.minds.context import Context, fields_of
from citysim_app.minds.thoughts import town_words
from citysim_app.minds.work import Work
from citysim_app.world import clock
from citysim_app.world.arrays import NOWHERE
from citysim_app.world.memory import Kind, Memory
from citysim_app.world.place_view import Place
from citysim_app.world.state import World
from citysim_app.world.views import Resident

DO_NOT_KNOW = "I don't know."
CANDIDATES = 8
# Asked about something that never happened, a small model makes it up, so whether the resident knows is
# settled before the model is asked. Set on the tuning cases in benchmarks/cases.
LEAST_SUPPORT = 0.465
VIVIDNESS_WEIGHT = 0.01


@dataclass(frozen=True)
class Reply:
    answer: str
    cites: tuple[int, ...]
    # model: its words; memory: the memory itself, since the model strayed from it; none: no memory fits
    source: Literal["model", "memory", "none"]


def _when(memory: Memory) -> str:
    if memory.is_backstory:
        return "long ago"
    hour = clock.minute_of_day(memory.tick) // clock.HOUR
    part = "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
    return f"{clock.WEEKDAYS[clock.weekday(memory.tick)]} {part}"


@cache
def _glosses() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("glosses.toml").read_text(encoding="utf-8"))


def _gloss(world: World, memory: Memory) -> str:
    glosses, parts = _glosses(), []
    if memory.kind == Kind.DID:
        parts.append(glosses["pastimes"].get(world.rules.pastimes[memory.subject].key))
    events = np.flatnonzero((world.events.story == memory.subject) & (memory.kind == Kind.HEARD)).tolist()
    for event in [memory.subject] if memory.kind in (Kind.WITNESSED, Kind.ESCAPED) else events:
        parts.append(glosses["events"].get(world.rules.events[world.events.kind[event]].key))
    parts.append(glosses["kinds"].get(memory.kind.name.lower()))
    return ", ".join(filter(None, parts))


def _without(text: str, words: set[str]) -> str:
    return " ".join(word for word in text.split() if not words & set(guards.words_of(word)))


def _support(context: Context, question: str, memory: Memory) -> Work[float]:
    """From 0 to 1: how fully the memory accounts for what the question asks about."""
    world, gloss = context.world, _gloss(context.world, memory)
    where = "" if memory.place == NOWHERE else Place(world, memory.place).kind.replace("_", " ")
    told = guards.stems(f"{memory.text} {gloss} {where} {_when(memory)}")
    unmatched = [word for word in guards.content_words(question) if guards.stem(word) not in told]
    # A name or a place stands for itself alone: a fire at the school is not a fire at the cafe.
    exact = (
        guards.names_in(question) | set(map(str.lower, world.names.text)) | world.rules.place_kind_ids.keys()
    )
    if exact & set(unmatched):
        return 0
    # Names that both share would make any question about a place seem like any memory of it.
    shared = guards.names_in(question) & guards.names_in(memory.text)
    wordings = [_without(memory.text, shared), *filter(None, gloss.split(", "))]
    gist = float((yield from context.meanings.likeness(_without(question, shared), wordings)).max())
    if not unmatched:
        return (2 + gist) / 3
    vectors = yield from context.meanings.of(
        [*unmatched, *wordings, *guards.content_words(f"{memory.text} {gloss}")]
    )
    by_word = (vectors[: len(unmatched)] @ vectors[len(unmatched) :].T).max(axis=1)
    return float(gist + by_word.min() + by_word.mean()) / 3


def find_memory(context: Context, resident: Resident, question: str) -> Work[tuple[Memory | None, float]]:
    """The memory that best answers the question, and its support."""
    world = context.world
    memories = list({memory.text: memory for memory in recall.within_reach(world, resident)}.values())
    vividness = np.array([recall.vividness(memory, world.tick) for memory in memories])
    if not (asked := guards.stems(question)):
        # "What happened today?" is about nothing in particular.
        return (memories[vividness.argmax()], 1) if memories else (None, 0)
    texts = [f"{memory.text} {_gloss(world, memory)}" for memory in memories]
    likeness = yield from context.meanings.likeness(question, texts)
    shared_words = np.array([len(asked & guards.stems(text)) / len(asked) for text in texts])
    best, most = None, 0.0
    for index in np.argsort(-likeness - shared_words / 4, kind="stable")[:CANDIDATES]:
        support = (yield from _support(context, question, memories[index])) + VIVIDNESS_WEIGHT * vividness[
            index
        ]
        if support > most:
            best, most = memories[index], support
    return best, most


def interview(context: Context, number: int, question: str) -> Work[Reply]:
    resident = Resident(context.world, number)
    memory, support = yield from find_memory(context, resident, question)
    if memory is None or support < LEAST_SUPPORT:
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

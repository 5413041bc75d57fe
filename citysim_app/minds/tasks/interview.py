"""Answers a question from a resident's memories, or says that they do not know. It changes nothing."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from citysim_app.llm import ModelError
from citysim_app.minds.checks import fact_check, word_checks
from citysim_app.minds.running import recall
from citysim_app.minds.running.context import Context, fields_of
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import bounds_in, write_checked
from citysim_app.minds.tasks import evidence
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.rules.rulebook import TALKING_AGE
from citysim_app.world.views.resident import Resident

DO_NOT_KNOW = "I don't know."
CANDIDATES = 8
# Log-odds. Above even, because a false memory is worse than a forgotten one.
LEAST_ODDS = 1.25
ODDS_PER_VIVIDNESS = 0.2


@dataclass(frozen=True)
class Reply:
    answer: str
    cites: tuple[int, ...]
    # model: its words; memory: the memory itself, since the model strayed from it; none: no memory fits
    source: Literal["model", "memory", "none"]


def _likeliest(context: Context, question: str, memories: list[Memory]) -> Work[tuple[Memory, float]]:
    world, asked = context.world, word_checks.stems(question)
    texts = [f"{memory.text} {evidence.gloss_of(world, memory)}" for memory in memories]
    likeness = yield from context.meanings.likeness(question, texts)
    shared_words = np.array([len(asked & word_checks.stems(text)) / len(asked) for text in texts])
    weighed = []
    for index in np.argsort(-likeness - shared_words / 4, kind="stable")[:CANDIDATES]:
        odds = yield from evidence.odds_by_meaning(context, question, memories[index])
        weighed.append((memories[index], odds))
    return max(weighed, key=lambda pair: pair[1] + ODDS_PER_VIVIDNESS * recall.vividness(pair[0], world.tick))


def find_memory(context: Context, resident: Resident, question: str) -> Work[Memory | None]:
    """The memory that answers the question, if any does. What happened goes before what was made of it."""
    world = context.world
    memories = list({memory.text: memory for memory in recall.within_reach(world, resident)}.values())
    if not word_checks.stems(question):
        # "What happened today?" is about nothing in particular.
        return max(memories, key=lambda memory: recall.vividness(memory, world.tick), default=None)
    facts = [memory for memory in memories if memory.kind != Kind.REFLECTED]
    reflections = [memory for memory in memories if memory.kind == Kind.REFLECTED]
    for group in filter(None, (facts, reflections)):
        memory, odds = yield from _likeliest(context, question, group)
        if abs(odds - LEAST_ODDS) < evidence.MOST_ODDS_BY_VERDICT:
            odds += yield from evidence.odds_by_verdict(question, memory)
        if odds >= LEAST_ODDS:
            return memory
    return None


def interview(context: Context, number: int, question: str) -> Work[Reply]:
    resident = Resident(context.world, number)
    if resident.age < TALKING_AGE:
        return Reply(f"({resident.given_name} is too young to answer.)", (), "none")
    memory = yield from find_memory(context, resident, question)
    if memory is None:
        return Reply(DO_NOT_KNOW, (), "none")
    fields = fields_of(context, resident)
    fields |= {"when": evidence.when(memory), "memories": memory.text, "question": question}
    job = context.frames.write_job(context.frames.interview, fields, context.seed("interview", number))
    keeps_to_it = partial(fact_check.is_recalled, memory.text, fields["when"])
    try:
        text = yield from write_checked(job, bounds_in(context.world, context.frames), keeps_to_it)
    except ModelError:
        text = None
    return Reply(text or memory.text, (memory.id,), "model" if text else "memory")

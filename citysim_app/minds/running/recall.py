"""Which memories come to mind: by recency, importance and meaning. Recalling changes nothing."""

from collections.abc import Sequence

import numpy as np

from citysim_app.llm import EmbedJob, ModelError
from citysim_app.minds.running.work import Work
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident

RECENCY_PER_HOUR = 0.9
MOST_IMPORTANT = 10
SHORT_TERM_MEMORIES = 10
# Meaning is weighed for the most vivid only, which keeps the embedder's work small.
CANDIDATES = 10
RECALLED_IN_A_SURVEY, VIVIDNESS_IN_A_SURVEY = 3, 0.15
# A cosine. A memory that is less like the question would only distract, and takes time to read.
LEAST_RELEVANCE = 0.2
MOST_CACHED_TEXTS = 20_000


class Meanings:
    """Sentence embeddings, cached by text. They are never part of the world."""

    def __init__(self) -> None:
        self._vectors: dict[str, Array] = {}

    def of(self, texts: Sequence[str]) -> Work[Array]:
        """Without an embedder every vector is zero, so nothing seems like anything else."""
        known = {text: self._vectors[text] for text in texts if text in self._vectors}
        if missing := tuple(dict.fromkeys(text for text in texts if text not in known)):
            try:
                answer = yield EmbedJob(missing)
            except ModelError:
                return np.zeros((len(texts), 1), np.float32)
            known |= zip(missing, np.array(answer.vectors, np.float32), strict=True)
            self._vectors = self._vectors if len(self._vectors) < MOST_CACHED_TEXTS else {}
            self._vectors.update(known)
        return np.array([known[text] for text in texts])

    def likeness(self, text: str, others: Sequence[str]) -> Work[Array]:
        vectors = yield from self.of([text, *others])
        return vectors[1:] @ vectors[0]


def within_reach(world: World, resident: Resident) -> list[Memory]:
    mode, memories = world.rules.constants.memory_mode, resident.memories
    if mode != "reflective":
        memories = [memory for memory in memories if memory.kind != Kind.REFLECTED]
    return memories[-SHORT_TERM_MEMORIES:] if mode == "short" else memories


def vividness(memory: Memory, tick: int) -> float:
    """Recency and importance, each from 0 to 1."""
    recency = 0 if memory.is_backstory else RECENCY_PER_HOUR ** ((tick - memory.tick) / HOUR)
    return recency + memory.importance / MOST_IMPORTANT


def recall(meanings: Meanings, memories: list[Memory], tick: int, cue: str, count: int) -> Work[list[Memory]]:
    distinct = {memory.text: memory for memory in memories}.values()
    candidates = sorted(distinct, key=lambda memory: -vividness(memory, tick))[:CANDIDATES]
    if len(candidates) <= count:
        return candidates
    relevance = yield from meanings.likeness(cue, [memory.text for memory in candidates])
    scores = np.array([vividness(memory, tick) for memory in candidates]) + np.maximum(relevance, 0)
    return [candidates[index] for index in np.argsort(-scores, kind="stable")[:count]]


def bearing_on(meanings: Meanings, world: World, resident: Resident, question: str) -> Work[list[Memory]]:
    """For a survey, where what is asked counts for more than what is vivid. Oldest first."""
    memories = list({memory.text: memory for memory in within_reach(world, resident)}.values())
    relevance = yield from meanings.likeness(question, [memory.text for memory in memories])
    # Without an embedder nothing seems relevant, and what is vivid comes to mind.
    least = LEAST_RELEVANCE * relevance.any()
    scores = relevance + VIVIDNESS_IN_A_SURVEY * np.array([vividness(one, world.tick) for one in memories])
    best = np.argsort(-scores, kind="stable")[:RECALLED_IN_A_SURVEY].tolist()
    return sorted((memories[at] for at in best if relevance[at] >= least), key=lambda one: one.tick)

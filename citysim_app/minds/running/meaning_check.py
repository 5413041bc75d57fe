"""Whether free words mean something that a program or an assistant would say. No list of words has it all."""

import random
import tomllib
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import voice
from citysim_app.minds.running.recall import Meanings
from citysim_app.minds.running.work import Work
from citysim_app.world.core.arrays import Array

# On a scale from -1 for the story's examples to 1 for the others.
FURTHEST, PER_SLIGHT_SIGN = 0.25, 0.1
# A cosine.
LIKE_THE_BRIEF = 0.72
EXAMPLES_AT_ONCE = 12
# There is only one embedder, so all worlds share the examples' meanings.
_MEANINGS = Meanings()


@cache
def _examples() -> dict[str, int]:
    groups = tomllib.loads(Path(voice.__file__).with_name("voice_examples.toml").read_text(encoding="utf-8"))
    sides = {"outside": 1, "inside": -1}
    return {line: side for name, side in sides.items() for line in groups[name].splitlines()}


@lru_cache(1)
def _fitted(meanings: bytes) -> tuple[Array, float]:
    """Kept, since after each fitting numpy's spare threads would spin on the model's cores."""
    vectors = np.frombuffer(meanings, np.float32).reshape(len(_examples()), -1).astype(float)
    weights = np.linalg.solve(vectors @ vectors.T + 1 + np.eye(len(vectors)), list(_examples().values()))
    return weights @ vectors, float(weights.sum())


def is_outside_the_story(text: str, job: WriteJob) -> Work[bool]:
    """By a ridge regression on the examples. Without an embedder, nothing is."""
    # The first tasks come together, and in different orders they share the work.
    examples = random.Random(job.seed).sample(list(_examples()), len(_examples()))
    for first in range(0, len(examples), EXAMPLES_AT_ONCE):
        if not (yield from _MEANINGS.of(examples[first : first + EXAMPLES_AT_ONCE])).any():
            return False
    vectors = yield from _MEANINGS.of([*_examples(), text])
    direction, offset = _fitted(vectors[:-1].astype(np.float32).tobytes())
    score = vectors[-1] @ direction + offset + PER_SLIGHT_SIGN * voice.signs(text, job.prompt)["slight"]
    return bool(vectors.any() and score > FURTHEST)


def has_the_point(text: str, brief: str) -> Work[bool]:
    """Words can follow from a brief and leave out what it is about. Without an embedder, all have it."""
    (likeness,) = yield from _MEANINGS.likeness(text, [brief])
    return not likeness or bool(likeness >= LIKE_THE_BRIEF)

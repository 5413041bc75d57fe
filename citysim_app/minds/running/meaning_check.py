"""Whether free words mean something that a program or an assistant would say. No list of words has it all."""

import random
import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import voice
from citysim_app.minds.running.recall import Meanings
from citysim_app.minds.running.work import Work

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


def is_outside_the_story(text: str, job: WriteJob) -> Work[bool]:
    """By a ridge regression on the examples. Without an embedder, nothing is."""
    # The first tasks come together, and in different orders they share the work.
    examples = random.Random(job.seed).sample(list(_examples()), len(_examples()))
    for first in range(0, len(examples), EXAMPLES_AT_ONCE):
        if not (yield from _MEANINGS.of(examples[first : first + EXAMPLES_AT_ONCE])).any():
            return False
    vectors = yield from _MEANINGS.of([*_examples(), text])
    likeness = vectors @ vectors[:-1].T + 1
    weights = np.linalg.solve(likeness[:-1] + np.eye(len(examples)), list(_examples().values()))
    score = likeness[-1] @ weights + PER_SLIGHT_SIGN * voice.signs(text, job.prompt)["slight"]
    return bool(vectors.any() and score > FURTHEST)


def has_the_point(text: str, brief: str) -> Work[bool]:
    """Words can follow from a brief and leave out what it is about. Without an embedder, all have it."""
    (likeness,) = yield from _MEANINGS.likeness(text, [brief])
    return not likeness or bool(likeness >= LIKE_THE_BRIEF)

"""From a model's raw output to something that the world can take."""

import re

import numpy as np

from citysim_app.llm import Scores, WriteJob, Writing
from citysim_app.world.commands import LONGEST_THOUGHT
from citysim_app.world.decisions import ANSWER_TOTAL

FEWEST_WORDS = 3
# A run of this many words from the examples is copied, not thought.
COPIED_WORDS = 6
REPEATED_WORDS = 4


def weights(scores: Scores) -> tuple[int, ...]:
    """How much likelier the situation makes each option, as shares. None is ruled out altogether."""
    lift = np.nan_to_num(np.subtract(scores.with_situation, scores.neutral), posinf=100, neginf=-100)
    odds = np.exp(lift - lift.max())
    return tuple(np.maximum(np.rint(odds / odds.sum() * ANSWER_TOTAL), 1).astype(int).tolist())


def _runs(text: str, length: int) -> list[tuple[str, ...]]:
    words = re.findall(r"[\w']+", text.lower())
    return [tuple(words[start : start + length]) for start in range(len(words) - length + 1)]


def thought(job: WriteJob, writing: Writing) -> str | None:
    """The model's own words, cut back to whole sentences; None if they loop, or copy the examples."""
    text = " ".join("".join(filter(str.isprintable, writing.text[:LONGEST_THOUGHT])).split())
    if not writing.finished:
        text = text[: max(text.rfind(mark) for mark in ".!?") + 1]
    repeats = _runs(text, REPEATED_WORDS)
    copied = set(_runs(text, COPIED_WORDS)) & set(_runs(job.prefix, COPIED_WORDS))
    if len(text.split()) < FEWEST_WORDS or len(set(repeats)) < len(repeats) or copied:
        return None
    return text

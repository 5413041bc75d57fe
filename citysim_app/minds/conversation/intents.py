"""What the player is after with a line. A logistic regression, which benchmarks/minds/fit_intents.py fits."""

import re
import zlib
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from citysim_app.llm import ModelError
from citysim_app.minds.reading.classifier import as_query, centred, softmax
from citysim_app.minds.running.work import Encode, Work
from citysim_app.world.core.arrays import Array

FILE = Path(__file__).with_name("intents.npz")
# A question about something in particular, which may never have happened.
EVENT = "event"
# Taking another question for one costs less than making up an answer to one.
LEAST_SHARE_OF_AN_EVENT = 0.3
LEAST_SHARE = 0.15
BUCKETS = 4096
# Beside an embedding of unit length.
WORDS_WEIGHT, LETTERS_WEIGHT = 0.8, 0.7
LONG_LINE = 9


def _hashed(marks: list[str]) -> Array:
    row = np.zeros(BUCKETS, np.float32)
    row[[zlib.crc32(mark.encode(errors="replace")) % BUCKETS for mark in marks]] = 1
    return row / np.linalg.norm(row)


def wording_of(text: str) -> Array:
    """Words tell asking from telling, which an embedding hardly does. Runs of letters survive a typo."""
    words = re.findall(r"\w+", re.sub("['\u2019]", "", text.lower()))
    ended, spelt = ["^", *words, "$"], f" {' '.join(words)} "
    marks = [*ended, *map(" ".join, pairwise(ended)), " ".join(ended[:3]), f"#{min(len(ended), LONG_LINE)}"]
    marks += ["?"] * ("?" in text) + ["é" for letter in text if letter.isalpha() > letter.isascii()]
    runs = [f"~{spelt[at : at + size]}" for size in (2, 3, 4) for at in range(len(spelt) - size + 1)]
    return WORDS_WEIGHT * _hashed(marks) + LETTERS_WEIGHT * _hashed(runs)


@cache
def _fitted() -> dict[str, Array]:
    with np.load(FILE) as file:
        return dict(file)


def _likeliest(scores: Array) -> list[str]:
    shares = dict(zip(_fitted()["labels"].tolist(), softmax(scores), strict=True))
    if shares[EVENT] >= LEAST_SHARE_OF_AN_EVENT:
        shares[EVENT] += 1
    first, *others = sorted(shares, key=lambda label: -shares[label])
    return [first, *(label for label in others if shares[label] >= LEAST_SHARE)]


def of(*texts: str) -> Work[list[list[str]]]:
    """For each, the likeliest and any that come close. Without the encoder it goes by the wording alone."""
    fitted, rows = _fitted(), np.array([wording_of(text) for text in texts])
    try:
        answer = yield Encode(tuple(map(as_query, texts)))
        scores = np.hstack([rows, centred(np.array(answer.vectors), fitted["centre"])]) @ fitted["weights"]
    except ModelError:
        scores = rows @ fitted["weights_by_wording"]
    return [_likeliest(row) for row in scores]

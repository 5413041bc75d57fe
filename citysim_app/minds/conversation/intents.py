"""What the player is after with a line. A logistic regression, which benchmarks/minds/fit_intents.py fits."""

import re
import zlib
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from citysim_app.minds.reading.classifier import softmax
from citysim_app.minds.running.recall import Meanings
from citysim_app.minds.running.work import Work
from citysim_app.world.core.arrays import Array

FILE = Path(__file__).with_name("intents.npz")
# A question about something in particular, which may never have happened.
EVENT = "event"
# Taking another question for one costs less than making up an answer to one.
LEAST_SHARE_OF_AN_EVENT = 0.3
LEAST_SHARE = 0.15
BUCKETS = 1024
# Beside an embedding of unit length.
WORDING_WEIGHT = 0.6


def wording_of(text: str) -> Array:
    """Its words and pairs of words, hashed. They tell asking from telling, which an embedding hardly does."""
    words = ["^", *re.findall(r"\w+|\?", text.lower()), "$"]
    marks = [
        *words,
        *map(" ".join, pairwise(words)),
        *("é" for letter in text if letter.isalpha() > letter.isascii()),
    ]
    row = np.zeros(BUCKETS, np.float32)
    row[[zlib.crc32(mark.encode()) % BUCKETS for mark in marks]] = 1
    return WORDING_WEIGHT * row / np.linalg.norm(row)


@cache
def _fitted() -> dict[str, Array]:
    with np.load(FILE) as file:
        return dict(file)


def of(meanings: Meanings, text: str) -> Work[list[str]]:
    """The likeliest, and any that come close. Without an embedder it goes by the wording alone."""
    fitted, row = _fitted(), wording_of(text)
    (vector,) = yield from meanings.of([text])
    if len(vector) + BUCKETS == len(fitted["weights"]):
        scores = np.append(row, vector) @ fitted["weights"]
    else:
        scores = row @ fitted["weights_by_wording"]
    shares = dict(zip(fitted["labels"].tolist(), softmax(scores), strict=True))
    if shares[EVENT] >= LEAST_SHARE_OF_AN_EVENT:
        shares[EVENT] += 1
    first, *others = sorted(shares, key=lambda label: -shares[label])
    return [first, *(label for label in others if shares[label] >= LEAST_SHARE)]

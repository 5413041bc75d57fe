"""Logistic regressions on a sentence's embedding. benchmarks/minds/fit_reader.py fits them."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from citysim_app.minds.running.work import Encode, Work
from citysim_app.world.core.arrays import Array

FILE = Path(__file__).with_name("classifier.npz")
# Residents go by these names, so that a sentence reads the same whoever it is about.
STAND_INS = ("Sam", "Alex")
NONE = "none"
_PEOPLE_WEIGHT = 0.3


class Verdict(NamedTuple):
    """Each of the first three gives a probability for every label."""

    senses: dict[str, float]
    place_kinds: dict[str, float]
    topics: dict[str, float]
    severity: float  # from 0 for the mildest to 1
    vector: Array  # of unit length, and about 0.0 from an unrelated sentence's


def as_query(text: str) -> str:
    """The encoder was trained with this before every text."""
    return f"query: {text.lower()}"


def people_in(text: str) -> int:
    return sum(bool(re.search(rf"\b{name}\b", text, re.IGNORECASE)) for name in STAND_INS)


def centred(embeddings: Array, centre: Array) -> Array:
    """The encoder's vectors all lie close together, until their mean is taken away."""
    return (embeddings - centre) / np.linalg.norm(embeddings - centre, axis=1, keepdims=True)


def features(texts: Sequence[str], vectors: Array) -> Array:
    """The last three also stand for a constant."""
    return np.hstack([vectors, _PEOPLE_WEIGHT * np.eye(3)[list(map(people_in, texts))]])


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


@cache
def _fitted() -> dict[str, Array]:
    with np.load(FILE) as file:
        return dict(file)


def classify(texts: Sequence[str]) -> Work[list[Verdict]]:
    fitted, distinct = _fitted(), list(dict.fromkeys(texts))
    answer = yield Encode(tuple(map(as_query, distinct)))
    vectors = centred(np.array(answer.vectors), fitted["centre"])[list(map(distinct.index, texts))]

    def of(row: Array, head: str) -> dict[str, float]:
        shares = softmax(row @ fitted[f"{head}_weights"].astype(np.float32))
        return dict(zip(fitted[f"{head}_labels"].tolist(), shares.tolist(), strict=True))

    return [
        Verdict(of(row, "sense"), of(row, "place"), of(row, "topic"), of(row, "degree")["severe"], vector)
        for row, vector in zip(features(texts, vectors), vectors, strict=True)
    ]

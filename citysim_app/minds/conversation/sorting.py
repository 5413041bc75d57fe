"""Sorts short lines by a logistic regression, which benchmarks/minds/fit_lines.py fits."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from citysim_app.llm import ModelError
from citysim_app.minds.reading.classifier import as_query, centred, softmax
from citysim_app.minds.running.work import Encode, Work
from citysim_app.world.core.arrays import Array

INTENTS, STATEMENTS = (Path(__file__).with_name(f"{name}.npz") for name in ("intents", "statements"))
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
def _fitted(path: Path) -> dict[str, Array]:
    with np.load(path) as file:
        return {name: each.astype(np.float32) if "weights" in name else each for name, each in file.items()}


def shares(path: Path, texts: Sequence[str]) -> Work[list[dict[str, float]]]:
    """For each text, each label's. Without the encoder it goes by the wording alone."""
    fitted, rows = _fitted(path), np.array([wording_of(text) for text in texts])
    try:
        answer = yield Encode(tuple(map(as_query, texts)))
        vectors = centred(np.array(answer.vectors, np.float32), fitted["centre"])
        scores = np.hstack([rows, vectors]) @ fitted["weights"]
    except ModelError:
        scores = rows @ fitted["weights_by_wording"]
    return [dict(zip(fitted["labels"].tolist(), softmax(row).tolist(), strict=True)) for row in scores]

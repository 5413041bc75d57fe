"""Fits a classifier of conversations to its model-labelled lines in cases/, and stores it.

python -m benchmarks.minds.fit_lines intents      what a player's line is after; about ten minutes
python -m benchmarks.minds.fit_lines statements   whether a resident's sentence states a fact
"""

import json
import random
import re
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from benchmarks.common.case_files import FOLDER
from benchmarks.minds import fit_reader
from citysim_app.llm import ENCODER, EmbedJob, ModelService
from citysim_app.minds.conversation import intents, sorting
from citysim_app.minds.reading.classifier import as_query, centred, softmax
from citysim_app.world.core.arrays import Array

PENALTY, STEPS = 0.02, 40
FOLDS = 5
NEWS_SENSES = {
    "hazard",
    "closure",
    "attraction",
    "misdeed",
    "theft",
    "bank_trouble",
    "opinion-",
    "price+",
    "terror",
}
NEWS_LINES = 70


def _labelled(name: str) -> dict[str, str]:
    groups = re.findall(
        r"^\[(\w+)\]\n(.+)", (FOLDER / f"{name}.txt").read_text(encoding="utf-8"), re.MULTILINE
    )
    return {line: label for label, lines in groups for line in lines.split(" | ")}


def _intents() -> dict[str, str]:
    """The intent of each line. Some news is the reader's, and questions about events are other trials'."""
    told = [each.text for each in fit_reader.examples() if set(each.labels.get("sense", ())) & NEWS_SENSES]
    found = dict.fromkeys(random.Random(1).sample(told, NEWS_LINES), "telling")
    for name in ("never_happened_tuning", "remembered_tuning"):
        for line in (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
            found[json.loads(line)["question"].format(name="Sam", place="the cafe")] = intents.EVENT
    return found | _labelled("intents")


def _bare(text: str) -> str:
    return re.sub(r"[?!.,']", "", text.lower()) or text


def _fit(wording: sparse.csr_array, vectors: Array, wanted: Array) -> Array:
    # So that an intent with many lines does not crowd out the others.
    worth = (wanted @ np.sqrt(wanted.sum(axis=0).mean() / wanted.sum(axis=0)))[:, None]
    shape = (sorting.BUCKETS + vectors.shape[1], wanted.shape[1])

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(shape).astype(np.float32)
        shares = softmax(wording @ weights[: sorting.BUCKETS] + vectors @ weights[sorting.BUCKETS :])
        value = PENALTY * (weights**2).sum() / 2 - (worth * wanted * np.log(shares + 1e-12)).sum()
        errors = worth * (shares - wanted)
        slope = np.vstack([wording.T @ errors, vectors.T @ errors]) + PENALTY * weights
        return float(value), slope.ravel().astype(float)

    options = {"maxiter": STEPS, "maxcor": 5}
    best = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
    return best.x.reshape(shape).astype(np.float16)


def fit(encoder: ModelService, given: dict[str, str], path: Path) -> None:
    labels = sorted(set(given.values()))
    # Players also type with no marks.
    lines = [(form, text) for text in given for form in dict.fromkeys((text.lower(), _bare(text)))]
    texts = tuple(form for form, _ in lines)
    truth = np.array([labels.index(given[text]) for _, text in lines])
    wanted = np.eye(len(labels), dtype=np.float32)[truth]
    wording = sparse.csr_array(np.array([sorting.wording_of(text) for text in texts]))
    # Encoding is slow, so one form of each line stands for both.
    forms = tuple(as_query(_bare(text) if number % 3 == 0 else text) for number, text in enumerate(given))
    encoded = np.array(encoder.submit(EmbedJob(forms), 0).result().vectors, np.float32)
    centre = encoded.mean(axis=0)
    of_line = dict(zip(given, centred(encoded, centre), strict=True))
    vectors = np.array([of_line[text] for _, text in lines])
    # Both forms of a line are held out together.
    folds, guesses = np.array([zlib.crc32(_bare(text).encode()) % FOLDS for text in texts]), truth.copy()
    for held in (folds == fold for fold in range(FOLDS)):
        fitted = _fit(wording[~held], vectors[~held], wanted[~held]).astype(np.float32)
        guesses[held] = (np.hstack([wording[held].toarray(), vectors[held]]) @ fitted).argmax(axis=1)
    as_typed = np.array([form == text.lower() for form, text in lines])
    pairs = zip(truth[as_typed], guesses[as_typed], strict=True)
    wrong = Counter(f"{labels[right]} as {labels[guess]}" for right, guess in pairs if right != guess)
    print(
        f"{len(given):,} lines. Held out a fifth at a time, {1 - wrong.total() / len(given):.1%} are right."
    )
    print("Most mistaken:", ", ".join(f"{pair} ({count})" for pair, count in wrong.most_common(15)))
    weights = {
        "centre": centre,
        "weights": _fit(wording, vectors, wanted),
        "weights_by_wording": _fit(wording, vectors[:, :0], wanted),
    }
    np.savez_compressed(path, allow_pickle=False, labels=np.array(labels), **weights)


if __name__ == "__main__":
    wanted = {
        "intents": (_intents(), sorting.INTENTS),
        "statements": (_labelled("statements"), sorting.STATEMENTS),
    }
    with ModelService(ENCODER, threads=2) as service:
        fit(service, *wanted[sys.argv[1]])

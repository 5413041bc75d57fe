"""Fits what a player's line is after to the model-labelled lines in cases/intents.txt, and stores it.

Run `python -m benchmarks.minds.fit_intents` after changing them. It takes under a minute.
"""

import json
import random
import re

import numpy as np
from scipy.optimize import minimize

from benchmarks.common.case_files import FOLDER
from benchmarks.minds import fit_reader
from citysim_app.llm import EMBEDDER, EmbedJob, ModelService
from citysim_app.minds.conversation import intents
from citysim_app.minds.reading.classifier import softmax
from citysim_app.world.core.arrays import Array

PENALTY = 0.005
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


def examples() -> dict[str, str]:
    """The intent of each line. Some news is the reader's, and questions about events are the tuning cases."""
    told = [each.text for each in fit_reader.examples() if set(each.labels.get("sense", ())) & NEWS_SENSES]
    found = dict.fromkeys(random.Random(1).sample(told, NEWS_LINES), "telling")
    for name in ("never_happened", "remembered"):
        for line in (FOLDER / f"{name}_tuning.jsonl").read_text(encoding="utf-8").splitlines():
            found[json.loads(line)["question"].format(name="Sam", place="the cafe")] = intents.EVENT
    text = (FOLDER / "intents.txt").read_text(encoding="utf-8")
    for intent, lines in re.findall(r"^\[(\w+)\]\n(.+)", text, re.MULTILINE):
        found |= dict.fromkeys(lines.split(" | "), intent)
    return found


def _fit(rows: Array, wanted: Array) -> Array:
    # So that an intent with many lines does not crowd out the others.
    worth = (wanted @ np.sqrt(wanted.sum(axis=0).mean() / wanted.sum(axis=0)))[:, None]

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(rows.shape[1], -1).astype(np.float32)
        shares = softmax(rows @ weights)
        value = PENALTY * (weights**2).sum() / 2 - (worth * wanted * np.log(shares + 1e-12)).sum()
        return float(value), (rows.T @ (worth * (shares - wanted)) + PENALTY * weights).ravel().astype(float)

    start = np.zeros(rows.shape[1] * wanted.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60})
    return best.x.reshape(rows.shape[1], -1).astype(np.float16)


def fit(embedder: ModelService) -> None:
    given = examples()
    labels = sorted(set(given.values()))
    # Players also type with no capitals or marks.
    texts = [*given, *(re.sub(r"[?!.,']", "", text.lower()) or text for text in given)]
    wanted = np.eye(len(labels), dtype=np.float32)[[labels.index(intent) for intent in given.values()] * 2]
    wording = np.array([intents.wording_of(text) for text in texts])
    rows = np.hstack(
        [wording, np.array(embedder.submit(EmbedJob(tuple(texts)), 0).result().vectors, np.float32)]
    )
    held = np.tile(np.arange(len(given)) % FOLDS == 0, 2)
    right = (rows[held] @ _fit(rows[~held], wanted[~held])).argmax(axis=1) == wanted[held].argmax(axis=1)
    print(f"{len(given):,} lines. Fitted without a fifth of them, it gets {right.mean():.0%} of those right.")
    weights = {"weights": _fit(rows, wanted), "weights_by_wording": _fit(wording, wanted)}
    np.savez_compressed(intents.FILE, allow_pickle=False, labels=np.array(labels), **weights)


if __name__ == "__main__":
    with ModelService(EMBEDDER, threads=1) as service:
        fit(service)

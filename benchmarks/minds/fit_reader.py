"""Fits the reader's classifier to the model-labelled sentences in cases/sentences, and stores it.

Run `python -m benchmarks.minds.fit_reader` after changing them, or the senses. It takes a few minutes.
"""

import random
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.common.case_files import FOLDER
from citysim_app.engine.settings import cores
from citysim_app.llm import ENCODER, EmbedJob, ModelService
from citysim_app.minds.reading import classifier, senses
from citysim_app.minds.reading.classifier import NONE
from citysim_app.world.core.arrays import Array

TOPICS = {"mayor": "the mayor", "weather": "the weather", "living": "the cost of living", "pay": "the pay"}
TOPICS |= {"rent": "the rent", "tax": "the income tax", "smoke": "the smoke"}
DEGREES = ("mild", "severe")
# The penalty on the weights of each head, chosen by cross-validation.
PENALTIES = {"sense": 0.01, "place": 0.01, "topic": 0.05, "degree": 0.3}
PLACES_FOR_A_BLANK = 2
_MARK = re.compile(r" ([@#])(\w+)")


class Example(NamedTuple):
    text: str
    line: str  # which it was made from
    labels: dict[str, Sequence[str]]  # by head


def _sections() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in sorted((FOLDER / "sentences").glob("*.txt")):
        for name, lines in re.findall(r"^\[(.+)\]\n([^[]*)", path.read_text(encoding="utf-8"), re.MULTILINE):
            found.setdefault(name, []).extend(filter(None, lines.splitlines()))
    return found


def _kind_named_in(text: str, words: dict[str, list[str]]) -> str:
    """The first. It only saves marking every sentence by hand."""
    found = {
        named.start(): kind
        for kind, each in words.items()
        if (named := re.search(rf"\b({'|'.join(each)})\b", text, re.IGNORECASE))
    }
    return found[min(found)] if found else NONE


def examples() -> list[Example]:
    sections, found = _sections(), []
    words = {name[1:]: sections.pop(name) for name in list(sections) if name.startswith("@")}
    for section, lines in sections.items():
        for line in lines:
            marks, dice = dict(_MARK.findall(line)), random.Random(line)
            for kind in dice.sample(sorted(words), PLACES_FOR_A_BLANK) if "{P}" in line else [""]:
                # Linked places go by the first word of their kind, so that is the commonest.
                word = dice.choice([words[kind][0], dice.choice(words[kind])]) if kind else ""
                text = _MARK.sub("", line).replace("{P}", word)
                labels: dict[str, Sequence[str]] = {"degree": [section]}
                if section not in DEGREES:
                    place = marks.get("@") or kind or _kind_named_in(text, words)
                    labels = {"sense": section.split(), "place": [place]}
                    if section.startswith("opinion") or "protest" in section:
                        labels["topic"] = [TOPICS.get(marks.get("#", ""), NONE)]
                found.append(Example(text, line, labels))
    return found


def _shared_parts(labels: Sequence[str]) -> Array:
    """[part, label]: "rent+" learns from "rent-" what it is about, and from "tax+" which way it goes."""
    parts = [{label, label.rstrip("+-"), label[-1] if label[-1] in "+-" else label} for label in labels]
    return np.array([[part in own for own in parts] for part in sorted(set().union(*parts))], np.float32)


def fit_head(head: str, rows: Array, given: Sequence[Example]) -> tuple[list[str], Array]:
    used = [number for number, example in enumerate(given) if head in example.labels]
    labels = sorted({label for number in used for label in given[number].labels[head]})
    wanted = np.array([[label in given[n].labels[head] for label in labels] for n in used], np.float32)
    wanted /= wanted.sum(axis=1, keepdims=True)
    rows, parts, penalty = rows[used].astype(np.float32), _shared_parts(labels), PENALTIES[head]

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(rows.shape[1], -1).astype(np.float32)
        shares = classifier.softmax(rows @ (weights @ parts))
        slope = rows.T @ (shares - wanted) @ parts.T + penalty * weights
        value = penalty * float((weights**2).sum()) / 2 - float((wanted * np.log(shares + 1e-12)).sum())
        return value, slope.ravel().astype(np.float64)

    best = minimize(
        loss, np.zeros(rows.shape[1] * len(parts)), jac=True, method="L-BFGS-B", options={"maxiter": 80}
    )
    return labels, best.x.reshape(rows.shape[1], -1) @ parts


def fit(embed: Callable[[list[str]], Array]) -> None:
    given = examples()
    texts = [example.text for example in given]
    embeddings = embed(list(map(classifier.as_query, texts)))
    stored: dict[str, Array] = {"centre": embeddings.mean(axis=0).astype(np.float32)}
    rows = classifier.features(texts, classifier.centred(embeddings, stored["centre"]))
    for head in PENALTIES:
        labels, weights = fit_head(head, rows, given)
        stored |= {f"{head}_labels": np.array(labels), f"{head}_weights": weights.astype(np.float16)}
    if strays := set(stored["sense_labels"].tolist()) ^ senses.every().keys():
        raise SystemExit(f"Each sense needs an entry and examples. These lack one: {sorted(strays)}")
    np.savez_compressed(classifier.FILE, allow_pickle=False, **stored)
    print(f"Fitted to {len({example.line for example in given}):,} sentences.")


if __name__ == "__main__":
    with ModelService(ENCODER, threads=cores()) as encoder:
        fit(lambda texts: np.array(encoder.submit(EmbedJob(tuple(texts)), 0).result().vectors))

"""Real training on 300 errors that `tiny` makes by itself, measured on families that were never labelled.

CITYSIM_TUNING names a folder that keeps each finished step, so that a run can be stopped and taken up again.
CITYSIM_TUNED names another preset, such as small.
"""

import json
import os
import random
import shutil
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, get_args

import numpy as np

from benchmarks.common.figures import Figure
from benchmarks.correction import tuning_cases
from benchmarks.correction.tuning_cases import Question
from citysim_app.correction.tuning import verdict
from citysim_app.correction.tuning.bench import Bench
from citysim_app.correction.tuning.rounds import Tuning
from citysim_app.engine.adapters import Method
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.llm import PRESETS
from citysim_app.minds.prompts.labels import WORST_SCORE, Call, Label

MODEL = os.environ.get("CITYSIM_TUNED", "tiny")
LABELS, ROUNDS = 300, 3
ASKED_AT_ONCE = 50
# Before each later round, the tuned model answers this many new questions, and its errors are labelled too.
ASKED_BETWEEN_ROUNDS = 150


def _label(call: Call, question: Question, revision: str | None) -> Label:
    return call.labelled(WORST_SCORE, revision, "rule").model_copy(update={"family": question.family})


def _errors(city: City, asked: list[Question]) -> list[tuple[Call, Question]]:
    calls = tuning_cases.answered(city, MODEL, asked, Settings())
    return [pair for pair in zip(calls, asked, strict=True) if pair[0].answer != pair[1].case.best]


def _labels(errors: list[tuple[Call, Question]], method: Method) -> list[Label]:
    """PPO is told only that an answer was bad, and never which is right."""
    return [_label(call, asked, asked.case.best if method == "sft" else None) for call, asked in errors]


def _first_answers(path: Path) -> int:
    """A world whose log holds enough errors. Returns how many questions that took."""
    path.unlink(missing_ok=True)
    questions, asked, errors = tuning_cases.for_training(), 0, 0
    with City.create(path, residents=10) as city:
        while errors < LABELS:
            errors += len(_errors(city, questions[asked : asked + ASKED_AT_ONCE]))
            asked += ASKED_AT_ONCE
    return asked


def _first_labels(city: City, method: Method, shuffled: bool) -> list[Label]:
    """Shuffled, a revision is any other option, and a bad score falls on any answer of the log."""
    by_situation = {question.case.situation: question for question in tuning_cases.for_training()}
    answers = [(call, by_situation[call.prompt.rpartition(" So ")[0]]) for call in city.answers.calls()]
    errors = [(call, asked) for call, asked in answers if call.answer != asked.case.best][:LABELS]
    if not shuffled:
        return _labels(errors, method)
    chance = random.Random(0)
    if method == "ppo":
        return _labels(chance.sample(answers, LABELS), method)
    return [
        _label(call, asked, chance.choice([option for option in call.options if option != call.answer]))
        for call, asked in errors
    ]


def _round(source: Path, path: Path, method: Method, labels: Callable[[City], list[Label]]) -> dict[str, Any]:
    shutil.copy(source, path)
    with City.open(path) as city:
        city.answers.add_labels(labels(city))
        with Tuning(city, MODEL, method) as tuning:
            while not tuning.poll(1):
                pass
    if tuning.result is None:
        raise RuntimeError(tuning.error)
    return {name: value for name, value in asdict(tuning.result).items() if name != "matrices"}


def _rankings(path: Path, questions: list[Question]) -> list[list[str]]:
    """By the world's adopted adapter, in llama.cpp."""
    with City.open(path, read_only=True) as city:
        matrices = city.adapters.matrices(city.adapters.adopted) if city.adapters.adopted else None
    with Bench(PRESETS[MODEL], Settings().model_threads(beside_a_window=False), matrices) as bench:
        return bench.rankings([question.case for question in questions], lambda share: None)


class _Measure:
    def __init__(self) -> None:
        self.questions = questions = tuning_cases.for_measuring()
        self._obvious = np.array([question.obvious for question in questions])
        names = sorted({question.family for question in questions})
        self._members = np.array([[question.family == name for question in questions] for name in names])

    def wrong(self, rankings: list[list[str]], place: int = 0) -> Any:
        return np.array([r[place] != q.case.best for r, q in zip(rankings, self.questions, strict=True)])

    def _ratio(self, name: str, above: Any, below: Any, **bounds: float) -> Figure:
        counts = self._members.astype(int) @ np.stack([above, below], axis=1).astype(int)
        sums = verdict.resampled(counts, np.random.default_rng(0))
        low, high = verdict.interval(100 * sums[:, 0] / np.maximum(sums[:, 1], 1))
        return Figure(f"{name} [{low:.0f}, {high:.0f}]", 100 * above.sum() / below.sum(), "%", **bounds)

    def share(self, name: str, counts: Any, **bounds: float) -> Figure:
        return self._ratio(name, counts, np.ones_like(counts), **bounds)

    def shares(self, wrong: Any) -> Iterator[Figure]:
        yield self.share("wrong", wrong)
        yield self._ratio("wrong where the obvious answer is right", wrong & self._obvious, self._obvious)
        yield self._ratio("wrong where it is not", wrong & ~self._obvious, ~self._obvious)

    def cut(self, before: Any, after: Any, **bounds: float) -> Figure:
        return self._ratio("cut in wrong choices", before.astype(int) - after, before, **bounds)


def _about(result: dict[str, Any], most: float | None = None) -> Iterator[Figure]:
    found = result["comparison"]
    yield Figure(f"adopted, on {result['labels']} labels", result["adopted"], most=most)
    yield Figure(f"{result['held_out']} held-out labels: wrong before", 100 * found["error_before"], "%")
    yield Figure(
        f"wrong after (p against shuffling {found['p_shuffled']:.4f})", 100 * found["error_after"], "%"
    )
    yield Figure(
        f"model test at strength {result['strength']:g}, from {result['test_before']}", result["test_after"]
    )
    yield Figure("time", result["seconds"] / 60, "min", most=30)


def measure(folder: Path) -> Iterator[Figure]:
    """Intervals, in brackets, are 95%, from resampling the families."""
    folder = Path(os.environ.get("CITYSIM_TUNING") or folder)
    folder.mkdir(parents=True, exist_ok=True)

    def step(name: str, work: Callable[[], Any]) -> Any:
        if not (kept := folder / f"{name}.json").exists():
            kept.write_text(json.dumps(work()))
        return json.loads(kept.read_text())

    test, start = _Measure(), folder / "start.city"
    asked = step("asked", partial(_first_answers, start))
    yield Figure(f"questions asked for {LABELS} errors", asked)
    rankings = step("untuned", partial(_rankings, start, test.questions))
    untuned = test.wrong(rankings)
    yield Figure("questions in the measure", len(untuned))
    yield from (figure.under("untuned") for figure in test.shares(untuned))
    yield test.share("wrong", test.wrong(rankings, place=1)).under("untuned, always its second choice")

    def later_labels(city: City, method: Method, number: int) -> list[Label]:
        first = asked + (number - 2) * ASKED_BETWEEN_ROUNDS
        return _labels(
            _errors(city, tuning_cases.for_training()[first : first + ASKED_BETWEEN_ROUNDS]), method
        )

    latest = dict.fromkeys(get_args(Method), (start, untuned))
    for number in range(1, ROUNDS + 1):
        for method, (source, earlier) in latest.items():
            name, path = f"{method}-{number}", folder / f"{method}-{number}.city"
            labels = (
                partial(_first_labels, method=method, shuffled=False)
                if number == 1
                else partial(later_labels, method=method, number=number)
            )
            result = step(name, partial(_round, source, path, method, labels))
            wrong = earlier
            if result["adopted"]:
                wrong = test.wrong(step(f"{name}-measured", partial(_rankings, path, test.questions)))
            figures = [*_about(result), *test.shares(wrong), test.cut(untuned, wrong, least=100 / 3)]
            figures.append(test.share("change from the round before", wrong.astype(int) - earlier, most=0))
            yield from (figure.under(name) for figure in figures)
            latest[method] = path, wrong
    for method in latest:
        name, labels = f"{method}-shuffled", partial(_first_labels, method=method, shuffled=True)
        result = step(name, partial(_round, start, folder / f"{name}.city", method, labels))
        yield from (figure.under(name) for figure in _about(result, most=0))

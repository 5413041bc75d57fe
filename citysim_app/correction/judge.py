"""A model scores answers from 1 to 5, and proposes revisions for the poor ones."""

import random
from collections import deque
from collections.abc import Sequence

import numpy as np

from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking
from citysim_app.errors import CitySimError
from citysim_app.llm import ScoreJob, Scores
from citysim_app.minds.checks import word_checks
from citysim_app.minds.mind import BACKGROUND, TASKS_IN_A_LOT
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.labels import BEST_SCORE, NEUTRAL_SCORE, WORST_SCORE, Call, Label
from citysim_app.minds.prompts.templates import Frames
from citysim_app.minds.running.work import Runner, Task, Work
from citysim_app.minds.running.writing import passes

# A choice loses a point for each of these that it falls behind the judge's own, in nats.
SHORTFALLS = (0.25, 1.0, 2.0, 3.5)
# Words gain a point for each of these that the judge's liking for them passes, in nats.
LIKINGS = (-1.5, -0.5, 0.0, 0.5)
REVISIONS_TRIED = 3
# These words must keep to a fact, which a logged call does not hold apart. They are scored and not revised.
FACTUAL_PURPOSES = ("newspaper", "interview", "talk")


def unjudged(city: City, count: int, seed: int = 0) -> list[Call]:
    """A sample of this branch's answers that have no label yet, in the order they were given."""
    judged = {label.key for label in city.answers.labels}
    calls = list({call.key: call for call in city.answers.calls() if call.key not in judged}.values())
    return [calls[n] for n in sorted(random.Random(seed).sample(range(len(calls)), min(count, len(calls))))]


def _judge_choice(prompts: Frames, call: Call) -> Work[tuple[int, str | None]]:
    """The judge answers the question itself, put another way."""
    frame = prompts.judge

    def reworded(prompt: str) -> str:
        for they in ("she", "he"):
            if prompt.endswith(ending := templates.fill(prompts.decision.ending, {"they": they})):
                return prompt.removesuffix(ending) + templates.fill(frame.choice_ending, {"they": they})
        return prompt

    neutral = None if call.neutral_prompt is None else reworded(call.neutral_prompt)
    scores = yield ScoreJob(frame.choice_prefix, reworded(call.prompt), call.score_job.options, neutral)
    nats = np.array(scores.with_situation) - prompts.decision.neutral_weight * np.array(scores.neutral)
    score = BEST_SCORE - int(np.searchsorted(SHORTFALLS, nats.max() - nats[call.options.index(call.answer)]))
    return score, call.options[nats.argmax()] if score < NEUTRAL_SCORE else None


def liking(prompts: Frames, call: Call, words: str) -> Work[float]:
    frame = prompts.judge
    question = f'{call.prompt}{words}"\n{frame.words_question}'
    scores: Scores = yield ScoreJob(frame.words_prefix, question, (f" {frame.good}", f" {frame.bad}"))
    return scores.with_situation[0] - scores.with_situation[1]


def _judge_words(prompts: Frames, call: Call) -> Work[tuple[int, str | None]]:
    best = yield from liking(prompts, call, call.answer)
    score, revision = WORST_SCORE + int(np.searchsorted(LIKINGS, best)), None
    for attempt in range(REVISIONS_TRIED * (score < NEUTRAL_SCORE and call.purpose not in FACTUAL_PURPOSES)):
        job = call.write_job(seed=(call.id or 0) * REVISIONS_TRIED + attempt)
        writing = yield job
        words = word_checks.tidy(writing.text, writing.finished)
        is_sound = yield from passes(words, job, word_checks.Bounds(), bool, is_free=True)
        if is_sound and (liked := (yield from liking(prompts, call, words))) > best:
            best, revision = liked, words
    return score, revision


def judge(prompts: Frames, call: Call, name: str) -> Work[Label]:
    score, revision = yield from (_judge_choice if call.options else _judge_words)(prompts, call)
    return call.labelled(score, revision, by="model", judge=name)


class Judging:
    """Does not wait: call `poll` until it is `done`. Each label is stored as it comes."""

    def __init__(self, city: City, thinking: Thinking, calls: Sequence[Call]) -> None:
        if thinking.service is None:
            raise CitySimError("Judging needs a model. Choose one with --model, or in the window.")
        self._city, self._thinking, self._prompts = city, thinking, templates.load(city.prompts)
        self._runner = Runner(thinking.service, lambda: None, thinking.name)
        self._waiting, self._begun = deque(calls), list[Task]()
        self.total, self.labels, self.failures = len(calls), list[Label](), list[str]()

    @property
    def done(self) -> bool:
        return not self._waiting and not self._begun

    def poll(self, wait_seconds: float = 0) -> None:
        while self._waiting and len(self._begun) < TASKS_IN_A_LOT:
            work = judge(self._prompts, self._waiting.popleft(), self._thinking.name)
            self._begun.append(self._runner.start(Task(work, "judge", BACKGROUND)))
        self._runner.collect(wait_seconds)
        ended, self._begun = [t for t in self._begun if t.done], [t for t in self._begun if not t.done]
        self.failures += [str(task.error) for task in ended if task.error]
        if labels := [task.value for task in ended if not task.error]:
            self._city.answers.add_labels(labels)
            self.labels += labels

    def cancel(self) -> None:
        self._runner.drop()
        self._waiting.clear()
        self._begun.clear()

"""Runs work for the model without blocking.

A piece of work is a generator. It yields a job and gets the model's answer back, or yields a result (a
command or a lesson) for the engine to take in, or the situation that its calls are logged with. So a task of
many calls reads from top to bottom.
"""

import concurrent.futures
import hashlib
import json
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from citysim_app.llm import (
    EmbedJob,
    ModelError,
    ModelService,
    ModelState,
    ScoreJob,
    Scores,
    WriteJob,
    Writing,
)
from citysim_app.llm.jobs import UnavailableError
from citysim_app.minds.prompts.examples import Examples
from citysim_app.minds.prompts.labels import Situation

Value = TypeVar("Value")
Work = Generator[Any, Any, Value]
MOST_CACHED_ANSWERS = 50_000
# A job that is lost more often may itself be what brings the model down.
MOST_RESENDINGS = 3
# The purposes whose jobs go to the voice, where that is another model than the one that decides.
VOICED = ("reading",)


@dataclass(frozen=True)
class Encode:
    """An EmbedJob for the encoder, and not for the embedder."""

    texts: tuple[str, ...]


@dataclass(frozen=True)
class ModelCall:
    resident: int | None
    purpose: str
    question: int | None
    model: str
    prefix: str
    prompt: str
    answer: str
    seconds: float
    key: str | None  # of a scoring that was not in the cache
    details: dict[str, Any]


@dataclass(eq=False)
class Task:
    work: Work[Any]
    purpose: str
    priority: int
    resident: int | None = None
    question: int | None = None
    situation: Situation | None = None
    example: str = ""  # before its latest prompt
    seconds: float = 0
    done: bool = False
    value: Any = None
    error: ModelError | None = None
    resendings: int = 0


@dataclass
class Tally:
    """How the model's jobs have gone. The other models' are not counted."""

    answers: int = 0
    failures: int = 0
    failures_in_a_row: int = 0
    last_failure: str = ""
    texts: int = 0
    empty_texts: int = 0

    def count(self, outcome: object) -> None:
        if isinstance(outcome, BaseException):
            self.failures, self.failures_in_a_row = self.failures + 1, self.failures_in_a_row + 1
            self.last_failure = str(outcome)
            return
        self.answers, self.failures_in_a_row = self.answers + 1, 0
        if isinstance(outcome, Writing):
            self.texts += bool(outcome.text.strip())
            self.empty_texts += not outcome.text.strip()


def _key(model: str, job: ScoreJob) -> str:
    asked = json.dumps([model, job.prefix, job.prompt, job.options, job.neutral_prompt])
    return hashlib.sha256(asked.encode()).hexdigest()[:24]


class Runner:
    def __init__(
        self, model: ModelService | None, embedder: Callable[[], ModelService | None], model_name: str
    ) -> None:
        self._model, self._embedder, self._model_name = model, embedder, model_name
        self._waiting: dict[concurrent.futures.Future[Any], tuple[Task, Any]] = {}
        self._results: list[object] = []
        # Shared by a world's branches, so that comparing them does not measure the model's noise.
        self.cache: dict[str, str] = {}
        # Whose scores these are. A name is only for show, and two models may have one. Empty while unknown.
        self.identity = model_name
        # Whether a job that an outage loses is given again, once the model is back.
        self.is_patient = False
        self.tally = Tally()
        self.seconds_spent: dict[str, float] = {}
        self.examples = Examples()
        # Each starts when it is first asked for. With no voice, the model does everything.
        self.voice: Callable[[], ModelService] | None = None
        self.encoder: Callable[[], ModelService | None] = lambda: None

    @property
    def tasks(self) -> list[Task]:
        return [task for task, _ in list(self._waiting.values())]

    def start(self, task: Task) -> Task:
        self._advance(task, None)
        return task

    def drop(self, task: Task | None = None) -> None:
        """That task, or all of them and their results."""
        for future, (waiting, _) in list(self._waiting.items()):
            if task in (None, waiting):
                future.cancel()
                del self._waiting[future]
                waiting.done, waiting.error = True, ModelError("The world has changed since. Ask again.")
        if task is None:
            self._results.clear()

    def _advance(self, task: Task, answer: Any) -> None:
        while True:
            try:
                step = task.work.throw(answer) if isinstance(answer, ModelError) else task.work.send(answer)
            except StopIteration as finished:
                task.done, task.value = True, finished.value
                return
            except ModelError as error:
                # Habit or instinct decides instead, and the service's status says why.
                task.done, task.error = True, error
                return
            if isinstance(step, ScoreJob | WriteJob):
                task.example = self.examples.before(step, task.purpose)
                step = replace(step, prompt=task.example + step.prompt)
            service = self._service_for(task, step)
            step = EmbedJob(step.texts) if isinstance(step, Encode) else step
            if isinstance(step, Situation):
                task.situation, answer = step, None
            elif not isinstance(step, ScoreJob | WriteJob | EmbedJob):
                self._results.append(step)
                answer = None
            elif (
                isinstance(step, ScoreJob)
                and self._is_the_models(task, step)
                and (answer := self._cached(step))
            ):
                self._log(task, step, answer, fresh=False)
            elif service is None:
                answer = ModelError("No model is chosen. Choose one with --model, or in the window.")
            else:
                self._waiting[service.submit(step, task.priority)] = task, step
                return

    def _is_the_models(self, task: Task, step: object) -> bool:
        """Only its own answers are cached, counted and asked for again."""
        return not isinstance(step, EmbedJob | Encode) and not (self.voice and task.purpose in VOICED)

    def _service_for(self, task: Task, step: object) -> ModelService | None:
        if isinstance(step, EmbedJob | Encode):
            return self._embedder() if isinstance(step, EmbedJob) else self.encoder()
        is_voiced = isinstance(step, ScoreJob | WriteJob) and not self._is_the_models(task, step)
        return self.voice() if self.voice and is_voiced else self._model

    def _cached(self, job: ScoreJob) -> Scores | None:
        try:
            options = json.loads(self.cache[_key(self.identity, job)])
            _, with_situation, neutral = zip(*options, strict=True)
            scores = Scores(tuple(map(float, with_situation)), tuple(map(float, neutral)), 0, 0)
        except (KeyError, ValueError, TypeError, OverflowError, RecursionError):
            return None
        # The cache comes from the world's file, which may be a stranger's.
        are_odds = all(abs(score) < 1e6 for score in scores.with_situation + scores.neutral)
        return scores if are_odds and len(neutral) == len(job.options) else None

    def _log(self, task: Task, job: ScoreJob | WriteJob, result: Any, fresh: bool) -> None:
        key, details, voice = None, dict[str, Any](), None if self._is_the_models(task, job) else self.voice
        if task.example:
            details["example"] = task.example
        if task.situation:
            details["situation"] = task.situation.model_dump()
        if isinstance(job, ScoreJob):
            details["neutral_prompt"] = job.neutral_prompt
            answer = json.dumps(list(zip(job.options, result.with_situation, result.neutral, strict=True)))
            if fresh and not voice and self.identity and len(self.cache) < MOST_CACHED_ANSWERS:
                self.cache[key := _key(self.identity, job)] = answer
        else:
            answer = result.text
        self._results.append(
            ModelCall(
                task.resident,
                task.purpose,
                task.question,
                voice().spec.name if voice else self._model_name,
                job.prefix,
                job.prompt.removeprefix(task.example),
                answer,
                result.seconds,
                key,
                details,
            )
        )

    def wait(self, seconds: float) -> None:
        """Until there is something to collect."""
        if seconds and self._waiting and not self._results:
            concurrent.futures.wait(self._waiting, seconds, concurrent.futures.FIRST_COMPLETED)

    def collect(self, wait_seconds: float = 0) -> list[object]:
        self.wait(wait_seconds)
        for future in [future for future in self._waiting if future.done()]:
            error = ModelError("The model was too busy.") if future.cancelled() else future.exception()
            if isinstance(error, UnavailableError) and self._gives_again(future):
                continue
            task, job = self._waiting.pop(future)
            if self._is_the_models(task, job):
                self.tally.count(error or future.result())
            if error:
                self._advance(task, ModelError(str(error)))
                continue
            result = future.result()
            task.seconds += result.seconds
            self.seconds_spent[task.purpose] = self.seconds_spent.get(task.purpose, 0) + result.seconds
            if not isinstance(job, EmbedJob):
                self._log(task, job, result, fresh=True)
            self._advance(task, result)
        results, self._results = self._results, []
        return results

    def _gives_again(self, future: concurrent.futures.Future[Any]) -> bool:
        task, job = self._waiting[future]
        if not (self.is_patient and self._model and self._is_the_models(task, job)):
            return False
        if task.resendings >= MOST_RESENDINGS:
            return False
        if self._model.status.state is ModelState.READY:
            task.resendings += 1
            self._waiting[self._model.submit(job, task.priority)] = self._waiting.pop(future)
        return True

    @property
    def idle(self) -> bool:
        return not self._waiting and not self._results

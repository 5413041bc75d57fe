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
from typing import Any, NamedTuple, TypeVar

from citysim_app.llm import (
    CheckJob,
    EmbedJob,
    ModelError,
    ModelService,
    ModelState,
    ScoreJob,
    Scores,
    WriteJob,
    Writing,
)
from citysim_app.llm.job_queue import Pending
from citysim_app.llm.jobs import UnavailableError
from citysim_app.minds.checks.word_checks import fit_to_show
from citysim_app.minds.prompts.examples import Examples
from citysim_app.minds.prompts.labels import Situation

Value = TypeVar("Value")
Work = Generator[Any, Any, Value]
MOST_CACHED_ANSWERS = 50_000
# A job that is lost more often may itself be what brings the model down.
MOST_RESENDINGS = 3
# The voice writes all words. For these purposes it weighs options too.
VOICED = ("reading",)
# These are neither logged nor counted.
_FOR_HELPERS = EmbedJob | CheckJob


@dataclass(frozen=True)
class Encode:
    """An EmbedJob for the encoder, and not for the embedder."""

    texts: tuple[str, ...]


@dataclass(frozen=True)
class Warm:
    """Has a local model read a job's prefix and prompt ahead of need. Nothing is answered or logged."""

    job: WriteJob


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


@dataclass(frozen=True)
class GoOn:
    """A WriteJob whose answer has been begun. Only the rest comes back."""

    job: WriteJob
    begun: str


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
    writing: Pending | None = None
    begun: str = ""  # the words that it goes on from
    model: str = ""  # that gave its latest answer
    has_a_result: bool = False
    is_extra: bool = False  # Its time is not charged to its purpose.
    spares_the_voice: bool = False  # The model that decides writes its words.

    @property
    def so_far(self) -> str:
        """Decent words of the latest WriteJob, which may yet fail the gate. Empty once the task is done."""
        return fit_to_show(self.begun + self.writing.so_far) if self.writing and not self.done else ""


@dataclass
class Tally:
    """How one model's jobs have gone."""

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


@dataclass(frozen=True)
class Voice:
    name: str
    service: Callable[[], ModelService]  # It may start only when it is first asked for.
    tally: Tally


class _Sent(NamedTuple):
    task: Task
    job: Any
    service: ModelService
    voice: Voice | None  # if it went there
    is_warming: bool = False


def _key(model: str, job: ScoreJob) -> str:
    asked = json.dumps([model, job.prefix, job.prompt, job.options, job.neutral_prompt])
    return hashlib.sha256(asked.encode()).hexdigest()[:24]


class Runner:
    def __init__(
        self, model: ModelService | None, embedder: Callable[[], ModelService | None], model_name: str
    ) -> None:
        self._model, self._embedder, self._model_name = model, embedder, model_name
        self._waiting: dict[concurrent.futures.Future[Any], _Sent] = {}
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
        # With no voice, the model does everything.
        self.voice: Voice | None = None
        self.encoder: Callable[[], ModelService | None] = lambda: None
        self.checker: Callable[[], ModelService | None] = lambda: None

    @property
    def tasks(self) -> list[Task]:
        return [sent.task for sent in list(self._waiting.values())]

    def start(self, task: Task) -> Task:
        self._advance(task, None)
        return task

    def drop(self, task: Task | None = None) -> None:
        """That task, or all of them and their results."""
        for future, (waiting, *_) in list(self._waiting.items()):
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
            if is_warming := isinstance(step, Warm):
                step = replace(step.job, max_tokens=1)
            if isinstance(step, GoOn):
                task.begun, step = step.begun, replace(step.job, prompt=step.job.prompt + step.begun)
            elif isinstance(step, WriteJob):
                task.begun = ""
            if isinstance(step, ScoreJob | WriteJob):
                task.example = self.examples.before(step, task.purpose)
                step = replace(step, prompt=task.example + step.prompt)
            is_words = isinstance(step, WriteJob) or (isinstance(step, ScoreJob) and task.purpose in VOICED)
            voice = self.voice if is_words and not task.spares_the_voice else None
            service = voice.service() if voice else self._service_for(step)
            step = EmbedJob(step.texts) if isinstance(step, Encode) else step
            if isinstance(step, Situation):
                task.situation, answer = step, None
            elif not isinstance(step, ScoreJob | WriteJob | _FOR_HELPERS):
                self._results.append(step)
                task.has_a_result, answer = True, None
            elif isinstance(step, ScoreJob) and not voice and (answer := self._cached(step)):
                self._log(task, step, answer, None, fresh=False)
            elif service is None:
                answer = ModelError("No model is chosen. Choose one with --model, or in the window.")
            elif is_warming and service.spec.server:
                answer = None
            else:
                self._send(_Sent(task, step, service, voice, is_warming))
                return

    def _send(self, sent: _Sent) -> None:
        self._waiting[future := sent.service.submit(sent.job, sent.task.priority)] = sent
        if isinstance(sent.job, WriteJob) and isinstance(future, Pending):
            sent.task.writing = None if sent.is_warming else future

    def _service_for(self, step: object) -> ModelService | None:
        if isinstance(step, EmbedJob | Encode):
            return self._embedder() if isinstance(step, EmbedJob) else self.encoder()
        return self.checker() if isinstance(step, CheckJob) else self._model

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

    def _log(
        self, task: Task, job: ScoreJob | WriteJob, result: Any, voice: Voice | None, fresh: bool
    ) -> None:
        key, details = None, dict[str, Any]()
        task.model = voice.name if voice else self._model_name
        if voice:
            details["by_voice"] = True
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
                task.model,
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
            task, job, _, voice, is_warming = self._waiting.pop(future)
            if is_warming:
                self._advance(task, None)
                continue
            if not isinstance(job, _FOR_HELPERS):
                (voice.tally if voice else self.tally).count(error or future.result())
            if error:
                self._advance(task, ModelError(str(error)))
                continue
            result = future.result()
            task.seconds += result.seconds
            if not task.is_extra:
                self.seconds_spent[task.purpose] = self.seconds_spent.get(task.purpose, 0) + result.seconds
            if not isinstance(job, _FOR_HELPERS):
                self._log(task, job, result, voice, fresh=True)
            self._advance(task, result)
        results, self._results = self._results, []
        return results

    def _gives_again(self, future: concurrent.futures.Future[Any]) -> bool:
        sent = self._waiting[future]
        if (
            not self.is_patient
            or isinstance(sent.job, _FOR_HELPERS)
            or sent.task.resendings >= MOST_RESENDINGS
        ):
            return False
        if sent.service.status.state is ModelState.READY:
            sent.task.resendings += 1
            self._send(self._waiting.pop(future))
        return True

    @property
    def idle(self) -> bool:
        return not self._waiting and not self._results

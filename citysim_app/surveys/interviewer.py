"""Puts questions to one model, and keeps its scores so that no survey pays for them twice."""

import hashlib
import json
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from citysim_app import paths
from citysim_app.engine import provenance, readers
from citysim_app.engine.settings import load_settings
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelError, ModelService, ModelState, ScoreJob, Scores, WriteJob, Writing
from citysim_app.llm.jobs import UnavailableError
from citysim_app.llm.service import SERVER_BATCH
from citysim_app.minds.prompts import templates

LARGEST_CACHE_BYTES = 50_000_000
ATTEMPTS = 3
# The model answers for so many distinct profiles, which takes about as long with each sort of model.
USUAL_SAMPLE, QUICK_SAMPLE = 32, 128


class Progress:
    """Shows nothing. The count is of the model's answers."""

    def say(self, message: str) -> None:
        pass

    def begin(self, stage: str, answers: int) -> None:
        pass

    def advance(self) -> None:
        pass

    def close(self) -> None:
        pass


def _key(job: ScoreJob) -> str:
    asked = [job.prefix, job.prompt, job.options, *filter(None, [job.neutral_prompt])]
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:32]


class _Kept:
    """Digests of prompts, with scores: nothing that tells of a person. A server's model may change unseen."""

    def __init__(self, sha256: str) -> None:
        self._path = paths.data_folder() / "survey-scores" / f"{sha256[:16]}.jsonl" if sha256 else None
        self.scores: dict[str, Scores] = {}
        with suppress(OSError):
            if self._path and self._path.stat().st_size > LARGEST_CACHE_BYTES:
                self._path.unlink()
            for line in self._path.read_bytes().splitlines() if self._path else ():
                # A line may have been cut short by a crash.
                with suppress(ValueError, TypeError):
                    key, scores, neutral = json.loads(line)
                    self.scores[key] = Scores(tuple(map(float, scores)), tuple(map(float, neutral)), 0, 0)

    def add(self, key: str, scores: Scores) -> None:
        self.scores[key] = scores
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("a", encoding="utf-8") as file:
                    file.write(f"\n{json.dumps([key, scores.with_situation, scores.neutral])}")


class Interviewer:
    """`model` None is the best at hand. It is loaded only when there is something new to ask."""

    def __init__(self, model: str | None, progress: Progress | None = None, prompts: str = "") -> None:
        self._settings, self.progress = load_settings(), progress or Progress()
        self._named = readers.best_at_hand(self._settings) if model is None else model
        if (spec := readers.language_model(self._named)) is None:
            raise CitySimError("A survey needs a model. Choose one, such as large or small.")
        self.spec, self.frames = spec, templates.load(prompts)
        self.usual_sample = QUICK_SAMPLE if spec.is_small or spec.server else USUAL_SAMPLE
        self.is_guessing = False  # A server that cannot score gives choices, and no probabilities.
        self._service: ModelService | None = None

    @cached_property
    def model(self) -> provenance.ModelIdentity:
        found = provenance.identify(self._named, self.progress.say)
        if found.remote_host:
            self.progress.say(f"Prompts, with respondents' profiles, will be sent to {found.remote_host}.")
        return found

    @cached_property
    def _kept(self) -> _Kept:
        return _Kept(self.model.sha256)

    def _ready(self) -> ModelService:
        if self._service is None:
            self.progress.say(f"Asking {self.model.name}.")
            threads = self._settings.model_threads(beside_a_window=False)
            self._service = ModelService(self.spec, threads=threads)
        self._service.retry_now()
        if (status := self._service.wait_until_settled()).state is not ModelState.READY:
            raise ModelError(f"{self.spec.name} cannot be asked: {status.cause or status.message}.")
        return self._service

    def _answers(self, jobs: Iterable[Any]) -> Iterator[Any]:
        """A local model takes one at a time, so that each finds all of the one before in its cache."""
        sent, at_once = deque[tuple[Any, Future[Any]]](), SERVER_BATCH if self.spec.server else 1
        for job in jobs:
            sent.append((job, self._ready().submit(job, 0)))
            if len(sent) == at_once:
                yield self._result(*sent.popleft())
        while sent:
            yield self._result(*sent.popleft())

    def _result(self, job: Any, future: Future[Any]) -> Any:
        for _ in range(ATTEMPTS - 1):
            if not isinstance(future.exception(), UnavailableError):
                break
            future = self._ready().submit(job, 0)
        result = future.result()
        self.progress.advance()
        return result

    def score(self, jobs: list[ScoreJob], stage: str) -> list[Scores]:
        """Jobs that begin alike should follow each other."""
        keys, kept = [*map(_key, jobs)], self._kept
        new = {key: job for key, job in zip(keys, jobs, strict=True) if key not in kept.scores}
        self.progress.begin(stage, len(new))
        for key, scores in zip(new, self._answers(new.values()), strict=True):
            kept.add(key, scores)
            self.is_guessing |= scores.generated
        return [kept.scores[key] for key in keys]

    def write(self, jobs: list[WriteJob], stage: str) -> list[Writing]:
        self.progress.begin(stage, len(jobs))
        return list(self._answers(jobs))

    def close(self) -> None:
        if self._service:
            self._service.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

"""Puts examples to a model in llama.cpp, with or without an adapter, as residents' questions are put."""

import concurrent.futures
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, Self

import numpy as np

from citysim_app.correction.tuning.examples import Example
from citysim_app.correction.tuning.recipe import Exercise
from citysim_app.correction.tuning.verdict import Weights
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelService, ModelSpec, ModelState, ModelStatus, ScoreJob, SplitJob, lora
from citysim_app.minds.prompts import templates
from citysim_app.minds.tasks import deliberation, model_test

WAIT_SECONDS = 0.1
# One batch of scorings running and one waiting.
JOBS_IN_HAND = 6
# With its options, what a job may hold in llama.cpp.
LONGEST_TEXT = 1800


class Bench:
    """`on_progress` is called all the while with the share that is done. It may raise, to stop the work."""

    def __init__(
        self,
        spec: ModelSpec,
        threads: int,
        adapter: lora.Matrices | None = None,
        on_status: Callable[[ModelStatus], None] = lambda status: None,
    ) -> None:
        self._service = ModelService(spec, threads=threads, adapter=lora.write(adapter) if adapter else None)
        try:
            while (status := self._service.wait_until_settled(WAIT_SECONDS)).state is not ModelState.READY:
                if status.state is ModelState.UNAVAILABLE:
                    reason = status.message.partition(". Trying again")[0]
                    raise CitySimError(f"The model cannot be tuned: {reason}.")
                on_status(status)
        except BaseException:
            self._service.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._service.close()

    def _ask(
        self, jobs: Sequence[ScoreJob | SplitJob], on_progress: Callable[[float], None]
    ) -> list[Future[Any]]:
        futures: list[Future[Any]] = []
        in_hand: deque[Future[Any]] = deque()
        while in_hand or len(futures) < len(jobs):
            while len(in_hand) < JOBS_IN_HAND and len(futures) < len(jobs):
                futures.append(self._service.submit(jobs[len(futures)], 0))
                in_hand.append(futures[-1])
            if concurrent.futures.wait([in_hand[0]], WAIT_SECONDS).done:
                in_hand.popleft()
            on_progress(1 - (len(jobs) - len(futures) + len(in_hand)) / len(jobs))
        if self._service.status.state is not ModelState.READY:
            raise CitySimError(f"Tuning has stopped, and changed nothing: {self._service.status.message}.")
        return futures

    def exercises(
        self, examples: Sequence[Example], on_progress: Callable[[float], None]
    ) -> dict[Example, Exercise]:
        """Without those that are too long for the model."""
        jobs = {
            example: [
                SplitJob(example.job.prefix + prompt, example.job.options)
                for prompt in (example.job.prompt, example.job.neutral_prompt)
                if prompt is not None
            ]
            for example in examples
        }
        distinct = list(dict.fromkeys(job for passes in jobs.values() for job in passes))
        futures = dict(zip(distinct, self._ask(distinct, on_progress), strict=True))
        exercises = {}
        for example, passes in jobs.items():
            asked = [futures[job] for job in passes]
            if any(one.exception() or len(one.result().text) > LONGEST_TEXT for one in asked):
                continue
            own, *neutral = (one.result() for one in asked)
            exercises[example] = Exercise(
                is_choice=example.is_choice,
                text=own.text,
                options=own.options,
                neutral_text=neutral[0].text if neutral else (),
                neutral_options=neutral[0].options if neutral else (),
                target=example.target,
                rewards=example.rewards,
            )
        return exercises

    def weigh(
        self,
        examples: Sequence[Example],
        exercises: dict[Example, Exercise],
        neutral_weight: float,
        on_progress: Callable[[float], None],
    ) -> list[Weights]:
        """A choice's log-odds, or each text's log-probability a token."""
        weights = []
        for example, future in zip(examples, self._ask([e.job for e in examples], on_progress), strict=True):
            scores = future.result()
            log_odds = np.array(scores.with_situation) - neutral_weight * np.array(scores.neutral)
            lengths = 1 if example.is_choice else np.array([*map(len, exercises[example].options)])
            weights.append(log_odds / lengths)
        return weights

    def rankings(
        self, cases: Sequence[model_test.Case], on_progress: Callable[[float], None]
    ) -> list[list[str]]:
        """Each case's options, the first choice first."""
        prompts = templates.load()
        jobs = [deliberation.score_job(prompts, case.situation, case.they, case.options) for case in cases]
        log_odds = [deliberation.log_odds_of(prompts, one.result()) for one in self._ask(jobs, on_progress)]
        orders = zip(cases, (np.argsort(-odds, stable=True) for odds in log_odds), strict=True)
        return [[case.options[at] for at in order] for case, order in orders]

    def right(self, cases: Sequence[model_test.Case], on_progress: Callable[[float], None]) -> int:
        """As `citysim model test` counts."""
        ranked = zip(cases, self.rankings(cases, on_progress), strict=True)
        return sum(options[0] == case.best for case, options in ranked)

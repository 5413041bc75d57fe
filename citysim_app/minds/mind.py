"""Hands residents' questions and thoughts to the model, and turns what comes back into commands."""

import concurrent.futures
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from citysim_app.llm import ModelService, ScoreJob, WriteJob
from citysim_app.minds import answers, attention, prompts
from citysim_app.world import decisions
from citysim_app.world.commands import Answer, Command, Think
from citysim_app.world.state import World

Purpose = Literal["decision", "thought"]

CLICK, DECISION, THOUGHT = range(3)
# One running and one waiting: the model never idles, and no prompt goes stale in the queue.
JOBS_IN_HAND = 2
DECISIONS_PER_THOUGHT = 3
ATTEMPTS_AT_A_THOUGHT = 3


@dataclass(frozen=True)
class ModelCall:
    resident: int
    purpose: Purpose
    model: str
    prompt: str
    answer: str
    seconds: float
    command: Command | None  # None: the answer was unusable


@dataclass(frozen=True)
class _Task:
    resident: int
    job: ScoreJob | WriteJob
    priority: int
    question: int | None = None
    attempt: int = 1

    @property
    def purpose(self) -> Purpose:
        return "thought" if self.question is None else "decision"


class Mind:
    def __init__(self, service: ModelService, model_name: str) -> None:
        self._service, self._model_name = service, model_name
        self._tasks: dict[concurrent.futures.Future[Any], _Task] = {}
        self._focus = attention.Focus()
        self._decisions_owed = self._thoughts_owed = 0
        self._decisions_since_a_thought = 0
        self._thoughts_begun = 0
        self._seconds_per_decision = 1.0
        # So that a model that fails or babbles is not asked the same thing again and again.
        self._asked_questions: set[int] = set()
        self._asked_thinkers: set[int] = set()
        self._asked_tick = -1

    def watch(self, selected: int | None, in_view: Iterable[int]) -> None:
        self._focus = attention.Focus(selected, tuple(in_view))

    def waiting_for(self, purpose: Purpose) -> list[int]:
        return [task.resident for task in self._tasks.values() if task.purpose == purpose]

    def drop_everything(self) -> None:
        for future in self._tasks:
            future.cancel()
        self._tasks.clear()
        self._asked_questions.clear()
        self._asked_thinkers.clear()
        self._decisions_owed = self._thoughts_owed = 0

    def _submit(self, task: _Task) -> None:
        self._tasks[self._service.submit(task.job, task.priority)] = task

    def _forget_old_requests(self, world: World) -> None:
        if self._asked_tick != world.tick:
            self._asked_tick = world.tick
            self._asked_thinkers = set(self.waiting_for("thought"))
            self._asked_questions = {
                q for q in self._asked_questions if decisions.row_of(world, q) is not None
            }

    def _start_decision(self, world: World, minutes_needed: float) -> bool:
        self._forget_old_requests(world)
        row = attention.next_question(world, self._focus, self._asked_questions, minutes_needed)
        if row is None:
            return False
        question = decisions.read(world, row)
        self._asked_questions.add(question.id)
        self._decisions_since_a_thought += 1
        self._submit(_Task(question.resident, prompts.decision_job(world, question), DECISION, question.id))
        return True

    def _start_thought(self, world: World, resident: int | None, priority: int) -> bool:
        self._forget_old_requests(world)
        resident = (
            attention.next_thinker(world, self._focus, self._asked_thinkers) if resident is None else resident
        )
        if resident is None:
            return False
        self._asked_thinkers.add(resident)
        self._decisions_since_a_thought = 0
        # A second click on a paused town should not give the same words again.
        self._thoughts_begun += priority == CLICK
        seed = int(world.draw("thought", np.array([resident]))[0] + self._thoughts_begun * 7919) % 2**31
        self._submit(_Task(resident, prompts.thought_job(world, resident, seed), priority))
        return True

    def think_now(self, world: World, resident: int) -> None:
        for future, task in list(self._tasks.items()):
            if task.priority == CLICK and task.resident == resident:
                return
            if task.priority == CLICK or (task.resident == resident and task.purpose == "thought"):
                future.cancel()
                del self._tasks[future]
        self._start_thought(world, resident, CLICK)

    def keep_busy(self, world: World, minutes_per_second: float) -> None:
        while len(self._tasks) < JOBS_IN_HAND:
            minutes_needed = (len(self._tasks) + 1) * self._seconds_per_decision * minutes_per_second
            thought_first = self._decisions_since_a_thought >= DECISIONS_PER_THOUGHT
            if not (
                (thought_first and self._start_thought(world, None, DECISION))
                or self._start_decision(world, minutes_needed)
                or self._start_thought(world, None, THOUGHT)
            ):
                return

    def plan(self, decision_count: int, thought_count: int) -> None:
        """Set this tick's budget, for `feed` to spend."""
        self._decisions_owed, self._thoughts_owed = decision_count, thought_count

    def feed(self, world: World) -> bool:
        """Spend what is left of the budget, a few jobs at a time. Returns whether any work is outstanding."""
        while self._decisions_owed and len(self._tasks) < JOBS_IN_HAND:
            self._decisions_owed = self._decisions_owed - 1 if self._start_decision(world, 0) else 0
        while self._thoughts_owed and len(self._tasks) < JOBS_IN_HAND:
            self._thoughts_owed = self._thoughts_owed - 1 if self._start_thought(world, None, THOUGHT) else 0
        return bool(self._tasks)

    def finished(self, wait_seconds: float = 0) -> list[ModelCall]:
        """A job that failed gives nothing: habit decides, and the service's status says why."""
        if wait_seconds and self._tasks:
            concurrent.futures.wait(self._tasks, wait_seconds, concurrent.futures.FIRST_COMPLETED)
        calls = []
        for future in [future for future in self._tasks if future.done()]:
            task = self._tasks.pop(future)
            if not future.cancelled() and future.exception() is None:
                calls.append(self._conclude(task, future.result()))
        return calls

    def _conclude(self, task: _Task, result: Any) -> ModelCall:
        command: Command | None = None
        if isinstance(task.job, ScoreJob):
            assert task.question is not None
            self._seconds_per_decision += (result.seconds - self._seconds_per_decision) / 4
            command = Answer(question=task.question, weights=answers.weights(result))
            answer = json.dumps(
                [
                    [option.strip(), weight]
                    for option, weight in zip(task.job.options, command.weights, strict=True)
                ]
            )
        else:
            answer = result.text
            if text := answers.thought(task.job, result):
                command = Think(resident=task.resident, text=text)
            elif task.attempt < ATTEMPTS_AT_A_THOUGHT:
                self._submit(
                    replace(
                        task, job=replace(task.job, seed=task.job.seed // 2 + 1), attempt=task.attempt + 1
                    )
                )
        prompt = task.job.prefix + task.job.prompt
        return ModelCall(
            task.resident, task.purpose, self._model_name, prompt, answer, result.seconds, command
        )

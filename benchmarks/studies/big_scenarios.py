"""A round of the job market and of the recommender at 100,000 agents, with the `small` model."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common.figures import Figure
from citysim_app import City, Scenario, Stage, Thinking
from citysim_app.engine.settings import Settings
from citysim_app.engine.warm_up import warm_up
from citysim_app.minds.learning.fitting import Learner, Lesson, agreement
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.context import PLAIN, Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.tasks import deliberation
from citysim_app.world.commands.model import Answer, FitInstinct
from citysim_app.world.decisions import custom_kinds, questions
from citysim_app.world.state.world import Source

AGENTS, ROUND_MINUTES, FRESH_ANSWERS = 100_000, 30, 30
# Children take no part in the job market, so its town is larger.
RESIDENTS = {"job-market": 132_000, "recommender": AGENTS}
PARAMETERS: dict[str, dict[str, object]] = {"job-market": {"every_stage": True}, "recommender": {}}


def _cpu_seconds() -> float:
    """Of this process and the models'."""
    process = psutil.Process()
    return sum(sum(member.cpu_times()[:2]) for member in (process, *process.children(recursive=True)))


def _unlearned(work: Work[None], lessons: list[Lesson]) -> Work[None]:
    """Keeps the model's answer from the world and from instinct."""
    answer = None
    while True:
        try:
            step = work.send(answer)
        except StopIteration:
            return
        if isinstance(step, Lesson):
            lessons.append(step)
        answer = None if isinstance(step, Lesson | Answer | FitInstinct) else (yield step)


def _fresh_answers(city: City, thinking: Thinking, name: str) -> list[Lesson]:
    """To open questions, drawn by lot, whose prompts the model has not seen."""
    world, lessons = city.world, list[Lesson]()
    learner, context = Learner(city.lessons()), Context(world, templates.load(), PLAIN)
    # For the town's average. The instinct that is examined is the world's own.
    learner.fit(world, name)
    learner.refit_due = lambda world, kind: False  # type: ignore[method-assign]
    rows = np.intersect1d(
        questions.awaiting_answer(world),
        np.flatnonzero(world.questions.kind == questions.known_kind_id(world, name)),
    )
    for row in np.random.default_rng(0).permutation(rows)[: 4 * FRESH_ANSWERS].tolist():
        work = deliberation.deliberate(context, learner, questions.read(world, row))
        task = thinking.begin(city, _unlearned(work, lessons), "test")
        while not task.done:
            thinking.collect(city, wait_seconds=0.2)
        if len(lessons) == FRESH_ANSWERS:
            break
    return lessons


def _agreement(city: City, thinking: Thinking) -> Iterator[Figure]:
    """In the next round, of the instinct that the timed round left."""
    stage, lessons, waiting = Stage(city), list[Lesson](), list(custom_kinds.of(city.world))
    for _ in range(ROUND_MINUTES):
        for name in list(waiting):
            if questions.known_kind_id(city.world, name) in city.world.questions.kind:
                waiting.remove(name)
                lessons += _fresh_answers(city, thinking, name)
        stage.step()
    for name, shares in agreement(lessons).items():
        yield Figure(
            f"{name}: instinct had the first choice of {shares.answers} fresh answers",
            100 * shares.instinct,
            "%",
        )
        yield Figure(f"{name}: the town's average had it", 100 * shares.town_average, "%")


def _round(folder: Path, name: str, residents: int) -> Iterator[Figure]:
    warm_up()
    began = time.perf_counter()
    with Scenario.load(name, PARAMETERS[name]).create(folder / f"{name}.city", residents=residents) as city:
        yield Figure(f"Create it, with {residents:,} residents", time.perf_counter() - began, "s")
        yield Figure(
            "Agents in it", len(Stage(city).search("role" if name == "job-market" else "true")), least=AGENTS
        )
        began, spent = time.perf_counter(), _cpu_seconds()
        with Thinking("small", Settings()) as thinking:
            Stage(city, thinking).run(ROUND_MINUTES)
            yield Figure(
                "A round, with loading the model, its answers and saving",
                time.perf_counter() - began,
                "s",
                most=120,
            )
            yield Figure("Its processor time, over all cores", _cpu_seconds() - spent, "s")
            table = city.world.choices
            for kind in custom_kinds.of(city.world):
                sources = table.source[table.kind == questions.known_kind_id(city.world, kind)]
                yield Figure(f"{kind}: choices made", len(sources))
                yield Figure(f"{kind}: by the model itself", np.count_nonzero(sources == Source.DELIBERATE))
            if name == "job-market":
                stage, stages = Stage(city), "search and apply and applied and interview and accept"
                through = len(stage.search(stages)) / len(stage.search("role == 'seeker'"))
                yield Figure("Seekers who went through every stage", 100 * through, "%", least=100)
            for reading in Stage(city).results():
                if reading.group == "all" and reading.measure.startswith(
                    ("hires", "open_vacancies", "rating")
                ):
                    yield Figure(f"{reading.measure}, at minute {reading.tick}", reading.value)
            yield from _agreement(city, thinking)


def measure(folder: Path) -> Iterator[Figure]:
    for name, residents in RESIDENTS.items():
        yield from (figure.under(name) for figure in _round(folder, name, residents))

"""How well `small` judges, and how far a correction acts at once."""

import random
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import case_files
from benchmarks.common.figures import Figure
from benchmarks.common.taught import EXAMPLE_WORLD
from citysim_app.correction.judge import judge
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.minds.checks import word_checks
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.examples import Examples
from citysim_app.minds.prompts.labels import Call
from citysim_app.minds.running.work import Runner, Task, Work
from citysim_app.minds.tasks import deliberation
from citysim_app.minds.tasks.model_test import Case

TRIALS = 40


def _finish(runner: Runner, work: Work[Any], purpose: str) -> Any:
    task = runner.start(Task(work, purpose, 0))
    while not task.done:
        runner.collect(0.2)
    return task.value


def _told_apart(runner: Runner, name: str, pairs: list[tuple[Call, Call]]) -> Iterator[Figure]:
    prompts = templates.load()
    good, bad = np.array(
        [[_finish(runner, judge(prompts, call, ""), "judge").score for call in pair] for pair in pairs]
    ).T
    yield Figure(f"{name}: mean score of the good answer", good.mean())
    yield Figure(f"{name}: mean score of the bad answer", bad.mean())
    yield Figure(f"{name}: pairs in the right order", 100 * (good > bad).mean(), "%")
    yield Figure(f"{name}: pairs in the wrong order", 100 * (good < bad).mean(), "%")


def _first_choice(call: Call) -> Work[str]:
    return call.options[deliberation.log_odds_of(templates.load(), (yield call.score_job)).argmax()]


def trials(city: City, thinking: Thinking) -> Iterator[Figure]:
    runner, dice, pairs = Runner(thinking.service, lambda: None, thinking.name), random.Random(1), []
    for case in map(Case.model_validate, case_files.read("decisions")):
        job = deliberation.score_job(templates.load(), case.situation, case.they, case.options)
        call = Call(
            prompt=job.prompt, neutral_prompt=job.neutral_prompt, options=case.options, answer=case.best
        )
        wrong = dice.choice([option for option in case.options if option != case.best])
        pairs.append((call, call.model_copy(update={"answer": wrong})))
    yield from _told_apart(runner, "Choices", pairs)

    calls = city.answers.calls()
    words = [
        call for call in calls if not call.options and not word_checks.fault(call.answer, call.write_job(0))
    ]
    pairs = []
    for call in dice.sample(words, TRIALS):
        other = dice.choice(
            [one for one in words if one.purpose == call.purpose and one.resident != call.resident]
        )
        pairs.append((call, call.model_copy(update={"answer": other.answer})))
    yield from _told_apart(runner, "Words, against another resident's", pairs)

    followed = 0
    for call in dice.sample([call for call in calls if call.purpose == "decision"], TRIALS):
        wanted = dice.choice([option for option in call.options if option != call.answer])
        runner.examples = Examples([call.labelled(1, wanted)])
        followed += _finish(runner, _first_choice(call), "decision") == wanted
    yield Figure("Corrected choices that the model then puts first", 100 * followed / TRIALS, "%")


def measure(folder: Path) -> Iterator[Figure]:
    with City.open(shutil.copy(EXAMPLE_WORLD, folder)) as city, Thinking("small", Settings()) as thinking:
        yield from trials(city, thinking)

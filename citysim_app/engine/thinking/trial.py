"""Times a model on the cases of `citysim model test`."""

import time
from dataclasses import dataclass

from citysim_app.engine.thinking.models import WAIT_SECONDS
from citysim_app.minds.prompts import templates
from citysim_app.minds.running.work import Runner, Task
from citysim_app.minds.tasks import model_test


@dataclass(frozen=True)
class TestResult:
    cases: int
    right: int
    seconds_per_decision: float
    misses: list[model_test.Miss]


def timed(runner: Runner, cases: list[model_test.Case]) -> TestResult:
    """Wall time, after one untimed call, as for the plain chat that it is compared with."""
    prompts = templates.load()
    runner.start(Task(model_test.warm_up(prompts), "test", 0))
    while runner.tasks:
        runner.collect(WAIT_SECONDS)
    tasks, began = [], time.perf_counter()
    for case in cases:
        # One batch of scorings running and one waiting.
        while len(runner.tasks) >= 6:
            runner.collect(WAIT_SECONDS)
        tasks.append(runner.start(Task(model_test.try_case(prompts, case), "test", 0)))
    while runner.tasks:
        runner.collect(WAIT_SECONDS)
    if failure := next((task.error for task in tasks if task.error), None):
        raise failure
    misses = [task.value for task in tasks if task.value]
    return TestResult(
        len(cases), len(cases) - len(misses), (time.perf_counter() - began) / len(cases), misses
    )

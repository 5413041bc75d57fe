"""GenSim's experiments on speed: a round against the number of agents, and of workers."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from citysim_app.engine.settings import Settings
from citysim_app.lab import pool
from citysim_app.lab.validation.teaching import Instinct, answering, scratch_stage

ROUND_MINUTES = 30
BATCH_SAMPLE = 12


@dataclass(frozen=True)
class Round:
    scenario: str
    model: str
    residents: int
    seconds: float
    instinct: Instinct


def timed_round(
    scenario: str, residents: int, model: str, settings: Settings, parameters: Mapping[str, object]
) -> Round:
    """With the model's answers and saving; without making the town or loading the model."""
    with (
        answering(model, settings) as thinking,
        # Each size has a seed of its own, so that the model answers for other people.
        scratch_stage(scenario, parameters, residents, residents, thinking=thinking) as stage,
    ):
        began = time.perf_counter()
        stage.run(ROUND_MINUTES)
        seconds = time.perf_counter() - began
        instinct = Instinct.of(stage.city) if thinking.service else Instinct()
    return Round(scenario, model, residents, seconds, instinct)


def _one_of_a_batch(work: tuple[str, int]) -> None:
    model, residents = work
    timed_round("recommender", residents, model, Settings(threads=1), {"sample": BATCH_SAMPLE})


def worker_counts(most: int) -> list[int]:
    return [2**power for power in range(most.bit_length())]


def timed_batch(runs: int, residents: int, workers: int, model: str) -> float:
    """Seconds for that many rounds, where each worker is a process with a one-thread copy of the model."""
    began = time.perf_counter()
    list(pool.spread(_one_of_a_batch, [(model, residents)] * runs, workers))
    return time.perf_counter() - began

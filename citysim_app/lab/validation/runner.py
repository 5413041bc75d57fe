"""Does a whole validation, and writes its report."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

import psutil

from citysim_app import outputs
from citysim_app.engine import provenance
from citysim_app.engine.settings import Settings
from citysim_app.files import write_whole
from citysim_app.lab import pool
from citysim_app.lab.export import csv_text
from citysim_app.lab.survey.progress import on_standard_error
from citysim_app.lab.validation import conventions, people, ratings, report, speed, teaching, town
from citysim_app.lab.validation.findings import Arm, Findings
from citysim_app.lab.validation.scale import Scale
from citysim_app.lab.validation.teaching import HABIT

REPORT, TABLE = "validation.html", "validation.csv"
Say = Callable[[str], None]
# Where a result goes, under which key, and the work that gives it.
Job = tuple[dict[Any, Any], object, Callable[[], Any]]


def _time_it(found: Findings, model: str, settings: Settings, workers: int, say: Say) -> None:
    """Before all else, and one thing at a time."""
    scale, has_model = found.scale, found.model.name != "none"
    found.busy_percent = psutil.cpu_percent(0.3)

    def timed(scenario: str, residents: int, model: str) -> speed.Round:
        return speed.timed_round(scenario, residents, model, settings, scale.parameters.get(scenario, {}))

    # The first round of a process loads the compiled kernels.
    timed("job-market", scale.agents[0], "none")
    kinds = [("job-market", "none"), ("recommender", "none"), *[("recommender", model)] * has_model]
    for scenario, chosen in kinds:
        for residents in scale.agents:
            say(f"Timing a round of {scenario}: {residents:,} residents, model {chosen}")
            found.rounds.append(timed(scenario, residents, chosen))
    counts = speed.worker_counts(min(workers, scale.most_workers))
    for count in counts:
        say(f"Timing {counts[-1]} runs on {count} of {counts[-1]} workers")
        found.batch_seconds[count] = speed.timed_batch(counts[-1], scale.agents[0], count, model)


def _taught_arm(found: Findings, model: str, settings: Settings, say: Say) -> Arm:
    scale, of_town = found.scale, teaching.from_the_example(found.model.name)
    found.instinct_is_the_examples = of_town is not None
    if of_town is None:
        say("The model is teaching instinct the town's decisions")
        of_town = teaching.from_practice(model, settings, scale.lessons_an_hour, scale.teaching_minutes)
    say("The model is teaching instinct the naming game")
    parameters = scale.parameters.get(conventions.GAME, {})
    of_names = conventions.teach(model, settings, scale.naming_lessons_minutes, parameters)
    return Arm("on", of_town, of_names, found.rounds[-1].instinct)


def _jobs(scale: Scale, arm: Arm) -> Iterator[Job]:
    of_names, of_films = (scale.parameters.get(name, {}) for name in (conventions.GAME, "recommender"))
    # On habit every star is as likely as the next, which one round shows well enough.
    samples = [size for size in scale.samples if arm.name == "on" or size <= scale.raters]
    for seed in scale.seeds:
        yield arm.towns, seed, partial(town.figures, seed, scale.residents, scale.days, arm.town_instinct)
    for seed in range(1, scale.repeats + 1):
        rate = partial(ratings.shares, seed, scale.raters, samples, arm.rating_instinct, of_films)
        yield arm.shares, seed, rate
    for seed in scale.seeds:
        games = arm.games.setdefault(seed, {})
        for minority in scale.minorities:
            yield games, minority, partial(conventions.play, seed, minority, arm.naming_instinct, of_names)


def _do(jobs: list[Job], workers: int, say: Say) -> None:
    works, results = [work for _, _, work in jobs], {}
    for index, result in pool.spread(call, works, workers) if workers > 1 else enumerate(map(call, works)):
        results[index] = result
        if len(results) % 10 == 0 or len(results) == len(jobs):
            say(f"{len(results)} of {len(jobs)} runs done")
    for index, (target, key, _) in enumerate(jobs):
        target[key] = results[index]


def _run_the_arms(found: Findings, workers: int, say: Say) -> None:
    scale, retaught = found.scale, dict[int, Any]()
    jobs = [job for arm in reversed(found.arms) for job in _jobs(scale, arm)]
    of_films = scale.parameters.get("recommender", {})
    jobs += [
        (retaught, number, partial(ratings.shares, 1, scale.raters, [scale.raters], one.instinct, of_films))
        for number, one in enumerate(found.rounds)
        if one.model != "none"
    ]
    say(f"Running towns, ratings and naming games: {len(jobs)} runs")
    _do(jobs, workers, say)
    found.retaught = [shares[0] for shares in retaught.values()]


def validate(
    folder: Path,
    scale: Scale,
    model: str,
    settings: Settings,
    workers: int,
    command: str,
    say: Say,
    *,
    force: bool = False,
    others: Sequence[str] = (),
) -> Findings:
    """`others` are further models, which are only set beside real people."""
    outputs.check([folder / TABLE, folder / REPORT], force=force)
    began, identity = time.monotonic(), provenance.identify(model, say)
    surveyed = {provenance.identify(name, say): name for name in (model, *others)}
    # A folder that cannot be written should not cost the whole run.
    write_whole(folder / f".{REPORT}.trial", "").unlink()
    if identity.remote_host:
        say(f"Prompts about generated residents will be sent to {identity.remote_host}.")
    found = Findings(scale, identity, command, [Arm("off", HABIT, HABIT, HABIT)])
    _time_it(found, model, settings, workers, say)
    if identity.name != "none":
        found.arms.append(_taught_arm(found, model, settings, say))
    _run_the_arms(found, workers, say)
    for name in (name for each, name in surveyed.items() if each.name != "none"):
        with closing(on_standard_error()) as progress:
            found.trials.append(people.trial(name, scale, progress))
    found.seconds = time.monotonic() - began
    outputs.write({folder / TABLE: csv_text(found.rows()), folder / REPORT: report.html(found)}, force=force)
    return found

"""Surveys beside real voters: time, distances, intervals, and the fit of the scoring's constants."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.common import case_files
from benchmarks.common.figures import Figure
from citysim_app import Survey
from citysim_app.lab.survey import distances, estimates, inference
from citysim_app.lab.survey.estimates import Estimates, Split
from citysim_app.lab.survey.findings import Findings
from citysim_app.lab.validation import people
from citysim_app.lab.validation.scale import FULL
from citysim_app.surveys import calibration, probes
from citysim_app.surveys.interviewer import Interviewer
from citysim_app.world.core.arrays import Array

VOTERS = Path(__file__).resolve().parents[3] / "shared" / "data" / "people" / "voters_2020.csv"
TUNING, UNSEEN = ("candidate", "god", "presidency"), ("will_vote", "racism", "congress")
ANCHORS, DRAWS, FIRST_SEED = 100, 200, 1000
TEMPERATURES, DOUBTS = (0.5, 0.65, 0.8, 1.0, 1.25, 1.5), (0, 1, 2, 4, 6)


def _distance(found: Estimates, split: Split, predicted: Array) -> float:
    rows = found.answered[split.codes[found.answered] >= 0]
    gaps = np.zeros((len(split.groups), found.options))
    np.add.at(gaps, split.codes[rows], predicted[rows] - found.given(rows))
    return float(np.abs(gaps).sum() / 2 / len(rows))


def tuning_grid(found: Findings) -> dict[tuple[float, float], float]:
    """The distance by party on the tuning questions, for each temperature and doubt."""
    tuning, party = [found.estimates[name] for name in TUNING], found.splits[1]
    return {
        pair: fmean(
            _distance(one, party, calibration.probabilities(one.model.nats, None, *pair)) for one in tuning
        )
        for pair in itertools.product(TEMPERATURES, DOUBTS)
    }


def _unanchored(found: Findings, is_held_to_it: bool) -> Iterator[Figure]:
    by_party = {(one.question, one.method): one.value for one in found.distances if one.split == people.PARTY}
    for label, names in (("unseen", UNSEEN), ("tuning", TUNING)):
        means = {
            method: fmean(by_party[name, method] for name in names)
            for method in (distances.MODEL, distances.UNIFORM, distances.OVERALL, distances.REGRESSION)
        }
        for method, value in means.items():
            most = 100 * means[distances.UNIFORM] if is_held_to_it and method == distances.MODEL else None
            yield Figure(f"{label} questions, by party: {method}", 100 * value, "%", most=most)
    for name in UNSEEN:
        most = 100 * by_party[name, distances.UNIFORM] if is_held_to_it else None
        yield Figure(f"by party: {name}", 100 * by_party[name, distances.MODEL], "%", most=most)


def anchored(found: Findings, names: tuple[str, ...], draws: int = DRAWS) -> Iterator[Figure]:
    gaps: dict[tuple[str, str], list[float]] = {}
    covered: dict[str, list[bool]] = {split.name: [] for split in found.splits}
    worth = []
    for name, seed in itertools.product(names, range(FIRST_SEED, FIRST_SEED + draws)):
        one = found.estimates[name]
        one = replace(one, anchors=estimates.draw_anchors(one.real, ANCHORS, seed))
        worth.append(one.worth)
        without = one.fitted_to_anchors(with_the_model=False)
        for split in found.splits:
            methods = {
                distances.CORRECTED: one.probabilities,
                distances.ANCHORS_ALONE: distances.anchors_alone(one, split.codes),
                distances.ANCHORS_FITTED: without,
            }
            for method, predicted in methods.items():
                gaps.setdefault((split.name, method), []).append(100 * _distance(one, split, predicted))
            for cell in one.cells(split):
                assert isinstance(cell.corrected, inference.Bounds) and cell.real
                truth = cell.real.middle
                covered[split.name] += (
                    (cell.corrected.low <= truth) & (truth <= cell.corrected.high)
                ).tolist()
    for (split_name, method), values in gaps.items():
        most = fmean(gaps[split_name, distances.ANCHORS_ALONE]) if method == distances.CORRECTED else None
        yield Figure(f"{ANCHORS} anchors, {split_name}: {method}", fmean(values), "%", most=most)
    for split_name, hits in covered.items():
        yield Figure(
            f"intervals that cover the truth, {split_name}", 100 * fmean(hits), "%", least=90, most=99
        )
    yield Figure("further real respondents that the model was worth", fmean(worth))


def _measure(model: str, folder: Path) -> Iterator[Figure]:
    is_large, began = model == "large", time.perf_counter()
    if VOTERS.exists():
        survey = Survey(people.HERE / "voter_questions.toml")
        found = survey.run(VOTERS, folder / model, model=model, progress=False).findings
        yield Figure(
            f"{len(found.panel):,} people, six questions", (time.perf_counter() - began) / 60, "min", most=15
        )
        yield from _unanchored(found, is_large)
        yield from anchored(found, UNSEEN)
        grid = tuning_grid(found)
        best = min(grid, key=grid.__getitem__)
        yield Figure(f"tuning questions, at the best temperature and doubt {best}", 100 * grid[best], "%")
    with Interviewer(model) as interviewer:
        cases = [probes.Probe(**case) for case in case_files.read("implied")]
        probed, least = probes.of_questions(interviewer, cases), 85 if is_large else None
        yield Figure(f"{probed.cases} unseen implied answers", 100 * probed.plain, "%", least=least)
        yield Figure("the same, negated", 100 * probed.negated, "%", least=least)
        decided = probes.of_decisions(interviewer)
        yield Figure(f"{decided.cases} implied decisions", 100 * decided.plain, "%")
        yield Figure("the same, worded by negation", 100 * decided.negated, "%")
        for one in people.classics(people.voters()[0], FULL.classic_respondents, interviewer):
            yield Figure(f"{one.title}, people {one.human}: {one.effect}, {one.judged[0]}", one.effect.mean)


def with_small(folder: Path) -> Iterator[Figure]:
    return _measure("small", folder)


def with_large(folder: Path) -> Iterator[Figure]:
    return _measure("large", folder)

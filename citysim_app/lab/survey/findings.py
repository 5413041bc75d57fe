"""All that a survey has found."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from citysim_app.engine.provenance import ModelIdentity
from citysim_app.errors import CitySimError
from citysim_app.lab import intervals
from citysim_app.lab.survey import distances, estimates
from citysim_app.lab.survey.distances import Distance
from citysim_app.lab.survey.estimates import EVERYONE, Cell, Estimates, Split
from citysim_app.surveys import features, fieldwork, probes
from citysim_app.surveys.fieldwork import Fieldwork
from citysim_app.surveys.interviewer import Interviewer
from citysim_app.surveys.panel import Panel
from citysim_app.surveys.questions import Questionnaire
from citysim_app.world.core.arrays import NOTHING

MEAN = "(mean)"
FEWEST_ANCHORS = 2
# A regression on real answers leaves out fields with so many values that these would not do.
REGRESSION_UNKNOWNS = 100


class Change(NamedTuple):
    question: str
    option: str
    before: float
    after: float
    estimate: intervals.Estimate


@dataclass(frozen=True)
class Findings:
    asked: Questionnaire
    work: Fieldwork
    model: ModelIdentity
    probed: probes.Probed
    anchor: int = 0
    seed: int = 0
    is_guessed: bool = False  # A server gave choices, and no probabilities.

    @property
    def panel(self) -> Panel:
        return self.work.panel

    @cached_property
    def splits(self) -> list[Split]:
        return estimates.splits(self.panel)

    @cached_property
    def estimates(self) -> dict[str, Estimates]:
        panel, found = self.panel, {}
        known = features.of(
            features.fitting(panel.fields, REGRESSION_UNKNOWNS)[0] if panel.real else [], len(panel)
        )
        for name, answers in self.work.closed.items():
            anchors = estimates.draw_anchors(panel.real.get(name, np.zeros(0)), self.anchor, self.seed)
            found[name] = Estimates(name, self.asked.questions[name], panel, known, answers, anchors)
        return found

    @cached_property
    def cells(self) -> dict[str, list[Cell]]:
        return {
            name: [cell for split in self.splits for cell in one.cells(split)]
            for name, one in self.estimates.items()
        }

    @cached_property
    def distances(self) -> list[Distance]:
        return [found for one in self.estimates.values() for found in distances.of(one, self.splits)]

    def mean_distance(self, method: str, split: str | None = None) -> float | None:
        """Over the questions, in one split. With none named: over the subgroups, if there are any."""
        scored = [one for one in self.distances if one.method == method]
        splits = {split} if split else {one.split for one in scored} - {EVERYONE} or {EVERYONE}
        values = [one.value for one in scored if one.split in splits]
        return fmean(values) if values else None

    def labels(self, name: str) -> list[str]:
        """Of a cell's values."""
        question = self.asked.questions[name]
        return [*question.answers, *[MEAN] * bool(question.values)]

    def _changes(self) -> Iterator[Change]:
        weights = self.panel.weights[self.panel.latest]
        for name, one in self.estimates.items():
            found = one.probabilities
            found = np.column_stack([found, found @ one.question.values]) if one.question.values else found
            before, after = np.split(found * np.tile(weights, 2)[:, None], 2)
            for label, first, second in zip(self.labels(name), before.T, after.T, strict=True):
                yield Change(
                    name, label, float(first.mean()), float(second.mean()), intervals.estimate(second - first)
                )

    @cached_property
    def changes(self) -> list[Change]:
        """Within each resident, where they were asked twice."""
        return list(self._changes()) if len(self.panel.ticks) == 2 else []


def check_anchors(panel: Panel, anchor: int) -> None:
    if anchor and not panel.real:
        raise CitySimError("Anchors are real answers, and no question has any. Give a question its `column`.")
    if 0 < anchor < FEWEST_ANCHORS:
        raise CitySimError(
            f"One real answer can correct nothing. Use {FEWEST_ANCHORS} or more; 100 is usual."
        )
    counts = {name: int((real != NOTHING).sum()) for name, real in panel.real.items()}
    if anchor > (most := max(counts.values(), default=0)):
        raise CitySimError(
            f"No question has {anchor:,} real answers in {panel.name}. Use up to {most:,} anchors."
        )


def gather(
    panel: Panel,
    asked: Questionnaire,
    interviewer: Interviewer,
    sample: int | None = None,
    anchor: int = 0,
    seed: int = 0,
) -> Findings:
    probed = probes.of_questions(interviewer)
    work = fieldwork.conduct(panel, asked, interviewer, sample, seed)
    return Findings(asked, work, interviewer.model, probed, anchor, seed, interviewer.is_guessing)

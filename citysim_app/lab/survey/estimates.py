"""One closed question: everyone's answers, corrected by any anchors, and their shares by subgroup."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from citysim_app.lab.survey import inference, regression
from citysim_app.lab.survey.inference import Bounds, Help
from citysim_app.surveys.fieldwork import Answers
from citysim_app.surveys.panel import Panel
from citysim_app.surveys.questions import Question
from citysim_app.world.core.arrays import NOTHING, Array

EVERYONE = "everyone"
# Results are not given for fewer, who could be told apart.
SMALLEST_GROUP = 5


class Split(NamedTuple):
    name: str
    codes: Array  # by row; NOTHING for those in no group
    groups: list[str]


class Cell(NamedTuple):
    """Of one group. Each has a value for every option, and then the mean if options are numbers."""

    split: str
    group: str
    people: int
    simulated: Array
    anchors: int
    corrected: Bounds | None
    answered: int
    real: Bounds | None


def splits(panel: Panel) -> list[Split]:
    """Of a panel that was asked twice, the later wave."""
    found = [Split(EVERYONE, np.where(panel.latest, 0, NOTHING), [EVERYONE])]
    for one in panel.by:
        codes, groups = np.where(panel.latest, one.groups[0], NOTHING), one.groups[1]
        sizes = np.bincount(codes[codes != NOTHING], minlength=len(groups))
        if len(kept := np.flatnonzero(sizes >= SMALLEST_GROUP)):
            renumbered = np.where(np.isin(codes, kept), np.searchsorted(kept, codes), NOTHING)
            found.append(Split(one.label, renumbered, [groups[at] for at in kept.tolist()]))
    return found


def draw_anchors(real: Array, count: int, seed: int) -> Array:
    """The same people for every question, as far as they have answered it."""
    lots = np.random.default_rng([seed, 1]).permutation(len(real))
    return np.sort(lots[real[lots] != NOTHING][:count])


@dataclass(frozen=True)
class Estimates:
    name: str
    question: Question
    panel: Panel
    features: Array
    model: Answers
    anchors: Array  # rows

    @property
    def options(self) -> int:
        return len(self.question.answers)

    @cached_property
    def real(self) -> Array:
        return self.panel.real.get(self.name, np.full(len(self.panel), NOTHING))

    @cached_property
    def answered(self) -> Array:
        """Rows."""
        return np.flatnonzero(self.real != NOTHING)

    def given(self, rows: Array) -> Array:
        return np.eye(self.options)[self.real[rows]]

    def fitted_to_anchors(self, *, with_the_model: bool) -> Array:
        anchors, nats = self.anchors, self.model.nats if with_the_model else None
        found = regression.predictions(
            self.features, anchors, self.real[anchors], self.panel.weights, self.options, nats
        )
        found[anchors] = self.given(anchors)
        return found

    @cached_property
    def probabilities(self) -> Array:
        """[row, option], as they are given out."""
        return self.fitted_to_anchors(with_the_model=True) if len(self.anchors) else self.model.probabilities

    @cached_property
    def worth(self) -> float:
        """In real respondents, beside the anchors."""
        weights, rows = self.panel.weights, self.anchors
        helped = inference.help_from(self.given(rows), self.model.probabilities[rows], weights[rows])
        everyone, own = inference.effective(weights), inference.effective(weights[rows])
        return helped.worth(own, max(everyone, own)) * len(rows) / max(own, 1)

    def _with_the_mean(self, shares: Array) -> Array:
        return np.append(shares, shares @ np.array(self.question.values)) if self.question.values else shares

    def _bounds(self, codes: Array, known: Array, *, uses_the_model: bool) -> Iterator[Bounds | None]:
        """For each group, from the real answers of the `known` rows."""
        known, weights = known[codes[known] != NOTHING], self.panel.weights
        parts = [(inference.shares, self.given(known), self.model.probabilities)]
        if self.question.values and len(known):
            expected = self.model.probabilities @ np.array(self.question.values)
            parts.append((inference.means, self.panel.real_values[self.name][known, None], expected[:, None]))
        helps = [
            inference.help_from(real, predicted[known], weights[known], codes[known])
            if uses_the_model
            else Help()
            for _, real, predicted in parts
        ]
        for group in range(codes.max() + 1):
            members, own = np.flatnonzero(codes == group), codes[known] == group
            rows = np.searchsorted(members, known[own])
            found = [
                bounds(real[own], predicted[members], weights[members], rows, helped)
                for (bounds, real, predicted), helped in zip(parts, helps, strict=True)
            ]
            yield Bounds(*map(np.concatenate, zip(*found, strict=True))) if len(known) else None

    def cells(self, split: Split) -> Iterator[Cell]:
        weights = self.panel.weights
        real = self._bounds(split.codes, self.answered, uses_the_model=False)
        anchored = self._bounds(split.codes, self.anchors, uses_the_model=True)
        for number, (group, actual, bounds) in enumerate(zip(split.groups, real, anchored, strict=True)):
            members = split.codes == number
            simulated = self._with_the_mean(
                inference.mean(self.model.probabilities[members], weights[members])
            )
            if bounds:
                # The rows' mean borrows from other groups, so it is closer. A wider interval is still valid.
                middle = self._with_the_mean(inference.mean(self.probabilities[members], weights[members]))
                bounds = Bounds(middle, np.minimum(bounds.low, middle), np.maximum(bounds.high, middle))
            anchors, answered = int(members[self.anchors].sum()), int(members[self.answered].sum())
            is_shown = answered >= (1 if split.name == EVERYONE else SMALLEST_GROUP)
            yield Cell(
                split.name,
                group,
                int(members.sum()),
                simulated,
                anchors,
                bounds,
                answered,
                actual if is_shown else None,
            )

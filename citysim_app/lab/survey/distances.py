"""How far the simulation and its baselines are from people's real shares."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from citysim_app.lab.survey import inference, regression
from citysim_app.lab.survey.estimates import SMALLEST_GROUP, Estimates, Split
from citysim_app.surveys.calibration import distance
from citysim_app.world.core.arrays import NOTHING, Array

RESAMPLES = 200
MODEL, UNIFORM, OVERALL, REGRESSION = "model", "uniform", "overall shares", "regression"
CORRECTED, ANCHORS_ALONE, ANCHORS_FITTED = "model with anchors", "anchors alone", "regression on anchors"


class Distance(NamedTuple):
    question: str
    split: str
    method: str
    people: int
    value: float
    low: float
    high: float


def anchors_alone(found: Estimates, codes: Array) -> Array:
    """By row: the shares among the anchors of its group, or among all of them if it has none."""
    anchors, weights = found.anchors, found.panel.weights
    overall = inference.mean(found.given(anchors), weights[anchors])
    shares = [
        inference.mean(found.given(own), weights[own]) if weights[own].any() else overall
        for own in (anchors[codes[anchors] == group] for group in range(codes.max() + 1))
    ]
    return np.array([*shares, overall])[codes]


def _methods(found: Estimates) -> dict[str, Array]:
    """What each predicts for those with a real answer."""
    rows, weights = found.answered, found.panel.weights
    given = found.given(rows)
    methods = {
        MODEL: found.model.probabilities[rows],
        UNIFORM: np.full(given.shape, 1 / found.options),
        OVERALL: np.broadcast_to(inference.mean(given, weights[rows]), given.shape),
        REGRESSION: regression.cross_validated(
            found.features, rows, found.real[rows], weights, found.options
        ),
    }
    # Anchors cannot be scored against themselves alone.
    if 0 < len(found.anchors) < len(rows):
        methods[CORRECTED] = found.probabilities[rows]
        methods[ANCHORS_FITTED] = found.fitted_to_anchors(with_the_model=False)[rows]
    return methods


def of(found: Estimates, splits: list[Split]) -> Iterator[Distance]:
    """The mean over a split's groups, by their size, with an interval from resampling the respondents."""
    if not found.panel.weights[rows := found.answered].any():
        return
    given, methods = found.given(rows), _methods(found)
    # The first counts everyone once.
    times = np.random.default_rng(0).poisson(1, (RESAMPLES + 1, len(rows))).astype(np.float32)
    times[0] = 1
    times *= found.panel.weights[rows]
    for split in splits:
        codes = split.codes[rows]
        groups = [codes == group for group in np.unique(codes[codes != NOTHING])]
        if not (groups := [own for own in groups if own.sum() >= min(SMALLEST_GROUP, len(rows))]):
            continue
        alone = {ANCHORS_ALONE: anchors_alone(found, split.codes)[rows]} if CORRECTED in methods else {}
        every = methods | alone
        gaps = np.stack([predicted - given for predicted in every.values()], axis=1).reshape(len(rows), -1)
        sums = [(times[:, own] @ gaps[own]).reshape(len(times), len(every), -1) for own in groups]
        counted = np.any(groups, axis=0)
        values = sum(distance(one, np.zeros(1)) for one in sums) / np.maximum(times @ counted, 1e-12)[:, None]
        for method, own in zip(every, np.asarray(values).T, strict=True):
            # Resampling adds noise, and so distance. Only its spread is used.
            low, high = np.percentile(own[1:] - np.median(own[1:]), (2.5, 97.5)) + own[0]
            yield Distance(
                found.name,
                split.name,
                method,
                int(counted.sum()),
                float(own[0]),
                max(float(low), 0),
                min(float(high), 1),
            )

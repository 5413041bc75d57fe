"""A multinomial logit on people's real answers: a baseline, and the way that anchors correct each row."""

import numpy as np

from citysim_app.surveys.calibration import softmax
from citysim_app.world.core.arrays import Array

# One over the variances of the weights, before any answer is seen.
FIELD_PENALTY, MODEL_PENALTY, LEVEL_PENALTY = 3.0, 2.0, 0.1
FOLDS, MOST_ROWS = 5, 10_000


def predictions(
    features: Array, rows: Array, answers: Array, weights: Array, options: int, nats: Array | None = None
) -> Array:
    """For everyone, from the `answers` of some `rows`. A model's `nats` count if those bear them out."""
    from scipy.optimize import minimize  # slow to import

    everyone = np.column_stack([np.ones(len(features)), features - features.mean(axis=0)])
    hints = np.zeros((len(features), options)) if nats is None else nats - nats.mean(axis=0)
    known, own, given = everyone[rows], hints[rows], np.eye(options)[answers]
    penalty = np.array([LEVEL_PENALTY, *[FIELD_PENALTY] * features.shape[1]])[:, None]
    counted = (weights[rows] / max(weights[rows].mean(), 1e-12))[:, None]

    def loss(flat: Array) -> tuple[float, Array]:
        trust, table = flat[0], flat[1:].reshape(-1, options)
        found = softmax(known @ table + trust * own)
        misfit = -(counted * given * np.log(found + 1e-300)).sum()
        errors = counted * (found - given)
        slopes = np.append((errors * own).sum() + MODEL_PENALTY * trust, known.T @ errors + penalty * table)
        return misfit + ((penalty * table**2).sum() + MODEL_PENALTY * trust**2) / 2, slopes

    start = np.zeros(1 + everyone.shape[1] * options)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-8}).x
    return softmax(everyone @ best[1:].reshape(-1, options) + best[0] * hints)


def cross_validated(features: Array, rows: Array, answers: Array, weights: Array, options: int) -> Array:
    """For those rows, each from a fit that has not seen it."""
    order = np.random.default_rng(0).permutation(len(rows))
    found = np.full((len(rows), options), 1 / options)
    for fold in (order[start::FOLDS] for start in range(FOLDS if len(rows) >= FOLDS else 0)):
        rest = order[~np.isin(order, fold)][:MOST_ROWS]
        found[fold] = predictions(features[rows], rest, answers[rest], weights[rows], options)[fold]
    return found

"""A fit to the model's answers for a few profiles, which answers for the rest."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import Array

# A model's answers have no noise but what the fit cannot express, so the lightest is usually chosen.
PENALTIES = 0.03, 0.3, 3.0
MOST_CANDIDATES = 5000


@dataclass(frozen=True)
class Fit:
    nats: Array  # for every row
    left_out: Array  # for each row that was asked: what a fit to the others makes of it


def _with_a_constant(features: Array) -> Array:
    return np.column_stack([np.ones(len(features)), features - features.mean(axis=0)])


def _penalty(size: int, strength: float) -> Array:
    return np.diag([1e-6, *[strength] * (size - 1)])


def worth_asking(features: Array, candidates: Array, count: int, seed: int) -> Array:
    """Rows that between them have every value, and otherwise leave the least doubt about everyone."""
    candidates = np.random.default_rng(seed).permutation(candidates)
    is_flag = np.isin(features, (0, 1)).all(axis=0)
    # However many there are, someone with each rare value stays in the running.
    holders = features[candidates][:, is_flag].argmax(axis=0)
    candidates = candidates[np.union1d(np.arange(min(len(candidates), max(MOST_CANDIDATES, count))), holders)]
    everyone = _with_a_constant(features)
    rows, spread = everyone[candidates], everyone.T @ everyone / len(everyone)
    doubt = np.diag([100.0, *[1 / PENALTIES[1]] * (rows.shape[1] - 1)])
    flags, chosen = features[candidates][:, is_flag] > 0, list[int]()
    for _ in range(min(count, len(candidates))):
        pulled = rows @ doubt
        own = 1 + (pulled * rows).sum(axis=1)
        gain = ((pulled @ spread) * pulled).sum(axis=1) / own
        if (is_new := flags[:, ~flags[chosen].any(axis=0)].any(axis=1)).any():
            gain[~is_new] = -1
        gain[chosen] = -2
        # Rounded, so that a tie falls the same way on every machine.
        chosen.append(best := int(gain.round(9).argmax()))
        doubt = doubt - np.outer(pulled[best], pulled[best]) / own[best]
    return np.sort(candidates[chosen])


def fit(features: Array, asked: Array, nats: Array) -> Fit:
    """Ridge regression, with the penalty that best predicts answers that are left out."""
    everyone, fits = _with_a_constant(features), []
    known = everyone[asked]
    for strength in PENALTIES:
        solver = np.linalg.solve(known.T @ known + _penalty(known.shape[1], strength), known.T)
        freedom = np.maximum(1 - np.einsum("af,fa->a", known, solver), 1e-9)
        errors = (nats - known @ solver @ nats) / freedom[:, None]
        # The median, since someone who alone has a value cannot be predicted under any penalty.
        fits.append((float(np.median((errors**2).sum(axis=1))), solver, errors))
    _, solver, errors = min(fits, key=lambda one: one[0])
    return Fit(everyone @ (solver @ nats), nats - errors)

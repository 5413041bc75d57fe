"""Profiles as numbers, for the fits that are made to a model's answers and to people's."""

import numpy as np

from citysim_app.surveys.panel import MOST_GROUPS, Field
from citysim_app.world.core.arrays import NOTHING, Array

MOST_FEATURES = 300


def width(one: Field) -> int:
    codes, names = one.levels
    gaps = bool((codes == NOTHING).any())
    return (2 if one.is_numeric and len(names) > MOST_GROUPS else len(names)) + gaps


def fitting(fields: list[Field], room: int) -> tuple[list[Field], list[Field]]:
    """Those that reach prompts, less those with the most values until the rest fit; and those left out."""
    kept = sorted((one for one in fields if one.in_prompts and width(one) > 1), key=width)
    left_out = []
    while unknowns(kept) > room or sum(map(width, kept)) > MOST_FEATURES:
        left_out.append(kept.pop())
    return kept, left_out


def unknowns(fields: list[Field]) -> int:
    return sum(width(one) - (not one.is_numeric or len(one.levels[1]) <= MOST_GROUPS) for one in fields)


def _columns(one: Field) -> Array:
    codes, names = one.levels
    gaps = [codes == NOTHING] * bool((codes == NOTHING).any())
    if not one.is_numeric or len(names) <= MOST_GROUPS:
        return np.column_stack([codes[:, None] == np.arange(len(names)), *gaps])
    # By rank, so that one huge income does not decide the slope.
    counts = np.bincount(codes[codes != NOTHING])
    rank = np.append(2 * (counts.cumsum() - counts / 2) / counts.sum() - 1, 0)[codes]
    return np.column_stack([rank, rank**2, *gaps])


def of(fields: list[Field], rows: int) -> Array:
    """[row, feature]"""
    return np.column_stack([np.zeros((rows, 0)), *map(_columns, fields)]).astype(np.float32)

"""Residents by sex, age, employment and custom fields, and weighted means over them."""

import math

import numpy as np

from citysim_app.scenarios.formulas.expressions import Words
from citysim_app.world.core.arrays import NOTHING, NOWHERE, Array
from citysim_app.world.residents import fields
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents

MOST_GROUPS = 20
AGE_BANDS = (ADULT_AGE, 35, 50, RETIREMENT_AGE)

# For each resident id, a place among the names of the groups, or NOTHING.
Split = tuple[Array, list[str]]


def splits(world: World) -> dict[str, Split]:
    """Taken at the start of a run, so that a condition cannot move anyone from one group to another."""
    age, ends = Residents(world).age, AGE_BANDS
    bands = [f"{low} to {high - 1}" for low, high in zip((0, *ends[:-1]), ends, strict=True)]
    work = np.where(Residents(world).workplace == NOWHERE, 1, 0)
    found: dict[str, Split] = {
        "sex": (np.where(Residents(world).female, 0, 1), ["female", "male"]),
        "age": (np.searchsorted(ends, age, "right"), [*bands, f"{ends[-1]} and over"]),
        "employment": (
            np.where(age < ADULT_AGE, 2, np.where((age >= RETIREMENT_AGE) & (work == 1), 3, work)),
            ["in work", "out of work", "child", "retired"],
        ),
    }
    for field in fields.listed(world):
        codes, names = fields.groups(world, field.name)
        codes, held = Words(codes, tuple(names)).held_by(world.living)
        if len(held) <= MOST_GROUPS and field.name != fields.SURVEY_WEIGHT:
            found[field.name] = codes, list(held)
    return found


def mean(values: Array, weights: Array) -> float:
    """Summed exactly, so that it is the same on every processor."""
    known = ~np.isnan(values)
    total = math.fsum(weights[known].tolist())
    return math.fsum((values[known] * weights[known]).tolist()) / total if total else math.nan


def means(values: Array, weights: Array, split: Split) -> dict[str, tuple[float, int]]:
    """Those who came after the split are in no group."""
    codes = np.append(split[0], np.full(len(values) - len(split[0]), NOTHING))
    members = {name: (codes == code) & ~np.isnan(values) for code, name in enumerate(split[1])}
    return {name: (mean(values[who], weights[who]), int(who.sum())) for name, who in members.items()}

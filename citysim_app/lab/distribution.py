"""Who has how much: inequality, and the share of income that goes on food."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.economy import households
from citysim_app.world.state.world import World

FIFTHS = 5


def gini(values: Array) -> float:
    """0 when all have the same, and nearly 1 when one has everything. Debts count as nothing."""
    ordered = np.sort(np.maximum(values, 0)).astype(float)
    ranks = 2 * np.arange(1, len(ordered) + 1) - len(ordered) - 1
    return float(ranks @ ordered / (len(ordered) * ordered.sum())) if ordered.any() else 0.0


def per_head(world: World, of_households: Array) -> Array:
    """For each living resident, an equal share of their household's."""
    household = world.people.household[world.living]
    return of_households[household] / world.households.size[household]


def income_gini(world: World) -> float:
    return gini(per_head(world, world.households.income_cents))


def wealth_gini(world: World) -> float:
    return gini(per_head(world, households.wealth_cents(world)))


def food_shares(world: World) -> list[float]:
    """Of income after tax, eating out included, for each fifth of residents from the poorest up."""
    income, food = (
        per_head(world, world.households.income_cents),
        per_head(world, world.households.food_cents),
    )
    fifths = np.array_split(np.argsort(income, kind="stable"), FIFTHS)
    return [float(food[fifth].sum() / max(income[fifth].sum(), 1)) for fifth in fifths]

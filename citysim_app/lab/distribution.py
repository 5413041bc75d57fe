"""Who has how much: inequality, and the share of income that goes on food."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Households

FIFTHS = 5


def gini(values: Array) -> float:
    """0 when all have the same, and nearly 1 when one has everything. Debts count as nothing."""
    ordered = np.sort(np.maximum(values, 0)).astype(float)
    ranks = 2 * np.arange(1, len(ordered) + 1) - len(ordered) - 1
    return float(ranks @ ordered / (len(ordered) * ordered.sum())) if ordered.any() else 0.0


def income_gini(world: World) -> float:
    """Each resident has an equal share of their household's, here and below."""
    own = Households.of(world, world.living)
    return gini(own.income_cents / own.size)


def wealth_gini(world: World) -> float:
    own = Households.of(world, world.living)
    return gini(own.wealth_cents / own.size)


def food_shares(world: World) -> list[float]:
    """Of income after tax, eating out included, for each fifth of residents from the poorest up."""
    own = Households.of(world, world.living)
    income, food = own.income_cents / own.size, own.food_cents / own.size
    fifths = np.array_split(np.argsort(income, kind="stable"), FIFTHS)
    return [float(food[fifth].sum() / max(income[fifth].sum(), 1)) for fifth in fifths]

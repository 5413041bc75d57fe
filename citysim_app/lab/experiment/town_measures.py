"""The measures that every run has, with a scenario or without. Each is a mean over residents."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.economy import jobs
from citysim_app.world.residents import stories
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Households, Knowledge, Residents


@dataclass(frozen=True)
class TownMeasure:
    about: str
    # By resident id; NaN for those to whom it does not apply.
    values: Callable[[World], Array]


def _unemployed(world: World) -> Array:
    values = np.full(world.population, np.nan)
    values[jobs.of_working_age(world)] = 0
    values[jobs.unemployed(world)] = 1
    return values


def _savings(world: World) -> Array:
    return Residents(world).savings_cents / np.maximum(Households.of(world).size, 1) / 100


def _believed(world: World) -> Array:
    table = Knowledge(world)
    return ((table.story != NOTHING) & (table.belief >= stories.CERTAIN)).sum(axis=1)


TOWN_MEASURES = {
    "town_mood": TownMeasure("Mood, in points", lambda world: Residents(world).mood),
    "town_friends": TownMeasure("Friends and kin of a resident", lambda world: Residents(world).friend_count),
    "town_stories_believed": TownMeasure("Stories that a resident believes", _believed),
    "town_savings": TownMeasure("A resident's share of their household's savings, in dollars", _savings),
    "town_unemployment": TownMeasure("Share of those of working age who have no job", _unemployed),
    "town_illness": TownMeasure("Share who are ill", lambda world: Residents(world).ill),
}


def by_resident(world: World) -> dict[str, Array]:
    return {
        name: np.where(Residents(world).present, measure.values(world), np.nan)
        for name, measure in TOWN_MEASURES.items()
    }

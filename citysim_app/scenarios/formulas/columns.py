"""What a formula can say of every resident, and of the town, in any world."""

from collections.abc import Callable
from typing import Any

import numpy as np

from citysim_app.scenarios.formulas.expressions import Words
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.economy import jobs
from citysim_app.world.money import prices
from citysim_app.world.residents import needs
from citysim_app.world.rules.catalogue import ADULT_AGE, NEEDS, TRAITS, UNITS_PER_POINT
from citysim_app.world.state.world import World
from citysim_app.world.views import population
from citysim_app.world.views.ground import Places
from citysim_app.world.views.population import Households, Residents
from citysim_app.world.views.town import Town, in_readers_units

Column = Callable[[World], Any]


def _ids(world: World) -> Array:
    return np.arange(world.population)


def _activity(world: World) -> Words:
    of_pastimes = [pastime.activity for pastime in world.rules.pastimes] + ["travel"]
    words = tuple(dict.fromkeys(of_pastimes))
    codes = np.array([words.index(activity) for activity in of_pastimes])
    return Words(codes[np.where(Residents(world).travelling, NOTHING, Residents(world).pastime)], words)


def _trait(number: int) -> Column:
    return lambda world: Residents(world).traits[:, number]


def _need(number: int) -> Column:
    return lambda world: needs.levels(world, _ids(world), world.tick)[:, number] / UNITS_PER_POINT


COLUMNS: dict[str, Column] = {
    "id": _ids,
    "name": lambda world: Words(Residents(world).given_name, tuple(population.names(world))),
    "age": lambda world: Residents(world).age,
    "sex": lambda world: Words(Residents(world).female.astype(np.int64), ("male", "female")),
    "adult": lambda world: Residents(world).age >= ADULT_AGE,
    "household": lambda world: Residents(world).household,
    "head": lambda world: Households.of(world).head == _ids(world),
    "partner": lambda world: Residents(world).partner,
    "home_x": lambda world: Places(world).cell[Residents(world).home] % world.width,
    "home_y": lambda world: Places(world).cell[Residents(world).home] // world.width,
    "x": lambda world: Residents(world).cell % world.width,
    "y": lambda world: Residents(world).cell // world.width,
    **{name: _trait(number) for number, name in enumerate(TRAITS)},
    **{name: _need(number) for number, name in enumerate(NEEDS)},
    "mood": lambda world: Residents(world).mood,
    "health": lambda world: Residents(world).health,
    "ill": lambda world: Residents(world).ill,
    "standing": lambda world: Residents(world).standing,
    "friends": lambda world: Residents(world).friend_count,
    "acquaintances": lambda world: Residents(world).acquaintance_count,
    "job": lambda world: Words(Residents(world).job, tuple(job.title for job in world.rules.jobs)),
    "employed": lambda world: (Residents(world).job != NOTHING) & (Residents(world).age >= ADULT_AGE),
    "unemployed": lambda world: np.isin(_ids(world), jobs.unemployed(world)),
    "skill": lambda world: Residents(world).skill,
    "wage": lambda world: prices.own_wage_cents(world, _ids(world)) / 100,
    "income": lambda world: Households.of(world).income_cents / 100,
    "savings": lambda world: Residents(world).savings_cents / 100,
    "wealth": lambda world: Households.of(world).wealth_cents / 100,
    "arrears": lambda world: Households.of(world).arrears_cents / 100,
    "activity": _activity,
    "pastime": lambda world: Words(
        Residents(world).pastime, tuple(entry.key for entry in world.rules.pastimes)
    ),
    "minutes_at_it": lambda world: world.tick - Residents(world).started_tick,
    "talking_with": lambda world: np.where(Residents(world).talking, Residents(world).chat_partner, NOBODY),
    "hour": lambda world: clock.minute_of_day(world.tick) / clock.HOUR,
    "day": lambda world: clock.day_number(world.tick) + 1,
    "weekday": lambda world: Words(np.asarray(clock.weekday(world.tick)), clock.WEEKDAYS),
}


def town_figures(world: World) -> dict[str, float]:
    """The last row of days.csv, in its units; money also in cents. Before the first night, all are NaN."""
    kept = Town(world).last_day
    return kept | {name: float(value) for name, value in in_readers_units(kept).items()}

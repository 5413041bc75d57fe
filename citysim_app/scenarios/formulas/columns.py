"""What a formula can say of every resident, in any world."""

from collections.abc import Callable
from typing import Any

import numpy as np

from citysim_app.scenarios.formulas.expressions import Words
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.economy import households, jobs
from citysim_app.world.money import prices
from citysim_app.world.residents import mood, needs, ties
from citysim_app.world.rules.rulebook import ADULT_AGE, NEEDS, TRAITS, UNITS_PER_POINT
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World

Column = Callable[[World], Any]


def _ids(world: World) -> Array:
    return np.arange(world.population)


def _household_dollars(cents: Column) -> Column:
    return lambda world: cents(world)[world.people.household] / 100


def _activity(world: World) -> Words:
    of_pastimes = [pastime.activity for pastime in world.rules.pastimes] + ["travel"]
    words = tuple(dict.fromkeys(of_pastimes))
    codes = np.array([words.index(activity) for activity in of_pastimes])
    return Words(codes[np.where(world.doing.travelling, NOTHING, world.doing.pastime)], words)


def where_now(world: World) -> Array:
    return np.where(world.doing.travelling, NOWHERE, world.doing.place)


def _trait(number: int) -> Column:
    return lambda world: world.people.traits[:, number]


def _need(number: int) -> Column:
    return lambda world: needs.levels(world, _ids(world), world.tick)[:, number] / UNITS_PER_POINT


COLUMNS: dict[str, Column] = {
    "id": _ids,
    "name": lambda world: Words(world.people.given_name, tuple(world.names.text)),
    "age": lambda world: world.people.age,
    "sex": lambda world: Words(world.people.female.astype(np.int64), ("male", "female")),
    "adult": lambda world: world.people.age >= ADULT_AGE,
    "household": lambda world: world.people.household,
    "head": lambda world: world.households.head[world.people.household] == _ids(world),
    "partner": lambda world: world.kin.partner,
    "home_x": lambda world: world.places.cell[world.people.home] % world.width,
    "home_y": lambda world: world.places.cell[world.people.home] // world.width,
    "x": lambda world: world.walks.cell % world.width,
    "y": lambda world: world.walks.cell // world.width,
    **{name: _trait(number) for number, name in enumerate(TRAITS)},
    **{name: _need(number) for number, name in enumerate(NEEDS)},
    "mood": lambda world: mood.points(world, _ids(world)),
    "health": lambda world: world.health.points,
    "ill": lambda world: world.health.stage == Illness.ILL,
    "standing": lambda world: world.civics.standing,
    "friends": lambda world: ties.is_friendship(world, slice(None)).sum(axis=1),
    "acquaintances": lambda world: (world.ties.strength > 0).sum(axis=1),
    "job": lambda world: Words(world.routines.job, tuple(job.title for job in world.rules.jobs)),
    "employed": lambda world: (world.routines.job != NOTHING) & (world.people.age >= ADULT_AGE),
    "unemployed": lambda world: np.isin(_ids(world), jobs.unemployed(world)),
    "skill": lambda world: world.careers.skill / prices.SKILL_POINT,
    "wage": lambda world: prices.own_wage_cents(world, _ids(world)) / 100,
    "income": _household_dollars(lambda world: world.households.income_cents),
    "savings": _household_dollars(
        lambda world: households.savings_cents(world, np.arange(len(world.households)))
    ),
    "wealth": _household_dollars(households.wealth_cents),
    "arrears": _household_dollars(lambda world: world.households.arrears_cents),
    "activity": _activity,
    "pastime": lambda world: Words(world.doing.pastime, tuple(entry.key for entry in world.rules.pastimes)),
    "minutes_at_it": lambda world: world.tick - world.doing.started_tick,
    "talking_with": lambda world: np.where(world.chats.until_tick > world.tick, world.chats.partner, NOBODY),
    "hour": lambda world: clock.minute_of_day(world.tick) / clock.HOUR,
    "day": lambda world: clock.day_number(world.tick) + 1,
    "weekday": lambda world: Words(np.asarray(clock.weekday(world.tick)), clock.WEEKDAYS),
}

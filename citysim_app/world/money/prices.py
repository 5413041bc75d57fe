"""What things cost: wages, supplies, imports and rents."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.town import effects, events_now, policies, seasons

HOURS_A_DAY, WORK_DAYS = 8, 5
SKILL_POINT = 100
PRICE_INDEX_BASE = 10_000


def workers(world: World) -> Array:
    return np.flatnonzero((world.routines.workplace != NOWHERE) & (world.people.age >= ADULT_AGE))


def worth_percent(world: World, residents: Array, jobs: Array) -> Array:
    """What someone makes, and is paid, against an ordinary worker."""
    pay = np.array([job.pay for job in world.rules.jobs])[jobs]
    return pay * (75 + world.careers.skill[residents].astype(np.int64) // (2 * SKILL_POINT)) // 100


def wage_cents(world: World, residents: Array, places: Array, jobs: Array) -> Array:
    """Before tax. It is paid in equal parts on all seven days."""
    earned = world.premises.wage_cents[places] * worth_percent(world, residents, jobs) // 100
    return np.maximum(earned, policies.value(world, "minimum_wage") * 100 * HOURS_A_DAY) * WORK_DAYS // 7


def own_wage_cents(world: World, residents: Array) -> Array:
    place, job = world.routines.workplace[residents], world.routines.job[residents]
    employed = (place != NOWHERE) & (world.people.age[residents] >= ADULT_AGE)
    return wage_cents(world, residents, place, job) * employed


def going_wage_cents(world: World) -> int:
    """The mean of what firms pay for an ordinary day's work."""
    place = world.routines.workplace[workers(world)]
    rates = world.premises.wage_cents[place[world.premises.trading[place]]]
    return int(rates.sum() // len(rates)) if len(rates) else world.rules.constants.base_wage_cents


def supplies_cents(world: World, places: Array) -> Array:
    columns, kind = world.rules.trade_columns, world.places.kind[places]
    dearness = events_now.percent_by_place(world, "costs")[places]
    food_percent = dearness * seasons.harvest_price_percent(world) // 100
    return columns.supplies_cents[kind] * np.where(columns.food[kind], food_percent, 100) // 100


def charge_cents(world: World, places: Array) -> Array:
    """The pollution charge on a unit."""
    columns, kind = world.rules.trade_columns, world.places.kind[places]
    fouling = (columns.smoke[kind] > 0) & ~world.premises.filtered[places]
    return columns.price_cents[kind] * policies.value(world, "pollution_charge") // 100 * fouling


def usual_meal_cents(world: World) -> int:
    return next(trade.price_cents for trade in world.rules.trades if trade.larder)


def imported_meal_cents(world: World) -> int:
    is_usual = not effects.under_way(world, "costs")
    supplies = 100 if is_usual else int(events_now.percent_by_place(world, "costs").min())
    dearness = world.rules.constants.import_price_percent * supplies * seasons.harvest_price_percent(world)
    return max(usual_meal_cents(world) * dearness // 10**6, 1)


def rent_cents(world: World, homes: Array) -> Array:
    """For a bed and a night."""
    asked, cap = world.premises.price_cents[homes], policies.value(world, "rent_cap") * 100
    return np.minimum(asked, cap) if cap else asked


def rent_due_cents(world: World, households: Array) -> Array:
    home = world.people.home[world.households.head[households]]
    owner = world.premises.owner[home]
    their_own = (owner >= 0) & (world.people.household[owner] == households)
    return rent_cents(world, home) * world.households.size[households] * ~their_own


def meal_cents(world: World) -> int:
    """At the markets on average or, if that is less, from out of town."""
    markets = world.premises.trading & world.rules.trade_columns.larder[world.places.kind]
    local = np.minimum(world.premises.price_cents[markets], imported := imported_meal_cents(world))
    return int(local.sum() // len(local)) if len(local) else imported


def index(world: World) -> int:
    """What residents' usual basket costs, rent included."""
    columns, residents = world.rules.trade_columns, world.living
    usual = 100 * world.rules.constants.bed_rent_cents
    rents = rent_cents(world, world.people.home[residents])
    now = 100 * int(rents.sum()) // len(rents) if len(rents) else usual
    for kind in np.flatnonzero(columns.usual_demand):
        asked = world.premises.price_cents[world.premises.trading & (world.places.kind == kind)]
        price = asked.sum() // len(asked) if len(asked) else columns.price_cents[kind]
        now += columns.usual_demand[kind] * (meal_cents(world) if columns.larder[kind] else price)
        usual += columns.usual_demand[kind] * columns.price_cents[kind]
    return int(PRICE_INDEX_BASE * now // usual)

"""Landlords set rents, and tenants decide whether to stay, move house or leave town."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import homes, households, jobs
from citysim_app.world.life import departures
from citysim_app.world.money import prices
from citysim_app.world.residents.experiences import experience_at_home
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import arbitration, effects

KEEP, RAISE, LOWER = range(3)
STAY, MOVE, LEAVE = range(3)
CONTENT, CROWDED, IN_ARREARS, WITHOUT_WORK = range(4)
REVIEW_DAYS = 28


def review(world: World) -> None:
    day, table = clock.day_number(world.tick), world.households
    let = np.flatnonzero((world.places.beds > 0) & (world.premises.owner != NOBODY))
    let = let[((let + day) % REVIEW_DAYS == 0) & ~effects.touched(world, "price")[let]]
    simple_kinds.ask(world, RENT, world.premises.owner[let], let)
    everyone = households.active(world)
    heads = table.head[everyone].astype(np.int64)
    every = np.where(_trouble(world, heads, heads) == CONTENT, 4 * REVIEW_DAYS, 14)
    look_around(world, heads[(everyone + day) % every == 0])


def look_around(world: World, heads: Array, minutes: int = simple_kinds.MINUTES_TO_DECIDE) -> None:
    size = world.households.size[world.people.household[heads]]
    simple_kinds.ask(world, MOVING, heads, homes.view(world, heads, size), minutes)


def _weigh_rent(world: World, landlords: Array, home: Array) -> simple_kinds.Weights:
    constants, free = world.rules.constants, homes.free_beds(world)
    beds = world.places.beds * world.places.standing
    # What tenants would put up with: it follows wages, and falls by 3% for each 1% of beds that are free.
    bearable = constants.bed_rent_cents * prices.going_wage_cents(world) // constants.base_wage_cents
    bearable = bearable * max(130 - 300 * int(free.sum()) // max(int(beds.sum()), 1), 60) // 100
    rent, theirs = world.premises.price_cents[home], world.premises.owner[home] == landlords
    uncapped = rent == prices.rent_cents(world, home)
    # A block of flats counts as full, or as hard to let, by its share of free beds.
    full = free[home] <= beds[home] // 12
    hard_to_let = free[home] > np.maximum(beds[home] // 6, 1)
    could_rise = uncapped & full & (rent < bearable)
    could_fall = (hard_to_let | (rent > bearable)) & (rent * 2 > bearable)
    return 100 * theirs, 80 * (theirs & could_rise), 60 * (theirs & could_fall)


def _apply_rent(world: World, landlords: Array, action: Array, home: Array) -> None:
    step = 2 * world.rules.constants.small_step_percent
    percent = np.array([0, step, -step])[action]
    world.premises.price_cents[home] += world.premises.price_cents[home] * percent // 100
    tenants = households.active(world)
    address = world.people.home[world.households.head[tenants]]
    dearer = np.isin(address, home[action == RAISE]) & (prices.rent_due_cents(world, tenants) > 0)
    experience_at_home(world, tenants[dearer], "rent_rose", place=address[dearer])


def _trouble(world: World, heads: Array, subjects: Array) -> Array:
    household, home = world.people.household[heads], world.people.home[heads]
    idle = jobs.unemployed(world)
    patience = world.rules.constants.patience_days * clock.DAY
    idle = idle[world.careers.jobless_since_tick[idle] < world.tick - patience]
    earners = np.concatenate([prices.workers(world), world.premises.owner[world.premises.trading]])
    has_income = np.isin(household, world.people.household[earners])
    no_work = np.isin(household, world.people.household[idle]) & ~has_income
    crowded = world.places.members[home] > world.places.beds[home]
    in_arrears = world.households.arrears_cents[household] > 7 * prices.rent_due_cents(world, household)
    return np.select([no_work, in_arrears, crowded], [WITHOUT_WORK, IN_ARREARS, CROWDED], CONTENT)


def _weigh_moving(world: World, heads: Array, home: Array) -> simple_kinds.Weights:
    household, trouble = world.people.household[heads], _trouble(world, heads, home)
    is_head = world.households.head[household] == heads
    fits = (home != NOWHERE) & (home != world.people.home[heads])
    fits &= homes.free_beds(world)[home] >= world.households.size[household]
    cost_now = homes.cost_cents(world, heads, world.people.home[heads])
    worth_it = (100 - world.rules.constants.worth_moving_percent) * cost_now
    cheaper = 100 * homes.cost_cents(world, heads, home) < worth_it
    better = (trouble == CROWDED) | (cheaper & (prices.rent_due_cents(world, household) > 0))
    is_last = world.households.size[household] == len(world.living)
    return 100, 150 * (fits & better & is_head), 25 * ((trouble >= IN_ARREARS) & is_head & ~is_last)


def _apply_moving(world: World, heads: Array, action: Array, home: Array) -> None:
    movers, home = heads[action == MOVE], home[action == MOVE]
    household = world.people.household[movers]
    size, beds = world.households.size[household], homes.free_beds(world)[home]
    won = arbitration.award(world, "last flat", movers, home, beds, size, whole=True) > 0
    homes.move(world, household[won], home[won])
    experience_at_home(world, household[~won], "home_went_elsewhere", place=home[~won])
    look_around(world, movers[~won], 2 * clock.HOUR)
    departures.move_away(world, homes.members_of(world, world.people.household[heads[action == LEAVE]]))


_LET = simple_kinds.facet(
    "let", ("is full", "has empty rooms"), lambda world, landlords, home: homes.free_beds(world)[home] > 0
)
_TROUBLE = simple_kinds.facet(
    "trouble",
    (
        "has seen a cheaper home",
        "lives in a crowded house",
        "cannot pay the rent",
        "cannot find work in this town",
    ),
    _trouble,
)
RENT = simple_kinds.register(
    "rent",
    ("leave the rent as it is", "raise the rent", "lower the rent"),
    (_LET,),
    _weigh_rent,
    _apply_rent,
    about=wording.place_name,
)
MOVING = simple_kinds.register(
    "moving",
    ("stay put", "move to another house", "move to another town"),
    (_TROUBLE,),
    _weigh_moving,
    _apply_moving,
    about=lambda world, home: "" if home == NOWHERE else wording.place_name(world, home),
)

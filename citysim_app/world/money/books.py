"""How firms stand, from their last seven days."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import Array, sum_by
from citysim_app.world.money import prices
from citysim_app.world.state.city_tables import WEEK
from citysim_app.world.state.world import World

ORDINARY_SHIFT_MINUTES = 450


class Books(NamedTuple):
    staff: Array
    wage_bill_cents: Array  # a day
    capacity: Array  # units a week
    asked: Array
    margin_percent: Array  # of the price, on a unit made at full stretch
    profit_cents: Array  # a week
    busy: Array  # more is asked for than they can make or supply
    sold_out: Array
    well_stocked: Array
    idle_staff: Array  # how many could go without losing a sale


def staff_counts(world: World) -> Array:
    return np.bincount(world.routines.workplace[prices.workers(world)], minlength=len(world.places))


def wage_bills_cents(world: World) -> Array:
    workers = prices.workers(world)
    return sum_by(world.routines.workplace[workers], prices.own_wage_cents(world, workers), len(world.places))


def units_made(world: World, workers: Array, minutes: Array) -> Array:
    """By place, in hundredths."""
    effort = minutes * prices.worth_percent(world, workers, world.routines.job[workers])
    by_place = sum_by(world.routines.workplace[workers], effort, len(world.places))
    value = by_place * world.rules.constants.base_wage_cents
    return value // (ORDINARY_SHIFT_MINUTES * world.rules.trade_columns.labour_cents[world.places.kind])


def usual_output(world: World) -> Array:
    """By place, in hundredths of a unit a day, if nobody is away."""
    workers = prices.workers(world)
    minutes = world.routines.shift_minutes[workers] * np.bitwise_count(world.routines.work_days[workers])
    return units_made(world, workers, minutes.astype(np.int64)) // WEEK


def most_staff(world: World, places: Array) -> Array:
    """A firm can outgrow the posts that its map gives it by half, if there is room."""
    posts = world.places.posts[places]
    return np.minimum(posts + np.maximum((posts + 1) // 2, 1), world.places.capacity[places])


def of(world: World, firms: Array) -> Books:
    table, staff, bill = world.premises, staff_counts(world)[firms], wage_bills_cents(world)[firms]
    capacity = np.maximum(usual_output(world)[firms] * WEEK // 100, 1)
    asked, sold = table.asked[firms].sum(axis=1), table.sold[firms].sum(axis=1)
    price = table.price_cents[firms]
    if_staffed = world.rules.trade_columns.labour_cents[world.places.kind[firms]] * table.wage_cents[firms]
    labour = np.where(staff, bill * WEEK // capacity, if_staffed // world.rules.constants.base_wage_cents)
    cost = prices.supplies_cents(world, firms) + prices.charge_cents(world, firms) + labour
    running_low = table.stock[firms] * WEEK < asked * 2
    return Books(
        staff=staff,
        wage_bill_cents=bill,
        capacity=capacity,
        asked=asked,
        margin_percent=100 * (price - cost) // np.maximum(price, 1),
        profit_cents=table.profit_cents[firms].sum(axis=1),
        busy=(asked * 100 > capacity * 102) | (running_low & (asked > sold)),
        sold_out=running_low & (asked * 100 > sold * 115),
        well_stocked=table.stock[firms] * WEEK >= asked * 3,
        idle_staff=np.maximum(capacity * 97 // 100 - asked, 0) * staff // capacity,
    )

"""Buying: what a visit costs, what is in the larder, and how both weigh on what to do next."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.money import ledger, prices
from citysim_app.world.residents.experiences import experience
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.town import arbitration, events_now

MEALS_A_DAY = 4
HOARDED_DAYS = 10


def _affordable(world: World, buyers: Array, units: Array, price: Array | int) -> Array:
    household = world.people.household[buyers]
    purse = ledger.cash(world, household)
    return arbitration.award(world, "purse", buyers, household, purse, units * price) // price


@for_each
def _sell(world: World, who: int, shop: int, wanted: int, got: int) -> None:
    table, homes, household = world.premises, world.households, world.people.household[who]
    cents, columns, kind = got * table.price_cents[shop], world.rules.trade_columns, world.places.kind[shop]
    ledger.pay(world, homes.account[household], table.account[shop], cents)
    table.stock[shop] -= got
    table.asked_today[shop] += wanted
    table.sold_today[shop] += got
    table.takings_today_cents[shop] += cents
    homes.food_today_cents[household] += cents * columns.food[kind]


def buy(world: World, buyers: Array, shops: Array, units: Array) -> tuple[Array, Array]:
    """Returns the units that each could pay for, and those that they got."""
    wanted = _affordable(world, buyers, units, world.premises.price_cents[shops])
    got = arbitration.award(world, "last loaf", buyers, shops, world.premises.stock[shops], wanted)
    _sell(world, buyers, shops, wanted, got)
    return wanted, got


def import_meals(world: World, buyers: Array, meals: Array, price: int) -> None:
    table, household = world.households, world.people.household[buyers]
    meals = _affordable(world, buyers, meals, price)
    ledger.pay(world, table.account[household], ledger.OUTSIDE, meals * price)
    np.add.at(table.meals, household, meals)
    np.add.at(table.food_today_cents, household, meals * price)


def nearest_market(world: World, residents: Array) -> Array:
    kind = next(trade.at for trade in world.rules.trades if trade.larder)
    return places.nearby(world, kind)[world.people.home[residents], 0]


def order_goods(world: World, heads: Array, cents: Array) -> None:
    """What the town does not make comes through the market, which keeps a cut, or else by post."""
    table, market = world.premises, nearest_market(world, heads)
    local = (market != NOWHERE) & table.trading[market]
    purse = world.households.account[world.people.household[heads]]
    cut = cents * local * world.rules.constants.resale_margin_percent // 100
    ledger.pay(world, purse, ledger.OUTSIDE, cents - cut)
    ledger.pay(world, purse[local], table.account[market[local]], cut[local])
    np.add.at(table.resold_today_cents, market[local], cents[local])


@for_each
def meals_short(world: World, household: int, days: int) -> int:
    return max(days * MEALS_A_DAY * world.households.size[household] - world.households.meals[household], 0)


@for_each
def _eat_or_buy(world: World, who: int) -> bool:
    """A meal at home comes out of the larder. Says whether they buy something."""
    doing, columns, place = world.doing, world.rules.pastime_columns, world.doing.place[who]
    if columns.from_larder[doing.pastime[who]]:
        world.households.meals[world.people.household[who]] -= 1
    if place == NOWHERE or not world.premises.trading[place]:
        return False
    treats = doing.visiting[who] and world.rules.trade_columns.most_a_visit[world.places.kind[place]] > 0
    return treats or columns.paid_for[doing.pastime[who]]


@for_each
def _basket(world: World, who: int, shop: int, imported_meal_cents: int) -> int:
    table, columns, constants = world.households, world.rules.trade_columns, world.rules.constants
    household, kind, price = (
        world.people.household[who],
        world.places.kind[shop],
        world.premises.price_cents[shop],
    )
    if columns.larder[kind]:
        days = constants.larder_days + HOARDED_DAYS * (table.hoarding_until_tick[household] > world.tick)
        return meals_short(world, household, days) * (price <= imported_meal_cents)
    to_spend = (
        table.pocket_cents[household] * constants.spent_a_visit_percent // (100 * table.size[household])
    )
    return min(max(to_spend // price, 1), columns.most_a_visit[kind])


@for_each
def _take_home(world: World, who: int, shop: int, wanted: int, got: int) -> bool:
    """Says whether they came to buy, and found nothing left."""
    household = world.people.household[who]
    if world.rules.trade_columns.larder[world.places.kind[shop]]:
        world.households.meals[household] += got
    else:
        world.households.pocket_cents[household] -= got * world.premises.price_cents[shop]
    return wanted > 0 and got == 0 and world.rules.pastime_columns.paid_for[world.doing.pastime[who]]


def serve(world: World, begun: Array) -> Array:
    """Meals are eaten and visits paid for. Returns those who came to buy and found nothing left."""
    buyers = begun[_eat_or_buy(world, begun)]
    _at_the_stalls(world, begun)
    if not len(buyers):
        return buyers
    shops = world.doing.place[buyers]
    units = _basket(world, buyers, shops, prices.imported_meal_cents(world))
    too_late = _take_home(world, buyers, shops, *buy(world, buyers, shops, units))
    experience(world, buyers[too_late], "sold_out", place=shops[too_late])
    return buyers[too_late]


def _at_the_stalls(world: World, begun: Array) -> None:
    for kind, event in events_now.under_way(world):
        if kind.stall_price_percent and kind.pastime:
            there = world.doing.place[begun] == world.events.place[event]
            buyers = begun[there & (world.doing.pastime[begun] == world.rules.pastime_ids[kind.pastime])]
            meals = meals_short(world, world.people.household[buyers], 2 * world.rules.constants.larder_days)
            price = max(prices.usual_meal_cents(world) * kind.stall_price_percent // 100, 1)
            import_meals(world, buyers, meals, price)


@anywhere
def appeal_percent(world: World, who: int, shop: int, imported_meal_cents: int) -> int:
    """What price, pocket, stock and larder make of a visit. 100 is usual."""
    columns, table, household = world.rules.trade_columns, world.households, world.people.household[who]
    kind, price, size = (
        world.places.kind[shop],
        max(world.premises.price_cents[shop], 1),
        table.size[household],
    )
    if world.premises.stock[shop] <= 0 or ledger.cash(world, household) < price:
        return 0
    if not columns.larder[kind]:
        in_pocket = min(max(100 * table.pocket_cents[household] // (8 * size * price), 10), 110)
        value = min(max(100 * columns.price_cents[kind] // price, 25), 150)
        return in_pocket * value // 100 * (table.pocket_cents[household] >= price)
    days_of_food = table.meals[household] // (MEALS_A_DAY * size)
    wanted_days = HOARDED_DAYS if table.hoarding_until_tick[household] > world.tick else 2
    errand = 220 if days_of_food < wanted_days else 100 if days_of_food < 4 else 40
    # Nobody goes for groceries that they could order more cheaply.
    return errand * (price <= imported_meal_cents)

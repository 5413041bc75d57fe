"""Buying: what a visit costs, what is in the larder, and how both weigh on what to do next."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE, Array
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


def buy(world: World, buyers: Array, shops: Array, units: Array) -> tuple[Array, Array]:
    """Returns the units that each could pay for, and those that they got."""
    table, household = world.premises, world.people.household[buyers]
    price = table.price_cents[shops]
    wanted = _affordable(world, buyers, units, price)
    got = arbitration.award(world, "last loaf", buyers, shops, table.stock[shops], wanted)
    ledger.pay(world, world.households.account[household], table.account[shops], got * price)
    np.subtract.at(table.stock, shops, got)
    np.add.at(table.asked_today, shops, wanted)
    np.add.at(table.sold_today, shops, got)
    np.add.at(table.takings_today_cents, shops, got * price)
    is_food = world.rules.trade_columns.food[world.places.kind[shops]]
    np.add.at(world.households.food_today_cents, household, got * price * is_food)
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


def meals_short(world: World, households: Array, days: Array | int) -> Array:
    table = world.households
    return np.maximum(days * MEALS_A_DAY * table.size[households] - table.meals[households], 0)


def serve(world: World, begun: Array) -> Array:
    """Meals are eaten and visits paid for. Returns those who came to buy and found nothing left."""
    doing, columns, table = world.doing, world.rules.trade_columns, world.households
    eating_in = begun[world.rules.pastime_columns.from_larder[doing.pastime[begun]]]
    np.subtract.at(table.meals, world.people.household[eating_in], 1)
    _at_the_stalls(world, begun)
    place = doing.place[begun]
    came_to_buy = world.rules.pastime_columns.paid_for[doing.pastime[begun]]
    treats = doing.visiting[begun] & (columns.most_a_visit[world.places.kind[place]] > 0)
    buying = (came_to_buy | treats) & (place != NOWHERE) & world.premises.trading[place]
    if not buying.any():
        return begun[:0]
    buyers, shops, came_to_buy = begun[buying], place[buying], came_to_buy[buying]
    household = world.people.household[buyers]
    kind, price = world.places.kind[shops], world.premises.price_cents[shops]
    percent = world.rules.constants.spent_a_visit_percent
    to_spend = table.pocket_cents[household] * percent // (100 * table.size[household])
    hoarding = table.hoarding_until_tick[household] > world.tick
    groceries = meals_short(world, household, world.rules.constants.larder_days + HOARDED_DAYS * hoarding)
    groceries *= price <= prices.imported_meal_cents(world)
    for_larder = columns.larder[kind]
    units = np.where(for_larder, groceries, np.clip(to_spend // price, 1, columns.most_a_visit[kind]))
    wanted, got = buy(world, buyers, shops, units)
    np.add.at(table.meals, household, got * for_larder)
    np.subtract.at(table.pocket_cents, household, got * price * ~for_larder)
    too_late = came_to_buy & (wanted > 0) & (got == 0)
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


def appeal_percent(world: World, residents: Array, shops: Array) -> Array:
    """For rows of shops: what price, pocket, stock and larder make of a visit. 100 is usual."""
    columns, table = world.rules.trade_columns, world.households
    household, kind = world.people.household[residents, None], world.places.kind[shops]
    price, size = np.maximum(world.premises.price_cents[shops], 1), table.size[household]
    in_pocket = np.clip(100 * table.pocket_cents[household] // (8 * size * price), 10, 110)
    treat = in_pocket * np.clip(100 * columns.price_cents[kind] // price, 25, 150) // 100
    days_of_food = table.meals[household] // (MEALS_A_DAY * size)
    errand = np.where(days_of_food < 2, 220, np.where(days_of_food < 4, 100, 40))
    errand = np.where(
        (table.hoarding_until_tick[household] > world.tick) & (days_of_food < HOARDED_DAYS), 220, errand
    )
    possible = (world.premises.stock[shops] > 0) & (ledger.cash(world, household) >= price)
    # Nobody goes for groceries that they could order more cheaply.
    errand = errand * (price <= prices.imported_meal_cents(world))
    return np.where(columns.larder[kind], errand, treat * (table.pocket_cents[household] >= price)) * possible

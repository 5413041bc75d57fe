"""The town's figures for a day."""

import numpy as np

from citysim_app.world.civic import movements
from citysim_app.world.economy import jobs
from citysim_app.world.money import bank, ledger, prices
from citysim_app.world.state.city_tables import Illness
from citysim_app.world.state.world import World

DAYS_KEPT = 3650


def close_the_day(world: World) -> None:
    table, residents = world.days, world.living
    wages = prices.own_wage_cents(world, prices.workers(world))
    air = world.premises.foul_air[world.people.home[residents]]
    now = {
        "tick": world.tick,
        "residents": len(residents),
        "working_age": len(jobs.of_working_age(world)),
        "unemployed": len(jobs.unemployed(world)),
        "price_index": prices.index(world),
        "food_price_cents": prices.meal_cents(world),
        "mean_wage_cents": wages.sum() // max(len(wages), 1),
        "firms": world.premises.trading.sum(),
        "treasury_cents": world.accounts.cents[ledger.TREASURY],
        "deposits_cents": bank.deposits_cents(world),
        "loans_cents": bank.loans_cents(world),
        "ill": np.count_nonzero(world.health.stage == Illness.ILL),
        "in_movements": movements.sizes(world).sum(),
        "foul_air": 100 * int(air.sum()) // max(len(air), 1),
    }
    for name, value in now.items():
        getattr(table, name)[-1] = value
    table.append(1)
    table.keep(np.arange(len(table)) >= len(table) - DAYS_KEPT - 1)

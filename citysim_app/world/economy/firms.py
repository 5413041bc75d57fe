"""A firm's night: what was made and sold, wages, profit, credit, and going bankrupt."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array, sum_by
from citysim_app.world.daily import closures
from citysim_app.world.economy import jobs
from citysim_app.world.money import bank, books, ledger, prices
from citysim_app.world.money.ledger import OUTSIDE, TREASURY, VAULT
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social.announcements import announce
from citysim_app.world.state import wording
from citysim_app.world.state.city_tables import WEEK
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now, policies

# However cheap a firm is, the outside world takes no more than this percentage of its usual order.
MOST_ORDERS_PERCENT = 400


def trading(world: World) -> Array:
    return np.flatnonzero(world.premises.trading)


def _whole(world: World, purpose: str, firms: Array, hundredths: Array) -> Array:
    """Rounded by lot, so that a small firm's fractions are not always lost."""
    return (hundredths + world.draw(purpose, firms) % 100) // 100


def _outside_orders(world: World, firms: Array) -> Array:
    usual = world.rules.trade_columns.price_cents[world.places.kind[firms]]
    table, thousandths = world.premises, np.full(len(firms), 1000)
    for _ in range(world.rules.constants.outside_elasticity):
        thousandths = np.minimum(thousandths * usual // table.price_cents[firms], 10 * MOST_ORDERS_PERCENT)
    percent = events_now.percent_by_place(world, "orders")[firms]
    return _whole(world, "orders", firms, table.outside_orders[firms] * thousandths * percent // 100_000)


def _borrow(world: World, firms: Array, needed: Array, wage_bill: Array) -> None:
    table = world.premises
    credit = world.rules.constants.firm_credit_days * wage_bill - table.debt_cents[firms]
    wanted = np.maximum(np.minimum(needed - ledger.till(world, firms), credit), 0)
    table.debt_cents[firms] += bank.lend(world, table.account[firms], wanted)


def close_the_day(world: World) -> None:
    table, columns, firms = world.premises, world.rules.trade_columns, trading(world)
    kind, today, account = world.places.kind[firms], clock.weekday(world.tick), table.account[firms]
    workers = prices.workers(world)
    workers = workers[table.trading[world.routines.workplace[workers]]]
    wages = prices.own_wage_cents(world, workers) * (world.careers.striking_until_tick[workers] < world.tick)
    bill = sum_by(world.routines.workplace[workers], wages, len(table))[firms]

    could_make = books.units_made(world, workers, world.careers.minutes_today[workers].astype(np.int64))
    could_make = could_make * events_now.percent_by_place(world, "output") // 100
    could_make = _whole(world, "output", firms, could_make[firms])
    orders, daily_demand = _outside_orders(world, firms), table.asked[firms].sum(axis=1) // WEEK + 1
    wanted = world.rules.constants.stock_days * daily_demand + orders
    made = np.clip(wanted - table.stock[firms], 0, could_make)
    supply = events_now.percent_by_place(world, "harvest")[firms]
    made = np.where(columns.food[kind] & (supply < 100), np.minimum(made, could_make * supply // 100), made)
    supplies, charge = prices.supplies_cents(world, firms), prices.charge_cents(world, firms)
    # Residents come first: the outside world gets what tomorrow's customers will not need.
    kept_back = 3 * table.takings_cents[firms].sum(axis=1) // (2 * WEEK * table.price_cents[firms])
    exported = np.clip(table.stock[firms] + made - kept_back, 0, orders)
    ledger.pay(world, OUTSIDE, account, exported * table.price_cents[firms])

    costs = made * (supplies + charge) + bill
    _borrow(world, firms, costs, books.wage_bills_cents(world)[firms])
    broke = ledger.till(world, firms) < costs
    # A firm that cannot pay everyone pays each the same share, its staff first.
    share = np.minimum(1000 * ledger.till(world, firms) // np.maximum(bill, 1), 1000)
    share_by_place = sum_by(firms, share, len(table))
    employer = world.routines.workplace[workers]
    paid = wages * share_by_place[employer] // 1000
    ledger.pay_income(world, table.account[employer], workers, paid, policies.value(world, "tax"))
    for payee, due in ((OUTSIDE, made * supplies), (TREASURY, made * charge)):
        ledger.pay(world, account, payee, np.minimum(due, ledger.till(world, firms)))

    table.stock[firms] += made - exported
    sold, takings = table.sold_today[firms] + exported, table.takings_today_cents[firms]
    table.made[firms, today], table.sold[firms, today] = made, sold
    table.asked[firms, today], table.takings_cents[firms, today] = table.asked_today[firms] + orders, takings
    revenue = takings + exported * table.price_cents[firms]
    table.profit_cents[firms, today] = revenue - sold * (supplies + charge) - bill
    resold = table.resold_today_cents[firms]
    table.profit_cents[firms, today] += resold * world.rules.constants.resale_margin_percent // 100
    takings += resold
    table.resold_today_cents[:] = 0
    table.asked_today[:] = table.sold_today[:] = table.takings_today_cents[:] = 0
    world.days.output_cents[-1] += (made * (columns.price_cents - columns.supplies_cents)[kind]).sum()
    world.days.shop_takings_cents[-1] = takings.sum()
    world.record_for_town("price", place=firms, price=table.price_cents[firms], sold=sold, takings=takings)
    _pay_owners(world, firms[~broke])
    for firm in firms[broke].tolist():
        cause = experience(world, table.owner[[firm]], "bankrupt", place=firm)
        staff = wind_up(world, firm, cause)
        announce(world, "bankruptcy", f"{wording.place_name(world, firm)} has gone bankrupt.", staff, firm)


def _pay_owners(world: World, firms: Array) -> None:
    table = world.premises
    reserve = world.rules.constants.firm_cash_days * books.wage_bills_cents(world)[firms]
    spare = ledger.till(world, firms) - reserve
    repaid = np.clip(spare, 0, table.debt_cents[firms])
    ledger.pay(world, table.account[firms], VAULT, repaid)
    table.debt_cents[firms] -= repaid
    dividend = np.maximum(spare - repaid, 0) // 14
    ledger.pay_income(world, table.account[firms], table.owner[firms], dividend, policies.value(world, "tax"))


def wind_up(world: World, firm: int, cause: int = NOTHING) -> Array:
    """The bank takes what it can, and the owner keeps anything left. Returns who worked there."""
    table, one = world.premises, np.array([firm])
    ledger.pay(world, table.account[one], VAULT, np.minimum(ledger.till(world, one), table.debt_cents[one]))
    owner = table.owner[firm]
    keeper = TREASURY if owner == NOBODY else world.households.account[world.people.household[owner]]
    ledger.pay(world, table.account[one], keeper, ledger.till(world, one))
    table.trading[firm], table.owner[firm] = False, NOBODY
    table.debt_cents[firm] = table.stock[firm] = table.staff_wanted[firm] = table.made[firm] = 0
    staff = np.flatnonzero(world.routines.workplace == firm)
    jobs.dismiss(world, staff, "laid_off", cause)
    closures.refresh(world)
    return staff


def open_books(world: World, firms: Array, daily_units: Array) -> None:
    """Start trading at the usual price, as though the last week had been an ordinary one."""
    table, price = world.premises, world.rules.trade_columns.price_cents[world.places.kind[firms]]
    table.trading[firms], table.price_cents[firms] = True, price
    table.asked[firms] = table.sold[firms] = table.made[firms] = daily_units[:, None]
    table.profit_cents[firms], table.takings_cents[firms] = (daily_units * price // 10)[:, None], 0
    table.stock[firms] = daily_units * world.rules.constants.stock_days

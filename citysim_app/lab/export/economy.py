"""The files about money. Amounts are in dollars."""

import numpy as np

from citysim_app.engine.city import City
from citysim_app.lab.export.rows import DAYS_A_YEAR, Rows, dollars, from_columns, ids, journal_rows
from citysim_app.world.economy import households, jobs
from citysim_app.world.money import books, ledger, prices
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.population import Households, Residents
from citysim_app.world.views.town import in_readers_units


def _goods_by_place(world: World) -> list[str | None]:
    goods = [None if trade is None else trade.key for trade in world.rules.trade_columns.trades]
    return [goods[kind] for kind in Places(world).kind.tolist()]


def days(city: City) -> Rows:
    return from_columns(**in_readers_units(city.town.days))


def purses(city: City) -> Rows:
    world, own = city.world, households.active(city.world)
    table = Households(world, own)
    return from_columns(
        id=own,
        head=table.head,
        size=table.size,
        home=Residents(world).home[table.head],
        income=dollars(table.income_cents * DAYS_A_YEAR),
        rent=dollars(prices.rent_due_cents(world, own) * DAYS_A_YEAR),
        food=dollars(table.food_cents * DAYS_A_YEAR),
        cash=dollars(ledger.cash(world, own)),
        deposit=dollars(table.deposit_cents),
        loan=dollars(table.loan_cents),
        arrears=dollars(table.arrears_cents),
        wealth=dollars(table.wealth_cents),
    )


def firms(city: City) -> Rows:
    world, trading = city.world, np.flatnonzero(Places(city.world).trading)
    table, goods = Places(world, trading), _goods_by_place(world)
    return from_columns(
        place=trading,
        name=table.name,
        good=[goods[place] for place in trading.tolist()],
        owner=ids(table.owner),
        price=dollars(table.price_cents),
        wage=dollars(table.wage_cents),
        staff=books.staff_counts(world)[trading],
        vacancies=jobs.vacancies(world)[trading],
        stock=table.stock,
        sold_last_week=table.sold_last_week,
        profit_last_week=dollars(table.profit_last_week_cents),
        cash=dollars(ledger.till(world, trading)),
        debt=dollars(table.debt_cents),
        filtered=table.filtered,
    )


def sales(city: City) -> Rows:
    yield "tick", "place", "good", "price", "sold", "takings"
    goods, columns = _goods_by_place(city.world), ("tick", "place", "price", "sold", "takings")
    for tick, place, price_cents, sold, takings_cents in journal_rows(city, "price", *columns):
        yield tick, place, goods[place], price_cents / 100, sold, takings_cents / 100

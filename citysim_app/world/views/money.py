"""Read-only views of a household's money and of a firm. Amounts are in cents; flows are for a day."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY
from citysim_app.world.economy import households, jobs
from citysim_app.world.money import books, ledger, prices
from citysim_app.world.state.world import World


@dataclass(frozen=True)
class Money:
    wage_cents: int  # their own, before tax; the rest is their household's
    household_size: int
    income_cents: int  # after tax, a mean of about two weeks
    rent_cents: int
    food_cents: int
    cash_cents: int
    deposit_cents: int
    loan_cents: int
    arrears_cents: int
    wealth_cents: int
    meals_in_larder: int
    owns: tuple[int, ...]  # places


@dataclass(frozen=True)
class Firm:
    good: str
    owner: int
    price_cents: int
    wage_cents: int  # for an ordinary day's work
    stock: int
    staff: int
    vacancies: int
    sold_last_week: int
    profit_last_week_cents: int
    cash_cents: int
    debt_cents: int
    filtered: bool
    on_strike: bool


def money_of(world: World, resident: int) -> Money | None:
    """None for someone who has gone."""
    if not world.people.present[resident]:
        return None
    table, own = world.households, int(world.people.household[resident])
    return Money(
        wage_cents=int(prices.own_wage_cents(world, np.array([resident]))[0]),
        household_size=int(table.size[own]),
        income_cents=int(table.income_cents[own]),
        rent_cents=int(prices.rent_due_cents(world, np.array([own]))[0]),
        food_cents=int(table.food_cents[own]),
        cash_cents=int(ledger.cash(world, np.array(own))),
        deposit_cents=int(table.deposit_cents[own]),
        loan_cents=int(table.loan_cents[own]),
        arrears_cents=int(table.arrears_cents[own]),
        wealth_cents=int(households.wealth_cents(world)[own]),
        meals_in_larder=max(int(table.meals[own]), 0),
        owns=tuple(np.flatnonzero(world.premises.owner == resident).tolist()),
    )


def firm_at(world: World, place: int) -> Firm | None:
    table, trade = world.premises, world.rules.trade_columns.trades[world.places.kind[place]]
    if trade is None or not table.trading[place] or table.owner[place] == NOBODY:
        return None
    staff = world.routines.workplace == place
    return Firm(
        good=trade.key,
        owner=int(table.owner[place]),
        price_cents=int(table.price_cents[place]),
        wage_cents=int(table.wage_cents[place]),
        stock=int(table.stock[place]),
        staff=int(books.staff_counts(world)[place]),
        vacancies=int(jobs.vacancies(world)[place]),
        sold_last_week=int(table.sold[place].sum()),
        profit_last_week_cents=int(table.profit_cents[place].sum()),
        cash_cents=int(ledger.till(world, np.array(place))),
        debt_cents=int(table.debt_cents[place]),
        filtered=bool(table.filtered[place]),
        on_strike=bool((world.careers.striking_until_tick[staff] > world.tick).any()),
    )

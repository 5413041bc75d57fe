"""Prices, staff, bankruptcy and founding."""

import numpy as np
import pytest

from citysim_app.world.commands import Configure, SetPolicy
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions
from citysim_app.world.economy import firms, jobs, owners
from citysim_app.world.money import bank, books, ledger, prices
from citysim_app.world.space import places
from citysim_app.world.step import invariants
from citysim_app.world.views.place import Place
from tests.helpers import (
    asked,
    cash_of,
    chronicled,
    decide,
    experiences_of,
    living_alone,
    offered,
    set_balance,
    set_cash,
    settle,
    staff_of,
    twin,
)

SAME, UP_A_LITTLE, UP_SHARPLY, DOWN_A_LITTLE, SLASH = range(5)


@pytest.fixture
def factory(town):
    return places.find(town, "workshop")


def make_busy(world, firm):
    world.premises.asked[firm] *= 3
    world.premises.stock[firm] = 0


def test_a_firm_that_has_sold_out_is_reviewed_at_once_and_can_only_raise_its_price(town, factory):
    owner, price = town.premises.owner[factory], town.premises.price_cents[factory]
    Configure(constants={"price_review_days": 1000}).apply(town)
    owners.review(town)
    assert (owner, factory) not in asked(town, owners.PRICING)
    questions.withdraw(town, owners.PRICING, town.living)
    make_busy(town, factory)
    town.tick = clock.DAY
    owners.review(town)
    town.tick = 0
    assert asked(town, owners.PRICING) == [(owner, factory)]
    assert offered(town, owners.PRICING, owner, factory) == {UP_A_LITTLE, UP_SHARPLY}
    settle(town, owners.PRICING, UP_SHARPLY)
    assert (
        town.premises.price_cents[factory] == price * (100 + town.rules.constants.large_step_percent) // 100
    )


def test_a_quiet_firm_with_a_huge_margin_can_only_cut_its_price(town, factory):
    owner = town.premises.owner[factory]
    town.premises.price_cents[factory], town.premises.asked[factory] = 10_000, 1
    assert offered(town, owners.PRICING, owner, factory) == {SLASH}
    decide(town, owners.PRICING, owner, factory, SLASH)
    assert town.premises.price_cents[factory] == 10_000 - 100 * town.rules.constants.large_step_percent


def test_only_the_owner_has_a_say(town, factory):
    stranger = next(who for who in town.adults if who != town.premises.owner[factory])
    assert offered(town, owners.PRICING, stranger, factory) == set()
    assert offered(town, owners.STAFFING, stranger, factory) == set()


def test_a_market_never_charges_more_than_imports_cost(town):
    market = places.find(town, "market")
    make_busy(town, market)
    ceiling = prices.imported_meal_cents(town)
    town.premises.price_cents[market] = ceiling * 95 // 100
    decide(town, owners.PRICING, town.premises.owner[market], market, UP_SHARPLY)
    assert town.premises.price_cents[market] == ceiling


def test_doubling_a_price_loses_outside_orders_by_the_elasticity(town, factory):
    town.premises.outside_orders[factory] = 64_000
    Configure(constants={"outside_elasticity": 3}).apply(town)
    dear = twin(town)
    dear.premises.price_cents[factory] *= 2
    for world in (town, dear):
        firms.close_the_day(world)
    assert (town.premises.asked[factory, 0], dear.premises.asked[factory, 0]) == (640, 80)


def test_goods_are_made_only_by_those_who_come_to_work(town, factory):
    town.premises.stock[factory] = 0
    idle = twin(town)
    town.careers.minutes_today[staff_of(town, factory)] = 450
    for world in (town, idle):
        firms.close_the_day(world)
    table = town.premises
    assert idle.premises.made[factory, 0] == 0 < table.made[factory, 0]
    assert table.made[factory, 0] == table.sold[factory, 0] + table.stock[factory]


def test_a_busy_firm_advertises_and_takes_someone_on(town, factory):
    seeker = staff_of(town, places.find(town, "office"))[:1]
    jobs.dismiss(town, seeker)
    town.premises.staff_wanted[:], before = books.staff_counts(town), len(staff_of(town, factory))
    make_busy(town, factory)
    decide(town, owners.STAFFING, town.premises.owner[factory], factory, owners.HIRE)
    assert np.flatnonzero(jobs.vacancies(town)).tolist() == [factory]
    jobs.make_offers(town, seeker)
    settle(town, jobs.JOB, jobs.TAKE)
    assert len(staff_of(town, factory)) == before + 1
    assert town.rules.jobs[town.routines.job[seeker[0]]].at == "workshop"


def test_a_firm_without_orders_lays_off_a_few_at_a_time(town, factory):
    staff = staff_of(town, factory)
    town.premises.asked[factory] = 0
    decide(town, owners.STAFFING, town.premises.owner[factory], factory, owners.LAY_OFF)
    gone = np.setdiff1d(staff, staff_of(town, factory))
    assert len(gone) == 1 + len(staff) // 8
    assert set(gone) <= set(jobs.unemployed(town))
    assert all(experiences_of(town, who) == ["laid_off"] for who in gone)
    assert jobs.vacancies(town)[factory] == 0


def test_a_losing_firm_can_cut_pay_and_its_staff_resent_it(town, factory):
    staff, pay = staff_of(town, factory), town.rules.topic_ids["the pay"]
    town.premises.profit_cents[factory], town.premises.wage_cents[factory] = -100, 10_000
    town.opinions.of_topic[:, pay] = 0
    decide(town, owners.STAFFING, town.premises.owner[factory], factory, owners.CUT_PAY)
    assert town.premises.wage_cents[factory] == 10_000 - 100 * town.rules.constants.small_step_percent
    assert np.flatnonzero(town.opinions.of_topic[:, pay] < 0).tolist() == staff.tolist()


def run_dry(world, firm, cents):
    world.tick, world.premises.outside_orders[firm] = 1, 0
    set_balance(world, world.premises.account[firm], cents)
    firms.close_the_day(world)
    world.tick = 0


def test_a_firm_with_an_empty_till_borrows_its_wages(town, factory):
    run_dry(town, factory, 0)
    assert town.premises.trading[factory]
    assert town.premises.debt_cents[factory] == books.wage_bills_cents(town)[factory]


def test_a_firm_without_cash_or_credit_pays_what_it_can_and_goes_bankrupt(town, factory):
    Configure(constants={"firm_credit_days": 0}).apply(town)
    SetPolicy(lever="tax", value=0).apply(town)
    owner, staff = town.premises.owner[factory], staff_of(town, factory)
    single = np.setdiff1d(np.intersect1d(staff, living_alone(town)), town.premises.owner)[:1]
    cash, wage = cash_of(town, single), prices.own_wage_cents(town, single)
    run_dry(town, factory, books.wage_bills_cents(town)[factory] // 2 + 1)
    assert cash_of(town, single) - cash == wage // 2
    assert (Place(town, factory).firm, len(staff_of(town, factory))) == (None, 0)
    assert not places.is_open(town, np.array([factory]), 180)
    assert "bankrupt" in experiences_of(town, owner)
    assert all("laid_off" in experiences_of(town, who) for who in staff)
    assert len(chronicled(town, "bankruptcy")) == 1
    assert invariants.broken(town) == []


def test_the_bank_is_paid_before_the_owner_of_a_firm_that_is_wound_up(town, factory):
    owner = town.premises.owner[factory]
    set_balance(town, town.premises.account[factory], 1000)
    town.premises.debt_cents[factory], vault, cash = 700, bank.vault_cents(town), cash_of(town, owner)
    firms.wind_up(town, factory)
    assert (bank.vault_cents(town) - vault, cash_of(town, owner) - cash) == (700, 300)


def test_one_of_those_who_want_an_empty_shop_opens_it_with_savings_and_a_loan(town):
    cafe, hopefuls = places.find(town, "cafe"), living_alone(town)[:3]
    firms.wind_up(town, cafe)
    set_cash(town, hopefuls, 10**7)
    set_balance(town, ledger.VAULT, 10**8)
    decide(town, owners.VENTURE, hopefuls, cafe, owners.YES)
    firm = Place(town, cafe).firm
    assert [who for who in hopefuls if cash_of(town, who) < 10**7] == [firm.owner]
    assert firm.cash_cents == 2 * firm.debt_cents == 2 * (10**7 - cash_of(town, firm.owner))
    assert firm.vacancies > 0
    assert places.is_open(town, np.array([cafe]), 180)
    assert experiences_of(town, firm.owner)[-1] == "founded"

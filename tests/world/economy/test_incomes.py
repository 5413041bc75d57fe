"""Wages, tax, benefits, rent and the household's budget."""

import numpy as np
import pytest

from citysim_app.world.civic import government
from citysim_app.world.commands import SetPolicy
from citysim_app.world.core import clock
from citysim_app.world.economy import firms, homes, households, jobs
from citysim_app.world.life import letting
from citysim_app.world.money import ledger, prices
from citysim_app.world.space import places
from citysim_app.world.step import invariants
from tests.helpers import (
    cash_of,
    decide,
    experiences_of,
    living_alone,
    offered,
    set_balance,
    set_cash,
    staff_of,
    town_of,
)


def gain(world, residents, night):
    before = cash_of(world, residents)
    night(world)
    return cash_of(world, residents) - before


@pytest.fixture
def worker(town):
    """Alone in their household, owning nothing, in an ordinary job at $140 a day."""
    who = next(
        who
        for who in living_alone(town)
        if who not in town.premises.owner
        and town.routines.workplace[who] >= 0
        and town.premises.trading[town.routines.workplace[who]]
    )
    town.routines.job[who], town.careers.skill[who] = town.rules.job_ids["machinist"], 5000
    town.premises.wage_cents[town.routines.workplace[who]] = 14_000
    town.tick = 1
    return who


@pytest.mark.parametrize(("tax", "kept"), [(0, 10_000), (25, 7500), (70, 3000)])
def test_five_days_wages_are_paid_over_seven_less_tax(town, worker, tax, kept):
    SetPolicy(lever="tax", value=tax).apply(town)
    assert gain(town, worker, firms.close_the_day) == kept
    assert town.accounts.cents[ledger.TREASURY] == town.days.tax_cents[-1]
    assert (town.days.tax_cents[-1] > 0) == (tax > 0)


def test_the_minimum_wage_lifts_only_those_below_it(town, worker):
    wages = []
    for dollars in (0, 17, 35):
        SetPolicy(lever="minimum_wage", value=dollars).apply(town)
        wages += prices.own_wage_cents(town, np.array([worker])).tolist()
    assert wages == [10_000, 10_000, 35 * 100 * 8 * 5 // 7]
    assert prices.own_wage_cents(town, prices.workers(town)).min() == wages[-1]


def test_strikers_are_not_paid(town, worker):
    town.careers.striking_until_tick[worker] = clock.DAY
    assert gain(town, worker, firms.close_the_day) == 0


def test_benefit_is_for_the_jobless_and_basic_income_for_every_adult(town, worker):
    SetPolicy(lever="benefit", value=40).apply(town)
    assert gain(town, worker, government.close_the_day) == 0
    SetPolicy(lever="basic_income", value=7).apply(town)
    assert gain(town, worker, government.close_the_day) == 700
    jobs.dismiss(town, np.array([worker]))
    assert gain(town, worker, government.close_the_day) == 4700
    town.people.age[worker] = 66
    assert gain(town, worker, government.close_the_day) == 700 + town.rules.constants.pension_cents


def test_the_treasury_pays_public_staff_and_child_benefit_but_not_pensions(town):
    for lever in ("tax", "benefit"):
        SetPolicy(lever=lever, value=0).apply(town)
    government.close_the_day(town)
    staff = np.concatenate([staff_of(town, place) for place in np.flatnonzero(~town.premises.trading)])
    children = len(town.living) - len(town.adults)
    spent = prices.own_wage_cents(town, staff).sum() + children * town.rules.constants.child_benefit_cents
    assert -town.accounts.cents[ledger.TREASURY] == town.days.public_spending_cents[-1] == spent
    assert set(staff_of(town, places.find(town, "school"))) <= set(staff)


def test_a_town_deep_in_debt_pays_four_fifths(town, worker):
    SetPolicy(lever="basic_income", value=10).apply(town)
    town.days.public_spending_cents[-1] = 100_000
    town.days.append(1)
    set_balance(town, ledger.TREASURY, -100_000 * (town.rules.constants.austerity_days + 1))
    assert gain(town, worker, government.close_the_day) == 800


@pytest.mark.parametrize(("cap", "rent"), [(0, 1500), (20, 1500), (4, 400)])
def test_rent_goes_to_the_landlord_up_to_the_cap(town, worker, cap, rent):
    home = town.people.home[worker]
    landlord = next(who for who in living_alone(town) if town.people.home[who] != home)
    town.premises.owner[town.places.beds > 0] = -1
    town.premises.owner[home], town.premises.price_cents[home] = landlord, 1500
    SetPolicy(lever="rent_cap", value=cap).apply(town)
    SetPolicy(lever="tax", value=0).apply(town)
    assert prices.rent_due_cents(town, town.people.household[[worker]]) == rent
    town.households.income_cents[:] = 0
    households.pay_the_bills(town)
    earned = rent * np.count_nonzero(town.people.home == home)
    assert town.households.income_cents[town.people.household[landlord]] == round(earned / 14)


def test_those_who_own_their_home_pay_no_rent(town, worker):
    town.premises.owner[town.people.home[worker]] = worker
    assert prices.rent_due_cents(town, town.people.household[[worker]]) == 0


def test_the_penniless_fall_behind_on_rent_and_catch_up_later(town, worker):
    table, own = town.households, town.people.household[worker]
    rent = town.premises.price_cents[town.people.home[worker]]
    set_cash(town, worker, 0)
    table.deposit_cents[own] = 0
    for _ in range(2):
        households.pay_the_bills(town)
    assert (table.arrears_cents[own], experiences_of(town, worker)) == (2 * rent, ["behind_on_rent"])
    set_cash(town, worker, 3 * rent + 5)
    households.pay_the_bills(town)
    assert (table.arrears_cents[own], cash_of(town, worker)) == (0, 5)


def test_a_landlord_can_raise_the_rent_of_a_full_house_unless_it_is_capped(town, worker):
    home = town.people.home[worker]
    landlord = next(who for who in town.adults if town.people.home[who] != home)
    town.places.beds[home] = town.places.members[home]
    town.premises.owner[home], town.premises.price_cents[home] = landlord, 500
    assert homes.free_beds(town)[home] == 0
    town.tick = 0
    decide(town, letting.RENT, landlord, home, letting.RAISE)
    assert town.premises.price_cents[home] == 500 + 10 * town.rules.constants.small_step_percent
    assert experiences_of(town, worker) == ["rent_rose"]
    SetPolicy(lever="rent_cap", value=4).apply(town)
    assert letting.RAISE not in offered(town, letting.RENT, landlord, home)


def test_saving_when_nothing_is_spent_anyway_sells_nothing_back_to_the_shops(town_layout):
    town = town_of(town_layout, spending_percent=0, nest_egg_days=3650)
    decide(town, households.BUDGET, town.households.head, -1, households.SAVE)
    set_balance(town, town.premises.account, 0)
    households.pay_the_bills(town)
    assert town.premises.sold_today.min() == 0
    assert town.households.pocket_cents.min() == 0
    assert invariants.broken(town) == []

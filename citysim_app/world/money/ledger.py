"""Accounts, in whole cents. Money only ever moves from one to another, so their sum never changes."""

from typing import Any

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import anywhere, for_each
from citysim_app.world.state.world import World

# Only the first two may be overdrawn. The treasury's overdraft is the town's debt.
OUTSIDE, TREASURY, VAULT = range(3)
# All of it starts in the outside world.
ALL_MONEY_CENTS = 10**14


def begin(world: World) -> None:
    world.accounts.append(VAULT + 1, cents=[ALL_MONEY_CENTS, 0, 0])


def open_accounts(world: World, count: int) -> Array:
    return world.accounts.append(count)


@for_each
def pay(world: World, payer: int, payee: int, cents: int) -> None:
    """The caller has made sure that the payer can afford it."""
    world.accounts.cents[payer] -= cents
    world.accounts.cents[payee] += cents


@anywhere
def cash(world: World, households: Any) -> Any:
    return world.accounts.cents[world.households.account[households]]


def till(world: World, places: Array) -> Array:
    return world.accounts.cents[world.premises.account[places]]


def total(world: World) -> int:
    return int(world.accounts.cents.sum())


def pay_income(
    world: World, payers: Array | int, residents: Array, cents: Array, tax_percent: int = 0
) -> None:
    household, tax = world.people.household[residents], cents * tax_percent // 100
    pay(world, payers, TREASURY, tax)
    pay(world, payers, world.households.account[household], cents - tax)
    np.add.at(world.households.earned_today_cents, household, cents - tax)
    world.days.tax_cents[-1] += tax.sum()

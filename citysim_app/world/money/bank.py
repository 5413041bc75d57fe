"""The town's savings bank. Deposits and loans are claims; only the vault holds money, and it can run out."""

import numpy as np

from citysim_app.world.core.arrays import Array
from citysim_app.world.money import ledger
from citysim_app.world.money.ledger import OUTSIDE, TREASURY, VAULT
from citysim_app.world.residents.experiences import experience_at_home
from citysim_app.world.state.world import World
from citysim_app.world.town import arbitration

# Thousandths of deposits a day: bonds that sell at their full price, and the most that sell at all.
ORDERLY_SALES, MOST_SALES = 8, 30


def vault_cents(world: World) -> int:
    return int(world.accounts.cents[VAULT])


def deposits_cents(world: World) -> int:
    return int(world.households.deposit_cents.sum())


def loans_cents(world: World) -> int:
    return int(world.households.loan_cents.sum() + world.premises.debt_cents.sum())


def capital_cents(world: World) -> int:
    return vault_cents(world) + int(world.town.bonds_cents[0]) + loans_cents(world) - deposits_cents(world)


def _pay_out(world: World, accounts: Array, cents: Array, available: int) -> Array:
    one_queue, supply = np.zeros(len(accounts), np.int64), np.full(len(accounts), available)
    paid = arbitration.award(world, "vault", accounts, one_queue, supply, cents)
    ledger.pay(world, VAULT, accounts, paid)
    return paid


def withdraw(world: World, households: Array, cents: Array) -> Array:
    """As far as their deposits and the vault allow. Returns what each got."""
    table = world.households
    wanted = np.clip(cents, 0, table.deposit_cents[households])
    paid = _pay_out(world, table.account[households], wanted, vault_cents(world))
    table.deposit_cents[households] -= paid
    return paid


def lend(world: World, accounts: Array, cents: Array) -> Array:
    """Returns what each got, for the caller to book. A bank that is short of reserves lends nothing."""
    keep = deposits_cents(world) * world.rules.constants.reserve_percent // 300
    return _pay_out(world, accounts, cents, vault_cents(world) - keep)


def sweep(world: World, households: Array, cash_wanted: Array) -> None:
    """Spare cash repays loans and is saved, unless they distrust the bank. Those who are short draw some."""
    table = world.households
    spare = ledger.cash(world, households) - cash_wanted
    repaid = np.clip(spare, 0, table.loan_cents[households])
    saved = np.maximum(spare - repaid, 0) * (table.wary_until_tick[households] <= world.tick)
    ledger.pay(world, table.account[households], VAULT, repaid + saved)
    table.loan_cents[households] -= repaid
    table.deposit_cents[households] += saved
    withdraw(world, households, -spare)


def close_the_day(world: World) -> bool:
    """Returns whether the bank has failed, and depositors have lost money."""
    constants, table, bonds = world.rules.constants, world.households, world.town.bonds_cents
    table.deposit_cents += table.deposit_cents * constants.deposit_interest_percent // 36_500
    for owed in (table.loan_cents, world.premises.debt_cents):
        owed += owed * constants.loan_interest_percent // 36_500
    ledger.pay(world, OUTSIDE, VAULT, max(int(bonds[0]), 0) * constants.bond_interest_percent // 36_500)

    deposits = deposits_cents(world)
    gap = deposits * constants.reserve_percent // 100 - vault_cents(world)
    sold = min(gap, max(int(bonds[0]), 0), deposits * MOST_SALES // 1000)
    loss = max(sold - deposits * ORDERLY_SALES // 1000, 0) * constants.fire_sale_loss_percent // 100
    ledger.pay(world, OUTSIDE, VAULT, sold - loss)
    bonds[0] -= sold

    capital = capital_cents(world)
    spare = capital - deposits * constants.bank_capital_percent // 100
    ledger.pay(world, VAULT, TREASURY, max(min(spare // 30, vault_cents(world) // 10), 0))
    if capital >= 0 or not deposits:
        return False
    lost = table.deposit_cents * min(-capital * 1000 // deposits + 10, 1000) // 1000
    table.deposit_cents -= lost
    losers = np.flatnonzero(lost >= 100)
    experience_at_home(world, losers, "savings_lost", what=lost[losers] // 100)
    return True

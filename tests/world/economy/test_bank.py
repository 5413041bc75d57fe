import numpy as np

from citysim_app.world.commands import Configure
from citysim_app.world.core import clock
from citysim_app.world.economy import bank_run, households
from citysim_app.world.events import event_effects
from citysim_app.world.money import bank, ledger
from citysim_app.world.residents.stories import Kind, begin
from citysim_app.world.social.hearsay import witness
from citysim_app.world.space import places
from citysim_app.world.town import effects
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
    skip,
)


def alarm(world, hearers, pull=-80):
    story = begin(world, Kind.EVENT, "The bank is broke.", 7, appraised=True)
    effects.begin(world, story, event_effects.of_a_pull("the bank", "bank", None, pull))
    witness(world, hearers, story)
    return story


def savers(world):
    return world.households.head[world.households.deposit_cents > 0].astype(np.int64)


def test_spare_cash_repays_a_loan_then_is_saved_and_is_drawn_again_when_short(town):
    table, who = town.households, living_alone(town)[:1]
    own, wanted = town.people.household[who], np.array([1000])
    set_cash(town, who, 5000)
    table.deposit_cents[own], table.loan_cents[own] = 0, 1500
    capital = bank.capital_cents(town)
    bank.sweep(town, own, wanted)
    assert (cash_of(town, who), table.loan_cents[own], table.deposit_cents[own]) == (1000, 0, 2500)
    bank.sweep(town, own, 9 * wanted)
    assert (cash_of(town, who), table.deposit_cents[own]) == (3500, 0)
    assert bank.capital_cents(town) == capital


def test_a_day_earns_and_costs_a_days_interest(town):
    Configure(constants={"deposit_interest_percent": 2, "loan_interest_percent": 9}).apply(town)
    town.households.deposit_cents[0] = town.households.loan_cents[0] = 365_000
    assert not bank.close_the_day(town)
    assert (town.households.deposit_cents[0], town.households.loan_cents[0]) == (365_020, 365_090)


def test_only_those_short_of_money_can_borrow_and_only_while_the_bank_has_reserves(town):
    table, (who, other) = town.households, living_alone(town)[:2]
    own = town.people.household[[who, other]]
    set_cash(town, who, 10**7)
    assert households.BORROW not in offered(town, households.BUDGET, who)
    set_cash(town, [who, other], 0)
    table.deposit_cents[own] = 0
    decide(town, households.BUDGET, who, -1, households.BORROW)
    assert cash_of(town, who) == table.loan_cents[own[0]] == 7 * households.needs_cents(town, own)[0]
    set_balance(town, ledger.VAULT, 100)
    decide(town, households.BUDGET, other, -1, households.BORROW)
    assert (cash_of(town, other), experiences_of(town, who), experiences_of(town, other)) == (
        0,
        ["borrowed"],
        [],
    )


def test_only_savers_who_believe_bad_news_think_of_withdrawing_and_only_once_a_day(town):
    hearers = savers(town)[:2]
    town.households.deposit_cents[town.people.household[hearers[1]]] = 0
    alarm(town, savers(town), pull=50)
    story = alarm(town, hearers)
    bank_run.worry(town)
    assert not places.is_open(town, places.of_kind(town, "bank"), 50).any()
    assert asked(town, bank_run.SAVINGS) == []
    skip(town, clock.HOUR)
    assert asked(town, bank_run.SAVINGS) == [(hearers[0], story)]
    settle(town, bank_run.SAVINGS, bank_run.STAY)
    bank_run.worry(town)
    assert asked(town, bank_run.SAVINGS) == []


def test_someone_who_empties_their_account_keeps_the_cash_for_a_while(town):
    table, who = town.households, savers(town)[:1]
    own, cash = town.people.household[who], cash_of(town, who)
    table.deposit_cents[own] = 5000
    decide(town, bank_run.SAVINGS, who, alarm(town, who), bank_run.WITHDRAW)
    bank.sweep(town, own, np.array([0]))
    assert (cash_of(town, who) - cash, table.deposit_cents[own], town.days.withdrawals_cents[-1]) == (
        5000,
        0,
        5000,
    )
    assert chronicled(town, "bank") == []


def test_a_run_empties_the_vault_and_those_turned_away_spread_the_alarm(town):
    everybody, vault, deposits = savers(town), bank.vault_cents(town), bank.deposits_cents(town)
    decide(town, bank_run.SAVINGS, everybody, alarm(town, everybody), bank_run.WITHDRAW)
    assert (bank.vault_cents(town), bank.deposits_cents(town)) == (0, deposits - vault)
    for who in everybody:
        assert experiences_of(town, who) == ["bank_refused" if who in savers(town) else "emptied_account"]
    assert len(chronicled(town, "bank")) == 1
    assert town.effects.kind[-1] == "withdraw"


def test_bonds_sold_in_a_hurry_cost_the_bank_capital(town):
    everybody = savers(town)
    decide(town, bank_run.SAVINGS, everybody, alarm(town, everybody), bank_run.WITHDRAW)
    bonds = town.town.bonds_cents[0]
    bank.close_the_day(town)
    assert (
        0 < bank.vault_cents(town) + town.accounts.cents[ledger.TREASURY] < bonds - town.town.bonds_cents[0]
    )


def test_when_the_bank_fails_savers_share_the_loss_and_it_is_sound_again(town):
    town.town.bonds_cents[0] //= 2
    before = town.households.deposit_cents.copy()
    assert bank.close_the_day(town)
    kept = town.households.deposit_cents[before > 10_000] / before[before > 10_000]
    assert 0.4 < kept.min() <= kept.max() < kept.min() + 0.001 < 0.7
    assert bank.capital_cents(town) >= 0
    assert experiences_of(town, town.households.head[before.argmax()]) == ["savings_lost"]

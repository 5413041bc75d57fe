"""Households' money: forming and joining purses, the night's bills, and the weekly budget."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array, first_occurrences, sum_by
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import jobs
from citysim_app.world.money import bank, ledger, prices, shopping
from citysim_app.world.residents.experiences import experience_at_home
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.town import events_now, policies

CARRY_ON, SPLASH_OUT, SAVE, BORROW = range(4)
AVERAGED_DAYS = 14
# A home is worth this many days of its rent: about twelve years.
HOME_VALUE_DAYS = 4400
_MONEY = (
    "deposit_cents",
    "loan_cents",
    "arrears_cents",
    "pocket_cents",
    "meals",
    "income_cents",
    "food_cents",
)


def active(world: World) -> Array:
    return np.flatnonzero(world.households.head != NOBODY)


def form(world: World, count: int) -> Array:
    accounts = ledger.open_accounts(world, count)
    usual = world.rules.constants.spending_percent
    return world.households.append(count, account=accounts, spending_percent=usual)


def recount(world: World) -> None:
    """Call after anyone has joined or left a household. Its head is the adult who came first."""
    table, adults = world.households, world.adults[::-1]
    table.size[:] = np.bincount(world.people.household[world.living], minlength=len(table))
    table.head[:] = NOBODY
    table.head[world.people.household[adults]] = adults


def set_up_alone(world: World, residents: Array, gift_percent: int) -> None:
    """Each gets a purse of their own, and a part of the old one's savings."""
    table, old, new = world.households, world.people.household[residents], form(world, len(residents))
    # Twins must not take more than there is between them.
    shares = 100 * np.bincount(old, minlength=1)[old]
    cash = ledger.cash(world, old) * gift_percent // shares
    saved = table.deposit_cents[old] * gift_percent // shares
    ledger.pay(world, table.account[old], table.account[new], cash)
    np.subtract.at(table.deposit_cents, old, saved)
    table.deposit_cents[new] = saved
    table.income_cents[new] = policies.value(world, "benefit") * 100
    world.people.household[residents] = new
    recount(world)


def merge(world: World, household: int, into: int) -> None:
    table = world.households
    cash = int(ledger.cash(world, np.array(household)))
    ledger.pay(world, table.account[household], table.account[into], cash)
    for column in (getattr(table, name) for name in _MONEY):
        column[into], column[household] = column[into] + column[household], 0
    world.people.household[(world.people.household == household) & world.people.present] = into
    recount(world)


def savings_cents(world: World, households: Array) -> Array:
    table = world.households
    return ledger.cash(world, households) + table.deposit_cents[households] - table.loan_cents[households]


def pay_out(world: World, residents: Array, accounts: Array, cents: Array) -> None:
    """From cash and then from savings, as far as they go. A household pays one such bill at a time."""
    once = first_occurrences(world.people.household[residents])
    household, accounts, cents = world.people.household[residents[once]], accounts[once], cents[once]
    bank.withdraw(world, household, cents - ledger.cash(world, household))
    paid = np.minimum(cents, ledger.cash(world, household))
    ledger.pay(world, world.households.account[household], accounts, paid)


def wealth_cents(world: World) -> Array:
    """For every household: savings, homes and firms, less debts."""
    table, premises = world.households, world.premises
    owned = np.flatnonzero(premises.owner != NOBODY)
    worth = prices.rent_cents(world, owned) * world.places.beds[owned] * HOME_VALUE_DAYS
    goods = premises.stock[owned] * premises.price_cents[owned]
    worth += ledger.till(world, owned) + goods - premises.debt_cents[owned]
    property_cents = sum_by(world.people.household[premises.owner[owned]], worth, len(table))
    return savings_cents(world, np.arange(len(table))) - table.arrears_cents + property_cents


def needs_cents(world: World, households: Array) -> Array:
    """A day's rent and food."""
    meals = shopping.MEALS_A_DAY * world.households.size[households].astype(np.int64)
    return prices.rent_due_cents(world, households) + meals * prices.meal_cents(world)


def pay_the_bills(world: World) -> None:
    table, households = world.households, active(world)
    needs = needs_cents(world, households)
    daily = np.maximum(needs, table.income_cents[households])
    bank.sweep(world, households, world.rules.constants.household_cash_days * daily)
    _stock_the_larder(world, households)
    _pay_rent(world, households)
    _spend_what_is_left(world, households, needs)
    for mean, today in (
        (table.income_cents, table.earned_today_cents),
        (table.food_cents, table.food_today_cents),
    ):
        mean += (today - mean + AVERAGED_DAYS // 2) // AVERAGED_DAYS
        today[:] = 0
    due = households[(households + clock.day_number(world.tick)) % 7 == 0]
    simple_kinds.ask(world, BUDGET, table.head[due])


def _stock_the_larder(world: World, households: Array) -> None:
    """Those who have not been shopping have food brought: from the market, or else from out of town."""
    table = world.households
    hungry = households[table.meals[households] < -table.size[households]]
    experience_at_home(world, hungry, "went_hungry")
    world.health.points[np.isin(world.people.household, hungry) & world.people.present] -= 3
    np.maximum(table.meals, 0, out=table.meals)
    short = households[table.meals[households] < (shopping.MEALS_A_DAY + 1) * table.size[households]]
    heads, imported = table.head[short].astype(np.int64), prices.imported_meal_cents(world)
    market = shopping.nearest_market(world, heads)
    local = (market != NOWHERE) & world.premises.trading[market]
    local &= world.premises.price_cents[market] <= imported
    meals = shopping.meals_short(world, short[local], 2)
    table.meals[short[local]] += shopping.buy(world, heads[local], market[local], meals)[1]
    scarcity = min(int(events_now.percent_by_place(world, "harvest").max()), 100)
    shopping.import_meals(world, heads, shopping.meals_short(world, short, 2) * scarcity // 100, imported)


def _pay_rent(world: World, households: Array) -> None:
    table, home = world.households, world.people.home[world.households.head[households]]
    due = prices.rent_due_cents(world, households) + table.arrears_cents[households]
    paid = np.minimum(due, ledger.cash(world, households))
    newly_behind = (paid < due) & (table.arrears_cents[households] == 0)
    experience_at_home(world, households[newly_behind], "behind_on_rent")
    table.arrears_cents[households] = due - paid
    landlord, account = world.premises.owner[home], table.account[households]
    private = landlord != NOBODY
    ledger.pay_income(world, account[private], landlord[private], paid[private], policies.value(world, "tax"))
    ledger.pay(world, account[~private], ledger.TREASURY, paid[~private])


def _spend_what_is_left(world: World, households: Array, needs: Array) -> None:
    """Pocket money builds up for a few days. What outings do not use goes on things for the house."""
    table, constants = world.households, world.rules.constants
    income = table.income_cents[households]
    beyond_nest_egg = np.maximum(savings_cents(world, households) - constants.nest_egg_days * income, 0)
    of_income = np.maximum(income - needs, 0) * table.spending_percent[households] // 100
    allowance = of_income + beyond_nest_egg // 365
    is_worried = np.isin(households, world.people.household[jobs.unemployed(world)])
    allowance = np.where(is_worried, allowance * constants.jobless_spending_percent // 100, allowance)
    pocket = np.maximum(table.pocket_cents[households], -needs) + allowance
    table.pocket_cents[households] = np.minimum(pocket, constants.pocket_days * allowance)
    spare = np.minimum(pocket - table.pocket_cents[households], 2 * allowance)
    spare = np.clip(ledger.cash(world, households) - 3 * needs, 0, spare)

    heads = table.head[households].astype(np.int64)
    kind = next(trade.at for trade in world.rules.trades if trade.household_goods)
    maker = places.nearby(world, kind)[world.people.home[heads], 0]
    local = (maker != NOWHERE) & world.premises.trading[maker]
    price = world.premises.price_cents[maker[local]]
    budget = spare[local] * constants.local_wares_percent // 100
    # Rounded by lot, since most could not afford a whole unit on any one day.
    units = (budget + world.draw("wares", heads[local]) % price) // price
    spare[local] -= shopping.buy(world, heads[local], maker[local], units)[1] * price
    shopping.order_goods(world, heads, np.clip(spare, 0, ledger.cash(world, households)))


def days_in_hand(world: World, residents: Array) -> Array:
    household = world.people.household[residents]
    return savings_cents(world, household) // np.maximum(needs_cents(world, household), 1)


def _weigh_budget(world: World, residents: Array, subjects: Array) -> simple_kinds.Weights:
    table, household = world.households, world.people.household[residents]
    days = days_in_hand(world, residents)
    careful = sum(simple_kinds.trait(world, residents, name) for name in ("diligent", "anxious"))
    credit = world.rules.constants.household_credit_days * table.income_cents[household]
    creditworthy = table.loan_cents[household] < credit
    return (
        200,
        (220 - careful) * (days > 30) // 2,
        careful * (1 + (days < 30)) // 2,
        300 * (days < 7) * creditworthy,
    )


def _apply_budget(world: World, residents: Array, action: Array, subjects: Array) -> None:
    table, household = world.households, world.people.household[residents]
    change = np.array([0, 20, -20, 0])[action]
    table.spending_percent[household] = np.maximum(world.rules.constants.spending_percent + change, 0)
    borrowers = np.unique(household[action == BORROW])
    lent = bank.lend(world, table.account[borrowers], 7 * needs_cents(world, borrowers))
    table.loan_cents[borrowers] += lent
    experience_at_home(world, borrowers[lent > 0], "borrowed", what=lent[lent > 0] // 100)


MEANS = simple_kinds.facet(
    "means",
    ("has almost no money left", "has a little money put by", "has plenty of savings"),
    lambda world, residents, subjects: np.searchsorted([7, 60], days_in_hand(world, residents), "right"),
)
BUDGET = simple_kinds.register(
    "budget",
    ("spend the same as usual", "spend freely and enjoy life", "spend less and save", "borrow from the bank"),
    (MEANS,),
    _weigh_budget,
    _apply_budget,
)

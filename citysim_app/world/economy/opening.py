"""The economy on the first morning, and what new premises start with."""

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array, first_occurrences, sum_by
from citysim_app.world.daily import schedules
from citysim_app.world.economy import firms, households
from citysim_app.world.money import books, ledger, prices, shopping
from citysim_app.world.money.ledger import OUTSIDE, VAULT
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.town import policies

# However many local customers a shop has, some come from out of town.
LEAST_OUTSIDE_PERCENT = 10
LANDLORD_PERCENT = 12


def add_premises(world: World, places: Array) -> None:
    """Homes belong to the town, firms stand empty, and public places want all their posts filled."""
    table, columns, kind = world.places, world.rules.trade_columns, world.places.kind[places]
    wage = prices.going_wage_cents(world)
    has_jobs = schedules.jobs_by_kind(world)[kind, 0] != NOTHING
    units_a_post = 100 * wage * prices.WORK_DAYS // (7 * columns.labour_cents[kind])
    output = table.posts[places] * units_a_post * columns.private[kind]
    rent = world.rules.constants.bed_rent_cents
    world.premises.append(
        len(places),
        account=ledger.open_accounts(world, len(places)),
        price_cents=np.where(table.beds[places], rent, columns.price_cents[kind]),
        wage_cents=wage,
        staff_wanted=table.posts[places] * (has_jobs & ~columns.private[kind]),
        outside_orders=output // np.where(columns.usual_demand[kind], 2, 1),
    )


def endow(world: World, newcomers: Array, daily_income: Array) -> None:
    """Households bring cash and food from the outside world. Most have little, and a few have much."""
    table = world.households
    luck = world.draw("fortune", newcomers) % 101
    years = np.clip(world.people.age[table.head[newcomers]] - 15, 5, 45)
    days = 10 + luck**3 * years // 80_000
    ledger.pay(world, OUTSIDE, table.account[newcomers], daily_income * days)
    table.income_cents[newcomers], table.pocket_cents[newcomers] = daily_income, daily_income * 3 // 2
    meals = shopping.MEALS_A_DAY * table.size[newcomers]
    table.meals[newcomers] = meals * (2 + world.draw("larder", newcomers) % 4)
    table.food_cents[newcomers] = meals * prices.usual_meal_cents(world)


def _open_firms(world: World) -> None:
    table, columns, kind = world.premises, world.rules.trade_columns, world.places.kind
    staff, private = books.staff_counts(world), np.flatnonzero(columns.private[world.places.kind])
    output = books.usual_output(world)
    output_of_kind = np.maximum(sum_by(kind, output, len(columns.private))[kind], 1)
    local = world.population * columns.usual_demand[kind] * output // output_of_kind
    manned = private[staff[private] > 0]
    table.outside_orders[manned] = np.maximum(output - local, output * LEAST_OUTSIDE_PERCENT // 100)[manned]
    table.staff_wanted[private] = np.maximum(staff[private], 1)
    # The town employs as many as it starts with; a map's spare posts would drain its firms.
    table.staff_wanted[:] = np.minimum(table.staff_wanted, np.maximum(staff, 1))
    workers, adults = prices.workers(world), world.adults
    table.owner[private] = adults[world.draw("owner", private) % len(adults)]
    juniors_first = workers[np.argsort(world.people.age[workers], kind="stable")]
    juniors_first = juniors_first[columns.private[kind[world.routines.workplace[juniors_first]]]]
    table.owner[world.routines.workplace[juniors_first]] = juniors_first
    firms.open_books(world, private, np.maximum(output, local)[private] // 100)
    cash = world.rules.constants.firm_cash_days * books.wage_bills_cents(world)[private]
    ledger.pay(world, OUTSIDE, table.account[private], cash)


def _share_out_homes(world: World) -> None:
    homes, adults = np.flatnonzero(world.places.beds), world.adults
    older = adults[world.people.age[adults] > 35]
    landlords = older[world.draw("landlord", older) % 100 < LANDLORD_PERCENT]
    if len(landlords):
        world.premises.owner[homes] = landlords[world.draw("deed", homes) % len(landlords)]
    first = adults[first_occurrences(world.people.home[adults])]
    own = first[world.draw("own home", first) % 100 < world.rules.constants.owner_occupied_percent]
    world.premises.owner[world.people.home[own]] = own


def begin(world: World, yearly_income_cents: Array | int = NOTHING) -> None:
    """Savings follow from each resident's income: the one given, or what they will get here."""
    constants, table, everyone = world.rules.constants, world.households, world.living
    age, job = world.people.age.astype(np.int64), world.routines.job
    schooled = 1000 + np.clip(age - 6, 0, ADULT_AGE - 6) * constants.skill_per_school_year
    needed = np.array([entry.skill for entry in world.rules.jobs] + [0])[job] * prices.SKILL_POINT
    aptitude = 20 + world.draw("skill", everyone) % 111
    world.careers.skill[:] = np.clip(schooled * aptitude // 100, needed, 10_000)
    _open_firms(world)
    _share_out_homes(world)

    tax, premises = policies.value(world, "tax"), world.premises
    income = np.select(
        [age < ADULT_AGE, age >= RETIREMENT_AGE, job == NOTHING],
        [constants.child_benefit_cents, constants.pension_cents, 100 * policies.value(world, "benefit")],
        prices.own_wage_cents(world, everyone) * (100 - tax) // 100,
    )
    everybody = households.active(world)
    landlord = premises.owner[world.people.home[table.head[everybody]]]
    rents = prices.rent_due_cents(world, everybody) * (landlord >= 0)
    open_now = firms.trading(world)
    unearned = sum_by(landlord, rents, len(everyone))
    unearned += sum_by(premises.owner[open_now], premises.profit_cents[open_now, 0], len(everyone))
    income += unearned * (100 - tax) // 100
    income = np.where(yearly_income_cents == NOTHING, income, (yearly_income_cents + 182) // 365)
    endow(world, everybody, sum_by(world.people.household, income, len(table))[everybody])
    kept_at_home = constants.household_cash_days * table.income_cents[everybody]
    saved = np.maximum(ledger.cash(world, everybody) - kept_at_home, 0)
    ledger.pay(world, table.account[everybody], VAULT, saved)
    table.deposit_cents[everybody] = saved
    deposits = int(saved.sum())
    lent = deposits * (100 - constants.reserve_percent) // 100
    ledger.pay(world, VAULT, OUTSIDE, lent)
    world.town.bonds_cents[0] = lent + deposits * constants.bank_capital_percent // 100

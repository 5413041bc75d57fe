"""The town's budget: public wages, benefits, and the mayor's hand on the levers."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.daily import closures, free_time
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import jobs
from citysim_app.world.money import ledger, prices
from citysim_app.world.money.ledger import OUTSIDE, TREASURY
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle, policies

KEEP, RAISE_TAX, CUT_TAX, RAISE_BENEFIT, CUT_HANDOUTS = range(5)
AUSTERE_PERCENT = 80
# Points above a bearable tax, from which a mayor cuts the basic income before raising it again.
MOST_EXTRA_TAX = 8
# Of the going wage or rent: how far a mayor takes the minimum wage up, or the rent cap down. Nobody protests
# for the reverse, so without a limit each would only ever ratchet on, and take prices with it.
FURTHEST_PERCENT = 75
# What raising a lever does to the treasury.
BUDGET_EFFECT = {"tax": 1, "benefit": -1, "basic_income": -1}
# About ten days' spending.
OPENING_CENTS_A_RESIDENT = 17_000


def begin(world: World) -> None:
    world.policies.append(len(world.rules.levers), value=[lever.start for lever in world.rules.levers])
    world.civics.standing[:] = 35 + world.draw("standing", world.living) % 31
    ledger.pay(world, OUTSIDE, TREASURY, OPENING_CENTS_A_RESIDENT * world.population)
    adults = world.adults
    world.town.mayor[0] = adults[world.civics.standing[adults].argmax()]


def mayor(world: World) -> Array:
    """Empty while there is none."""
    holder = world.town.mayor.astype(np.int64)
    return holder[(holder != NOBODY) & world.people.present[holder]]


def set_lever(world: World, key: str, value: int, by: str) -> None:
    number = world.rules.lever_ids[key]
    if world.policies.value[number] != value:
        world.policies.value[number] = value
        # Of several changes within a minute, only the last is worth noting.
        world.chronicle.keep((world.chronicle.tick != world.tick) | (world.chronicle.kind != key))
        chronicle.note(
            world, key, f"{world.rules.levers[number].label}: {policies.in_words(world, key)}, {by}."
        )
        closures.refresh(world)
        if key == "curfew" and value:
            free_time.obey_the_curfew(world)


def nudged(world: World, key: str, change: int) -> int:
    """What the lever would be. One that the user has set stays where it is."""
    number = world.rules.lever_ids[key]
    lever, now = world.rules.levers[number], policies.value(world, key)
    if world.policies.pinned[number]:
        return now
    if key == "rent_cap":
        # A first cap is set at the going rent.
        homes = np.flatnonzero(world.places.beds)
        going = int(np.median(prices.rent_cents(world, homes))) // 100
        lowest = int(np.median(world.premises.price_cents[homes])) * FURTHEST_PERCENT // 100 // 100
        wanted = max(min(now + change if now else going, going), min(lowest, now or lowest), 1)
        return min(wanted, now or lever.most)
    if key == "minimum_wage":
        highest = prices.going_wage_cents(world) * FURTHEST_PERCENT // 100 // (100 * prices.HOURS_A_DAY)
        return min(now + change, max(highest, now), lever.most)
    return min(max(now + change, 0), lever.most)


def can_afford(world: World, cause: int) -> bool:
    """Otherwise each protest would add to a deficit faster than the weekly review can close it."""
    entry = world.rules.causes[cause]
    return entry.change * BUDGET_EFFECT.get(entry.lever, 0) >= 0 or _days_ahead(world) >= 0


def grant(world: World, cause: int, by: str) -> None:
    entry = world.rules.causes[cause]
    if can_afford(world, cause):
        set_lever(world, entry.lever, nudged(world, entry.lever, entry.change), by)
    else:
        chronicle.note(world, "concession", f"The town cannot afford to {entry.demand}.")


def _reserve_days(world: World) -> int:
    lately = world.days.public_spending_cents[-8:-1]
    return int(world.accounts.cents[TREASURY]) * len(lately) // max(int(lately.sum()), 1)


def close_the_day(world: World) -> None:
    constants, age, residents = world.rules.constants, world.people.age, world.living
    public = ~world.rules.trade_columns.private[world.places.kind]
    world.premises.wage_cents[public] = prices.going_wage_cents(world)
    staff = prices.workers(world)
    staff = staff[public[world.routines.workplace[staff]]]
    percent = AUSTERE_PERCENT if _reserve_days(world) < -constants.austerity_days else 100
    wages = prices.own_wage_cents(world, staff) * percent // 100
    ledger.pay_income(world, TREASURY, staff, wages, policies.value(world, "tax"))

    benefits = np.where(
        age < ADULT_AGE, constants.child_benefit_cents, 100 * policies.value(world, "basic_income")
    )
    benefits[jobs.unemployed(world)] += 100 * policies.value(world, "benefit")
    benefits = benefits[residents] * percent // 100
    ledger.pay_income(world, TREASURY, residents, benefits)
    retired = residents[age[residents] >= RETIREMENT_AGE]
    ledger.pay_income(world, OUTSIDE, retired, np.full(len(retired), constants.pension_cents))
    world.days.public_spending_cents[-1] = wages.sum() + benefits.sum()
    worth = prices.worth_percent(world, staff, world.routines.job[staff]).sum()
    world.days.output_cents[-1] += constants.base_wage_cents * worth * prices.WORK_DAYS // 700
    if clock.weekday(world.tick) == 0:
        simple_kinds.ask(world, TREASURY_REVIEW, mayor(world))


def _days_ahead(world: World) -> int:
    """What the treasury will hold in eight weeks if they are like the last, in days of spending."""
    balance = world.days.treasury_cents[-9:-1]
    spending = max(int(world.days.public_spending_cents[-2:].max()), 1)
    trend = 4 * int(balance[-1] - balance[0]) // spending if len(balance) else 0
    return _reserve_days(world) + 2 * trend


def _outlook(world: World, mayors: Array, subjects: Array) -> Array:
    """0: steady, 1: heading into debt, 2: heaping money up."""
    ahead, constants = _days_ahead(world), world.rules.constants
    return np.full(
        len(mayors), (ahead < constants.least_reserve_days) + 2 * (ahead > constants.most_reserve_days)
    )


def _changes(world: World) -> list[tuple[str, int]]:
    handout = "basic_income" if policies.value(world, "basic_income") else "benefit"
    moves = [("tax", 0), ("tax", 1), ("tax", -1), ("benefit", 1), (handout, -1)]
    return [(key, nudged(world, key, change)) for key, change in moves]


def _weigh(world: World, mayors: Array, subjects: Array) -> simple_kinds.Weights:
    by_outlook = np.array([[100, 0, 0, 0, 0], [0, 200, 0, 0, 50], [30, 0, 200, 50, 0]])[
        _outlook(world, mayors, subjects)
    ]
    moves = np.array([policies.value(world, key) != value for key, value in _changes(world)])
    # Otherwise every rise in the basic income would be paid for by one in the tax, without end.
    is_high = policies.value(world, "tax") >= world.rules.constants.bearable_tax_percent + MOST_EXTRA_TAX
    moves[RAISE_TAX] &= not (is_high and policies.value(world, "basic_income") and moves[CUT_HANDOUTS])
    weights = by_outlook * (moves | (np.arange(len(moves)) == KEEP)) * np.isin(mayors, mayor(world))[:, None]
    return list(weights.T)


def _apply(world: World, mayors: Array, action: Array, subjects: Array) -> None:
    key, value = _changes(world)[int(action[0])]
    set_lever(world, key, value, "by the mayor's decision")


_OUTLOOK = simple_kinds.facet(
    "treasury", ("in balance", "running out of money", "full of spare money"), _outlook
)
TREASURY_REVIEW = simple_kinds.register(
    "treasury",
    ("change nothing", "raise taxes", "cut taxes", "raise benefits", "cut benefits"),
    (_OUTLOOK,),
    _weigh,
    _apply,
    subtle=True,
)

"""What owners decide: prices, staff and pay, filters, and whether to go into business at all.

The books rule out what would be absurd, so a weak model gives slower firms and not mad ones.
"""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.daily import closures
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import firms, households, jobs
from citysim_app.world.money import bank, books, ledger, prices
from citysim_app.world.residents.experiences import experience
from citysim_app.world.rules.catalogue import RETIREMENT_AGE
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import arbitration, chronicle, effects

KEEP, HIRE, LAY_OFF, RAISE_PAY, CUT_PAY = range(5)
YES, NO = range(2)
LOWEST_PRICE_CENTS, HIGHEST_CENTS = 20, 10_000_000
WOULD_BE_FOUNDERS = 3


def review(world: World) -> None:
    table, open_now, day = world.premises, firms.trading(world), clock.day_number(world.tick)
    due = (open_now + day) % world.rules.constants.price_review_days == 0
    for kind, asked in (
        (
            PRICING,
            open_now[(due | books.of(world, open_now).sold_out) & ~effects.touched(world, "price")[open_now]],
        ),
        (STAFFING, open_now[(open_now + day) % 7 == 0]),
        (FILTERS, open_now[((open_now + day) % 14 == 0) & (prices.charge_cents(world, open_now) > 0)]),
    ):
        simple_kinds.ask(world, kind, table.owner[asked], asked)
    empty = np.flatnonzero(is_vacant(world, np.arange(len(table))))
    seek_founders(world, empty[(empty + day) % 4 == 0])


def _theirs(world: World, owners: Array, firm: Array) -> Array:
    return world.premises.trading[firm] & (world.premises.owner[firm] == owners)


def _weigh_price(world: World, owners: Array, firm: Array) -> simple_kinds.Weights:
    constants, state = world.rules.constants, books.of(world, firm)
    margin, price = state.margin_percent, world.premises.price_cents[firm]
    losing, fat = margin < 0, margin > constants.fat_margin_percent
    # Above the price of imports, a market would lose all its customers.
    too_dear = price * (100 + constants.small_step_percent) > 100 * prices.imported_meal_cents(world)
    at_ceiling = world.rules.trade_columns.larder[world.places.kind[firm]] & too_dear
    at_ceiling |= margin > constants.most_margin_percent
    must_rise = (losing | state.sold_out) & ~at_ceiling
    can_fall = state.well_stocked | ~state.busy
    must_fall = (margin > constants.fat_margin_percent + 3) & can_fall
    must_fall |= margin > constants.most_margin_percent + 10
    weights = (
        100 * ~(must_rise | must_fall),
        100 * ((state.busy | (margin < constants.thin_margin_percent)) & ~at_ceiling & ~must_fall),
        200 * must_rise,
        (60 + 100 * fat)
        * (can_fall & ~must_fall & (margin > constants.thin_margin_percent + 4 + 4 * state.busy)),
        150 * must_fall,
    )
    return [weight * _theirs(world, owners, firm) for weight in weights]


def _apply_price(world: World, owners: Array, action: Array, firm: Array) -> None:
    small, large = world.rules.constants.small_step_percent, world.rules.constants.large_step_percent
    percent = 100 + np.array([0, small, large, -small, -large])[action]
    table = world.premises
    price = np.clip((table.price_cents[firm] * percent + 50) // 100, LOWEST_PRICE_CENTS, HIGHEST_CENTS)
    is_market = world.rules.trade_columns.larder[world.places.kind[firm]]
    table.price_cents[firm] = np.where(is_market, np.minimum(price, prices.imported_meal_cents(world)), price)


def _weigh_staffing(world: World, owners: Array, firm: Array) -> simple_kinds.Weights:
    constants, table, state = world.rules.constants, world.premises, books.of(world, firm)
    margin, jobless = state.margin_percent, jobs.unemployment_percent(world)
    short_handed, full = state.staff < table.staff_wanted[firm], state.staff >= books.most_staff(world, firm)
    fat, losing = margin > constants.fat_margin_percent, state.profit_cents < 0
    on_strike = table.struck_tick[firm] > world.tick - 7 * clock.DAY
    wants_staff = ~full & ~short_handed & (margin > 0) & (state.busy | (fat & (state.idle_staff == 0)))
    overstaffed = (state.staff > 1) & (state.idle_staff > 0) & (state.idle_staff * 25 > state.staff)
    must_bid = (jobless < constants.tight_unemployment_percent) & (margin > constants.thin_margin_percent)
    can_cut = (jobless > constants.slack_unemployment_percent) & ~fat
    weights = (
        100 * ~(losing & overstaffed) * ~(wants_staff & (fat | state.sold_out)),
        250 * (wants_staff | (state.staff + table.staff_wanted[firm] == 0)),
        (60 + 200 * losing) * overstaffed,
        100 * (must_bid | (fat & (full | short_handed))) + 300 * on_strike,
        100 * ((can_cut | losing) & ~on_strike),
    )
    return [weight * _theirs(world, owners, firm) for weight in weights]


def _apply_staffing(world: World, owners: Array, action: Array, firm: Array) -> None:
    table, state, step = world.premises, books.of(world, firm), world.rules.constants.small_step_percent
    more = np.clip((state.asked - state.capacity) * state.staff // state.capacity, 1, 1 + state.staff // 12)
    fewer = np.clip(state.idle_staff, 1, 1 + state.staff // 8)
    table.staff_wanted[firm] = np.select(
        [action == HIRE, action == LAY_OFF, state.idle_staff > 0],
        [np.minimum(state.staff + more, books.most_staff(world, firm)), state.staff - fewer, state.staff],
        table.staff_wanted[firm],
    )
    jobs.cut_staff(world, firm[action == LAY_OFF])
    for choice, change, felt_as in ((RAISE_PAY, step, "pay_rose"), (CUT_PAY, -step, "pay_fell")):
        changed = firm[action == choice]
        wage = table.wage_cents[changed] * (100 + change) // 100
        table.wage_cents[changed] = np.clip(wage, 1000, HIGHEST_CENTS)
        staff = np.flatnonzero(np.isin(world.routines.workplace, changed))
        experience(world, staff, felt_as, place=world.routines.workplace[staff])


def _filter_cents(world: World, firm: Array) -> Array:
    return world.rules.constants.filter_cost_days * books.wage_bills_cents(world)[firm]


def _weigh_filters(world: World, owners: Array, firm: Array) -> simple_kinds.Weights:
    cost = _filter_cents(world, firm)
    a_year = 52 * prices.charge_cents(world, firm) * world.premises.made[firm].sum(axis=1)
    can = _theirs(world, owners, firm) & (ledger.till(world, firm) >= cost)
    return np.minimum(20 * a_year // (cost + 1), 300) * can, 100


def _apply_filters(world: World, owners: Array, action: Array, firm: Array) -> None:
    owners, firm = owners[action == YES], firm[action == YES]
    ledger.pay(world, world.premises.account[firm], ledger.OUTSIDE, _filter_cents(world, firm))
    world.premises.filtered[firm] = True
    experience(world, owners, "fitted_filters", place=firm)
    for place in firm.tolist():
        chronicle.note(world, "filters", f"{wording.place_name(world, place)} has fitted filters.", place)


def is_vacant(world: World, places: Array) -> Array:
    private = world.rules.trade_columns.private[world.places.kind[places]]
    return private & world.places.standing[places] & ~world.premises.trading[places]


def _first_staff(world: World, places: Array) -> Array:
    return (world.places.posts[places] + 1) // 2


def _capital_cents(world: World, places: Array) -> Array:
    """Half of it is the founder's own, and half is borrowed."""
    days = 2 * world.rules.constants.firm_cash_days
    return np.maximum(_first_staff(world, places), 1) * prices.going_wage_cents(world) * days


def seek_founders(world: World, places: Array, minutes: int = simple_kinds.MINUTES_TO_DECIDE) -> None:
    heads = world.households.head[households.active(world)]
    heads = heads[world.people.age[heads] < RETIREMENT_AGE + 5]
    savings = households.savings_cents(world, world.people.household[heads])
    for place, capital in zip(places.tolist(), _capital_cents(world, places).tolist(), strict=True):
        # If nobody has enough, the richest can start on a shoestring.
        able = heads[savings >= min(capital // 2, savings.max(initial=0))]
        drawn = able[np.argsort(world.draw(f"founder {place % 16}", able), kind="stable")[:WOULD_BE_FOUNDERS]]
        simple_kinds.ask(world, VENTURE, drawn, place, minutes)


def _weigh_venture(world: World, residents: Array, place: Array) -> simple_kinds.Weights:
    active, anxious = (simple_kinds.trait(world, residents, name) for name in ("active", "anxious"))
    return (20 + active) * is_vacant(world, place), 20 + anxious


def firm_of(world: World, residents: Array) -> Array:
    """One that each owns, or NOWHERE."""
    owned, open_now = np.full(world.population + 1, NOWHERE), firms.trading(world)
    owned[world.premises.owner[open_now]] = open_now
    return np.where(residents == NOBODY, NOWHERE, owned[residents])


def asking_price_cents(world: World, places: Array) -> Array:
    return _capital_cents(world, places) // 2


def take_over(world: World, buyer: int, place: int) -> None:
    """They open it if it stands empty. Otherwise they pay the owner what they can of the price."""
    one, firm = np.array([buyer]), np.array([place])
    if is_vacant(world, firm)[0]:
        _found(world, one, firm)
    elif world.premises.trading[place]:
        seller = world.households.account[world.people.household[world.premises.owner[firm]]]
        households.pay_out(world, one, seller, asking_price_cents(world, firm))
        world.premises.owner[place] = buyer


def _found(world: World, founder: Array, firm: Array) -> None:
    table, half = world.premises, asking_price_cents(world, firm)
    households.pay_out(world, founder, table.account[firm], half)
    table.debt_cents[firm] = bank.lend(world, table.account[firm], half)
    table.owner[firm], table.staff_wanted[firm] = founder, _first_staff(world, firm)
    table.wage_cents[firm] = prices.going_wage_cents(world)
    firms.open_books(world, firm, np.zeros(1, np.int64))
    experience(world, founder, "founded", place=firm)
    name, who = wording.place_name(world, int(firm[0])), int(founder[0])
    chronicle.note(
        world, "founding", f"{wording.full_name(world, who)} has opened {name}.", int(firm[0]), who
    )
    closures.refresh(world)


def _apply_venture(world: World, residents: Array, action: Array, place: Array) -> None:
    keen, place = residents[action == YES], place[action == YES]
    won = arbitration.award(world, "premises", keen, place, np.ones(len(keen))) > 0
    for founder, firm in zip(keen[won, None], place[won, None], strict=True):
        _found(world, founder, firm)
    if won.any():
        # Word of a new firm gets round faster than an advert.
        jobs.make_offers(world, world.by_chance("opening", jobs.unemployed(world), 300_000), clock.HOUR)


def _business(world: World, owners: Array, firm: Array) -> Array:
    state = books.of(world, firm)
    losing = (state.margin_percent < 0) | (state.profit_cents < 0)
    return np.select([state.busy, losing, state.idle_staff > 0], [1, 2, 3], 0)


_BUSINESS = simple_kinds.facet(
    "business",
    ("doing well enough", "so busy that it cannot keep up", "losing money", "very quiet, with few customers"),
    _business,
)
PRICING = simple_kinds.register(
    "pricing",
    (
        "leave prices as they are",
        "raise prices a little",
        "raise prices sharply",
        "cut prices a little",
        "slash prices",
    ),
    (_BUSINESS,),
    _weigh_price,
    _apply_price,
    about=wording.place_name,
    subtle=True,
)
STAFFING = simple_kinds.register(
    "staffing",
    (
        "change nothing",
        "hire more staff",
        "lay off some staff",
        "give the staff a pay rise",
        "cut the staff's pay",
    ),
    (_BUSINESS,),
    _weigh_staffing,
    _apply_staffing,
    about=wording.place_name,
)
FILTERS = simple_kinds.register(
    "filters",
    ("fit filters", "go on paying the charge"),
    (),
    _weigh_filters,
    _apply_filters,
    about=wording.place_name,
)
VENTURE = simple_kinds.register(
    "venture",
    ("open a business there", "leave it to someone else"),
    (),
    _weigh_venture,
    _apply_venture,
    about=wording.place_name,
)

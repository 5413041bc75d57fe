"""The tables of the economy, of civic life and of generations. Money is in cents."""

from enum import IntEnum

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.tables import Table, column, text_column

WEEK = 7
WAY_SLOTS = 3


class Illness(IntEnum):
    WELL = 0
    INCUBATING = 1
    ILL = 2


class Accounts(Table):
    cents: Array = column(np.int64)


class Households(Table):
    """One adult or a couple, and their children under 18. Several can share a home."""

    account: Array = column(np.int32)
    head: Array = column(np.int32, NOBODY)  # NOBODY once it has come to an end
    size: Array = column(np.int32)
    deposit_cents: Array = column(np.int64)
    loan_cents: Array = column(np.int64)
    arrears_cents: Array = column(np.int64)
    pocket_cents: Array = column(np.int64)  # the part of their money that they mean to spend on pleasures
    spending_percent: Array = column(np.int32)
    meals: Array = column(np.int64)  # in the larder; below 0 for meals missed today
    earned_today_cents: Array = column(np.int64)
    food_today_cents: Array = column(np.int64)
    # Running means, a day. Income is after tax.
    income_cents: Array = column(np.int64)
    food_cents: Array = column(np.int64)
    worried_tick: Array = column(np.int32, -NEVER)  # when they last thought about emptying their account
    wary_until_tick: Array = column(np.int32)
    hoarding_until_tick: Array = column(np.int32)


class Premises(Table):
    """A row for each place: the firm in it or, for a home, its letting."""

    account: Array = column(np.int32)
    owner: Array = column(np.int32, NOBODY)  # NOBODY: the town owns it, or it stands empty
    trading: Array = column(np.bool_)
    price_cents: Array = column(np.int64)  # of a unit, or of a bed for a night
    wage_cents: Array = column(np.int64)  # for an ordinary day's work
    staff_wanted: Array = column(np.int32)
    stock: Array = column(np.int64)
    outside_orders: Array = column(np.int64)  # hundredths of a unit a day, at the usual price
    debt_cents: Array = column(np.int64)
    filtered: Array = column(np.bool_)
    foul_air: Array = column(np.int32)  # 0 to 100
    struck_tick: Array = column(np.int32, -NEVER)
    asked_today: Array = column(np.int64)
    sold_today: Array = column(np.int64)
    takings_today_cents: Array = column(np.int64)  # from residents
    resold_today_cents: Array = column(np.int64)  # others' goods, ordered through it
    # The last seven days, by weekday.
    made: Array = column(np.int64, width=WEEK)
    asked: Array = column(np.int64, width=WEEK)
    sold: Array = column(np.int64, width=WEEK)
    takings_cents: Array = column(np.int64, width=WEEK)
    profit_cents: Array = column(np.int64, width=WEEK)


class Careers(Table):
    skill: Array = column(np.int32)  # hundredths of a point, out of 100 points
    minutes_today: Array = column(np.int32)  # at work or in class
    jobless_since_tick: Array = column(np.int32)
    striking_until_tick: Array = column(np.int32)


class Kin(Table):
    partner: Array = column(np.int32, NOBODY)
    parents: Array = column(np.int32, NOBODY, width=2)
    birthday: Array = column(np.int32)  # a phase of the year
    due_tick: Array = column(np.int32, NEVER)
    came_tick: Array = column(np.int32)  # born, or moved to town
    left_tick: Array = column(np.int32, NEVER)
    died: Array = column(np.bool_)


class Health(Table):
    points: Array = column(np.int16, 100)
    stage: Array = column(np.uint8, Illness.WELL)
    until_tick: Array = column(np.int32)  # of this stage; for the well, of their immunity
    treated: Array = column(np.bool_)


class Civics(Table):
    standing: Array = column(np.int16, 50)  # 0 to 100
    movement: Array = column(np.int8, NOTHING)  # a cause


class Ways(Table):
    """Expressions and customs. Those of one slot compete."""

    slot: Array = column(np.uint8)
    text: Array = text_column()
    founder: Array = column(np.int32)
    tick: Array = column(np.int32)
    pastime: Array = column(np.int16, NOTHING)
    weekday: Array = column(np.int8)
    hour: Array = column(np.int8)


class Manners(Table):
    way: Array = column(np.int32, NOTHING, WAY_SLOTS)
    rival: Array = column(np.int32, NOTHING, WAY_SLOTS)  # another that they keep coming across
    rival_lead: Array = column(np.int8, 0, WAY_SLOTS)
    rival_from: Array = column(np.int32, NOBODY, WAY_SLOTS)
    custom_due: Array = column(np.bool_)  # they could keep it today, and have not yet
    lapses: Array = column(np.int8)  # since they last kept it; never having kept it counts as one


class Town(Table):
    """A single row."""

    year: Array = column(np.int32)
    year_phase: Array = column(np.int32)
    weather: Array = column(np.int8)
    mayor: Array = column(np.int32, NOBODY)
    election_tick: Array = column(np.int32)  # of the latest
    bonds_cents: Array = column(np.int64)  # what the bank has lent to the outside world
    bank_suspended_tick: Array = column(np.int32, -NEVER)
    events_owed: Array = column(np.int32)  # by the storyteller, in hundredths


class Policies(Table):
    """A row for each lever."""

    value: Array = column(np.int32)
    pinned: Array = column(np.bool_)  # set by the user, and out of the mayor's hands


class Candidates(Table):
    resident: Array = column(np.int32)
    cause: Array = column(np.int8)
    story: Array = column(np.int32)
    votes: Array = column(np.int32)


class Agenda(Table):
    """Events to come."""

    id: Array = column(np.int32)
    kind: Array = column(np.int16)
    place: Array = column(np.int32, NOWHERE)
    cell: Array = column(np.int32, NOWHERE)
    strength: Array = column(np.int32, 100)
    minutes: Array = column(np.int32)
    cause: Array = column(np.int8, NOTHING)
    tick: Array = column(np.int32)
    every_minutes: Array = column(np.int32)  # 0: once
    fleeting: Array = column(np.bool_)  # as its story will be


class Chronicle(Table):
    """The latest of what the whole town would find worth noting."""

    tick: Array = column(np.int32)
    kind: Array = text_column()
    text: Array = text_column()
    place: Array = column(np.int32, NOWHERE)
    resident: Array = column(np.int32, NOBODY)
    other: Array = column(np.int32, NOBODY)
    beat: Array = column(np.int32, NOTHING)


class Days(Table):
    """The town's figures. The last row is the day under way, and holds only what has been counted so far."""

    tick: Array = column(np.int32)  # when it was closed
    residents: Array = column(np.int64)
    working_age: Array = column(np.int64)
    unemployed: Array = column(np.int64)
    output_cents: Array = column(np.int64)  # value added, at the usual prices and wages
    price_index: Array = column(np.int64)  # 10,000 at the usual prices
    food_price_cents: Array = column(np.int64)
    mean_wage_cents: Array = column(np.int64)
    shop_takings_cents: Array = column(np.int64)
    firms: Array = column(np.int64)
    treasury_cents: Array = column(np.int64)
    tax_cents: Array = column(np.int64)
    public_spending_cents: Array = column(np.int64)
    deposits_cents: Array = column(np.int64)
    loans_cents: Array = column(np.int64)
    withdrawals_cents: Array = column(np.int64)  # by those who emptied their accounts
    ill: Array = column(np.int64)
    infections: Array = column(np.int64)
    births: Array = column(np.int64)
    deaths: Array = column(np.int64)
    arrivals: Array = column(np.int64)
    departures: Array = column(np.int64)
    in_movements: Array = column(np.int64)
    foul_air: Array = column(np.int64)  # hundredths, the mean at residents' homes

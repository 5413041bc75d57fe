"""Hardship becomes grievance, shared grievance a movement, and a large movement a protest."""

import numpy as np

from citysim_app.world.civic import government
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.decisions import simple_kinds
from citysim_app.world.economy import jobs
from citysim_app.world.money import prices
from citysim_app.world.residents import opinions, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.state.world import World
from citysim_app.world.town import agenda, chronicle, events_now, policies

YES, NO = range(2)
FEWEST_PROTESTERS = 5


def _hardships(world: World, adults: Array) -> dict[str, Array | int]:
    """Points of opinion lost tonight. Opinions lean back by a share of the gap, so these set a level."""
    table, household = world.households, world.people.household[adults]
    income, wage = np.maximum(table.income_cents[household], 100), prices.own_wage_cents(world, adults)
    usual_wage = max(int(wage.sum()) // max(int(np.count_nonzero(wage)), 1), 1)
    dearer = 100 * prices.meal_cents(world) // prices.usual_meal_cents(world) - 100
    return {
        "the cost of living": (dearer + 100 * table.food_cents[household] // income - 25) // 4,
        "the pay": np.where(
            wage > 0, (75 - 100 * wage // usual_wage) // 4, 6 * np.isin(adults, jobs.unemployed(world))
        ),
        "the rent": (
            100 * prices.rent_due_cents(world, household) // income
            - world.rules.constants.bearable_rent_percent
        )
        // 3,
        "the income tax": (policies.value(world, "tax") - world.rules.constants.bearable_tax_percent)
        // 2
        * (wage > 0),
        "the smoke": world.premises.foul_air[world.people.home[adults]] // 7,
        "the mayor": 3 * bool(policies.value(world, "curfew")) + 2 * policies.value(world, "schools_closed"),
    }


def _feelings(world: World, residents: Array) -> Array:
    return world.opinions.of_topic[residents][:, world.rules.topic_of_cause].astype(np.int64)


def sorest_cause(world: World) -> int:
    return int((_feelings(world, world.adults) <= events_now.SYMPATHETIC_OPINION).sum(axis=0).argmax())


def sizes(world: World) -> Array:
    movement = world.civics.movement
    return np.bincount(movement[movement != NOTHING], minlength=len(world.rules.causes))


def _allies(world: World, residents: Array, cause: Array) -> Array:
    """How many of their friends share the grievance."""
    felt = world.opinions.of_topic[world.ties.other[residents], world.rules.topic_of_cause[cause][:, None]]
    return (ties.is_friendship(world, residents) & (felt <= world.rules.constants.grievance_opinion)).sum(
        axis=1
    )


def close_the_day(world: World) -> None:
    constants, movement, adults = world.rules.constants, world.civics.movement, world.adults
    for topic, points in _hardships(world, adults).items():
        opinions.move(world, adults, world.rules.topic_ids[topic], -np.clip(points, 0, 12))
    felt = _feelings(world, adults)
    movement[adults[felt[np.arange(len(adults)), movement[adults]] > constants.appeased_opinion]] = NOTHING
    sore = (movement[adults] == NOTHING) & (felt.min(axis=1) <= constants.grievance_opinion)
    sore &= (adults + clock.day_number(world.tick)) % 7 == 0
    cause = felt[sore].argmin(axis=1)
    not_alone = _allies(world, adults[sore], cause) > 0
    simple_kinds.ask(world, MOVEMENT, adults[sore][not_alone], cause[not_alone])

    lately = world.events.cause[
        world.events.start_tick > world.tick - constants.days_between_protests * clock.DAY
    ]
    members = sizes(world) * ~np.isin(np.arange(len(world.rules.causes)), lately)
    if members.max() >= max(FEWEST_PROTESTERS, len(adults) * constants.protest_percent // 100):
        after_work = world.tick - clock.minute_of_day(world.tick) + 17 * clock.HOUR + 30
        agenda.add_first_of(world, "protest", after_work, int(members.argmax()))


def _weigh_joining(world: World, residents: Array, cause: Array) -> simple_kinds.Weights:
    return 30 * _allies(world, residents, cause), 40 + simple_kinds.trait(world, residents, "anxious")


def _apply_joining(world: World, residents: Array, action: Array, cause: Array) -> None:
    world.civics.movement[residents[action == YES]] = cause[action == YES]
    experience(world, residents[action == YES], "joined_movement", what=cause[action == YES])


def count_crowds(world: World, begun: Array) -> None:
    table = world.attendance
    if len(table) and (over := world.events.end_tick[table.event] < world.tick).any():
        table.keep(~over)
    for kind, event in events_now.under_way(world):
        if kind.pastime:
            there = world.doing.place[begun] == world.events.place[event]
            there &= world.doing.pastime[begun] == world.rules.pastime_ids[kind.pastime]
            new = np.setdiff1d(begun[there], table.resident[table.event == event])
            table.append(len(new), event=event, resident=new)
            world.events.turnout[event] += len(new)


def end_protest(world: World, event: int) -> None:
    turnout, cause = int(world.events.turnout[event]), int(world.events.cause[event])
    about = "the news" if cause == NOTHING else world.rules.causes[cause].key
    chronicle.note(
        world, "protest", f"The protest about {about} drew {turnout}.", int(world.events.place[event])
    )
    if turnout and cause != NOTHING:
        simple_kinds.ask(world, CONCESSION, government.mayor(world), event, 2 * clock.HOUR)


def _turnout_per_thousand(world: World, mayors: Array, event: Array) -> Array:
    """Of those old enough to protest, who include some children."""
    youngest = world.rules.pastimes[world.rules.pastime_ids["protest"]].ages[0]
    could_come = int(np.count_nonzero(world.people.age[world.living] >= youngest))
    return 1000 * world.events.turnout[event].astype(np.int64) // max(could_come, 1)


def _weigh_concession(world: World, mayors: Array, event: Array) -> simple_kinds.Weights:
    causes = [world.rules.causes[cause] for cause in world.events.cause[event]]
    can = np.array(
        [government.nudged(world, c.lever, c.change) != policies.value(world, c.lever) for c in causes]
    )
    can &= [government.can_afford(world, cause) for cause in world.events.cause[event]]
    in_office = np.isin(mayors, government.mayor(world))
    return (1 + _turnout_per_thousand(world, mayors, event)) * (can & in_office), 100 * in_office


def _apply_concession(world: World, mayors: Array, action: Array, event: Array) -> None:
    cause = int(world.events.cause[event[0]])
    members, demand = np.flatnonzero(world.civics.movement == cause), world.rules.causes[cause].demand
    experience(world, members, "heeded" if action[0] == YES else "ignored", what=cause)
    if action[0] == YES:
        government.grant(world, cause, "after a protest")
        opinions.move(world, members, world.rules.topic_of_cause[cause], world.rules.constants.relief_points)
    else:
        chronicle.note(world, "concession", f"The mayor has refused to {demand}.", resident=int(mayors[0]))


MOVEMENT = simple_kinds.register(
    "movement",
    ("join them and campaign", "stay out of it"),
    (simple_kinds.cause_facet(lambda world, residents, cause: cause),),
    _weigh_joining,
    _apply_joining,
    about=lambda world, cause: world.rules.causes[cause].key,
)
_CROWD = simple_kinds.facet(
    "crowd",
    ("a few people", "a huge crowd"),
    lambda world, mayors, event: _turnout_per_thousand(world, mayors, event) > 80,
)
CONCESSION = simple_kinds.register(
    "concession",
    ("give in to them", "stand firm"),
    (_CROWD,),
    _weigh_concession,
    _apply_concession,
    about=lambda world, event: world.rules.causes[world.events.cause[event]].key,
)

"""Dropping everything to go somewhere."""

import numpy as np

from citysim_app.world.core.arrays import NEVER, Array
from citysim_app.world.daily import activities, feasibility, free_time
from citysim_app.world.decisions import questions
from citysim_app.world.residents import routine
from citysim_app.world.space import places
from citysim_app.world.state.world import Source, World


def stand_outside(
    world: World,
    residents: Array,
    pastime: str,
    place: Array,
    until_tick: int = NEVER,
    *,
    urgently: bool = False,
) -> Array:
    """Gives those who go: whoever can get there and, unless it is urgent, has no shift or bedtime at hand."""
    can, latest = places.reachable(world, residents, place), np.full(len(residents), until_tick)
    if not urgently:
        duty = routine.next_duty(world, residents, world.tick)
        latest = np.minimum(routine.leave_by(world, duty, world.places.cell[place]), latest)
        can &= ~routine.is_due(world, residents, duty, world.tick)
        can &= world.routines.home_until_tick[residents] <= world.tick
    can &= world.routines.away_until_tick[residents] <= world.tick
    questions.withdraw(world, free_time.NEXT_ACTIVITY, residents[can])
    for each in np.unique(place[can]).tolist():
        rows = can & (place == each)
        who = residents[rows]
        cells = places.standing_room(world, who, np.full(len(who), world.places.cell[each]), each)
        activities.go_outside(world, who, world.rules.pastime_ids[pastime], cells, latest[rows], Source.HABIT)
    return residents[can]


def go_in_or_crowd_outside(world: World, residents: Array, pastime: int, place: Array) -> None:
    action = np.full(len(residents), pastime)
    fits = feasibility.feasible(world, residents, action[:, None], place[:, None])[:, 0]
    fits[fits] = activities.admitted(world, residents[fits], place[fits])
    questions.withdraw(world, free_time.NEXT_ACTIVITY, residents[fits])
    free_time.take_up(world, residents[fits], action[fits], place[fits], np.full(fits.sum(), Source.HABIT))
    crowding = ~fits & places.is_open(world, place, world.tick)
    stand_outside(world, residents[crowding], "look_on", place[crowding])

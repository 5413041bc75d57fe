"""Sleep, shifts and school: the part of a day that is not a free choice."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NEVER, NOWHERE, Array, kernel
from citysim_app.world.core.chance import mix
from citysim_app.world.core.clock import DAY, START_MINUTE
from citysim_app.world.rules.rulebook import ADULT_AGE
from citysim_app.world.space import places, walking
from citysim_app.world.state.world import World

# With less than this left of a shift or a night, nobody goes back to it.
WORTH_RESUMING_MINUTES = 20
BEDTIME_SPREAD_MINUTES = 41


class Duty(NamedTuple):
    pastime: Array
    place: Array
    start_tick: Array
    end_tick: Array


@kernel
def _next_shift(ticks: Array, days: Array, starts: Array, minutes: Array, lunch: Array) -> Array:
    windows = np.full((len(ticks), 2), NEVER, np.int64)
    for row in range(len(ticks)):
        today = (ticks[row] + START_MINUTE) // DAY
        morning = minutes[row] // 2 if lunch[row] else minutes[row]
        # Latest first, so that the earliest window still to come is the one left standing.
        for day in range(today + 1, today - 2, -1):
            if not days[row] >> day % 7 & 1:
                continue
            start = day * DAY + starts[row] - START_MINUTE
            end = start + minutes[row] + lunch[row]
            if lunch[row] and end > ticks[row] + WORTH_RESUMING_MINUTES:
                windows[row, 0], windows[row, 1] = start + morning + lunch[row], end
            if start + morning > ticks[row] + WORTH_RESUMING_MINUTES:
                windows[row, 0], windows[row, 1] = start, start + morning
    return windows


@kernel
def _next_night(ticks: Array, days: Array, rise: Array, minutes: Array, lie_in: int, luck: Array) -> Array:
    windows = np.empty((len(ticks), 2), np.int64)
    for row in range(len(ticks)):
        today = (ticks[row] + START_MINUTE) // DAY
        for day in range(today + 2, today - 2, -1):
            day_off = not days[row] >> day % 7 & 1 if days[row] else day % 7 >= 5
            wake = day * DAY + rise[row] - START_MINUTE + lie_in * day_off
            if wake > ticks[row] + WORTH_RESUMING_MINUTES:
                tonight = mix(luck[row], day) % BEDTIME_SPREAD_MINUTES - BEDTIME_SPREAD_MINUTES // 2
                windows[row, 0], windows[row, 1] = wake - minutes[row] + tonight, wake
    return windows


def next_duty(world: World, residents: Array, ticks: Array | int) -> Duty:
    """The shift or night that is under way at that tick, or else comes next."""
    routines, ids = world.routines, world.rules.pastime_ids
    ticks = np.full(len(residents), ticks, np.int64)
    days, workplace = routines.work_days[residents], routines.workplace[residents]
    starts, minutes = routines.shift_minute[residents], routines.shift_minutes[residents]
    shift = _next_shift(ticks, days, starts, minutes, routines.lunch_minutes[residents])
    rise, sleep = routines.rise_minute[residents], routines.sleep_minutes[residents]
    luck = chance.draw(world.seed, "bedtime", residents)
    night = _next_night(ticks, days, rise, sleep, world.rules.constants.lie_in_minutes, luck)
    excused_until = np.maximum(world.places.shut_until_tick[workplace], routines.off_until_tick[residents])
    shift_start = np.maximum(shift[:, 0], excused_until)
    works = (workplace != NOWHERE) & (shift_start < night[:, 0])
    works &= shift_start + WORTH_RESUMING_MINUTES < shift[:, 1]
    works &= places.reachable(world, residents, workplace)
    daytime = np.where(world.people.age[residents] < ADULT_AGE, ids["school"], ids["work"])
    return Duty(
        pastime=np.where(works, daytime, ids["sleep"]),
        place=np.where(works, workplace, world.people.home[residents]),
        start_tick=np.where(works, shift_start, night[:, 0]),
        end_tick=np.where(works, shift[:, 1], night[:, 1]),
    )


def leave_by(world: World, duty: Duty, cells: Array) -> Array:
    """When to set out from those cells, one or several a resident, to be in time."""
    shape = (-1,) + (1,) * (cells.ndim - 1)
    destination = world.places.cell[duty.place].reshape(shape)
    return duty.start_tick.reshape(shape) - walking.likely_minutes(world, cells, destination)


def is_due(world: World, residents: Array, duty: Duty, ticks: Array | int) -> Array:
    gap = leave_by(world, duty, world.walks.cell[residents]) - ticks
    return gap < world.rules.constants.shortest_gap_minutes

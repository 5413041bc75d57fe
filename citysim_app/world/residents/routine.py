"""Sleep, shifts and school: the part of a day that is not a free choice."""

from typing import Any, NamedTuple

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NEVER, NOWHERE, Array
from citysim_app.world.core.chance import mix
from citysim_app.world.core.clock import DAY, START_MINUTE
from citysim_app.world.core.compiled import anywhere, for_each_apart
from citysim_app.world.rules.catalogue import ADULT_AGE, MONDAY_TO_FRIDAY
from citysim_app.world.space import places, streets, walking
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.world import World

# With less than this left of a shift or a night, nobody goes back to it.
WORTH_RESUMING_MINUTES = 20
BEDTIME_SPREAD_MINUTES = 41


class Duty(NamedTuple):
    pastime: Array
    place: Array
    start_tick: Array
    end_tick: Array


@anywhere
def _next_shift(world: World, who: int, tick: int) -> tuple[int, int]:
    routines, today = world.routines, (tick + START_MINUTE) // DAY
    minutes, lunch = routines.shift_minutes[who], routines.lunch_minutes[who]
    morning = minutes // 2 if lunch else minutes
    for day in range(today - 1, today + 2):
        if routines.work_days[who] >> day % 7 & 1:
            start = day * DAY + routines.shift_minute[who] - START_MINUTE
            if start + morning > tick + WORTH_RESUMING_MINUTES:
                return start, start + morning
            if lunch and start + minutes + lunch > tick + WORTH_RESUMING_MINUTES:
                return start + morning + lunch, start + minutes + lunch
    return NEVER, NEVER


@anywhere
def _next_night(world: World, who: int, tick: int) -> tuple[int, int]:
    routines, day, wake = world.routines, (tick + START_MINUTE) // DAY - 2, tick
    days = routines.work_days[who] or MONDAY_TO_FRIDAY
    while wake <= tick + WORTH_RESUMING_MINUTES:
        day += 1
        lie_in = 0 if days >> day % 7 & 1 else world.rules.constants.lie_in_minutes
        wake = day * DAY + routines.rise_minute[who] - START_MINUTE + lie_in
    tonight = mix(chance.roll_for_life(world, "bedtime", who), day) % BEDTIME_SPREAD_MINUTES
    return wake - routines.sleep_minutes[who] + tonight - BEDTIME_SPREAD_MINUTES // 2, wake


@for_each_apart
def duty_of(world: World, graph: Streets, who: int, tick: int) -> tuple[int, int, int, int]:
    """The parts of a `Duty`."""
    routines, ids, workplace = world.routines, world.rules.ids, world.routines.workplace[who]
    bedtime, wake = _next_night(world, who, tick)
    if workplace != NOWHERE:
        start, end = _next_shift(world, who, tick)
        start = max(start, max(world.places.shut_until_tick[workplace], routines.off_until_tick[who]))
        if (
            start < bedtime
            and start + WORTH_RESUMING_MINUTES < end
            and places.can_reach(world, graph, who, workplace)
        ):
            return ids.school if world.people.age[who] < ADULT_AGE else ids.work, workplace, start, end
    return ids.sleep, world.people.home[who], bedtime, wake


def next_duty(world: World, residents: Array, ticks: Array | int) -> Duty:
    """The shift or night that is under way at that tick, or else comes next."""
    return Duty(*duty_of(world, streets.of(world), residents, ticks))


@anywhere
def in_time_for(world: World, place: Any, start_tick: Any, cell: Any) -> Any:
    """When to set out from that cell."""
    return start_tick - walking.likely_minutes(world, cell, world.places.cell[place])


@anywhere
def is_at_hand(world: World, who: Any, place: Any, start_tick: Any, tick: Any) -> Any:
    gap = in_time_for(world, place, start_tick, world.walks.cell[who]) - tick
    return gap < world.rules.constants.shortest_gap_minutes


def leave_by(world: World, duty: Duty, cells: Array) -> Array:
    return in_time_for(world, duty.place, duty.start_tick, cells)


def is_due(world: World, residents: Array, duty: Duty, ticks: Array | int) -> Array:
    return is_at_hand(world, residents, duty.place, duty.start_tick, ticks)

"""Whether a pastime at a place is open, reachable, has room, and fits before the next duty."""

from typing import Any

import numpy as np

from citysim_app.world.core import cores
from citysim_app.world.core.arrays import NOWHERE, Array, filled, whole
from citysim_app.world.core.compiled import anywhere, for_each, kernel
from citysim_app.world.residents import routine
from citysim_app.world.space import places, streets, walking
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.world import World
from citysim_app.world.town import policies


@anywhere
def _end_of_event(world: World, pastime: int, place: int) -> int:
    events = world.events
    for event in range(events.end_tick.shape[0] - 1, -1, -1):
        is_on = events.end_tick[event] > world.tick and events.place[event] == place
        if is_on and world.rules.event_pastimes[events.kind[event]] == pastime:
            return events.end_tick[event]
    return 0


@anywhere
def _latest_end(
    world: World, who: int, pastime: int, place: int, tick: int, duty_place: int, duty_tick: int
) -> int:
    cell, columns = world.places.cell, world.rules.pastime_columns
    latest = routine.in_time_for(world, duty_place, duty_tick, cell[place])
    hour: Any = world.policies.value[world.rules.ids.curfew]
    # A meal break at work is part of a shift; a drink at one's own pub is not.
    if hour and (columns.paid_for[pastime] or not places.belongs(world, who, place)):
        way_home = walking.likely_minutes(world, cell[place], cell[world.people.home[who]])
        latest = min(latest, policies.curfew_tick(hour, tick) - way_home)
    return min(latest, _end_of_event(world, pastime, place)) if columns.at_event[pastime] else latest


@anywhere
def minutes_to_spend(
    world: World,
    graph: Streets,
    who: int,
    pastime: int,
    place: int,
    tick: int,
    duty_place: int,
    duty_tick: int,
) -> int:
    """How long they could be at it, once they are there. Below 0 if they cannot go."""
    if place == NOWHERE or world.places.shut_until_tick[place] > tick:
        return -1
    if world.routines.home_until_tick[who] > tick and place != world.people.home[who]:
        return -1
    staying = place == world.doing.place[who] and not world.doing.travelling[who]
    if not (staying or places.belongs(world, who, place) or places.room_for_visitors(world, place) > 0):
        return -1
    trip = walking.fewest_minutes(world, world.walks.cell[who], world.places.cell[place])
    closing = places.closing_tick(world, place, tick if staying else tick + trip // 2)
    latest = min(closing, _latest_end(world, who, pastime, place, tick, duty_place, duty_tick))
    return latest - tick - walking.with_corners(trip) if places.can_reach(world, graph, who, place) else -1


@for_each
def _ends_by(world: World, graph: Streets, who: int, pastime: int, place: int) -> int:
    _, duty_place, duty_tick, _ = routine.duty_of(world, graph, who, world.tick)
    return _latest_end(world, who, pastime, place, world.tick, duty_place, duty_tick)


def must_end_by(world: World, residents: Array, action: Array, target: Array) -> Array:
    """If begun now: in time for the next duty and any curfew, and with its event."""
    return _ends_by(world, streets.of(world), residents, action, target)


@kernel
def _feasible(
    world: World,
    graph: Streets,
    asked: tuple[Array, Array],
    options: tuple[Array, Array],
    found: Array,
    first: int,
    end: int,
) -> None:
    for row in range(first, end):
        who, tick = asked[0][row], asked[1][row]
        _, duty_place, duty_tick, _ = routine.duty_of(world, graph, who, tick)
        for option in range(found.shape[1]):
            pastime, place = options[0][row, option], options[1][row, option]
            minutes = minutes_to_spend(world, graph, who, pastime, place, tick, duty_place, duty_tick)
            found[row, option] = minutes >= world.rules.pastime_columns.shortest[pastime]


def feasible(
    world: World, residents: Array, action: Array, target: Array, ticks: Array | None = None
) -> Array:
    """For a row of options each: now, or at those ticks."""
    asked = whole(residents), filled(len(residents), world.tick if ticks is None else ticks)
    found = np.empty(target.shape, bool)
    cores.share(_feasible, len(found), world, streets.of(world), asked, (whole(action), whole(target)), found)
    return found

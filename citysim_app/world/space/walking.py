"""Walkers, a stretch of road at a time. A stretch is one minute's walk."""

from typing import Any

import numpy as np

from citysim_app.world.core.arrays import NEVER, Array, rows_where
from citysim_app.world.core.compiled import anywhere, kernel
from citysim_app.world.space import routing, streets
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.world import World

_WALKING, _ARRIVED, _LOST, _JUNCTION = range(4)


def set_out(world: World, residents: Array, goals: Array) -> None:
    walks = world.walks
    walks.goal[residents] = goals
    walks.move_tick[residents] = world.tick + 1
    routing.plan(world, residents)


def replan_everyone(world: World) -> None:
    routing.plan(world, np.flatnonzero(world.walks.move_tick != NEVER))


def cells_ahead(world: World, residents: Array, steps: Array) -> Array:
    return routing.cell_after(world, residents, steps)


def advance(world: World) -> tuple[Array, Array]:
    """Move those whose stretch ends now. Returns who is still walking, and who has got there."""
    moved = rows_where(world.walks.move_tick == world.tick)
    if not len(moved):
        return moved, moved
    graph, sorted_out = streets.of(world), np.empty((4, len(moved)), np.int64)
    crowds = np.zeros(len(graph.junction_cell), np.int32)
    walking, arrived, lost = _move(world, graph, moved, crowds, sorted_out)
    routing.plan(world, sorted_out[_LOST, :lost])
    _set_the_pace(world, crowds, sorted_out, walking)
    return sorted_out[_WALKING, :walking], sorted_out[_ARRIVED, :arrived]


@kernel
def _move(
    world: World, graph: Streets, moved: Array, crowds: Array, sorted_out: Array
) -> tuple[int, int, int]:
    """Counts those who walk on, those who are there, and those whose route has run out."""
    walks, walking, arrived, lost = world.walks, 0, 0, 0
    for who in moved:
        walks.cell[who] = routing.cell_after(world, who, walks.stride[who])
        walks.steps_taken[who] += walks.stride[who]
        if walks.cell[who] == walks.goal[who]:
            walks.move_tick[who], walks.stride[who] = NEVER, 0
            sorted_out[_ARRIVED, arrived], arrived = who, arrived + 1
            continue
        sorted_out[_WALKING, walking], walking = who, walking + 1
        if walks.steps_taken[who] == walks.steps_planned[who]:
            sorted_out[_LOST, lost], lost = who, lost + 1
    # In a loop of their own, the processor fetches many of these at once.
    for row in range(walking):
        sorted_out[_JUNCTION, row] = graph.junction[walks.cell[sorted_out[_WALKING, row]]]
    for row in range(walking):
        crowds[sorted_out[_JUNCTION, row]] += 1
    return walking, arrived, lost


@kernel
def _set_the_pace(world: World, crowds: Array, sorted_out: Array, walking: int) -> None:
    walks, constants = world.walks, world.rules.constants
    for row in range(walking):
        who, slowdown = (
            sorted_out[_WALKING, row],
            crowds[sorted_out[_JUNCTION, row]] // constants.walkers_per_slowdown,
        )
        pace = max(constants.tiles_per_minute - slowdown, constants.tiles_per_minute // 2)
        walks.stride[who] = min(pace, walks.steps_planned[who] - walks.steps_taken[who])
        walks.move_tick[who] = world.tick + 1


@anywhere
def fewest_minutes(world: World, cells: Any, other_cells: Any) -> Any:
    return world.distance(cells, other_cells) // world.rules.constants.tiles_per_minute


@anywhere
def with_corners(fewest: Any) -> Any:
    return fewest + fewest // 2 + (fewest > 20) * (10 - fewest // 2) + 1


@anywhere
def likely_minutes(world: World, cells: Any, other_cells: Any) -> Any:
    """What a resident allows for a trip, without planning it: the direct way, and up to ten for corners."""
    return with_corners(fewest_minutes(world, cells, other_cells))

"""Walkers, a stretch of road at a time. A stretch is one minute's walk."""

from typing import Any

import numpy as np

from citysim_app.world.core.arrays import NEVER, NOWHERE, Array, rows_where
from citysim_app.world.core.compiled import anywhere, for_each_apart, kernel
from citysim_app.world.space import routing, streets
from citysim_app.world.space.streets import Streets
from citysim_app.world.state.world import World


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
    graph, sorted_out = streets.of(world), np.empty((3, len(moved)), np.int64)
    crowds, junction = np.zeros(len(graph.junction_cell), np.int32), _move(world, graph, moved)
    walking, arrived, lost = _go_on(world, moved, junction, crowds, sorted_out)
    if lost:
        who = sorted_out[2, :lost]
        pace = world.walks.stride[who]
        routing.plan(world, who)
        world.walks.stride[who] = np.minimum(pace, world.walks.steps_planned[who])
    return sorted_out[0, :walking], sorted_out[1, :arrived]


@for_each_apart
def _move(world: World, graph: Streets, who: int) -> int:
    """Gives the junction that they are by, or NOWHERE if they have got there."""
    walks = world.walks
    walks.cell[who] = cell = routing.cell_after(world, who, walks.stride[who])
    walks.steps_taken[who] += walks.stride[who]
    return NOWHERE if cell == walks.goal[who] else graph.junction[cell]


@kernel
def _go_on(
    world: World, moved: Array, junction: Array, crowds: Array, sorted_out: Array
) -> tuple[int, int, int]:
    """Sets the pace. Lists and counts those who walk on, who are there, and whose route has run out."""
    walks, constants, walking, arrived, lost = world.walks, world.rules.constants, 0, 0, 0
    for row in range(len(moved)):
        crowds[junction[row]] += junction[row] != NOWHERE
    for row in range(len(moved)):
        who = moved[row]
        if junction[row] == NOWHERE:
            walks.move_tick[who], walks.stride[who] = NEVER, 0
            sorted_out[1, arrived], arrived = who, arrived + 1
            continue
        slowdown, left = (
            crowds[junction[row]] // constants.walkers_per_slowdown,
            walks.steps_planned[who] - walks.steps_taken[who],
        )
        pace = max(constants.tiles_per_minute - slowdown, constants.tiles_per_minute // 2)
        walks.move_tick[who], walks.stride[who] = world.tick + 1, min(pace, left) if left else pace
        sorted_out[0, walking], sorted_out[2, lost], walking, lost = who, who, walking + 1, lost + (not left)
    return walking, arrived, lost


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

"""Walkers, a stretch of road at a time. A stretch is one minute's walk."""

import numpy as np

from citysim_app.world.core.arrays import NEVER, Array
from citysim_app.world.space import routing, streets
from citysim_app.world.state.world import World


def set_out(world: World, residents: Array, goals: Array) -> None:
    walks = world.walks
    walks.goal[residents] = goals
    walks.move_tick[residents] = world.tick + 1
    _plan(world, residents)


def replan_everyone(world: World) -> None:
    _plan(world, np.flatnonzero(world.walks.move_tick != NEVER))


def _plan(world: World, residents: Array) -> None:
    if not len(residents):
        return
    walks = world.walks
    routing.plan(streets.of(world), residents, walks.cell, walks.goal, walks.route, walks.steps_planned)
    walks.steps_taken[residents] = 0
    pace = world.rules.constants.tiles_per_minute
    walks.stride[residents] = np.minimum(walks.steps_planned[residents], pace)


def cells_ahead(world: World, residents: Array, steps: Array) -> Array:
    walks = world.walks
    steps = steps.astype(np.int64)
    return routing.cells_after(residents, steps, walks.cell, walks.route, walks.steps_taken, world.width)


def advance(world: World) -> tuple[Array, Array]:
    """Move those whose stretch ends now. Returns who is still walking, and who has got there."""
    walks, constants = world.walks, world.rules.constants
    moved = np.flatnonzero(walks.move_tick == world.tick)
    if not len(moved):
        return moved, moved
    walks.cell[moved] = cells_ahead(world, moved, walks.stride[moved])
    walks.steps_taken[moved] += walks.stride[moved]
    there = walks.cell[moved] == walks.goal[moved]
    arrived, walking = moved[there], moved[~there]
    walks.move_tick[arrived] = NEVER
    walks.stride[arrived] = 0

    _plan(world, walking[walks.steps_taken[walking] == walks.steps_planned[walking]])
    junction = streets.of(world).junction[walks.cell[walking]]
    slowdown = np.bincount(junction)[junction] // constants.walkers_per_slowdown
    pace = np.maximum(constants.tiles_per_minute - slowdown, constants.tiles_per_minute // 2)
    walks.stride[walking] = np.minimum(pace, walks.steps_planned[walking] - walks.steps_taken[walking])
    walks.move_tick[walking] = world.tick + 1
    return walking, arrived


def fewest_minutes(world: World, cells: Array, other_cells: Array) -> Array:
    return world.distance(cells, other_cells) // world.rules.constants.tiles_per_minute


def likely_minutes(world: World, cells: Array, other_cells: Array) -> Array:
    """What a resident allows for a trip, without planning it: the direct way, and some for corners."""
    fewest = fewest_minutes(world, cells, other_cells)
    return fewest + np.minimum(fewest // 2, 10) + 1

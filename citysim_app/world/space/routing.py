"""Routes from tile to tile: A* over the junction graph, unrolled into steps."""

import threading

import numpy as np

from citysim_app.world.core import cores, heap
from citysim_app.world.core.arrays import Array, whole
from citysim_app.world.core.bundles import Bundle
from citysim_app.world.core.compiled import anywhere, for_each, kernel
from citysim_app.world.space import streets
from citysim_app.world.space.streets import ROW, Streets, point
from citysim_app.world.state.world import World

STEPS_PER_BYTE = 4
# A third above the cheapest tile. The search then heads straight for its goal, for routes a little longer.
ESTIMATE_PER_TILE = 4
# A search's heap holds, from the top bits down: the estimate, the tiles to go, and the junction.
_TO_GO_BITS, _JUNCTION_BITS = 13, 23
COSTLIEST = (1 << 63 - _TO_GO_BITS - _JUNCTION_BITS) - 1
LONGEST_TRAIL = 1 << 16
# Where each tile comes in the trail is noted under these low bits of its point, so as to fit a cache.
WINDOW = (1 << 14) - 1
FEWEST_ROUTES_A_CORE = 100
_STAMP, _COST, _PARENT, _LINK = range(4)


class _Scratch(Bundle):
    searches: Array  # how many so far, which stamps what each leaves in `best`
    best: Array  # per junction
    frontier: Array
    trail: Array
    position: Array
    stack: Array


_of_this_thread = threading.local()


def _scratch(graph: Streets) -> _Scratch:
    # The estimate is too high to be consistent, so a link can be followed more than once.
    sizes = len(graph.junction_cell), 8 * len(graph.links) + 1
    if getattr(_of_this_thread, "sizes", None) != sizes:
        _of_this_thread.sizes = sizes
        _of_this_thread.scratch = _Scratch(
            searches=np.zeros(1, np.int32),
            best=np.zeros((sizes[0], 4), np.int32),
            frontier=np.empty(sizes[1], np.int64),
            trail=np.empty(LONGEST_TRAIL, np.int32),
            position=np.zeros(WINDOW + 1, np.int64),
            stack=np.empty(LONGEST_TRAIL, np.int32),
        )
    return _of_this_thread.scratch


@anywhere
def _search(graph: Streets, scratch: _Scratch, start: int, goal: int) -> bool:
    """From `goal` back to `start`, leaving the way from each junction in `best`."""
    best, frontier, links, points = scratch.best, scratch.frontier, graph.links, graph.junction_point
    scratch.searches[0] += 1
    stamp, start_x, start_y = scratch.searches[0], points[start, 0], points[start, 1]
    best[goal, _STAMP], best[goal, _COST] = stamp, 0
    frontier[0], size = goal, 1
    while size:
        size -= 1
        next_up = heap.pop(frontier, size)
        here, ranks = next_up & (1 << _JUNCTION_BITS) - 1, next_up >> _JUNCTION_BITS
        if here == start:
            return True
        so_far = best[here, _COST]
        if (ranks >> _TO_GO_BITS) - ESTIMATE_PER_TILE * (ranks & (1 << _TO_GO_BITS) - 1) > so_far:
            continue
        for link in range(graph.first_link[here], graph.first_link[here + 1]):
            there, cost = links[link, 0], links[link, 1] + so_far
            if best[there, _STAMP] != stamp or cost < best[there, _COST]:
                best[there, _STAMP], best[there, _COST] = stamp, cost
                best[there, _PARENT], best[there, _LINK] = here, link
                to_go = abs(points[there, 0] - start_x) + abs(points[there, 1] - start_y)
                # Of two equal estimates, the one that has come further goes first.
                estimate = min(cost + ESTIMATE_PER_TILE * to_go, COSTLIEST)
                heap.push(frontier, size, (estimate << _TO_GO_BITS | to_go) << _JUNCTION_BITS | there)
                size += 1
    return False


@anywhere
def _cut(scratch: _Scratch, zero: int, length: int, tile: int) -> int:
    """The trail's length without any loop or doubling back that the tile would close."""
    for near in (tile + 1, tile + ROW, tile - 1, tile - ROW, tile):
        at = scratch.position[near & WINDOW] - zero
        if 0 <= at < length and scratch.trail[at] == near:
            length = at + (near != tile)
    return length


@anywhere
def _extend(scratch: _Scratch, zero: int, length: int, tiles: Array, first: int, end: int, step: int) -> int:
    position = scratch.position
    for at in range(first, end, step):
        tile = tiles[at]
        met = (position[tile + 1 & WINDOW] >= zero) + (position[tile - 1 & WINDOW] >= zero)
        met += (position[tile + ROW & WINDOW] >= zero) + (position[tile - ROW & WINDOW] >= zero)
        # Mostly, it touches the last tile and no other.
        if met != 1 or position[tile & WINDOW] >= zero:
            length = _cut(scratch, zero, length, tile)
        scratch.trail[length], position[tile & WINDOW] = tile, zero + length
        length += 1
    return length


@anywhere
def _to_junction(graph: Streets, scratch: _Scratch, cell: int) -> int:
    """Stacks the tiles from a cell to its junction, and says how many they are."""
    size, before = 0, -1
    while cell != before:
        scratch.stack[size] = point(cell, graph.width)
        cell, before, size = graph.towards_junction[cell], cell, size + 1
    return size


@anywhere
def _trail(graph: Streets, scratch: _Scratch, source: int, target: int, enough: int) -> int:
    """Its length: to the target, or else at least `enough`. 0 if there is no way."""
    here, last, bounds = graph.junction[source], graph.junction[target], graph.way_bounds
    if source == target or not _search(graph, scratch, here, last):
        return 0
    # Whatever earlier trails left in `position` is below this.
    zero = scratch.searches[0] * LONGEST_TRAIL
    length = _extend(scratch, zero, 0, scratch.stack, 0, _to_junction(graph, scratch, source), 1)
    while here != last:
        link, here = scratch.best[here, _LINK], scratch.best[here, _PARENT]
        length = _extend(scratch, zero, length, graph.way, bounds[link, 0], bounds[link, 1], 1)
        if length >= enough and here != last:
            return length
        length = _extend(scratch, zero, length, graph.way, bounds[link, 1], bounds[link, 2], 1)
    return _extend(scratch, zero, length, scratch.stack, _to_junction(graph, scratch, target) - 2, -1, -1)


@kernel
def _plan(world: World, graph: Streets, scratch: _Scratch, residents: Array, first: int, end: int) -> None:
    walks = world.walks
    most_steps = walks.route.shape[1] * STEPS_PER_BYTE
    for row in range(first, end):
        who = residents[row]
        # Twice what fits, so that cutting out a loop never leaves the kept part short.
        length = _trail(graph, scratch, walks.cell[who], walks.goal[who], 2 * most_steps)
        steps = min(max(length - 1, 0), most_steps)
        for byte in range(walks.route.shape[1]):
            walks.route[who, byte] = 0
        packed = 0
        for step in range(steps - 1, -1, -1):
            change = scratch.trail[step + 1] - scratch.trail[step]
            packed = packed << 2 | (change < 0) * 2 + (abs(change) == ROW)
            walks.route[who, step // STEPS_PER_BYTE] = packed
        walks.steps_planned[who], walks.steps_taken[who] = steps, 0
        walks.stride[who] = min(steps, world.rules.constants.tiles_per_minute)


def plan(world: World, residents: Array) -> None:
    """Writes each resident's route, or its first part if it is long. No steps: there is no way."""
    if len(residents):
        graph, residents = streets.of(world), whole(residents)
        cores.share(
            lambda first, end: _plan(world, graph, _scratch(graph), residents, first, end),
            len(residents),
            fewest=FEWEST_ROUTES_A_CORE,
        )


@for_each
def cell_after(world: World, who: int, steps: int) -> int:
    """Where they would be after that many more steps of their route."""
    walks = world.walks
    here, first = walks.cell[who], walks.steps_taken[who]
    for step in range(first, first + steps):
        direction = walks.route[who, step // STEPS_PER_BYTE] >> step % STEPS_PER_BYTE * 2 & 3
        here += (1 + (direction & 1) * (world.width - 1)) * (1 - (direction & 2))
    return here

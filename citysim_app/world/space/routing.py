"""Routes from tile to tile: A* over the junction graph, unrolled into steps."""

import heapq

import numpy as np

from citysim_app.world.core.arrays import Array, kernel
from citysim_app.world.space.streets import Streets, neighbour

STEPS_PER_BYTE = 4
# A third above the cheapest tile. The search then heads straight for its goal, for routes a little longer.
ESTIMATE_PER_TILE = 4
LONGEST_TRAIL = 1 << 16


@kernel
def _search(streets: Streets, start: int, goal: int, stamp: int, best: Array) -> bool:
    """Search from `goal` back to `start`, leaving each junction's (stamp, cost, parent, link) in `best`."""
    start_y, start_x = divmod(streets.junction_cell[start], streets.width)
    best[goal, 0], best[goal, 1] = stamp, 0
    frontier = [(0, 0, goal)]
    while frontier:
        # Of two equal estimates, the one that has come further goes first.
        _, minus_cost, here = heapq.heappop(frontier)
        if here == start:
            return True
        if -minus_cost > best[here, 1]:
            continue
        for link in range(streets.first_link[here], streets.first_link[here + 1]):
            there, cost = streets.link_to[link], streets.link_cost[link] - minus_cost
            if best[there, 0] != stamp or cost < best[there, 1]:
                best[there, 0], best[there, 1], best[there, 2], best[there, 3] = stamp, cost, here, link
                y, x = divmod(streets.junction_cell[there], streets.width)
                estimate = cost + ESTIMATE_PER_TILE * (abs(x - start_x) + abs(y - start_y))
                heapq.heappush(frontier, (estimate, -cost, there))
    return False


@kernel
def _extend(position: Array, width: int, trail: Array, length: int, cells: Array) -> int:
    """Add cells to the trail, each first cutting off any loop or doubling back that it closes.

    It takes many at once because a call that passes arrays costs more than a cell does.
    """
    for cell in cells:
        keep = length
        for direction in range(4):
            other = neighbour(cell, direction, width, len(position))
            if other >= 0 and 0 <= position[other] < keep:
                keep = position[other] + 1
        if 0 <= position[cell] < keep:
            keep = position[cell]
        for dropped in range(keep, length):
            position[trail[dropped]] = -1
        trail[keep], position[cell], length = cell, keep, keep + 1
    return length


@kernel
def _via_junction(towards: Array, source: int, target: int, stack: Array) -> Array:
    """The cells from `source` to `target`, two of one junction's territory, as a part of `stack`."""
    size = 0
    while towards[source] != source:
        stack[size], source, size = source, towards[source], size + 1
    junction, stack[size] = size, target
    while towards[target] != target:
        target, size = towards[target], size + 1
        stack[size] = target
    for index in range((size - junction + 1) // 2):
        stack[junction + index], stack[size - index] = stack[size - index], stack[junction + index]
    return stack[: size + 1]


@kernel
def plan(streets: Streets, residents: Array, cell: Array, goal: Array, route: Array, planned: Array) -> None:
    """Write each resident's route, or its first part if it is long. No steps: there is no way."""
    best = np.full((len(streets.junction_cell), 4), -1, np.int32)
    trail = np.empty(LONGEST_TRAIL, np.int64)
    stack = np.empty(LONGEST_TRAIL, np.int64)
    most_steps = route.shape[1] * STEPS_PER_BYTE
    towards, position, width = streets.towards_junction, streets.trail_position, streets.width
    for resident in residents:
        source, target = np.int64(cell[resident]), np.int64(goal[resident])
        here, last = np.int64(streets.junction[source]), np.int64(streets.junction[target])
        route[resident] = 0
        planned[resident] = 0
        if not _search(streets, here, last, resident, best):
            continue
        length = 0
        # Twice what fits, so that cutting out a loop never leaves the kept part short.
        while here != last and length < 2 * most_steps:
            link = best[here, 3]
            cells = _via_junction(towards, source, streets.link_entry[link], stack)
            length = _extend(position, width, trail, length, cells)
            source, here = streets.link_exit[link], np.int64(best[here, 2])
        if here == last:
            length = _extend(position, width, trail, length, _via_junction(towards, source, target, stack))
        planned[resident] = min(length - 1, most_steps)
        for step in range(planned[resident]):
            change = trail[step + 1] - trail[step]
            direction = 1 if change == width else 3 if change == -width else 1 - change
            route[resident, step // STEPS_PER_BYTE] |= direction << step % STEPS_PER_BYTE * 2
        for index in range(length):
            position[trail[index]] = -1


@kernel
def cells_after(residents: Array, steps: Array, cell: Array, route: Array, taken: Array, width: int) -> Array:
    """Where each resident would be after that many more steps of their route."""
    offsets = (1, width, -1, -width)
    reached = np.empty(len(residents), np.int64)
    for row, resident in enumerate(residents):
        reached[row] = cell[resident]
        for step in range(taken[resident], taken[resident] + steps[row]):
            reached[row] += offsets[route[resident, step // STEPS_PER_BYTE] >> step % STEPS_PER_BYTE * 2 & 3]
    return reached

"""Routes from tile to tile: A* over the junction graph, unrolled into steps."""

import numpy as np

from citysim_app.world.core.arrays import Array, inlined, kernel
from citysim_app.world.space.streets import Streets

STEPS_PER_BYTE = 4
# A third above the cheapest tile. The search then heads straight for its goal, for routes a little longer.
ESTIMATE_PER_TILE = 4
COSTLIEST = 2**31 - 1
LONGEST_TRAIL = 1 << 16


@inlined
def _push(heap: Array, size: int, key: int, junction: int) -> None:
    """A binary heap of (key, junction) in one array, which is several times as fast as `heapq` here."""
    while size:
        parent = (size - 1) >> 1
        if (heap[parent, 0], heap[parent, 1]) < (key, junction):
            break
        heap[size, 0], heap[size, 1], size = heap[parent, 0], heap[parent, 1], parent
    heap[size, 0], heap[size, 1] = key, junction


@inlined
def _drop_first(heap: Array, size: int) -> None:
    """`size` is what the heap is left with."""
    key, junction, at = heap[size, 0], heap[size, 1], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and (heap[child + 1, 0], heap[child + 1, 1]) < (
            heap[child, 0],
            heap[child, 1],
        )
        if (key, junction) < (heap[child, 0], heap[child, 1]):
            break
        heap[at, 0], heap[at, 1], at = heap[child, 0], heap[child, 1], child
    heap[at, 0], heap[at, 1] = key, junction


@kernel
def _search(
    first_link: Array,
    links: Array,
    points: Array,
    start: int,
    goal: int,
    stamp: int,
    best: Array,
    heap: Array,
) -> bool:
    """Search from `goal` back to `start`, leaving each junction's (stamp, cost, parent, link) in `best`."""
    start_x, start_y = points[start, 0], points[start, 1]
    best[goal, 0], best[goal, 1] = stamp, 0
    heap[0, 0], heap[0, 1], size = COSTLIEST, goal, 1
    while size:
        so_far, here, size = COSTLIEST - (heap[0, 0] & COSTLIEST), heap[0, 1], size - 1
        if here == start:
            return True
        _drop_first(heap, size)
        if so_far > best[here, 1]:
            continue
        for link in range(first_link[here], first_link[here + 1]):
            there, cost = links[link, 0], links[link, 1] + so_far
            if best[there, 0] != stamp or cost < best[there, 1]:
                best[there, 0], best[there, 1], best[there, 2], best[there, 3] = stamp, cost, here, link
                to_go = abs(points[there, 0] - start_x) + abs(points[there, 1] - start_y)
                # Of two equal estimates, the one that has come further goes first.
                _push(heap, size, (cost + ESTIMATE_PER_TILE * to_go) << 31 | COSTLIEST - cost, there)
                size += 1
    return False


@kernel
def _extend(position: Array, width: int, trail: Array, length: int, cells: Array) -> int:
    """Add cells to the trail, each first cutting off any loop or doubling back that it closes.

    It takes many at once because a call that passes arrays costs more than a cell does.
    """
    for cell in cells:
        keep = length
        x = np.uint32(cell) % np.uint32(width)
        east, west = cell + 1 if x + 1 < width else -1, cell - 1 if x else -1
        for other in (east, cell + width, west, cell - width):
            if 0 <= other < len(position) and 0 <= position[other] < keep:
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
    first_link, links, points = streets.first_link, streets.links, streets.junction_point
    # The estimate is too high to be consistent, so a link can be followed more than once.
    heap = np.empty((8 * len(links) + 1, 2), np.int64)
    most_steps = route.shape[1] * STEPS_PER_BYTE
    towards, position, width = streets.towards_junction, streets.trail_position, streets.width
    for resident in residents:
        source, target = np.int64(cell[resident]), np.int64(goal[resident])
        here, last = np.int64(streets.junction[source]), np.int64(streets.junction[target])
        route[resident] = 0
        planned[resident] = 0
        if source == target or not _search(first_link, links, points, here, last, resident, best, heap):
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
    offsets, reached = np.array([1, width, -1, -width]), np.empty(len(residents), np.int64)
    for row in range(len(residents)):
        resident = residents[row]
        here, first = cell[resident], taken[resident]
        for step in range(first, first + steps[row]):
            here += offsets[route[resident, step // STEPS_PER_BYTE] >> step % STEPS_PER_BYTE * 2 & 3]
        reached[row] = here
    return reached

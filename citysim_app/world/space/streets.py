"""The junction graph that routes run over, derived from the tile grid.

Junctions are spread along the middle of the roads. Every walkable tile knows its cheapest step towards
the nearest junction, and two junctions are linked where their territories touch. That takes a few numbers
a tile however many places there are.
"""

import numpy as np

from citysim_app.world.core import heap
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.core.bundles import Bundle
from citysim_app.world.core.compiled import anywhere, kernel
from citysim_app.world.core.layout import Ground, Use
from citysim_app.world.state.world import World

JUNCTION_SPACING = 8
ROAD_MIDDLE_COST = 3
ROAD_EDGE_COST = 4
OPEN_COST = 10
INDOOR_COST = 14
FURNITURE_COST = 45
# Dearer than any detour: a barrier lets through only those who have no other way home.
CLOSED_COST = 20_000
UNREACHED = 2**31 - 1
CELL_BITS = 31
# Wider than any map. Its low bits are such that tiles near each other differ in theirs.
ROW = (1 << 16) + 131


class Streets(Bundle):
    width: int
    junction: Array  # per cell
    towards_junction: Array  # per cell, the next cell
    area: Array  # per cell; equal areas are joined without crossing a barrier
    area_of_place: Array
    outside: Array  # per cell: somewhere to stand in the open
    junction_cell: Array
    junction_point: Array  # x and y
    first_link: Array  # per junction, and one more
    links: Array  # the junction that each leads to, and its cost
    # Each link's tiles, as points. They run back from the junction that it leads to, which is left out.
    way: Array
    way_bounds: Array  # per link: its first in `way`, the first on this side, and its end


def of(world: World) -> Streets:
    if "streets" not in world.derived:
        world.derived["streets"] = _derive(world)
    return world.derived["streets"]


@anywhere
def neighbour(cell: int, direction: int, width: int, cell_count: int) -> int:
    """East, south, west or north of a cell; -1 off the map."""
    if direction == 0:
        return cell + 1 if (cell + 1) % width else -1
    if direction == 1:
        return cell + width if cell + width < cell_count else -1
    if direction == 2:
        return cell - 1 if cell % width else -1
    return cell - width if cell >= width else -1


@kernel
def _flood(walkable: Array, width: int, area: Array, stack: Array) -> None:
    for start in range(len(walkable)):
        if not walkable[start] or area[start] >= 0:
            continue
        area[start], stack[0], size = start, start, 1
        while size:
            size -= 1
            cell = stack[size]
            for direction in range(4):
                other = neighbour(cell, direction, width, len(walkable))
                if other >= 0 and walkable[other] and area[other] < 0:
                    area[other], stack[size], size = start, other, size + 1


def label_areas(walkable: Array, width: int) -> Array:
    """The same number for cells that are joined; -1 for those that are not walkable."""
    _flood(walkable, width, area := np.full(len(walkable), -1, np.int32), np.empty(len(walkable), np.int32))
    return area


@kernel
def _spread(
    frontier: Array, size: int, cost: Array, width: int, distance: Array, junction: Array, towards: Array
) -> None:
    """Dijkstra from all of a heap of distance and cell. Ties go to the lower cell, on every machine."""
    while size:
        size -= 1
        nearest = heap.pop(frontier, size)
        so_far, cell = nearest >> CELL_BITS, nearest & (1 << CELL_BITS) - 1
        for direction in range(4 if so_far <= distance[cell] else 0):
            other = neighbour(cell, direction, width, len(cost))
            if other >= 0 and cost[other] and so_far + cost[other] < distance[other]:
                distance[other] = so_far + cost[other]
                junction[other], towards[other] = junction[cell], cell
                heap.push(frontier, size, so_far + cost[other] << CELL_BITS | other)
                size += 1


def _all_around(grid: Array) -> Array:
    """Whether a tile and its eight neighbours are all set; beyond the map counts as set."""
    padded = np.pad(grid, 1, constant_values=True)
    rows = padded[:-2] & padded[1:-1] & padded[2:]
    return rows[:, :-2] & rows[:, 1:-1] & rows[:, 2:]


def _one_per_sector(candidates: Array, width: int) -> Array:
    cells = np.flatnonzero(candidates)
    y, x = np.divmod(cells, width)
    sector = y // JUNCTION_SPACING * width + x // JUNCTION_SPACING
    middle = JUNCTION_SPACING // 2
    off_centre = np.abs(x % JUNCTION_SPACING - middle) + np.abs(y % JUNCTION_SPACING - middle)
    order = np.lexsort((cells, off_centre, sector))
    return cells[order[np.unique(sector[order], return_index=True)[1]]]


def _links(junction: Array, distance: Array, width: int) -> tuple[Array, Array, Array]:
    """The cheapest crossing between each pair of touching territories, in both directions."""
    sides = []
    for offset in (1, width):
        here, there = junction[:-offset], junction[offset:]
        cells = np.flatnonzero((here != there) & (here >= 0) & (there >= 0))
        cells = cells[(cells + 1) % width != 0] if offset < width else cells
        sides += [(cells, cells + offset), (cells + offset, cells)]
    exits, entries = (np.concatenate(side) for side in zip(*sides, strict=True))
    cost = distance[exits].astype(np.int64) + distance[entries] + ROAD_MIDDLE_COST
    pair = junction[exits].astype(np.int64) << 32 | junction[entries]
    order = np.lexsort((exits + entries, cost, pair))
    best = order[np.unique(pair[order], return_index=True)[1]]
    return exits[best], entries[best], cost[best]


@anywhere
def point(cell: int, width: int) -> int:
    """A tile's y and x in one number, so that a neighbour's is found with no division."""
    return cell // width * ROW + cell % width


@kernel
def _trace(towards: Array, exits: Array, entries: Array, width: int, bounds: Array, way: Array) -> None:
    """With no room in `way`, it only measures."""
    end = 0
    for link in range(len(exits)):
        bounds[link, 0], cell = end, entries[link]
        while towards[cell] != cell:
            cell, end = towards[cell], end + 1
        bounds[link, 1], cell = end, entries[link]
        for at in range(end - 1, bounds[link, 0] - 1 if len(way) else end - 1, -1):
            way[at], cell = point(cell, width), towards[cell]
        cell, before = exits[link], -1
        while cell != before:
            if len(way):
                way[end] = point(cell, width)
            cell, before, end = towards[cell], cell, end + 1
        bounds[link, 2] = end


def _derive(world: World) -> Streets:
    cells, width = world.cells, world.width
    walkable = cells.ground != Ground.BLOCKED
    closed = cells.closures > 0
    indoors = (cells.place != NOWHERE) & ~world.places.outdoors[cells.place]
    road = (cells.ground == Ground.ROAD) & ~indoors & (cells.use == Use.STAND)
    middle = _all_around(road.reshape(-1, width))
    cost = np.select(
        [~walkable, closed, cells.use != Use.STAND, indoors, middle.ravel(), road],
        [0, CLOSED_COST, FURNITURE_COST, INDOOR_COST, ROAD_MIDDLE_COST, ROAD_EDGE_COST],
        OPEN_COST,
    )

    distance = np.full(len(cells), UNREACHED, np.int32)
    junction = np.full(len(cells), -1, np.int32)
    towards = np.full(len(cells), -1, np.int32)
    narrow_lane = road & _all_around(~middle).ravel()
    candidates = (middle.ravel() | narrow_lane) & ~closed
    junction_cell = np.empty(0, np.int64)
    outside = walkable & ~indoors & ~closed
    # Land that no road reaches gets junctions of its own.
    while len(junction_cell) == 0 or candidates.any():
        seeds = _one_per_sector(candidates, width)
        frontier = np.empty(len(cells) + 1, np.int64)
        frontier[: len(seeds)], distance[seeds], towards[seeds] = np.sort(seeds), 0, seeds
        junction[seeds] = len(junction_cell) + np.arange(len(seeds))
        _spread(frontier, len(seeds), cost, width, distance, junction, towards)
        junction_cell = np.concatenate([junction_cell, seeds])
        unreached = walkable & (junction < 0)
        candidates = unreached & outside if (unreached & outside).any() else unreached

    area = label_areas(walkable & ~closed, width)
    stranded = np.flatnonzero(walkable & closed)
    area[stranded] = area[junction_cell[junction[stranded]]]
    exits, entries, link_cost = _links(junction, distance, width)
    bounds = np.empty((len(exits), 3), np.int32)
    _trace(towards, exits, entries, width, bounds, np.empty(0, np.int32))
    _trace(towards, exits, entries, width, bounds, way := np.empty(bounds.max(initial=0), np.int32))
    return Streets(
        width=width,
        junction=junction,
        towards_junction=towards,
        area=area,
        area_of_place=area[world.places.cell],
        outside=outside,
        junction_cell=junction_cell,
        first_link=np.searchsorted(junction[exits], np.arange(len(junction_cell) + 1)),
        junction_point=np.stack(np.divmod(junction_cell, width)[::-1], axis=1).astype(np.int32),
        links=np.stack([junction[entries], link_cost], axis=1).astype(np.int32),
        way=way,
        way_bounds=bounds,
    )

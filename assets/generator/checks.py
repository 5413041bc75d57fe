"""Finds what would make the town unfit to live in."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from assets.generator.tilemap import Cell, Place, TileMap, area

BEDS_IN_TOWN = range(108, 116)
BEDS_IN_HOME = range(1, 6)
FLOOR_PER_VISITOR = 1.3
START = (50, 32)


def _neighbours(cell: Cell) -> set[Cell]:
    x, y = cell
    return {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}


def _reach(start: Cell, allowed: set[Cell]) -> set[Cell]:
    reached, frontier = {start}, [start]
    while frontier:
        fresh = (_neighbours(frontier.pop()) & allowed) - reached
        reached |= fresh
        frontier.extend(fresh)
    return reached


def _place_problems(town: TileMap, place: Place, aisles: set[Cell], roads: set[Cell]) -> Iterator[str]:
    floor = {cell for cell in place.cells if not town.blocks(cell)}
    uses = Counter(town.use(cell) for cell in floor)
    if hemmed_in := {cell for cell in floor if not _neighbours(cell) & aisles}:
        yield f"cannot reach {sorted(hemmed_in)} without crossing furniture"
    if len(floor) < place.capacity * FLOOR_PER_VISITOR:
        yield f"{len(floor)} tiles are too few for {place.capacity} people"
    if uses["work"] != place.jobs:
        yield f"{uses['work']} work tiles for {place.jobs} jobs"
    if place.kind == "home" and uses["bed"] not in BEDS_IN_HOME:
        yield f"{uses['bed']} beds"
    if not any((x, y + 1) in roads for x, y in floor):
        yield "no road leads here"


def problems(town: TileMap) -> Iterator[str]:
    walkable = {cell for cell in area(0, 0, town.width, town.height) if not town.blocks(cell)}
    aisles = _reach(START, {cell for cell in walkable if town.use(cell) in ("", "work")})
    roads = set(filter(town.is_road, walkable))
    if cut_off := roads - _reach(START, roads):
        yield f"roads are cut off at {sorted(cut_off)}"
    if buried := town.layers["walls"].keys() & (
        town.layers["furniture"].keys() | town.layers["above"].keys()
    ):
        yield f"something stands in a wall at {sorted(buried)}"
    for first, second in combinations(town.places, 2):
        if first.cells & second.cells:
            yield f"{first.name} overlaps {second.name}"
    for place in town.places:
        yield from (f"{place.name}: {problem}" for problem in _place_problems(town, place, aisles, roads))
    if (beds := sum(town.use(cell) == "bed" for cell in walkable)) not in BEDS_IN_TOWN:
        yield f"the town has {beds} beds"

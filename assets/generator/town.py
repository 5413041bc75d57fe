"""The plan of the town: its streets, its river and who stands where."""

import math

from assets.generator import homes as h
from assets.generator import venues
from assets.generator.buildings import build
from assets.generator.design import Design
from assets.generator.drawing.canvas import pick
from assets.generator.gardens import landscape
from assets.generator.tilemap import Cell, Place, TileMap, area
from assets.generator.tiles import terrain
from assets.generator.tiles.props import bridge_rail
from assets.generator.tiles.tileset import Tileset

WIDTH, HEIGHT = 100, 79

# Design, name, kind, x, y, capacity, jobs.
VENUES = (
    (venues.PUB, "The Old Oak Pub", "pub", 31, 22, 30, 4),
    (venues.BAKERY, "Honey Crust Bakery", "bakery", 43, 22, 10, 3),
    (venues.KETTLE_CAFE, "Copper Kettle Cafe", "cafe", 51, 22, 22, 3),
    (venues.BANK, "Penny Bank", "bank", 61, 22, 10, 3),
    (venues.GROCERY, "Green Basket Grocery", "market", 31, 35, 20, 4),
    (venues.TEA_ROOM, "Rosehip Tea Room", "cafe", 61, 35, 14, 2),
    (venues.CINEMA, "Starlight Cinema", "cinema", 31, 47, 22, 2),
    (venues.GYM, "Ironside Gym", "gym", 41, 47, 12, 2),
    (venues.OFFICE, "Quill Street Offices", "office", 52, 47, 14, 9),
    (venues.SCHOOL, "Hillside School", "school", 1, 21, 32, 4),
    (venues.LIBRARY, "Owl Library", "library", 17, 21, 16, 2),
    (venues.TOWN_HALL, "Town Hall", "town_hall", 1, 35, 14, 3),
    (venues.CLINIC, "Elmwood Clinic", "clinic", 14, 35, 16, 6),
    (venues.WORKSHOP, "Millrace Workshop", "workshop", 84, 47, 16, 10),
)
OPEN_SPACES = (
    Place("Fountain Square", "square", 41, 31, 20, 12, 60, 0),
    Place("Duck Pond Park", "park", 1, 46, 26, 13, 70, 1),
    Place("Riverside Park", "park", 80, 35, 11, 10, 20, 0),
)

# Street, y of the roofs, and each house by its x.
HOUSE_ROWS: tuple[tuple[str, int, dict[int, Design]], ...] = (
    (
        "Orchard Lane",
        1,
        {3: h.COTTAGE, 10: h.BLUE_HOUSE, 18: h.FARMHOUSE, 28: h.RED_HOUSE, 36: h.PLUM_HOUSE, 44: h.HUT},
    ),
    ("Orchard Lane", 1, {51: h.VILLA, 60: h.COTTAGE}),
    (
        "Willow Lane",
        11,
        {2: h.RED_HOUSE, 10: h.VILLA, 19: h.PLUM_HOUSE, 31: h.BLUE_HOUSE, 39: h.ROSE_TERRACE},
    ),
    ("Willow Lane", 11, {44: h.GOLD_TERRACE, 49: h.MINT_TERRACE, 55: h.FARMHOUSE, 63: h.RED_HOUSE}),
    ("Heron Walk", 1, {84: h.BLUE_HOUSE, 92: h.COTTAGE}),
    ("Heron Walk", 11, {84: h.SKY_TERRACE, 89: h.BRICK_TERRACE, 94: h.SKY_TERRACE}),
    ("High Street", 23, {84: h.VILLA, 92: h.RED_HOUSE}),
    ("Quill Street", 48, {63: h.PLUM_HOUSE}),
    ("Clover Lane", 60, {3: h.HUT, 10: h.FARMHOUSE, 19: h.COTTAGE, 31: h.BRICK_TERRACE, 36: h.SKY_TERRACE}),
    ("Clover Lane", 60, {41: h.BRICK_TERRACE, 48: h.BLUE_HOUSE, 56: h.RED_HOUSE, 63: h.COTTAGE}),
    ("Mill Lane", 60, {84: h.RED_HOUSE, 92: h.PLUM_HOUSE}),
)

PROMENADE = area(30, 31, 39, 3)
STREETS = (
    area(-1, 31, 102, 3) - PROMENADE
    | area(-1, 43, 73, 3)
    | area(27, 56, 74, 3)
    | area(27, 18, 3, 41)
    | area(69, 18, 3, 41)
)
LANES = (
    area(2, 8, 70, 2)
    | area(2, 18, 97, 2)
    | area(2, 67, 70, 2)
    | area(81, 8, 18, 2)
    | area(81, 67, 18, 2)
    | area(27, 8, 2, 10)
    | area(70, 8, 2, 10)
    | area(27, 59, 2, 9)
    | area(70, 59, 2, 9)
    | area(81, 8, 2, 23)
    | area(81, 59, 2, 9)
    | area(81, 34, 2, 22)
    | area(13, 46, 2, 3)
    | area(4, 48, 23, 2)
    | area(4, 48, 2, 10)
    | area(4, 56, 23, 2)
    | area(16, 48, 2, 10)
    | area(82, 40, 7, 2)
)
PAVING = (
    area(30, 30, 39, 1)
    | area(46, 34, 9, 3)
    | area(42, 37, 18, 5)
    | area(30, 42, 39, 1)
    | area(1, 30, 26, 1)
    | area(1, 42, 26, 1)
    | area(30, 55, 32, 1)
    | area(49, 46, 3, 9)
    | area(83, 55, 16, 1)
    | area(96, 50, 3, 5)
)
POND = area(7, 51, 8, 4) - {(7, 51), (14, 54), (13, 54)} | area(9, 50, 4, 1)
# Top row and number of rows.
BRIDGES = ((18, 2), (31, 3), (56, 3))
CROSSINGS_NORTH_SOUTH = (area(49, 43, 2, 3), area(8, 31, 2, 3), area(13, 43, 2, 3), area(49, 56, 2, 3))
CROSSINGS_EAST_WEST = (area(27, 30, 3, 1), area(27, 42, 3, 1), area(69, 30, 3, 1), area(69, 42, 3, 1))


def _river() -> set[Cell]:
    cells = set()
    for y in range(-1, HEIGHT + 1):
        # The banks run straight past a bridge.
        bend = next((top for top, rows in BRIDGES if top - 2 <= y <= top + rows + 1), y)
        left = round(74.3 + 1.3 * math.sin(bend / 4.2 + 0.2))
        right = round(78.9 + 1.3 * math.sin(bend / 4.2 - 0.5))
        cells |= area(left, y, right - left, 1)
    return cells


def _lay(town: TileMap, surface: terrain.Surface, cells: set[Cell], joins: set[Cell], layer: str) -> None:
    whole = cells | joins
    for x, y in sorted(cells & area(0, 0, WIDTH, HEIGHT)):
        edges = terrain.edges_of((x, y), whole)
        variant = pick(2 if edges else 3, x, y) if pick(25, y, x) or edges else 3
        town.put(surface(edges, variant), x, y, layer)


def _add_buildings(town: TileMap) -> set[Cell]:
    """Returns the garden paths that lead to the houses."""
    for design, name, kind, x, y, capacity, jobs in VENUES:
        build(town, design, x, y)
        town.places.append(Place(name, kind, x, y, *design.size, capacity, jobs))
    paths = set()
    numbers: dict[str, int] = {}
    for street, y, houses in HOUSE_ROWS:
        for x, design in houses.items():
            [(door_x, door_y)] = build(town, design, x, y)
            numbers[street] = numbers.get(street, 0) + 1
            town.places.append(Place(f"{numbers[street]} {street}", "home", x, y, *design.size))
            paths |= area(door_x, door_y + 1, 1, 2) - STREETS
    return paths


def _add_bridges(town: TileMap, river: set[Cell]) -> set[Cell]:
    decks = set()
    for top, rows in BRIDGES:
        span = [x for x, y in river if y == top]
        left, length = min(span) - 1, len(span) + 2
        decks |= area(left, top, length, rows)
        town.put(bridge_rail("north", length), left, top - 1)
        town.put(bridge_rail("south", length), left, top + rows)
    for cell in sorted(decks):
        town.put(terrain.bridge_deck(), *cell, "paths")
    return decks


def _meadows() -> set[Cell]:
    return {
        (x, y)
        for x, y in area(0, 0, WIDTH, HEIGHT)
        if math.sin(x * 0.47 + math.sin(y * 0.4) * 2) + math.sin(y * 0.61 + math.sin(x * 0.3) * 2) > 0.55
    }


def draw_town(tileset: Tileset) -> TileMap:
    town = TileMap(WIDTH, HEIGHT, tileset)
    for x, y in sorted(area(0, 0, WIDTH, HEIGHT)):
        town.put(terrain.grass(pick(9, x, y)), x, y, "ground")
    paths = _add_buildings(town)
    town.places.extend(OPEN_SPACES)
    river = _river()
    decks = _add_bridges(town, river)
    doors = {cell for cell, tile in town.layers["walls"].items() if tile.name.startswith("door")}
    lanes = (LANES | paths) - STREETS - decks - PAVING
    _lay(
        town,
        terrain.meadow,
        _meadows() - STREETS - PROMENADE - PAVING - lanes - decks - river - POND,
        set(),
        "paths",
    )
    _lay(town, terrain.water, (river | POND) - decks, river, "paths")
    _lay(town, terrain.road, STREETS - decks, decks, "paths")
    _lay(town, terrain.setts, PROMENADE, STREETS, "paths")
    _lay(town, terrain.paving, PAVING, STREETS | PROMENADE | set(town.layers["walls"]), "paths")
    _lay(town, terrain.path, lanes, STREETS | PAVING | decks | doors, "paths")
    for flat, crossings in ((True, CROSSINGS_NORTH_SOUTH), (False, CROSSINGS_EAST_WEST)):
        for cell in sorted(set().union(*crossings)):
            town.put(terrain.crossing(flat), *cell, "details")
    landscape(town, river - decks)
    return town

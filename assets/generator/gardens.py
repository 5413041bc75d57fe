"""Everything that stands outdoors: the square, the parks, lamps, front gardens and trees."""

from collections.abc import Iterable

from . import nature, props, terrain
from . import palette as p
from .canvas import noise, pick
from .furniture import FURNITURE
from .tilemap import Cell, TileMap, area
from .tileset import Piece

TREES = (
    nature.OAK,
    nature.PINE,
    nature.OAK,
    nature.BIRCH,
    nature.APPLE,
    nature.PINE,
    nature.CHERRY,
    nature.MAPLE,
)
COLOURS = tuple(nature.PETALS)


def _scatter(town: TileMap, piece: Piece, cells: Iterable[Cell], layer: str = "furniture") -> None:
    for cell in sorted(cells):
        town.put(piece, *cell, layer)


def _square(town: TileMap) -> None:
    town.put(terrain.mosaic(), 47, 34, "details")
    town.put(props.FOUNTAIN, 49, 36)
    town.put(props.stall("fruit", p.RED, (p.RED, p.BIRCH, p.ORANGE)), 42, 36)
    town.put(props.stall("flowers", p.BLUE, (p.PINK, p.GOLD, p.PLUM)), 42, 40)
    _scatter(town, props.CRATE, [(41, 36)])
    _scatter(town, props.BARREL, [(41, 40), (31, 30), (32, 30)])
    _scatter(
        town, props.BENCH, [(47, 34), (48, 34), (52, 34), (53, 34), (47, 41), (48, 41), (52, 41), (53, 41)]
    )
    _scatter(town, props.BENCH, [(33, 34), (34, 34), (63, 34), (64, 34)])
    for x, y, name, cloth in ((56, 38, "red", p.RED), (59, 40, "teal", p.TEAL), (56, 41, "gold", p.GOLD)):
        town.put(props.parasol(name, cloth), x, y)
        town.put(FURNITURE[">"], x - 1, y)
        town.put(FURNITURE["<"], x + 1, y)
    town.put(nature.CHERRY, 58, 36)
    town.put(nature.TREE_BED, 58, 36, "details")
    _scatter(town, props.STREET_LAMP, [(46, 34), (54, 34), (46, 41), (54, 41), (38, 34), (67, 34)])
    _scatter(town, props.planter("pink", p.PINK), [(43, 30), (50, 30), (60, 30), (41, 42), (60, 42)])
    _scatter(town, props.planter("gold", p.GOLD), [(42, 30), (51, 30), (62, 30), (67, 30), (7, 30), (10, 30)])
    town.put(props.POSTBOX, 68, 30)
    _scatter(town, props.NOTICEBOARD, [(41, 34), (3, 42)])
    for x, letter in ((32, "1"), (33, "2"), (38, "3"), (39, "1")):
        town.put(FURNITURE[letter], x, 42)


def _parks(town: TileMap) -> None:
    _scatter(town, props.BENCH, [(x, 47) for x in (6, 7, 10, 11, 17, 18, 22, 23)])
    _scatter(town, props.BENCH, [(x, 55) for x in (7, 8, 11, 12, 20, 21, 23, 24)])
    _scatter(town, props.BENCH, [(84, 39), (85, 39), (87, 39), (88, 39), (80, 37), (80, 42)])
    _scatter(town, props.PICNIC_BLANKET, [(19, 51), (22, 53), (84, 43)])
    town.put(FURNITURE["w"], 2, 52)
    town.put(props.CRATE, 2, 51)
    for colour, cells in (
        ("red", area(8, 47, 2, 1)),
        ("gold", area(19, 47, 3, 1)),
        ("pink", area(2, 53, 2, 3)),
    ):
        _scatter(town, nature.flower_bed(colour), cells, "details")
    _scatter(town, nature.LILIES, [(9, 53), (13, 52)], "details")
    _scatter(town, nature.DUCK, [(11, 52), (76, 38), (75, 25)], "details")
    _scatter(town, nature.REEDS, [(7, 53), (12, 50), (14, 53)], "details")
    for tree, x, y in (
        (nature.CHERRY, 24, 52),
        (nature.MAPLE, 1, 49),
        (nature.CHERRY, 84, 37),
        (nature.BIRCH, 88, 37),
        (nature.MAPLE, 88, 44),
    ):
        town.put(tree, x, y)
    town.put(props.BOAT, 75, 43, "details")


def _fields(town: TileMap) -> None:
    for kind, cells in (
        ("wheat", area(92, 36, 6, 4)),
        ("cabbage", area(92, 41, 3, 3)),
        ("pumpkin", area(95, 41, 3, 3)),
    ):
        _scatter(town, nature.crop(kind), cells)
    _scatter(town, props.fence((), 1), area(92, 35, 6, 1) | area(92, 44, 6, 1))
    _scatter(town, props.CRATE, [(96, 50), (97, 50), (98, 50), (98, 51)])
    _scatter(town, props.BARREL, [(96, 51), (98, 53)])


def _lamps(town: TileMap) -> None:
    beside_streets = {
        7: (9, 17, 26, 35, 43, 50, 59, 68, 83, 91),
        17: (9, 18, 26, 38, 54, 62, 72, 83),
        30: (72, 80, 91),
        34: (0, 13, 26, 83, 91),
        46: (3, 12, 26, 30, 48, 62, 68),
        55: (6, 18, 30, 72, 80),
        59: (47, 55, 91),
        66: (9, 18, 26, 30, 47, 55, 62, 69, 83, 91),
    }
    _scatter(town, props.STREET_LAMP, [(x, y) for y, row in beside_streets.items() for x in row])
    _scatter(town, props.STREET_LAMP, [(86, 39), (51, 53), (26, 24), (72, 41)])


def _front_gardens(town: TileMap) -> None:
    for home in (place for place in town.places if place.kind == "home"):
        y = home.y + home.height
        strip = {cell for cell in area(home.x, y, home.width, 1) if town.is_lawn(cell)}
        style = pick(4, home.x, home.y, 3)
        for x, _ in sorted(strip):
            if style < 2:
                town.put(nature.flower_bed(COLOURS[pick(5, home.x, y)]), x, y, "details")
            if style in (1, 2):
                town.put(props.fence((), style - 1), x, y)
            elif style == 3 or x in (home.x, home.x + home.width - 1):
                town.put(nature.BUSHES[pick(3, x, y)], x, y)


def _hedges(town: TileMap) -> None:
    rows = (
        area(2, 69, 70, 1)
        | area(81, 69, 18, 1)
        | area(1, 59, 25, 1)
        | area(31, 46, 37, 1)
        | area(1, 34, 25, 1)
    )
    cells = {cell for cell in rows if town.is_lawn(cell)}
    for x, y in sorted(cells):
        ends = tuple(side for side in terrain.edges_of((x, y), cells) if side in "ew")
        town.put(nature.hedge(ends, pick(2, x, y)), x, y)


def _trees(town: TileMap) -> None:
    """Fills spare lawn, outside the places so that parks stay open."""
    taken = set().union(*(place.cells for place in town.places))
    lawn = {cell for cell in area(0, 0, town.width, town.height) - taken if town.is_lawn(cell)}
    sky = (
        area(0, 0, town.width, town.height)
        - taken
        - set(town.layers["above"])
        - set(town.layers["furniture"])
    )
    sky -= {cell for cell in sky if town.is_road(cell)}
    for width, height in ((2, 3), (1, 2)):
        for x, y in sorted(lawn, key=lambda cell: noise(*cell, width)):
            trunk, crown = area(x, y, width, 1), area(x, y - height + 1, width, height - 1)
            if trunk <= lawn and crown <= sky and noise(x, y, 5) < (0.75 if width == 2 else 0.16):
                town.put(TREES[pick(len(TREES), x, y, 6)] if width == 2 else nature.POPLAR, x, y)
                lawn -= trunk | crown
                sky -= crown | trunk


def _undergrowth(town: TileMap, river: set[Cell]) -> None:
    parks = set().union(*(place.cells for place in town.places))
    for x, y in sorted(area(0, 0, town.width, town.height)):
        chance = noise(x, y, 7)
        if (
            (x, y) in river
            and (x, y) not in town.layers["furniture"]
            and (x, y) not in town.layers["details"]
        ):
            on_bank = not area(x - 1, y, 3, 1) <= river
            if chance < (0.2 if on_bank else 0.04):
                town.put(nature.REEDS if on_bank else nature.LILIES, x, y, "details")
        elif town.is_lawn((x, y)):
            if chance < 0.1 and (x, y) not in parks:
                town.put((*nature.BUSHES, nature.ROCK)[pick(7, x, y, 8) // 2], x, y)
            elif chance > 0.74:
                town.put(nature.flowers(COLOURS[pick(5, x // 4, y // 4)], pick(3, x, y, 9)), x, y, "details")


def landscape(town: TileMap, river: set[Cell]) -> None:
    _square(town)
    _parks(town)
    _fields(town)
    _lamps(town)
    _front_gardens(town)
    _hedges(town)
    _trees(town)
    _undergrowth(town, river)

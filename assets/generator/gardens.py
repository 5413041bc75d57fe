"""Everything that stands outdoors: the square, the parks, lamps, front gardens and trees."""

from collections.abc import Iterable

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import noise, pick
from assets.generator.tilemap import Cell, TileMap, area
from assets.generator.tiles import nature, props, terrain
from assets.generator.tiles.furniture import FURNITURE
from assets.generator.tiles.tileset import Piece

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


# Left clear, for players to build on.
BUILDING_LAND = area(2, 69, 70, 8) | area(81, 69, 18, 8)


def _square(town: TileMap) -> None:
    town.put(terrain.mosaic(), 47, 35, "details")
    town.put(props.FOUNTAIN, 49, 37)
    town.put(props.stall("fruit", p.RED, (p.RED, p.BIRCH, p.ORANGE)), 42, 38)
    town.put(props.stall("flowers", p.BLUE, (p.PINK, p.GOLD, p.PLUM)), 42, 41)
    _scatter(
        town,
        props.LONG_BENCH,
        [(47, 34), (52, 34), (46, 41), (53, 41), (55, 36), (44, 34), (55, 34)],
    )
    for x, y, name, cloth in ((58, 38, "red", p.RED), (57, 41, "teal", p.TEAL)):
        town.put(props.CAFE_TABLE, x, y)
        town.put(props.parasol(name, cloth), x - 1, y - 1, "above")
        town.put(FURNITURE[">"], x - 1, y)
        town.put(FURNITURE["<"], x + 1, y)
    _scatter(town, nature.CHERRY, [(41, 35), (59, 35)])
    _scatter(town, props.STREET_LAMP, [(46, 35), (54, 35), (48, 42), (52, 42), (36, 34), (65, 34)])
    for colour, cells in (
        ("red", area(43, 35, 3, 1) | area(55, 35, 4, 1)),
        ("gold", area(37, 34, 4, 1) | area(61, 34, 4, 1)),
        ("pink", area(31, 34, 5, 1) | area(66, 34, 3, 1)),
        ("white", area(41, 38, 1, 3) | area(60, 38, 1, 3)),
    ):
        _scatter(town, nature.flower_bed(colour), cells, "details")
    _scatter(town, nature.BUSHES[1], [(41, 37), (41, 41), (60, 37), (60, 41)])


def _pavements(town: TileMap) -> None:
    _scatter(town, props.BARREL, [(31, 30), (32, 30)])
    _scatter(town, props.planter("pink", p.PINK), [(43, 30), (51, 30), (60, 30), (62, 42), (67, 42)])
    _scatter(town, props.planter("gold", p.GOLD), [(63, 30), (66, 30), (7, 30), (10, 30), (5, 42), (8, 42)])
    _scatter(town, props.CHALKBOARD, [(39, 30), (48, 30), (54, 30)])
    _scatter(town, props.BICYCLE, [(58, 30), (24, 30), (13, 30), (54, 55)])
    _scatter(
        town,
        props.LAMP,
        [(34, 30), (42, 30), (50, 30), (61, 30), (4, 30), (19, 30), (16, 42), (23, 42), (40, 55), (60, 55)],
    )
    _scatter(town, props.planter("white", p.LINEN), [(51, 48), (51, 50), (85, 55), (94, 55)])
    town.put(props.POSTBOX, 68, 30)
    town.put(props.NOTICEBOARD, 1, 42)
    for x, letter in ((32, "1"), (33, "2"), (38, "3"), (39, "1")):
        town.put(FURNITURE[letter], x, 42)
    _scatter(town, props.WASHING_LINE, [(11, 10), (40, 10), (56, 10), (90, 10)])


def _parks(town: TileMap) -> None:
    _scatter(town, props.LONG_BENCH, [(x, 47) for x in (6, 10, 17, 22)])
    _scatter(town, props.LONG_BENCH, [(x, 55) for x in (7, 11, 20, 23)])
    _scatter(town, props.LONG_BENCH, [(84, 39), (87, 39), (86, 42)])
    _scatter(town, props.BENCH, [(80, 37), (80, 42)])
    _scatter(town, props.SWINGS, [(22, 51), (83, 36)])
    _scatter(town, props.PICNIC_BLANKET, [(19, 51), (21, 53), (84, 43)])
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
        (nature.CHERRY, 25, 52),
        (nature.OAK, 1, 58),
        (nature.BIRCH, 18, 54),
        (nature.MAPLE, 1, 49),
        (nature.CHERRY, 86, 37),
        (nature.BIRCH, 89, 38),
        (nature.MAPLE, 88, 44),
    ):
        town.put(tree, x, y)
    _scatter(town, nature.POPLAR, [(6, 51), (15, 51), (25, 47), (4, 47)])
    _scatter(town, nature.BUSHES[1], [(x, 58) for x in (4, 9, 10, 16, 21, 22)])
    town.put(props.BOAT, 75, 43, "details")


def _fields(town: TileMap) -> None:
    for kind, cells in (
        ("wheat", area(92, 36, 6, 4)),
        ("cabbage", area(92, 41, 3, 3)),
        ("pumpkin", area(95, 41, 3, 3)),
    ):
        _scatter(town, nature.crop(kind), cells)
    _scatter(town, props.fence(1), area(92, 35, 6, 1) | area(92, 44, 6, 1))
    _scatter(town, props.CRATE, [(96, 50), (97, 50), (98, 50), (98, 51)])
    _scatter(town, props.BARREL, [(96, 51), (98, 53)])


def _lamps(town: TileMap) -> None:
    beside_streets = {
        7: (9, 17, 26, 35, 43, 50, 59, 68, 83, 91),
        17: (9, 18, 26, 38, 54, 62, 69, 83),
        30: (72, 83, 91),
        34: (0, 13, 26, 83, 91),
        46: (3, 12, 26, 30, 40, 48, 62, 68),
        55: (6, 15, 30, 72),
        59: (47, 55, 83, 91),
        66: (9, 18, 26, 30, 47, 55, 62, 69, 83, 91),
    }
    _scatter(town, props.STREET_LAMP, [(x, y) for y, row in beside_streets.items() for x in row])
    _scatter(town, props.STREET_LAMP, [(86, 39), (51, 53), (30, 24), (72, 41)])


def _front_gardens(town: TileMap) -> None:
    for number, home in enumerate(place for place in town.places if place.kind == "home"):
        y = home.y + home.height
        strip = {cell for cell in area(home.x, y, home.width, 1) if town.is_lawn(cell)}
        style = number % 4
        for x, _ in sorted(strip):
            if style < 2:
                town.put(props.fence(style), x, y)
            elif style == 3 and x in (home.x, home.x + home.width - 1):
                town.put(nature.BUSHES[pick(3, x, y)], x, y)
            else:
                town.put(nature.flower_bed(COLOURS[pick(5, home.x, y)]), x, y, "details")


def _hedges(town: TileMap) -> None:
    rows = area(1, 59, 25, 1) | area(31, 46, 37, 1) | area(1, 34, 25, 1)
    cells = {cell for cell in rows if town.is_lawn(cell)}
    for x, y in sorted(cells):
        ends = tuple(side for side in terrain.edges_of((x, y), cells) if side in "ew")
        town.put(nature.hedge(ends, pick(2, x, y)), x, y)


def _trees(town: TileMap) -> None:
    """Fills spare lawn, outside the places so that parks stay open."""
    taken = BUILDING_LAND.union(*(place.cells for place in town.places))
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
    parks = BUILDING_LAND.union(*(place.cells for place in town.places))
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
    _pavements(town)
    _parks(town)
    _fields(town)
    _lamps(town)
    _front_gardens(town)
    _hedges(town)
    _trees(town)
    _undergrowth(town, river)

"""The lots, ground and trees from which large cities are laid out.

A lot's plan has a letter a tile: `#` blocked, `.` open, `=` paved, `s` seat, `b` bed and `w` work.
"""

import itertools
from dataclasses import dataclass, field, replace

from assets.generator import homes, venues
from assets.generator.design import Design
from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import TILE, Canvas, pick
from assets.generator.kit import STYLES, rail
from assets.generator.tiles import nature, props, terrain
from assets.generator.tiles.facades import cutaway, lit_windows, window
from assets.generator.tiles.furniture import BEDS, FURNITURE
from assets.generator.tiles.roofs import roof

DEPTH, HOUSE_DEPTH = 10, 5
PLANES = "ground", "above", "roofs", "glow"
STOREY = 15  # pixels
TARMAC = p.ramp(0x77748A, 0.35)

# Width, jobs, and room for visitors.
SERVICES = {
    "cafe": (17, 18, 100),
    "pub": (13, 13, 75),
    "market": (12, 30, 50),
    "bakery": (7, 12, 20),
    "library": (8, 8, 32),
    "school": (21, 28, 120),
    "clinic": (12, 56, 24),
    "bank": (8, 16, 16),
    "gym": (9, 8, 40),
    "cinema": (13, 8, 80),
    "town_hall": (15, 24, 40),
    "office": (10, 60, 0),
    "workshop": (10, 56, 0),
}
STANDING_KINDS = "market", "gym", "workshop"


@dataclass(frozen=True, kw_only=True)
class Tall(Design):
    storeys: int

    @property
    def facade_height(self) -> int:
        return 27 + STOREY * (self.storeys - 1) + 9 * bool(self.sign)


@dataclass
class Lot:
    plan: list[str]
    facts: dict[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        size = len(self.plan[0]) * TILE, len(self.plan) * TILE
        self.planes = {plane: Canvas(*size) for plane in PLANES}

    def put(self, picture: Canvas, x: int, y: int, plane: str = "ground") -> None:
        self.planes[plane].paste(picture, x * TILE, y * TILE)

    def tiles(self) -> list[tuple[int, int, str]]:
        return [(x, y, letter) for y, row in enumerate(self.plan) for x, letter in enumerate(row)]

    def lay(self, surface: terrain.Surface) -> "Lot":
        for x, y, _ in self.tiles():
            self.put(surface((), pick(3, x, y)).picture, x, y)
        return self


def _grass(edges: terrain.Edges, variant: int) -> terrain.Piece:
    return terrain.grass(variant)


def _building(
    design: Design, furniture: str, floor: list[str], door: int, *, north: bool = False, hedge: bool = False
) -> Lot:
    width, height = len(floor[0]) + 2, len(floor) + 2
    pane = next(part for part in design.front if part in "nmp")
    front = "".join("+" if x == door and not north else pane for x in range(1, width - 1))
    design = replace(design, plan=" ".join([*floor, front]))
    wall, doorway = "#" * width, "#" * door + "." + "#" * (width - door - 1)
    plan = [doorway if north else wall, *(f"#{row}#" for row in floor), wall if north else doorway]
    lot = Lot([row + "#" * hedge for row in plan], {"width": width}).lay(_grass if hedge else terrain.paving)
    boards = terrain.FLOORS[design.floor]
    seat, table, *fittings = (FURNITURE[letter].picture for letter in furniture)
    lot.put(cutaway(design, boards), 0, 0)
    for x, y in itertools.product(range(1, width - 1), range(1, height - 1)):
        lot.put(boards, x, y)
        letter, before = plan[y][x], plan[y][x - 1]
        if letter != ".":
            lot.put({"s": seat, "w": FURNITURE["w"].picture}.get(letter, BEDS[pick(5, x, y)].picture), x, y)
        elif x != door and before == "w":
            lot.put(fittings[x // 2 % 2], x, y)
        elif x != door and before == plan[y][x + 1] == "s":
            lot.put(table, x, y)
    lot.put(roof(design), 0, 0, "roofs")
    lot.put(lit_windows(design), 0, 0, "glow")
    if isinstance(design, Tall):
        top = height * TILE - design.facade_height + 6
        for x, storey in itertools.product(range(1, width - 1), range(design.storeys - 1)):
            lot.planes["roofs"].paste(window(design.trim, False), x * TILE, top + storey * STOREY)
    if north:
        lot.put(Canvas().paste(boards).paste(Canvas().box(2, 3, 12, 10, p.WINE).outlined()), door, 0)
        lot.put(Canvas().paste(props.awning(14, 10, design.trim), 1, 2).outlined(), door, 0, "roofs")
    return lot


def _tall(design: Design, storeys: int, **changes: object) -> Tall:
    plain = {"upstairs": False, "gable": False, "dormers": False, "chimney": False, "creeper": None}
    return Tall(**(vars(design) | plain | changes), storeys=storeys)


def _service(kind: str, design: Design, width: int, jobs: int, visitors: int) -> Lot:
    """Staff at the back and visitors near the door."""
    door = (width - 1) // 2
    floor = [["."] * (width - 2) for _ in range(DEPTH - 2)]
    spots = [(x, y) for y in range(DEPTH - 2) for x in range(width - 2) if x + 1 != door]
    desks = [(x, y) for x, y in spots if x % 3 != 1 and (visitors or jobs > 30 or y % 2 == 0)][:jobs]
    seats = [(x, y) for x, y in spots if y % 2 and y > desks[-1][1] and x % 3 != 1]
    for letter, tiles in (("w", desks), ("s", [] if kind in STANDING_KINDS else seats[::-1][:visitors])):
        for x, y in tiles:
            floor[y][x] = letter
    lot = _building(design, STYLES[f"{kind}_0"][1], ["".join(row) for row in floor], door)
    if kind in STANDING_KINDS and visitors:
        for x, y in seats:
            lot.put(FURNITURE[STYLES[f"{kind}_0"][1][1]].picture, x + 1, y + 1)
    lot.facts |= {"kind": kind, "jobs": jobs, "capacity": jobs + visitors}
    return lot


def _house(design: Design, north: bool, detached: bool) -> Lot:
    floor = ["b.sb", "b..b", "b..b"] if detached else ["b.b"] * 3
    lot = _building(design, "aTRR", floor, 2, north=north, hedge=detached)
    if detached:
        for y in range(HOUSE_DEPTH):
            lot.put(nature.BUSHES[pick(3, y, design.roof.base[0])].picture, 6, y)
        lot.put(nature.POPLAR.picture, 6, 1 + north, "above")
    lot.facts |= {"kind": "home"}
    return lot


def _flats(design: Design, west: int, east: int) -> Lot:
    """Flats three tiles wide, either side of a corridor and of the hall."""
    rows = ["bsb", "b.b", "b.b", "b.b", "...", "b.b", "b.b", "b.b"]
    door = 3 * west + 1
    lot = _building(design, "aTRR", [row * west + "." + row * east for row in rows], door)
    floor = lot.planes["ground"]
    for x, y, _ in lot.tiles():
        if 0 < x < len(lot.plan[0]) - 1 and 0 < y < DEPTH - 1 and (x == door or y == 5):
            lot.put(terrain.FLOORS["floor_marble"], x, y)
    for left in [*range(1, door, 3), *range(door + 1, door + 3 * east, 3)]:
        for top, depth, front in ((1, 4, 5), (6, 3, 6)):
            for x in (left, left + 3):
                floor.rect(x * TILE - 1, top * TILE, 2, depth * TILE, p.WALNUT.dark)
            for x in (left, left + 2):
                floor.rect(x * TILE, front * TILE - 1, TILE, 2, p.WALNUT.dark)
    lot.facts |= {"kind": "home", "capacity": 21 * (west + east)}
    return lot


def _park() -> Lot:
    plan = [
        ".........=.........",
        ".........=.........",
        ".##......=...s.s...",
        "....s.s..=.......#.",
        "===================",
        "..s.s....=..s.s....",
        ".........=..#####..",
        "..#...##.=..#####..",
        ".........=...####..",
        ".........=.........",
    ]
    lot = Lot(plan, {"kind": "park", "width": 19, "jobs": 2, "capacity": 152}).lay(_grass)
    paths = {(x, y) for x, y, letter in lot.tiles() if letter == "="} | {(9, -1), (9, DEPTH)}
    pond = {(x, y) for x, y, letter in lot.tiles() if letter == "#" and x > 9 and y > 5}
    for x, y, letter in lot.tiles():
        if letter == "=":
            lot.put(terrain.path(terrain.edges_of((x, y), paths), 0).picture, x, y)
        elif (x, y) in pond:
            lot.put(terrain.water(terrain.edges_of((x, y), pond), 0).picture, x, y)
        elif letter == "s":
            lot.put(props.BENCH.picture, x, y)
        elif pick(7, x, y) == 0:
            lot.put(nature.flowers(list(nature.PETALS)[x % 5], y % 2).picture, x, y)
    for tree, x, foot in (
        (nature.CHERRY, 1, 2),
        (nature.OAK, 6, 7),
        (nature.POPLAR, 2, 7),
        (nature.POPLAR, 17, 3),
    ):
        lot.put(tree.picture, x, foot + 1 - tree.picture.height // TILE, "above")
    return lot


def _square() -> Lot:
    plan = ["=" * 9, *["s=======s", "=" * 9] * 4, "=" * 9]
    lot = Lot(plan, {"kind": "square", "width": 9, "jobs": 0, "capacity": 60}).lay(terrain.paving)
    lot.planes["ground"].paste(terrain.mosaic().picture, TILE, 3 * TILE // 2)
    for x, y, letter in lot.tiles():
        if letter == "s":
            lot.put(props.BENCH.picture, x, y)
    return lot


def _homes() -> dict[str, Lot]:
    """Named family_variant. A house's name ends with the side that its door is on."""
    lots = {}
    red = replace(homes.RED_HOUSE, upstairs=False)
    detached = [red, replace(red, roof=p.TERRACOTTA, shape="hip"), homes.COTTAGE, homes.BLUE_HOUSE]
    terraced = replace(red, terraced=True, gable=False, creeper=None, wall=p.BRICK, siding="brick")
    terraces = [replace(terraced, roof=ramp, covering="slates") for ramp in (p.SLATE, p.IRON)]
    town_houses = [replace(terraced, roof=ramp, wall=p.CREAM) for ramp in (p.RUSSET, p.TERRACOTTA)]
    for family, designs in {"house": detached, "terrace": terraces, "townhouse": town_houses}.items():
        for (number, design), side in itertools.product(enumerate(designs), ("north", "south")):
            design = replace(design, upstairs=False)
            lots[f"{family}_{number}_{side}"] = _house(design, side == "north", family == "house")
    for number, (wings, wall, top) in enumerate(
        [
            ((2, 2), p.CREAM, p.RUSSET),
            ((2, 2), p.PEACH, p.TERRACOTTA),
            ((2, 1), p.LINEN, p.RUSSET),
            ((1, 1), p.STRAW, p.TERRACOTTA),
        ]
    ):
        lots[f"flats_{number}"] = _flats(_tall(red, 4, wall=wall, roof=top, shape="hip"), *wings)
    for number, (wings, wall, storeys) in enumerate(
        [((2, 2), p.LINEN, 6), ((2, 1), p.SKY, 5), ((1, 1), p.STONE, 6)]
    ):
        tower = _tall(red, storeys, wall=wall, roof=p.STEEL, trim=p.NAVY, shape="flat", siding="stone")
        lots[f"tower_{number}"] = _flats(tower, *wings)
    return lots


def _ground() -> dict[str, Lot]:
    """Tiles are named for the sides on which the surface ends, as in `road_ne`."""

    def tile(picture: Canvas, letter: str) -> Lot:
        lot = Lot([letter]).lay(_grass)
        lot.put(picture, 0, 0)
        return lot

    lots = {f"grass_{number}": tile(terrain.grass(number).picture, ".") for number in range(4)}
    lots["grass_4"] = tile(nature.flowers("white", 0).picture, ".")
    for count in range(5):
        for sides in itertools.combinations(terrain.SIDES, count):
            for surface, letter in ((terrain.road, "="), (terrain.path, "="), (terrain.water, "#")):
                lots[f"{surface.__name__}_{''.join(sides)}"] = tile(surface(sides, 0).picture, letter)
    tarmac = Canvas(fill=TARMAC.base)
    for speck in range(12):
        tarmac.dot(pick(16, speck, 1), pick(16, speck, 2), TARMAC.light if speck % 2 else TARMAC.shade)
    deck, south_rail = terrain.bridge_deck().picture, Canvas().paste(rail(), 0, TILE - 4)
    return lots | {
        "yard": tile(terrain.paving((), 0).picture, "."),
        "pavement": tile(terrain.paving((), 1).picture, "="),
        "tarmac": tile(tarmac, "="),
        "line_across": tile(Canvas().paste(tarmac).rect(3, 7, 10, 2, p.LINEN.base), "="),
        "line_down": tile(Canvas().paste(tarmac).rect(7, 3, 2, 10, p.LINEN.base), "="),
        "deck": tile(deck, "="),
        "deck_north": tile(Canvas().paste(deck).paste(rail()), "="),
        "deck_south": tile(Canvas().paste(deck).paste(south_rail), "="),
    }


def _standing() -> dict[str, Lot]:
    """Drawn over whatever ground is there. A blank in a plan leaves the tile as it is."""
    lots = {}
    for number, tree in enumerate((nature.OAK, nature.PINE, nature.BIRCH, nature.MAPLE)):
        columns, rows = tree.picture.width // TILE, tree.picture.height // TILE
        lots[f"tree_{number}"] = lot = Lot([*[" " * columns] * (rows - 1), "#" * columns])
        lot.put(tree.picture, 0, 0, "above")
    assert props.STREET_LAMP.glow is not None
    lots["lamp"] = lamp = Lot([" ", " "])
    lamp.put(props.STREET_LAMP.picture, 0, 0, "above")
    lamp.put(props.STREET_LAMP.glow, 0, 0, "glow")
    return lots


def lots() -> tuple[dict[str, Canvas], dict[str, object]]:
    """The pictures, named lot.plane, and each lot's plan and facts."""
    drawn = {f"{kind}_0": _service(kind, STYLES[f"{kind}_0"][0], *sizes) for kind, sizes in SERVICES.items()}
    glass = _tall(venues.OFFICE, 5, wall=p.GLASS, roof=p.SLATE, shape="flat", siding="boards")
    drawn |= {
        "highrise_0": _service("office", glass, *SERVICES["office"]),
        "shed_0": _service("workshop", venues.WORKSHOP, 19, 16, 0),
        "park_0": _park(),
        "square_0": _square(),
    }
    drawn |= _homes() | _ground() | _standing()
    pictures = {
        f"{name}.{plane}": picture
        for name, lot in drawn.items()
        for plane, picture in lot.planes.items()
        if picture.image.getbbox()
    }
    return pictures, {name: lot.facts | {"plan": lot.plan} for name, lot in drawn.items()}

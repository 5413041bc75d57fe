"""Puts a design on the map: floor, walls, furniture, roof, lit windows and shadow."""

from functools import cache

from assets.generator.design import Design
from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import TILE, Canvas, pick
from assets.generator.tilemap import Cell, TileMap, area
from assets.generator.tiles.facades import cutaway, lit_windows
from assets.generator.tiles.furniture import BEDS, FURNITURE, rug
from assets.generator.tiles.roofs import roof
from assets.generator.tiles.terrain import FLOORS
from assets.generator.tiles.tileset import SOLID, Piece


@cache
def _shell(design: Design) -> dict[str, Piece]:
    width, height = design.pixels
    walls = cutaway(design, FLOORS[design.floor])
    door = (design.front.index("+") * TILE, height - TILE, design.front.count("+") * TILE, TILE)
    doors = Canvas(width, height).paste(walls.crop(*door), *door[:2])
    shadow = Canvas(width + TILE, height + TILE).rect(6, 8, width - design.inset, height - 5, p.SHADOW)
    shadow.rect(TILE, 0, width - 2 * TILE, height, p.CLEAR).rect(0, 0, TILE, height, p.CLEAR)
    return {
        "doors": Piece(f"door_{design.name}", doors),
        "walls": Piece(f"wall_{design.name}", walls.rect(*door, p.CLEAR), SOLID),
        "glow": Piece(f"glow_{design.name}", lit_windows(design)),
        "shadows": Piece(f"shadow_{design.name}", shadow),
        "roofs": Piece(f"roof_{design.name}", roof(design)),
    }


def build(town: TileMap, design: Design, x: int, y: int) -> list[Cell]:
    """Returns the cells of the door."""
    width, height = design.size
    for part, piece in _shell(design).items():
        stamp = town.tileset.add(piece) if part == "roofs" else town.tileset.add_shared(piece)
        town.stamp(stamp, x, y, "walls" if part == "doors" else part)
    floor = Piece(design.floor, FLOORS[design.floor])
    for cell in area(x + 1, y + 1, width - 2, height - 2):
        town.put(floor, *cell, "floors")
    if design.rug:
        left, top, across, down = design.rug
        piece = rug(f"rug_{design.name}", across, down, design.trim)
        town.stamp(town.tileset.add_shared(piece), x + 1 + left, y + 1 + top, "rugs")
    for row, letters in enumerate(design.rooms, y + 1):
        for column, letter in enumerate(letters, x + 1):
            if letter != ".":
                town.put(
                    BEDS[pick(len(BEDS), column, row)] if letter == "b" else FURNITURE[letter], column, row
                )
    return [(x + column, y + height - 1) for column, part in enumerate(design.front) if part == "+"]


def generic_pieces() -> list[Piece]:
    """A wall and a door that look right in any direction, for generated cities."""
    wall = Canvas(fill=p.BRICK.dark)
    for row in range(4):
        for x in range(-(row % 2) * 4, TILE, 8):
            wall.box(x, row * 4, 7, 3, p.BRICK, 0)
    door = Piece("door", Canvas().paste(FLOORS["floor"]).paste(Canvas().box(2, 3, 12, 10, p.WINE).outlined()))
    return [Piece("wall", wall, SOLID), door]

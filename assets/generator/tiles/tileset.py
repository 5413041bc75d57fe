"""Collects named tiles and lays them out, keeping big pictures whole so that Tiled can stamp them."""

from dataclasses import dataclass

from assets.generator.drawing.canvas import TILE, Canvas

COLUMNS = 64


@dataclass(frozen=True)
class Traits:
    blocks: bool = False
    road: bool = False
    use: str = ""
    light: int = 0


PLAIN = Traits()
SOLID = Traits(blocks=True)
ROAD = Traits(road=True)
SEAT = Traits(use="seat")
BED = Traits(use="bed")
WORK = Traits(use="work")


@dataclass(frozen=True, eq=False)
class Tile:
    name: str
    picture: Canvas
    traits: Traits


@dataclass(frozen=True)
class Piece:
    """A picture of one or more tiles. Its top `overhang` rows are drawn over residents and have no traits."""

    name: str
    picture: Canvas
    traits: Traits = PLAIN
    overhang: int = 0
    glow: Canvas | None = None


Stamp = dict[tuple[int, int], Tile]


class Tileset:
    def __init__(self) -> None:
        self._stamps: dict[str, Stamp] = {}
        self._by_look: dict[tuple[bytes, Traits], Tile] = {}

    def add(self, piece: Piece) -> Stamp:
        if piece.name not in self._stamps:
            self._stamps[piece.name] = _cut(piece)
        return self._stamps[piece.name]

    def add_shared(self, piece: Piece) -> Stamp:
        """Like `add`, but tiles that look alike are stored once, as suits walls."""
        stamp = {}
        for cell, tile in _cut(piece).items():
            look = (tile.picture.image.tobytes(), tile.traits)
            if look not in self._by_look:
                self._by_look[look] = tile
                self._stamps[tile.name] = {(0, 0): tile}
            stamp[cell] = self._by_look[look]
        return stamp

    def numbered(self) -> dict[Tile, int]:
        """Each tile's id in the sheet: single tiles first, then shelves of ever taller pictures."""
        ids = {}
        left = top = shelf_height = 0
        for stamp in sorted(filter(None, self._stamps.values()), key=lambda stamp: _size(stamp)[1]):
            width, height = _size(stamp)
            if left + width > COLUMNS:
                left, top = 0, top + shelf_height
            for (x, y), tile in stamp.items():
                ids[tile] = (top + y) * COLUMNS + left + x
            left, shelf_height = left + width, height
        return ids


def _size(stamp: Stamp) -> tuple[int, int]:
    return max(x for x, _ in stamp) + 1, max(y for _, y in stamp) + 1


def _cut(piece: Piece) -> Stamp:
    columns, rows = piece.picture.width // TILE, piece.picture.height // TILE
    stamp = {}
    for y in range(rows):
        for x in range(columns):
            picture = piece.picture.crop(x * TILE, y * TILE)
            name = piece.name if columns * rows == 1 else f"{piece.name}_{x}_{y}"
            if not picture.is_empty():
                stamp[x, y] = Tile(name, picture, PLAIN if y < piece.overhang else piece.traits)
    return stamp

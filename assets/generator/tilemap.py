"""The town while it is being drawn: layers of tiles, and places."""

from collections.abc import Iterator
from dataclasses import dataclass

from assets.generator.drawing.canvas import TILE, Canvas
from assets.generator.tiles.tileset import Piece, Stamp, Tile, Tileset

Cell = tuple[int, int]

LAYERS = (
    "ground",
    "paths",
    "details",
    "shadows",
    "floors",
    "rugs",
    "walls",
    "furniture",
    "above",
    "roofs",
    "glow",
)


@dataclass(frozen=True)
class Place:
    name: str
    kind: str
    x: int
    y: int
    width: int
    height: int
    capacity: int = 0
    jobs: int = 0

    @property
    def cells(self) -> set[Cell]:
        return area(self.x, self.y, self.width, self.height)


def area(x: int, y: int, width: int, height: int) -> set[Cell]:
    return {(x + across, y + down) for down in range(height) for across in range(width)}


class TileMap:
    def __init__(self, width: int, height: int, tileset: Tileset) -> None:
        self.width, self.height, self.tileset = width, height, tileset
        self.layers: dict[str, dict[Cell, Tile]] = {name: {} for name in LAYERS}
        self.places: list[Place] = []

    def put(self, piece: Piece, x: int, y: int, layer: str = "furniture") -> None:
        """Stands a piece on (x, y); its overhang reaches up from there."""
        top = y - piece.overhang
        for (across, down), tile in self.tileset.add(piece).items():
            target = "above" if down < piece.overhang else layer
            cell = (x + across, top + down)
            if target in ("furniture", "above") and cell in self.layers[target]:
                raise ValueError(f"{piece.name} would replace {self.layers[target][cell].name} at {cell}")
            self.layers[target][cell] = tile
        if piece.glow:
            self.stamp(self.tileset.add(Piece(f"{piece.name}_glow", piece.glow)), x, top, "glow")

    def stamp(self, stamp: Stamp, x: int, y: int, layer: str) -> None:
        for (across, down), tile in stamp.items():
            self.layers[layer][x + across, y + down] = tile

    def tiles_at(self, cell: Cell) -> Iterator[Tile]:
        return (layer[cell] for layer in self.layers.values() if cell in layer)

    def blocks(self, cell: Cell) -> bool:
        return any(tile.traits.blocks for tile in self.tiles_at(cell))

    def is_road(self, cell: Cell) -> bool:
        return any(tile.traits.road for tile in self.tiles_at(cell))

    def use(self, cell: Cell) -> str:
        return next((tile.traits.use for tile in self.tiles_at(cell) if tile.traits.use), "")

    def is_lawn(self, cell: Cell) -> bool:
        """Whether nothing but grass is here."""
        return all(tile.name.startswith(("grass", "shadow")) for tile in self.tiles_at(cell))

    def render(self, hidden: tuple[str, ...] = ("glow",)) -> Canvas:
        picture = Canvas(self.width * TILE, self.height * TILE)
        for name, layer in self.layers.items():
            if name not in hidden:
                for (x, y), tile in layer.items():
                    picture.paste(tile.picture, x * TILE, y * TILE)
        return picture

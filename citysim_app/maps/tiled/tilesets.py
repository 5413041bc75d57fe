"""Tilesets: each tile's class, properties and picture."""

from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path

from citysim_app.maps.painter import Pixels
from citysim_app.maps.tiled.images import Images, ImageSource
from citysim_app.maps.tiled.node import Node

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
GID_BITS = (1 << 28) - 1  # the fourth flag turns hexagons, and means nothing on a square grid


class Tileset:
    def __init__(self, node: Node, file: Path) -> None:
        self.title = f'tileset "{node.text("name") or file.stem}"'
        node = Node(node.fields, f"{file}, {self.title}")
        self._file = file
        self._sheet = ImageSource.of(node, file)
        self.tile_size = (node.integer("tilewidth", low=0), node.integer("tileheight", low=0))
        if self._sheet and not all(self.tile_size):
            raise node.error("the tile size is 0")
        self._margin, self._spacing = node.integer("margin", 0, low=0), node.integer("spacing", 0, low=0)
        offset = node.child("tileoffset")
        self.offset = (offset.number("x", 0), offset.number("y", 0))
        self.fits_grid = node.text("tilerendersize") == "grid"
        self.alignment = node.text("objectalignment")
        self._tiles = _tiles_by_id(node)

    def properties(self, tile: int) -> dict[str, str]:
        return self._tiles[tile].properties() if tile in self._tiles else {}

    def picture(self, tile: int, images: Images) -> Pixels | None:
        """None, with the reason added to the images' problems, when there is nothing to draw."""
        node = self._tiles.get(tile)
        if self._sheet:
            sheet = images.get(self._sheet, self.title)
            return None if sheet is None else self._cut_from(sheet, tile, images)
        if node is None or (source := ImageSource.of(node, self._file)) is None:
            return self._no_such_tile(images)
        if (image := images.get(source, self.title)) is None:
            return None
        left, top = node.integer("x", 0, low=0), node.integer("y", 0, low=0)
        width = node.integer("width", image.shape[1], low=0)
        height = node.integer("height", image.shape[0], low=0)
        part = image[top : top + height, left : left + width]
        return part if part.size else self._no_such_tile(images)

    def _cut_from(self, sheet: Pixels, tile: int, images: Images) -> Pixels | None:
        width, height = self.tile_size
        # Like Tiled, go by the image and not by the recorded column count, which may be stale.
        columns = (sheet.shape[1] - self._margin + self._spacing) // (width + self._spacing)
        row, column = divmod(tile, max(columns, 1))
        left = self._margin + column * (width + self._spacing)
        top = self._margin + row * (height + self._spacing)
        if columns < 1 or top + height > sheet.shape[0]:
            return self._no_such_tile(images)
        return sheet[top : top + height, left : left + width]

    def _no_such_tile(self, images: Images) -> Pixels | None:
        images.problems.append(
            f"The map uses tiles for which {self.title} has no image. Restore the image or repaint them."
        )
        return None


class Numbering:
    """Finds the tileset behind a map's tile number. A tileset is None when its file is missing."""

    def __init__(self, tilesets: Iterable[tuple[int, Tileset | None]]) -> None:
        self._by_first_gid = dict(tilesets)
        self._first_gids = sorted(self._by_first_gid)

    def covers(self, gid: int) -> bool:
        return bool(self._first_gids) and gid & GID_BITS >= self._first_gids[0]

    def find(self, gid: int) -> tuple[Tileset, int] | None:
        if not self.covers(gid):
            return None
        first = self._first_gids[bisect_right(self._first_gids, gid & GID_BITS) - 1]
        tileset = self._by_first_gid[first]
        return (tileset, (gid & GID_BITS) - first) if tileset else None


def flipped(picture: Pixels, gid: int) -> Pixels:
    if gid & FLIP_DIAGONALLY:
        picture = picture.swapaxes(0, 1)
    return picture[:: -1 if gid & FLIP_DOWN else 1, :: -1 if gid & FLIP_ACROSS else 1]


def _tiles_by_id(tileset: Node) -> dict[int, Node]:
    if not isinstance(tileset.fields.get("tiles"), dict) and not tileset.has("tileproperties"):
        return {tile.integer("id", low=0): tile for tile in tileset.children("tiles")}
    # Before 1.2, Tiled's JSON had two dictionaries by tile id.
    details, properties = tileset.child("tiles"), tileset.child("tileproperties")
    tiles = {}
    for key in details.fields | properties.fields:
        fields = details.child(key).fields | {"id": key, "properties": properties.child(key).fields}
        tile = Node(fields, tileset.where)
        tiles[tile.integer("id", low=0)] = tile
    return tiles

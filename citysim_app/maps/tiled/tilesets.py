"""Tilesets: each tile's class, properties and picture."""

from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from citysim_app.maps.tiled.images import Images, ImageSource
from citysim_app.maps.tiled.node import Node

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
GID_BITS = (1 << 28) - 1  # the fourth flag turns hexagons, and means nothing on a square grid

_FLIPS_IN_ORDER = (
    (FLIP_DIAGONALLY, Image.Transpose.TRANSPOSE),
    (FLIP_ACROSS, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_DOWN, Image.Transpose.FLIP_TOP_BOTTOM),
)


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

    def first_of_class(self, name: str) -> int | None:
        return next((tile for tile, node in self._tiles.items() if node.class_name() == name), None)

    def properties(self, tile: int) -> dict[str, str]:
        return self._tiles[tile].properties() if tile in self._tiles else {}

    def picture(self, tile: int, images: Images) -> Image.Image | None:
        """None, with the reason added to the images' problems, when there is nothing to draw."""
        node = self._tiles.get(tile)
        if self._sheet:
            sheet = images.get(self._sheet, self.title)
            return self._cut_from(sheet, tile, images) if sheet else None
        if node is None or (source := ImageSource.of(node, self._file)) is None:
            return self._no_such_tile(images)
        if (image := images.get(source, self.title)) is None:
            return None
        left, top = (
            min(node.integer(key, 0, low=0), most - 1) for key, most in zip("xy", image.size, strict=True)
        )
        width, height = node.integer("width", image.width, low=1), node.integer("height", image.height, low=1)
        return image.crop((left, top, min(left + width, image.width), min(top + height, image.height)))

    def _cut_from(self, sheet: Image.Image, tile: int, images: Images) -> Image.Image | None:
        width, height = self.tile_size
        # Like Tiled, go by the image and not by the recorded column count, which may be stale.
        columns = (sheet.width - self._margin + self._spacing) // (width + self._spacing)
        row, column = divmod(tile, max(columns, 1))
        left = self._margin + column * (width + self._spacing)
        top = self._margin + row * (height + self._spacing)
        if columns < 1 or top + height > sheet.height:
            return self._no_such_tile(images)
        return sheet.crop((left, top, left + width, top + height))

    def _no_such_tile(self, images: Images) -> Image.Image | None:
        problem = (
            f"The map uses tiles for which {self.title} has no image. Restore the image or repaint them."
        )
        if problem not in images.problems:
            images.problems.append(problem)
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


def flipped(picture: Image.Image, gid: int) -> Image.Image:
    for bit, flip in _FLIPS_IN_ORDER:
        if gid & bit:
            picture = picture.transpose(flip)
    return picture


def _tiles_by_id(tileset: Node) -> dict[int, Node]:
    if not isinstance(tileset.fields.get("tiles"), dict) and not tileset.has("tileproperties"):
        return {tile.integer("id", low=0): tile for tile in tileset.children("tiles")}
    # Before 1.2, Tiled's JSON had two dictionaries by tile id.
    details, properties = tileset.child("tiles"), tileset.child("tileproperties")
    tiles = (
        Node(
            details.child(key).fields | {"id": key, "properties": properties.child(key).fields}, tileset.where
        )
        for key in details.fields | properties.fields
    )
    return {tile.integer("id", low=0): tile for tile in tiles}

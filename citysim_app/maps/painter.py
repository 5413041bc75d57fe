"""Paints pictures over one another, cell by cell, and flattens each distinct stack into one tile."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from citysim_app.errors import CitySimError
from citysim_app.maps import limits
from citysim_app.maps.town_map import Scenery
from citysim_app.world.core.layout import Ground

Pixels = NDArray[np.uint8]  # [row, column, RGBA]
Plane = Literal["ground", "above", "roofs", "glow"]
PLANES: tuple[Plane, ...] = get_args(Plane)

PLAIN_COLOURS = {
    Ground.OPEN: (126, 168, 104, 255),
    Ground.ROAD: (158, 154, 146, 255),
    Ground.BLOCKED: (84, 72, 68, 255),
}
_BATCH_PIXELS = 2**18  # keeps the working copies small


class Box(NamedTuple):
    """In cells, which may be fractions."""

    left: float
    top: float
    width: float
    height: float


class Piece(NamedTuple):
    """The part of an image that falls in one cell."""

    x: int
    y: int
    picture: int


class Painter:
    def __init__(self, shape: tuple[int, int], tile_pixels: int, where: str) -> None:
        self._where = where
        self._side = min(tile_pixels, limits.MAX_TILE_PIXELS)
        self._pixels = limits.pixel_budget(where)
        # Spent before the arrays for `paint` are built: large art repeats a layer's cells many times.
        self.cover = limits.cover_budget(where)
        self._grids = {plane: np.zeros(shape, np.int32) for plane in PLANES}
        self._pictures = {bytes(self._side**2 * 4): 0}
        self._opaque = {0: False}
        # A stack is (the stack below, the picture on top); stack 0 is empty.
        self._stacks = {(0, 0): 0}

    def cut(self, image: Pixels, box: Box) -> list[Piece]:
        """Stretches an RGBA image over the box and divides it along the cell borders."""
        side = self._side
        width, height = max(1, round(box.width * side)), max(1, round(box.height * side))
        first_x, left = divmod(round(box.left * side), side)
        first_y, top = divmod(round(box.top * side), side)
        columns, rows = ceil((left + width) / side), ceil((top + height) / side)
        # Tiny tiles cost more in bookkeeping than in pixels, and shrinking a huge image costs time.
        self._pixels.spend(max(columns * rows * max(side, 16) ** 2, image[..., 0].size // 8))
        if (left, top, width, height) == (0, 0, side, side):  # nearly every tile
            cell = resized(image, side, side)
            return [Piece(first_x, first_y, self._remember(cell))] if np.count_nonzero(cell[..., 3]) else []
        sheet = np.zeros((rows * side, columns * side, 4), np.uint8)
        sheet[top : top + height, left : left + width] = resized(image, width, height)
        cells = sheet.reshape(rows, side, columns, side, 4).swapaxes(1, 2)
        return [
            Piece(first_x + int(x), first_y + int(y), self._remember(cells[y, x]))
            for y, x in np.argwhere(cells[..., 3].any(axis=(2, 3)))
        ]

    def plain(self, ground: NDArray[np.uint8]) -> NDArray[np.int64]:
        """Pictures that stand in for missing art."""
        shape = (self._side, self._side, 4)
        pictures = [self._remember(np.full(shape, PLAIN_COLOURS[kind], np.uint8)) for kind in Ground]
        return np.array(pictures)[ground]

    def paint(
        self, plane: Plane, xs: NDArray[np.integer], ys: NDArray[np.integer], pictures: NDArray[np.integer]
    ) -> None:
        """Lays one picture on each cell. No cell may repeat; those off the map are dropped."""
        grid = self._grids[plane]
        on_map = (xs >= 0) & (ys >= 0) & (xs < grid.shape[1]) & (ys < grid.shape[0])
        cells = (ys[on_map], xs[on_map])
        count = len(self._pictures)
        pairs, which = np.unique(grid[cells].astype(np.int64) * count + pictures[on_map], return_inverse=True)
        if len(self._stacks) + len(pairs) > 8 * limits.MAX_TILE_STACKS:
            raise self._too_varied()
        stacks = [self._stack(*divmod(pair, count)) for pair in pairs.tolist()]
        grid[cells] = np.array(stacks, np.int32)[which]

    def paint_pieces(self, plane: Plane, pieces: Sequence[Piece], x: int = 0, y: int = 0) -> None:
        self.cover.spend(len(pieces))
        table = np.array(pieces, np.int64).reshape(-1, 3)
        self.paint(plane, table[:, 0] + x, table[:, 1] + y, table[:, 2])

    def scenery(self, light_radius: NDArray[np.uint8]) -> Scenery:
        shown = np.zeros(len(self._stacks), bool)
        shown[0] = True
        for grid in self._grids.values():
            shown[grid] = True
        if shown.sum() > limits.MAX_TILE_STACKS:
            raise self._too_varied()
        tile_of_stack = np.cumsum(shown, dtype=np.int32) - 1
        return Scenery(
            tiles=self._flatten(np.flatnonzero(shown)),
            light_radius=light_radius,
            **{str(plane): tile_of_stack[grid] for plane, grid in self._grids.items()},
        )

    def _remember(self, pixels: Pixels) -> int:
        rgba = pixels.tobytes()
        picture = self._pictures.setdefault(rgba, len(self._pictures))
        self._opaque[picture] = rgba[3::4].count(255) == self._side**2
        return picture

    def _stack(self, below: int, picture: int) -> int:
        return self._stacks.setdefault((0 if self._opaque[picture] else below, picture), len(self._stacks))

    def _flatten(self, stacks: NDArray[np.intp]) -> NDArray[np.uint8]:
        side = self._side
        pictures = np.frombuffer(b"".join(self._pictures), np.uint8).reshape(-1, side, side, 4)
        below, top = np.array(list(self._stacks)).T
        fitted = min(side, limits.ATLAS_PIXELS // ceil(sqrt(len(stacks))))
        batches = np.array_split(stacks, ceil(len(stacks) * side**2 / _BATCH_PIXELS))
        blended = (tile for batch in batches for tile in _composite(batch, below, top, pictures))
        return np.stack([resized(tile, fitted, fitted) for tile in blended])

    def _too_varied(self) -> CitySimError:
        return CitySimError(
            f"{self._where}: over the limit of {limits.MAX_TILE_STACKS:,} different stacks of tiles. "
            "Use fewer layers or fewer kinds of tile."
        )


def resized(image: Pixels, width: int, height: int) -> Pixels:
    if image.shape[:2] == (height, width):
        return image
    # Pixel art stays crisp when enlarged.
    enlarging = height >= image.shape[0] and width >= image.shape[1]
    method = Image.Resampling.NEAREST if enlarging else Image.Resampling.BOX
    return np.asarray(Image.fromarray(image).resize((width, height), method))


def _composite(
    stacks: NDArray[np.intp], below: NDArray[np.intp], top: NDArray[np.intp], pictures: NDArray[np.uint8]
) -> NDArray[np.uint8]:
    """Blends all the stacks together, from the top picture down."""
    blended = pictures[top[stacks]]
    while (deeper := np.flatnonzero(stacks := below[stacks])).size:
        # Tiles laid end to end make one tall image.
        under, over = (np.concatenate(tiles) for tiles in (pictures[top[stacks[deeper]]], blended[deeper]))
        both = Image.alpha_composite(Image.fromarray(under), Image.fromarray(over))
        blended[deeper] = np.asarray(both).reshape(-1, *pictures.shape[1:])
    return blended

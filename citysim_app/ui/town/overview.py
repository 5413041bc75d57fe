"""The map from afar, as one picture with a few pixels to a tile."""

import numpy as np

from citysim_app.maps import Scenery
from citysim_app.world.core.arrays import Array

DETAILS = 16, 8, 4, 2, 1
TileArea = tuple[int, int, int, int]


def side_by_side(tiles: Array) -> Array:
    """A grid [row, column] of square pictures, as one picture."""
    rows, columns, size = tiles.shape[:3]
    return tiles.transpose(0, 2, 1, 3, 4).reshape(rows * size, columns * size, 4)


class Overview:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        # Few of the possible stacks of ground, crown and roof occur, so each is painted once.
        count = len(scenery.tiles)
        stacks = (scenery.ground.astype(np.int64) * count + scenery.above) * count + scenery.roofs
        found, which = np.unique(stacks, return_inverse=True)
        self._layers = found // count**2, found // count % count, found % count
        self._stack: Array = which.reshape(stacks.shape).astype(np.int32)
        self._painted: dict[int, Array] = {}

    def detail_for(self, zoom: float) -> int:
        size = self._scenery.tiles.shape[1]
        return next((n for n in DETAILS if n <= min(zoom * 1.4, max(zoom, 8)) and size % n == 0), 1)

    def _stacks(self, detail: int) -> Array:
        if detail not in self._painted:
            tiles = self._scenery.tiles.astype(np.float32)
            tiles[..., :3] *= tiles[..., 3:] / 255
            block = tiles.shape[1] // detail
            tiles = tiles.reshape(-1, detail, block, detail, block, 4).mean(axis=(2, 4))
            painted = tiles[self._layers[0]]
            for layer in self._layers[1:]:
                top = tiles[layer] * (layer > 0)[:, None, None, None]
                painted = top + painted * (1 - top[..., 3:] / 255)
            self._painted[detail] = np.minimum(painted, 255).astype(np.uint8)
        return self._painted[detail]

    def picture(self, tiles: TileArea, detail: int) -> Array:
        left, top, right, bottom = tiles
        return side_by_side(self._stacks(detail).take(self._stack[top:bottom, left:right], axis=0))

    def whole(self, every: int) -> Array:
        """A pixel for each square of that many tiles a side: the mean of up to 4 by 4 of them."""
        colours, rows, columns = self._stacks(1)[:, 0, 0], len(self._stack), self._stack.shape[1]
        grid = self._stack[: rows // every * every or None, : columns // every * every or None]
        offsets = range(0, min(every, *grid.shape), -(-every // 4))
        samples = [colours.take(grid[y::every, x::every], axis=0) for y in offsets for x in offsets]
        return np.mean(samples, axis=0).astype(np.uint8)

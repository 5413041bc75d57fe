"""How a map looks, as plain arrays, so that a save carries its own art."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Scenery:
    """Four grids [y, x] of indices into `tiles`, each the flattened stack of its layers; 0 is empty."""

    tiles: NDArray[np.uint8]  # [tile, row, column, RGBA], square, straight alpha
    ground: NDArray[np.int32]  # under the residents
    above: NDArray[np.int32]  # over them: tree tops, lamp heads
    roofs: NDArray[np.int32]  # over everything, and lifted to look inside
    glow: NDArray[np.int32]  # drawn undimmed after dusk: lit windows and bulbs
    light_radius: NDArray[np.uint8]  # in tiles, where a lamp stands

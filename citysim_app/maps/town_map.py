"""A map that a city can live on. Its look is plain arrays, so that a save carries its own art."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citysim_app.world.core.layout import Layout


@dataclass(frozen=True)
class Scenery:
    """Four grids [y, x] of indices into `tiles`, each the flattened stack of its layers; 0 is empty."""

    tiles: NDArray[np.uint8]  # [tile, row, column, RGBA], square, straight alpha
    ground: NDArray[np.int32]  # under the residents
    above: NDArray[np.int32]  # over them: tree tops, lamp heads
    roofs: NDArray[np.int32]  # over everything, and lifted to look inside
    glow: NDArray[np.int32]  # drawn undimmed after dusk: lit windows and bulbs
    light_radius: NDArray[np.uint8]  # in tiles, where a lamp stands


@dataclass(frozen=True)
class District:
    name: str
    character: str  # centre, flats, suburb, industry or parkland
    x: int  # the tile in its middle
    y: int


@dataclass(frozen=True)
class TownMap:
    layout: Layout
    scenery: Scenery
    districts: tuple[District, ...] = ()

"""The kinds of cell that the generated city is made of: what each is to a walker, and how it looks."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citysim_app import paths
from citysim_app.maps.painter import Box, Painter
from citysim_app.maps.scenery import Scenery
from citysim_app.maps.tiled.files import MissingFileError, load
from citysim_app.maps.tiled.images import Images
from citysim_app.maps.tiled.tilesets import Tileset
from citysim_app.world.core.layout import Ground, Use

LAMP_RADIUS = 6  # lamps are 10 tiles apart, so their pools just meet
_PLAIN_TILE_PIXELS = 16


class Patch(IntEnum):
    GRASS = 0
    ROAD = 1
    WATER = 2
    TREE = 3
    BENCH = 4
    LAMP_POST = 5
    WALL = 6
    WALL_LAMP = 7
    DOOR = 8
    FLOOR = 9
    BED = 10
    CHAIR = 11
    WORK_STOOL = 12


class _Traits(NamedTuple):
    classes: tuple[str, ...]  # of tiles in the shipped tileset, bottom first
    ground: Ground = Ground.OPEN
    use: Use = Use.STAND


_TRAITS = {
    Patch.GRASS: _Traits(("grass",)),
    Patch.ROAD: _Traits(("road",), Ground.ROAD),
    Patch.WATER: _Traits(("grass", "water"), Ground.BLOCKED),
    Patch.TREE: _Traits(("grass", "tree"), Ground.BLOCKED),
    Patch.BENCH: _Traits(("grass", "bench"), use=Use.SEAT),
    Patch.LAMP_POST: _Traits(("grass", "lamp"), Ground.BLOCKED),
    Patch.WALL: _Traits(("floor", "wall"), Ground.BLOCKED),
    Patch.WALL_LAMP: _Traits(("floor", "wall", "lamp"), Ground.BLOCKED),
    Patch.DOOR: _Traits(("floor", "door")),
    Patch.FLOOR: _Traits(("floor",)),
    Patch.BED: _Traits(("floor", "bed"), use=Use.BED),
    Patch.CHAIR: _Traits(("floor", "chair"), use=Use.SEAT),
    Patch.WORK_STOOL: _Traits(("floor", "work_stool"), use=Use.WORK),
}

GROUND_OF = np.array([_TRAITS[patch].ground for patch in Patch], np.uint8)
USE_OF = np.array([_TRAITS[patch].use for patch in Patch], np.uint8)
_LIGHT_OF = np.array([LAMP_RADIUS * ("lamp" in _TRAITS[patch].classes) for patch in Patch], np.uint8)


def scenery_of(patches: NDArray[np.uint8]) -> Scenery:
    samples = _samples()
    return Scenery(
        tiles=samples.tiles,
        ground=samples.ground[0][patches],
        above=np.zeros(patches.shape, np.int32),
        roofs=np.zeros(patches.shape, np.int32),
        glow=np.zeros(patches.shape, np.int32),
        light_radius=_LIGHT_OF[patches],
    )


def _samples() -> Scenery:
    """One cell of each patch, in a row."""
    file = paths.ASSETS / "tiles.tsx"
    try:
        tileset = Tileset(load(file, "tileset"), file)
    except MissingFileError:
        tileset = None
    images = Images(str(file))
    painter = Painter((1, len(Patch)), max(tileset.tile_size) if tileset else _PLAIN_TILE_PIXELS, str(file))
    painter.paint("ground", np.arange(len(Patch)), np.zeros(len(Patch), int), painter.plain(GROUND_OF))
    for patch in Patch:
        for name in _TRAITS[patch].classes:
            tile = tileset.first_of_class(name) if tileset else None
            if tileset and tile is not None and (picture := tileset.picture(tile, images)) is not None:
                painter.paint_pieces("ground", painter.cut(picture, Box(patch, 0, 1, 1)))
    return painter.scenery(_LIGHT_OF[None])

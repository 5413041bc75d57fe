"""What each cell is to a walker: open, road or blocked, its furniture and its light."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citysim_app.maps import limits
from citysim_app.maps.tiled.document import Document, MapObject, ObjectLayer, TileLayer
from citysim_app.maps.tiled.properties import Properties
from citysim_app.maps.tiled.tilesets import GID_BITS
from citysim_app.world.core.layout import Ground, Use

_MAX_LIGHT_RADIUS = 255
_ELLIPSE_CORNERS = 24


@dataclass(frozen=True)
class Terrain:
    ground: NDArray[np.uint8]
    uses: NDArray[np.uint8]
    light_radius: NDArray[np.uint8]


def read_terrain(document: Document, problems: list[str]) -> Terrain:
    ground, uses, light = (np.zeros((document.height, document.width), np.uint8) for _ in range(3))
    meanings = _Meanings(document, problems)
    cover = limits.cover_budget(str(document.path))
    for layer in document.layers:
        if isinstance(layer, TileLayer) and layer.style.role == "collision":
            ground[layer.ys, layer.xs] = Ground.BLOCKED
        elif isinstance(layer, TileLayer):
            cells = (layer.ys, layer.xs)
            own_ground, own_use, own_light = meanings.of_layer(layer).T
            # Ground is ordered so that blocked beats road, and road beats open.
            ground[cells] = np.maximum(ground[cells], own_ground)
            uses[cells] = np.where(own_use, own_use, uses[cells])
            light[cells] = np.maximum(light[cells], own_light)
        elif isinstance(layer, ObjectLayer) and layer.style.role == "collision":
            for shape in layer.objects:
                _block_inside(_outline(shape, document.tile_size), ground, cover)
    uses[ground == Ground.BLOCKED] = Use.STAND
    return Terrain(ground, uses, light)


class _Meanings:
    """Reads each tile's properties once, so that a bad value is one problem however often it is painted."""

    def __init__(self, document: Document, problems: list[str]) -> None:
        self._document, self._problems = document, problems
        self._known: dict[int, tuple[Ground, Use, int]] = {}
        self._tiles = limits.tile_budget(str(document.path))

    def of_layer(self, layer: TileLayer) -> NDArray[np.uint8]:
        """A row of (ground, use, light) for each of the layer's cells."""
        gids, first, which = np.unique(layer.gids & GID_BITS, return_index=True, return_inverse=True)
        self._tiles.spend(len(gids))
        if gids.size and not self._document.numbering.covers(int(gids[0])):
            self._problems.append(f"The tile {self._seen_at(layer, first[0])} is in no tileset. Repaint it.")
        for gid, cell in zip(gids.tolist(), first.tolist(), strict=True):
            if gid not in self._known:
                self._known[gid] = self._read(gid, layer, cell)
        return np.array([self._known[gid] for gid in gids.tolist()], np.uint8).reshape(-1, 3)[which]

    def _seen_at(self, layer: TileLayer, cell: int) -> str:
        position = self._document.position(int(layer.xs[cell]), int(layer.ys[cell]))
        return f'on layer "{layer.name}" at {position}'

    def _read(self, gid: int, layer: TileLayer, cell: int) -> tuple[Ground, Use, int]:
        found = self._document.numbering.find(gid)
        if found is None or not (values := found[0].properties(found[1])):
            return Ground.OPEN, Use.STAND, 0
        tileset, tile = found
        subject = f"Tile {tile} of {tileset.title}, used {self._seen_at(layer, cell)},"
        properties = Properties(values, subject, self._problems)
        blocks, road = properties.flag("blocks"), properties.flag("road")
        ground = Ground.BLOCKED if blocks else Ground.ROAD if road else Ground.OPEN
        return ground, properties.use(), properties.number("light", 0, _MAX_LIGHT_RADIUS, whole=False) or 0


def _outline(shape: MapObject, tile_size: tuple[int, int]) -> NDArray[np.float64]:
    left, top, width, height = shape.box
    if shape.shape == "polygon":
        corners = np.array(shape.corners)
    elif shape.shape == "ellipse":
        angles = np.linspace(0, math.tau, _ELLIPSE_CORNERS, endpoint=False)
        corners = (np.column_stack([np.cos(angles), np.sin(angles)]) + 1) / 2 * (width, height)
    else:
        # A tile object stands on its position; other shapes hang from it.
        far = -height if shape.shape == "tile" else height
        corners = np.array([(0, 0), (width, 0), (width, far), (0, far)], np.float64)
    cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
    return (corners * tile_size) @ np.array([[cos, sin], [-sin, cos]]) / tile_size + (left, top)


def _block_inside(outline: NDArray[np.float64], ground: NDArray[np.uint8], cover: limits.Budget) -> None:
    """Blocks the cells whose centres lie within the outline, by counting the edges to their right."""
    size = ground.shape[::-1]
    left, top = np.clip(np.floor(outline.min(axis=0)), 0, size).astype(int).tolist()
    right, bottom = np.clip(np.ceil(outline.max(axis=0)), 0, size).astype(int).tolist()
    cover.spend((right - left) * (bottom - top) * len(outline))
    xs, ys = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5
    inside = np.zeros((bottom - top, right - left), bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        if abs(y1 - y0) > 1e-9:
            inside ^= ((y0 > ys) != (y1 > ys)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
    ground[top:bottom, left:right][inside] = Ground.BLOCKED

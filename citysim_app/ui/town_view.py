"""Draws the map: ground, what stands over the residents, roofs and night lights."""

import math

import numpy as np
from arcade.gl import Texture2D

from citysim_app.maps import Scenery
from citysim_app.ui import lighting
from citysim_app.ui.camera import Camera
from citysim_app.ui.quads import Light, Painter, make_texture, quads
from citysim_app.world.arrays import NOWHERE, Array
from citysim_app.world.state import World

# Further out than this, tiles give way to one small picture of the whole map.
CLOSEST_OVERVIEW = 8
LARGEST_OVERVIEW = 2048
ROOF_FADE_SECONDS = 0.25


class TownView:
    def __init__(self, painter: Painter, scenery: Scenery) -> None:
        self._painter = painter
        self.show(scenery)
        self._roof_opacity = np.ones(1)
        self._tiles = (0, 0, 0, 0)
        self._places = np.empty((0, 0), np.int32)
        self._lit = self._always_lit = np.zeros(1, bool)
        self._close_up = self.powered = True
        self.sky = (1.0, 1.0, 1.0)

    def show(self, scenery: Scenery) -> None:
        self._scenery = scenery
        count, self._size = scenery.tiles.shape[:2]
        self._per_row = math.ceil(math.sqrt(count))
        tiles = np.zeros((self._per_row**2, self._size, self._size, 4), np.uint8)
        tiles[:count] = scenery.tiles
        self._atlas = make_texture(
            self._painter.context,
            _side_by_side(tiles.reshape(self._per_row, self._per_row, *tiles.shape[1:])),
        )
        self._overview: Texture2D | None = None
        self._lamps: Array | None = None

    @property
    def _lamplight(self) -> float:
        return lighting.darkness(self.sky) * self.powered

    @property
    def light(self) -> Light:
        dark = self._lamplight * self._close_up
        return Light(self.sky, (dark, dark, float(self._close_up)))

    def prepare(
        self, world: World, camera: Camera, awake_in: Array, fire_light: list[tuple[float, float, float]]
    ) -> None:
        tiles = left, top, right, bottom = camera.visible_tiles()
        if tiles != self._tiles:
            self._tiles, self._lamps = tiles, None
        self._close_up = camera.zoom > CLOSEST_OVERVIEW
        self._places = world.cells.place.reshape(-1, world.width)[top:bottom, left:right]
        self._lit = awake_in & ~np.append(world.places.outdoors, True)
        self._always_lit = np.append(world.places.outdoors, True)
        if not self._close_up:
            return
        corners = np.zeros((bottom - top + 1, right - left + 1, 4))
        if self._lamplight:
            self._lamps = (
                lighting.lamps(self._scenery.light_radius, tiles) if self._lamps is None else self._lamps
            )
            corners[..., 0], corners[..., 1] = self._lamps, lighting.rooms(self._lit[self._places])
        for x, y, radius in fire_light:
            corners[..., 2] += lighting.pool(corners.shape, x - left, y - top, radius) * 0.8
        self._painter.set_light((np.minimum(corners, 1) * 255).astype(np.uint8), left, top)

    def lift_roofs(self, lifted: Array, seconds: float) -> None:
        if len(self._roof_opacity) != len(lifted):
            self._roof_opacity = 1.0 - lifted
        change = np.where(lifted, -1, 1) * seconds / ROOF_FADE_SECONDS
        self._roof_opacity = np.clip(self._roof_opacity + change, 0, 1)
        self._roof_opacity[NOWHERE] = 1

    def _layer(self, layer: Array, opacity: Array | None = None) -> Array:
        left, top, right, bottom = self._tiles
        shown = layer[top:bottom, left:right]
        y, x = np.nonzero(shown if opacity is None else shown * (opacity > 0))
        row, column = np.divmod(shown[y, x], self._per_row)
        rows = quads(x + left, y + top, 1, 1, (0, 0, self._size, self._size))
        rows[:, 4], rows[:, 5] = column * self._size, row * self._size
        if opacity is not None:
            rows[:, 11] = opacity[y, x]
        return rows

    def draw_ground(self) -> None:
        if self._close_up:
            self._painter.draw(self._layer(self._scenery.ground), self._atlas, self.light, opaque=True)
            return
        self._overview = overview = self._overview or make_texture(
            self._painter.context, self._small_picture()
        )
        height, width = self._scenery.ground.shape
        self._painter.draw(
            quads(0, 0, width, height, (0, 0, *overview.size)), overview, self.light, opaque=True
        )

    def draw_cover(self) -> None:
        """Everything that goes over the residents."""
        scenery, painter = self._scenery, self._painter
        if self._close_up:
            outside = Light(self.sky, (self.light.lit_by[0], 0, self.light.lit_by[2]))
            cover = [self._layer(scenery.above), self._layer(scenery.roofs, self._roof_opacity[self._places])]
            painter.draw(np.concatenate(cover), self._atlas, outside)
        if dark := self._lamplight:
            painter.draw(
                self._layer(scenery.glow, (self._lit | self._always_lit)[self._places] * dark), self._atlas
            )

    def _small_picture(self) -> Array:
        scenery = self._scenery
        fits = [
            n for n in (8, 4, 2) if n * max(scenery.ground.shape) <= LARGEST_OVERVIEW and self._size % n == 0
        ]
        detail = fits[0] if fits else 1
        tiles = scenery.tiles.astype(np.float32)
        tiles[..., :3] *= tiles[..., 3:] / 255
        block = self._size // detail
        tiles = tiles.reshape(-1, detail, block, detail, block, 4).mean(axis=(2, 4)).astype(np.uint8)
        picture = tiles[scenery.ground]
        for layer in (scenery.above, scenery.roofs):
            covered = np.nonzero(layer)
            top = tiles[layer[covered]]
            picture[covered] = np.minimum(top + picture[covered] * (1 - top[..., 3:] / 255), 255)
        return _side_by_side(picture)


def _side_by_side(tiles: Array) -> Array:
    """A grid [row, column] of square pictures, as one picture."""
    rows, columns, size = tiles.shape[:3]
    return tiles.transpose(0, 2, 1, 3, 4).reshape(rows * size, columns * size, 4)

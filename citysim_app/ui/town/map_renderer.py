"""Draws the map: ground, what stands over the residents, roofs and night lights."""

import math

import numpy as np
from arcade.gl import Texture2D

from citysim_app.maps import Scenery
from citysim_app.ui.drawing.quads import PAINTED, Light, Painter, make_texture, quads
from citysim_app.ui.town import lighting
from citysim_app.ui.town.camera import Camera
from citysim_app.ui.town.overview import Overview, TileArea, side_by_side
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places, Tiles

# Further out than this, tiles give way to one small picture of the whole map.
CLOSEST_OVERVIEW = 8
# A city fills the window with tiles, and each costs software OpenGL two triangles.
CLOSEST_OVERVIEW_OF_A_CITY, MOST_TILES_OF_A_TOWN = 16, 40_000
LARGEST_OVERVIEW = 2048
# The picture reaches this share of the view beyond it, so that moving seldom needs another.
OVERVIEW_MARGIN = 0.25
ROOF_FADE_SECONDS = 0.25


class MapRenderer:
    def __init__(self, painter: Painter, scenery: Scenery) -> None:
        self._painter = painter
        self.show(scenery)
        is_a_town = scenery.ground.size <= MOST_TILES_OF_A_TOWN
        self.closest_overview = CLOSEST_OVERVIEW if is_a_town else CLOSEST_OVERVIEW_OF_A_CITY
        self._roof_opacity = np.ones(1)
        self._tiles = (0, 0, 0, 0)
        self._places = np.empty((0, 0), np.int32)
        self._lit = self._always_lit = np.zeros(1, bool)
        self._close_up = self.powered = True
        self.painted = False  # by an overlay, which takes the place of light
        self.sky, self.flash, self._zoom = (1.0, 1.0, 1.0), 0.0, 1.0

    def show(self, scenery: Scenery) -> None:
        self._scenery = scenery
        count, self._size = scenery.tiles.shape[:2]
        self._per_row = math.ceil(math.sqrt(count))
        tiles = np.zeros((self._per_row**2, self._size, self._size, 4), np.uint8)
        tiles[:count] = scenery.tiles
        grid = tiles.reshape(self._per_row, self._per_row, *tiles.shape[1:])
        self._atlas = make_texture(self._painter.context, side_by_side(grid))
        self.overview = Overview(scenery)
        self._from_afar: tuple[TileArea, int, Texture2D] | None = None
        self._lamps: Array | None = None

    @property
    def lamplight(self) -> float:
        return lighting.darkness(self.sky) * (self.powered and not self.painted)

    @property
    def light(self) -> Light:
        dark = self.lamplight * self._close_up
        red, green, blue = (channel + self.flash for channel in self.sky)
        return PAINTED if self.painted else Light((red, green, blue), (dark, dark, float(self._close_up)))

    def prepare(
        self, world: World, camera: Camera, awake_in: Array, fire_light: list[tuple[float, float, float]]
    ) -> None:
        tiles = left, top, right, bottom = camera.visible_tiles()
        if tiles != self._tiles:
            self._tiles, self._lamps = tiles, None
        self._zoom, self._close_up = camera.zoom, camera.zoom > self.closest_overview
        self._places = Tiles(world).place.reshape(-1, world.width)[top:bottom, left:right]
        self._always_lit = np.append(Places(world).outdoors, True)
        self._lit = awake_in & ~self._always_lit
        if self.painted or not self._close_up:
            return
        corners = np.zeros((bottom - top + 1, right - left + 1, 4))
        if self.lamplight:
            if self._lamps is None:
                self._lamps = lighting.lamps(self._scenery.light_radius, tiles)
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
        (left, top, right, bottom), texture = self._overview()
        area = quads(left, top, right - left, bottom - top, (0, 0, *texture.size))
        self._painter.draw(area, texture, self.light, opaque=True)

    def draw_cover(self) -> None:
        """Everything that goes over the residents."""
        scenery, painter = self._scenery, self._painter
        if self._close_up:
            outside = Light(self.light.ambient, (self.light.lit_by[0], 0, self.light.lit_by[2]))
            cover = [self._layer(scenery.above), self._layer(scenery.roofs, self._roof_opacity[self._places])]
            painter.draw(np.concatenate(cover), self._atlas, PAINTED if self.painted else outside)
        if dark := self.lamplight:
            lit = (self._lit | self._always_lit)[self._places]
            painter.draw(self._layer(scenery.glow, lit * dark), self._atlas)

    def _overview(self) -> tuple[TileArea, Texture2D]:
        (left, top, right, bottom), detail = self._tiles, self.overview.detail_for(self._zoom)
        if self._from_afar:
            area, painted_detail, texture = self._from_afar
            covers = area[0] <= left and area[1] <= top and area[2] >= right and area[3] >= bottom
            if covers and painted_detail == detail:
                return area, texture
        (rows, columns), margin = self._scenery.ground.shape, int((right - left) * OVERVIEW_MARGIN)
        corner = max(left - margin, 0), max(top - margin, 0)
        area = *corner, min(right + margin, columns), min(bottom + margin, rows)
        if self._zoom < 0.75 and (every := -(-max(rows, columns) // LARGEST_OVERVIEW)) > 1:
            area, pixels = (0, 0, columns, rows), self.overview.whole(every)
        else:
            pixels = self.overview.picture(area, detail)
        texture = make_texture(self._painter.context, pixels)
        texture.filter = self._painter.context.LINEAR, self._painter.context.NEAREST
        self._from_afar = area, detail, texture
        return area, texture

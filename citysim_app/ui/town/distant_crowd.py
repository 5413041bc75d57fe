"""Distant crowds and lit windows, written into one coarse picture of the view instead of drawn one by one."""

import numpy as np
from arcade.gl import Texture2D

from citysim_app.ui.drawing.quads import Painter, make_texture, quads
from citysim_app.ui.town.camera import Camera
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import kernel
from citysim_app.world.space import walking
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Tiles
from citysim_app.world.views.population import Residents

# Fewer people in view than this are drawn as figures or dots of their own.
FEWEST = 3000


def _colour(red: int, green: int, blue: int, alpha: int) -> np.uint32:
    return np.array([red, green, blue, alpha], np.uint8).view(np.uint32)[0]


WALKING = _colour(255, 240, 130, 255)
OUTDOORS = _colour(255, 240, 130, 200)
INDOORS = _colour(255, 255, 255, 70)


@kernel
def _plot(pixels: Array, points: Array, left: float, top: float, scale: float, colours: Array) -> None:
    for row in range(len(points)):
        x, y = (points[row, 0] - left) * scale, (points[row, 1] - top) * scale
        if 0 <= x < pixels.shape[1] and 0 <= y < pixels.shape[0]:
            pixels[int(y), int(x)] = colours[row]


def _points(world: World, cells: Array) -> Array:
    return np.stack(np.divmod(cells, world.width)[::-1], axis=1).astype(np.float32) + 0.5


class DistantCrowd:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._texture: Texture2D | None = None
        self._moment: object = None
        self._outdoors = self._indoors = self._from = self._stride = np.empty((0, 2), np.float32)
        self._who: tuple[Array, ...] = ()  # indoors, outdoors and walking

    def _read(self, world: World, moment: object) -> None:
        """Once a tick. From afar, a minute's walk may as well be a straight line."""
        if moment == self._moment:
            return
        self._moment, people = moment, Residents(world)
        walkers = np.flatnonzero(moving := people.moving)
        self._from = _points(world, people.cell[walkers])
        ahead = walking.cells_ahead(world, walkers, people.stride[walkers])
        self._stride = _points(world, ahead) - self._from
        still = np.flatnonzero(people.on_the_map & ~people.turning_in & ~moving)
        cells = people.cell[still]
        outside = Tiles(world, cells).outdoors
        self._outdoors, self._indoors = _points(world, cells[outside]), _points(world, cells[~outside])
        self._who = still[~outside], still[outside], walkers

    def draw(
        self,
        world: World,
        moment: object,
        camera: Camera,
        fraction: float,
        darkness: float,
        own_colours: Array | None = None,
    ) -> None:
        """After dark, those who are up indoors show as lit windows. `own_colours` has a pixel a resident."""
        self._read(world, moment)
        points_a_dot = 1 if camera.zoom < 1 else 2 if camera.zoom < 6 else 3
        view, scale = camera.view, camera.zoom / points_a_dot
        left, top = (np.floor(edge * scale) / scale for edge in camera.to_map(view.x, view.y))
        height, width = int(view.height) // points_a_dot + 2, int(view.width) // points_a_dot + 2
        pixels = np.zeros((height, width), np.uint32)
        lit = _colour(255, 196, 96, round(70 + 150 * darkness)) if darkness else INDOORS
        groups = self._indoors, self._outdoors, self._from + self._stride * np.float32(fraction)
        for points, who, colour in zip(groups, self._who, (lit, OUTDOORS, WALKING), strict=True):
            colours = np.full(len(who), colour) if own_colours is None else own_colours[who]
            _plot(pixels, points, left, top, scale, colours)
        if self._texture is None or self._texture.size != (width, height):
            self._texture = make_texture(self._painter.context, np.zeros((height, width, 4), np.uint8))
        self._texture.write(pixels.tobytes())
        area = quads(left, top, width / scale, height / scale, (0, 0, width, height))
        self._painter.draw(area, self._texture)

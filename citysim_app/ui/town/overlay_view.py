"""Draws an overlay: paint for the map's tiles, lines between residents, and dots for those far away."""

from functools import cached_property

import numpy as np
from arcade.gl import Texture2D

from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.quads import Painter, make_texture, quads
from citysim_app.ui.town.camera import Camera
from citysim_app.ui.town.crowd import Crowd, centres
from citysim_app.ui.town.overlays import MOST_MARKED, Reading
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Tiles
from citysim_app.world.views.population import Residents

# The last number is how much of the art's own shading shows, out of 255.
UNPAINTED = 62, 63, 80, 190
HOME_SHADING, STREET_SHADING = 110, 40
# A home is darker than those who stand in it, unless they are too far away to be told apart.
HOME_DIMMING = 0.66
FIGURES_FROM_ZOOM = 12
# The paint is laid in blocks of this many pixels, so that moving seldom needs a new coat.
BLOCK = 32
MOST_LINES, LONGEST_CHAIN = 400, 60
DISC_PIXELS = 16
DISC, STROKE = (0, 0, DISC_PIXELS, DISC_PIXELS), (DISC_PIXELS + 2, 0, 1, DISC_PIXELS)
# Of a pixel's brightness in the sprites: below this it is outline, and stays dark.
OUTLINE = 0.2


def _highest(bands: Array, every: int) -> Array:
    """Of each square of tiles, so that a street or a house does not vanish from afar."""
    highest = bands[::every, ::every].copy()
    for y, x in np.ndindex(every, every):
        part = bands[y::every, x::every]
        covered = highest[: part.shape[0], : part.shape[1]]
        np.maximum(covered, part, out=covered)
    return highest


def _evenly(count: int, most: int) -> slice:
    return slice(None, None, max(-(-count // most), 1))


def _points(world: World, residents: Array, crowd: Crowd | None) -> Array:
    points = centres(world, Residents(world).cell[residents])
    if crowd and len(crowd.residents):
        rows = np.minimum(crowd.residents.searchsorted(residents), len(crowd.residents) - 1)
        seen = crowd.residents[rows] == residents
        points[seen] = crowd.positions[rows[seen]]
    return points


def _pairs(linked: Array, residents: Array) -> tuple[Array, Array]:
    rows, slots = np.nonzero(linked[residents] != NOBODY)
    return linked[residents[rows], slots], residents[rows]


class OverlayView:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._painted: tuple[Reading, object] | None = None

    @cached_property
    def pale_sprites(self) -> Texture2D:
        """To be tinted."""
        pixels = art.load().pixels.copy()
        brightness = pixels[..., :3].max(axis=2, keepdims=True) / 255
        pixels[..., :3] = np.interp(brightness, (OUTLINE, OUTLINE + 0.12, 0.8), (40, 185, 255))
        return make_texture(self._painter.context, pixels)

    @cached_property
    def _shapes(self) -> Texture2D:
        """A rimmed disc, and the cross-section of a line with soft edges."""
        from_middle = np.abs(np.arange(DISC_PIXELS) - (DISC_PIXELS - 1) / 2) / (DISC_PIXELS / 2)
        radius = np.hypot(from_middle[:, None], from_middle)
        pixels = np.full((DISC_PIXELS, DISC_PIXELS + 4, 4), 255.0)
        pixels[:, :DISC_PIXELS, :3] = np.interp(radius, (0.62, 0.76), (255, 30))[..., None]
        pixels[:, :DISC_PIXELS, 3] = np.interp(radius, (0.88, 1), (255, 0))
        pixels[:, DISC_PIXELS:, 3] = np.interp(from_middle, (0.3, 1), (255, 0))[:, None]
        pixels[:, DISC_PIXELS, 3] = 0
        texture = make_texture(self._painter.context, pixels)
        texture.filter = self._painter.context.LINEAR, self._painter.context.LINEAR
        return texture

    def paint(self, world: World, reading: Reading, camera: Camera, close_up: bool) -> None:
        every, shading = max(int(1 / camera.zoom), 1), reading.shading
        block, (left, top, right, bottom) = BLOCK * every, camera.visible_tiles()
        left, top = left // block * block, top // block * block
        area = np.s_[top : (bottom // block + 1) * block, left : (right // block + 1) * block]
        if self._painted == (reading, (area, every, close_up)):
            return
        self._painted, coats = (reading, (area, every, close_up)), reading.palette.copy()
        if shading.of_place is not None:
            places = Tiles(world).place.reshape(-1, world.width)[area][::every, ::every]
            bands = np.append(shading.of_place, NOTHING).astype(np.int8)[places]
            coats[:, :3], coats[:, 3] = coats[:, :3] * (HOME_DIMMING if close_up else 1), HOME_SHADING
        elif shading.of_cell is not None:
            bands = _highest(shading.of_cell.reshape(-1, world.width)[area], every)
            coats[:, 3] = STREET_SHADING
        coats[NOTHING] = UNPAINTED
        self._painter.set_paint(coats.view(np.uint32)[bands].view(np.uint8), left, top, every)

    def draw_lines(
        self, world: World, reading: Reading, camera: Camera, crowd: Crowd | None, selected: int | None
    ) -> None:
        """Without a crowd, from afar, they are a sample of the whole city's."""
        if (linked := reading.shading.linked) is None:
            return
        is_telling = linked.shape[1] == 1
        who = crowd.residents if crowd else reading.with_lines[_evenly(len(reading.with_lines), MOST_LINES)]

        def strokes(starts: Array, ends: Array, colours: Array, widths: tuple[float, float]) -> None:
            start = _points(world, starts, crowd)
            (x, y), (right, down) = start.T, (_points(world, ends, crowd) - start).T
            scale = (1 if camera.zoom >= FIGURES_FROM_ZOOM else 0.7) / camera.zoom
            rows = quads(x, y, right, down, STROKE, colours)
            self._painter.draw_strokes(rows, widths[0] * scale, widths[1] * scale, self._shapes)

        starts, ends = _pairs(linked, who)
        if crowd and not is_telling:
            once = (starts < ends) & np.isin(starts, who)
            starts, ends = starts[once], ends[once]
        some = _evenly(len(starts), MOST_LINES)
        starts, ends = starts[some], ends[some]
        colours = reading.tints(ends) if is_telling else np.ones((len(ends), 4))
        colours[:, 3] = np.interp(len(ends), (20, MOST_LINES), (0.85, 0.45) if is_telling else (0.5, 0.2))
        colours[:, 3] *= 1 if selected is None else 0.45
        strokes(starts, ends, colours, (6, 1.5) if is_telling else (2.2, 2.2))
        if selected is not None:
            chain = [selected]
            while is_telling and len(chain) < LONGEST_CHAIN and linked[chain[-1], 0] not in (NOBODY, *chain):
                chain.append(int(linked[chain[-1], 0]))
            told = np.flatnonzero(linked[:, 0] == selected).tolist() if is_telling else []
            starts, ends = _pairs(linked, np.array(chain + told))
            colour = np.array(theme.WHITE if is_telling else theme.ACCENT) / 255
            strokes(starts, ends, colour, (9, 2.5) if is_telling else (4, 4))

    def draw_dots(self, world: World, reading: Reading, camera: Camera, crowd: Crowd | None) -> None:
        if crowd is None and len(reading.marked) > MOST_MARKED:
            return
        who = crowd.residents if crowd else reading.marked
        stands_out = reading.stands_out[reading.shading.of_resident[who]]
        order = np.argsort(stands_out, kind="stable")
        size = np.where(stands_out[order], np.interp(len(who), (200, 2000), (12, 7)), 6) / camera.zoom
        x, y = (_points(world, who[order], crowd) - size[:, None] / 2).T
        self._painter.draw(quads(x, y, size, size, DISC, reading.tints(who[order])), self._shapes)

"""The whole of a large map in a corner, with the view, the events under way and whoever is selected."""

from arcade.gl import Texture2D

from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.quads import make_texture
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play
from citysim_app.ui.town.overview import Overview
from citysim_app.ui.town.scene import Scene
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.views.happenings import Event, Events
from citysim_app.world.views.population import Residents

SIDE, MARGIN = 160, 8
# A smaller map is seen whole with a few turns of the wheel.
SMALLEST_MAP = 160
MOST_EVENTS = 20


class Minimap:
    def __init__(self, play: Play, scene: Scene) -> None:
        self._play, self._scene = play, scene
        self._painted: tuple[Overview, Texture2D] | None = None
        self._box, self._scale = Box(0, 0, 1, 1), 1.0
        self._held = False

    def _grab(self, canvas: Canvas) -> None:
        self._held = True
        self._look_at(*canvas.mouse)

    def _look_at(self, x: float, y: float) -> None:
        self._play.free_the_camera()
        self._scene.camera.move_to((x - self._box.x) / self._scale, (y - self._box.y) / self._scale)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round(self._box.x + x * self._scale), round(self._box.y + y * self._scale)

    def draw(self, canvas: Canvas, view: Box) -> list[Box]:
        """Returns what it covers."""
        self._held &= canvas.pressed
        if self._held:
            self._look_at(*canvas.mouse)
        world, overview = self._play.world, self._scene.overview
        if (longest := max(world.width, world.height)) <= SMALLEST_MAP:
            return []
        if self._painted is None or self._painted[0] is not overview:
            pixels = overview.whole(max(longest // SIDE, 1))
            self._painted = overview, make_texture(canvas.painter.context, pixels)
        self._scale, texture = SIDE / longest, self._painted[1]
        width, height = round(world.width * self._scale), round(world.height * self._scale)
        self._box = box = Box(view.right - width - MARGIN, view.bottom - height - MARGIN, width, height)
        canvas.inset(box, texture)
        canvas.outline(box.shrunk(-2), theme.PANEL)
        canvas.clickable("minimap", box, lambda: self._grab(canvas), at_once=True)

        events = Events(world)
        for row in ((events.end_tick > world.tick) & (events.cell != NOWHERE)).nonzero()[0][-MOST_EVENTS:]:
            event = Event(world, row)
            x, y = self._at(event.x, event.y)
            canvas.icon(art.load().icon_for(event.kind.key), x - 8, y - 8)
        if (selected := self._play.selected_in_town) is not None:
            x, y = self._at(*divmod(int(Residents(world).cell[selected]), world.width)[::-1])
            canvas.rounded(Box(x - 3, y - 3, 7, 7), theme.ACCENT)
        left, top, right, bottom = self._scene.camera.visible_tiles()
        (left, top), (right, bottom) = self._at(left, top), self._at(right, bottom)
        canvas.outline(Box(left - 2, top - 2, right - left + 4, bottom - top + 4), theme.WHITE)
        return [box]

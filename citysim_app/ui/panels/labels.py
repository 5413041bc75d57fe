"""Words on the map: place names, bubbles, and what the pointer is over."""

import numpy as np

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.panels.bubbles import Bubbles, chat_summary
from citysim_app.ui.panels.captions import Captions
from citysim_app.ui.panels.markers import Markers
from citysim_app.ui.playing.tools import Aim, Picker, Tool
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.lives import scenes

NAMES_FROM_ZOOM, BUBBLES_FROM_ZOOM = 12, 24
MOST_NAMES = 40
# Walkers can block a site, so a survey does not hold for ever.
AIM_HOLDS_MINUTES = 30


def _business(world: World, resident: int) -> str | None:
    return chat_summary(world, resident) or scenes.errand_text(world, resident)


class Labels:
    def __init__(self, interface: Interface) -> None:
        self._play, self._scene = interface.play, interface.scene
        self._bubbles = Bubbles(interface.play, interface.scene)
        self._captions = Captions(interface)
        self._markers = Markers(interface)
        self._aimed: tuple[object, Aim] | None = None

    def draw(self, canvas: Canvas, pointing_at_map: bool) -> None:
        zoom = self._scene.camera.zoom
        self._bubbles.listen()
        taken = [*self._scene.covered]
        taken += self._markers.draw(canvas, taken)
        if zoom >= BUBBLES_FROM_ZOOM:
            taken += self._bubbles.draw_scenes(canvas, taken)
            taken += self._captions.draw(canvas, taken)
            taken += self._bubbles.draw_the_rest(canvas, taken)
            self._selected_business(canvas, taken)
        if zoom >= NAMES_FROM_ZOOM:
            self._place_names(canvas, taken)
        if pointing_at_map and self._play.tool and not isinstance(self._play.tool, Picker):
            self._aim(canvas, self._play.tool)
        elif pointing_at_map:
            self._hover(canvas)

    def _box(self, x: float, y: float, width: float, height: float) -> Box:
        camera = self._scene.camera
        return Box(*camera.to_window(x, y), width * camera.zoom, height * camera.zoom)

    def _place_names(self, canvas: Canvas, taken: list[Box]) -> None:
        table = Places(self._play.world)
        left, top, right, bottom = self._scene.camera.visible_tiles()
        x, y, width = table.bounds[:, :3].T
        middle = x + width / 2
        shown = (
            (table.beds == 0) & table.roofed & (middle > left) & (middle < right) & (y >= top) & (y < bottom)
        )
        for place in np.flatnonzero(shown)[:MOST_NAMES].tolist():
            box = self._box(*table.bounds[place].tolist())
            half = width_of(table.name[place], theme.SMALL) / 2 + 6
            label = Box(box.x + box.width / 2 - half, box.y - 12, 2 * half, 20)
            if not any(label.overlaps(other) for other in taken):
                canvas.tag(table.name[place], label.x + half, label.y)
                taken.append(label)

    def _selected_business(self, canvas: Canvas, taken: list[Box]) -> None:
        followed, camera = self._play.kept_in_view, self._scene.camera
        selected = self._play.selected if followed is None else followed
        if selected is None or not (point := self._scene.crowd.position_of(selected)):
            return
        x, y = camera.to_window(point[0], point[1] + 0.5)
        if camera.view.contains(x, y) and (summary := _business(self._play.world, selected)):
            half = min(width_of(summary, theme.SMALL), 640) / 2 + 8
            box = Box(min(x, camera.view.right - half) - half, y, 2 * half, 20)
            if not any(box.overlaps(other) for other in taken):
                canvas.tag(summary, box.x + half, y)
                taken.append(box)

    def _hover(self, canvas: Canvas) -> None:
        world, scene, (x, y) = self._play.world, self._scene, canvas.mouse
        if any(box.contains(x, y) for box in scene.covered) or canvas.hotspot_at(x, y):
            return
        if (resident := scene.resident_at(x, y)) is not None:
            canvas.tag(wording.full_name(world, resident), x, y + 22, theme.ACCENT)
            if reading := scene.overlays.read():
                canvas.tag(reading.shading.describe(resident), x, y + 44)
            elif resident != self._play.selected and (summary := _business(world, resident)):
                canvas.tag(summary, x, y + 44)
        elif scene.hovered_place != NOWHERE:
            canvas.tag(Places(world).name[scene.hovered_place], x, y + 22)

    def _aim(self, canvas: Canvas, tool: Tool) -> None:
        play, world, (x, y) = self._play, self._play.world, canvas.mouse
        if (tile := self._scene.camera.tile_at(x, y)) is None:
            return
        start = play.drag_start or tile
        key = tool, start, tile, play.edits, world.tick // AIM_HOLDS_MINUTES
        if self._aimed is None or self._aimed[0] != key:
            self._aimed = key, tool.aim(world, start, tile)
        aim = self._aimed[1]
        box, colour = self._box(*aim.area), theme.GOOD if aim.allowed else theme.BAD
        canvas.fill(box, (*colour[:3], 120))
        canvas.outline(box, theme.WHITE if aim.allowed else colour)
        if aim.door:
            canvas.fill(self._box(*aim.door, 1, 1), (*theme.WHITE[:3], 190))
        canvas.tag(aim.text, x, y + 22, colour, theme.BACKDROP)

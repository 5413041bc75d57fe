"""Lays out a frame: the town, its panels and bars, and the dialog over them."""

from functools import partial

from citysim_app.ui import bars, keys, theme
from citysim_app.ui.canvas import Canvas
from citysim_app.ui.dialogs import Dialog, Maker
from citysim_app.ui.entries import ENTRIES
from citysim_app.ui.inspector import Inspector
from citysim_app.ui.labels import Labels
from citysim_app.ui.map_panels import MapPanels
from citysim_app.ui.play import Play
from citysim_app.ui.scene import Scene
from citysim_app.ui.theme import Box
from citysim_app.ui.timeline import Timeline
from citysim_app.world.arrays import NOWHERE

MOST_WATCHED = 200


class Game:
    """The `Desk` that panels and entries are given."""

    def __init__(self, play: Play, canvas: Canvas) -> None:
        self.play, self.canvas = play, canvas
        self.timeline = Timeline(play)
        self.dialog: Dialog | None = None
        self._show_city()

    def _show_city(self) -> None:
        self.scene = Scene(self.canvas.painter, self.play, self.map_area)
        self._labels = Labels(self.play, self.scene)
        self.inspector = Inspector(self.play, self.visit, self.open_dialog)
        self.panels = MapPanels(self)
        self.scene.update(0)

    def close(self) -> None:
        self.panels.close()
        self.scene.close()

    @property
    def map_area(self) -> Box:
        width = self.canvas.width
        height = self.canvas.height - theme.TOP_BAR - theme.TIMELINE - theme.STATUS_BAR
        inspecting = self.play.selected is not None or self.play.selected_place is not None
        return Box(0, theme.TOP_BAR, max(width - theme.INSPECTOR * inspecting, 1), max(height, 1))

    @property
    def pointing_at_map(self) -> bool:
        return not self.dialog and self.map_area.contains(*self.canvas.mouse)

    def _keep_up_with_play(self) -> None:
        if self.scene.city is not self.play.city:
            self.close()
            self._show_city()
        self.scene.camera.set_view(self.map_area)

    def update(self, seconds: float) -> None:
        self._keep_up_with_play()
        self.scene.camera.glide(seconds)
        self.play.update(seconds)
        self._keep_up_with_play()
        self._update_scene(seconds)
        with self.play.telling_errors():
            self.panels.update(seconds)
        camera = self.scene.camera
        self.play.thinking.watch(
            self.play.selected_in_town, self.scene.crowd.nearest(camera.x, camera.y, MOST_WATCHED)
        )

    def _update_scene(self, seconds: float) -> None:
        scene = self.scene
        scene.hovered_place = scene.place_at(*self.canvas.mouse) if self.pointing_at_map else NOWHERE
        scene.update(seconds)

    def draw(self) -> None:
        self._keep_up_with_play()
        play, canvas, view = self.play, self.canvas, self.map_area
        if not self.scene.is_current:
            self._update_scene(0)
        self.scene.draw(canvas.width, canvas.height)
        canvas.begin()
        self._labels.draw(canvas, self.pointing_at_map)
        self.panels.draw(canvas, view)
        if view.width < canvas.width:
            self.inspector.draw(canvas, view._replace(x=view.right, width=theme.INSPECTOR))
        bars.top_bar(canvas, play, self.open_dialog, partial(self.run, "search"), partial(self.run, "town"))
        self.timeline.draw(canvas, partial(self.run, "branches"), partial(self.run, "correct"))
        bars.status_bar(canvas, play, self.open_dialog)
        if self.dialog:
            canvas.fields.clear()
            self.dialog.draw(canvas)
        bars.notice(canvas, play, view)
        canvas.finish()
        if not self.dialog and canvas.focus not in canvas.fields:
            canvas.focus = None

    @property
    def bindings(self) -> dict[str, str]:
        return keys.bindings(ENTRIES.values(), self.play.settings.keys)

    def run(self, entry: str) -> None:
        ENTRIES[entry].action(self)

    def tip(self, entry: str) -> str:
        key = self.bindings[entry]
        return ENTRIES[entry].tip + (f" ({key})" if key else "")

    def open_dialog(self, make: Maker) -> None:
        self.play.cancel_scrub()
        self.dialog = make(self.play, self.close_dialog)
        self.play.in_dialog, self.canvas.focus = True, self.dialog.field

    def close_dialog(self) -> None:
        self.dialog, self.play.in_dialog, self.canvas.focus = None, False, None

    def back_out(self) -> None:
        play = self.play
        if self.dialog:
            if not self.dialog.back():
                self.close_dialog()
        elif self.canvas.focus:
            self.canvas.focus = None
        elif play.scrub_tick is not None:
            play.cancel_scrub()
        elif play.tool:
            play.tool = play.drag_start = None
        else:
            play.select()

    def visit(self, resident: int) -> None:
        self.play.select(resident)
        self._keep_up_with_play()
        self.scene.look_at(resident)

    def visit_place(self, place: int) -> None:
        self.play.select(place=place)
        self._keep_up_with_play()
        self.scene.look_at_place(place)

    def jump_to_tick(self, tick: int) -> None:
        self.close_dialog()
        self.play.scrub_tick = min(max(tick, 0), self.play.present.tick)

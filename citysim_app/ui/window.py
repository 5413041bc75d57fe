"""The window: lays out the frame, and routes the mouse and keys."""

from functools import partial

import arcade
from arcade import key

from citysim_app.ui import bars, dialogs, theme
from citysim_app.ui.branches_dialog import Branches
from citysim_app.ui.canvas import Action, Canvas
from citysim_app.ui.correct_dialog import Correct
from citysim_app.ui.inspector import Inspector
from citysim_app.ui.labels import Labels
from citysim_app.ui.minds_dialog import Minds
from citysim_app.ui.minimap import Minimap
from citysim_app.ui.news_dialog import News
from citysim_app.ui.pickers import BuildPicker, EventPicker
from citysim_app.ui.play import SPEEDS, Play
from citysim_app.ui.quads import Painter
from citysim_app.ui.scene import Scene
from citysim_app.ui.search_dialog import Search
from citysim_app.ui.theme import Box
from citysim_app.ui.ticker import Ticker
from citysim_app.ui.timeline import Timeline
from citysim_app.ui.town_dialog import TownDialog
from citysim_app.world.arrays import NOWHERE

SIZE = 1280, 720
# A press that moves less than this is a click, not a drag.
CLICK_SLACK = 5
PAN_POINTS_A_SECOND = 700
PAN_KEYS = {
    **dict.fromkeys((key.LEFT, key.A), (-1, 0)),
    **dict.fromkeys((key.RIGHT, key.D), (1, 0)),
    **dict.fromkeys((key.UP, key.W), (0, -1)),
    **dict.fromkeys((key.DOWN, key.S), (0, 1)),
}
ZOOM_KEYS = {key.EQUAL: 1, key.PLUS: 1, key.NUM_ADD: 1, key.MINUS: -1, key.NUM_SUBTRACT: -1}
ERASING = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
CARET_STEPS = {key.MOTION_LEFT: -1, key.MOTION_RIGHT: 1}
MOST_WATCHED = 200


class Window(arcade.Window):
    def __init__(self, play: Play) -> None:
        # Multisampling triples the frame time on software OpenGL, and pixel art does not want it.
        super().__init__(*SIZE, "CitySim", resizable=True, antialiasing=False, gl_version=(3, 3))
        self.set_minimum_size(*theme.SMALLEST_WINDOW)
        self.play = play
        self._painter = Painter(self.ctx)
        self.canvas = Canvas(self._painter, self.get_pixel_ratio())
        self.timeline = Timeline(play)
        self._ticker = Ticker(play, self._visit, self._visit_place)
        self.dialog: dialogs.Dialog | None = None
        self._held: set[int] = set()
        self._dragged: float | None = None
        self._pressed_on: int | None = None
        self._wheel = 0.0
        self._shortcut_is_down = False
        self._refused_to_close = False
        self._show_city()

    def _show_city(self) -> None:
        self.scene = Scene(self._painter, self.play, self._map_area())
        self._labels = Labels(self.play, self.scene)
        self._minimap = Minimap(self._painter, self.play, self.scene)
        self._inspector = Inspector(self.play, self._visit, self._open_dialog)
        self.set_caption(f"CitySim - {self.play.city.path.stem}")
        self.scene.update(0)

    def _map_area(self) -> Box:
        height = self.height - theme.TOP_BAR - theme.TIMELINE - theme.STATUS_BAR
        inspecting = self.play.selected is not None or self.play.selected_place is not None
        return Box(0, theme.TOP_BAR, max(self.width - theme.INSPECTOR * inspecting, 1), max(height, 1))

    def _keep_up_with_play(self) -> None:
        if self.scene.city is not self.play.city:
            self.scene.close()
            self._show_city()
        self.scene.camera.set_view(self._map_area())

    def _pointing_at_map(self) -> bool:
        return not self.dialog and self._map_area().contains(*self.canvas.mouse)

    def on_update(self, delta_time: float) -> None:
        self._keep_up_with_play()
        play, scene = self.play, self.scene
        for right, down in (PAN_KEYS[symbol] for symbol in self._held):
            play.following = False
            scene.camera.pan(
                right * PAN_POINTS_A_SECOND * delta_time, down * PAN_POINTS_A_SECOND * delta_time
            )
        scene.camera.glide(delta_time)
        play.update(delta_time)
        self._update_scene(delta_time)
        play.thinking.watch(
            play.selected_in_town, scene.crowd.nearest(scene.camera.x, scene.camera.y, MOST_WATCHED)
        )

    def _update_scene(self, seconds: float) -> None:
        scene = self.scene
        scene.hovered_place = scene.place_at(*self.canvas.mouse) if self._pointing_at_map() else NOWHERE
        scene.update(seconds)

    def on_draw(self) -> None:
        self._keep_up_with_play()
        play, canvas, view = self.play, self.canvas, self._map_area()
        if not self.scene.is_current:
            self._update_scene(0)
        self.clear(theme.BACKDROP)
        self.scene.draw(self.width, self.height)
        canvas.begin(self.width, self.height)
        self._labels.draw(canvas, self._pointing_at_map())
        self._minimap.draw(canvas, view)
        self._ticker.draw(canvas, view)
        if view.width < self.width:
            self._inspector.draw(canvas, view._replace(x=view.right, width=theme.INSPECTOR))
        bars.top_bar(canvas, play, self._open_dialog, self._search, self._show_town)
        self.timeline.draw(canvas, self._show_branches, self._show_corrections)
        bars.status_bar(canvas, play, self._open_dialog)
        if self.dialog:
            self.dialog.draw(canvas)
        bars.notice(canvas, play, view)
        canvas.finish()

    def _open_dialog(self, make: dialogs.Maker) -> None:
        self.dialog = make(self.play, self._close_dialog)
        self.play.in_dialog, self.canvas.focus = True, self.dialog.field
        self._held.clear()

    def _close_dialog(self) -> None:
        self.dialog, self.play.in_dialog, self.canvas.focus = None, False, None

    def _search(self) -> None:
        self._open_dialog(partial(Search, visit=self._visit))

    def _show_town(self) -> None:
        self._open_dialog(partial(TownDialog, visit=self._visit, visit_place=self._visit_place))

    def _show_branches(self) -> None:
        self._open_dialog(partial(Branches, open_dialog=self._open_dialog))

    def _show_corrections(self) -> None:
        self._open_dialog(partial(Correct, open_dialog=self._open_dialog))

    def _back_out(self) -> None:
        play = self.play
        if self.dialog:
            if not self.dialog.back():
                self._close_dialog()
        elif play.scrub_tick is not None:
            play.cancel_scrub()
        elif play.tool:
            play.tool = play.drag_start = None
        else:
            play.select()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self.canvas.mouse = x, self.height - y

    def on_mouse_leave(self, x: int, y: int) -> None:
        if self.play.scrub_tick is None:
            self.canvas.mouse = -1, -1

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        hotspot = self.canvas.hotspot_at(*self.canvas.mouse)
        tool = self.play.tool
        if hotspot is None and tool and tool.drags and button == arcade.MOUSE_BUTTON_LEFT:
            self.play.drag_start = self.scene.camera.tile_at(*self.canvas.mouse)
        elif hotspot is None:
            # Noted now, because a walker has moved on by the time the button comes up.
            self._dragged, self._pressed_on = 0, self.scene.resident_at(*self.canvas.mouse)
        elif hotspot.action and button == arcade.MOUSE_BUTTON_LEFT:
            hotspot.action() if hotspot.at_once else self.play.when_free(hotspot.action)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        before = self.canvas.mouse
        self.on_mouse_motion(x, y, dx, dy)
        right, down = self.canvas.mouse[0] - before[0], self.canvas.mouse[1] - before[1]
        if self.play.scrub_tick is not None:
            self.timeline.drag(x)
        elif self._minimap.held:
            self._minimap.look_at(*self.canvas.mouse)
        elif self._dragged is not None:
            self._dragged += abs(right) + abs(down)
            if self._dragged > CLICK_SLACK:
                self.play.following = False
                self.scene.camera.pan(-right, -down)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        clicked, self._dragged = self._dragged is not None and self._dragged <= CLICK_SLACK, None
        self._minimap.held = False
        if button == arcade.MOUSE_BUTTON_RIGHT and (clicked or self.dialog):
            self._back_out()
        elif button == arcade.MOUSE_BUTTON_LEFT and self.play.scrub_tick is not None:
            self.play.when_free(self.timeline.release)
        elif button == arcade.MOUSE_BUTTON_LEFT and (clicked or self.play.drag_start):
            self._click_map(*self.canvas.mouse)

    def _click_map(self, x: float, y: float) -> None:
        play, place = self.play, self.scene.place_at(x, y)
        start, play.drag_start = play.drag_start, None
        if play.tool:
            if self._pointing_at_map() and (tile := self.scene.camera.tile_at(x, y)):
                play.when_free(partial(play.use, play.tool, start or tile, tile))
        elif self._pressed_on is not None:
            play.select(self._pressed_on)
        else:
            play.select(place=None if place == NOWHERE else place)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        # Touchpads send fractions of a notch.
        self._wheel += scroll_y
        notches = int(self._wheel)
        self._wheel -= notches
        if self.dialog:
            self.dialog.scroll(-notches)
        elif self._pointing_at_map():
            self.scene.camera.zoom_by(notches, *self.canvas.mouse)
        else:
            self._inspector.scroll(-notches)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._shortcut_is_down = not self.dialog
        with self.play.telling_errors():
            if symbol == key.ESCAPE:
                self._back_out()
            elif self.dialog:
                self._edit(symbol, modifiers)
            elif self.play.scrub_tick is None:
                self._shortcut(symbol, bool(modifiers & key.MOD_ACCEL))

    def _edit(self, symbol: int, modifiers: int) -> None:
        field = self.canvas.focus
        if self.dialog and not field:
            self.play.when_free(partial(self.dialog.key, symbol, bool(modifiers & key.MOD_ACCEL)))
        if symbol == key.TAB:
            self.canvas.focus_next(-1 if modifiers & key.MOD_SHIFT else 1)
        elif field and symbol in (key.ENTER, key.NUM_ENTER):
            self.play.when_free(field.submit)
        elif field and symbol == key.V and modifiers & key.MOD_ACCEL:
            field.insert(self.get_clipboard_text())
        elif field and symbol == key.U and modifiers & key.MOD_ACCEL:
            field.clear()

    def _shortcut(self, symbol: int, with_control: bool) -> None:
        play, view = self.play, self._map_area()
        actions: dict[int, Action]
        if with_control:
            actions = {
                key.S: play.save,
                key.O: partial(self._open_dialog, dialogs.Worlds),
                key.F: self._search,
                key.Q: self.on_close,
            }
        else:
            actions = {
                key.SPACE: play.toggle_pause,
                key.F: play.toggle_follow,
                key.R: play.cycle_roofs,
                key.TAB: self._select_next,
                key.B: self._show_branches,
                key.K: self._show_corrections,
                key.N: partial(self._open_dialog, News),
                key.M: partial(self._open_dialog, Minds),
                key.E: partial(self._open_dialog, EventPicker),
                key.C: partial(self._open_dialog, BuildPicker),
                key.T: self._show_town,
                key.F1: partial(self._open_dialog, dialogs.Help),
            }
            actions |= {
                key.KEY_1 + number: partial(play.set_speed, speed) for number, speed in enumerate(SPEEDS)
            }
        if symbol in actions:
            play.when_free(actions[symbol])
        elif symbol in ZOOM_KEYS:
            self.scene.camera.zoom_by(ZOOM_KEYS[symbol], view.width / 2, view.y + view.height / 2)
        elif symbol in PAN_KEYS:
            self._held.add(symbol)

    def _select_next(self) -> None:
        living, selected = self.play.world.living, self.play.selected
        if len(living):
            self._visit(
                int(living[0 if selected is None else living.searchsorted(selected, "right") % len(living)])
            )

    def _visit_place(self, place: int) -> None:
        self.play.select(place=place)
        self._keep_up_with_play()
        self.scene.look_at_place(place)

    def _visit(self, resident: int) -> None:
        self.play.select(resident)
        self._keep_up_with_play()
        self.scene.look_at(resident)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._held.discard(symbol)
        self._shortcut_is_down = False

    def on_deactivate(self) -> None:
        self._held.clear()

    def on_text(self, text: str) -> None:
        # The key that opens a dialog arrives as text too.
        if self.canvas.focus and not self._shortcut_is_down and text.isprintable():
            self.canvas.focus.insert(text)

    def on_text_motion(self, motion: int) -> None:
        if (field := self.canvas.focus) is None:
            return
        if motion in ERASING:
            field.erase(ERASING[motion])
        elif motion in (key.MOTION_BEGINNING_OF_LINE, key.MOTION_END_OF_LINE):
            field.caret = len(field.text) if motion == key.MOTION_END_OF_LINE else 0
        else:
            field.move(CARET_STEPS.get(motion, 0))

    def on_close(self) -> None:
        """If the world cannot be saved, say so and stay open, once."""
        saved = False
        self.play.settle()
        with self.play.telling_errors():
            self.play.city.save()
            saved = True
        if saved or self._refused_to_close:
            self.close()
        elif self.play.notice:
            self._refused_to_close = self.play.paused = True
            self.play.tell(f"{self.play.notice.text} Close again to quit without saving.", is_problem=True)

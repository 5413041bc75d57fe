"""The window: routes the mouse and keys to the game."""

from functools import partial

import arcade
from arcade import key

from citysim_app.ui import keys, theme
from citysim_app.ui.canvas import Canvas
from citysim_app.ui.dialogs import Dialog
from citysim_app.ui.game import Game
from citysim_app.ui.play import Play
from citysim_app.ui.quads import Painter
from citysim_app.ui.scene import Scene
from citysim_app.ui.timeline import Timeline
from citysim_app.world.arrays import NOWHERE

SIZE = 1280, 720
# A press that moves less than this is a click, not a drag.
CLICK_SLACK = 5
PAN_POINTS_A_SECOND = 700
ERASING = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
CARET_STEPS = {key.MOTION_LEFT: -1, key.MOTION_RIGHT: 1}


class Window(arcade.Window):
    def __init__(self, play: Play) -> None:
        # Multisampling triples the frame time on software OpenGL, and pixel art does not want it.
        super().__init__(*SIZE, "CitySim", resizable=True, antialiasing=False, gl_version=(3, 3))
        self.set_minimum_size(*theme.SMALLEST_WINDOW)
        self.play = play
        self.canvas = Canvas(Painter(self.ctx), self.get_pixel_ratio())
        self._fit_canvas()
        self.game = Game(play, self.canvas)
        self._held: set[int] = set()
        self._dragged: float | None = None
        self._scrubbing = False
        self._pressed_on: int | None = None
        self._wheel = 0.0
        self._shortcut_is_down = False
        self._refused_to_close = False

    @property
    def scene(self) -> Scene:
        return self.game.scene

    @property
    def timeline(self) -> Timeline:
        return self.game.timeline

    @property
    def dialog(self) -> Dialog | None:
        return self.game.dialog

    def _fit_canvas(self) -> None:
        self.canvas.width, self.canvas.height = self.width, self.height

    def on_update(self, delta_time: float) -> None:
        if self.dialog:
            self._held.clear()
        for right, down in (keys.PAN[symbol] for symbol in self._held):
            self.play.following, points = False, PAN_POINTS_A_SECOND * delta_time
            self.scene.camera.pan(right * points, down * points)
        self.game.update(delta_time)
        if self.caption != (caption := f"CitySim - {self.play.city.path.stem}"):
            self.set_caption(caption)
        if self.play.wants_to_quit:
            self.play.wants_to_quit = False
            self.on_close()

    def on_draw(self) -> None:
        self._fit_canvas()
        self.clear(theme.BACKDROP)
        self.game.draw()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self.canvas.mouse = x, self.height - y

    def on_mouse_leave(self, x: int, y: int) -> None:
        if not self.canvas.pressed:
            self.canvas.mouse = -1, -1

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        hotspot = self.canvas.hotspot_at(*self.canvas.mouse)
        tool, is_left = self.play.tool, button == arcade.MOUSE_BUTTON_LEFT
        self.canvas.pressed |= is_left
        if not self.dialog:
            self.canvas.focus = None
        if hotspot is None and tool and tool.drags and is_left:
            self.play.drag_start = self.scene.camera.tile_at(*self.canvas.mouse)
        elif hotspot is None:
            # Noted now, because a walker has moved on by the time the button comes up.
            self._dragged, self._pressed_on = 0, self.scene.resident_at(*self.canvas.mouse)
        elif hotspot.action and is_left:
            self._scrubbing = hotspot.name == "timeline"
            hotspot.action() if hotspot.at_once else self.play.when_free(hotspot.action)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        before = self.canvas.mouse
        self.on_mouse_motion(x, y, dx, dy)
        right, down = self.canvas.mouse[0] - before[0], self.canvas.mouse[1] - before[1]
        if self._scrubbing and self.play.scrub_tick is not None:
            self.timeline.drag(self.canvas.mouse[0])
        elif self._dragged is not None:
            self._dragged += abs(right) + abs(down)
            if self._dragged > CLICK_SLACK:
                self.play.following = False
                self.scene.camera.pan(-right, -down)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        clicked, self._dragged = self._dragged is not None and self._dragged <= CLICK_SLACK, None
        if button == arcade.MOUSE_BUTTON_RIGHT and (clicked or self.dialog):
            self.game.back_out()
        elif button == arcade.MOUSE_BUTTON_LEFT:
            scrubbed, self._scrubbing, self.canvas.pressed = self._scrubbing, False, False
            if scrubbed:
                self.play.when_free(self.timeline.release)
            elif clicked or self.play.drag_start:
                self._click_map(*self.canvas.mouse)

    def _click_map(self, x: float, y: float) -> None:
        play, place = self.play, self.scene.place_at(x, y)
        start, play.drag_start = play.drag_start, None
        if play.tool:
            if self.game.pointing_at_map and (tile := self.scene.camera.tile_at(x, y)):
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
        elif not self.game.pointing_at_map:
            self.game.inspector.scroll(-notches)
        elif not self.game.panels.scroll(-notches):
            self.scene.camera.zoom_by(notches, *self.canvas.mouse)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._shortcut_is_down = not (self.dialog or self.canvas.focus)
        with self.play.telling_errors():
            if symbol == key.ESCAPE:
                self.game.back_out()
            elif self.dialog or self.canvas.focus:
                self._edit(symbol, modifiers)
            elif not self._scrubbing:
                self._shortcut(symbol, modifiers)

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

    def _shortcut(self, symbol: int, modifiers: int) -> None:
        view, entries = self.game.map_area, {name: entry for entry, name in self.game.bindings.items()}
        # Some keyboards need Shift for the digits.
        names = keys.name_of(symbol, modifiers), keys.name_of(symbol, modifiers & ~key.MOD_SHIFT)
        if entry := entries.get(names[0]) or entries.get(names[1]):
            self.play.when_free(partial(self.game.run, entry))
        elif symbol in keys.ZOOM:
            self.scene.camera.zoom_by(keys.ZOOM[symbol], view.width / 2, view.y + view.height / 2)
        elif symbol in keys.PAN:
            self._held.add(symbol)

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

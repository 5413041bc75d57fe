"""The window: routes the mouse and keys to the game."""

import sys
from functools import partial
from typing import Any

import arcade
import pyglet
from arcade import key
from pyglet.image import ImageData

from citysim_app.text import is_printable
from citysim_app.ui.app.frame_rate import FrameRate
from citysim_app.ui.app.game import Game
from citysim_app.ui.app.sizing import Sizing
from citysim_app.ui.drawing import art
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import readable
from citysim_app.ui.drawing.quads import Painter
from citysim_app.ui.host import keys
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.panels.timeline import Timeline
from citysim_app.ui.playing.pacing import LONGEST_FRAME_SECONDS
from citysim_app.ui.playing.play import Play
from citysim_app.ui.playing.tools import Picker
from citysim_app.ui.town.scene import Scene
from citysim_app.ui.widgets import typing_keys
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.core.arrays import NOWHERE

# A press that moves less than this is a click, not a drag.
CLICK_SLACK = 5
PAN_POINTS_A_SECOND = 700


def _icon() -> ImageData:
    x, y, width, height = art.load().sprites["icon_app"]
    pixels = art.load().pixels[y : y + height, x : x + width][::-1].repeat(4, axis=0).repeat(4, axis=1)
    return ImageData(4 * width, 4 * height, "RGBA", pixels.tobytes())


class _Flat(pyglet.window.Window):  # type: ignore[misc]
    """arcade always asks for a depth buffer. Without one, Mesa skips whatever an opaque panel covers."""

    def __init__(self, config: Any, **settings: Any) -> None:
        config.depth_size = config.stencil_size = 0
        super().__init__(config=config, **settings)


class Window(arcade.Window, _Flat):
    def __init__(self, play: Play) -> None:
        self._sizing = Sizing(play.settings)
        # Multisampling triples the frame time on software OpenGL, and pixel art does not want it.
        super().__init__(
            *self._sizing.at_first(), "CitySim", resizable=True, antialiasing=False, gl_version=(3, 3)
        )
        self.play = play
        self.canvas = Canvas(Painter(self.ctx))
        self._sizing.fit(self, self.canvas)
        self._sizing.place(self)
        self.game = Game(play, self.canvas)
        self._held: set[int] = set()
        self._dragged: float | None = None
        self._pressed_on: int | None = None
        self._wheel = 0.0
        self._shortcut_is_down = False
        self._refused_to_close = self._untouched = False
        self._hand, self._shows_a_hand = self.get_system_mouse_cursor(self.CURSOR_HAND), False
        self.set_icon(_icon())
        self.frame_rate = FrameRate(self)

    @property
    def scene(self) -> Scene:
        return self.game.scene

    @property
    def timeline(self) -> Timeline:
        return self.game.timeline

    @property
    def dialog(self) -> Dialog | None:
        return self.game.dialogs.top

    def on_update(self, delta_time: float) -> None:
        delta_time = min(delta_time, LONGEST_FRAME_SECONDS)
        if self.dialog:
            self._held.clear()
        for right, down in (keys.PAN[symbol] for symbol in self._held):
            self.play.free_the_camera()
            points = PAN_POINTS_A_SECOND * delta_time
            self.scene.camera.pan(right * points, down * points)
            self.frame_rate.touch()
        self.game.update(delta_time)
        if self.caption != (caption := f"CitySim - {readable(self.play.city.path.stem)}"):
            self.set_caption(caption)
        self.frame_rate.follow(self.play, bool(self.dialog and self.dialog.at_work))
        if self.play.wants_to_quit:
            self.play.wants_to_quit = False
            self.on_close()

    def draw(self, dt: float) -> None:
        """A frame of the main loop."""
        self._untouched, self.frame_rate.touched = not self.frame_rate.touched, False
        super().draw(dt)

    def on_draw(self) -> None:
        self._sizing.fit(self, self.canvas)
        untouched, self._untouched = self._untouched, False
        self.game.draw(untouched=untouched)
        hotspot = self.canvas.hotspot_at(*self.canvas.mouse)
        hand = bool(hotspot and hotspot.action and hotspot.box != self.canvas.whole)
        if hand != self._shows_a_hand:
            self._shows_a_hand = hand
            self.set_mouse_cursor(self._hand if hand else None)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self.canvas.mouse = self._sizing.point(self, x, y)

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
            self.game.scrubbing = hotspot.name == "timeline"
            with self.play.telling_errors():
                hotspot.action() if hotspot.at_once else self.play.when_free(hotspot.action)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        before = self.canvas.mouse
        self.on_mouse_motion(x, y, dx, dy)
        right, down = self.canvas.mouse[0] - before[0], self.canvas.mouse[1] - before[1]
        if self.game.scrubbing and self.play.scrub_tick is not None:
            self.timeline.drag(self.canvas.mouse[0])
        elif self._dragged is not None:
            self._dragged += abs(right) + abs(down)
            if self._dragged > CLICK_SLACK:
                self.play.free_the_camera()
                self.scene.camera.pan(-right, -down)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        clicked, self._dragged = self._dragged is not None and self._dragged <= CLICK_SLACK, None
        if button == arcade.MOUSE_BUTTON_RIGHT and (clicked or self.dialog):
            self.game.back_out()
        elif button == arcade.MOUSE_BUTTON_LEFT:
            scrubbed, self.game.scrubbing, self.canvas.pressed = self.game.scrubbing, False, False
            if scrubbed:
                self.play.when_free(self.timeline.release)
            elif clicked or self.play.drag_start:
                self._click_map(*self.canvas.mouse)

    def _click_map(self, x: float, y: float) -> None:
        play, place = self.play, self.scene.place_at(x, y)
        start, play.drag_start = play.drag_start, None
        if isinstance(play.tool, Picker):
            play.when_free(partial(play.tool.picked, self._pressed_on, None if place == NOWHERE else place))
        elif play.tool:
            if self.game.pointing_at_map and (tile := self.scene.camera.tile_at(x, y)):
                play.when_free(partial(play.use, play.tool, start or tile, tile))
        elif self._pressed_on is not None:
            play.select(self._pressed_on)
        else:
            play.select(place=None if place == NOWHERE else place)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        # Touchpads send fractions of a notch. On macOS alone, pyglet counts downwards.
        self._wheel += -scroll_y if sys.platform == "darwin" else scroll_y
        notches = int(self._wheel)
        self._wheel -= notches
        if self.dialog:
            self.dialog.scroll(-notches)
        elif self.canvas.mouse[0] < self.game.map_area.x:
            self.game.panels.stories.scroll(-notches)
        elif not self.game.pointing_at_map:
            self.game.inspector.scroll(-notches)
        elif not self.game.panels.scroll(-notches):
            self.scene.camera.zoom_by(notches, *self.canvas.mouse)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._shortcut_is_down = not (self.dialog or self.canvas.focus)
        with self.play.telling_errors():
            if self.play.awaits_another_world or (self.dialog and self.dialog.takes_key(symbol, modifiers)):
                self._shortcut_is_down = True
            elif symbol == key.ESCAPE:
                self.game.back_out()
            elif self.dialog or self.canvas.focus:
                self._edit(symbol, modifiers)
            elif not self.game.scrubbing:
                self._shortcut(symbol, modifiers)

    @property
    def _field(self) -> TextField | None:
        return self.canvas.focus if isinstance(self.canvas.focus, TextField) else None

    def _edit(self, symbol: int, modifiers: int) -> None:
        field = self._field
        if modifiers & key.MOD_ACCEL and keys.entry_for(self.game.bindings, symbol, modifiers) == "quit":
            self.game.run("quit")
        elif self.dialog and not field:
            self.play.when_free(partial(self.dialog.key, symbol, bool(modifiers & key.MOD_ACCEL)))
        if symbol == key.TAB:
            self.canvas.focus_next(-1 if modifiers & key.MOD_SHIFT else 1)
        elif field and symbol in (key.ENTER, key.NUM_ENTER):
            self.play.when_free(field.submit)
        # AltGr, which types letters, comes as Ctrl and Alt on Windows.
        elif field and modifiers & key.MOD_ACCEL and not modifiers & key.MOD_ALT:
            typing_keys.command(field, symbol, self)

    def _shortcut(self, symbol: int, modifiers: int) -> None:
        view = self.game.map_area
        if entry := keys.entry_for(self.game.bindings, symbol, modifiers):
            self.play.when_free(partial(self.game.run, entry))
        elif symbol in keys.ZOOM:
            self.scene.camera.zoom_by(keys.ZOOM[symbol], view.x + view.width / 2, view.y + view.height / 2)
        elif symbol in keys.PAN:
            self._held.add(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._held.discard(symbol)
        self._shortcut_is_down = False

    def on_deactivate(self) -> None:
        self._held.clear()

    def on_text(self, text: str) -> None:
        # The key that opens a dialog arrives as text too.
        if self._field and not self._shortcut_is_down and is_printable(text):
            self._field.insert(text)

    def on_text_motion(self, motion: int, selecting: bool = False) -> None:
        if self._field:
            typing_keys.motion(self._field, motion, selecting=selecting)

    def on_text_motion_select(self, motion: int) -> None:
        self.on_text_motion(motion, selecting=True)

    def on_close(self) -> None:
        if self.may_close():
            self.close()

    def may_close(self) -> bool:
        """Saves. If the world cannot be saved, says so and refuses, once."""
        saved = False
        self.play.settle()
        with self.play.telling_errors():
            self.play.city.save()
            saved = True
        if saved or self._refused_to_close:
            self.game.photograph()
            return True
        if self.play.notice:
            self._refused_to_close = self.play.paused = True
            self.play.tell(f"{self.play.notice.text} Close again to quit without saving.", is_problem=True)
        return False

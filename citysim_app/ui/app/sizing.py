"""How large the window is, and how many of its pixels go to a point of the canvas."""

import math
import sys

import arcade
import pyglet

from citysim_app.engine.settings import Settings
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import SMALLEST_WINDOW

USUAL_SIZE = 1280, 720
# All text is drawn again for each scale, so resizing passes through few of them.
SCALE_STEPS = 16
USUAL_DPI = 96
# Points that a frame, a title bar and the taskbar take. Windows does not shrink a new window to fit.
TAKEN_ON_WINDOWS = 16, 100


class Sizing:
    """The canvas is never smaller than `SMALLEST_WINDOW`: where it would be, everything shrinks."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._percent = settings, 0
        self._screen = pyglet.display.get_display().get_default_screen()
        self._density = self._zoom = 1.0
        self._is_windows = sys.platform == "win32"
        if sys.platform != "darwin":
            # When pyglet scales for a dense screen, X11's drags are at the wrong height. On Windows, the
            # wheel's position, the screen's size and the least size stay in pixels, unlike all else.
            pyglet.options.dpi_scaling = "real"
            self._density = self._screen.get_scale()

    def _scaled(self, size: tuple[int, int], percent: int) -> tuple[int, int]:
        """No larger than the screen has room for."""
        zoom = self._density * percent / 100
        across, down = (round(points * self._density) * self._is_windows for points in TAKEN_ON_WINDOWS)
        return (
            min(round(size[0] * zoom), self._screen.width - across),
            min(round(size[1] * zoom), self._screen.height - down),
        )

    def place(self, window: arcade.Window) -> None:
        """Windows would put it a step down from the last new window, and so partly off the screen."""
        if self._is_windows:
            screen = self._screen
            window.set_location(
                screen.x + (screen.width - window.width) // 2, screen.y + (screen.height - window.height) // 2
            )

    def at_first(self) -> tuple[int, int]:
        return self._scaled(USUAL_SIZE, max(self._settings.ui_scale, 100))

    def fit(self, window: arcade.Window, canvas: Canvas) -> None:
        if self._is_windows:
            # It may have been dragged to another screen.
            self._density = window.dpi / USUAL_DPI
        if self._percent != self._settings.ui_scale:
            self._percent = self._settings.ui_scale
            window.set_minimum_size(*self._scaled(SMALLEST_WINDOW, 100))
            width, height = self._scaled(SMALLEST_WINDOW, self._percent)
            if width > window.width or height > window.height:
                window.set_size(max(width, window.width), max(height, window.height))
        room = min(window.width / SMALLEST_WINDOW[0], window.height / SMALLEST_WINDOW[1])
        wanted = self._density * self._percent / 100
        self._zoom = zoom = min(wanted, max(math.floor(room * SCALE_STEPS), 1) / SCALE_STEPS)
        canvas.fit(round(window.width / zoom), round(window.height / zoom), zoom * window.get_pixel_ratio())

    def point(self, window: arcade.Window, x: float, y: float) -> tuple[float, float]:
        """From the mouse's position, which pyglet counts from the bottom."""
        return x / self._zoom, (window.height - y) / self._zoom

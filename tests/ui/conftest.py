import itertools
import os
import re
import shutil
import subprocess
import time

import numpy as np
import pytest

from benchmarks.common.virtual_screen import virtual_screen
from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings
from citysim_app.engine.thinking import Thinking
from citysim_app.ui.app.launch import open_window
from citysim_app.ui.playing.play import Play


@pytest.fixture(scope="session")
def screen():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("the window's tests need Xvfb and xdotool")
    with virtual_screen() as display:
        os.environ.update(DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1")
        yield display


class Player:
    """Works a real window with the real mouse and keyboard."""

    def __init__(self, window):
        self.window, self.play = window, window.play
        self.frames(2)

    def frames(self, count):
        """All of the drawing code runs, but only `picture` pays for the pixels."""
        from pyglet import gl
        from pyglet.libs.x11 import xlib

        self.window.switch_to()
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        for _ in range(count):
            # Whatever xdotool has sent has arrived after this.
            xlib.XSync(self.window.display._display, False)
            self.window.dispatch_events()
            self.window.on_update(1 / 30)
            self.window.on_draw()
        gl.glDisable(gl.GL_RASTERIZER_DISCARD)
        self.window.ctx.gc()

    def until(self, condition, rest=0.1):
        """With no `rest` for work that gets on only in frames, such as the clock or the audit."""
        gives_up = time.monotonic() + 300
        for waited in itertools.count():
            if condition():
                return
            assert time.monotonic() < gives_up, self.words
            # A long wait is for the model or a child process, which need the core more than the window.
            time.sleep(rest if waited > 30 else 0.005)
            self.frames(1)

    def do(self, verb, *arguments):
        # Left to itself, xdotool rests after every click and key.
        haste = ["--delay", "1"] if verb in ("click", "key", "type") else []
        words = (str(round(a) if isinstance(a, float) else a) for a in arguments)
        subprocess.run(["xdotool", verb, *haste, *words], check=True)
        self.frames(1 if verb == "mousemove" else 2)
        self.until(lambda: self.window.scene.camera.zoom == self.window.scene.camera.wanted_zoom)

    def type(self, text):
        for piece in filter(None, re.split(r"([\n\t])", text)):
            named = {"\n": "Return", "\t": "Tab"}.get(piece)
            self.do(*(("key", named) if named else ("type", piece)))

    def move(self, x, y):
        left, top = self.window.get_location()
        self.do("mousemove", float(left + x), float(top + y))

    def click(self, x, y, button=1):
        self.move(x, y)
        self.do("click", button)

    def press(self, name):
        box = [hotspot.box for hotspot in self.window.canvas.hotspots if hotspot.name == name][-1]
        self.click(box.x + box.width / 2, box.y + box.height / 2)

    def click_tile(self, cell):
        y, x = divmod(int(cell), self.play.world.width)
        self.window.scene.camera.move_to(x, y)
        self.frames(2)
        self.click(*self.window.scene.camera.to_window(x + 0.5, y + 0.4))

    def point_at(self, x, y):
        self.move(*self.window.scene.camera.to_window(x + 0.5, y + 0.5))

    def choose_event(self, label):
        for name in ("Events", label, "Go"):
            self.press(name)

    @property
    def words(self):
        return " ".join(self.window.canvas.lines)

    def picture(self):
        import arcade

        self.window.on_draw()
        return np.asarray(arcade.get_image().convert("RGB")).astype(int)


@pytest.fixture
def start(screen):
    opened = []

    def start(model="none", residents=100, constants=None, **settings):
        city = City.create(library.unused_path(), residents=residents, constants=constants)
        play = Play(city, Thinking(model, Settings(**settings), beside_a_window=True), Settings())
        opened.append(open_window(play))
        return Player(opened[-1])

    yield start
    for window in opened:
        window.game.close()
        window.play.close()
        window.play.thinking.close()
        window.play.city.close()
        window.close()

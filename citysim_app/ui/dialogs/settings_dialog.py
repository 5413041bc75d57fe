"""The player's settings. Each takes effect at once, and is kept."""

from functools import partial

from citysim_app.engine.settings import cores
from citysim_app.ui.dialogs.menu import Shortcuts
from citysim_app.ui.dialogs.minds_dialog import Minds
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import SMALLEST_WINDOW, Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.widgets import form
from citysim_app.ui.widgets.form import Choice
from citysim_app.ui.widgets.page import Page

SCALES = 75, 100, 125, 150, 200
THREADS = 1, 2, 4, 6, 8, 12, 16
AUTOSAVES: list[Choice[object]] = [
    ("At once", None, "A crash loses a few seconds at most"),
    ("15 seconds", 15, "Fewer writes to the disk"),
    ("A minute", 60, "For a slow disk; a crash may lose that minute"),
]
VOLUMES: list[Choice[object]] = [("Low", 20, ""), ("Medium", 40, ""), ("High", 80, "")]


def _switch(off: str, on: str) -> list[Choice[object]]:
    return [("Off", False, off), ("On", True, on)]


def _scale(percent: int) -> Choice[object]:
    width, height = (side * percent // 100 for side in SMALLEST_WINDOW)
    tip = f"Takes a window of {width} x {height}; in a smaller one, it shrinks to fit"
    return f"{percent}%", percent, tip


class SettingsDialog(Dialog):
    title = "Settings"
    size = 620, 466

    def _set(self, name: str, value: object) -> None:
        play = self._play
        if value == getattr(play.settings, name):
            return
        with play.telling_errors():
            play.change_settings(**{name: value})
        play.city.archive.autosave_seconds = play.settings.autosave_seconds
        if name == "threads":
            play.restart_model(play.thinking.model)

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._scroller.draw(canvas, area, self._write, self._play.thinking.model)

    def _setting(self, page: Page, label: str, name: str, offered: list[Choice[object]]) -> None:
        def paint(canvas: Canvas, x: float, y: float) -> None:
            current = getattr(self._play.settings, name)
            form.choices(label, offered, current, partial(self._set, name), canvas, x, y)

        form.row(page, label, paint)

    def _write(self, page: Page) -> None:
        page.heading("Minds")
        form.row(page, "Model", partial(self._models, form.models(self._play.thinking.model)))
        threads: list[Choice[object]] = [("Auto", None, "Leaves a core for drawing")]
        threads += [(str(count), count, "The model starts again") for count in THREADS if count <= cores()]
        self._setting(page, "Threads", "threads", threads)
        page.heading("Game")
        self._setting(page, "Autosave", "autosave_seconds", AUTOSAVES)
        drama = _switch("The clock runs on", "The clock stops when something big happens to someone")
        self._setting(page, "Pause on drama", "pause_on_drama", drama)
        page.heading("Window")
        self._setting(page, "UI scale", "ui_scale", [_scale(percent) for percent in SCALES])
        self._setting(page, "Sound", "sound", _switch("Silence", "The quiet sounds of the town"))
        self._setting(page, "Volume", "volume", VOLUMES)
        form.row(page, "Keys", self._keys)
        form.row(page, "Tour", lambda canvas, x, y: self._entry_button(canvas, "Take the tour", "tour", x, y))

    def _models(self, offered: list[Choice[str]], canvas: Canvas, x: float, y: float) -> None:
        play = self._play
        x = form.choices("Model", offered, play.thinking.model, self._swap, canvas, x, y)
        tip = "A GGUF file, a hub repository or a server"
        canvas.button("Another…", x + 8, y, partial(self._interface.open_over, Minds), tip=tip)

    def _swap(self, model: str) -> None:
        if model != self._play.thinking.model:
            self._play.swap_model(model)

    def _keys(self, canvas: Canvas, x: float, y: float) -> None:
        show = partial(self._interface.open_over, Shortcuts)
        canvas.button("Change keys…", x, y, show, tip="Every shortcut, on one sheet")

"""The world's constants, each with its reason, to be searched and changed."""

import inspect
import re
from functools import cache, partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.page import Page, Scroller
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import counted
from citysim_app.world.commands import Configure
from citysim_app.world.rules.constants import FIXED_AT_FOUNDING, Constants

VALUE_COLUMN, VALUE_WIDTH = 300, 130


@cache
def _reasons() -> dict[str, str]:
    """The comment above each in constants.py, so that a reason is written once."""
    found = re.findall(r"((?:^ +#.*\n)+) +(\w+):", inspect.getsource(Constants), re.MULTILINE)
    return {name: " ".join(comment.replace("#", "").split()) for comment, name in found}


def _typed(constants: Constants) -> dict[str, str]:
    values = constants.model_dump().items()
    return {name: ",".join(map(str, v)) if isinstance(v, tuple) else str(v).lower() for name, v in values}


class ConstantsTab:
    def __init__(self, play: Play) -> None:
        self._play, self.scroller = play, Scroller()
        self.query = TextField("find a constant", "Find a constant, such as sleep", lambda: None, longest=40)
        self._usual, self._now = _typed(Constants()), _typed(play.world.rules.constants)
        self._fields = {
            name: TextField(name, self._usual[name], self._apply, text, longest=20)
            for name, text in self._now.items()
            if name not in FIXED_AT_FOUNDING
        }

    @property
    def _changes(self) -> dict[str, str | int | bool]:
        typed = {name: field.text.strip().lower() or field.hint for name, field in self._fields.items()}
        return {name: text for name, text in typed.items() if text != self._now[name]}

    def _apply(self) -> None:
        if changes := self._changes:
            self._play.do(Configure(constants=changes))
            self._now = _typed(self._play.world.rules.constants)
            for name in changes:
                self._fields[name].set(self._now[name])
        self._play.tell(f"Changed {counted(len(changes), 'constant')}.")

    def draw(self, canvas: Canvas, area: Box) -> None:
        self.query.draw(canvas, area.x, area.y, area.width)
        rows = Box(area.x, area.y + 40, area.width, area.height - 82)
        self.scroller.draw(canvas, rows, self._write, self.query.text)
        y, count = area.bottom - BUTTON_HEIGHT, len(self._changes)
        advice = "A change holds from now on, on this branch. An empty field is the usual value."
        note = f"{count} to apply." if count else advice
        canvas.text(note, area.x, y + 8, theme.SMALL, theme.ACCENT if count else theme.MUTED)
        tip = "All of them, or none if one is refused"
        canvas.button("Apply", area.right - 56, y, self._apply, primary=True, tip=tip)

    def _write(self, page: Page) -> None:
        self.scroller.to_top()
        words, reasons = self.query.text.casefold().split(), _reasons()
        for name in self._now:
            reason = reasons.get(name, "")
            if all(word in f"{name} {reason}".casefold() for word in words):
                page.add(BUTTON_HEIGHT + 2, partial(self._row, name))
                if reason:
                    page.note(reason)
                page.gap(10)
        if not page.rows:
            page.note("No constant has that in its name or its reason.")

    def _row(self, name: str, canvas: Canvas, x: float, y: float) -> None:
        canvas.fill(Box(x, y - 4, VALUE_COLUMN + VALUE_WIDTH, 1), theme.RULE)
        is_usual = self._now[name] == self._usual[name]
        canvas.text(name, x, y + 6, theme.STRONG, theme.TEXT if is_usual else theme.ACCENT, VALUE_COLUMN - 8)
        if field := self._fields.get(name):
            field.draw(canvas, x + VALUE_COLUMN, y, VALUE_WIDTH)
            note = "" if is_usual else f"Usually {self._usual[name]}"
        else:
            canvas.text(self._now[name], x + VALUE_COLUMN + 8, y + 6, colour=theme.MUTED)
            note = "Fixed once a world exists"
        if note:
            canvas.note(note, x + VALUE_COLUMN + VALUE_WIDTH + 10, y + 8)

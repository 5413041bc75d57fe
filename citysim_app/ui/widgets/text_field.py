"""A line of text to type into. The canvas knows which one has the keyboard."""

import unicodedata
from functools import partial
from pathlib import Path

from citysim_app.errors import CitySimError
from citysim_app.text import printable
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Action, Canvas
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.world.state.checks import LONGEST_TEXT

PADDING = 8


def typed_path(text: str) -> Path:
    try:
        return Path(text.strip().strip('"')).expanduser()
    except RuntimeError as error:
        raise CitySimError(f"{text} names no home folder. Give the whole path.") from error


class TextField:
    def __init__(
        self, name: str, hint: str, submit: Action, text: str = "", longest: int = LONGEST_TEXT
    ) -> None:
        self.name, self.hint, self.submit, self._longest = name, hint, submit, longest
        self.text, self.caret = text, len(text)
        self._anchor: int | None = None  # the selection runs from here to the caret
        self._first_shown = 0

    @property
    def _span(self) -> tuple[int, int]:
        anchor = self.caret if self._anchor is None else self._anchor
        return min(anchor, self.caret), max(anchor, self.caret)

    @property
    def selection(self) -> str:
        return self.text[slice(*self._span)]

    def insert(self, text: str) -> None:
        """In place of the selection."""
        line = "".join(" " if letter.isspace() else letter for letter in " ".join(text.splitlines()))
        typed = printable(unicodedata.normalize("NFC", line))
        start, end = self._span
        added = typed[: max(self._longest - len(self.text) + end - start, 0)]
        self.text = self.text[:start] + added + self.text[end:]
        self.move_to(start + len(added))

    def move_to(self, place: int, *, selecting: bool = False) -> None:
        self._anchor = (self.caret if self._anchor is None else self._anchor) if selecting else None
        self.caret = min(max(place, 0), len(self.text))

    def select_all(self) -> None:
        self._anchor, self.caret = 0, len(self.text)

    def next_word(self, step: int) -> int:
        """Where the word before the caret begins, or the one after it ends."""
        if step < 0:
            return self.text[: self.caret].rstrip().rfind(" ") + 1
        rest = self.text[self.caret :].lstrip()
        return len(self.text) - len(rest) + len(rest.partition(" ")[0])

    def erase(self, characters: int) -> None:
        """The selection or, without one, that many characters: before the caret if negative."""
        if not self.selection:
            self.move_to(self.caret + characters, selecting=True)
        self.insert("")

    def clear(self) -> None:
        self.text, self.caret, self._anchor = "", 0, None

    def set(self, text: str) -> None:
        self.clear()
        self.insert(text)

    def _width(self, start: int, end: int) -> float:
        return width_of(self.text[start:end], theme.BODY)

    def _click(self, canvas: Canvas, left: float) -> None:
        first = min(self._first_shown, len(self.text))
        places = range(first, len(self.text) + 1)
        self.move_to(min(places, key=lambda end: abs(left + self._width(first, end) - canvas.mouse[0])))
        canvas.focus = self

    def _scroll_to_caret(self, room: float) -> None:
        first = min(self._first_shown, self.caret)
        while first < self.caret and self._width(first, self.caret) > room:
            first += 1
        while first and self._width(first - 1, len(self.text)) <= room:
            first -= 1
        self._first_shown = first

    def draw(self, canvas: Canvas, x: float, y: float, width: float, tip: str = "") -> None:
        box, left, room = Box(x, y, width, BUTTON_HEIGHT), x + PADDING, width - 2 * PADDING
        focused = canvas.focus is self
        canvas.rounded(box, theme.ACCENT if focused else theme.RAISED)
        canvas.rounded(Box(x + 1, y + 1, width - 2, box.height - 2), theme.BACKDROP)
        canvas.clickable(self.name, box, partial(self._click, canvas, left), tip)
        canvas.fields.append(self)
        if focused:
            # Leaves room for the ellipsis that stands for what lies beyond the caret.
            self._scroll_to_caret(room - theme.BODY.size)
            start, end, caret = (
                round(left + min(self._width(self._first_shown, place), room))
                for place in (*self._span, self.caret)
            )
            canvas.fill(Box(start, y + 6, end - start, 18), theme.NIGHTTIME)
            canvas.fill(Box(caret, y + 7, 1, 16), theme.ACCENT)
        else:
            self._first_shown = 0
        if self.text:
            canvas.text(self.text[self._first_shown :], left, y + 6, width=room)
        else:
            canvas.text(self.hint, left + 3, y + 6, colour=theme.MUTED, width=room)

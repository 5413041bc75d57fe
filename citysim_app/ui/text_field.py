"""A line of text to type into. The canvas knows which one has the keyboard."""

from functools import partial

from citysim_app.ui import theme
from citysim_app.ui.canvas import BUTTON_HEIGHT, Action, Canvas
from citysim_app.ui.lettering import width_of
from citysim_app.ui.theme import Box
from citysim_app.world.commands.base import LONGEST_TEXT

PADDING = 8


class TextField:
    def __init__(
        self, name: str, hint: str, submit: Action, text: str = "", longest: int = LONGEST_TEXT
    ) -> None:
        self.name, self.hint, self.submit, self._longest = name, hint, submit, longest
        self.text, self.caret = text, len(text)
        self._first_shown = 0

    def insert(self, text: str) -> None:
        printable = "".join(filter(str.isprintable, " ".join(text.replace("\t", " ").splitlines())))
        added = printable[: max(self._longest - len(self.text), 0)]
        self.text = self.text[: self.caret] + added + self.text[self.caret :]
        self.caret += len(added)

    def move(self, characters: int) -> None:
        self.caret = min(max(self.caret + characters, 0), len(self.text))

    def erase(self, characters: int) -> None:
        """Before the caret if negative."""
        start, end = sorted((self.caret, max(self.caret + characters, 0)))
        self.text, self.caret = self.text[:start] + self.text[end:], start

    def clear(self) -> None:
        self.text, self.caret = "", 0

    def _width(self, start: int, end: int) -> float:
        return width_of(self.text[start:end], theme.BODY)

    def _click(self, canvas: Canvas, left: float) -> None:
        first = self._first_shown
        self.caret = min(
            range(first, len(self.text) + 1),
            key=lambda end: abs(left + self._width(first, end) - canvas.mouse[0]),
        )
        canvas.focus = self

    def _scroll_to_caret(self, room: float) -> None:
        first = min(self._first_shown, self.caret)
        while first < self.caret and self._width(first, self.caret) > room:
            first += 1
        while first and self._width(first - 1, len(self.text)) <= room:
            first -= 1
        self._first_shown = first

    def draw(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        box, left, room = Box(x, y, width, BUTTON_HEIGHT), x + PADDING, width - 2 * PADDING
        focused = canvas.focus is self
        canvas.rounded(box, theme.ACCENT if focused else theme.RAISED)
        canvas.rounded(Box(x + 1, y + 1, width - 2, box.height - 2), theme.BACKDROP)
        canvas.clickable(self.name, box, partial(self._click, canvas, left))
        canvas.fields.append(self)
        if focused:
            # Leaves room for the ellipsis that stands for what lies beyond the caret.
            self._scroll_to_caret(room - theme.BODY.size)
            canvas.fill(
                Box(round(left + self._width(self._first_shown, self.caret)), y + 7, 1, 16), theme.ACCENT
            )
        else:
            self._first_shown = 0
        if self.text:
            canvas.text(self.text[self._first_shown :], left, y + 6, width=room)
        else:
            canvas.text(self.hint, left + 3, y + 6, colour=theme.MUTED, width=room)

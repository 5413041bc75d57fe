"""Content that is laid out once, as rows, and scrolled a row at a time."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box, Colour, Font
from citysim_app.ui.widgets.prose import Link, linked_lines, write_line
from citysim_app.world.state.wording import money

LABEL_COLUMN = 64
FACT_COLUMN = 116
CARD_HEIGHT = 44
PANE_GAP = 28
POINTS_A_NOTCH = 44
Painting = Callable[[Canvas, float, float], object]


@dataclass(frozen=True)
class Row:
    height: int
    paint: Painting


class Page:
    def __init__(self, width: float) -> None:
        self.width = width
        self.rows: list[Row] = []
        self.anchors: dict[object, int] = {}

    def anchor(self, name: object) -> None:
        """Names the next row, for `Scroller.jump_to`."""
        self.anchors[name] = len(self.rows)

    def add(self, height: int, paint: Painting) -> None:
        self.rows.append(Row(height, paint))

    def beside(self, paint: Painting, indent: float = 0) -> None:
        """Adds to the last row."""
        last = self.rows.pop()
        self.add(last.height, lambda canvas, x, y: (last.paint(canvas, x, y), paint(canvas, x + indent, y)))

    @contextlib.contextmanager
    def clicking(self, name: str, action: Action, tip: str) -> Iterator[None]:
        """The rows added within it do this when they are clicked, except on a link."""

        def paint(row: Row, canvas: Canvas, x: float, y: float) -> None:
            box = Box(x, y, self.width, row.height)
            if box.contains(*canvas.mouse):
                canvas.fill(box, theme.RULE)
            canvas.clickable(name, box, action, tip)
            row.paint(canvas, x, y)

        first = len(self.rows)
        yield
        self.rows[first:] = [Row(row.height, partial(paint, row)) for row in self.rows[first:]]

    @contextlib.contextmanager
    def with_handle(self, name: str, word: str, action: Action, tip: str) -> Iterator[None]:
        """While the first row added within it is pointed at, its label gives way to a link."""

        def paint(row: Row, canvas: Canvas, x: float, y: float) -> None:
            row.paint(canvas, x, y)
            handle = Box(x, y, LABEL_COLUMN - 2, theme.LIST.line_height)
            if Box(x, y, self.width, row.height).contains(*canvas.mouse):
                canvas.fill(handle, theme.PANEL)
                canvas.link(word, x, y + 1, action, theme.SMALL)
            canvas.clickable(name, handle, action, tip)

        first = len(self.rows)
        yield
        self.rows[first] = Row(self.rows[first].height, partial(paint, self.rows[first]))

    @contextlib.contextmanager
    def highlighted(self, on: bool) -> Iterator[None]:
        def paint(row: Row, canvas: Canvas, x: float, y: float) -> None:
            canvas.fill(Box(x - 8, y, 3, row.height), theme.ACCENT)
            row.paint(canvas, x, y)

        first = len(self.rows)
        yield
        if on:
            self.rows[first:] = [Row(row.height, partial(paint, row)) for row in self.rows[first:]]

    def gap(self, height: int = 5) -> None:
        if self.rows:
            last = self.rows.pop()
            self.add(last.height + height, last.paint)

    def heading(self, text: str) -> None:
        self.gap(9)
        self.add(18, lambda canvas, x, y: canvas.text(text.upper(), x, y, theme.HEADING, theme.MUTED))

    def text(
        self,
        text: str,
        colour: Colour = theme.TEXT,
        font: Font = theme.LIST,
        *,
        indent: int = 0,
        label: str = "",
        action: Action | None = None,
        links: Sequence[Link] = (),
        margin: int = 0,
    ) -> None:
        """Wrapped. A label, such as a time, goes in a column to its left. With an action it is a link."""
        indent = indent or (LABEL_COLUMN if label else 0)
        links = [Link(0, len(text), action)] if action else links
        for number, line in enumerate(linked_lines(text, links, font, self.width - indent - margin)):
            self.add(font.line_height, partial(write_line, line, font, colour, indent=indent))
            if label and not number:
                self.beside(lambda canvas, x, y: canvas.note(label, x, y + 1, indent - 2))

    def note(self, text: str, indent: int = 0, links: Sequence[Link] = ()) -> None:
        self.text(text, theme.MUTED, theme.SMALL, indent=indent, links=links)

    def link(self, text: str, action: Action, *, label: str = "", indent: int = LABEL_COLUMN) -> None:
        self.add(19, lambda canvas, x, y: canvas.note(label, x, y + 1))
        self.beside(self._link(text, action, indent), indent)

    def link_beside(self, text: str, action: Action, indent: float, font: Font, drop: int = 0) -> None:
        self.beside(lambda canvas, x, y: canvas.link(text, x, y + drop, action, font), indent)

    def _link(self, text: str, action: Action, indent: float) -> Painting:
        return lambda canvas, x, y: canvas.link(text, x, y, action, theme.LIST, self.width - indent)

    def flow(self, height: int, gap: int, parts: Iterable[tuple[float, Painting]]) -> None:
        """Each with its width. Side by side, as many to a row as fit."""
        indent = self.width
        for width, paint in parts:
            if indent + width > self.width:
                indent = 0
                self.add(height, lambda canvas, x, y: None)
            self.beside(paint, indent)
            indent += width + gap

    def grid(self, height: int, across: int, step: float, cells: Iterable[Painting]) -> None:
        for number, paint in enumerate(cells):
            if number % across == 0:
                self.add(height, lambda canvas, x, y: None)
            self.beside(paint, number % across * step)

    def links(self, links: Iterable[tuple[str, Action]]) -> None:
        self.flow(20, 14, ((width_of(text, theme.LIST), self._link(text, go, 0)) for text, go in links))

    def fact(self, label: str, text: str, colour: Colour = theme.TEXT, action: Action | None = None) -> None:
        self.text(text, colour, indent=FACT_COLUMN, label=label, action=action)
        self.gap(2)

    def meter(self, label: str, points: int, colour: Colour) -> None:
        """From 0 to 100."""
        self.fact(label, str(points))
        left = FACT_COLUMN + 32
        length = self.width - left
        self.beside(lambda canvas, x, y: canvas.bar(Box(x, y + 5, length, 7), points / 100, colour), left)

    def figures(self, figures: Iterable[tuple[str, str, Colour]]) -> None:
        """A row of cards, each with a label and a number."""
        cards = list(figures)
        step = (self.width + 8) // len(cards)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            for number, (label, text, colour) in enumerate(cards):
                card = Box(x + number * step, y, step - 8, 36)
                canvas.rounded(card, theme.BACKDROP)
                canvas.text(label, card.x + 10, y + 9, theme.LIST, theme.MUTED)
                canvas.text_ending_at(text, card.right - 10, y + 7, theme.FIGURE, colour)

        self.add(40, paint)

    def money(self, sums: Iterable[tuple[str, int]]) -> None:
        self.figures((label, money(cents), theme.BAD if cents < 0 else theme.TEXT) for label, cents in sums)

    def buttons(self, buttons: Iterable[tuple[str, Action, bool] | tuple[str, Action, bool, str]]) -> None:
        """Each with whether it is on, and perhaps a tip."""

        def part(name: str, action: Action, on: bool, tip: str = "") -> tuple[float, Painting]:
            return button_width(name), lambda canvas, x, y: canvas.button(name, x, y, action, on=on, tip=tip)

        self.flow(34, 4, (part(*button) for button in buttons))

    def balance(self, value: int) -> None:
        """From -100 to 100, at the right of the last row."""
        reach, colour = round(min(abs(value), 100) * 0.3), theme.GOOD if value >= 0 else theme.BAD

        def paint(canvas: Canvas, x: float, y: float) -> None:
            middle = x + self.width - 62
            canvas.fill(Box(middle - 30, y + 5, 60, 7), theme.RAISED)
            canvas.fill(Box(middle - reach * (value < 0), y + 5, reach, 7), colour)
            canvas.note(f"{value:+}", middle + 35, y + 1)

        self.beside(paint)

    def card(self, name: str, detail: str, action: Action, *, marked: bool = False, tip: str = "") -> None:
        def paint(canvas: Canvas, x: float, y: float) -> None:
            box, room = Box(x, y, self.width, CARD_HEIGHT - 4), self.width - 24
            canvas.tile(box)
            canvas.text(name, x + 12, y + 3, theme.STRONG, theme.ACCENT if marked else theme.TEXT, room)
            canvas.note(detail, x + 12, y + 21, room)
            canvas.clickable(name, box, action, tip)

        self.add(CARD_HEIGHT, paint)


class Scroller:
    """Shows a page, and lays it out again when its key changes or it has grown stale."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._first = 0
        self._key: object = None
        self._laid_out_at: float | None = None
        self._wanted: object = None

    def jump_to(self, anchor: object) -> None:
        self._wanted, self._laid_out_at = anchor, None

    def to_top(self) -> None:
        self._first = 0

    def scroll(self, notches: int) -> None:
        points, step = abs(notches) * POINTS_A_NOTCH, 1 if notches > 0 else -1
        while points > 0 and 0 <= self._first + step < len(self._rows):
            self._first += step
            points -= self._rows[self._first].height

    def draw(
        self,
        canvas: Canvas,
        area: Box,
        write: Callable[[Page], None],
        key: object = None,
        stale_seconds: float = float("inf"),
    ) -> None:
        now = time.monotonic()
        if self._laid_out_at is None or key != self._key or now - self._laid_out_at > stale_seconds:
            page = Page(area.width)
            try:
                write(page)
            except CitySimError as error:
                page.text(str(error), theme.BAD)
            self._rows, self._key, self._laid_out_at = page.rows, key, now
            self._first, self._wanted = page.anchors.get(self._wanted, self._first), None
        heights = [row.height for row in self._rows]
        self._first = min(self._first, len(heights))
        below = sum(heights[self._first :])
        while self._first and below + heights[self._first - 1] <= area.height:
            self._first -= 1
            below += heights[self._first]
        y = area.y
        for row in self._rows[self._first :]:
            # A row of no height only decorates the next, and must not show without it.
            if y + (row.height or theme.LIST.line_height) > area.bottom:
                break
            row.paint(canvas, area.x, y)
            y += row.height
        if (total := sum(heights)) > area.height:
            top, height = area.height * (total - below) / total, area.height * (y - area.y) / total
            canvas.fill(Box(area.right + 5, area.y + top, 3, max(height, 6)), theme.HOVERED)


class Panes:
    """Pages side by side, each given with its share of the width. The wheel scrolls the one pointed at."""

    def __init__(self, *panes: tuple[int, Callable[[Page], None]]) -> None:
        self._panes = [(share, write, Scroller()) for share, write in panes]
        self._pointed_at = self._panes[0][2]

    def scroll(self, notches: int) -> None:
        self._pointed_at.scroll(notches)

    def draw(self, canvas: Canvas, area: Box, key: object = None) -> None:
        room = area.width - PANE_GAP * (len(self._panes) - 1)
        x, shares = area.x, sum(share for share, _, _ in self._panes)
        for share, write, scroller in self._panes:
            pane = area._replace(x=x, width=room * share // shares)
            if canvas.mouse[0] >= x or x == area.x:
                self._pointed_at = scroller
            if x > area.x:
                canvas.fill(pane._replace(x=x - PANE_GAP // 2, width=1), theme.RULE)
            scroller.draw(canvas, pane, write, key)
            x = pane.right + PANE_GAP

"""Rows of a page in columns."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.lettering import shortened, width_of
from citysim_app.ui.drawing.theme import Box, Colour, Font
from citysim_app.ui.widgets.page import Page
from citysim_app.world.state import wording

ROW_HEIGHT, GUTTER = 22, 18


class Column(NamedTuple):
    title: str
    width: float
    numeric: bool = False


class Cell(NamedTuple):
    text: str
    action: Action | None = None
    colour: Colour = theme.TEXT


Cells = Sequence[Cell | str]


def signed_money(cents: int) -> Cell:
    return Cell(wording.money(cents), colour=theme.BAD if cents < 0 else theme.GOOD if cents else theme.TEXT)


class Table:
    def __init__(self, *columns: Column) -> None:
        self._columns = columns

    def heading(self, page: Page) -> None:
        titles = [Cell(column.title.upper(), colour=theme.MUTED) for column in self._columns]
        page.gap(12)
        page.add(19, partial(self.paint, titles, font=theme.HEADING))

    def row(self, page: Page, *cells: Cell | str) -> None:
        page.add(ROW_HEIGHT, partial(self.paint, cells))

    def paint(self, cells: Cells, canvas: Canvas, x: float, y: float, font: Font = theme.LIST) -> None:
        if font is theme.LIST:
            canvas.fill(Box(x, y - 3, sum(column.width for column in self._columns), 1), theme.RULE)
        for column, given in zip(self._columns, cells, strict=False):
            cell = Cell(given) if isinstance(given, str) else given
            # A heading may reach into the gutter, for it is often wider than its numbers.
            text = shortened(cell.text, font, column.width - GUTTER * (font is theme.LIST))
            margin = 0 if column is self._columns[-1] else GUTTER
            left = x + column.width - margin - width_of(text, font) if column.numeric else x
            if cell.action:
                canvas.link(text, left, y, cell.action, font)
            elif text:
                canvas.text(text, left, y, font, cell.colour)
                if text != cell.text:
                    canvas.clickable("cut short", Box(x, y, column.width, ROW_HEIGHT), tip=cell.text)
            x += column.width

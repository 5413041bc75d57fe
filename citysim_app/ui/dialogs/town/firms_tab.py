"""The town's firms, its empty premises and its bank."""

from functools import cache, partial

import numpy as np

from citysim_app.ui.dialogs.town.tab import Tab
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.table import ROW_HEIGHT, Cell, Cells, Column, Table, signed_money
from citysim_app.world.state import wording
from citysim_app.world.views.ground import Places
from citysim_app.world.views.place import Place

MOST_EMPTY_SHOWN = 100
FIRMS = Table(
    Column("Firm", 196),
    Column("Sells", 96),
    Column("Price", 72, numeric=True),
    Column("Day's wage", 92, numeric=True),
    Column("Staff", 60, numeric=True),
    Column("Vacancies", 88, numeric=True),
    Column("Week's profit", 112, numeric=True),
    Column("Owner", 140),
    Column("", 64, numeric=True),
)


class FirmsTab(Tab):
    def _lay_out(self) -> Panes:
        return Panes((1, self._write))

    def _write(self, page: Page) -> None:
        world = self._play.world
        page.money((f"Bank {name.removesuffix('_cents')}", cents) for name, cents in self._town.bank.items())
        premises = np.flatnonzero(Places(world).for_a_firm & Places(world).standing)
        premises = premises[np.argsort(Places(world).kind[premises], kind="stable")]
        trading = Places(world).trading[premises]
        FIRMS.heading(page)
        # A city has thousands of firms, so each one's books are read only when its row comes into view.
        cells_of = cache(self._cells)

        def paint(place: int, canvas: Canvas, x: float, y: float) -> None:
            FIRMS.paint(cells_of(place), canvas, x, y)

        for place in premises[trading].tolist():
            page.add(ROW_HEIGHT, partial(paint, place))
        if not trading.any():
            page.note("No firm is trading.")
        empty = premises[~trading].tolist()
        page.heading(f"Empty premises: {len(empty) or 'none'}")
        page.links(
            (wording.place_name(world, place), partial(self._visits.place, place))
            for place in empty[:MOST_EMPTY_SHOWN]
        )

    def _cells(self, place: int) -> Cells:
        if (firm := Place(self._play.world, place).firm) is None:
            return self._place(place), "Closed down"
        return (
            self._place(place),
            firm.good.replace("_", " ").capitalize(),
            wording.money(firm.price_cents),
            wording.money(firm.wage_cents),
            f"{firm.staff:,}",
            Cell(f"{firm.vacancies:,}", colour=theme.ACCENT if firm.vacancies else theme.MUTED),
            signed_money(firm.profit_last_week_cents),
            self._resident(firm.owner),
            Cell("Strike" if firm.on_strike else "In debt" if firm.debt_cents else "", colour=theme.BAD),
        )

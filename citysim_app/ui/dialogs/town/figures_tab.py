"""The town's figures over the days."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from citysim_app.ui.dialogs.town.tab import Tab
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Colour
from citysim_app.ui.widgets.chart import Chart
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.world.core import clock
from citysim_app.world.state import wording

ACROSS, GAP, CHART_HEIGHT = 4, 8, 152
SPANS = {"4 weeks": 28, "16 weeks": 112, "All days": None}


def _count(value: float) -> str:
    return f"{value:,.0f}"


def _hundredths(value: float) -> str:
    return f"{round(value / 100, 1):g}"


def _percent(value: float) -> str:
    return f"{_hundredths(value)}%"


def _money(cents: float) -> str:
    for unit, letter in ((10**11, "bn"), (10**8, "m")):
        if abs(cents) >= unit:
            return f"{'-' * bool(cents < 0)}${abs(cents) / unit:.4g}{letter}"
    return wording.money(round(cents))


class Figure(NamedTuple):
    column: str
    title: str
    meaning: str
    words: Callable[[float], str]
    colour: Colour


FIGURES = (
    Figure("residents", "Residents", "Everyone who lives in town", _count, theme.LINK),
    Figure("unemployment", "Unemployment", "Those of working age who have no job", _percent, theme.LINK),
    Figure("output_cents", "Output", "Value added in a day, at the usual prices", _money, theme.GOOD),
    Figure("shop_takings_cents", "Shop takings", "What residents spent in a day", _money, theme.GOOD),
    Figure("price_index", "Price index", "100 at the usual prices", _hundredths, theme.ACCENT),
    Figure("food_price_cents", "Food price", "Of a meal at home", _money, theme.ACCENT),
    Figure("mean_wage_cents", "Mean wage", "A day, before tax", _money, theme.ACCENT),
    Figure("treasury_cents", "Treasury", "What the town hall has, or owes", _money, theme.GOOD),
    Figure("deposits_cents", "Deposits", "What households have in the bank", _money, theme.GOOD),
    Figure("ill", "People ill", "Residents who are ill", _count, theme.BAD),
    Figure("in_movements", "In movements", "Residents who campaign for a cause", _count, theme.REFLECTION),
    Figure("foul_air", "Foul air", "At residents' homes, from 0 to 100", _hundredths, theme.BAD),
)


class FiguresTab(Tab):
    _span = "All days"

    def _lay_out(self) -> Panes:
        return Panes((1, self._write))

    @property
    def _revision(self) -> object:
        """The figures change only when a day closes."""
        world = self._play.world
        return id(world), str(self._town.last_day["tick"]), self._span

    def _write(self, page: Page) -> None:
        kept = SPANS[self._span]
        days = {name: values[-kept:] if kept else values for name, values in self._town.days.items()}
        if not len(days["tick"]):
            page.text("No figures yet", font=theme.STRONG)
            page.gap()
            page.text("The town's books are closed each night. Run the clock, and the charts begin tomorrow.")
            return
        days["unemployment"] = 10_000 * days["unemployed"] / np.maximum(days["working_age"], 1)
        # Books are closed after midnight, so this is the day before's number, counting from 1.
        numbers, step = clock.day_number(days["tick"]), int(page.width + GAP) // ACROSS
        charts = (
            Chart(title, meaning, numbers, days[column], words, colour, (step - GAP, CHART_HEIGHT)).draw
            for column, title, meaning, words, colour in FIGURES
        )
        page.grid(CHART_HEIGHT + GAP, ACROSS, step, charts)
        page.add(30, partial(self._spans, page.width))

    def _spans(self, width: float, canvas: Canvas, x: float, y: float) -> None:
        hint = "Point at a chart to read a day, or at its title to see what it counts."
        canvas.text_ending_at(hint, x + width, y + 8, theme.SMALL, theme.MUTED)
        canvas.options({span: span for span in SPANS}, self._span, x, y, partial(setattr, self, "_span"))

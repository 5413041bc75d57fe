"""Two branches side by side."""

from functools import partial

import numpy as np

from citysim_app.lab.comparison import Series, compare
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, solid_quads
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.chart import THICKNESS, axis_range, draw_axis
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.world.core import clock

# Blue and amber, which those who confuse red and green can tell apart.
COLOURS = theme.LINK, theme.ACCENT
CHART_HEIGHT, GAP = 148, 8


class Overlay:
    """One figure on both branches, over the same ticks."""

    def __init__(self, series: Series, parted_tick: int, width: int) -> None:
        self._series, self._width, self._parted = series, width, parted_tick
        ticks = series.ticks[0] + series.ticks[1]
        self._first, self._last = min(ticks), max(ticks)
        self._low, self._high = axis_range(np.array(series.values[0] + series.values[1]), least_step=1)
        left = 16 + round(max(width_of(f"{end:,.0f}", theme.TINY) for end in (self._low, self._high)))
        self._plot = plot = Box(left, 40, width - left - 10, CHART_HEIGHT - 64)
        lines = []
        edges = np.linspace(self._first, self._last, int(plot.width) + 1)
        for number, (ticks, values) in enumerate(zip(series.ticks, series.values, strict=True)):
            if ticks:
                shares = (np.interp(edges, ticks, values) - self._low) / (self._high - self._low)
                heights = plot.bottom - plot.height * shares
                columns = np.flatnonzero(edges[:-1] <= ticks[-1])
                top, rise = np.minimum(heights[:-1], heights[1:])[columns], np.abs(np.diff(heights))[columns]
                # The first is thicker, so that both show where they run together.
                thickness = THICKNESS * (2 - number)
                strips = [plot.x + columns, top - thickness / 2, np.ones_like(top), rise + thickness]
                lines.append(solid_quads(np.column_stack(strips), COLOURS[number]))
        self._quads = np.concatenate(lines)

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        card, span = Box(x, y, self._width, CHART_HEIGHT), self._last - self._first
        plot = self._plot._replace(x=x + self._plot.x, y=y + self._plot.y)
        canvas.rounded(card, theme.BACKDROP)
        canvas.text(self._series.title, x + 10, y + 9, theme.LIST, theme.MUTED)
        draw_axis(canvas, plot, f"{self._high:,.0f}", f"{self._low:,.0f}")
        if self._parted >= self._first:
            parted = plot.x + plot.width * (self._parted - self._first) / span
            canvas.fill(Box(round(parted), plot.y, 1, plot.height), theme.HOVERED)
        canvas.quads(self._quads, x, y)
        foot = plot.bottom + 5
        if not card.contains(*canvas.mouse):
            canvas.text(clock.time_text(self._first), plot.x, foot, theme.TINY, theme.MUTED)
            canvas.text_ending_at(clock.time_text(self._last), plot.right, foot, theme.TINY, theme.MUTED)
            return
        share = min(max((canvas.mouse[0] - plot.x) / plot.width, 0), 1)
        tick, right = round(self._first + share * span), card.right - 10
        canvas.fill(Box(round(plot.x + share * plot.width), plot.y, 1, plot.height), theme.MUTED)
        canvas.text(clock.date_text(tick), plot.x, foot, theme.TINY, theme.TEXT)
        for number in (1, 0):
            if (ticks := self._series.ticks[number]) and tick <= ticks[-1]:
                text = f"{np.interp(tick, ticks, self._series.values[number]):,.0f}"
                canvas.text_ending_at(text, right, y + 9, theme.LIST, COLOURS[number])
                right -= width_of(text, theme.LIST) + 8


class Compare(Dialog):
    title = "Compare"
    size = 960, 612

    def __init__(self, interface: Interface, close: Action, *, first: str, second: str) -> None:
        super().__init__(interface, close)
        self._found = compare(self._play.city, first, second)
        self._panes = Panes((4, self._differences), (5, self._charts))

    def _content(self, canvas: Canvas, area: Box) -> None:
        x = area.x + 110
        for name, colour in zip(self._found.branches, COLOURS, strict=True):
            canvas.fill(Box(x, area.y - 30, 14, 4), colour)
            x = canvas.text(name, x + 20, area.y - 38, theme.STRONG, colour, 280) + 20
        self._panes.draw(canvas, area)

    def _differences(self, page: Page) -> None:
        found = self._found
        page.text(f"{found.differing:,} of {found.residents:,} residents differ", font=theme.STRONG)
        page.note(f"On {clock.date_text(found.tick)}, the latest time that both have reached.")
        page.note(f"They part on {clock.date_text(found.parted_tick)}.")
        for note in found.notes:
            page.note(note)
        page.gap()
        page.text(",  ".join(f"{aspect} {count:,}" for aspect, count in found.by_aspect.items() if count))
        for name, done, colour in zip(found.branches, found.interventions, COLOURS, strict=True):
            if done:
                page.heading(f"Done only on {name}")
            for tick, text in done:
                page.text(text, colour, label=clock.time_text(tick))
        if found.differences:
            page.heading("Who differs most")
        for who in found.differences:
            page.text(who.name, font=theme.STRONG, action=partial(self._visit, who.resident))
            for aspect, (one, other) in who.aspects.items():
                page.text(one, COLOURS[0], label=aspect, indent=72)
                page.text(other, COLOURS[1], indent=72)
            page.gap(8)

    def _visit(self, resident: int) -> None:
        if resident < self._play.world.population:
            self._then_close(partial(self._play.select, resident))

    def _charts(self, page: Page) -> None:
        step = int(page.width + GAP) // 2
        charts = (Overlay(series, self._found.parted_tick, step - GAP).draw for series in self._found.series)
        page.grid(CHART_HEIGHT + GAP, 2, step, charts)

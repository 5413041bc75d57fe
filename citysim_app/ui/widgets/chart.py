"""A small line chart over days, with a read-out under the mouse."""

from collections.abc import Callable

import numpy as np

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas, solid_quads
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box, Colour
from citysim_app.world.core.arrays import Array

PADDING, HEAD, FOOT = 10, 46, 24
THICKNESS = 2
WASH_OPACITY = 34
# A change of a hundredth should not look like a crash, so the axis spans at least this share of the values.
LEAST_SPAN = 0.1


def axis_range(values: Array, least_step: float) -> tuple[float, float]:
    """Round numbers either side of the values."""
    low, high = float(values.min()), float(values.max())
    slack = max(LEAST_SPAN * max(abs(low), abs(high)) - (high - low), 0) / 2
    low, high = low - slack, high + slack
    rough = max((high - low) / 5, least_step)
    power = 10 ** np.floor(np.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    bottom = np.floor(low / step) * step
    return float(bottom), float(max(np.ceil(high / step) * step, bottom + step))


def trace(heights: Array, plot: Box, colour: Colour) -> Array:
    """A strip for each column of points, tall enough to cover every value that falls in it."""
    columns, count = int(plot.width), len(heights)
    edges = np.interp(np.linspace(0, count - 1, columns + 1), np.arange(count), heights)
    top, bottom = np.minimum(edges[:-1], edges[1:]), np.maximum(edges[:-1], edges[1:])
    column_of_value = np.minimum(np.arange(count) * columns // max(count - 1, 1), columns - 1)
    np.minimum.at(top, column_of_value, heights)
    np.maximum.at(bottom, column_of_value, heights)
    # Equal neighbours become one strip, which spares software OpenGL most of them.
    top, bottom = top.round(), bottom.round()
    differs = (np.diff(top, prepend=np.inf) != 0) | (np.diff(bottom, prepend=np.inf) != 0)
    first = np.flatnonzero(differs)
    left, width, top, bottom = plot.x + first, np.diff(first, append=columns), top[first], bottom[first]
    wash = np.column_stack([left, bottom, width, plot.bottom - bottom])
    line = np.column_stack([left, top - THICKNESS / 2, width, bottom - top + THICKNESS])
    return np.concatenate([solid_quads(wash, (*colour[:3], WASH_OPACITY)), solid_quads(line, colour)])


def draw_axis(canvas: Canvas, plot: Box, high: str, low: str) -> None:
    for text, level in ((high, plot.y), (low, plot.bottom)):
        canvas.fill(plot._replace(y=level, height=1), theme.RULE)
        canvas.text_ending_at(text, plot.x - 6, level - 7, theme.TINY, theme.MUTED)


class Chart:
    """Its line is worked out once, so that drawing it again costs next to nothing."""

    def __init__(
        self,
        title: str,
        meaning: str,
        days: Array,
        values: Array,
        words: Callable[[float], str],
        colour: Colour,
        size: tuple[int, int],
        *,
        when: Callable[[int], str] = "Day {}".format,
        least_step: float = 1,
    ) -> None:
        self._title, self._meaning, self._days, self._values = title, meaning, days, values
        self._words, self._colour, self._size, self._when = words, colour, size, when
        self._low, self._high = axis_range(values, least_step)
        left = PADDING + 6 + round(max(width_of(words(end), theme.TINY) for end in (self._low, self._high)))
        self._plot = Box(left, HEAD, size[0] - left - PADDING, size[1] - HEAD - FOOT)
        self._quads = trace(self._height_of(values), self._plot, colour)

    def _height_of(self, values: Array) -> Array:
        return self._plot.bottom - self._plot.height * (values - self._low) / (self._high - self._low)

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        card, last = Box(x, y, *self._size), len(self._values) - 1
        plot = self._plot._replace(x=x + self._plot.x, y=y + self._plot.y)
        canvas.rounded(card, theme.BACKDROP)
        canvas.text(self._title, x + PADDING, y + 9, theme.LIST, theme.MUTED)
        canvas.clickable(self._title, card._replace(height=HEAD - 12), tip=self._meaning)
        draw_axis(canvas, plot, self._words(self._high), self._words(self._low))
        if self._low < 0 < self._high:
            zero = y + round(float(self._height_of(np.array(0))))
            canvas.fill(plot._replace(y=zero, height=1), theme.HOVERED)
        canvas.quads(self._quads, x, y)

        shown, foot = last, plot.bottom + 5
        if card.contains(*canvas.mouse) and canvas.mouse[1] >= y + HEAD - 12:
            shown = min(max(round((canvas.mouse[0] - plot.x) / plot.width * last), 0), last)
            day = self._when(int(self._days[shown]))
            at = round(plot.x + plot.width * shown / max(last, 1))
            canvas.fill(Box(at, plot.y, 1, plot.height), theme.MUTED)
            end = min(at + width_of(day, theme.TINY) / 2, plot.right)
            canvas.text_ending_at(day, end, foot, theme.TINY, theme.ACCENT)
            colour = theme.ACCENT
        else:
            at, colour = round(plot.right), theme.TEXT
            canvas.text(self._when(int(self._days[0])), plot.x, foot, theme.TINY, theme.MUTED)
            if last:
                day = self._when(int(self._days[-1]))
                canvas.text_ending_at(day, plot.right, foot, theme.TINY, theme.MUTED)
        level = y + float(self._height_of(self._values[shown]))
        canvas.fill(Box(at - 2, round(level) - 2, 5, 5), colour)
        figure = self._words(self._values[shown])
        canvas.text_ending_at(figure, card.right - PADDING, y + 7, theme.FIGURE, colour)

"""Small charts of the last day, beside the map while the town runs."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box, Colour
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.recent_figures import SAMPLE_MINUTES, RecentFigures
from citysim_app.ui.widgets.chart import axis_range, trace
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views import live_figures
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.live_figures import Pulse

SHORTEST_SPAN, LONGEST_SPAN = clock.HOUR, clock.DAY
# Hours of all residents together. A large city's charts are given a shorter past.
MOST_REPLAYED = 500_000
WIDTH, HEIGHT, FOOT, PADDING = 200, 53, 22, 10
PLOT = Box(PADDING, 25, WIDTH - 2 * PADDING, HEIGHT - 28)
COUNT = "{:,.0f}".format


class Series(NamedTuple):
    title: str
    meaning: str
    colour: Colour
    words: Callable[[float], str] = COUNT


def _dollars(cents: float) -> str:
    return f"${cents / 100:,.0f}"


SERIES = {
    "out": Series("Out of home", "Residents who are not at home", theme.LINK),
    "walking": Series("Walking", "Residents on their way somewhere", theme.LINK),
    "takings_cents": Series(
        "Spent today", "What residents have spent since last night", theme.GOOD, _dollars
    ),
    "mood": Series("Mean mood", "In points; 0 is even", theme.REFLECTION, "{:+z.1f}".format),
    "ill": Series("Ill", "Residents who are ill", theme.BAD),
}


class Drawn(NamedTuple):
    series: Series
    values: Array
    quads: Array


def _drawn(series: Series, values: Array, share_of_span: float) -> Drawn:
    low, high = axis_range(np.append(values, 0), least_step=1)
    plot = PLOT._replace(width=max(round(PLOT.width * share_of_span), 2))
    heights = plot.bottom - plot.height * (values - low) / (high - low)
    return Drawn(series, values, trace(heights, plot, series.colour))


class LiveCharts:
    """The samples are taken whether it is open or not. Those from before are worked out once it is."""

    def __init__(self, interface: Interface) -> None:
        self._play, self._overlays = interface.play, interface.scene.overlays
        self.samples = deque[Pulse](maxlen=LONGEST_SPAN // SAMPLE_MINUTES + 1)
        self._world: World | None = None
        self._branch = interface.play.city.branch.id
        self._drawn_for: object = None
        self._ticks: Array = np.empty(0)
        self._share_of_span = 1.0
        self._charts: list[Drawn] = []
        self._recent: RecentFigures | None = None
        self._lacks_the_past = True
        self.is_open = False
        self.box: Box | None = None

    def toggle(self) -> None:
        self.is_open = not self.is_open

    def update(self) -> None:
        world, samples = self._play.present, self.samples
        if world is not self._world:
            # A rewind shares its past with the branch that it left; a switch may not.
            branch = self._play.city.branch
            forked = branch.fork_tick * (branch.parent == self._branch)
            shared = world.tick if branch.id == self._branch else forked
            while samples and samples[-1].tick >= shared:
                samples.pop()
            self._world, self._branch, self._lacks_the_past = world, branch.id, True
            self.close()
        if not samples or world.tick // SAMPLE_MINUTES != samples[-1].tick // SAMPLE_MINUTES:
            samples.append(live_figures.take(world))
        if self.is_open and self._lacks_the_past:
            self._lacks_the_past = False
            self._play.when_free(partial(self._look_back, world))
        if self._recent and self._recent.is_done:
            earlier = [each for each in self._recent.samples if each.tick < samples[0].tick]
            self.samples, self._recent = deque([*earlier, *samples], samples.maxlen), None

    def _look_back(self, world: World) -> None:
        span = min(MOST_REPLAYED // max(world.population, 1) * clock.HOUR, LONGEST_SPAN)
        first, end = max(world.tick - span, 0), self.samples[0].tick

        def begin() -> None:
            self._recent = RecentFigures(self._play.city, first, end)

        if world is self._play.present and end - first >= SAMPLE_MINUTES:
            self._play.read_slowly("Looking back…", begin)

    def close(self) -> None:
        if self._recent:
            self._recent.stop()
        self._recent = None

    def _lay_out(self) -> None:
        world = self._play.world
        situation = (
            id(world),
            self.samples[0],
            self.samples[-1],
            self._overlays.chosen.get("story"),
            self._play.edits,
        )
        if situation == self._drawn_for:
            return
        table = dict(zip(Pulse._fields, np.array(self.samples).T, strict=True))
        last = self.samples[-1].tick
        first = max(self.samples[0].tick, last - LONGEST_SPAN)
        self._drawn_for, self._ticks = situation, np.append(np.arange(first, last, SAMPLE_MINUTES), last)
        share = self._share_of_span = min((last - first) / SHORTEST_SPAN, 1)
        self._charts = [
            _drawn(series, np.interp(self._ticks, table["tick"], table[name]), share)
            for name, series in SERIES.items()
        ]
        if (story := self._overlays.story) is not None:
            heard = live_figures.hearing_ticks(world, story)
            reach = np.append(heard.searchsorted(self._ticks[:-1], "right"), len(heard))
            knowing = Series("Know the story", Stories(world).text[story], theme.ACCENT)
            self._charts.append(_drawn(knowing, reach, share))

    def draw(self, canvas: Canvas, right: float, top: float) -> None:
        self.box = None
        if not (self.is_open and self.samples):
            return
        self._lay_out()
        self.box = box = Box(right - WIDTH, top, WIDTH, HEIGHT * len(self._charts) + FOOT)
        canvas.card("charts panel", box)
        last, length = len(self._ticks) - 1, max(PLOT.width * self._share_of_span, 1)
        pointed_at, shown = box.contains(*canvas.mouse), last
        if pointed_at:
            shown = min(max(round((canvas.mouse[0] - box.x - PLOT.x) / length * last), 0), last)
        for number, (series, values, quads) in enumerate(self._charts):
            y = top + number * HEIGHT
            canvas.note(series.title, box.x + PADDING, y + 7)
            colour = theme.ACCENT if pointed_at else theme.TEXT
            canvas.text_ending_at(series.words(values[shown]), right - PADDING, y + 5, theme.STRONG, colour)
            canvas.clickable(series.title, Box(box.x, y, WIDTH / 2, PLOT.y), tip=series.meaning)
            canvas.fill(Box(box.x + PLOT.x, y + PLOT.bottom, PLOT.width, 1), theme.RULE)
            canvas.quads(quads, box.x, y)
            if pointed_at:
                at = round(box.x + PLOT.x + length * shown / max(last, 1))
                canvas.fill(Box(at, y + PLOT.y, 1, PLOT.height), theme.TEXT)
        y, colour = box.bottom - FOOT + 2, theme.ACCENT if pointed_at else theme.MUTED
        since = "Looking back…" if self._recent else clock.time_text(int(self._ticks[0]))
        canvas.text(since, box.x + PADDING, y, theme.TINY, theme.MUTED)
        time = clock.time_text(int(self._ticks[shown]))
        canvas.text_ending_at(time, right - PADDING, y, theme.TINY, colour)

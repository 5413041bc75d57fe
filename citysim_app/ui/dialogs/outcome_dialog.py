"""“What came of it”: the town against one in which a story of the player's never happened."""

from collections.abc import Callable
from functools import partial

from citysim_app.engine.outcome import words
from citysim_app.engine.outcome.inquiry import METHOD, Outcome, longest_minutes
from citysim_app.engine.outcome.sifting import Figure
from citysim_app.lab.comparison import Series
from citysim_app.ui.dialogs.correction.compare_dialog import CHART_HEIGHT, COLOURS, Overlay
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.playing.outcome_job import OutcomeJob
from citysim_app.ui.widgets.page import LABEL_COLUMN, PANE_GAP, Page, Panes
from citysim_app.ui.widgets.prose import Link
from citysim_app.ui.widgets.words import duration, moment
from citysim_app.world.core import clock
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.state import wording
from citysim_app.world.views.story import Story

SPANS = 3 * HOUR, DAY, 3 * DAY
NAMES_SHOWN, FIGURES_SHOWN = 6, 5
VALUE_COLUMN, HEAD, FOOT = 72, 58, 34


class WhatCameOfIt(Dialog):
    title = "What came of it"
    size = 960, 612

    def __init__(self, interface: Interface, close: Action, *, story: int) -> None:
        super().__init__(interface, close)
        city = self._play.city
        self._story, self._job = Story(city.world, story), OutcomeJob(city, story)
        self._longest = min(city.tick - self._story.tick, longest_minutes(city.world))
        self._unfolded: set[object] = set()
        self._charted: Figure | None = None
        self._panes = Panes((1, self._people), (1, self._figures))

    def closed(self) -> None:
        self._job.stop()

    def _follow_for(self, minutes: int) -> None:
        self._job.stop()
        self._job, self._charted = OutcomeJob(self._play.city, self._story.id, minutes), None

    def _content(self, canvas: Canvas, area: Box) -> None:
        job, found = self._job, self._job.so_far
        canvas.text(f"“{self._story.text}”", area.x, area.y - 6, theme.STRONG, theme.ACCENT, area.width)
        body = Box(area.x, area.y + HEAD - 6, area.width, area.height - HEAD - FOOT + 6)
        if job.problem:
            canvas.paragraph(job.problem, body.x, body.y, body.width)
            return
        if found:
            span = f"{clock.date_text(found.tick)} to {clock.date_text(found.end_tick)}"
            left = self._spans(canvas, area.right, area.y + 14, found)
            canvas.note(f"From {span}. {found.note}", area.x, area.y + 20, left - area.x - 8)
        self._panes.draw(canvas, body, (id(found), id(self._charted), len(self._unfolded)))
        if found is None or found is not job.outcome:
            bar = Box(body.x + body.width / 2 + PANE_GAP / 2, body.y + 28, (body.width - PANE_GAP) / 2, 8)
            canvas.text("Playing the town again, with it and without…", bar.x, body.y, theme.BODY)
            canvas.bar(bar, job.share, theme.ACCENT)
            canvas.note("Closing this stops it. Your town is not touched.", bar.x, bar.y + 18)
        canvas.paragraph(METHOD, area.x, area.bottom - FOOT + 8, area.width, theme.SMALL, theme.MUTED)

    def _spans(self, canvas: Canvas, right: float, y: float, found: Outcome) -> float:
        """Gives their left edge."""
        spans = {f"First {duration(span).removeprefix('1 ')}": span for span in SPANS if span < self._longest}
        is_all = self._story.tick + self._longest == self._play.present.tick
        spans["Up to now" if is_all else f"First {duration(self._longest)}"] = self._longest
        left = x = right - sum(button_width(name) + 4 for name in spans) + 4
        shown = found.end_tick - found.tick
        nearest = min(spans.values(), key=lambda span: abs(span - shown))
        for name, span in spans.items():
            on = span == nearest and abs(span - shown) < 10
            x = canvas.button(name, x, y, partial(self._follow_for, span), on=on)
        return left

    def _leave_for(self, visit: Callable[[int], object], number: int) -> None:
        self._interface.close_dialogs()
        visit(number)

    def _links(self, text: str, people: tuple[int | None, ...] = ()) -> list[Link]:
        interface = self._interface
        visits = (partial(self._leave_for, visit) for visit in (interface.visit, interface.visit_place))
        known = [who for who in people if who is not None]
        return Mentions(self._play.present, next(visits), next(visits), known).within(text)

    def _names(
        self, page: Page, key: object, lead: str, residents: list[int], count: int, indent: int = 0
    ) -> None:
        text, links = lead, []
        shown = residents if key in self._unfolded else residents[:NAMES_SHOWN]
        for number, who in enumerate(shown):
            text += ", " if number else ": " * bool(lead)
            name = wording.full_name(self._play.present, who)
            links.append(
                Link(len(text), len(text + name), partial(self._leave_for, self._interface.visit, who))
            )
            text += name
        if shown and count > len(shown):
            more = f"{count - len(shown):,} more"
            text += f" and {more}"
            if len(residents) > len(shown):
                links.append(Link(len(text) - len(more), len(text), partial(self._unfolded.add, key)))
        page.text(text, links=links, indent=indent)

    def _people(self, page: Page) -> None:
        if not (found := self._job.so_far):
            return
        page.text(words.reach(found), font=theme.STRONG)
        if found.effects:
            page.heading("What it did")
        for number, effect in enumerate(found.effects):
            page.text(effect.text, theme.MUTED if effect.done else theme.TEXT, links=self._links(effect.text))
            if effect.done:
                self._names(page, number, words.response(effect), effect.residents, effect.count)
            page.gap(6)
        if found.followed:
            page.heading("What followed")
        for sequel in found.followed:
            page.text(sequel.text, label=moment(sequel.tick, found.end_tick), links=self._links(sequel.text))
        if found.arcs:
            page.heading("Who took it personally")
        for thread in found.arcs:
            page.text(thread.title, font=theme.STRONG, action=partial(self._interface.show_arc, thread.arc))
            for beat in thread.beats:
                links = self._links(beat.text, beat.residents)
                page.text(beat.text, label=moment(beat.tick, found.end_tick), links=links)
            if thread.alike_count:
                self._names(page, thread.title, "Likewise", thread.alike, thread.alike_count, LABEL_COLUMN)
            page.gap(6)

    def _figures(self, page: Page) -> None:
        if not (found := self._job.outcome):
            return
        if not (charted := self._charted or found.most_moved):
            page.text(words.NOTHING_MOVED, theme.MUTED)
            return
        series = Series(charted.chart_title, (charted.ticks, charted.ticks), charted.series)
        page.add(CHART_HEIGHT, Overlay(series, -1, int(page.width)).draw)
        for heading, figures in (
            ("What people did otherwise", found.conduct),
            ("Figures that moved", found.figures),
        ):
            if figures:
                page.heading(heading)
                self._values(page, ("With it", "Without"), theme.SMALL)
            is_whole = heading in self._unfolded or len(figures) <= FIGURES_SHOWN + 1
            for figure in figures if is_whole else figures[:FIGURES_SHOWN]:
                title, chart = words.title(figure, found), partial(setattr, self, "_charted", figure)
                with page.highlighted(figure is charted), page.clicking(title, chart, "Show it in the chart"):
                    page.text(title, links=self._links(title, (figure.resident,)), margin=2 * VALUE_COLUMN)
                    self._values(page, figure.words, theme.LIST)
                if figure.residents:
                    self._names(page, title, "", figure.residents, len(figure.residents), 14)
                page.gap(3)
            if not is_whole:
                page.text(f"{len(figures) - FIGURES_SHOWN} more", action=partial(self._unfolded.add, heading))

    def _values(self, page: Page, texts: tuple[str, str], font: theme.Font) -> None:
        def paint(canvas: Canvas, x: float, y: float) -> None:
            for text, colour, inset in zip(texts, COLOURS, (VALUE_COLUMN, 0), strict=True):
                canvas.text_ending_at(text, x + page.width - inset, y, font, colour)

        page.beside(paint)

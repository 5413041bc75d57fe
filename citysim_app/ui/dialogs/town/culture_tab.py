"""The town's expressions and customs, and starting new ones."""

from functools import partial
from typing import Literal

from citysim_app.ui.dialogs.town.tab import Tab, Visits
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.stepper import stepper
from citysim_app.ui.widgets.table import Cell, Column, Table
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import counted, sentence
from citysim_app.world.civic import culture
from citysim_app.world.commands import BeginCustom, CoinExpression
from citysim_app.world.commands.town import LONGEST_EXPRESSION
from citysim_app.world.core import clock
from citysim_app.world.rules.catalogue import Pastime
from citysim_app.world.state import wording

Use = Literal["greeting", "exclamation"]
USES: tuple[Use, ...] = ("greeting", "exclamation")
ROW, MOST_WAYS = 36, 200
EARLIEST_CUSTOM_HOUR = 6
COLUMNS = Column("Holders", 76, numeric=True), Column("Founder", 128), Column("Age", 72, numeric=True)
EXPRESSIONS, CUSTOMS = (Table(Column(title, 304), *COLUMNS) for title in ("Expressions", "Customs"))


class CultureTab(Tab):
    def __init__(self, play: Play, visits: Visits) -> None:
        super().__init__(play, visits)
        self._word = TextField("expression", "A word of their own", self._coin, longest=LONGEST_EXPRESSION)
        self._use = USES[0]
        self._outings = [play.world.rules.pastimes[number] for number in culture.outings(play.world)]
        self._weekday, self._hour = clock.weekday(play.world.tick + clock.DAY), culture.CUSTOM_HOUR
        self._outing = self._outings[0]
        self._choose_hour(self._hour)

    def _lay_out(self) -> Panes:
        return Panes((580, self._write_ways), (312, self._write_form))

    def _write_ways(self, page: Page) -> None:
        today, ways = clock.day_number(self._play.world.tick), self._town.ways
        for table, are_customs in ((EXPRESSIONS, False), (CUSTOMS, True)):
            table.heading(page)
            shown = [way for way in ways if (way.kind == "custom") == are_customs][:MOST_WAYS]
            for way in shown:
                colour, days = theme.TEXT if way.holders else theme.MUTED, today - clock.day_number(way.tick)
                table.row(
                    page,
                    Cell(sentence(way.text.removeprefix("the ").removeprefix("custom to ")), colour=colour),
                    Cell(f"{way.holders:,}" if way.holders else "Died out", colour=colour),
                    self._resident(way.founder),
                    Cell(counted(days, "day") if days else "New", colour=colour),
                )
            if not shown:
                page.note("None yet. They arise by themselves, or you can start one.")

    def _write_form(self, page: Page) -> None:
        play = self._play
        page.heading("Start something")
        if play.selected is None or play.selected not in play.world.living:
            page.text(
                "Select someone who lives in town, then come back here to give them an expression or a "
                "custom, and watch whether it spreads.",
                theme.MUTED,
            )
            return
        founder = wording.full_name(play.world, play.selected)
        page.text(f"It begins with {founder}, and others may take it up.")
        page.heading("An expression")
        page.buttons((use.capitalize(), partial(self._choose, "_use", use), use == self._use) for use in USES)
        page.add(ROW, partial(self._word_row, page.width))
        page.heading("A weekly custom")
        page.buttons(
            (sentence(outing.option), partial(self._choose_outing, outing), outing == self._outing)
            for outing in self._outings
        )
        page.gap(6)
        page.buttons(
            (name[:2], partial(self._choose, "_weekday", day), day == self._weekday)
            for day, name in enumerate(clock.WEEKDAYS)
        )
        page.add(ROW, partial(self._hour_row, page.width))

    def _word_row(self, width: float, canvas: Canvas, x: float, y: float) -> None:
        self._word.draw(canvas, x, y, width - 54)
        canvas.button("Coin", x + width - 48, y, self._coin, primary=True, tip="They start saying it")

    def _hour_row(self, width: float, canvas: Canvas, x: float, y: float) -> None:
        right = stepper(canvas, "Hour", x, y, self._hours, self._hour, self._choose_hour)
        canvas.text(clock.clock_text(self._hour * clock.HOUR), right + 6, y + 6)
        tip = "They keep this custom every week"
        canvas.button("Begin", x + width - 55, y, self._begin, primary=True, tip=tip)

    @property
    def _hours(self) -> range:
        first, last = self._outing.hours
        return range(max(first, EARLIEST_CUSTOM_HOUR), last)

    def _choose_outing(self, outing: Pastime) -> None:
        self._choose("_outing", outing)
        self._choose_hour(self._hour)

    def _choose_hour(self, hour: int) -> None:
        self._hour = min(max(hour, self._hours[0]), self._hours[-1])

    def _coin(self) -> None:
        if (resident := self._play.selected) is not None:
            self._do(CoinExpression(resident=resident, text=self._word.text, use=self._use))
            self._word.clear()

    def _begin(self) -> None:
        if (resident := self._play.selected) is not None:
            pastime = self._outing.key
            self._do(BeginCustom(resident=resident, pastime=pastime, weekday=self._weekday, hour=self._hour))

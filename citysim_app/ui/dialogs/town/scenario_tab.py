"""The world's scenario: what it is, its measures over time, its answers, and its latest happenings."""

from functools import cache, partial

import numpy as np

from citysim_app.scenarios import Scenario
from citysim_app.scenarios.beginning import ROLE
from citysim_app.scenarios.context import Plan, plans_of
from citysim_app.scenarios.measuring import EVERYONE
from citysim_app.scenarios.timing import minutes
from citysim_app.ui.dialogs.town.tab import Tab
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing import world_keeping
from citysim_app.ui.widgets.chart import Chart
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.residents import fields
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import staged
from citysim_app.world.views.population import Residents
from citysim_app.world.views.staged import Measured, Readings

ACROSS, GAP, CHART_HEIGHT, OPTION_COLUMN = 2, 8, 120, 200
MOST_CHARTS, MOST_GROUPS, MOST_NOTES, MOST_NAMED = 40, 24, 60, 3
LONGEST_TITLE = 30
COLOURS = (theme.LINK, theme.GOOD, theme.ACCENT, theme.REFLECTION)


@cache
def _built_in() -> list[Scenario]:
    return [Scenario.load(name) for name in Scenario.built_in()]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _share(value: float) -> str:
    return f"{value:.0%}"


def _group_words(group: str) -> str:
    words = sentence(": ".join(group.replace("_", " ").rsplit("=", 1)))
    return "Everyone" if group == EVERYONE else words[:LONGEST_TITLE]


def _chart(measure: str, ticks: Array, values: Array, colour: theme.Colour, width: int) -> Chart:
    name = sentence(measure.replace("_", " "))
    title = name if len(name) <= LONGEST_TITLE else f"{name[: LONGEST_TITLE - 1]}…"
    words = _share if ": " in measure and values.min() >= 0 and values.max() <= 1 else _number
    when = clock.time_text if ticks[-1] < 6 * clock.DAY else clock.date_text
    step = 1 if (values % 1 == 0).all() else 0.01
    shown, size = values.clip(-1e15, 1e15), (width, CHART_HEIGHT)
    return Chart(title, name, ticks, shown, words, colour, size, when=when, least_step=step)


def _write_answers(page: Page, world: World, name: str, listed: list[int]) -> None:
    """As they were when it was last settled."""
    table = Readings(world)
    rows = [np.flatnonzero(table.series == series)[-1] for series in listed]
    page.heading(f"{name.replace('_', ' ')}, at {clock.time_text(int(table.tick[rows].max()))}")
    for series, value in zip(listed, table.value[rows].tolist(), strict=True):
        if option := Measured(world).measure[series].partition(": ")[2]:
            page.add(19, partial(_draw_share, sentence(option.replace("_", " ")), value, page.width))
        else:
            page.text(f"On average {_number(value)}")


def _draw_share(option: str, share: float, width: float, canvas: Canvas, x: float, y: float) -> None:
    canvas.text(option, x, y, theme.LIST, theme.TEXT, OPTION_COLUMN - GAP)
    canvas.bar(Box(x + OPTION_COLUMN, y + 5, width - OPTION_COLUMN - 48, 7), share, theme.LINK)
    canvas.text_ending_at(_share(share), x + width, y, theme.LIST, theme.TEXT)


class ScenarioTab(Tab):
    _group = EVERYONE

    def _lay_out(self) -> Panes:
        return Panes((580, self._write_measures), (312, self._write_happenings))

    @property
    def _revision(self) -> object:
        world = self._play.world
        latest = len(Readings(world)), staged.notes(world, latest=MOST_NOTES)
        return id(world), world.tick // clock.HOUR, latest, self._group

    def _write_measures(self, page: Page) -> None:
        world = self._play.world
        if not (plans := plans_of(world)):
            self._write_choice(page)
            return
        self._write_heading(page, world, plans[0])
        groups = list(dict.fromkeys([EVERYONE, *Measured(world).group]))[:MOST_GROUPS]
        shown = self._group if self._group in groups else EVERYONE
        if len(groups) > 1:
            page.buttons(
                (_group_words(group), partial(self._choose, "_group", group), group == shown)
                for group in groups
            )
        listed = np.intersect1d(np.flatnonzero(Measured(world).group == shown), Readings(world).series)
        answers: dict[str, list[int]] = {name: [] for plan in plans for name in plan.spec.askings}
        charted: list[int] = []
        for series in listed.tolist():
            answers.get(Measured(world).measure[series].partition(": ")[0], charted).append(series)
        self._write_charts(page, world, charted)
        for name, theirs in answers.items():
            if theirs:
                _write_answers(page, world, name, theirs)
        if not len(listed):
            page.note("Nothing has been measured yet. Run the clock.")

    def _write_charts(self, page: Page, world: World, listed: list[int]) -> None:
        step, table = int(page.width + GAP) // ACROSS, Readings(world)
        measures, charts = Measured(world).measure, []
        for number, series in enumerate(listed[:MOST_CHARTS]):
            rows, colour = table.series == series, COLOURS[number // ACROSS % len(COLOURS)]
            charts.append(_chart(measures[series], table.tick[rows], table.value[rows], colour, step - GAP))
        page.grid(CHART_HEIGHT + GAP, ACROSS, step, (chart.draw for chart in charts))
        if len(listed) > MOST_CHARTS:
            page.note(f"These are the first {MOST_CHARTS}. `citysim scenario results` has them all.")

    def _write_heading(self, page: Page, world: World, plan: Plan) -> None:
        spec, end = plan.spec, plan.start_tick + minutes(plan.spec.length)
        page.text(spec.title or sentence(spec.name), font=theme.STRONG)
        if spec.description:
            page.text(spec.description)
        page.note(f"Its usual length {'is' if world.tick < end else 'was'} up at {clock.date_text(end)}.")
        page.gap(8)

    def _write_choice(self, page: Page) -> None:
        page.text("This town has no scenario. Each of these begins in a new town, and this one is saved.")
        page.gap(8)
        for scenario in _built_in():
            begin = partial(self._play.when_free, partial(world_keeping.new_town, self._play, scenario))
            page.card(scenario.title, scenario.description, begin)

    def _write_roles(self, page: Page, world: World) -> None:
        codes, roles = fields.coded(world, ROLE)
        if roles:
            page.heading("Roles")
        for code, role in enumerate(roles[:MOST_GROUPS]):
            members = np.flatnonzero((codes == code) & Residents(world).present).tolist()
            page.text(f"{sentence(role.replace('_', ' '))}: {len(members):,}")
            if len(members) <= MOST_NAMED:
                page.links(
                    (wording.full_name(world, who), partial(self._visits.resident, who)) for who in members
                )

    def _write_happenings(self, page: Page) -> None:
        world, notes = self._play.world, staged.notes(self._play.world, latest=MOST_NOTES)
        if not plans_of(world):
            page.heading("Your own")
            page.note(
                "Write a scenario as one TOML file, and make a town of it with citysim new --scenario FILE."
            )
            return
        self._write_roles(page, world)
        page.heading("Latest happenings")
        for tick, who, text, by_model in reversed(notes):
            time = clock.time_text(tick)
            if who is not None:
                page.link(wording.full_name(world, who), partial(self._visits.resident, who), label=time)
            page.text(f"“{text}”" if by_model else text, label=time if who is None else " ")
            page.gap(4)
        if not notes:
            page.note("None yet.")

"""The mayor, the levers of policy, elections and movements; and how fast fate and the years come."""

from functools import partial

from citysim_app.ui.dialogs.town.tab import Tab
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.stepper import stepper
from citysim_app.ui.widgets.table import Cell, Column, Table, signed_money
from citysim_app.ui.widgets.words import counted
from citysim_app.world.commands import Configure, SetPolicy
from citysim_app.world.rules.catalogue import Lever
from citysim_app.world.state import wording
from citysim_app.world.views.town import Policy, Town

ROW, CONTROL_X = 37, 156
YEAR_LENGTHS = (4, 8, 12, 16, 28, 56, 84, 112, 168, 224, 365)
STORYTELLERS = {
    "off": "No random events, and nothing is paced",
    "calm": "Stirs a quiet town and lets a troubled one breathe, with an event now and then",
    "eventful": "Stirs twice as much, with events on most days",
}
CANDIDATES = Table(Column("Candidate", 146), Column("Promises to", 174), Column("Votes", 50, numeric=True))
MOVEMENTS = Table(Column("Movement to", 190), Column("Members", 88, numeric=True), Column("Mean opinion", 92))


def settings_of(lever: Lever) -> list[int]:
    return sorted({0, *range(lever.least, lever.most + 1, lever.step), lever.most})


class GovernmentTab(Tab):
    def _lay_out(self) -> Panes:
        return Panes((522, self._write_levers), (370, self._write_politics))

    def _write_levers(self, page: Page) -> None:
        page.heading("Policies")
        for lever, policy in zip(self._play.world.rules.levers, self._town.policies, strict=True):
            page.add(ROW, partial(self._lever_row, lever, policy, page.width))
        page.note("A lever that you move is pinned: no mayor can move it until you hand it back.")
        page.gap(10)
        page.heading("This world")
        page.add(ROW, self._storyteller_row)
        page.add(ROW, self._year_row)
        page.note("People age by the year, so in short years generations pass in a sitting.")

    def _set(self, lever: str, value: int | None) -> None:
        self._do(SetPolicy(lever=lever, value=value))

    def _configure(self, constant: str, value: str | int) -> None:
        self._do(Configure(constants={constant: value}))

    def _lever_row(
        self, lever: Lever, policy: Policy, width: float, canvas: Canvas, x: float, y: float
    ) -> None:
        colour, choose = theme.ACCENT if policy.pinned else theme.TEXT, partial(self._set, lever.key)
        canvas.text(lever.label, x, y + 6, colour=colour, width=CONTROL_X - 6)
        left = x + CONTROL_X
        if lever.most == 1:
            for value, label in enumerate(("Off", "On")):
                name, tip = f"{lever.label} {label.lower()}", "Set it, and pin it there"
                on = value == policy.value
                left = canvas.button(name, left, y, partial(choose, value), label=label, on=on, tip=tip)
        else:
            left = stepper(canvas, lever.label, left, y, settings_of(lever), policy.value, choose)
            canvas.text(policy.text, left + 6, y + 7, theme.LIST, colour)
        if policy.pinned:
            name, tip = f"{lever.label} hand back", "Pinned by you. Let the mayor move it again"
            canvas.button(name, x + width - 84, y, partial(choose, None), label="Hand back", tip=tip)

    def _storyteller_row(self, canvas: Canvas, x: float, y: float) -> None:
        canvas.text("Storyteller", x, y + 6)
        x, now = x + CONTROL_X, self._play.world.rules.constants.storyteller
        for mode, tip in STORYTELLERS.items():
            choose = partial(self._configure, "storyteller", mode)
            name = f"Storyteller {mode}"
            x = canvas.button(name, x, y, choose, label=mode.capitalize(), tip=tip, on=mode == now)

    def _year_row(self, canvas: Canvas, x: float, y: float) -> None:
        canvas.text("Length of a year", x, y + 6)
        days = self._play.world.rules.constants.days_per_year
        choose = partial(self._configure, "days_per_year")
        x = stepper(canvas, "Year", x + CONTROL_X, y, YEAR_LENGTHS, days, choose)
        canvas.text(counted(days, "day"), x + 6, y + 7, theme.LIST)

    def _write_politics(self, page: Page) -> None:
        town = self._town
        page.heading("Town hall")
        if town.mayor is None:
            page.fact("Mayor", "Nobody, until the next election")
        else:
            name = wording.full_name(self._play.world, town.mayor)
            page.fact("Mayor", name, action=partial(self._visits.resident, town.mayor))
        treasury = signed_money(town.treasury_cents)
        page.fact("Treasury", treasury.text, treasury.colour)
        page.gap(8)
        self._write_election(page, town)
        page.gap(10)
        MOVEMENTS.heading(page)
        for movement in town.movements:
            members = Cell(f"{movement.members:,}", colour=theme.ACCENT if movement.members else theme.MUTED)
            MOVEMENTS.row(page, movement.demand.capitalize(), members)
            page.balance(movement.mean_opinion)
        page.note("Opinion is of the grievance, among all adults.")

    def _write_election(self, page: Page, town: Town) -> None:
        candidates = sorted(town.candidates, key=lambda candidate: -candidate.votes)
        page.heading("Election under way" if town.election_under_way else "The last election")
        if not candidates:
            page.note(
                "Nobody has come forward yet." if town.election_under_way else "No votes have been cast."
            )
            return
        page.gap(-10)
        CANDIDATES.heading(page)
        for each in candidates:
            CANDIDATES.row(page, self._resident(each.resident), each.promise, f"{each.votes:,}")

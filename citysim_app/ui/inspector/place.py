"""What the inspector says about a place."""

from functools import partial

from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.inspector.header import BESIDE_PORTRAIT
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.page import FACT_COLUMN, LABEL_COLUMN, Page
from citysim_app.ui.widgets.table import signed_money
from citysim_app.ui.widgets.words import counted, moment, sentence
from citysim_app.world.core import clock
from citysim_app.world.state.wording import money
from citysim_app.world.views.money import Firm
from citysim_app.world.views.place import Place
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.town import Town

MOST_FACES, MOST_NAMES, MOST_ENTRIES = 16, 60, 40


class Premises(Section):
    def draw_header(self, canvas: Canvas, place: Place, x: float, y: float, width: float) -> float:
        """Returns the y below it."""
        sheet, left, room, status = art.load(), x + BESIDE_PORTRAIT, width - BESIDE_PORTRAIT, place.status
        canvas.rounded(Box(x, y, 66, 70), theme.RAISED)
        icon = sheet.sprites[f"icon_{sheet.icon_for(place.kind, 'town')}"]
        canvas.picture(Box(x + 9, y + 11, 48, 48), icon)
        font = theme.TITLE if width_of(place.name, theme.TITLE) <= room - 44 else theme.FIGURE
        canvas.text(place.name, left, y + 2, font, width=room - 44)
        canvas.text(place.kind.replace("_", " ").capitalize(), left, y + 30, theme.LIST, theme.MUTED, room)
        colour = theme.GOOD if status == "open" else theme.BAD
        canvas.text(sentence(status), left, y + 49, theme.STRONG, colour, room)
        return y + 78

    def write_overview(self, place: Place, page: Page) -> None:
        if not place.standing:
            page.note("Nothing stands here now. A rewind brings it back.")
            return
        self._events(page, place)
        present = place.present
        page.fact("Hours", sentence(place.hours))
        page.fact("Here now", f"{len(present):,}, with room for {place.capacity:,}")
        page.gap(2)
        self._faces(page, present[:MOST_FACES])
        if place.foul_air:
            page.meter("Foul air", place.foul_air, theme.BAD)
        if firm := place.firm:
            self._firm(page, firm)
        if place.rent_cents is not None:
            self._home(page, place, place.rent_cents)

    def _events(self, page: Page, place: Place) -> None:
        town, labels = Town(self._world), {kind.key: kind.label for kind in self._world.rules.events}
        under_way = [each for each in town.under_way if each.place == place.id]
        agenda = [each for each in town.agenda if each.place == place.id]
        lines = [
            f"{labels[each.kind]}, until {clock.time_text(each.tick + each.minutes)}" for each in under_way
        ]
        lines += [f"{labels[each.kind]} is planned for {clock.date_text(each.tick)}" for each in agenda]
        for line in lines:
            page.text(line, theme.ACCENT, theme.STRONG)
            page.gap(4)

    def _home(self, page: Page, place: Place, rent_cents: int) -> None:
        members = place.members
        page.heading("Home")
        if place.owner is None:
            page.fact("Owner", "The town")
        else:
            self._people(page, "Owner", [place.owner])
        page.fact("Rent", f"{money(rent_cents)} a bed a night")
        if place.owner in members:
            page.note("The owner's household pays none", FACT_COLUMN)
            page.gap(2)
        page.fact("Beds", f"{place.beds:,}, for {counted(len(members), 'resident')}")
        page.gap(2)
        self._faces(page, members[:MOST_FACES])
        page.gap(6)
        move_in, tip = partial(self._interface.run, "move_in"), self._interface.tip("move_in")
        page.buttons([("Move a household in", move_in, False, tip)])

    def _firm(self, page: Page, firm: Firm) -> None:
        page.heading(f"Firm, selling {firm.good.replace('_', ' ')}")
        if firm.on_strike:
            page.text("The staff are on strike", theme.BAD, theme.STRONG)
        profit = signed_money(firm.profit_last_week_cents)
        sales = "Week's sales", f"{firm.sold_last_week:,}", theme.TEXT
        page.figures([sales, ("Profit", profit.text, profit.colour)])
        page.gap(4)
        self._people(page, "Owner", [firm.owner])
        page.fact("Price", money(firm.price_cents))
        page.fact("Stock", f"{firm.stock:,}")
        page.fact("Wage", f"{money(firm.wage_cents)} a day")
        page.fact("Staff", f"{firm.staff:,}")
        page.fact("Vacancies", f"{firm.vacancies:,}", theme.ACCENT if firm.vacancies else theme.TEXT)
        page.fact("Cash", money(firm.cash_cents))
        page.fact("Debt", money(firm.debt_cents), theme.BAD if firm.debt_cents else theme.TEXT)
        if firm.filtered:
            page.fact("Smoke filters", "Fitted", theme.GOOD)

    def write_people(self, place: Place, page: Page) -> None:
        here = f" at {place.name}", f" in {place.name}"
        for heading, residents in (
            ("Here now", place.present),
            ("Living here" if place.beds else "Working or studying here", place.members),
        ):
            if residents:
                page.heading(f"{heading}: {len(residents):,}")
            for who in (Resident(self._world, resident) for resident in residents[:MOST_NAMES]):
                doing = who.doing.removesuffix(here[0]).removesuffix(here[1])
                detail = sentence(doing) if heading == "Here now" else f"{who.age}, {who.occupation}"
                self._person(page, who.id, detail)
            if len(residents) > MOST_NAMES:
                page.note(f"and {len(residents) - MOST_NAMES:,} more")
        if not page.rows:
            page.note("Nobody is here, and nobody lives or works here.")

    def write_history(self, place: Place, page: Page) -> None:
        world = self._world
        for entry in place.news(MOST_ENTRIES):
            links = self._mentions(entry.residents, [place.id]).within(entry.text)
            page.text(entry.text, label=moment(entry.tick, world.tick), links=links)
            if entry.known_by is not None:
                page.note(f"A story, known by {entry.known_by:,}", LABEL_COLUMN)
            page.gap()
        if not page.rows:
            page.note("Nothing of note has happened here, and no story is told of it.")

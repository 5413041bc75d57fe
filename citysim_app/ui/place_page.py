"""What the inspector says about a place."""

from citysim_app.ui import theme
from citysim_app.ui.page import FACT_COLUMN, Page
from citysim_app.ui.resident_pages import ResidentPages
from citysim_app.ui.table import signed_money
from citysim_app.ui.words import counted, sentence
from citysim_app.world.money_views import Firm
from citysim_app.world.place_view import Place
from citysim_app.world.wording import money

MOST_NAMES = 120


def write_place(people: ResidentPages, place: Place, page: Page) -> None:
    page.text(sentence(place.status), theme.GOOD if place.status == "open" else theme.BAD, theme.STRONG)
    if not place.standing:
        return
    present, members = place.present, place.members
    page.gap(2)
    page.text(f"Hours: {place.hours}", font=theme.BODY)
    page.text(f"{len(present)} here, room for {place.capacity}", font=theme.BODY)
    page.gap(6)
    page.meter("Foul air", place.foul_air, theme.BAD)
    if firm := place.firm:
        _write_firm(people, firm, page)
    if place.rent_cents is not None:
        page.heading("Home")
        if place.owner is None:
            page.fact("Owner", "The town")
        else:
            people.facts(page, "Owner", [place.owner])
        page.fact("Rent", f"{money(place.rent_cents)} a bed a night")
        if place.owner in members:
            page.note("The owner's household pays none", FACT_COLUMN)
            page.gap(2)
        page.fact("Beds", f"{place.beds:,}, for {counted(len(members), 'resident')}")
    people.names(page, "Here now", present[:MOST_NAMES])
    people.names(page, "Living here" if place.beds else "Based here", members[:MOST_NAMES])


def _write_firm(people: ResidentPages, firm: Firm, page: Page) -> None:
    page.heading(f"Firm, selling {firm.good.replace('_', ' ')}")
    if firm.on_strike:
        page.text("The staff are on strike", theme.BAD, theme.STRONG)
    people.facts(page, "Owner", [firm.owner])
    page.fact("Price", money(firm.price_cents))
    page.fact("Stock", f"{firm.stock:,}")
    page.fact("Wage", f"{money(firm.wage_cents)} a day")
    page.fact("Staff", f"{firm.staff:,}")
    page.fact("Vacancies", f"{firm.vacancies:,}", theme.ACCENT if firm.vacancies else theme.TEXT)
    page.fact("Sold last week", f"{firm.sold_last_week:,}")
    profit = signed_money(firm.profit_last_week_cents)
    page.fact("Profit last week", profit.text, profit.colour)
    page.fact("Cash", money(firm.cash_cents))
    page.fact("Debt", money(firm.debt_cents), theme.BAD if firm.debt_cents else theme.TEXT)
    if firm.filtered:
        page.fact("Smoke filters", "Fitted", theme.GOOD)

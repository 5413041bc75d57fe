"""What a resident knows and holds, how they live, and their money."""

from citysim_app.ui.drawing import theme
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.page import FACT_COLUMN, LABEL_COLUMN, Page
from citysim_app.ui.widgets.words import counted, moment, sentence
from citysim_app.world.residents import demeanour
from citysim_app.world.state import wording
from citysim_app.world.views.resident import Known, Resident
from citysim_app.world.views.story import Story

ORIGINS = {"event": "At first hand", "news": "From the news", "goal": "A private goal"}


class Circumstances(Section):
    def write_beliefs(self, who: Resident, page: Page) -> None:
        page.heading("Knows")
        mentions = self._known_to(who.id)
        for known in reversed(knowledge := who.knowledge):
            self._known(page, known, mentions)
        if not knowledge:
            page.note("No news yet.")
        page.heading("Opinions")
        if not who.opinions:
            page.note("Too young to have any.")
        for topic, opinion in who.opinions.items():
            page.text(sentence(topic), margin=96)
            page.balance(opinion)
            page.gap(2)

    def _known(self, page: Page, known: Known, mentions: Mentions) -> None:
        world = self._world
        page.text(known.text, label=moment(known.tick, world.tick), links=mentions.within(known.text))
        if known.heard_from is None:
            origin = ORIGINS.get(Story(world, known.story).kind, "A private memory")
        else:
            origin = f"From {wording.full_name(world, known.heard_from)}"
        text = f"{origin}. Believes it {known.belief}%" + ", and passes it on" * known.retells
        page.note(text, LABEL_COLUMN, mentions.within(text))
        page.gap()

    def write_life(self, who: Resident, page: Page) -> None:
        if who.present:
            page.meter("Health" + " (unwell)" * who.ill, who.health, theme.BAD if who.ill else theme.GOOD)
        page.meter("Skill", who.skill, theme.LINK)
        page.meter("Standing", who.standing, theme.REFLECTION)
        page.gap()
        self._place(page, "Home" if who.present else "Last home", who.home)
        if who.workplace is not None:
            self._place(page, "School" if who.job == "pupil" else "Work", who.workplace)
        self._people(page, "Partner", [] if who.partner is None else [who.partner])
        self._people(page, "Parents", who.parents)
        self._people(page, "Children", who.children)
        self._people(page, "Lives with", who.housemates if who.present else [])
        if who.movement:
            page.fact("Campaigns to", who.movement, theme.ACCENT)
        page.heading("Character")
        page.text(sentence(who.manner))
        for trait, score in who.trait_scores.items():
            page.meter(trait.capitalize(), score, theme.MUTED)
        if ways := who.ways:
            page.heading("Ways")
            for way in ways:
                page.text(sentence(way))
        if who.present:
            page.heading("Routine")
            for line in who.schedule:
                page.text(line)
        for private in (False, True):
            for field, text in who.fields(private=private).items():
                if field != demeanour.FIELD:
                    page.heading(field + " (private)" * private)
                    page.text(text)

    def write_money(self, who: Resident, page: Page) -> None:
        if (money := who.money) is None:
            return
        left = money.income_cents - money.rent_cents - money.food_cents
        page.money([("Worth", money.wealth_cents), ("Spare a day", left)])
        page.gap(4)
        wage = f"{wording.money(money.wage_cents)} a day, before tax"
        page.fact("Own wage", wage if money.wage_cents else "None")
        for number, place in enumerate(money.owns):
            self._place(page, "Owns" * (number == 0), place)
        page.heading(f"Household of {money.household_size}")
        page.fact("Income", f"{wording.money(money.income_cents)} a day, after tax")
        for label, cents in (("Rent", money.rent_cents), ("Food", money.food_cents)):
            page.fact(label, f"{wording.money(cents)} a day" if cents else "None")
        meals = money.meals_in_larder
        page.fact("Larder", counted(meals, "meal"), theme.TEXT if meals else theme.BAD)
        page.gap()
        page.fact("Cash", wording.money(money.cash_cents))
        page.fact("In the bank", wording.money(money.deposit_cents))
        for label, cents in (("Loan", money.loan_cents), ("Rent arrears", money.arrears_cents)):
            page.fact(label, wording.money(cents) if cents else "None", theme.BAD if cents else theme.TEXT)
        for debt in (each for each in who.concerns if each.kind in ("debt", "owed")):
            links = self._mentions([debt.other or 0]).within(debt.text)
            page.text(debt.text, indent=FACT_COLUMN, label="Between friends", links=links)

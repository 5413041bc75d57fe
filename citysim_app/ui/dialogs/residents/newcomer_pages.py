"""Choosing a newcomer's job, and their ties to people in town."""

from functools import partial

from citysim_app.engine.city import City
from citysim_app.ui.dialogs.residents.draft import Draft
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas, button_width
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.resident_card import add_card
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.commands import Tie
from citysim_app.world.rules.catalogue import ADULT_AGE, SCHOOL_AGE
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import newcomers

MOST_WORKPLACES, MOST_CONSIDERED, MOST_LISTED = 30, 300, 40


def write_job(world: World, draft: Draft, page: Page) -> None:
    if not draft.can_work:
        age = draft.shown_age
        days = "are retired" if age >= ADULT_AGE else "go to school" if age >= SCHOOL_AGE else "stay at home"
        page.text(f"At {age}, they {days}.")
        return

    def choose(job: str, workplace: int | None = None) -> None:
        draft.job, draft.workplace = job, workplace

    def button(job: str, label: str, has_room: bool, canvas: Canvas, x: float, y: float) -> None:
        tip = "" if has_room else "No workplace has room for one more"
        canvas.button(label, x, y, partial(choose, job), on=job == draft.job, enabled=has_room, tip=tip)

    openings = newcomers.openings(world)
    jobs = [("", "Looks for work", True), *((job, sentence(job), bool(at)) for job, at in openings.items())]
    page.flow(34, 4, ((button_width(job[1]), partial(button, *job)) for job in jobs))
    if draft.job:
        page.heading("Workplace")
        places = [None, *openings[draft.job][:MOST_WORKPLACES]]
        names = ["Nearest to home" if at is None else wording.place_name(world, at) for at in places]
        page.buttons(
            (name, partial(choose, draft.job, at), at == draft.workplace)
            for name, at in zip(names, places, strict=True)
        )


def write_ties(city: City, draft: Draft, kind: str, query: str, page: Page) -> None:
    """Those who could be of that kind come first. The others say why not."""
    world, tied = city.world, {tie.resident for tie in draft.ties}
    for tie in draft.ties:
        who = city.resident(tie.resident)
        reason = tie.obstacle(world, draft.shown_age)
        text = f"{who.name}, {who.age}" + f": {reason}" * bool(reason)
        page.text(text, theme.BAD if reason else theme.TEXT, label=sentence(tie.kind), margin=60)
        page.beside(partial(_remove_link, draft, tie), page.width - 50)
        page.gap()
    found = [Tie(kind=kind, resident=who) for who in city.search(query)[:MOST_CONSIDERED] if who not in tied]
    reasons = {tie: tie.obstacle(world, draft.shown_age) for tie in found}
    page.heading(f"Click their {kind}" if found else "Nobody matches")
    for tie in sorted(found, key=lambda tie: bool(reasons[tie]))[:MOST_LISTED]:
        who, add = city.resident(tie.resident), partial(_add, world, draft, tie)
        if reasons[tie]:
            add_card(page, world, who, f"{sentence(reasons[tie])}.", add, theme.BAD)
        else:
            add_card(page, world, who, f"{sentence(who.manner)}.", add)
    if len(found) > MOST_LISTED:
        page.note("Search to find the others.")


def _remove_link(draft: Draft, tie: Tie, canvas: Canvas, x: float, y: float) -> None:
    canvas.link("Take off", x, y + 1, partial(_remove, draft, tie), theme.SMALL)


def _remove(draft: Draft, tie: Tie) -> None:
    draft.ties = [other for other in draft.ties if other != tie]


def _add(world: World, draft: Draft, tie: Tie) -> None:
    tie.check(world, draft.name.text.strip() or "this person", draft.shown_age)
    _remove(draft, tie)
    draft.ties.append(tie)

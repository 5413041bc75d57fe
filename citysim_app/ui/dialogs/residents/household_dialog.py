"""Creating a resident, or a whole household, who then move to town."""

from functools import partial

from citysim_app.engine.favourites import MOST_FAVOURITES, favourites, toggle_favourite
from citysim_app.ui.dialogs.residents import newcomer_pages, persona_forms
from citysim_app.ui.dialogs.residents.draft import Draft
from citysim_app.ui.dialogs.residents.goal_form import write_goals
from citysim_app.ui.dialogs.residents.persona_forms import PREVIEW_WIDTH
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Action, Canvas
from citysim_app.ui.drawing.lettering import wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.stepper import stepper
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.commands import old_ties
from citysim_app.world.founding.roster import LARGEST_HOUSEHOLD
from citysim_app.world.residents import demeanour
from citysim_app.world.rules.catalogue import ADULT_AGE, TRAITS
from citysim_app.world.state import wording
from citysim_app.world.views.ground import Places
from citysim_app.world.views.lives import orders

LIST_WIDTH, LABEL_WIDTH, ROW = 190, 84, 36
USUAL_SCORE = 50
TABS = "Who", "Looks", "Job", "Manner", "Goal", "Ties"
SCORES = range(0, 101, 10)
SEXES = {"By name": None, "Female": True, "Male": False}


class Household(Dialog):
    title = "Create a household"
    size = 940, 580

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._couple = True
        self._drafts = [Draft(self._move_in)]
        self._draft = self._drafts[0]
        self._tab, self._tie_kind = TABS[0], "friend"
        self._query = TextField("whom", "A name, a job, or such as age > 60", lambda: None, longest=80)
        self.field = self._draft.name
        place = self._play.selected_place
        self._offered = place if place is not None and Places(self._play.world).beds[place] else None
        self._home = self._offered

    def _show(self, canvas: Canvas, draft: Draft) -> None:
        self._draft = draft
        self._turn_to(canvas, self._tab)

    def _turn_to(self, canvas: Canvas, tab: str) -> None:
        self._tab = tab
        self._scroller.to_top()
        canvas.focus = next(iter(self._fields()), None)

    def _fields(self) -> tuple[TextField, ...]:
        draft = self._draft
        return {"Who": draft.fields, "Manner": (draft.manner,), "Ties": (self._query,)}.get(self._tab, ())

    def _add(self, canvas: Canvas) -> None:
        self._drafts.append(Draft(self._move_in))
        self._drafts[-1].name.hint = "A given name alone takes the family's name"
        self._tab = TABS[0]
        self._show(canvas, self._drafts[-1])

    def _remove(self, canvas: Canvas) -> None:
        self._drafts.remove(self._draft)
        self._show(canvas, self._drafts[-1])

    def _move_in(self) -> None:
        play, people, shown = self._play, [], (self._draft, self._tab)
        # If one is refused, theirs is the form left showing.
        for turn, draft in enumerate(self._drafts):
            self._draft, self._tab = draft, TABS[0]
            people.append(draft.newcomer(play.city.world, turn))
        (self._draft, self._tab), first = shown, play.city.world.population
        play.change(partial(play.city.move_in, people, home=self._home, couple=self._couple))
        self._close()
        if len(chosen := favourites(play.city)) < MOST_FAVOURITES and first not in chosen:
            play.change(partial(toggle_favourite, play.city, first))
        self._interface.visit(first)
        who = play.city.resident(first)
        family = f"{who.name} has" if len(people) == 1 else f"{who.name} and {len(people) - 1} more have"
        waits = any(person.goal for person in people) and not play.thinking.ready
        note = " A goal in your own words waits for a model to read it." * waits
        play.tell(f"{family} moved to {wording.place_name(play.world, who.home)}.{note}")

    def _content(self, canvas: Canvas, area: Box) -> None:
        # A refusal may have turned to another's form.
        if canvas.focus and canvas.focus not in self._fields():
            self._turn_to(canvas, self._tab)
        self._members(canvas, area._replace(width=LIST_WIDTH))
        canvas.fill(Box(area.x + LIST_WIDTH + 14, area.y, 1, area.height - 48), theme.RULE)
        left = LIST_WIDTH + 30
        middle = Box(area.x + left, area.y, area.width - left - PREVIEW_WIDTH - 24, 26)
        canvas.tabs(TABS, self._tab, middle, partial(self._turn_to, canvas), theme.STRONG)
        shown = self._draft.shown_looks(self._play.world, self._drafts.index(self._draft))
        self._page(canvas, middle._replace(y=area.y + 40, height=area.height - 84), shown)
        self._summary(canvas, Box(area.right - PREVIEW_WIDTH, area.y, PREVIEW_WIDTH, area.height - 44), shown)
        self._footer(canvas, area._replace(y=area.bottom - BUTTON_HEIGHT))

    def _page(self, canvas: Canvas, area: Box, shown: dict[str, str]) -> None:
        draft, world = self._draft, self._play.world
        if self._tab == "Who":
            self._form(canvas, area)
        elif self._tab == "Looks":
            persona_forms.looks_form(canvas, area, shown, draft.shown_age, draft.looks.__setitem__)
        elif self._tab == "Manner":
            persona_forms.manner_form(canvas, area, draft.manner, draft.shown_age)
        elif self._tab == "Job":
            key: object = draft, draft.shown_age, draft.job, draft.workplace
            self._scroller.draw(canvas, area, partial(newcomer_pages.write_job, world, draft), key)
        elif self._tab == "Goal":
            key = draft, draft.shown_age, draft.long_goal, len(self._drafts), self._couple, tuple(draft.ties)
            self._scroller.draw(canvas, area, self._goals, key)
        else:
            self._ties(canvas, area)

    def _goals(self, page: Page) -> None:
        draft, world = self._draft, self._play.world
        pair = [each for each in self._drafts if each.shown_age >= ADULT_AGE][:2] * self._couple
        partnered = (len(pair) == 2 and draft in pair) or any(tie.kind == "partner" for tie in draft.ties)
        obstacle = partial(
            orders.newcomers_goal_obstacle,
            world,
            age=draft.shown_age,
            partnered=partnered,
            alone=len(self._drafts) == 1,
        )
        write_goals(page, world, obstacle, draft.choose_goal, draft.long_goal)

    def _ties(self, canvas: Canvas, area: Box) -> None:
        draft, kinds = self._draft, {sentence(kind): kind for kind in old_ties.KINDS}
        canvas.options(kinds, self._tie_kind, area.x, area.y, partial(setattr, self, "_tie_kind"))
        self._query.draw(canvas, area.x, area.y + ROW, area.width)
        write = partial(newcomer_pages.write_ties, self._play.city, draft, self._tie_kind, self._query.text)
        key = draft, draft.shown_age, self._tie_kind, self._query.text, tuple(draft.ties)
        below = area._replace(y=area.y + 2 * ROW + 6, height=area.height - 2 * ROW - 6)
        self._scroller.draw(canvas, below, write, key)

    def _summary(self, canvas: Canvas, area: Box, shown: dict[str, str]) -> None:
        draft, world = self._draft, self._play.world
        y = persona_forms.preview(canvas, area.x, area.y, shown, draft.shown_age) + 10
        at = "" if draft.workplace is None else f" at {wording.place_name(world, draft.workplace)}"
        lines = [
            (draft.job + at) * draft.can_work,
            demeanour.wording(draft.manner.text.strip(), draft.shown_age),
        ]
        goal, detail = draft.long_goal
        lines += [
            f"goal: {each.text}" + f" ({detail})" * bool(detail)
            for each in orders.long_goals(world)
            if each.key == goal
        ]
        lines += [f"{tie.kind}: {wording.full_name(world, tie.resident)}" for tie in draft.ties]
        for text in filter(None, lines):
            if y + len(wrapped(text, theme.SMALL, area.width)) * theme.SMALL.line_height <= area.bottom:
                y = canvas.paragraph(sentence(text), area.x, y, area.width, theme.SMALL) + 5

    def _members(self, canvas: Canvas, area: Box) -> None:
        y = area.y
        for number, draft in enumerate(self._drafts, 1):
            box, is_shown = Box(area.x, y, area.width, BUTTON_HEIGHT), draft is self._draft
            canvas.tile(box, on=is_shown)
            ink = theme.INK if is_shown else theme.TEXT
            name = draft.name.text.strip() or f"Person {number}"
            canvas.text(name, box.x + 9, y + 6, theme.BODY, ink, area.width - 48)
            age = "?" if draft.years is None else str(draft.years)
            canvas.text_ending_at(age, box.right - 9, y + 7, theme.LIST, ink)
            canvas.clickable(f"person {number}", box, partial(self._show, canvas, draft))
            y += BUTTON_HEIGHT + 4
        x = area.x
        if len(self._drafts) < LARGEST_HOUSEHOLD:
            add = partial(self._add, canvas)
            x = canvas.button("Add a person", x, y + 6, add, tip=f"Up to {LARGEST_HOUSEHOLD}")
        if len(self._drafts) > 1:
            canvas.button("Remove", x, y + 6, partial(self._remove, canvas), tip="The one shown")

    def _form(self, canvas: Canvas, area: Box) -> None:
        draft, y, left, room = self._draft, area.y, area.x + LABEL_WIDTH, area.width - LABEL_WIDTH
        for field in draft.fields:
            canvas.text(field.name.capitalize(), area.x, y + 6, colour=theme.MUTED)
            field.draw(canvas, left, y, 60 if field is draft.age else room)
            y += ROW
        canvas.options(SEXES, draft.female, left + 80, area.y + ROW, partial(setattr, draft, "female"))
        canvas.text("CHARACTER", area.x, y + 10, theme.HEADING, theme.MUTED)
        y += 30
        for trait in TRAITS:
            score = draft.traits.get(trait)
            canvas.text(trait.capitalize(), area.x, y + 6, colour=theme.MUTED)
            choose = partial(draft.traits.__setitem__, trait)
            x = stepper(canvas, trait, left, y, SCORES, USUAL_SCORE if score is None else score, choose)
            if score is None:
                canvas.note("Left to chance", x + 8, y + 8)
            else:
                canvas.text(str(score), x + 8, y + 6, theme.STRONG)
                forget = partial(draft.traits.pop, trait, None)
                canvas.link("Leave to chance", x + 44, y + 8, forget, theme.SMALL)
            y += ROW
        note = "Only the name is needed. The first of them becomes a favourite."
        canvas.paragraph(note, area.x, y + 8, area.width, theme.SMALL, theme.MUTED)

    def _footer(self, canvas: Canvas, area: Box) -> None:
        x, y = area.x, area.y
        if sum((draft.years or 0) >= ADULT_AGE for draft in self._drafts) > 1:
            flip = partial(setattr, self, "_couple", not self._couple)
            tip = "The first two adults are partners"
            x = canvas.button("A couple", x, y, flip, on=self._couple, tip=tip) + 12
        if self._offered is None:
            canvas.note(
                "They take a partner's home, or the emptiest. To choose one, select it first.", x, y + 8
            )
        else:
            homes = {wording.place_name(self._play.world, self._offered): self._offered, "Any home": None}
            canvas.options(homes, self._home, x, y, partial(setattr, self, "_home"))
        canvas.button("Move in", area.right - 68, y, self._move_in, primary=True, tip="They come to town now")

"""Creating a resident, or a whole household, who then move to town."""

from functools import partial

from citysim_app.engine.favourites import MOST_FAVOURITES, favourites, toggle_favourite
from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.stepper import stepper
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.commands import Newcomer
from citysim_app.world.commands.people import LONGEST_NAME
from citysim_app.world.founding.roster import LARGEST_HOUSEHOLD, OLDEST_AGE
from citysim_app.world.rules.rulebook import ADULT_AGE, TRAITS
from citysim_app.world.state import wording
from citysim_app.world.views.ground import Places

LIST_WIDTH, LABEL_WIDTH, ROW = 190, 84, 36
USUAL_AGE, USUAL_SCORE = 30, 50
SCORES = range(0, 101, 10)
SEXES = {"By name": None, "Female": True, "Male": False}


class Draft:
    """One person, as typed so far. A trait that is not touched is left to chance."""

    def __init__(self, submit: Action) -> None:
        self.name = TextField("name", "Given name and family name", submit, longest=LONGEST_NAME)
        self.age = TextField("age", str(USUAL_AGE), submit, longest=3)
        self.goal = TextField("goal", "Such as: I want to make a friend at the pub", submit)
        self.backstory = TextField("backstory", "Private. Such as: I was a ship's cook for ten years", submit)
        self.fields = self.name, self.age, self.goal, self.backstory
        self.female: bool | None = None
        self.traits: dict[str, int] = {}

    @property
    def years(self) -> int | None:
        text = self.age.text.strip() or self.age.hint
        return int(text) if text.isdecimal() and int(text) <= OLDEST_AGE else None

    def newcomer(self) -> Newcomer:
        if not (name := self.name.text.strip()):
            raise CitySimError("This person has no name. Type one, or remove them.")
        if self.years is None:
            raise CitySimError(f"{name} cannot be {self.age.text!r}. Give an age from 0 to {OLDEST_AGE}.")
        goal, backstory = self.goal.text.strip(), self.backstory.text.strip()
        return Newcomer(
            name=name, age=self.years, female=self.female, traits=self.traits, goal=goal, backstory=backstory
        )


class Household(Dialog):
    title = "Create a household"
    size = 780, 540

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._couple = True
        self._drafts = [Draft(self._move_in)]
        self._draft = self._drafts[0]
        self.field = self._draft.name
        place = self._play.selected_place
        self._offered = place if place is not None and Places(self._play.world).beds[place] else None
        self._home = self._offered

    def _show(self, canvas: Canvas, draft: Draft) -> None:
        self._draft, canvas.focus = draft, draft.name

    def _add(self, canvas: Canvas) -> None:
        self._drafts.append(Draft(self._move_in))
        self._drafts[-1].name.hint = "A given name alone takes the family's name"
        self._show(canvas, self._drafts[-1])

    def _remove(self, canvas: Canvas) -> None:
        self._drafts.remove(self._draft)
        self._show(canvas, self._drafts[-1])

    def _move_in(self) -> None:
        play, people, shown = self._play, [], self._draft
        # If one is refused, theirs is the form left showing.
        for draft in self._drafts:
            self._draft = draft
            people.append(draft.newcomer())
        self._draft, first = shown, play.city.world.population
        play.change(partial(play.city.move_in, people, home=self._home, couple=self._couple))
        self._close()
        if len(chosen := favourites(play.city)) < MOST_FAVOURITES and first not in chosen:
            play.change(partial(toggle_favourite, play.city, first))
        self._interface.visit(first)
        who = play.city.resident(first)
        family = f"{who.name} has" if len(people) == 1 else f"{who.name} and {len(people) - 1} more have"
        play.tell(f"{family} moved to {wording.place_name(play.world, who.home)}.")

    def _content(self, canvas: Canvas, area: Box) -> None:
        # A refusal may have turned to another's form.
        if canvas.focus and canvas.focus not in self._draft.fields:
            canvas.focus = self._draft.name
        self._members(canvas, area._replace(width=LIST_WIDTH))
        canvas.fill(Box(area.x + LIST_WIDTH + 14, area.y, 1, area.height - 48), theme.RULE)
        left = LIST_WIDTH + 30
        self._form(canvas, Box(area.x + left, area.y, area.width - left, area.height))
        self._footer(canvas, area._replace(y=area.bottom - BUTTON_HEIGHT))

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
        note = "They look for work and school as any newcomer does. The first becomes a favourite."
        canvas.paragraph(note, area.x, y + 8, area.width, theme.SMALL, theme.MUTED)

    def _footer(self, canvas: Canvas, area: Box) -> None:
        x, y = area.x, area.y
        if sum((draft.years or 0) >= ADULT_AGE for draft in self._drafts) > 1:
            flip = partial(setattr, self, "_couple", not self._couple)
            tip = "The first two adults are partners"
            x = canvas.button("A couple", x, y, flip, on=self._couple, tip=tip) + 12
        if self._offered is None:
            canvas.note("They take the emptiest home. To choose one, select it first.", x, y + 8)
        else:
            homes = {wording.place_name(self._play.world, self._offered): self._offered, "Any home": None}
            canvas.options(homes, self._home, x, y, partial(setattr, self, "_home"))
        canvas.button("Move in", area.right - 68, y, self._move_in, primary=True, tip="They come to town now")

"""What a survey is to ask, of whom, and with which model."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from citysim_app.engine.outcome.origin import is_the_players
from citysim_app.errors import CitySimError
from citysim_app.surveys.questions import MOST_OPTIONS, Questionnaire
from citysim_app.ui.dialogs.file_chooser import LONGEST_PATH, choose_file
from citysim_app.ui.dialogs.worlds.new_world_dialog import PEOPLE
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets import form
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField, typed_path
from citysim_app.world.core import clock
from citysim_app.world.views.happenings import Stories

TYPED_NAME = "your question"
MOST_STORIES, STORY_HEIGHT = 20, 24
# By name: the hint, and the most characters.
FIELDS = {
    "Question": ("Do you feel safe in this town?", 400),
    "Options": ("yes, no. Leave empty for their own words", 1000),
    "Questions file": ("A TOML file", LONGEST_PATH),
    "Who": ("All adults, or a search such as age > 60", 400),
    "People file": ("A table with a row for each", LONGEST_PATH),
    "Codebook": ("If it has one", LONGEST_PATH),
    "Anchors": ("How many real answers correct the rest", 6),
    "Sample": ("How many the model answers for, if not as usual", 6),
}
SUFFIXES = {"Questions file": (".toml",), "People file": PEOPLE, "Codebook": (".toml",)}


@dataclass
class Filled:
    """It outlasts the dialog."""

    texts: dict[str, str] = field(default_factory=dict)
    is_typed: bool = True
    of_residents: bool = True
    twice: bool = False
    model: str | None = None  # None leaves it to the window


def typed_question(text: str, options: str) -> dict[str, Any]:
    """As a questions file would have it."""
    if not text.strip():
        raise CitySimError("Type a question first.")
    listed = [*filter(None, map(str.strip, options.split(";" if ";" in options else ",")))]
    if len(listed) == 1 or len(listed) > MOST_OPTIONS:
        raise CitySimError(
            f"Give 2 to {MOST_OPTIONS} options with commas between them, as in yes, no. Or leave them empty."
        )
    table = {"questions": {TYPED_NAME: {"text": text} | ({"options": listed} if listed else {})}}
    try:
        Questionnaire.of_table(table)
    except CitySimError as error:
        # It begins with a place in a file, which the player has never seen.
        raise CitySimError(f"That cannot be asked: {str(error).partition(': ')[2]}") from error
    return table


class SurveyForm:
    def __init__(self, interface: Interface, filled: Filled, submit: Action) -> None:
        self._interface, self._play, self.filled = interface, interface.play, filled
        self.fields = {
            name: TextField(name, hint, submit, filled.texts.get(name, ""), longest)
            for name, (hint, longest) in FIELDS.items()
        }
        self.wants_focus: TextField | None = None
        self._story: int | None = None

    @property
    def first_field(self) -> TextField:
        return self.fields["Question" if self.filled.is_typed else "Questions file"]

    @property
    def state(self) -> object:
        filled = self.filled
        return filled.is_typed, filled.of_residents, filled.twice, self._story, self._play.revision

    def keep(self) -> None:
        self.filled.texts = {name: one.text for name, one in self.fields.items()}

    def _stories(self) -> list[int]:
        """The player's, latest first."""
        return np.flatnonzero(is_the_players(self._play.present))[::-1][:MOST_STORIES].tolist()

    def _chosen_story(self) -> int | None:
        return next(iter(self._stories()), None) if self._story is None else self._story

    def _path(self, name: str) -> Path:
        if not (text := self.fields[name].text.strip()):
            raise CitySimError(f"Name the {name.lower()}, or click Browse.")
        return typed_path(text).absolute()

    def _count(self, name: str, least: int) -> int | None:
        text = self.fields[name].text.strip()
        if text and not (text.isdecimal() and int(text) >= least):
            raise CitySimError(f"{text!r} will not do for {name}. Give a whole number from {least}, or none.")
        return int(text) if text else None

    def questions(self) -> Path | dict[str, Any]:
        """Faults in them are raised here, and need not wait for another process."""
        if self.filled.is_typed:
            return typed_question(self.fields["Question"].text, self.fields["Options"].text)
        Questionnaire.of_file(path := self._path("Questions file"))
        return path

    def people_file(self) -> Path | None:
        return None if self.filled.of_residents else self._path("People file")

    def options(self) -> dict[str, Any]:
        filled, sample = self.filled, self._count("Sample", 1)
        if not filled.of_residents:
            book = self._path("Codebook") if self.fields["Codebook"].text.strip() else None
            anchor = 0 if filled.is_typed else self._count("Anchors", 0) or 0
            return {"sample": sample, "codebook": book, "anchor": anchor}
        story = self._chosen_story() if filled.twice else None
        if filled.twice and story is None:
            raise CitySimError("There is no before yet. Tell news or start an event first, or choose Now.")
        who = self.fields["Who"].text.strip() or None
        if who and not self._play.city.search(who):
            raise CitySimError(f"Nobody fits {who!r}. Try it in Search, or leave Who empty.")
        return {"sample": sample, "who": who, "story": story}

    def write(self, page: Page, model: str, best: str) -> None:
        filled = self.filled
        self._switch(page, "Ask", "is_typed", {"One question": True, "A file of questions": False})
        self._fields(page, ["Question", "Options"] if filled.is_typed else ["Questions file"])
        page.gap(10)
        self._switch(page, "Of", "of_residents", {"This town": True, "A people file": False})
        # Only a questions file can name columns of real answers.
        of_a_file = ["People file", "Codebook", *["Anchors"] * (not filled.is_typed)]
        self._fields(page, [*(["Who"] if filled.of_residents else of_a_file), "Sample"])
        models = [choice for choice in form.models(best) if choice[1] != "none"]
        choose = partial(setattr, filled, "model")
        form.row(page, "Model", partial(form.choices, "model", models, model, choose))
        if filled.of_residents:
            page.gap(10)
            self._switch(page, "When", "twice", {"Now": False, "Before and after": True})
            if filled.twice:
                self._write_stories(page)

    def _switch(self, page: Page, label: str, name: str, values: dict[str, bool]) -> None:
        def choose(value: bool) -> None:
            setattr(self.filled, name, value)
            names_people = name == "of_residents" and not value
            self.wants_focus = self.fields["People file"] if names_people else self.first_field

        now = getattr(self.filled, name)
        form.row(page, label, lambda canvas, x, y: canvas.options(values, now, x, y, choose))

    def _fields(self, page: Page, names: Iterable[str]) -> None:
        for name in names:
            form.row(page, name, partial(self._draw_field, name, page.width - form.LABEL_WIDTH))

    def _draw_field(self, name: str, width: float, canvas: Canvas, x: float, y: float) -> None:
        one = self.fields[name]
        if name in SUFFIXES:
            width -= button_width("Browse") + 4
            browse = partial(
                choose_file, self._interface, name, SUFFIXES[name], lambda path: one.set(str(path))
            )
            canvas.button(f"Browse {name}", x + width + 4, y, browse, label="Browse")
        one.draw(canvas, x, y, width)

    def _write_stories(self, page: Page) -> None:
        stories, chosen = Stories(self._play.present), self._chosen_story()
        if chosen is None:
            page.note("You have told no news and started no event yet.")
            return
        is_new = stories.tick[chosen] == self._play.present.tick
        page.note(
            "They are asked as they were just before this, and as they are now."
            + " No time has passed since, so few may know." * bool(is_new)
        )
        page.gap(4)
        for story in self._stories():
            tick = int(stories.tick[story])
            text = f"Day {clock.day_number(tick) + 1}, {clock.time_text(tick)}: {stories.text[story]}"
            page.add(STORY_HEIGHT, partial(self._draw_story, story, text, story == chosen, page.width))

    def _draw_story(
        self, story: int, text: str, is_chosen: bool, width: float, canvas: Canvas, x: float, y: float
    ) -> None:
        canvas.choice(
            text, Box(x, y, width, STORY_HEIGHT), partial(setattr, self, "_story", story), is_chosen
        )

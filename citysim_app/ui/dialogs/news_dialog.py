"""Typing anything, for people to hear or to make it happen, and the stories that are going round."""

import contextlib
from functools import partial

from citysim_app.engine.favourites import favourites
from citysim_app.engine.outcome.origin import is_the_players
from citysim_app.errors import CitySimError
from citysim_app.ui.dialogs.chips.draft import Reading
from citysim_app.ui.dialogs.chips.sentence_dialog import SentenceDialog
from citysim_app.ui.dialogs.outcome_dialog import WhatCameOfIt
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import shortened
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import counted, moment
from citysim_app.world.rules.effect import Effect, Verb
from citysim_app.world.state import wording
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.story import Story

MOST_STORIES = 60
TRUTHS = {"Unchecked": None, "True": True, "False": False}
PRIVATE_KINDS = ("whisper", "goal")
STORIES_WIDTH, AUDIENCE_HEIGHT = 320, 78
VERBS = {"People hear": "news", "It happens": "happen"}
# What it means, and an example.
MEANINGS = {
    "news": ("It is only news. Those who believe it decide what to do.", "The dam has burst, evacuate"),
    "happen": ("It comes true. Those who see it pass it on.", "A dragon circles over the park"),
}


class News(SentenceDialog):
    title = "News"
    size = 1000, 590

    def __init__(self, interface: Interface, close: Action, *, story: int | None = None) -> None:
        super().__init__(interface, close, "news")
        self._query = TextField(
            "hearers", "Or to all who match, as in job:nurse", self.draft.submit, longest=80
        )
        self._chosen: list[int] | None = None
        self._matching: tuple[str, list[int]] = "", []
        self._truth: bool | None = None
        self._favourites = [who for who in favourites(self._play.city) if who in self._play.world.living]
        self._story, self._points_at_stories = story, False
        self._scroller.jump_to(story)
        self._choose_verb("news")

    def _choose_verb(self, verb: Verb) -> None:
        self.draft.verb, self._text.hint = verb, f"Type anything, such as: {MEANINGS[verb][1]}"

    def _send(self, reading: Reading | None) -> None:
        if self.draft.verb == "happen":
            self._make_it_happen(reading)
        else:
            self._tell(reading)
        self._close()

    def _tell(self, reading: Reading | None) -> None:
        hearers = self._play.city.search(self._query.text) if self._query.text.strip() else self._chosen
        if hearers == []:
            raise CitySimError(f"Nobody matches {self._query.text!r}. Search as with Ctrl+F, or clear it.")
        self._play.tell_news(self._text.text, hearers, reading.effects if reading else None, self._truth)

    def _make_it_happen(self, reading: Reading | None) -> None:
        if reading is None:
            raise CitySimError("No model has read what is to happen. Add an effect first.")
        self._play.happen(self._text.text, reading.effects)
        for effect in reading.effects[:1]:
            if effect.resident is not None:
                self._look(partial(self._interface.scene.look_at, effect.resident))
            elif effect.place is not None:
                self._look(partial(self._interface.scene.look_at_place, effect.place))

    def _look(self, look: Action) -> None:
        self._play.free_the_camera()
        look()

    def _address(self, hearers: list[int] | None) -> None:
        self._chosen = hearers
        self._query.clear()

    def _denial(self, story: int | None = None) -> int | None:
        """The number of the chip that refutes that story, or any."""
        denied = [chip.asked.story for chip in self.draft.chips]
        return next((n for n, each in enumerate(denied) if each is not None and story in (None, each)), None)

    def _toggle_refutes(self, story: int) -> None:
        number, denial = self._denial(), Effect(kind="refute", story=story)
        self.draft.put(
            len(self.draft.chips) if number is None else number,
            denial if self._denial(story) is None else None,
        )

    def scroll(self, notches: int) -> None:
        (self._scroller if self._points_at_stories else self._chips.scroller).scroll(notches)

    def _audience(self, canvas: Canvas, area: Box) -> None:
        play, x, query = self._play, area.x, self._query.text.strip()
        audiences: dict[str, list[int] | None] = {"To everyone": None}
        if (who := play.selected_in_town) is not None:
            audiences[shortened(f"Only to {wording.full_name(play.world, who)}", theme.BODY, 260)] = [who]
        if self._favourites and self._favourites != [who]:
            audiences["To favourites"] = self._favourites
        for name, hearers in audiences.items():
            on = not query and hearers == self._chosen
            x = canvas.button(name, x, area.y, partial(self._address, hearers), on=on)
        if who is None:
            hint = "Select someone to tell only them, and watch it spread."
            canvas.note(hint, x + 8, area.y + 8)
        y = area.y + 36
        self._query.draw(canvas, area.x, y, 260)
        if query and query != self._matching[0] and not play.busy:
            self._matching = query, []
            # A word that is half typed may name no field yet.
            with contextlib.suppress(CitySimError):
                self._matching = query, play.city.search(query)
        if query:
            found = counted(len(self._matching[1]), "resident")
            canvas.text(found, area.x + 268, y + 7, theme.LIST, theme.ACCENT)
        x = area.right - sum(button_width(name) + 4 for name in TRUTHS) + 4
        tip = "Whether it is true, for your records and exports. Residents never see this"
        canvas.options(TRUTHS, self._truth, x, y, partial(setattr, self, "_truth"), tip)

    def _content(self, canvas: Canvas, area: Box) -> None:
        draft, left = self.draft, area._replace(width=area.width - STORIES_WIDTH - 28)
        x = canvas.options(VERBS, draft.verb, left.x, left.y, self._choose_verb)
        canvas.note(MEANINGS[draft.verb][0], x + 8, left.y + 8)
        self._text.draw(canvas, left.x, left.y + 38, left.width - 58)
        canvas.button("Send", left.right - 52, left.y + 38, draft.submit, primary=True, tip="Send it (Enter)")
        below = AUDIENCE_HEIGHT * (draft.verb == "news")
        self._chips.draw(canvas, Box(left.x, left.y + 80, left.width, left.height - 80 - below))
        if below:
            canvas.fill(Box(left.x, left.bottom - below + 2, left.width, 1), theme.RULE)
            self._audience(canvas, left._replace(y=left.bottom - below + 12))
        canvas.fill(area._replace(x=left.right + 14, width=1), theme.RULE)
        stories = area._replace(x=area.right - STORIES_WIDTH, width=STORIES_WIDTH)
        self._points_at_stories = canvas.mouse[0] >= stories.x
        shown = self._play.revision, [chip.asked.story for chip in draft.chips]
        self._scroller.draw(canvas, stories, self._write, shown, stale_seconds=1)

    def _write(self, page: Page) -> None:
        world = self._play.world
        count = len(Stories(world))
        page.heading("So far" if count <= MOST_STORIES else f"The latest {MOST_STORIES} of {count} stories")
        listed = list(range(count)[::-1][:MOST_STORIES])
        if self._story is not None and self._story not in listed:
            listed.append(self._story)
        for number in listed:
            page.anchor(number)
            with page.highlighted(number == self._story):
                self._write_story(page, Story(world, number))
            page.gap(12)
        if not count:
            page.note("Nothing yet. What you send is listed here, with who knows and believes it.")

    def _write_story(self, page: Page, story: Story) -> None:
        world = self._play.world
        page.text(story.text, font=theme.STRONG)
        page.text(story.effect, theme.ACCENT if story.appraised else theme.MUTED)
        if story.kind in PRIVATE_KINDS and story.source is not None:
            reach = f"A private {story.kind}, known only to {wording.full_name(world, story.source)}"
        else:
            reach = f"Known by {story.known_by:,}, believed by {story.believed_by:,}"
        reach += {None: "", True: "  ·  true", False: "  ·  false"}[story.truth]
        page.note(f"Story {story.id}  ·  {moment(story.tick, world.tick)}  ·  {reach}")
        links: list[tuple[str, Action]] = []
        if story.kind not in PRIVATE_KINDS:
            words = "Refute this" if self._denial(story.id) is None else "Do not refute"
            links.append((words, partial(self._toggle_refutes, story.id)))
        if is_the_players(world)[story.id]:
            card = partial(WhatCameOfIt, story=story.id)
            links.append(("What came of it", partial(self._interface.open_over, card)))
        page.links(links)

"""Telling any news, and the stories that are going round."""

import contextlib
from functools import partial

from citysim_app.engine.favourites import favourites
from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import shortened
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import LABEL_COLUMN, Page
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import counted, moment
from citysim_app.world.state import wording
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.story import Story

MOST_STORIES = 60
TRUTHS = {"Unchecked": None, "True": True, "False": False}
PRIVATE_KINDS = ("whisper", "goal")


class News(Dialog):
    title = "News"
    size = 680, 550

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        hint = "Type anything, such as: The cafe is giving away cake today"
        self.field = self._text = TextField("news text", hint, self._send)
        self._query = TextField("hearers", "Or to all who match, as in job:nurse", self._send, longest=80)
        self._chosen: list[int] | None = None
        self._matching: tuple[str, list[int]] = "", []
        self._refutes: int | None = None
        self._truth: bool | None = None
        self._favourites = [who for who in favourites(self._play.city) if who in self._play.world.living]

    def _send(self) -> None:
        hearers = self._play.city.search(self._query.text) if self._query.text.strip() else self._chosen
        if hearers == []:
            raise CitySimError(f"Nobody matches {self._query.text!r}. Search as with Ctrl+F, or clear it.")
        self._play.tell_news(self._text.text, hearers, self._refutes, self._truth)
        self._close()

    def _address(self, hearers: list[int] | None) -> None:
        self._chosen = hearers
        self._query.clear()

    def _toggle_refutes(self, story: int) -> None:
        self._refutes = None if self._refutes == story else story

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
        play, y = self._play, area.y + 74
        self._text.draw(canvas, area.x, area.y, area.width - 58)
        canvas.button("Send", area.right - 52, area.y, self._send, primary=True)
        self._audience(canvas, area._replace(y=area.y + 38))
        if self._refutes is not None:
            refuted = f"Refutes: {Stories(play.world).text[self._refutes]}"
            canvas.text(refuted, area.x, y + 38, theme.LIST, theme.ACCENT, area.width)
        canvas.fill(Box(area.x, y + 60, area.width, 1), theme.RAISED)
        stories = Box(area.x, y + 70, area.width, area.bottom - y - 70)
        self._scroller.draw(canvas, stories, self._write, play.revision, stale_seconds=1)

    def _write(self, page: Page) -> None:
        world = self._play.world
        count = len(Stories(world))
        page.heading("Stories" if count <= MOST_STORIES else f"The latest {MOST_STORIES} of {count} stories")
        for story in (Story(world, number) for number in range(count)[::-1][:MOST_STORIES]):
            page.text(story.text, font=theme.STRONG, label=moment(story.tick, world.tick))
            page.text(story.effect, theme.ACCENT if story.appraised else theme.MUTED, indent=LABEL_COLUMN)
            if story.kind in PRIVATE_KINDS and story.source is not None:
                reach = f"A private {story.kind}, known only to {wording.full_name(world, story.source)}"
            else:
                reach = f"Known by {story.known_by:,}, believed by {story.believed_by:,}"
            reach += {None: "", True: "  ·  true", False: "  ·  false"}[story.truth]
            page.note(f"Story {story.id}  ·  {reach}", LABEL_COLUMN)
            if story.kind not in PRIVATE_KINDS:
                words = "Do not refute" if self._refutes == story.id else "Refute this"
                page.link_beside(words, partial(self._toggle_refutes, story.id), page.width - 76, theme.SMALL)
            page.gap(10)
        if not count:
            page.note("None yet. The model reads what you type, and decides what it makes people do.")

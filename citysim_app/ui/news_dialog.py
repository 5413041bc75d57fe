"""Telling any news, and the stories that are going round."""

from functools import partial

from citysim_app.ui import theme
from citysim_app.ui.canvas import Action, Canvas
from citysim_app.ui.dialogs import Dialog
from citysim_app.ui.page import LABEL_COLUMN, Page
from citysim_app.ui.play import Play
from citysim_app.ui.text_field import TextField
from citysim_app.ui.theme import Box
from citysim_app.ui.words import moment
from citysim_app.world import wording
from citysim_app.world.story_view import Story

MOST_STORIES = 60
PRIVATE_KINDS = ("whisper", "goal")


class News(Dialog):
    title = "News"
    size = 680, 520

    def __init__(self, play: Play, close: Action) -> None:
        super().__init__(play, close)
        self.field = self._text = TextField(
            "news text", "Type anything, such as: The cafe is giving away cake today", self._send
        )
        self._hearer: int | None = None
        self._refutes: int | None = None

    def _send(self) -> None:
        self._play.tell_news(self._text.text, self._hearer, self._refutes)
        self._close()

    def _address(self, hearer: int | None) -> None:
        self._hearer = hearer

    def _toggle_refutes(self, story: int) -> None:
        self._refutes = None if self._refutes == story else story

    def _content(self, canvas: Canvas, area: Box) -> None:
        play, y = self._play, area.y + 38
        self._text.draw(canvas, area.x, area.y, area.width - 58)
        canvas.button("Send", area.right - 52, area.y, self._send, primary=True)
        x = canvas.button("To everyone", area.x, y, partial(self._address, None), on=self._hearer is None)
        if play.selected is None or play.selected not in play.world.living:
            hint = "Select someone in town to tell only them, and watch it spread."
            canvas.text(hint, x + 8, y + 8, theme.SMALL, theme.MUTED)
        else:
            name = wording.full_name(play.world, play.selected)
            canvas.button(
                f"Only to {name}", x, y, partial(self._address, play.selected), on=self._hearer is not None
            )
        if self._refutes is not None:
            refuted = f"Refutes: {play.world.stories.text[self._refutes]}"
            canvas.text(refuted, area.x, y + 38, theme.LIST, theme.ACCENT, area.width)
        canvas.fill(Box(area.x, y + 60, area.width, 1), theme.RAISED)
        stories = Box(area.x, y + 70, area.width, area.bottom - y - 70)
        self._scroller.draw(canvas, stories, self._write, play.revision, stale_seconds=1)

    def _write(self, page: Page) -> None:
        world = self._play.world
        count = len(world.stories)
        page.heading("Stories" if count <= MOST_STORIES else f"The latest {MOST_STORIES} of {count} stories")
        for story in (Story(world, number) for number in range(count)[::-1][:MOST_STORIES]):
            page.text(story.text, font=theme.STRONG, label=moment(story.tick, world.tick))
            page.text(story.effect, theme.ACCENT if story.appraised else theme.MUTED, indent=LABEL_COLUMN)
            if story.kind in PRIVATE_KINDS and story.source is not None:
                reach = f"A private {story.kind}, known only to {wording.full_name(world, story.source)}"
            else:
                reach = f"Known by {story.known_by:,}, believed by {story.believed_by:,}"
            page.note(f"Story {story.id}  ·  {reach}", LABEL_COLUMN)
            if story.kind not in PRIVATE_KINDS:
                page.beside(partial(self._refute_link, story.id, page.width))
            page.gap(10)
        if not count:
            page.note("None yet. The model reads what you type, and decides what it makes people do.")

    def _refute_link(self, story: int, width: float, canvas: Canvas, x: float, y: float) -> None:
        words = "Do not refute" if self._refutes == story else "Refute this"
        canvas.link(words, x + width - 76, y, partial(self._toggle_refutes, story), theme.SMALL)

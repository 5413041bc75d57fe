"""The panel about the selected resident or place."""

from collections.abc import Callable
from functools import partial

import numpy as np

from citysim_app.ui import art, theme
from citysim_app.ui.canvas import Canvas
from citysim_app.ui.dialogs import Opener
from citysim_app.ui.lettering import wrapped
from citysim_app.ui.page import Scroller
from citysim_app.ui.place_page import write_place
from citysim_app.ui.play import Play
from citysim_app.ui.profile_dialog import Profile
from citysim_app.ui.resident_pages import ResidentPages
from citysim_app.ui.talk_dialogs import Interview, Whisper
from citysim_app.ui.theme import Box
from citysim_app.ui.why_dialog import SOURCE_WORDS
from citysim_app.ui.words import moment, sentence
from citysim_app.world import wording
from citysim_app.world.place_view import Place
from citysim_app.world.town_view import Town
from citysim_app.world.views import Resident

PADDING = 14
TEXT_WIDTH = theme.INSPECTOR - 2 * PADDING
STALE_SECONDS, STALE_REASONS_SECONDS = 1, 3
ACTIONS = (
    ("Ask", Interview, "Interview them; answers cite memories"),
    ("Whisper", Whisper, "Give them a memory or a goal"),
    ("Edit", Profile, "Change their profile"),
)


class Inspector:
    def __init__(self, play: Play, visit: Callable[[int], None], open_dialog: Opener) -> None:
        self._play, self._open_dialog = play, open_dialog
        self._pages = ResidentPages(play, visit, open_dialog)
        self._scroller = Scroller()
        self._tab = "Memories"
        self._subject: object = None

    def scroll(self, notches: int) -> None:
        self._scroller.scroll(notches)

    def _show_tab(self, tab: str) -> None:
        self._tab = tab
        self._scroller.to_top()

    def draw(self, canvas: Canvas, box: Box) -> None:
        play = self._play
        if self._subject != (play.selected, play.selected_place):
            self._subject = play.selected, play.selected_place
            self._scroller.to_top()
        canvas.panel("inspector", box)
        for edge in (box._replace(height=1), box._replace(y=box.bottom - 1, height=1)):
            canvas.fill(edge, theme.RAISED)
        if play.selected is not None:
            self._resident(canvas, box, Resident(play.world, play.selected))
        elif play.selected_place is not None:
            self._place(canvas, box, Place(play.world, play.selected_place))
        canvas.link("Close", box.right - 46, box.y + 6, play.select, theme.SMALL)

    def _resident(self, canvas: Canvas, box: Box, who: Resident) -> None:
        play, x, y = self._play, box.x + PADDING, box.y + PADDING
        self._portrait(canvas, who, x, y)
        canvas.text(who.name, x + 76, y + 4, theme.TITLE, width=TEXT_WIDTH - 80)
        mayor = "mayor, " * (who.id == Town(play.world).mayor)
        summary = f"{who.age}, {mayor}{who.occupation}" if who.present else f"Aged {who.age}"
        canvas.text(summary, x + 76, y + 30, width=TEXT_WIDTH - 114)
        end = canvas.text(" and ".join(who.traits).capitalize(), x + 76, y + 49, theme.SMALL, theme.MUTED)
        if who.ill:
            canvas.text("Unwell", end + 8, y + 49, theme.Font(12, "Bold"), theme.BAD)
        if who.fate:
            y = canvas.paragraph(sentence(who.fate), x, y + 78, TEXT_WIDTH, theme.STRONG, theme.BAD) + 10
        else:
            y = self._present_moment(canvas, who, x, y)
        tabs = self._pages.tabs_of(who)
        tab = self._tab if self._tab in tabs else "Life"
        canvas.tabs(tabs, tab, Box(x, y, TEXT_WIDTH, 24), self._show_tab, theme.SMALL)
        # The reasons are read from the world's file, so they do not follow every tick.
        reasons = play.city.branch.id, play.halted and play.world.tick
        revision = reasons if tab == "Why" else (play.revision, who.thoughts[-1:])
        self._scroller.draw(
            canvas,
            Box(x, y + 32, TEXT_WIDTH, box.bottom - y - 36),
            partial(self._pages.by_tab[tab], who),
            (who.id, tab, revision),
            STALE_REASONS_SECONDS if tab == "Why" else STALE_SECONDS,
        )

    def _present_moment(self, canvas: Canvas, who: Resident, x: float, y: float) -> float:
        play = self._play
        canvas.button(
            "Follow",
            x + TEXT_WIDTH - 32,
            y + 36,
            play.toggle_follow,
            label="",
            icon="follow",
            tip="Follow (F)",
            on=play.following,
        )

        partner = who.talking_with
        doing = who.doing + (
            "" if partner is None else f", talking with {wording.given_name(play.world, partner)}"
        )
        y = canvas.paragraph(sentence(doing), x, y + 78, TEXT_WIDTH, theme.STRONG)
        canvas.text(
            SOURCE_WORDS[who.source],
            x,
            y,
            theme.SMALL,
            theme.MUTED if who.source == "habit" else theme.ACCENT,
        )
        y = self._thought(canvas, who, x, y + 24)

        step = (TEXT_WIDTH + 8) // len(needs := who.needs)
        for number, (need, level) in enumerate(needs.items()):
            canvas.text(need.capitalize(), x + number * step, y - 3, theme.SMALL, theme.MUTED)
            colour = theme.BAD if level < 25 else theme.ACCENT if level < 50 else theme.GOOD
            canvas.bar(Box(x + number * step, y + 14, step - 8, 6), level / 100, colour)
        left = x
        for name, dialog, tip in ACTIONS:
            action = partial(self._open_dialog, partial(dialog, resident=who.id))
            left = canvas.button(name, left, y + 29, action, tip=tip)
        return y + 66

    def _portrait(self, canvas: Canvas, who: Resident, x: float, y: float) -> None:
        sheet = art.load()
        canvas.rounded(Box(x, y, 66, 70), theme.DAYTIME)
        for row in sheet.looks(self._play.world, np.array([who.id]))[0].tolist():
            canvas.picture(
                Box(x + 1, y + 2, 64, 68), (0, row * sheet.frame_height + 2, sheet.frame_width, 17)
            )

    def _thought(self, canvas: Canvas, who: Resident, x: float, y: float) -> float:
        thinking, thoughts = self._play.thinking, who.thoughts
        writing = who.id in thinking.working_for("thought")
        if thoughts:
            text, font = f"“{thoughts[-1].text}”", theme.QUOTE
            author = "Written by the model" if thoughts[-1].source == "model" else "Rewritten by you"
            footer = f"{author}, {moment(thoughts[-1].tick, self._play.world.tick)}" + (
                "  ·  thinking…" if writing else ""
            )
        else:
            without = "Thoughts need a model, and none is ready. The status bar says why."
            text, font = (
                "Thinking…" if writing else "No thought yet." if thinking.ready else without,
                theme.BODY,
            )
            footer = ""
        height = max(len(wrapped(text, font, TEXT_WIDTH - 20)), 2) * font.line_height + 32
        card = Box(x, y, TEXT_WIDTH, height)
        canvas.rounded(card, theme.PAPER)
        canvas.paragraph(text, x + 10, y + 8, TEXT_WIDTH - 20, font, theme.INK)
        canvas.text(footer, x + 10, card.bottom - 20, theme.TINY, (120, 106, 118, 255))
        canvas.clickable(
            "thought",
            card,
            partial(self._play.select, who.id),
            "Click for a fresh thought" if thinking.ready else "",
        )
        return card.bottom + 10

    def _place(self, canvas: Canvas, box: Box, place: Place) -> None:
        area = Box(box.x + PADDING, box.y + PADDING, TEXT_WIDTH, box.height - 2 * PADDING)
        y = canvas.paragraph(place.name, area.x, area.y + 4, area.width - 40, theme.TITLE)
        canvas.text(
            place.kind.replace("_", " ").capitalize(), area.x, y, colour=theme.MUTED, width=area.width
        )
        below = Box(area.x, y + 28, area.width, area.bottom - y - 28)
        write = partial(write_place, self._pages, place)
        self._scroller.draw(canvas, below, write, (place.id, self._play.revision), STALE_SECONDS)

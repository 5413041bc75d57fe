"""The panel about the selected resident or place."""

from collections.abc import Callable
from functools import partial

import numpy as np

from citysim_app.ui import art, theme
from citysim_app.ui.canvas import Canvas
from citysim_app.ui.lettering import width_of, wrapped
from citysim_app.ui.play import Play
from citysim_app.ui.theme import Box
from citysim_app.world import clock, wording
from citysim_app.world.views import Place, Resident

PADDING = 14
TEXT_WIDTH = theme.INSPECTOR - 2 * PADDING
TIME_COLUMN = 64
SOURCE_WORDS = {
    "deliberate": "Deliberate: the model weighed the options",
    "instinct": "Instinct: a policy fitted to the model chose this",
    "habit": "Habit: routine and needs chose this",
}
Entry = tuple[str, str, theme.Colour]


class Inspector:
    def __init__(self, play: Play, look_at: Callable[[int], None]) -> None:
        self._play, self._look_at = play, look_at
        self._tab = "Memories"
        self._first_entry = 0
        self._subject: object = None
        self._entries: tuple[object, list[Entry]] = (None, [])

    def scroll(self, entries: int) -> None:
        self._first_entry = max(self._first_entry + entries, 0)

    def _show_tab(self, tab: str) -> None:
        self._tab, self._first_entry = tab, 0

    def _visit(self, resident: int) -> None:
        self._play.select(resident)
        self._look_at(resident)

    def draw(self, canvas: Canvas, box: Box) -> None:
        play = self._play
        if self._subject != (play.selected, play.selected_place):
            self._subject, self._first_entry = (play.selected, play.selected_place), 0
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
        canvas.text(f"{who.age}, {who.occupation}", x + 76, y + 30, width=TEXT_WIDTH - 114)
        canvas.text(" and ".join(who.traits).capitalize(), x + 76, y + 49, theme.SMALL, theme.MUTED)
        canvas.button(
            "Follow",
            box.right - 46,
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
        y = canvas.paragraph(doing[0].upper() + doing[1:], x, y + 78, TEXT_WIDTH, theme.STRONG)
        canvas.text(
            SOURCE_WORDS[who.source],
            x,
            y,
            theme.SMALL,
            theme.MUTED if who.source == "habit" else theme.ACCENT,
        )
        y = self._thought(canvas, who, x, y + 24)

        for number, (need, level) in enumerate(who.needs.items()):
            left, top = x + number % 2 * (TEXT_WIDTH // 2 + 6), y + number // 2 * 20
            canvas.text(need.capitalize(), left, top, theme.SMALL, theme.MUTED)
            colour = theme.BAD if level < 25 else theme.ACCENT if level < 50 else theme.GOOD
            canvas.bar(Box(left + 58, top + 4, 88, 8), level / 100, colour)
        y, tab_x = y + 48, x
        for tab in ("Memories", "Thoughts", "Life"):
            tab_x = canvas.button(tab, tab_x, y, partial(self._show_tab, tab), on=tab == self._tab)
        area = Box(x, y + 40, TEXT_WIDTH, box.bottom - y - 46)
        if self._tab == "Life":
            self._life(canvas, who, area)
        else:
            self._list(canvas, self._history(who), area)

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
            footer = f"Written by the model, {clock.time_text(thoughts[-1].tick)}" + (
                "  ·  thinking…" if writing else ""
            )
        else:
            without = "Thoughts need a model, and none is ready. The status bar says why."
            text, font = (
                "Thinking…" if writing else "No thought yet." if thinking.ready else without,
                theme.BODY,
            )
            footer = ""
        height = max(len(wrapped(text, font, TEXT_WIDTH - 20)), 3) * font.line_height + 32
        card = Box(x, y, TEXT_WIDTH, height)
        canvas.rounded(card, theme.PAPER)
        canvas.paragraph(text, x + 10, y + 8, TEXT_WIDTH - 20, font, theme.INK)
        canvas.text(footer, x + 10, card.bottom - 20, theme.Font(11), (120, 106, 118, 255))
        canvas.clickable(
            "thought",
            card,
            partial(self._play.select, who.id),
            "Click for a fresh thought" if thinking.ready else "",
        )
        return card.bottom + 10

    def _history(self, who: Resident) -> list[Entry]:
        world = self._play.world
        key = id(world), who.id, self._tab, world.tick, int(world.memories.made[who.id]), tuple(who.thoughts)
        if self._entries[0] != key:
            if self._tab == "Thoughts":
                entries = [(clock.time_text(t.tick), f"“{t.text}”", theme.TEXT) for t in who.thoughts]
            else:
                entries = [
                    (
                        "Long ago" if m.is_backstory else clock.time_text(m.tick),
                        m.text,
                        theme.ACCENT if m.importance >= 6 else theme.TEXT,
                    )
                    for m in who.memories
                ]
            self._entries = key, entries[::-1]
        return self._entries[1]

    def _list(self, canvas: Canvas, entries: list[Entry], area: Box) -> None:
        self._first_entry = first = min(self._first_entry, max(len(entries) - 3, 0))
        y, shown, font, width = area.y, 0, theme.Font(13), area.width - TIME_COLUMN - 8
        for when, text, colour in entries[first:]:
            if y + len(wrapped(text, font, width)) * font.line_height > area.bottom:
                break
            canvas.text(when, area.x, y + 1, theme.SMALL, theme.MUTED)
            y, shown = canvas.paragraph(text, area.x + TIME_COLUMN, y, width, font, colour) + 5, shown + 1
        if not entries:
            canvas.text("None yet.", area.x, y, font, theme.MUTED)
        elif shown < len(entries):
            top, height = area.y + area.height * first / len(entries), area.height * shown / len(entries)
            canvas.fill(Box(area.right + 4, top, 3, max(height, 6)), theme.HOVERED)

    def _life(self, canvas: Canvas, who: Resident, area: Box) -> None:
        play, y = self._play, area.y
        for label, place in (("Home", who.home), ("School" if who.job == "pupil" else "Work", who.workplace)):
            if place is not None:
                canvas.text(label, area.x, y + 2, theme.SMALL, theme.MUTED)
                name = wording.place_name(play.world, place)
                canvas.link(
                    name,
                    area.x + TIME_COLUMN,
                    y,
                    partial(play.select, None, place),
                    width=area.width - TIME_COLUMN,
                )
                y += 21
        for line in who.schedule:
            y = canvas.paragraph(line, area.x, y + 2, area.width, theme.Font(13))
        y = self._names(canvas, "LIVES WITH", who.housemates, area, y + 10)
        self._names(canvas, "FRIENDS", who.friends, area, y + 10)

    def _names(self, canvas: Canvas, heading: str, residents: list[int], area: Box, y: float) -> float:
        if not residents or y + 36 > area.bottom:
            return y
        canvas.text(heading, area.x, y, theme.HEADING, theme.MUTED)
        x, y = area.x, y + 17
        for resident in residents:
            name = wording.full_name(self._play.world, resident)
            if x + width_of(name, theme.BODY) > area.right:
                x, y = area.x, y + 20
            if y + 18 > area.bottom:
                break
            x = canvas.link(name, x, y, partial(self._visit, resident), width=area.width) + 14
        return y + 20

    def _place(self, canvas: Canvas, box: Box, place: Place) -> None:
        area = Box(box.x + PADDING, box.y + PADDING, TEXT_WIDTH, box.height - 2 * PADDING)
        y = canvas.paragraph(place.name, area.x, area.y + 4, area.width - 40, theme.TITLE)
        canvas.text(
            place.kind.replace("_", " ").capitalize(), area.x, y, colour=theme.MUTED, width=area.width
        )
        present = place.present
        canvas.text(
            place.status.capitalize(),
            area.x,
            y + 28,
            theme.STRONG,
            theme.GOOD if place.status == "open" else theme.BAD,
        )
        canvas.text(f"Hours: {place.hours}", area.x, y + 48)
        canvas.text(f"{len(present)} here, room for {place.capacity}", area.x, y + 68)
        y = self._names(canvas, "HERE NOW", present, area, y + 100)
        self._names(
            canvas, "LIVING HERE" if place.kind == "home" else "BASED HERE", place.members, area, y + 10
        )

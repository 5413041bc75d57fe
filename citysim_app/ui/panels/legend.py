"""The open overlay's card: its subject, its colours, and how many residents have each."""

from functools import partial

import numpy as np

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.town.overlays import Overlay, Reading

WIDTH, PADDING, ROW = 250, 10, 20
ROOM = WIDTH - 2 * PADDING
SUBJECT_LINES, SUBJECTS_LISTED = 2, 11
NO_STORY = "No story is going round yet. Tell some news, or start an event."


class Legend:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._overlays = interface, interface.scene.overlays
        self._choosing_for: Overlay | None = None
        self._first = 0
        self.box: Box | None = None

    def scroll(self, notches: int) -> None:
        self._first += 2 * notches

    def _toggle_list(self) -> None:
        self._choosing_for, self._first = None if self._choosing_for else self._overlays.current, 0

    def _choose(self, subject: int) -> None:
        self._overlays.choose(subject)
        self._choosing_for = None

    def _visit_next(self, reading: Reading, band: int) -> None:
        if len(members := np.flatnonzero(reading.shading.of_resident == band)):
            selected = self._interface.play.selected
            after = 0 if selected is None else members.searchsorted(selected, "right")
            self._interface.visit(int(members[after % len(members)]))

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        reading, self.box = self._overlays.read(), None
        if reading is None or reading.overlay is not self._choosing_for:
            self._choosing_for = None
        if reading is None:
            return
        overlay, shading = reading.overlay, reading.shading
        subject = wrapped(reading.subjects.get(reading.subject, NO_STORY), theme.SMALL, ROOM - 28)
        subject_height = (min(len(subject), SUBJECT_LINES) * 16 + 14) * bool(overlay.subjects)
        summary, note = wrapped(shading.summary, theme.SMALL, ROOM), wrapped(overlay.note, theme.TINY, ROOM)
        body = len(shading.labels) * ROW + len(summary) * 16 + len(note) * theme.TINY.line_height + 8
        if self._choosing_for:
            body = min(len(reading.subjects), SUBJECTS_LISTED) * ROW
        self.box = box = Box(x, y, WIDTH, 34 + subject_height + body + PADDING)
        canvas.card("legend", box)
        x, y = x + PADDING, y + 9
        canvas.icon(overlay.icon, x, y)
        canvas.text(overlay.label, x + 22, y - 1, theme.STRONG)
        hide = partial(self._overlays.toggle, overlay)
        canvas.link("Hide", box.right - 36, y, hide, theme.SMALL, tip="Back to the town's own colours")
        if overlay.subjects:
            self._subject(canvas, Box(x, y + 24, ROOM, subject_height - 6), reading, subject)
        y += 25 + subject_height
        if self._choosing_for:
            self._list(canvas, x, y, reading)
            return
        for band in range(len(shading.labels)):
            self._band(canvas, Box(x, y + band * ROW, ROOM, ROW), reading, band)
        y = canvas.paragraph(shading.summary, x, y + len(shading.labels) * ROW + 5, ROOM, theme.SMALL)
        canvas.paragraph(overlay.note, x, y + 3, ROOM, theme.TINY, theme.MUTED)

    def _subject(self, canvas: Canvas, box: Box, reading: Reading, lines: tuple[str, ...]) -> None:
        canvas.tile(box)
        shown = *lines[: SUBJECT_LINES - 1], " ".join(lines[SUBJECT_LINES - 1 :])
        for number, line in enumerate(filter(None, shown)):
            canvas.text(line, box.x + 7, box.y + 4 + number * 16, theme.SMALL, theme.ACCENT, ROOM - 28)
        if len(reading.subjects) > 1:
            for step in range(4):
                arrow = Box(box.right - 16 + step, box.y + box.height // 2 - 2 + step, 8 - 2 * step, 1)
                canvas.fill(arrow, theme.TEXT)
            canvas.clickable("overlay subject", box, self._toggle_list, "Choose another", at_once=True)

    def _list(self, canvas: Canvas, x: float, y: float, reading: Reading) -> None:
        subjects = list(reading.subjects.items())
        self._first = first = max(min(self._first, len(subjects) - SUBJECTS_LISTED), 0)
        for number, (subject, text) in enumerate(subjects[first : first + SUBJECTS_LISTED]):
            row = Box(x, y + number * ROW, ROOM, ROW)
            if row.contains(*canvas.mouse):
                canvas.fill(row, theme.RULE)
            colour = theme.ACCENT if subject == reading.subject else theme.TEXT
            canvas.text(text, x + 7, row.y + 2, theme.SMALL, colour, ROOM - 10)
            canvas.clickable(text, row, partial(self._choose, subject), at_once=True)
        if len(subjects) > SUBJECTS_LISTED:
            step = SUBJECTS_LISTED * ROW / len(subjects)
            canvas.fill(Box(x + ROOM + 3, y + first * step, 3, SUBJECTS_LISTED * step), theme.HOVERED)

    def _band(self, canvas: Canvas, row: Box, reading: Reading, band: int) -> None:
        label = reading.shading.labels[band]
        count = reading.counts[band]
        colour = reading.overlay.colours[band]
        if count and reading.shading.of_cell is None:
            if row.contains(*canvas.mouse):
                canvas.fill(row, theme.RULE)
            visit = partial(self._visit_next, reading, band)
            canvas.clickable(label, row, visit, "Go to the next of them", at_once=True)
        canvas.rounded(Box(row.x, row.y + 3, 14, 14), colour)
        canvas.text(label, row.x + 21, row.y + 2, theme.SMALL, width=112)
        canvas.bar(Box(row.right - 94, row.y + 7, 44, 6), count / max(sum(reading.counts), 1), colour)
        canvas.text_ending_at(f"{count:,}", row.right, row.y + 2, theme.SMALL, theme.MUTED)

"""Panels, described afresh every frame and drawn in one call. What can be clicked is noted on the way."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from citysim_app.ui import art, theme
from citysim_app.ui.art import Source
from citysim_app.ui.lettering import Lettering, shortened, width_of, wrapped
from citysim_app.ui.quads import QUAD_FIELDS, Painter
from citysim_app.ui.theme import Box, Colour, Font
from citysim_app.world.arrays import Array

if TYPE_CHECKING:
    from citysim_app.ui.text_field import TextField

Action = Callable[[], object]
BUTTON_HEIGHT = 30


@dataclass(frozen=True)
class Hotspot:
    name: str
    box: Box
    action: Action | None
    tip: str
    at_once: bool


class Canvas:
    def __init__(self, painter: Painter, scale: float) -> None:
        self.painter = painter
        self._lettering = Lettering(painter.context, scale)
        self._rows: list[tuple[float, ...]] = []
        self._batches: list[Array] = []
        self.hotspots: list[Hotspot] = []
        self.lines: list[str] = []
        self.fields: list[TextField] = []
        self.focus: TextField | None = None
        self.mouse = (-1.0, -1.0)
        self.pressed = False  # the left button is down
        self.width = self.height = 0

    def begin(self) -> None:
        self._rows, self.hotspots, self.lines, self.fields = [], [], [], []
        self._batches = []
        self._lettering.begin_frame()

    def focus_next(self, step: int) -> None:
        if self.fields:
            place = self.fields.index(self.focus) + step if self.focus in self.fields else 0
            self.focus = self.fields[place % len(self.fields)]

    def finish(self) -> None:
        if (hotspot := self.hotspot_at(*self.mouse)) and hotspot.tip:
            below = hotspot.box.y < self.height / 2
            self.tag(
                hotspot.tip,
                self.mouse[0],
                hotspot.box.bottom + 6 if below else hotspot.box.y - 26,
                fill=theme.BACKDROP,
            )
        self._close_batch()
        rows = np.concatenate(self._batches)
        rows[:, 8:] /= 255
        self.painter.look_at(0, 0, self.width, self.height)
        self.painter.draw(rows, self._lettering.texture)

    def _close_batch(self) -> None:
        self._batches.append(np.array(self._rows, np.float32).reshape(-1, QUAD_FIELDS))
        self._rows = []

    def quads(self, quads: Array, x: float, y: float) -> None:
        """Many at once, from `solid_quads`, moved by x and y."""
        self._close_batch()
        moved = quads.copy()
        moved[:, :2] += x, y
        self._batches.append(moved)

    def hotspot_at(self, x: float, y: float) -> Hotspot | None:
        return next((hotspot for hotspot in reversed(self.hotspots) if hotspot.box.contains(x, y)), None)

    def clickable(
        self, name: str, box: Box, action: Action | None = None, tip: str = "", *, at_once: bool = False
    ) -> None:
        """`at_once`: the action leaves the city alone, and need not wait for a tick to end."""
        self.hotspots.append(Hotspot(name, box, action, tip, at_once))

    def picture(self, box: Box, source: Source, colour: Colour = theme.WHITE) -> None:
        self._rows.append((*box, *source, *colour))

    def fill(self, box: Box, colour: Colour) -> None:
        self.picture(box, art.load().sprites["solid"], colour)

    def rounded(self, box: Box, colour: Colour) -> None:
        x, y, width, height = map(round, box)
        self.fill(Box(x + 2, y, width - 4, 2), colour)
        self.fill(Box(x, y + 2, width, height - 4), colour)
        self.fill(Box(x + 2, y + height - 2, width - 4, 2), colour)

    def outline(self, box: Box, colour: Colour) -> None:
        for edge in (box._replace(height=2), box._replace(width=2)):
            self.fill(edge, colour)
            self.fill(edge._replace(x=box.right - edge.width, y=box.bottom - edge.height), colour)

    def panel(self, name: str, box: Box, colour: Colour = theme.PANEL) -> None:
        """Also keeps clicks from reaching what is underneath."""
        self.fill(box, colour)
        self.clickable(name, box)

    def bar(self, box: Box, share: float, colour: Colour) -> None:
        self.fill(box, theme.RAISED)
        self.fill(box._replace(width=round(box.width * min(max(share, 0), 1))), colour)

    def icon(self, name: str, x: float, y: float) -> None:
        sprites = art.load().sprites
        self.picture(Box(round(x), round(y), 16, 16), sprites.get(f"icon_{name}", sprites["icon_app"]))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        font: Font = theme.BODY,
        colour: Colour = theme.TEXT,
        width: float = 2000,
    ) -> float:
        """One line, cut short if it does not fit. Returns where it ends."""
        text = shortened(text, font, width)
        source, scale = self._lettering.line(text, font), self._lettering.scale
        self.picture(Box(round(x), round(y), source[2] / scale, source[3] / scale), source, colour)
        self.lines.append(text)
        return x + width_of(text, font)

    def text_ending_at(self, text: str, right: float, y: float, font: Font, colour: Colour) -> None:
        self.text(text, right - width_of(text, font), y, font, colour)

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        font: Font = theme.BODY,
        colour: Colour = theme.TEXT,
    ) -> float:
        """Returns the y below it."""
        for line in wrapped(text, font, width):
            self.text(line, x, y, font, colour)
            y += font.line_height
        return y

    def link(
        self, text: str, x: float, y: float, action: Action, font: Font = theme.BODY, width: float = 2000
    ) -> float:
        box = Box(x, y, self.text(text, x, y, font, theme.LINK, width) - x, font.line_height)
        if box.contains(*self.mouse):
            self.fill(Box(round(x), round(box.bottom - 2), box.width, 1), theme.LINK)
        self.clickable(text, box, action)
        return box.right

    def tag(
        self, text: str, x: float, y: float, colour: Colour = theme.TEXT, fill: Colour = theme.TAG
    ) -> None:
        """A small label centred on x, kept inside the window."""
        width = width_of(shortened(text, theme.SMALL, 640), theme.SMALL) + 12
        left = min(max(x - width / 2, 2), self.width - width - 2)
        self.rounded(Box(left, y, width, 20), fill)
        self.text(text, left + 6, y + 2, theme.SMALL, colour, 640)

    def tabs(
        self, names: Iterable[str], current: str, area: Box, show: Callable[[str], object], font: Font
    ) -> None:
        """Spread over the area's width."""
        self.fill(area._replace(y=area.bottom - 1, height=1), theme.RAISED)
        widths, x = {name: width_of(name, font) for name in names}, area.x
        spare = (area.width - sum(widths.values())) / len(widths)
        for name, width in widths.items():
            box = area._replace(x=round(x), width=round(width + spare))
            colour = theme.TEXT if box.contains(*self.mouse) else theme.MUTED
            self.text(name, x + spare / 2, area.y + 2, font, theme.ACCENT if name == current else colour)
            if name == current:
                self.fill(box._replace(y=area.bottom - 2, height=2), theme.ACCENT)
            self.clickable(name, box, partial(show, name))
            x += width + spare

    def button(
        self,
        name: str,
        x: float,
        y: float,
        action: Action,
        *,
        label: str | None = None,
        icon: str = "",
        tip: str = "",
        on: bool = False,
        primary: bool = False,
    ) -> float:
        """Returns the x for the next one."""
        label = name if label is None else label
        box = Box(x, y, button_width(label, icon), BUTTON_HEIGHT)
        usual, hovered = (theme.LINK, theme.SPEECH) if primary else (theme.RAISED, theme.HOVERED)
        self.rounded(box, theme.ACCENT if on else hovered if box.contains(*self.mouse) else usual)
        if icon:
            self.icon(icon, x + 8, y + 7)
        if label:
            ink = theme.INK if on or primary else theme.TEXT
            self.text(label, x + (29 if icon else 9), y + 6, theme.BODY, ink)
        self.clickable(name, box, action, tip)
        return box.right + 4


def solid_quads(boxes: Array, colour: Colour) -> Array:
    look = np.tile((*art.load().sprites["solid"], *colour), (len(boxes), 1))
    return np.column_stack([boxes, look]).astype(np.float32)


def button_width(label: str, icon: str = "") -> int:
    return round(width_of(label, theme.BODY)) + (38 if icon and label else 32 if icon else 18)

"""Panels, described afresh whenever they may have changed and drawn in one call.

What can be clicked is noted on the way.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import numpy as np
from arcade.gl import Texture2D
from PIL import Image

from citysim_app.ui.drawing import art, glyphs, theme
from citysim_app.ui.drawing.art import Source
from citysim_app.ui.drawing.lettering import Lettering, shortened, width_of, wrapped
from citysim_app.ui.drawing.quads import QUAD_FIELDS, Painter, quads
from citysim_app.ui.drawing.theme import Box, Colour, Font
from citysim_app.world.core.arrays import Array

Action = Callable[[], object]
Chooser = Callable[[Any], object]
BUTTON_HEIGHT = 30
# A smaller patch of colour is not worth a drawing call of its own.
SMALLEST_FLAT_AREA = 20_000
TIP_WIDTH = 360
CORNER = 4


class Focusable(Protocol):
    """What can have the keyboard."""

    @property
    def submit(self) -> Callable[[], object]: ...


@dataclass(frozen=True)
class Hotspot:
    name: str
    box: Box
    action: Action | None
    tip: str
    at_once: bool


@dataclass(frozen=True)
class _Layout:
    key: object
    rows: Array
    hotspots: list[Hotspot]
    lines: list[str]
    fields: list[Focusable]
    insets: list[tuple[Box, Texture2D]]


class Canvas:
    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._lettering = Lettering(painter.context, 1)
        self._rows: list[tuple[float, ...]] = []
        self._batches: list[Array] = []
        self._insets: list[tuple[Box, Texture2D]] = []
        self._kept: _Layout | None = None
        self.hotspots: list[Hotspot] = []
        self.lines: list[str] = []
        self.fields: list[Focusable] = []
        self.focus: Focusable | None = None
        self.mouse = (-1.0, -1.0)
        self.pressed = False  # the left button is down
        self.width = self.height = 0
        # A line under the mouse that was cut short, and how many hotspots were noted before it.
        self._cut_short: tuple[str, Box, int] | None = None

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def scale(self) -> float:
        """Pixels to a point."""
        return self._lettering.scale

    def fit(self, width: int, height: int, scale: float) -> None:
        self.width, self.height = width, height
        if scale != self.scale:
            self._lettering, self._kept = Lettering(self.painter.context, scale), None

    def begin(self) -> None:
        self._rows, self.hotspots, self.lines, self.fields = [], [], [], []
        self._batches, self._insets, self._cut_short = [], [], None
        if self._lettering.start_afresh_if_crowded():
            self._kept = None

    def keeping(self, key: object, describe: Action) -> None:
        """The rest of the frame, and its tooltip. While the key stays the same, so does the layout."""
        self._close_batch()
        if (kept := self._kept) and kept.key == key:
            self._batches.append(kept.rows)
            self.hotspots += kept.hotspots
            self.lines += kept.lines
            self.fields, self._insets = kept.fields, kept.insets
            return
        batches, hotspots, lines = len(self._batches), len(self.hotspots), len(self.lines)
        describe()
        self._tip_under_the_mouse()
        self._close_batch()
        rows = np.concatenate(self._batches[batches:])
        self._kept = _Layout(
            key, rows, self.hotspots[hotspots:], self.lines[lines:], self.fields, self._insets
        )

    def focus_next(self, step: int) -> None:
        if self.fields:
            place = self.fields.index(self.focus) + step if self.focus in self.fields else 0
            self.focus = self.fields[place % len(self.fields)]

    def _tip_under_the_mouse(self) -> None:
        if (hotspot := self.hotspot_at(*self.mouse)) and hotspot.tip:
            self._tooltip(hotspot.tip, hotspot.box)
        elif self._cut_short:
            text, box, before = self._cut_short
            if not any(later.box.contains(*self.mouse) for later in self.hotspots[before + 1 :]):
                self._tooltip(text[:400], box)

    def finish(self, draw_beneath: Action) -> None:
        self._close_batch()
        rows, painter = np.concatenate(self._batches), self.painter
        rows[:, 8:] /= 255
        is_solid = (rows[:, 4:8] == art.load().sprites["solid"]).all(axis=1)
        is_flat = is_solid & (rows[:, 2] * rows[:, 3] >= SMALLEST_FLAT_AREA)
        painter.look_at(0, 0, self.width, self.height)
        with painter.leaving_out(rows[is_flat & (rows[:, -1] == 1), :4]):
            draw_beneath()
        painter.look_at(0, 0, self.width, self.height)
        for box, texture in self._insets:
            painter.draw(quads(*box, (0, 0, *texture.size)), texture, opaque=True)
        painter.draw_panels(rows, self._lettering.texture, is_flat)

    def inset(self, box: Box, texture: Texture2D) -> None:
        """A picture too large for `image`. It lies under everything else on the canvas."""
        self._insets.append((box, texture))

    def _tooltip(self, text: str, about: Box) -> None:
        lines = wrapped(text, theme.SMALL, TIP_WIDTH)
        width = max(width_of(line, theme.SMALL) for line in lines) + 16
        height = len(lines) * theme.SMALL.line_height + 10
        x = min(max(self.mouse[0] - width / 2, 4), self.width - width - 4)
        y = about.bottom + 6 if about.y < self.height / 2 else about.y - height - 6
        box = Box(round(x), min(max(y, 4), self.height - height - 4), round(width), height)
        self.rounded(box.shrunk(-1), theme.HOVERED)
        self.rounded(box, theme.BACKDROP)
        self.paragraph(text, box.x + 8, box.y + 5, TIP_WIDTH, theme.SMALL)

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

    def image(
        self, box: Box, key: Hashable, paint: Callable[[], Image.Image], colour: Colour = theme.WHITE
    ) -> None:
        """Any small RGBA picture. `paint` is called only when the key is new, or has been forgotten."""
        self.picture(box, self._lettering.picture(key, paint), colour)

    def fill(self, box: Box, colour: Colour) -> None:
        self.picture(box, art.load().sprites["solid"], colour)

    def rounded(self, box: Box, colour: Colour) -> None:
        x, y, width, height = map(round, box)
        radius = max(min(CORNER, width // 2, height // 2), 1)
        left, top, side, _ = self._lettering.picture(radius, partial(glyphs.disc, radius, self.scale))
        half, solid = side / 2, art.load().sprites["solid"]
        right, bottom, between = x + width - radius, y + height - radius, max(width - 2 * radius, 0)
        self._rows += (
            (x, y, radius, radius, left, top, half, half, *colour),
            (right, y, radius, radius, left + half, top, half, half, *colour),
            (x, bottom, radius, radius, left, top + half, half, half, *colour),
            (right, bottom, radius, radius, left + half, top + half, half, half, *colour),
            (x + radius, y, between, radius, *solid, *colour),
            (x, y + radius, width, max(height - 2 * radius, 0), *solid, *colour),
            (x + radius, bottom, between, radius, *solid, *colour),
        ) * (width > 0 and height > 0)

    def raised(self, box: Box, colour: Colour) -> None:
        """With a darker lower edge, like a key."""
        red, green, blue, alpha = colour
        darker = red * 3 // 4, green * 3 // 4, blue * 3 // 4, alpha
        self.rounded(box._replace(y=box.bottom - 10, height=10), darker)
        self.rounded(box._replace(height=box.height - 2), colour)

    def tile(self, box: Box, on: bool = False) -> None:
        """The ground of something to click, which lights up under the mouse."""
        self.rounded(
            box, theme.ACCENT if on else theme.HOVERED if box.contains(*self.mouse) else theme.RAISED
        )

    def outline(self, box: Box, colour: Colour) -> None:
        for edge in (box._replace(height=2), box._replace(width=2)):
            self.fill(edge, colour)
            self.fill(edge._replace(x=box.right - edge.width, y=box.bottom - edge.height), colour)

    def panel(self, name: str, box: Box, colour: Colour = theme.PANEL) -> None:
        """Also keeps clicks from reaching what is underneath."""
        self.fill(box, colour)
        self.clickable(name, box)

    def card(self, name: str, box: Box, edge: Colour = theme.HOVERED) -> None:
        """A panel that floats."""
        self.rounded(Box(box.x - 1, box.bottom - 8, box.width + 2, 13), theme.SHADOW)
        # In strips, since software OpenGL pays for every pixel that is covered again.
        for x in (box.x - 1, box.right):
            self.fill(Box(x, box.y + CORNER, 1, box.height - 2 * CORNER), edge)
        for y in (box.y - 1, box.bottom - 3 * CORNER + 1):
            self.rounded(Box(box.x - 1, y, box.width + 2, 3 * CORNER), edge)
        self.rounded(box, theme.PANEL)
        self.clickable(name, box)

    def bar(self, box: Box, share: float, colour: Colour) -> None:
        self.fill(box, theme.RAISED)
        self.fill(box._replace(width=round(box.width * min(max(share, 0), 1))), colour)

    def icon(self, name: str, x: float, y: float, ink: Colour = theme.TEXT) -> None:
        """A sprite, or one of the `glyphs` in that ink."""
        box, sprites = Box(round(x), round(y), 16, 16), art.load().sprites
        if name in glyphs.GLYPHS:
            self.image(box, name, partial(glyphs.painted, name, self.scale), ink)
        else:
            self.picture(box, sprites.get(f"icon_{name}", sprites["icon_app"]))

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
        whole, text = text, shortened(text, font, width)
        source, scale = self._lettering.line(text, font), self._lettering.scale
        # On whole pixels, or rows of the letters are lost.
        left, top = round(x * scale) / scale, round(y * scale) / scale
        self.picture(box := Box(left, top, source[2] / scale, source[3] / scale), source, colour)
        if text != whole and box.contains(*self.mouse):
            self._cut_short = whole, box, len(self.hotspots)
        self.lines.append(text)
        return x + width_of(text, font)

    def note(self, text: str, x: float, y: float, width: float = 2000) -> float:
        return self.text(text, x, y, theme.SMALL, theme.MUTED, width)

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
        self,
        text: str,
        x: float,
        y: float,
        action: Action,
        font: Font = theme.BODY,
        width: float = 2000,
        tip: str = "",
    ) -> float:
        box = Box(x, y, self.text(text, x, y, font, theme.LINK, width) - x, font.line_height)
        if box.contains(*self.mouse):
            self.fill(Box(round(x), round(box.bottom - 2), box.width, 1), theme.LINK)
        self.clickable(text, box, action, tip)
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
        self,
        names: Iterable[str],
        current: str,
        area: Box,
        show: Callable[[str], object],
        font: Font,
        tips: Mapping[str, str] | None = None,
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
            self.clickable(name, box, partial(show, name), (tips or {}).get(name, ""))
            x += width + spare

    def choice(self, name: str, box: Box, action: Action, chosen: bool, tip: str = "") -> None:
        """A row of a list in which one is chosen."""
        if chosen or box.contains(*self.mouse):
            self.rounded(box, theme.RAISED if chosen else theme.RULE)
        y, colour = box.y + (box.height - 18) // 2, theme.ACCENT if chosen else theme.TEXT
        self.text(name, box.x + 10, y, theme.BODY, colour, box.width - 16)
        self.clickable(name, box, action, tip)

    def options(
        self, values: Mapping[str, Any], now: object, x: float, y: float, choose: Chooser, tip: str = ""
    ) -> float:
        """A button for each value, by name. Returns the x after them."""
        for name, value in values.items():
            x = self.button(name, x, y, partial(choose, value), on=value == now, tip=tip)
        return x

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
        enabled: bool = True,
    ) -> float:
        """Returns the x for the next one."""
        label = name if label is None else label
        box = Box(x, y, button_width(label, icon), BUTTON_HEIGHT)
        usual, hovered = (theme.LINK, theme.SPEECH) if primary else (theme.RAISED, theme.HOVERED)
        fill = theme.ACCENT if on else hovered if box.contains(*self.mouse) else usual
        self.raised(box, fill) if enabled else self.rounded(box, theme.RULE)
        ink = theme.FAINT if not enabled else theme.INK if on or primary else theme.TEXT
        if icon:
            self.icon(icon, x + 8, y + 7, ink)
        if label:
            self.text(label, x + (29 if icon else 9), y + 6, theme.BODY, ink)
        self.clickable(name, box, action if enabled else None, tip)
        return box.right + 4


def solid_quads(boxes: Array, colour: Colour) -> Array:
    look = np.tile((*art.load().sprites["solid"], *colour), (len(boxes), 1))
    return np.column_stack([boxes, look]).astype(np.float32)


def button_width(label: str, icon: str = "") -> int:
    return round(width_of(label, theme.BODY)) + (38 if icon and label else 32 if icon else 18)

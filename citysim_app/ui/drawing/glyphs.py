"""Icons of one colour for the window's own buttons, drawn smoothly at any scale."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from citysim_app.ui.drawing.lettering import white_with

SIDE = 16
# Pillow draws without smoothing, so a glyph is drawn this much larger and then reduced.
FINE = 8


class _Pen:
    """On a square of `SIDE` points."""

    def __init__(self) -> None:
        self.ink = Image.new("L", (SIDE * FINE, SIDE * FINE))
        self._draw = ImageDraw.Draw(self.ink)

    def line(self, *points: float, width: float = 2) -> "_Pen":
        self._draw.line([at * FINE for at in points], 255, round(width * FINE), "curve")
        return self

    def shape(self, *points: float) -> "_Pen":
        self._draw.polygon([at * FINE for at in points], 255)
        return self

    def arc(self, x: float, y: float, radius: float, start: int = 0, end: int = 360) -> "_Pen":
        corners = x - radius, y - radius, x + radius, y + radius
        self._draw.arc([at * FINE for at in corners], start, end, 255, round(1.8 * FINE))
        return self


GLYPHS: dict[str, Callable[[_Pen], _Pen]] = {
    "star": lambda pen: pen.shape(
        8, 0, 10.2, 5.4, 16, 5.8, 11.5, 9.5, 13, 15.2, 8, 12, 3, 15.2, 4.5, 9.5, 0, 5.8, 5.8, 5.4
    ),
    "close": lambda pen: pen.line(3, 3, 13, 13).line(13, 3, 3, 13),
    "back": lambda pen: pen.line(8, 2.5, 2.5, 8, 8, 13.5).line(3, 8, 14.5, 8),
    "menu": lambda pen: pen.line(1, 3, 15, 3).line(1, 8, 15, 8).line(1, 13, 15, 13),
    "undo": lambda pen: (
        pen.shape(0, 6, 6, 1, 6, 11).line(5, 6, 10, 6).arc(10, 10, 5, -90, 90).line(5, 14, 10, 14)
    ),
    "find": lambda pen: pen.arc(6.5, 6.5, 5.7).line(10, 10, 15, 15, width=2.4),
    "tick": lambda pen: pen.line(3, 8, 6.5, 12, 13, 4, width=2.2),
    "sheet": lambda pen: (
        pen.line(2, 1.5, 9.5, 1.5, 13.5, 5.5, 13.5, 14.5, 2.5, 14.5, 2.5, 1, width=1.2)
        .line(5, 8.5, 11, 8.5, width=1)
        .line(5, 11.5, 11, 11.5, width=1)
    ),
}


def disc(radius: int, scale: float) -> Image.Image:
    """Its quarters are the corners of whatever is rounded."""
    side = 2 * max(round(radius * scale), 1)
    ink = Image.new("L", (side * FINE, side * FINE))
    ImageDraw.Draw(ink).ellipse((0, 0, side * FINE - 1, side * FINE - 1), 255)
    return white_with(ink.reduce(FINE))


def painted(name: str, scale: float) -> Image.Image:
    side = round(SIDE * scale)
    return white_with(GLYPHS[name](_Pen()).ink.resize((side, side), Image.Resampling.BOX))

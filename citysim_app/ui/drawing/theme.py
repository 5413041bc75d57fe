"""Colours and sizes of everything that is not the town itself."""

from typing import NamedTuple

Colour = tuple[int, int, int, int]

BACKDROP: Colour = (24, 22, 33, 255)
PANEL: Colour = (36, 33, 48, 255)
RAISED: Colour = (56, 52, 73, 255)
HOVERED: Colour = (78, 72, 100, 255)
RULE: Colour = (50, 46, 66, 255)
TAG: Colour = (28, 25, 38, 200)
SHADOW: Colour = (10, 8, 16, 110)
VEIL: Colour = (12, 10, 20, 150)
TEXT: Colour = (243, 236, 222, 255)
MUTED: Colour = (170, 163, 186, 255)
FAINT: Colour = (108, 102, 126, 255)
ACCENT: Colour = (247, 196, 92, 255)
LINK: Colour = (142, 202, 240, 255)
GOOD: Colour = (134, 200, 118, 255)
BAD: Colour = (240, 118, 100, 255)
SPEECH: Colour = (190, 228, 250, 255)
REFLECTION: Colour = (206, 172, 246, 255)
PAPER: Colour = (252, 246, 230, 255)
INK: Colour = (48, 38, 52, 255)
WHITE: Colour = (255, 255, 255, 255)
DAYTIME: Colour = (112, 150, 186, 255)
NIGHTTIME: Colour = (58, 62, 110, 255)

TOP_BAR = 46
TIMELINE = 44
STATUS_BAR = 26
INSPECTOR = 360
SMALLEST_WINDOW = 1024, 640


class Box(NamedTuple):
    """In window points, with y = 0 at the top."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def shrunk(self, margin: float) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )


class Font(NamedTuple):
    size: int
    style: str = "Regular"
    family: str = "Sans"  # or Serif

    @property
    def line_height(self) -> int:
        return round(self.size * 1.32)


SMALL, LIST, BODY, STRONG = Font(12), Font(13), Font(14), Font(14, "Bold")
TINY, FIGURE = Font(11), Font(16, "Bold")
HEADING, TITLE, QUOTE = Font(11, "Bold"), Font(19, "Bold"), Font(14, "Italic")

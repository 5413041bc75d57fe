"""A resident's head and shoulders, and the small pictures that go with them."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.canvas import Canvas, solid_quads
from citysim_app.ui.drawing.theme import Box, Colour
from citysim_app.world.core.arrays import Array
from citysim_app.world.residents import looks
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents

# The rows of a frame that show head and shoulders.
FIRST_ROW, ROWS = 2, 17
FADED: Colour = (150, 150, 165, 255)
MARKS = {
    "star": "...#... ...#... ####### .#####. ..###.. .##.##. .#...#.",
    "love": ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    "trouble": "...###. ..###.. .###... .#####. ...##.. ..##... ..#....",
    "money": "...#... .#####. ##.#... .#####. ...#.## .#####. ...#...",
    "family": "...#... ..###.. .#####. ####### .##.##. .##.##. .##.##.",
    "friendship": ".#...#. ###.### .#...#. ....... ###.### ####### ###.###",
    "work": "..###.. ..#.#.. ####### ####### ....... ####### #######",
    "health": "..###.. ..###.. ####### ####### ####### ..###.. ..###..",
    "ambition": "#...... ######. #####.. ######. #...... #...... #......",
    "town": "...#... .#####. ####### .#.#.#. .#.#.#. .#.#.#. #######",
    "alert": "..###.. ..###.. ..###.. ...#... ....... ..###.. ..###..",
    "up": "....... ...#... ..###.. .#####. ####### ....... .......",
    "down": "....... ....... ####### .#####. ..###.. ...#... .......",
}
# For each area of life that a concern can be in, and for a concern about someone disliked.
BADGE_COLOURS = {
    "love": (244, 140, 180, 255),
    "family": theme.ACCENT,
    "friendship": theme.LINK,
    "money": theme.ACCENT,
    "work": theme.REFLECTION,
    "health": theme.GOOD,
    "ambition": theme.GOOD,
    "town": theme.REFLECTION,
    "trouble": theme.BAD,
}


MOST_LOOKS_KEPT = 2000
_looks: dict[tuple[int, ...], list[int]] = {}


def _rows_of(world: World, resident: int) -> list[int]:
    """Kept, since a page of faces is laid out again every tick."""
    who = Residents(world, resident)
    key = (
        world.seed,
        resident,
        int(who.age),
        int(who.female),
        int(who.family_name),
        *who.chosen_looks.tolist(),
    )
    if key not in _looks:
        if len(_looks) >= MOST_LOOKS_KEPT:
            _looks.clear()
        _looks[key] = art.load().rows(who.looks[None], who.age[None])[0].tolist()
    return _looks[key]


class Portrait:
    """Worked out once, and drawn for as long as a page lasts. Those who have gone are faded."""

    def __init__(self, world: World, resident: int) -> None:
        self._rows = _rows_of(world, resident)
        self._present = bool(Residents(world).present[resident])

    def draw(self, canvas: Canvas, x: float, y: float, scale: int) -> Box:
        sheet = art.load()
        box = Box(round(x), round(y), sheet.frame_width * scale + 2, ROWS * scale + 2)
        canvas.rounded(box, theme.DAYTIME if self._present else theme.RAISED)
        for row in self._rows:
            canvas.picture(
                Box(box.x + 1, box.y + 2, box.width - 2, box.height - 2),
                (0, row * sheet.frame_height + FIRST_ROW, sheet.frame_width, ROWS),
                theme.WHITE if self._present else FADED,
            )
        return box


def figure(
    canvas: Canvas, chosen: Mapping[str, str], age: int, box: Box, scale: int, facing: int = art.DOWN
) -> None:
    """Someone with those looks at full length, in the middle of the box."""
    sheet = art.load()
    width, height = sheet.frame_width, sheet.frame_height
    x, y = round(box.x + (box.width - width * scale) / 2), round(box.y + (box.height - height * scale) / 2)
    for row in sheet.rows(looks.numbered(chosen)[None], np.array([age]))[0].tolist():
        source = facing * art.WALK_FRAMES * width, row * height, width, height
        canvas.picture(Box(x, y, width * scale, height * scale), source)


@cache
def _mark_quads(name: str, colour: Colour, scale: int) -> Array:
    y, x = np.nonzero([[dot == "#" for dot in row] for row in MARKS[name].split()])
    return solid_quads(np.column_stack([x, y, np.ones((len(x), 2))]) * scale, colour)


def mark(canvas: Canvas, name: str, x: float, y: float, colour: Colour, scale: int = 2) -> None:
    canvas.quads(_mark_quads(name, colour, scale), round(x), round(y))


def badge(canvas: Canvas, name: str, x: float, y: float) -> None:
    mark(canvas, name, x, y, BADGE_COLOURS[name])

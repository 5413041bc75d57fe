"""A resident's relationships: a graph of the closest, then a list of all."""

from functools import partial
from itertools import combinations

import numpy as np

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas, solid_quads
from citysim_app.ui.drawing.lettering import shortened, width_of
from citysim_app.ui.drawing.theme import Box, Colour
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.page import Page, Painting
from citysim_app.ui.widgets.portraits import Portrait, badge
from citysim_app.world.core.arrays import Array
from citysim_app.world.residents import ties
from citysim_app.world.state import wording
from citysim_app.world.views import population
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Relationship, Resident

MOST_NODES, HEIGHT = 8, 212
# Half of a portrait's size, and the room for a name below it.
HALF_WIDTH, HALF_HEIGHT, NAME_WIDTH = 17, 18, 66
KIN = ("partner", "family", "household")
# Told apart by the dashes of a soured tie too, not by colour alone.
KINDS: dict[str, Colour] = {
    "Kin": theme.ACCENT,
    "Friend": theme.LINK,
    "Disliked": theme.BAD,
    "Known": theme.MUTED,
}
BETWEEN_OTHERS: Colour = (96, 90, 120, 255)


def _sort_of(tie: Relationship) -> str:
    if tie.liking <= ties.SOURED:
        return "Disliked"
    return "Kin" if tie.kind in KIN else "Friend" if tie.kind == "friend" else "Known"


def _line(start: Array, end: Array, thickness: int, colour: Colour, dashed: bool = False) -> Array:
    along = np.linspace(0, 1, max(int(np.abs(end - start).max()), 2))
    along = along[np.arange(len(along)) % 9 < 4] if dashed else along
    corners = np.round(start + along[:, None] * (end - start) - thickness / 2)
    return solid_quads(np.column_stack([corners, np.full(corners.shape, thickness)]), colour)


class Ties(Section):
    def write(self, who: Resident, page: Page) -> None:
        if not (relationships := who.relationships):
            page.note("They know nobody yet.")
            return
        self._graph(page, who, relationships)
        page.add(20, self._legend)
        page.heading("Everyone they know, and how well liked")
        for tie in relationships:
            self._person(page, tie.other, tie.kind.capitalize(), room=132)
            page.balance(tie.liking)

    def _graph(self, page: Page, who: Resident, relationships: list[Relationship]) -> None:
        world, minded = self._world, {each.other: each for each in reversed(who.concerns)}
        shown = sorted(relationships, key=lambda tie: tie.other not in minded)[:MOST_NODES]
        # Those who share a home sit side by side, so that their lines do not cross the middle.
        homes = Residents(world).home
        shown.sort(key=lambda tie: (homes[tie.other] != who.home, homes[tie.other]))
        middle = np.array([page.width / 2, HEIGHT / 2 - 8])
        angles = (np.arange(len(shown)) + 0.5) * 2 * np.pi / len(shown)
        around = np.column_stack([-np.sin(angles), -np.cos(angles)])
        points = middle + around * (page.width / 2 - NAME_WIDTH / 2, HEIGHT / 2 - 26)
        lines = [
            _line(points[one], points[two], 1, BETWEEN_OTHERS)
            for one, two in combinations(range(len(shown)), 2)
            if population.is_friend(world, shown[one].other, shown[two].other)
        ]
        for tie, point in zip(shown, points, strict=True):
            thickness, sort = 1 + 3 * tie.strength // ties.STRONGEST, _sort_of(tie)
            lines.append(_line(middle, point, max(thickness, 2), KINDS[sort], dashed=sort == "Disliked"))
        quads, face = np.concatenate(lines), Portrait(world, who.id)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            canvas.quads(quads, x, y)
            face.draw(canvas, x + middle[0] - HALF_WIDTH, y + middle[1] - HALF_HEIGHT, 2)

        page.add(HEIGHT, paint)
        for tie, point in zip(shown, points, strict=True):
            tip = f"{wording.full_name(world, tie.other)}: {tie.kind}, liked {tie.liking:+}"
            name = shortened(wording.given_name(world, tie.other), theme.SMALL, NAME_WIDTH)
            page.beside(self._node(tie.other, name, tip, point))
            if concern := minded.get(tie.other):
                kind = "trouble" if _sort_of(tie) == "Disliked" else concern.area
                page.beside(partial(self._badge, kind, concern.text, (middle + point) / 2))

    def _node(self, other: int, name: str, tip: str, point: Array) -> Painting:
        face, visit = Portrait(self._world, other), partial(self._interface.visit, other)
        width = width_of(name, theme.SMALL)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            box = face.draw(canvas, x + point[0] - HALF_WIDTH, y + point[1] - HALF_HEIGHT, 2)
            left = box.x + HALF_WIDTH - width / 2
            canvas.fill(Box(round(left - 2), box.bottom, width + 4, 16), theme.PANEL)
            canvas.link(name, left, box.bottom, visit, theme.SMALL)
            canvas.clickable(f"tie {other}", box, visit, tip)

        return paint

    def _badge(self, kind: str, text: str, point: Array, canvas: Canvas, x: float, y: float) -> None:
        box = Box(round(x + point[0] - 10), round(y + point[1] - 10), 20, 20)
        canvas.rounded(box, theme.BACKDROP)
        badge(canvas, kind, box.x + 3, box.y + 3)
        canvas.clickable(kind, box, tip=text)

    def _legend(self, canvas: Canvas, x: float, y: float) -> None:
        for name, colour in (*KINDS.items(), ("Mutual", BETWEEN_OTHERS)):
            for left, width in ((0, 5), (9, 5)) if name == "Disliked" else ((0, 14),):
                canvas.fill(Box(round(x + left), y + 7, width, 1 if name == "Mutual" else 3), colour)
            x = canvas.text(name, x + 18, y + 1, theme.TINY, theme.MUTED) + 14

"""What the inspector's pages share: names and faces that lead to whom they stand for."""

from collections.abc import Iterable, Sequence
from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.widgets.page import Page, Painting
from citysim_app.ui.widgets.portraits import Portrait
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import outlook
from citysim_app.world.views.population import Residents

FACE_STEP = 38
BESIDE_A_FACE = 24


class Section:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play

    @property
    def _world(self) -> World:
        return self._play.world

    def _mentions(self, people: Iterable[int] = (), places: Iterable[int] = ()) -> Mentions:
        return Mentions(self._world, self._interface.visit, self._interface.visit_place, people, places)

    def _known_to(self, resident: int) -> Mentions:
        return self._mentions(*outlook.in_mind(self._world, resident))

    def _people(self, page: Page, label: str, residents: Sequence[int]) -> None:
        world, people = self._world, Residents(self._world)
        for number, who in enumerate(residents):
            gone = "" if people.present[who] else " (died)" if people.died[who] else " (left)"
            name = wording.full_name(world, who) + gone
            page.fact(label * (number == 0), name, action=partial(self._interface.visit, who))

    def _place(self, page: Page, label: str, place: int) -> None:
        name = wording.place_name(self._world, place)
        page.fact(label, name, action=partial(self._interface.visit_place, place))

    def _person(self, page: Page, resident: int, detail: str = "", room: int = 150) -> None:
        """A small face, a name in a column of `room`, and a word about them."""
        face, name = Portrait(self._world, resident), wording.full_name(self._world, resident)
        visit, rest = partial(self._interface.visit, resident), page.width - BESIDE_A_FACE - room

        def paint(canvas: Canvas, x: float, y: float) -> None:
            face.draw(canvas, x, y, 1)
            canvas.link(name, x + BESIDE_A_FACE, y + 1, visit, theme.LIST, room - 6)
            if detail:
                canvas.note(detail, x + BESIDE_A_FACE + room, y + 2, rest)

        page.add(23, paint)

    def _faces(self, page: Page, residents: Sequence[int]) -> None:
        def cell(who: int) -> Painting:
            face, name = Portrait(self._world, who), wording.full_name(self._world, who)

            def paint(canvas: Canvas, x: float, y: float) -> None:
                box = face.draw(canvas, x, y, 2)
                if box.contains(*canvas.mouse):
                    canvas.outline(box.shrunk(-1), theme.LINK)
                canvas.clickable(name, box, partial(self._interface.visit, who), name)

            return paint

        page.grid(FACE_STEP + 2, int(page.width + 4) // FACE_STEP, FACE_STEP, map(cell, residents))

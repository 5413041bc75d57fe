"""What the tabs of the Town dialog share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play
from citysim_app.ui.widgets.page import Panes
from citysim_app.ui.widgets.table import Cell
from citysim_app.world.commands import Command
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.views.town import Town


@dataclass(frozen=True)
class Visits:
    """Each closes the dialog and shows someone or somewhere."""

    resident: Callable[[int], object]
    place: Callable[[int], object]


class Tab:
    def __init__(self, play: Play, visits: Visits) -> None:
        self._play, self._visits = play, visits
        self._changes = 0
        self.panes = self._lay_out()

    def _lay_out(self) -> Panes:
        raise NotImplementedError

    @property
    def _town(self) -> Town:
        return Town(self._play.world)

    @property
    def _revision(self) -> object:
        """While the clock runs, the pages are written again only once a game hour, or after a change."""
        play = self._play
        return play.revision if play.halted else (id(play.world), play.world.tick // clock.HOUR)

    def _do(self, command: Command) -> None:
        self._play.do(command)
        self._changes += 1

    def _choose(self, attribute: str, value: object) -> None:
        setattr(self, attribute, value)
        self._changes += 1

    def _resident(self, resident: int) -> Cell:
        return Cell(wording.full_name(self._play.world, resident), partial(self._visits.resident, resident))

    def _place(self, place: int) -> Cell:
        return Cell(wording.place_name(self._play.world, place), partial(self._visits.place, place))

    def draw(self, canvas: Canvas, area: Box) -> None:
        self.panes.draw(canvas, area, (self._revision, self._changes))

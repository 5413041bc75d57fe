"""What the tabs of the Town dialog share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from citysim_app.ui.canvas import Action, Canvas
from citysim_app.ui.page import Page, Scroller
from citysim_app.ui.play import Play
from citysim_app.ui.theme import Box
from citysim_app.world import clock, wording
from citysim_app.world.commands import Command
from citysim_app.world.town_view import Town

Link = tuple[str, Action]


@dataclass(frozen=True)
class Visits:
    """Each closes the dialog and shows someone or somewhere."""

    resident: Callable[[int], object]
    place: Callable[[int], object]


class Tab:
    def __init__(self, play: Play, visits: Visits) -> None:
        self._play, self._visits = play, visits
        self.scroller = Scroller()
        self._commands = 0

    @property
    def _revision(self) -> object:
        """A page is laid out once a game hour, and after a command or a rewind."""
        play = self._play
        moment = play.world.tick if play.halted else play.world.tick // clock.HOUR
        return id(play.world), moment, self._commands

    def _do(self, command: Command) -> None:
        self._play.do(command)
        self._commands += 1

    def _resident_link(self, resident: int) -> Link:
        return wording.full_name(self._play.world, resident), partial(self._visits.resident, resident)

    def _place_link(self, place: int) -> Link:
        return wording.place_name(self._play.world, place), partial(self._visits.place, place)

    def draw(self, canvas: Canvas, area: Box) -> None:
        self.scroller.draw(
            canvas, area, lambda page: self._write(page, Town(self._play.world)), self._revision
        )

    def _write(self, page: Page, town: Town) -> None:
        raise NotImplementedError

"""The world that is open: what is shown and selected of it, when it may be touched, and what is said."""

import contextlib
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings, change_settings
from citysim_app.errors import CitySimError
from citysim_app.text import is_printable
from citysim_app.ui.playing.world_thread import Job, Made, WorldThread
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents

NOTICE_SECONDS, LETTERS_READ_A_SECOND = 5, 18


@dataclass(frozen=True)
class Notice:
    text: str
    is_problem: bool
    until: float


class OpenWorld:
    def __init__(self, city: City, settings: Settings) -> None:
        self.city, self.settings = city, settings
        self.selected: int | None = None
        self.selected_place: int | None = None
        self.notice: Notice | None = None
        self.awaits_another_world = False
        self._world_thread = WorldThread()
        self._put_off = deque[Job]()
        self._preview: World | None = None
        self.edits = 0  # grows whenever the panels should read the world again

    @property
    def world(self) -> World:
        """What is shown: the present or, while the player looks back, the past."""
        return self._preview or self.present

    @property
    def present(self) -> World:
        """For drawing, which must not read `city.world`: that may be in the middle of a tick."""
        return self._world_thread.shown(self.city.world)

    @property
    def selected_in_town(self) -> int | None:
        """Those who have died or left can be inspected, but are not on the map."""
        who = self.selected
        return who if who is not None and Residents(self.world).present[who] else None

    def select(self, resident: int | None = None, place: int | None = None) -> None:
        self.selected, self.selected_place = resident, place

    def change(self, change: Callable[[], object]) -> None:
        """Anything after which the panels should read the world again."""
        change()
        self.edits += 1

    @property
    def busy(self) -> bool:
        return self._world_thread.busy

    def when_free(self, action: Job) -> None:
        """For all that the player asks of the city: now, or after the work backstage."""
        self._put_off.append(action)
        self._do_what_was_put_off()

    def _do_what_was_put_off(self) -> None:
        while self._put_off and not self.busy:
            with self.telling_errors():
                self._act(self._put_off.popleft())

    def _act(self, action: Job) -> None:
        action()

    def settle(self) -> None:
        """Wait for the work backstage."""
        with self.telling_errors():
            self._world_thread.poll(wait=True)

    def _slowly(self, doing: str, job: Job, then: Job) -> None:
        self.notice = Notice(doing, False, math.inf)
        self._world_thread.begin(self.city.world, job, then)

    def read_slowly(self, doing: str, job: Job) -> None:
        """For reading the file, which takes a while in a large city."""
        self._slowly(doing, job, partial(setattr, self, "notice", self.notice))

    def prepare_aside(self, doing: str, job: Callable[[], Made], then: Callable[[Made], object]) -> None:
        """For opening or making a large world. The window goes on drawing, but takes no orders."""

        def arrive(outcome: Callable[[], Made]) -> None:
            self.awaits_another_world, self.notice = False, None
            with self.telling_errors():
                then(outcome())

        self.awaits_another_world, self.notice = True, Notice(doing, False, math.inf)
        self._world_thread.begin_aside(job, arrive)

    def tell(self, text: str, is_problem: bool = False) -> None:
        seconds = max(NOTICE_SECONDS * (1 + is_problem), len(text) / LETTERS_READ_A_SECOND)
        self.notice = Notice(text, is_problem, time.monotonic() + seconds)

    @contextlib.contextmanager
    def telling_errors(self) -> Iterator[None]:
        try:
            yield
        except CitySimError as error:
            self.tell(str(error), is_problem=True)

    def change_settings(self, **changes: object) -> None:
        """They hold for this game even if the file cannot be written."""
        for name, value in changes.items():
            setattr(self.settings, name, value)
        change_settings(**changes)

    def remember(self, **changes: object) -> None:
        """For settings that the player did not ask to have kept."""
        # A path need not be text, and then JSON cannot hold it.
        if not all(is_printable(str(value)) for value in changes.values()):
            return
        with contextlib.suppress(CitySimError):
            self.change_settings(**changes)

"""Finds out what came of a story on a thread of its own, so that the window goes on drawing."""

import sys
import threading
from typing import ClassVar
from weakref import WeakKeyDictionary

from citysim_app.engine.city import City
from citysim_app.engine.outcome.inquiry import Inquiry, Outcome
from citysim_app.errors import CitySimError
from citysim_app.ui.playing.world_thread import SWITCH_SECONDS
from citysim_app.world.state.world import World


class OutcomeJob:
    """It ends with an `outcome` or a `problem`. Without `minutes`, the story's latest outcome will do."""

    # Following a link closes the card, and coming back must not mean waiting again. A rewind has a new world.
    _kept: ClassVar[WeakKeyDictionary[World, dict[int, Outcome]]] = WeakKeyDictionary()

    def __init__(self, city: City, story: int, minutes: int | None = None) -> None:
        self._latest = self._kept.setdefault(city.world, {})
        self.outcome = None if minutes else self._latest.get(story)
        self.problem, self.share, self._stopped = "", 0.0, False
        self._inquiry: Inquiry | None = None
        if self.outcome:
            return
        try:
            self._inquiry = inquiry = Inquiry(city, story, minutes)
        except CitySimError as error:
            self.problem = str(error)
            return
        sys.setswitchinterval(SWITCH_SECONDS)
        threading.Thread(target=self._run, args=(inquiry,), name="outcome", daemon=True).start()

    @property
    def so_far(self) -> Outcome | None:
        return self.outcome or (self._inquiry.so_far if self._inquiry else None)

    def stop(self) -> None:
        self._stopped = True

    def _progress(self, share: float) -> None:
        if self._stopped:
            raise CitySimError("Stopped.")
        self.share = share

    def _run(self, inquiry: Inquiry) -> None:
        try:
            self.outcome = self._latest[inquiry.story] = inquiry.run(self._progress)
        except CitySimError as error:
            self.problem = str(error)
        except MemoryError:
            self.problem = (
                "There is not enough memory for two more copies of this town. Close other programs."
            )

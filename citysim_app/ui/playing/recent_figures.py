"""The figures of the hours before a world was loaded or rewound, found by playing them again on a thread."""

import contextlib
import sys
import threading

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.ui.playing.world_thread import SWITCH_SECONDS
from citysim_app.world.commands import Command
from citysim_app.world.state.world import World
from citysim_app.world.step.minute import step
from citysim_app.world.views import live_figures
from citysim_app.world.views.live_figures import Pulse

SAMPLE_MINUTES = 5


class RecentFigures:
    """From the `first` tick until just before `end`. Making one reads the file, which can be slow."""

    def __init__(self, city: City, first: int, end: int) -> None:
        self.samples: list[Pulse] = []
        self.is_done = self._stopped = False
        past = city.past(first), city.archive.commands(city.branch, first, end), end
        sys.setswitchinterval(SWITCH_SECONDS)
        threading.Thread(target=self._play, args=past, name="recent figures", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True

    def _play(self, world: World, log: dict[int, list[Command]], end: int) -> None:
        try:
            while world.tick < end and not self._stopped:
                if world.tick % SAMPLE_MINUTES == 0:
                    self.samples.append(live_figures.take(world))
                for command in log.get(world.tick, ()):
                    # Only one from the rules of another version can fail.
                    with contextlib.suppress(CitySimError):
                        command.apply(world)
                world.happenings.clear()
                step(world)
        finally:
            self.is_done = True

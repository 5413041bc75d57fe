"""Slow work on a large world, on a thread of its own. Meanwhile the window draws a still copy."""

import copy
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from citysim_app.world.state.snapshot import StillCopy
from citysim_app.world.state.world import World

# Up to here a tick, a checkpoint and a rewind all fit between frames, or nearly.
LARGEST_TOWN = 5000
# Drawing gives up the interpreter hundreds of times a frame, and by default waits 5 ms to get it back.
SWITCH_SECONDS = 0.0002

Job = Callable[[], object]
Made = TypeVar("Made")


def is_large(world: World) -> bool:
    return world.population > LARGEST_TOWN


class WorldThread:
    """While it is `busy`, nothing but its job may touch the city."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "backstage")
        self._source: World | None = None
        self._shown: World | None = None
        self._still = StillCopy()
        self._copying: Future[Callable[[World], None]] | None = None
        self._running: Future[object] | None = None
        self._job: Job = self._nothing
        self._then: Job = self._nothing

    def _nothing(self) -> None:
        pass

    @property
    def busy(self) -> bool:
        return bool(self._copying or self._running)

    def shown(self, world: World) -> World:
        """One object for as long as the world is, so that what is kept for drawing it stays good."""
        if self._shown and self.busy:
            return self._shown
        if not is_large(world):
            self._source = self._shown = None
            return world
        if self._shown is None or self._source is not world:
            self._source, self._shown = world, copy.copy(world)
        vars(self._shown).update(vars(world))
        return self._shown

    def begin(self, world: World, job: Job, then: Job) -> None:
        """`then` follows on the caller's thread. In a small world, both are done on return."""
        if not is_large(world):
            job()
            then()
            return
        sys.setswitchinterval(SWITCH_SECONDS)
        self.shown(world)
        self._job, self._then, self._copying = job, then, self._thread.submit(self._still.take, world)

    def begin_aside(self, job: Callable[[], Made], then: Callable[[Callable[[], Made]], object]) -> None:
        """For work that leaves the open world alone. `then` calls what it is given to learn the outcome."""
        sys.setswitchinterval(SWITCH_SECONDS)
        made = self._thread.submit(job)
        self._running, self._then = self._thread.submit(self._nothing), partial(then, made.result)

    def poll(self, *, hold: bool = False, wait: bool = False) -> None:
        """Call between frames. With `hold`, the still copy stays up although the job is done."""
        if self._copying and self._shown and (wait or self._copying.done()):
            copying, self._copying = self._copying, None
            copying.result()(self._shown)
            self._running = self._thread.submit(self._job)
        if self._running and (wait or (self._running.done() and not hold)):
            running, self._running = self._running, None
            running.result()
            self._then()

"""Long work in a process of its own, for a window that must go on drawing."""

import atexit
import multiprocessing
import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from citysim_app.lab import pool

Result = TypeVar("Result")
NICENESS = 10
DIED = "Its process died, perhaps for want of memory. Start it again: it goes on from what it had finished."


def remark(message: str) -> None:
    """From inside the work."""
    pool.tell(message)


def show(share: float, count: str, under_way: Sequence[str] = ()) -> None:
    """From inside the work."""
    pool.tell((share, count, list(under_way)))


def _do(work: Callable[[], object]) -> object:
    # A daemon may have no children, lest they outlive it. These end with their parent.
    multiprocessing.current_process().daemon = False
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    return work()


class Background(Generic[Result]):
    """Starts at once, and ends with this program at the latest.

    `work` is a partial of a module's own function, and writes to `out`. `on_end` runs on another thread.
    """

    def __init__(
        self, work: Callable[[], Result], out: Path, on_end: Callable[["Background[Any]"], None]
    ) -> None:
        self.out, self._on_end = out, on_end
        self.share, self.count = 0.0, "Setting up"
        self.remark = ""  # the latest
        self.under_way: list[str] = []
        self.result: Result | None = None
        self.error: str | None = None
        self.running, self.cancelled = True, False
        self._worker = pool.Worker(_do)
        self._worker.give(0, work)
        self._follower = threading.Thread(target=self._follow, name="background", daemon=True)
        atexit.register(self._end_with_the_program)
        self._follower.start()

    def cancel(self) -> None:
        self.cancelled = True
        self._worker.kill()

    def _end_with_the_program(self) -> None:
        """So that `on_end` can tidy up."""
        self.cancel()
        self._follower.join()

    def _follow(self) -> None:
        while (message := self._worker.receive())[0] == "note":
            if isinstance(note := message[1], str):
                self.remark = note
            else:
                self.share, self.count, self.under_way = note
        self._worker.end()
        kind, value = message
        if kind == "done":
            self.result = value
        elif not self.cancelled:
            self.error = value or DIED
        self._on_end(self)
        self.running = False
        atexit.unregister(self._end_with_the_program)

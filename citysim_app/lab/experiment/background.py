"""An experiment in a process of its own, for a window that must go on drawing."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from citysim_app.lab import pool
from citysim_app.lab.experiment.progress import Progress

NICENESS = 10


class _Told(Progress):
    def say(self, message: str) -> None:
        pool.tell(message)

    def _show(self) -> None:
        pool.tell((self._share, self._count))


def _conduct(arguments: dict[str, Any]) -> list[str]:
    # Imported late: the window has no use for matplotlib.
    from citysim_app.lab.experiment.runner import conduct

    # A daemon may have no children, lest they outlive it. The pool's end with their parent.
    multiprocessing.current_process().daemon = False
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    return [effect.text for effect in conduct(progress=_Told(), **arguments).study.main_effects]


class Background:
    """Starts at once, and ends with this program at the latest. `options` are those of `conduct`.

    `on_end` is called from another thread.
    """

    def __init__(
        self, name_or_file: str, out: Path, on_end: Callable[["Background"], None], **options: Any
    ) -> None:
        self.out, self._on_end = out, on_end
        self.share, self.count = 0.0, "Setting up"
        self.remark = ""  # the latest
        self.effects: list[str] | None = None  # once the report is written
        self.error: str | None = None
        self.running, self.cancelled = True, False
        self._worker = pool.Worker(_conduct)
        self._worker.give(0, {"name_or_file": name_or_file, "out": out, **options})
        threading.Thread(target=self._follow, name="experiment", daemon=True).start()

    def cancel(self) -> None:
        """The finished runs are kept."""
        self.cancelled = True
        self._worker.kill()

    def _follow(self) -> None:
        while (message := self._worker.receive())[0] == "note":
            if isinstance(note := message[1], str):
                self.remark = note
            else:
                self.share, self.count = note
        self._worker.end()
        kind, value = message
        if kind == "done":
            self.effects = value
        elif not self.cancelled:
            self.error = value or "The experiment's process died. Run it again; finished runs are kept."
        self._on_end(self)
        self.running = False

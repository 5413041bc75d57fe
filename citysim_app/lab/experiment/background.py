"""An experiment in a process of its own, for a window that must go on drawing."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from citysim_app.lab import pool
from citysim_app.lab.experiment.progress import Progress
from citysim_app.lab.experiment.reporting.digest import Digest
from citysim_app.lab.experiment.spec import ExperimentFile

NICENESS = 10


class _Told(Progress):
    def say(self, message: str) -> None:
        pool.tell(message)

    def _show(self) -> None:
        pool.tell((self.share, self.count, self.under_way))


def _conduct(arguments: dict[str, Any]) -> Digest:
    # Imported late: the window has no use for matplotlib.
    from citysim_app.lab.experiment.runner import conduct

    # A daemon may have no children, lest they outlive it. The pool's end with their parent.
    multiprocessing.current_process().daemon = False
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    return conduct(progress=_Told(), **arguments).digest


class Background:
    """Starts at once, and ends with this program at the latest. `options` are those of `conduct`.

    `on_end` is called from another thread.
    """

    def __init__(
        self, file: ExperimentFile, out: Path, on_end: Callable[["Background"], None], **options: Any
    ) -> None:
        self.out, self._on_end = out, on_end
        self.share, self.count = 0.0, "Setting up"
        self.remark = ""  # the latest
        self.under_way: list[str] = []
        self.digest: Digest | None = None  # once the report is written
        self.error: str | None = None
        self.running, self.cancelled = True, False
        self._worker = pool.Worker(_conduct)
        self._worker.give(0, {"file": file, "out": out, **options})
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
                self.share, self.count, self.under_way = note
        self._worker.end()
        kind, value = message
        if kind == "done":
            self.digest = value
        elif not self.cancelled:
            self.error = value or "The experiment's process died. Run it again; finished runs are kept."
        self._on_end(self)
        self.running = False

"""Runs one of the commands on a copy of the world, in another process, while the game goes on."""

import atexit
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from citysim_app.errors import CitySimError
from citysim_app.ui.playing.play import Play


class SideJob:
    """Once it is `done`, `text` is what the command printed, and `outcome` has worded a notice of it."""

    latest: "SideJob | None" = None
    doing: str
    done: bool

    def __init__(
        self, play: Play, doing: str, command: str, arguments: Sequence[str], outcome: Callable[[str], str]
    ) -> None:
        if SideJob.latest and not SideJob.latest.done:
            raise CitySimError(f"{SideJob.latest.doing} is not finished. Wait, or stop it under This world.")
        self.doing, self.path, self.begun = doing, play.city.path, time.monotonic()
        self.text, self.failed, self.done = "", False, False
        self._play, self._command, self._arguments, self._outcome = play, command, arguments, outcome
        self._process: subprocess.Popen[str] | None = None
        self._stopped, self._starting = False, threading.Lock()
        copy_to = play.city.archive.database.copy_to
        self._thread = threading.Thread(target=self._run, args=(copy_to,), daemon=True)
        play.save()
        SideJob.latest = self
        play.when_free(self._begin)

    def _begin(self) -> None:
        self._play.tell(f"{self.doing}… You can play on meanwhile.")
        atexit.register(self._end_with_the_game)
        self._thread.start()

    def stop(self) -> None:
        with self._starting:
            self._stopped = True
            if self._process:
                self._process.kill()

    def _end_with_the_game(self) -> None:
        self.stop()
        self._thread.join()

    def _run(self, copy_to: Callable[[Path], None]) -> None:
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                copy_to(copy := Path(folder, self.path.name))
                self._call(copy)
        except (CitySimError, OSError) as error:
            self.text, self.failed = str(error), True
        if self._stopped:
            self.text, self.failed = "Stopped.", False
        else:
            last_line = self.text.rpartition("\n")[2]
            self._play.tell(last_line if self.failed else self._outcome(last_line), is_problem=self.failed)
        self.done = True
        atexit.unregister(self._end_with_the_game)

    def _call(self, copy: Path) -> None:
        with self._starting:
            if self._stopped:
                return
            self._process = process = subprocess.Popen(
                [sys.executable, "-m", "citysim_app", self._command, str(copy), *self._arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )
        output, complaints = process.communicate()
        self.failed = process.returncode != 0
        told = output or complaints.removeprefix("citysim: ")
        self.text = told.strip().replace(str(copy), str(self.path)) or f"{self.doing} ended without a word."

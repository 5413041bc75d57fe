"""A survey's progress on standard error."""

import sys
import time
from typing import Any

from tqdm import tqdm

from citysim_app.surveys.interviewer import Progress

# In a log file, a line that comes often is only noise.
SECONDS_BETWEEN_LINES = 10
_LOOK = "{desc}: {n:,} of {total:,} answers, {elapsed} gone, {remaining} to go"


class Remarks(Progress):
    """Shows no progress, but still says what must be known, such as where prompts are sent."""

    def say(self, message: str) -> None:
        tqdm.write(message, file=sys.stderr)


class Lines(Remarks):
    """For a log file or a notebook, where nothing can be redrawn."""

    def begin(self, stage: str, answers: int) -> None:
        self._stage, self._total, self._done = stage, answers, 0
        self._began = self._shown = time.monotonic()

    def advance(self) -> None:
        self._done += 1
        if (now := time.monotonic()) - self._shown >= SECONDS_BETWEEN_LINES or self._done == self._total:
            self._shown, gone = now, now - self._began
            self.say(tqdm.format_meter(self._done, self._total, gone, prefix=self._stage, bar_format=_LOOK))


class Bar(Remarks):
    _bar: Any = None

    def begin(self, stage: str, answers: int) -> None:
        self.close()
        if answers:
            self._bar = tqdm(
                desc=stage, total=answers, bar_format=_LOOK + " {bar}", smoothing=0.02, leave=False
            )

    def advance(self) -> None:
        self._bar.update()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def on_standard_error() -> Progress:
    return Bar() if sys.stderr and sys.stderr.isatty() else Lines()

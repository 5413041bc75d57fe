"""A survey's progress on standard error."""

import sys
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


class Counted(Remarks):
    _bar: Any = None

    def begin(self, stage: str, answers: int) -> None:
        self.close()
        if answers:
            look: dict[str, Any] = {"bar_format": _LOOK + " {bar}", "leave": False}
            if not sys.stderr.isatty():
                look = {"bar_format": _LOOK + "\n", "mininterval": SECONDS_BETWEEN_LINES, "leave": False}
            self._bar = tqdm(desc=stage, total=answers, smoothing=0.02, miniters=1, **look)

    def advance(self) -> None:
        self._bar.update()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

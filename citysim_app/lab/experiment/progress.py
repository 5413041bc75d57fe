"""Progress bars on standard error: one for the experiment and, in a terminal, one for each run under way."""

import sys
from collections.abc import Mapping
from typing import Any

from tqdm import tqdm

MOST_BARS = 8
# In a log file, a bar that is redrawn often is only noise.
SECONDS_BETWEEN_LINES = 10


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


class Bars:
    def __init__(self, names: Mapping[str, str], done: int) -> None:
        """`names` are those of the runs to do, by key."""
        self._names, self._done, self._total = names, done, done + len(names)
        self._shares: dict[str, float] = {}
        self._bars: dict[str, Any] = {}
        self.losses = 0
        self._is_terminal = sys.stderr.isatty()
        self._whole = tqdm(
            desc=self._count(),
            total=self._total,
            initial=done,
            bar_format="{desc} {percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} to go",
            mininterval=0.2 if self._is_terminal else SECONDS_BETWEEN_LINES,
            miniters=0,
            smoothing=0,
        )

    def _count(self) -> str:
        return f"{self._done} of {self._total} runs"

    def _redraw(self) -> None:
        self._whole.set_description_str(self._count(), refresh=False)
        self._whole.update(min(self._done + sum(self._shares.values()), self._total - 1e-9) - self._whole.n)

    def advance(self, key: str, share: float) -> None:
        self._shares[key] = share
        if self._is_terminal and key not in self._bars and len(self._bars) < MOST_BARS:
            look = "  {desc:<36.36} {percentage:3.0f}%|{bar:30}|"
            self._bars[key] = tqdm(desc=self._names[key], total=1, bar_format=look, leave=False, miniters=0)
        if (bar := self._bars.get(key)) is not None:
            bar.update(share - bar.n)
        self._redraw()

    def _forget(self, key: str) -> None:
        self._shares.pop(key, None)
        if (bar := self._bars.pop(key, None)) is not None:
            bar.close()

    def finish(self, key: str) -> None:
        self._done += 1
        self._forget(key)
        self._redraw()

    def lose(self, key: str) -> None:
        self.losses += 1
        self._forget(key)
        say(f"The worker of {self._names[key]} was lost. That run starts again.")

    def close(self) -> None:
        for key in list(self._bars):
            self._forget(key)
        self._whole.close()

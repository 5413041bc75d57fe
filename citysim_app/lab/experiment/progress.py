"""How far an experiment has come, and the bars that show it on standard error."""

import sys
from collections.abc import Mapping
from typing import Any

from tqdm import tqdm

MOST_BARS = 8
# In a log file, a bar that is redrawn often is only noise.
SECONDS_BETWEEN_LINES = 10


class Progress:
    """Keeps count, and shows nothing. Runs are known by their keys."""

    def __init__(self) -> None:
        self._names: Mapping[str, str] = {}
        self._shares: dict[str, float] = {}
        self._done = self._total = self.losses = 0

    def say(self, message: str) -> None:
        pass

    def _show(self) -> None:
        pass

    def close(self) -> None:
        pass

    @property
    def _count(self) -> str:
        return f"{self._done} of {self._total} runs"

    @property
    def _share(self) -> float:
        return min((self._done + sum(self._shares.values())) / self._total, 1)

    def begin(self, names: Mapping[str, str], done: int) -> None:
        """`names` are those of the runs that are still to do."""
        self._names, self._done, self._total = names, done, done + len(names)
        self._show()

    def advance(self, key: str, share: float) -> None:
        self._shares[key] = share
        self._show()

    def finish(self, key: str) -> None:
        self._done += 1
        self._shares.pop(key, None)
        self._show()

    def lose(self, key: str) -> None:
        self.losses += 1
        self._shares.pop(key, None)
        self.say(f"The worker of {self._names[key]} was lost. That run starts again.")
        self._show()


class Bars(Progress):
    """One for the experiment and, in a terminal, one for each run under way."""

    def __init__(self) -> None:
        super().__init__()
        self._is_terminal = sys.stderr.isatty()
        self._whole: Any = None
        self._bars: dict[str, Any] = {}

    def say(self, message: str) -> None:
        tqdm.write(message, file=sys.stderr)

    def _show(self) -> None:
        if self._whole is None:
            self._whole = tqdm(
                desc=self._count,
                total=1,
                initial=self._share,
                bar_format="{desc} {percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} to go",
                mininterval=0.2 if self._is_terminal else SECONDS_BETWEEN_LINES,
                miniters=0,
                smoothing=0,
            )
        for key in self._bars.keys() - self._shares.keys():
            self._bars.pop(key).close()
        for key in list(self._shares)[: MOST_BARS * self._is_terminal]:
            if key not in self._bars:
                look = "  {desc:<36.36} {percentage:3.0f}%|{bar:30}|"
                self._bars[key] = tqdm(
                    desc=self._names[key], total=1, bar_format=look, leave=False, miniters=0
                )
            _move(self._bars[key], self._shares[key])
        self._whole.set_description_str(self._count, refresh=False)
        _move(self._whole, self._share)

    def close(self) -> None:
        for bar in (*self._bars.values(), self._whole):
            if bar is not None:
                bar.close()


def _move(bar: Any, share: float) -> None:
    # Steps that are added up can pass the end by a rounding error, of which tqdm warns.
    bar.n = share
    bar.update(0)

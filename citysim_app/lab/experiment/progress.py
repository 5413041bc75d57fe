"""How far an experiment has come, and ways to show that on standard error."""

import sys
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from tqdm import tqdm

from citysim_app.lab.experiment.order import Order

MOST_BARS, MOST_IN_A_LINE = 8, 2
# In a log file, a line that comes often is only noise.
SECONDS_BETWEEN_LINES = 10
# Of a run's time, once it is known how many answers it takes. The clock stands still while the model works.
SHARE_OF_THE_MODEL = 0.9


class Step(NamedTuple):
    """How far one run has come."""

    minute: int
    minutes: int
    answers: int  # that its models have given

    def __str__(self) -> str:
        answers = f", {self.answers:,} {'answer' if self.answers == 1 else 'answers'} from the model"
        return f"minute {self.minute:,} of {self.minutes:,}" + answers * bool(self.answers)


class Progress:
    """Keeps count, and shows nothing. Runs are known by their keys."""

    def __init__(self) -> None:
        self._orders: dict[str, Order] = {}
        self._steps: dict[str, Step] = {}
        self._shares: dict[str, float] = {}
        self._answers_a_run: dict[str, int] = {}  # by model
        self._done = self._total = self.losses = 0
        self._stage = ""  # before and after the runs

    def say(self, message: str) -> None:
        pass

    def _show(self) -> None:
        pass

    def close(self) -> None:
        pass

    @property
    def count(self) -> str:
        return self._stage or f"{self._done} of {self._total} runs"

    @property
    def share(self) -> float:
        return min((self._done + sum(self._shares.values())) / max(self._total, 1), 1)

    @property
    def under_way(self) -> list[str]:
        return [f"{self._orders[key].name}: {step}" for key, step in self._steps.items()]

    def set_up(self, done: int, conditions: int) -> None:
        self._stage = f"Setting up {done + 1} of {conditions}"
        self._show()

    def begin(self, orders: Sequence[Order], done: int) -> None:
        """`orders` are the runs that are still to do."""
        self._orders, self._stage = {order.key: order for order in orders}, ""
        self._done, self._total = done, done + len(orders)
        self._show()

    def advance(self, key: str, step: Step) -> None:
        share = step.minute / step.minutes
        if expected := self._answers_a_run.get(self._orders[key].model):
            share += SHARE_OF_THE_MODEL * (min(step.answers / expected, 1) - share)
        self._steps[key], self._shares[key] = step, max(share, self._shares.get(key, 0))
        self._show()

    def finish(self, key: str) -> None:
        self._done += 1
        if step := self._steps.pop(key, None):
            self._answers_a_run[self._orders[key].model] = step.answers
        self._shares.pop(key, None)
        self._show()

    def lose(self, key: str) -> None:
        self.losses += 1
        self._steps.pop(key, None)
        self._shares.pop(key, None)
        self.say(f"The worker of {self._orders[key].name} was lost. That run starts again.")
        self._show()

    def end_with(self, stage: str) -> None:
        self._stage, self._done, self._total = stage, 1, 1
        self._show()


class Remarks(Progress):
    """Shows no progress, but still says what must be known, such as where prompts are sent."""

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)


class Lines(Remarks):
    """For a log file or a notebook, where nothing can be redrawn."""

    def __init__(self) -> None:
        super().__init__()
        self._began = self._shown = time.monotonic()

    def _show(self) -> None:
        is_an_end = not (self._stage or self._steps) and self._total - self._done in (0, len(self._orders))
        if is_an_end or time.monotonic() - self._shown >= SECONDS_BETWEEN_LINES:
            self._shown = time.monotonic()
            whole = f"{self.count}, {self.share:.0%}, {tqdm.format_interval(self._shown - self._began)} gone"
            self.say("; ".join([self._stage or whole, *self.under_way[:MOST_IN_A_LINE]]))


class Bars(Progress):
    """For a terminal: one for the experiment, and one for each run under way."""

    def __init__(self) -> None:
        super().__init__()
        self._whole: Any = None
        self._bars: dict[str, Any] = {}

    def say(self, message: str) -> None:
        tqdm.write(message, file=sys.stderr)

    def _show(self) -> None:
        if self._whole is None:
            look = "{desc} {percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} to go"
            self._whole = tqdm(desc=self.count, total=1, bar_format=look, miniters=0, smoothing=0)
        for key in self._bars.keys() - self._shares.keys():
            self._bars.pop(key).close()
        for key, line in list(zip(self._steps, self.under_way, strict=True))[:MOST_BARS]:
            if key not in self._bars:
                look = "  {percentage:3.0f}%|{bar:10}| {desc}"
                self._bars[key] = tqdm(desc=line, total=1, bar_format=look, leave=False, miniters=0)
            _move(self._bars[key], line, self._shares[key])
        _move(self._whole, self.count, self.share)

    def begin(self, orders: Sequence[Order], done: int) -> None:
        super().begin(orders, done)
        # The runs that were kept took no time, and must not shorten the estimate.
        self._whole.initial = self.share
        self._whole.refresh()

    def close(self) -> None:
        if self._whole is not None and self._stage:
            self._whole.leave = False
        for bar in (*self._bars.values(), self._whole):
            if bar is not None:
                bar.close()


def _move(bar: Any, words: str, share: float) -> None:
    bar.set_description_str(words, refresh=False)
    # Steps that are added up can pass the end by a rounding error, of which tqdm warns.
    bar.n = share
    bar.update(0)


def on_standard_error() -> Progress:
    return Bars() if sys.stderr and sys.stderr.isatty() else Lines()

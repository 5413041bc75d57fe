"""Progress of a download or a headless run, on standard error, and a clean stop on Ctrl-C."""

import signal
import sys
import time
from types import FrameType
from typing import Self

from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking
from citysim_app.llm import ModelState, ModelStatus
from citysim_app.world.core import clock

SECONDS_BETWEEN_LINES = 5


class StatusLines:
    """Prints what a model is doing when that changes, and every few seconds meanwhile."""

    def __init__(self) -> None:
        self._state: ModelState | None = None
        self._last_line = 0.0

    def show(self, status: ModelStatus) -> None:
        if status.state is not self._state or time.monotonic() - self._last_line >= SECONDS_BETWEEN_LINES:
            self._state, self._last_line = status.state, time.monotonic()
            print(status.message, file=sys.stderr)


class Progress:
    """While this is entered, a signal to stop is noted and acted on between ticks."""

    def __init__(self, city: City, thinking: Thinking, minutes: int) -> None:
        self._city, self._thinking = city, thinking
        self._first_tick, self._minutes = city.tick, minutes
        self._last_line = time.monotonic()
        self._model_state: ModelState | None = None
        self._adapter_note: str | None = None
        self.interrupted = False

    def __enter__(self) -> Self:
        # Windows has no SIGHUP.
        endings = {signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}
        # Under nohup it is ignored, and must stay so.
        heeded = [
            kind for kind in endings if kind.name != "SIGHUP" or signal.getsignal(kind) != signal.SIG_IGN
        ]
        self._handlers = {kind: signal.signal(kind, self._stop) for kind in heeded}
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def _stop(self, number: int, frame: FrameType | None) -> None:
        self.interrupted = True

    def should_go_on(self) -> bool:
        self._thinking.follow_adapter(self._city)
        if (note := self._thinking.fitting.note) and note != self._adapter_note:
            self._adapter_note = note
            print(note, file=sys.stderr)
        status, voice = self._thinking.status, self._thinking.voice
        status = voice.service.status or status if voice and self._thinking.ready else status
        changed, self._model_state = status.state is not self._model_state, status.state
        if self._thinking.service and changed:
            print(status.message, file=sys.stderr)
        elif time.monotonic() - self._last_line >= SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            percent = (self._city.tick - self._first_tick) * 100 // max(self._minutes, 1)
            running = status.state is ModelState.READY or not self._thinking.service
            line = f"{clock.date_text(self._city.tick)} ({percent}%)" if running else status.message
            print(line, file=sys.stderr)
        return not self.interrupted

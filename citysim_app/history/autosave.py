"""Stores changes a moment after they are made, on a thread of its own, so that the disk holds up no frame."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator

from citysim_app.errors import CitySimError

DELAY_SECONDS = 2.0
# On a disk that cannot keep up, the clock waits rather than put more than this at risk.
MOST_UNSAVED_SECONDS = 4.0


class Autosave:
    def __init__(self, store: Callable[[], None], chosen_delay: Callable[[], float | None]) -> None:
        self._store, self._chosen_delay = store, chosen_delay
        self._one_at_a_time = threading.RLock()
        self._timer: threading.Timer | None = None
        # When each batch that is not yet in the file was begun.
        self._begun: list[float] = []
        self._stopped = False
        self.trouble: CitySimError | None = None

    @property
    def _delay(self) -> float:
        return self._chosen_delay() or DELAY_SECONDS

    def note_change(self) -> None:
        if self._timer is None:
            self._begun.append(time.monotonic())
            timer = self._timer = threading.Timer(self._delay, self._store_quietly)
            timer.start()

    def _store_quietly(self) -> None:
        with self._one_at_a_time, contextlib.suppress(CitySimError):
            if not self._stopped:
                self._store()

    @contextlib.contextmanager
    def storing(self) -> Iterator[None]:
        """Around every store, on whichever thread. Changes from here on belong to the next batch."""
        with self._one_at_a_time:
            batches = len(self._begun)
            self._cancel_timer()
            try:
                yield
            except CitySimError as error:
                self.trouble = error
                raise
            self.trouble = None
            del self._begun[:batches]

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        with self._one_at_a_time:
            yield

    @property
    def is_behind(self) -> bool:
        overdue = time.monotonic() - MOST_UNSAVED_SECONDS - (self._delay - DELAY_SECONDS)
        return self.trouble is not None or any(begun < overdue for begun in self._begun[:1])

    def _cancel_timer(self) -> None:
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()

    def stop(self) -> None:
        with self._one_at_a_time:
            self._stopped = True
            self._cancel_timer()

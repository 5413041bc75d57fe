"""Two local models take turns on the same cores, a slice at a time. Side by side, both would crawl."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# Someone is waiting for a job of the first priority. From the second on, jobs can wait, and rank alike.
URGENT, ORDINARY = 0, 2
# One urgent job often follows another, and a slice that slipped in between would hold it up.
LINGER_SECONDS = 0.3
# A model that has had nothing to do saves up no more time than this.
MOST_SAVED_SECONDS = 1.0
LOOK_AGAIN_SECONDS = 0.02


@dataclass(eq=False)
class Seat:
    # Of its most urgent job; None if it has none that it can work on.
    priority: Callable[[], int | None]
    seconds: float = 0.0
    is_running: bool = False
    urgent_until: float = 0.0


class Turns:
    def __init__(self) -> None:
        self._seats: list[Seat] = []
        self._changed = threading.Condition()

    def join(self, seat: Seat) -> None:
        with self._changed:
            self._seats.append(seat)

    def leave(self, seat: Seat) -> None:
        with self._changed:
            self._seats.remove(seat)

    @contextmanager
    def turn(self, seat: Seat) -> Iterator[None]:
        """More urgent work goes first. Of equals, the model that has had less time."""
        with self._changed:
            seat.seconds = max(seat.seconds, *(each.seconds - MOST_SAVED_SECONDS for each in self._seats))
            while any(_goes_before(other, seat) for other in self._seats if other is not seat):
                self._changed.wait(LOOK_AGAIN_SECONDS)
            seat.is_running, is_urgent = True, seat.priority() == URGENT
        began_at = time.monotonic()
        try:
            yield
        finally:
            with self._changed:
                seat.is_running, seat.seconds = False, seat.seconds + time.monotonic() - began_at
                seat.urgent_until = time.monotonic() + LINGER_SECONDS * is_urgent
                self._changed.notify_all()


def _goes_before(other: Seat, seat: Seat) -> bool:
    theirs, ours = other.priority(), seat.priority()
    if ours is not None and ours > URGENT and time.monotonic() < other.urgent_until:
        return True
    if theirs is None or ours is None:
        return False
    if min(theirs, ORDINARY) != min(ours, ORDINARY):
        return theirs < ours or (other.is_running and ours > URGENT)
    return other.is_running or other.seconds < seat.seconds

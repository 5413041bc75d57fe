"""Work for another core. It pays only where the work is a few long calls, which let go of the GIL."""

import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def started(work: Callable[[], Result]) -> Future[Result]:
    with contextlib.suppress(RuntimeError):  # a program that is ending is given no thread
        future = (thread := ThreadPoolExecutor(1, "saving")).submit(work)
        thread.shutdown(wait=False)
        return future
    future = Future()
    future.set_result(work())
    return future


def in_halves(work: Callable[[Sequence[Item]], object], items: Sequence[Item], *, worth_it: bool) -> None:
    """Each of two threads takes every other item."""
    if not worth_it:
        work(items)
        return
    other = started(lambda: work(items[1::2]))
    try:
        work(items[::2])
    finally:
        other.result()

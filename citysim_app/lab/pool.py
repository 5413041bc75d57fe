"""Work spread over local processes. A process that dies costs only its own piece, which is tried again."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import types
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from citysim_app.errors import CitySimError

Item = TypeVar("Item")
Result = TypeVar("Result")
ATTEMPTS = 3

_parent: Connection | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def tell(note: object) -> None:
    """From inside a piece of work, to the `on_note` of whoever handed it out."""
    if _parent is not None:
        _parent.send(("note", note))


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(function: Callable[[Any], Any], parent: Connection) -> None:
    global _parent
    _parent = parent
    # Ctrl-C reaches every process of the terminal; the parent ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            item = parent.recv()
            try:
                parent.send(("done", function(item)))
            except CitySimError as error:
                parent.send(("refused", str(error)))


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A child inherits this, so Ctrl-C cannot break into its imports."""
    if sys.platform == "win32":
        yield
        return
    # Starting the tracker would let the signal through again.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextlib.contextmanager
def _main_hidden() -> Iterator[None]:
    """A new process would run the user's script again, or fail to find one that came from standard input."""
    main, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


class Worker:
    """A process that does one piece after another."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        # A fork would copy locks that other threads hold.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(function, theirs), daemon=True)
        with _ctrl_c_held_back(), _main_hidden():
            self._process.start()
        theirs.close()
        self.index = -1

    def give(self, index: int, item: object) -> None:
        self.index = index
        # If it is dead, `receive` says so.
        with contextlib.suppress(OSError):
            self.pipe.send(item)

    def receive(self) -> tuple[str, Any]:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            return "lost", None

    def kill(self) -> None:
        """From any thread. `receive` then says that it is lost."""
        self._process.kill()

    def end(self) -> None:
        self.kill()
        self._process.join()
        self.pipe.close()


def spread(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    workers: int | None = None,
    on_note: Callable[[int, Any], None] = lambda index, note: None,
    on_loss: Callable[[int], None] = lambda index: None,
) -> Generator[tuple[int, Result], None, None]:
    """Yields each item's index and result as it is finished. `function` is one of a module's own.

    A CitySimError in it is raised here. Leaving the loop ends the processes.
    """
    waiting, losses, busy = deque(range(len(items))), Counter[int](), list[Worker]()
    try:
        while waiting or busy:
            while waiting and len(busy) < (workers or cores()):
                busy.append(Worker(function))
                busy[-1].give(index := waiting.popleft(), items[index])
            ready = wait([worker.pipe for worker in busy])
            for worker in [worker for worker in busy if worker.pipe in ready]:
                index, (kind, value) = worker.index, worker.receive()
                if kind == "refused":
                    raise CitySimError(value)
                if kind == "note":
                    on_note(index, value)
                elif kind == "done" and waiting:
                    worker.give(following := waiting.popleft(), items[following])
                else:
                    busy.remove(worker)
                    worker.end()
                if kind == "done":
                    yield index, value
                elif kind == "lost":
                    losses[index] += 1
                    if losses[index] == ATTEMPTS:
                        raise CitySimError(
                            f"A run's process died {ATTEMPTS} times. If memory ran out, use fewer workers."
                        )
                    waiting.appendleft(index)
                    on_loss(index)
    finally:
        for worker in busy:
            worker.end()

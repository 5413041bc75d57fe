"""Checkpoints as changes since the day's first. A city's clock waits only while those changes are found."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from citysim_app.history import changes, packing, retention
from citysim_app.history.archive import Base
from citysim_app.history.changes import Patched
from citysim_app.history.database import Database, Statement
from citysim_app.world.saving import version
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World

Result = TypeVar("Result")


def _started(work: Callable[[], Result], *, on_a_thread: bool) -> Future[Result]:
    if on_a_thread:
        with contextlib.suppress(RuntimeError):  # a program that is ending is given no thread
            future = (thread := ThreadPoolExecutor(1, "checkpoint")).submit(work)
            thread.shutdown(wait=False)
            return future
    future = Future()
    future.set_result(work())
    return future


class CheckpointWriter:
    def __init__(self, database: Database, branch: int) -> None:
        self._branch = branch
        self._last_id: int = database.value("SELECT max(id) FROM checkpoints") or 0
        self.go_on_from(None)

    def go_on_from(self, base: Base | None) -> None:
        self._base, self._packer = base, packing.Packer(base.arrays if base else {})

    def begin(
        self, world: World, applied: int, is_head: bool, then: list[Statement]
    ) -> Future[list[Statement]]:
        """What stores the present, followed by those statements. The one before it must be done."""
        self._last_id += 1
        arrays, base, packer = snapshot.take(world), self._base, self._packer
        row = self._last_id, self._branch, world.tick, applied
        is_next_base = not is_head and (base is None or retention.begins_a_day(world.tick, applied))
        if base and is_next_base and base.depth >= retention.DAYS_BETWEEN_WHOLE_STATES - 1:
            base = None
        changed = changes.since(packer.base, arrays)
        is_large = sum(values.nbytes for values in arrays.values()) > packing.BYTES_WORTH_A_THREAD
        state = Patched(packer.base, changed) if is_large else arrays
        hashed = _started(lambda: snapshot.digest(state), on_a_thread=is_large)

        def finish() -> list[Statement]:
            content = packer.pack(changed) if base else packing.pack(state)
            rest = base.id if base else None, is_head, version.stamp(), hashed.result(), content
            if is_next_base:
                self.go_on_from(None)  # a base that was left half patched would spoil all that follow
                kept = dict(Patched(packer.base, changed, in_place=True))
                self.go_on_from(Base(row[0], kept, base.depth + 1 if base else 0))
            return [
                ("DELETE FROM checkpoints WHERE branch = ? AND is_head", (self._branch,)),
                ("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row + rest),
                *then,
            ]

        return _started(finish, on_a_thread=is_large)

"""Checkpoints as changes since the day's first. Another thread hashes and compresses them."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from citysim_app.history import changes, packing, retention, threads
from citysim_app.history.archive import Base
from citysim_app.history.changes import Patched
from citysim_app.history.database import Database, Statement
from citysim_app.world.saving import version
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World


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
        row, earlier = (self._last_id, self._branch, world.tick, applied), base.arrays if base else {}
        is_next_base = not is_head and (base is None or retention.begins_a_day(world.tick, applied))
        content = changed = changes.since(earlier, arrays)
        if base and is_next_base and base.depth >= retention.DAYS_BETWEEN_WHOLE_STATES - 1:
            base, packer, content = None, packing.Packer({}), Patched(earlier, changed)
        hashed: Callable[[], str]
        packed: Callable[[], bytes]
        if changes.is_large(arrays.values()):
            hashed = threads.started(partial(snapshot.digest, Patched(earlier, changed))).result
            packed = partial(packer.pack, content)
        else:
            # A town's many short calls would only make the two threads take turns.
            hashed, packed = snapshot.digest_later(arrays), packer.begin(content)

        def finish() -> list[Statement]:
            blob = packed()
            rest = base.id if base else None, is_head, version.stamp(), hashed(), blob
            if is_next_base:
                self.go_on_from(None)  # a base that was left half made would spoil all that follow
                self.go_on_from(
                    Base(row[0], changes.next_base(earlier, changed), base.depth + 1 if base else 0)
                )
            return [
                ("DELETE FROM checkpoints WHERE branch = ? AND is_head", (self._branch,)),
                ("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row + rest),
                *then,
            ]

        return threads.started(finish)

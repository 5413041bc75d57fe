"""Checkpoints as changes since the day's first. Another thread hashes and compresses them."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from citysim_app.history import changes, packing, retention, threads
from citysim_app.history.archive import Base
from citysim_app.history.database import Content, Database, Statement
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
        depth = base.depth + 1 if base else 0
        starts_afresh = is_next_base and depth >= retention.days_between_whole_states(world.population)
        changed = changes.since(earlier, arrays)
        hashed: Callable[[], str]
        packed: Callable[[], list[bytes]]
        if changes.is_large(arrays.values()):
            hashed = threads.started(partial(changes.digest, earlier, changed)).result
            packed = partial(packer.pack, changed)
        else:
            # A town's many short calls would only make the two threads take turns.
            hashed, packed = snapshot.digest_later(arrays), packer.begin(changed)

        def finish() -> list[Statement]:
            pieces, state_hash = [] if starts_afresh else packed(), hashed()
            if is_next_base:
                self.go_on_from(None)  # a base that was left half made would spoil all that follow
                later = changes.next_base(earlier, changed)
                pieces = packing.Packer({}).pack(later) if starts_afresh else pieces
                self.go_on_from(Base(row[0], later, 0 if starts_afresh else depth))
            base_id = base.id if base and not starts_afresh else None
            rest = base_id, is_head, version.stamp(), state_hash, Content("checkpoints", pieces)
            return [
                ("DELETE FROM checkpoints WHERE branch = ? AND is_head", (self._branch,)),
                ("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, ?, ?, zeroblob(?))", row + rest),
                *then,
            ]

        return threads.started(finish)

"""Writing a world's present. Everything waits in memory until one transaction has stored it."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from citysim_app.history import model_log, packing
from citysim_app.history.archive import Archive, Branch, Checkpoint
from citysim_app.history.database import Statement
from citysim_app.world import snapshot
from citysim_app.world.arrays import Array
from citysim_app.world.clock import DAY, HOUR
from citysim_app.world.commands import Command
from citysim_app.world.snapshot import Snapshot
from citysim_app.world.state import World

# A rewind replays from the checkpoint before it, and a checkpoint costs in proportion to the population.
SMALL_TOWN, SMALL_TOWN_INTERVAL, CITY_INTERVAL = 2000, HOUR, 6 * HOUR
DELTAS_KEPT_MINUTES = 3 * DAY
MOST_RESIDENTS_IN_JOURNAL = 20_000


def journal_stride(population: int) -> int:
    """The journal follows the residents whose id is a multiple of this."""
    return -(-population // MOST_RESIDENTS_IN_JOURNAL)


class Recorder:
    def __init__(self, archive: Archive, branch: Branch, applied: int) -> None:
        self._database = archive.database
        self.branch = branch
        self.applied = applied
        self._waiting: list[Statement] = []
        self._journal: dict[str, list[tuple[int, dict[str, Array]]]] = defaultdict(list)
        self._base: tuple[int, Snapshot] | None = None
        self._last_checkpoint_id: int = self._database.value("SELECT max(id) FROM checkpoints") or 0
        self._checkpointed: tuple[int, int] | None = None
        self._flushed_tick = branch.head_tick

    def begin(self, world: World, statements: list[Statement]) -> None:
        """Store a new branch, its first checkpoint and those statements together."""
        branch = self.branch
        row = branch.id, branch.name, branch.parent, branch.fork_tick, branch.head_tick
        self._waiting += [*statements, ("INSERT INTO branches VALUES (?, ?, ?, ?, ?)", row)]
        self._note_happenings(world, 2 * world.tick)
        self._checkpoint(world, is_head=False)
        self.make_current()

    def make_current(self) -> None:
        self.set_fact("branch", self.branch.id)

    def resume(self, world: World, latest: Checkpoint) -> None:
        """Go on from a branch's head."""
        self._checkpointed = latest.tick, latest.applied
        if latest.rules_version == snapshot.RULES_VERSION:
            return
        # A log that a crash left beyond the checkpoint cannot be replayed under other rules.
        branch, moment = self.branch.id, 2 * latest.tick + (latest.applied > 0)
        self._waiting += [
            (
                "DELETE FROM commands WHERE id IN (SELECT id FROM commands WHERE branch = ? AND tick >= ? "
                "ORDER BY id LIMIT -1 OFFSET ?)",
                (branch, latest.tick, latest.applied),
            ),
            ("DELETE FROM journal WHERE branch = ? AND first_moment > ?", (branch, moment)),
            ("UPDATE checkpoints SET is_head = 0 WHERE branch = ?", (branch,)),
        ]
        # Replay under today's rules starts here, so this checkpoint stays for good.
        self._checkpoint(world, is_head=False)

    def stepped(self, world: World) -> None:
        self.branch, self.applied = replace(self.branch, head_tick=world.tick), 0
        self._note_happenings(world, 2 * world.tick)
        if world.tick % (SMALL_TOWN_INTERVAL if world.population <= SMALL_TOWN else CITY_INTERVAL) == 0:
            self._checkpoint(world, is_head=False)

    def commanded(self, world: World, command: Command) -> None:
        self.applied += 1
        row = self.branch.id, world.tick, command.model_dump_json()
        self._waiting.append(("INSERT INTO commands (branch, tick, body) VALUES (?, ?, ?)", row))
        self._note_happenings(world, 2 * world.tick + 1)

    def model_called(self, call: dict[str, Any]) -> None:
        self._waiting += model_log.call_statements(self.branch, call)

    def taught(self, teacher: str, lesson: str) -> None:
        self._waiting.append(("INSERT INTO lessons VALUES (NULL, ?, ?)", (teacher, lesson)))

    def store(self, statements: list[Statement]) -> None:
        """At once, and all or nothing."""
        self.flush()
        self._database.write(statements)

    def set_fact(self, name: str, value: object) -> None:
        self._waiting.append(("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value)))
        self.flush()

    def _note_happenings(self, world: World, moment: int) -> None:
        stride = journal_stride(world.population)
        for happening in world.happenings:
            columns = happening.columns
            if stride > 1:
                followed = np.flatnonzero(columns["resident"] % stride == 0)
                columns = {name: values[followed] for name, values in columns.items()}
            self._journal[happening.kind].append((moment, columns))
        world.happenings.clear()

    def _seal_journal(self) -> None:
        for kind, parts in self._journal.items():
            columns = {name: np.concatenate([part[name] for _, part in parts]) for name in parts[0][1]}
            columns["moment"] = np.repeat(
                [moment for moment, _ in parts], [len(part["resident"]) for _, part in parts]
            )
            row = self.branch.id, kind, parts[0][0], packing.pack(columns)
            self._waiting.append(("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", row))
        self._journal.clear()

    def _checkpoint(self, world: World, is_head: bool) -> None:
        self._seal_journal()  # so that no chunk spans a checkpoint
        arrays, branch = snapshot.take(world), self.branch.id
        self._last_checkpoint_id += 1
        base = None if world.tick % DAY == 0 and not is_head else self._base
        content = packing.pack(arrays, base[1] if base else None)
        row = self._last_checkpoint_id, branch, world.tick, self.applied, base[0] if base else None, is_head
        stamp = snapshot.RULES_VERSION, snapshot.digest(arrays), content
        thinning = branch, world.tick - DELTAS_KEPT_MINUTES, snapshot.RULES_VERSION
        self._waiting += [
            (
                "DELETE FROM checkpoints WHERE branch = ?1 AND "
                "(is_head OR base IS NOT NULL AND tick < ?2 AND rules_version = ?3)",
                thinning,
            ),
            ("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row + stamp),
        ]
        if base is None and not is_head:
            self._base = self._last_checkpoint_id, {name: values.copy() for name, values in arrays.items()}
        self._checkpointed = world.tick, self.applied

    def flush(self) -> None:
        """Store the log, from which the present can be replayed. If this fails, nothing is forgotten."""
        self._seal_journal()
        if not self._waiting and self._flushed_tick == self.branch.head_tick:
            return
        self._database.write(
            [
                *self._waiting,
                ("UPDATE branches SET head_tick = ? WHERE id = ?", (self.branch.head_tick, self.branch.id)),
            ]
        )
        self._waiting.clear()
        self._flushed_tick = self.branch.head_tick

    def save(self, world: World) -> None:
        """Also store the present itself, so that it opens at once and under any later rules."""
        if self._checkpointed != (world.tick, self.applied):
            self._checkpoint(world, is_head=True)
        self.flush()

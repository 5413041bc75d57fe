"""Writing a world's present. Everything waits in memory until one transaction has stored it."""

import contextlib
import threading
from collections.abc import Iterable, Iterator
from dataclasses import astuple, replace
from typing import Any

import numpy as np

from citysim_app.history import model_log, packing, retention
from citysim_app.history.archive import Archive, Branch, Checkpoint, residents_fact
from citysim_app.history.autosave import Autosave
from citysim_app.history.database import MARK_IN_USE, Statement
from citysim_app.history.journal_writer import JournalWriter
from citysim_app.world.commands import Command
from citysim_app.world.core.clock import DAY
from citysim_app.world.saving import version
from citysim_app.world.state import snapshot
from citysim_app.world.state.snapshot import Snapshot
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents


def fact_statement(name: str, value: object) -> Statement:
    return "INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value)


class Recorder:
    def __init__(self, archive: Archive, branch: Branch, applied: int) -> None:
        self._database = archive.database
        self.branch = branch
        self.applied = applied
        self.autosave = Autosave(self.flush, lambda: archive.autosave_seconds)
        # Held while changing what waits, so that autosave never takes half of a tick.
        self._lock = threading.Lock()
        self._waiting: list[Statement] = []
        self._journal = JournalWriter(self._database, branch.id)
        self._base: tuple[int, Snapshot] | None = None
        self._last_checkpoint_id: int = self._database.value("SELECT max(id) FROM checkpoints") or 0
        self._checkpointed: tuple[int, int] | None = None
        self._flushed_tick, self._residents = branch.head_tick, 0
        # So many of the waiting statements wait for a real change, so that looking never alters a file.
        self._not_worth_a_write = 0

    def begin(self, world: World, statements: list[Statement], commands: Iterable[Command] = ()) -> None:
        """Store a new branch, its first checkpoint, its first commands and those statements together."""
        self._waiting += [("INSERT INTO branches VALUES (?, ?, ?, ?, ?)", astuple(self.branch))]
        self._note(world, 2 * world.tick)
        self._checkpoint(world, is_head=False)
        for command in commands:
            command.apply(world)
            self._log(world, command)
        self.store([*statements, fact_statement("branch", self.branch.id)])

    def begin_again(self, world: World) -> None:
        """For a new world at tick 0: the commands so far become part of its first checkpoint."""
        with self._changing():
            self._waiting += [("DELETE FROM commands", ()), ("DELETE FROM checkpoints", ())]
            self.applied, self._base = 0, None
            self._checkpoint(world, is_head=False)
        self.flush()

    def resume(self, world: World, latest: Checkpoint) -> None:
        """Go on from a branch's head."""
        self._checkpointed = latest.tick, latest.applied
        self._count(world)
        if latest.is_of_todays_rules or not self._database.writable:
            return
        is_as_stored = self._checkpointed == (world.tick, self.applied)
        self._waiting.append(("UPDATE checkpoints SET is_head = 0 WHERE branch = ?", (self.branch.id,)))
        # Replay under today's rules starts here, so this checkpoint stays for good.
        self._checkpoint(world, is_head=False)
        self._not_worth_a_write = len(self._waiting) if is_as_stored else 0

    def _count(self, world: World) -> None:
        """For a list of worlds, which has no time to open each."""
        self._residents = int(np.count_nonzero(Residents(world).present))

    def _note(self, world: World, moment: int) -> None:
        self._journal.note(world, moment)
        self._count(world)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
        self.autosave.note_change()

    def stepped(self, world: World) -> None:
        with self._changing():
            self._note(world, 2 * world.tick)
            self.branch, self.applied = replace(self.branch, head_tick=world.tick), 0
            if retention.is_checkpoint(world.tick, world.population):
                self._checkpoint(world, is_head=False)
                self._waiting += retention.thinning(self.branch.id, world.tick, world.population)

    def commanded(self, world: World, command: Command) -> None:
        with self._changing():
            self._log(world, command)

    def _log(self, world: World, command: Command) -> None:
        self.applied += 1
        row = self.branch.id, world.tick, packing.pack_text(command.model_dump_json())
        self._waiting.append(("INSERT INTO commands (branch, tick, body) VALUES (?, ?, ?)", row))
        self._note(world, 2 * world.tick + 1)

    def model_called(self, call: dict[str, Any]) -> None:
        with self._changing():
            self._waiting += model_log.call_statements(self.branch, call)

    def taught(self, teacher: str, lesson: str) -> None:
        with self._changing():
            self._waiting.append(("INSERT INTO lessons VALUES (NULL, ?, ?)", (teacher, lesson)))

    def _checkpoint(self, world: World, is_head: bool) -> None:
        # So that no chunk spans the latest checkpoint.
        self._waiting += self._journal.seal() if is_head else self._journal.merge()
        arrays, branch = snapshot.take(world), self.branch.id
        self._last_checkpoint_id += 1
        base = None if world.tick % DAY == 0 and not is_head else self._base
        content = packing.pack(arrays, base[1] if base else None)
        row = self._last_checkpoint_id, branch, world.tick, self.applied, base[0] if base else None, is_head
        stamp = version.stamp(), snapshot.digest(arrays), content
        self._waiting += [
            ("DELETE FROM checkpoints WHERE branch = ? AND is_head", (branch,)),
            ("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row + stamp),
        ]
        if base is None and not is_head:
            self._base = self._last_checkpoint_id, {name: values.copy() for name, values in arrays.items()}
        self._checkpointed = world.tick, self.applied

    def store(self, statements: list[Statement]) -> None:
        """All that waits, then those. If this fails, what waited goes on waiting, and those are dropped."""
        with self.autosave.storing():
            with self._lock:
                self._waiting += self._journal.seal()
                waiting, branch = list(self._waiting), self.branch
                count = fact_statement(residents_fact(branch), self._residents)
            if not (
                waiting[self._not_worth_a_write :] or statements or self._flushed_tick != branch.head_tick
            ):
                return
            head = "UPDATE branches SET head_tick = ? WHERE id = ?", (branch.head_tick, branch.id)
            self._database.write([*waiting, head, count, *statements, MARK_IN_USE])
            with self._lock:
                del self._waiting[: len(waiting)]
            self._flushed_tick, self._not_worth_a_write = branch.head_tick, 0

    def flush(self) -> None:
        """Store the log, from which the present can be replayed."""
        self.store([])

    def save(self, world: World, *, lasting: bool = False) -> None:
        """Also store the present itself, so that it opens at once and under any later rules."""
        if lasting or self._checkpointed != (world.tick, self.applied):
            with self._lock:
                self._checkpoint(world, is_head=not lasting)
        self.flush()

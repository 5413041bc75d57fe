"""Writing a world's present. Everything waits in memory until one transaction has stored it."""

import threading
from collections.abc import Iterable
from concurrent import futures
from dataclasses import astuple
from typing import Any

import numpy as np

from citysim_app.history import model_log, packing, retention
from citysim_app.history.archive import Archive, Base, Branch, Checkpoint, residents_fact
from citysim_app.history.autosave import Autosave
from citysim_app.history.checkpoint_writer import CheckpointWriter
from citysim_app.history.database import MARK_IN_USE, Statement
from citysim_app.history.journal_writer import Chunk, JournalWriter
from citysim_app.world.commands import Command
from citysim_app.world.core.clock import DAY
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents


def fact_statement(name: str, value: object) -> Statement:
    return "INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value)


class Recorder:
    def __init__(self, archive: Archive, branch: Branch, applied: int) -> None:
        self._database = archive.database
        self.branch = branch
        self.applied = applied
        self.autosave = Autosave(self._autosave, lambda: archive.autosave_seconds)
        # Held while changing what waits, so that autosave never takes half of a tick.
        self._lock = threading.Lock()
        self._waiting: list[Statement | Chunk] = []
        self._journal = JournalWriter(self._database, branch.id)
        self._checkpoints = CheckpointWriter(self._database, branch.id)
        self._being_packed: futures.Future[list[Statement]] | None = None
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
        with self._lock:
            self._waiting += [("DELETE FROM commands", ()), ("DELETE FROM checkpoints", ())]
            self.applied = 0
            self._checkpoints.go_on_from(None)
            self._checkpoint(world, is_head=False)
        self.flush()

    def resume(self, world: World, latest: Checkpoint, base: Base | None) -> None:
        """Go on from a branch's head."""
        self._checkpointed = latest.tick, latest.applied
        self._checkpoints.go_on_from(base)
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
        if world.happenings:
            self._waiting += self._journal.note(world, moment)
        self._count(world)

    def stepped(self, world: World) -> None:
        tick, branch = world.tick, self.branch
        is_checkpoint = retention.is_checkpoint(tick, world.population)
        if is_checkpoint:
            self._wait_for_packing()
        with self._lock:
            self._note(world, 2 * tick)
            self.branch, self.applied = (
                Branch(branch.id, branch.name, branch.parent, branch.fork_tick, tick),
                0,
            )
            if tick % DAY == 0:
                self._waiting += self._journal.merge()
            if is_checkpoint:
                self._begin_checkpoint(world, False, retention.thinning(branch.id, tick, world.population))
        self.autosave.note_change()

    def commanded(self, world: World, command: Command) -> None:
        with self._lock:
            self._log(world, command)
        self.autosave.note_change()

    def _log(self, world: World, command: Command) -> None:
        self.applied += 1
        row = self.branch.id, world.tick, packing.pack_text(command.model_dump_json())
        self._waiting.append(("INSERT INTO commands (branch, tick, body) VALUES (?, ?, ?)", row))
        self._note(world, 2 * world.tick + 1)

    def _add(self, statements: list[Statement]) -> None:
        with self._lock:
            self._waiting += statements
        self.autosave.note_change()

    def model_called(self, call: dict[str, Any]) -> None:
        self._add(model_log.call_statements(self.branch, call))

    def taught(self, teacher: str, lesson: str) -> None:
        self._add([("INSERT INTO lessons VALUES (NULL, ?, ?)", (teacher, lesson))])

    def _begin_checkpoint(self, world: World, is_head: bool, then: list[Statement]) -> None:
        self._collect_checkpoint()
        self._being_packed = self._checkpoints.begin(world, self.applied, is_head, then)
        self._checkpointed = world.tick, self.applied

    def _checkpoint(self, world: World, is_head: bool) -> None:
        self._begin_checkpoint(world, is_head, [])
        self._collect_checkpoint()

    def _collect_checkpoint(self) -> None:
        self._wait_for_packing()
        if packed := self._being_packed:
            self._being_packed = None
            self._waiting += packed.result()

    def _wait_for_packing(self) -> None:
        if (packed := self._being_packed) and not packed.done():
            futures.wait([packed])

    def store(self, statements: list[Statement]) -> None:
        """All that waits, then those. If this fails, what waited goes on waiting, and those are dropped."""
        self._wait_for_packing()
        self._write(statements)

    def _autosave(self) -> None:
        """The log does not wait for a checkpoint, since it can be replayed from the one before."""
        self._write([])
        if self._being_packed:
            self.autosave.note_change()

    def _write(self, statements: list[Statement]) -> None:
        with self.autosave.storing():
            with self._lock:
                if self._being_packed and self._being_packed.done():
                    self._collect_checkpoint()
                self._waiting += self._journal.seal()
                waiting, branch = list(self._waiting), self.branch
                count = fact_statement(residents_fact(branch), self._residents)
            if not (
                waiting[self._not_worth_a_write :] or statements or self._flushed_tick != branch.head_tick
            ):
                return
            rows = [each() if callable(each) else each for each in waiting]
            head = "UPDATE branches SET head_tick = ? WHERE id = ?", (branch.head_tick, branch.id)
            self._database.write([*rows, head, count, *statements, MARK_IN_USE])
            with self._lock:
                del self._waiting[: len(waiting)]
            self._flushed_tick, self._not_worth_a_write = branch.head_tick, 0

    def flush(self) -> None:
        """Store the log, from which the present can be replayed."""
        self.store([])

    def save(self, world: World, *, lasting: bool = False) -> None:
        """Also store the present itself, so that it opens at once and under any later rules."""
        self._wait_for_packing()
        with self._lock:
            self._waiting += self._journal.merge()
            if lasting or self._checkpointed != (world.tick, self.applied):
                self._checkpoint(world, is_head=not lasting)
        self.flush()

    def stop(self) -> None:
        """Whatever still waits is dropped."""
        self.autosave.stop()
        self._wait_for_packing()
        self._checkpoints.go_on_from(None)

"""Reading a world's past: branches, commands, checkpoints and the journal.

A branch inherits what its parent did before the fork: every step up to the fork tick, and every command
before it. Journal rows carry a moment, which orders both: 2 * tick for the step that reaches a tick, and one
more for the commands given at it.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.history import changes, packing, retention, threads
from citysim_app.history.blocks import Kept
from citysim_app.history.database import Database
from citysim_app.history.packing import DamagedError
from citysim_app.text import is_printable
from citysim_app.world.commands import Command
from citysim_app.world.commands.base import parse
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import DAY
from citysim_app.world.saving import version
from citysim_app.world.state import snapshot
from citysim_app.world.state.snapshot import Snapshot

LONGEST_NAME = 60
# Far more than are written. It bounds the work that a forged file can ask for.
LONGEST_CHAIN = 32

Value = TypeVar("Value", int, bytes)


@dataclass(frozen=True)
class Branch:
    id: int
    name: str
    parent: int | None
    fork_tick: int
    head_tick: int


@dataclass(frozen=True)
class Checkpoint:
    id: int
    branch: int
    tick: int
    applied: int  # how many of that tick's commands it includes
    base: int | None
    is_head: bool
    rules_stamp: int
    state_hash: str

    @property
    def is_of_todays_rules(self) -> bool:
        return self.rules_stamp == version.stamp()


@dataclass(frozen=True)
class Base:
    """A checkpoint whose changes the next ones store."""

    id: int
    arrays: dict[str, Kept]
    depth: int  # how many lie between it and a whole state, itself included


@dataclass(frozen=True)
class SaveState:
    name: str
    branch: str
    tick: int
    applied: int


def residents_fact(branch: Branch) -> str:
    """The name of the fact that says how many are in town at its head."""
    return f"residents {branch.id}"


def _check_name(name: str) -> str:
    if not is_printable(name) or not 0 < len(name) <= LONGEST_NAME:
        raise DamagedError("a name is empty, too long or not printable")
    return name


def _checked(arrays: Snapshot, checkpoint: Checkpoint) -> Snapshot:
    if snapshot.digest(arrays) != checkpoint.state_hash:
        raise DamagedError(f"the checkpoint at tick {checkpoint.tick} does not match its hash")
    return arrays


class Archive:
    def __init__(self, database: Database) -> None:
        self.database = database
        # How long a change may wait to be stored, if not as long as usual.
        self.autosave_seconds: float | None = None

    def fact(self, name: str, value_type: type[Value]) -> Value:
        value = self.database.value("SELECT value FROM facts WHERE name = ?", name)
        if not isinstance(value, value_type):
            raise DamagedError(f"its {name} is missing")
        return value

    def residents(self, branch: Branch, most_to_count: int) -> int | None:
        """Those in town. Older files do not say, so their last checkpoint is read, unless it is too large."""
        with contextlib.suppress(DamagedError):
            return self.fact(residents_fact(branch), int)
        if self.fact("founding_residents", int) > most_to_count:
            return None
        present = self.load(self.checkpoints(branch)[-1]).get("people.present")
        return None if present is None else int(np.count_nonzero(present))

    def branches(self) -> list[Branch]:
        rows = self.database.rows("SELECT id, name, parent, fork_tick, head_tick FROM branches ORDER BY id")
        branches = [Branch(*row) for row in rows]
        parents = {None, *(branch.id for branch in branches)}
        for branch in branches:
            if branch.parent not in parents or branch.fork_tick > branch.head_tick:
                raise DamagedError("a branch is missing, or ends before it begins")
            _check_name(branch.name)
        return branches

    def next_branch_id(self) -> int:
        """Never that of a deleted one."""
        query = "SELECT value FROM facts WHERE name = 'last_branch' AND value BETWEEN 0 AND 1e9"
        return 1 + max(int(self.database.value(query) or 0), *(branch.id for branch in self.branches()))

    def save_states(self) -> list[SaveState]:
        query = """SELECT s.name, b.name, tick, applied FROM save_states s
                   JOIN branches b ON b.id = s.branch ORDER BY s.id"""
        return [SaveState(_check_name(name), *rest) for name, *rest in self.database.rows(query)]

    def current_branch(self) -> Branch:
        wanted = self.fact("branch", int)
        for branch in self.branches():
            if branch.id == wanted:
                return branch
        raise DamagedError("its current branch is missing")

    def lineage(self, branch: Branch) -> list[tuple[int, int]]:
        """(branch id, last moment inherited from it), oldest ancestor first."""
        unvisited = {other.id: other for other in self.branches() if other.id != branch.id}
        lineage = [(branch.id, 2 * branch.head_tick + 1)]
        while branch.parent is not None:
            if branch.parent not in unvisited:
                raise DamagedError("a branch descends from itself")
            last_moment = min(2 * branch.fork_tick, lineage[-1][1])
            branch = unvisited.pop(branch.parent)
            lineage.append((branch.id, last_moment))
        return lineage[::-1]

    def commands(
        self, branch: Branch, first_tick: int, last_tick: int, of_type: str = ""
    ) -> dict[int, list[Command]]:
        by_tick: dict[int, list[Command]] = {}
        mark = f'"type":"{of_type}"' if of_type else ""
        for ancestor, last_moment in self.lineage(branch):
            query = "SELECT tick, body FROM commands WHERE branch = ? AND tick BETWEEN ? AND ? ORDER BY id"
            for tick, body in self.database.rows(
                query, ancestor, first_tick, min(last_tick, (last_moment - 1) // 2)
            ):
                try:
                    if mark in (text := packing.unpack_text(body)) and of_type in (
                        "",
                        (command := parse(text)).type,
                    ):
                        by_tick.setdefault(tick, []).append(command)
                except (ValueError, CitySimError) as error:
                    raise DamagedError(f"a command at tick {tick} cannot be read") from error
        return by_tick

    def checkpoints(self, branch: Branch) -> list[Checkpoint]:
        """Its own and those it inherits, in order."""
        query = """SELECT id, branch, tick, applied, base, is_head, rules_version, state_hash FROM checkpoints
                   WHERE branch = ? AND 2 * tick + (applied > 0) <= ? ORDER BY tick, applied, id"""
        found = [
            Checkpoint(*row) for span in self.lineage(branch) for row in self.database.rows(query, *span)
        ]
        if not found or found[0].tick != 0:
            raise DamagedError("its first checkpoint is missing")
        return found

    def _chain(self, checkpoint: Checkpoint) -> list[int]:
        """A whole state, then each checkpoint that builds on the one before, up to this one."""
        chain, base = [checkpoint.id], checkpoint.base
        while base is not None:
            if base >= chain[0] or len(chain) > LONGEST_CHAIN:
                raise DamagedError(f"the checkpoint at tick {checkpoint.tick} builds on no whole state")
            chain.insert(0, base)
            base = self.database.value("SELECT base FROM checkpoints WHERE id = ?", base)
        return chain

    def _unpacked(self, chain: list[int], arrays: Snapshot) -> Snapshot:
        for number in chain:
            content = self.database.value("SELECT content FROM checkpoints WHERE id = ?", number)
            arrays = packing.unpack(content or b"", arrays)
        return arrays

    def load(self, checkpoint: Checkpoint) -> Snapshot:
        return _checked(self._unpacked(self._chain(checkpoint), {}), checkpoint)

    def load_with_base(self, checkpoint: Checkpoint) -> tuple[Snapshot, Base | None]:
        """For a writer: with a copy of the last checkpoint on the way to it that later ones can build on."""
        chain = self._chain(checkpoint)
        is_base = not checkpoint.is_head and (
            checkpoint.base is None or retention.begins_a_day(checkpoint.tick, checkpoint.applied)
        )
        if is_base:
            arrays = self._unpacked(chain, {})
            kept = threads.started(lambda: changes.kept_as_base(arrays))
            return _checked(arrays, checkpoint), Base(checkpoint.id, kept.result(), len(chain) - 1)
        arrays = self._unpacked(chain[:-1], {})
        base = Base(chain[-2], changes.kept_as_base(arrays), len(chain) - 2) if arrays else None
        return _checked(self._unpacked(chain[-1:], arrays), checkpoint), base

    def journal(
        self, branch: Branch, kind: str, newest_first_from: int | None = None
    ) -> Iterator[dict[str, Array]]:
        """Chunks of rows with a `tick` column, in the order they happened, or backwards from a tick."""
        # The chunks of the last day are read at once, since a writer may merge them meanwhile.
        query = f"""SELECT id, CASE WHEN first_moment >= (
                       SELECT 2 * (head_tick - head_tick % {DAY}) FROM branches WHERE id = ?1
                   ) THEN content END
                   FROM journal WHERE branch = ?1 AND kind = ?2 AND first_moment <= ?3 ORDER BY id"""
        latest = 2 * (branch.head_tick if newest_first_from is None else newest_first_from) + 1
        chunks = [
            (chunk, content, last_moment)
            for ancestor, last_moment in self.lineage(branch)
            for chunk, content in self.database.rows(query, ancestor, kind, min(last_moment, latest))
        ]
        for chunk, content, last_moment in chunks if newest_first_from is None else reversed(chunks):
            columns = packing.unpack_chunk(
                content or self.database.value("SELECT content FROM journal WHERE id = ?", chunk)
            )
            moment = columns.pop("moment")
            inherited = np.flatnonzero(moment <= last_moment)
            yield {name: values[inherited] for name, values in (columns | {"tick": moment // 2}).items()}

    def cached_answers(self, model: str) -> dict[str, str]:
        query = "SELECT cache_key, answer FROM model_calls WHERE model = ? AND cache_key IS NOT NULL"
        return dict(self.database.rows(query, model))

    def lessons(self, teacher: str | None) -> list[str]:
        """Those of one model and prompt file; by default, of the latest."""
        teacher = teacher or self.database.value("SELECT teacher FROM lessons ORDER BY id DESC LIMIT 1")
        query = "SELECT body FROM lessons WHERE teacher = ? ORDER BY id DESC LIMIT ?"
        return [body for (body,) in reversed(self.database.rows(query, teacher, retention.LESSONS_KEPT))]

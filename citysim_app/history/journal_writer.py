"""Rows for the journal, as chunks. The small ones that autosave stores are merged later."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from citysim_app.history import packing
from citysim_app.history.database import Database, Statement
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World

MOST_RESIDENTS_IN_JOURNAL = 20_000
# Longer chunks are hardly smaller for each row, and whoever wants one row has to unpack them all.
ROWS_IN_A_CHUNK = 8192

Part = tuple[int, dict[str, Array]]
# Packing is left to the thread that stores.
Chunk = Callable[[], Statement]


def journal_stride(population: int) -> int:
    """The journal follows the residents whose id is a multiple of this."""
    return -(-population // MOST_RESIDENTS_IN_JOURNAL)


@dataclass
class _Unmerged:
    after_id: int
    parts: list[Part] = field(default_factory=list)
    rows: int = 0
    sealed: int = 0  # so many of the parts are in loose chunks


class JournalWriter:
    def __init__(self, database: Database, branch: int) -> None:
        self._branch = branch
        self._last_id: int = database.value("SELECT max(id) FROM journal") or 0
        self._by_kind: dict[str, _Unmerged] = {}

    def note(self, world: World, moment: int) -> list[Statement | Chunk]:
        stride, due = journal_stride(world.population), []
        for happening in world.happenings:
            kind, columns = happening.kind, happening.columns
            if stride > 1:
                followed = np.flatnonzero(columns["resident"] % stride == 0)
                columns = {name: values.take(followed, axis=0) for name, values in columns.items()}
            if (unmerged := self._by_kind.get(kind)) is None:
                unmerged = self._by_kind[kind] = _Unmerged(self._last_id)
            unmerged.parts.append((moment, columns))
            unmerged.rows += len(columns["resident"])
            if unmerged.rows >= ROWS_IN_A_CHUNK:
                due += self._merged(kind)
        world.happenings.clear()
        return due

    def seal(self) -> list[Chunk]:
        chunks = []
        for kind, unmerged in self._by_kind.items():
            if fresh := unmerged.parts[unmerged.sealed :]:
                chunks.append(self._chunk(kind, fresh))
                unmerged.sealed += len(fresh)
        return chunks

    def merge(self) -> list[Statement | Chunk]:
        """A chunk of a minute or two is mostly the names of its columns."""
        return [each for kind in list(self._by_kind) for each in self._merged(kind)]

    def _merged(self, kind: str) -> list[Statement | Chunk]:
        unmerged = self._by_kind.pop(kind)
        loose = "DELETE FROM journal WHERE id > ? AND kind = ?", (unmerged.after_id, kind)
        return [loose, self._chunk(kind, unmerged.parts)]

    def _chunk(self, kind: str, parts: list[Part]) -> Chunk:
        self._last_id += 1
        return functools.partial(_insertion, self._last_id, self._branch, kind, parts)


def _insertion(number: int, branch: int, kind: str, parts: list[Part]) -> Statement:
    columns = {name: np.concatenate([part[name] for _, part in parts]) for name in parts[0][1]}
    columns["moment"] = np.repeat(
        [moment for moment, _ in parts], [len(part["resident"]) for _, part in parts]
    )
    return "INSERT INTO journal VALUES (?, ?, ?, ?, ?)", (
        number,
        branch,
        kind,
        parts[0][0],
        packing.pack(columns),
    )

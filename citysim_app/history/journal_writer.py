"""Rows for the journal, as chunks. Those that autosave stores are merged at the next checkpoint."""

from collections import defaultdict

import numpy as np

from citysim_app.history import packing
from citysim_app.history.database import Database, Statement
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World

MOST_RESIDENTS_IN_JOURNAL = 20_000

Parts = dict[str, list[tuple[int, dict[str, Array]]]]


def journal_stride(population: int) -> int:
    """The journal follows the residents whose id is a multiple of this."""
    return -(-population // MOST_RESIDENTS_IN_JOURNAL)


class JournalWriter:
    def __init__(self, database: Database, branch: int) -> None:
        self._branch = branch
        self._last_id = self._last_merged_id = database.value("SELECT max(id) FROM journal") or 0
        self._fresh: Parts = defaultdict(list)
        self._unmerged: Parts = defaultdict(list)

    def note(self, world: World, moment: int) -> None:
        stride = journal_stride(world.population)
        for happening in world.happenings:
            columns = happening.columns
            if stride > 1:
                followed = np.flatnonzero(columns["resident"] % stride == 0)
                columns = {name: values[followed] for name, values in columns.items()}
            for parts in (self._fresh, self._unmerged):
                parts[happening.kind].append((moment, columns))
        world.happenings.clear()

    def seal(self) -> list[Statement]:
        return self._chunks(self._fresh)

    def merge(self) -> list[Statement]:
        """A chunk of a minute or two is mostly the names of its columns."""
        loose = "DELETE FROM journal WHERE id > ?", (self._last_merged_id,)
        merged = self._chunks(self._unmerged)
        self._fresh.clear()
        self._last_merged_id = self._last_id
        return [loose, *merged]

    def _chunks(self, parts_by_kind: Parts) -> list[Statement]:
        statements: list[Statement] = []
        for kind, parts in parts_by_kind.items():
            columns = {name: np.concatenate([part[name] for _, part in parts]) for name in parts[0][1]}
            columns["moment"] = np.repeat(
                [moment for moment, _ in parts], [len(part["resident"]) for _, part in parts]
            )
            self._last_id += 1
            row = self._last_id, self._branch, kind, parts[0][0], packing.pack(columns)
            statements.append(("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", row))
        parts_by_kind.clear()
        return statements

"""What the checks on the journal share: a running record for each resident, updated for many at once."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from citysim_app.correction.audit.findings import Finding
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.tables import Table
from citysim_app.world.state.world import World

Rows = dict[str, Array]
# So that one round takes a millisecond or two.
MOST_ROWS_A_ROUND = 2000


class Watch(Table):
    """A row for each resident. It reads one kind of journal row, in the order they happened."""

    reads: ClassVar[str]

    def __init__(self) -> None:
        super().__init__({})

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        """No resident comes twice. The world is a later state, for its rules, names and characters."""
        raise NotImplementedError

    def conclude(self, world: World, tick: int) -> list[Finding]:
        """All rows up to that tick have been seen."""
        return []


def rounds(rows: Rows) -> Iterator[Rows]:
    """Everyone's first row, then everyone's second, and so on."""
    order = np.argsort(rows["resident"], kind="stable")
    in_order = rows["resident"][order]
    turn = np.arange(len(order)) - np.searchsorted(in_order, in_order)
    for number in range(turn.max(initial=-1) + 1):
        taken = order[turn == number]
        for start in range(0, len(taken), MOST_ROWS_A_ROUND):
            yield {name: values[taken[start : start + MOST_ROWS_A_ROUND]] for name, values in rows.items()}

"""One resident's recent doings and chats, from the journal. It reads only the file, so any thread may."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from citysim_app.history import soundness
from citysim_app.history.archive import Archive, Branch
from citysim_app.world.arrays import Array
from citysim_app.world.conversation import Act
from citysim_app.world.outlook import Stint


@dataclass(frozen=True)
class Turn:
    """What one side did in a chat."""

    conversation: int
    tick: int
    place: int
    speaker: int
    listener: int
    act: Act
    subject: int


@dataclass(frozen=True)
class Diary:
    stints: tuple[Stint, ...] = ()
    turns: tuple[Turn, ...] = ()
    until_tick: int = -1  # autosave had stored no more


def _rows(
    archive: Archive, branch: Branch, kind: str, resident: int, since: int, until: int
) -> Iterator[dict[str, int]]:
    """Those that involve the resident, newest first, back to the chunk that holds `since`."""
    for chunk in archive.journal(branch, kind, newest_first_from=until):
        involved: Array = (chunk["resident"] == resident) | (chunk.get("listener", -1) == resident)
        for row in np.flatnonzero(involved & (chunk["tick"] <= until))[::-1]:
            yield {name: int(values[row]) for name, values in chunk.items()}
        if chunk["tick"].min(initial=until) < since:
            return


@soundness.odd_values_refused("read that resident's day")
def read_diary(archive: Archive, branch: Branch, resident: int, since: int, until: int) -> Diary:
    """Oldest first. In a large city it is empty unless the journal follows them."""
    stored = next((each.head_tick for each in archive.branches() if each.id == branch.id), 0)
    end = until = min(until, stored)
    stints = []
    for row in _rows(archive, branch, "activity", resident, since, until):
        if row["tick"] < end:
            stints.append(Stint(row["tick"], end, row["pastime"], row["place"]))
        end = row["tick"]
    turns = [
        Turn(
            row["conversation"],
            row["tick"],
            row["place"],
            row["resident"],
            row["listener"],
            Act(row["act"]),
            row["subject"],
        )
        for row in _rows(archive, branch, "talk", resident, since, until)
    ]
    return Diary(tuple(reversed(stints)), tuple(reversed(turns)), until)

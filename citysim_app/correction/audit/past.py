"""A branch's stored past, read a stretch at a time. Nothing here writes or waits for a save."""

from collections.abc import Iterator

import numpy as np

from citysim_app.correction.audit.tracking import Rows
from citysim_app.history import packing
from citysim_app.history.archive import Archive, Branch, Checkpoint
from citysim_app.world.state.snapshot import Snapshot

# The last chunk to begin by `after` may reach beyond it.
_CHUNKS = """SELECT content FROM journal WHERE branch = ?1 AND kind = ?2 AND first_moment BETWEEN coalesce(
    (SELECT max(first_moment) FROM journal WHERE branch = ?1 AND kind = ?2 AND first_moment <= ?3), 0) AND ?4
    ORDER BY id"""


def stored(archive: Archive, branch: Branch) -> Branch:
    """As far as the file has it, which in the window is a moment behind."""
    return next((other for other in archive.branches() if other.id == branch.id), branch)


def checkpoint(archive: Archive, branch: Branch, point: Checkpoint) -> Snapshot | None:
    """None if it has been thinned out since it was listed."""
    try:
        return archive.load(point)
    except packing.DamagedError:
        if point in archive.checkpoints(branch):
            raise
        return None


def journal(archive: Archive, branch: Branch, kind: str, after_tick: int, last_tick: int) -> Iterator[Rows]:
    """From the commands given at the one tick to the step that reaches the other."""
    after, chunks = 2 * after_tick if after_tick else -1, []
    for ancestor, last_moment in archive.lineage(branch):
        if (last := min(last_moment, 2 * last_tick)) > after:
            rows = archive.database.rows(_CHUNKS, ancestor, kind, after, last)
            chunks += [(content, last) for (content,) in rows]
    for content, last in chunks:
        columns = packing.unpack_chunk(content)
        moment = columns.pop("moment")
        wanted = np.flatnonzero((moment > after) & (moment <= last))
        yield {name: values[wanted] for name, values in (columns | {"tick": moment // 2}).items()}


def last_shared_tick(one: list[tuple[int, int]], other: list[tuple[int, int]]) -> int:
    """Of two lineages: the last tick that both reached by the same way."""
    moments = dict(other)
    return max((min(moment, moments[branch]) // 2 for branch, moment in one if branch in moments), default=0)

"""Deleting a branch. What its children inherit passes to the one that left it last."""

from citysim_app.errors import CitySimError
from citysim_app.history import packing, retention
from citysim_app.history.archive import Archive, Branch
from citysim_app.history.database import Statement

# The moment of each table's rows; a child inherits those up to twice its fork tick.
_MOMENTS = {
    "commands": "2 * tick + 1",
    "model_calls": "2 * tick + 1",
    "checkpoints": "2 * tick + (applied > 0)",
    "save_states": "2 * tick + (applied > 0)",
    "journal": "first_moment",
}


def deletion(archive: Archive, doomed: Branch) -> list[Statement]:
    children = [branch for branch in archive.branches() if branch.parent == doomed.id]
    # A child that forked before this branch began inherits nothing of its own making.
    heirs = [child for child in children if child.fork_tick >= doomed.fork_tick]
    heir = max(heirs, key=lambda child: (child.fork_tick, -child.id), default=None)
    last_moment = 2 * heir.fork_tick if heir else -1
    lost = [
        state.name
        for state in archive.save_states()
        if state.branch == doomed.name and 2 * state.tick + (state.applied > 0) > last_moment
    ]
    if lost:
        raise CitySimError(
            f"Branch {doomed.name!r} holds the save state {', '.join(map(repr, lost))}. Delete that first."
        )
    statements: list[Statement] = []
    if heir:
        statements += _trimmed_journal(archive, doomed, last_moment)
        statements += [
            (
                f"UPDATE {table} SET branch = ? WHERE branch = ? AND {moment} <= ?",
                (heir.id, doomed.id, last_moment),
            )
            for table, moment in _MOMENTS.items()
        ]
    for child in children:
        parent = heir.id if heir and child in heirs and child != heir else doomed.parent
        fork_tick = doomed.fork_tick if child == heir else child.fork_tick
        statements.append(
            ("UPDATE branches SET parent = ?, fork_tick = ? WHERE id = ?", (parent, fork_tick, child.id))
        )
    return [
        *statements,
        *((f"DELETE FROM {table} WHERE branch = ?", (doomed.id,)) for table in _MOMENTS),
        ("DELETE FROM branches WHERE id = ?", (doomed.id,)),
        retention.DROP_UNUSED_PREFIXES,
    ]


def _trimmed_journal(archive: Archive, branch: Branch, last_moment: int) -> list[Statement]:
    """Only the last chunk of each kind can reach beyond the fork."""
    query = """SELECT id, content FROM journal WHERE id IN (
               SELECT max(id) FROM journal WHERE branch = ? AND first_moment <= ? GROUP BY kind)"""
    statements: list[Statement] = []
    for chunk, content in archive.database.rows(query, branch.id, last_moment):
        columns = packing.unpack_chunk(content)
        kept = {name: values[columns["moment"] <= last_moment] for name, values in columns.items()}
        statements.append(("UPDATE journal SET content = ? WHERE id = ?", (packing.pack(kept), chunk)))
    return statements

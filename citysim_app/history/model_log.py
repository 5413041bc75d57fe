"""The log of model calls, and the labels on them. Labels belong to the file, not to a branch."""

import json
from collections.abc import Iterable
from typing import Any

from citysim_app.history.archive import Archive, Branch
from citysim_app.history.database import Statement
from citysim_app.history.packing import DamagedError

_COLUMNS = "id", "tick", "resident", "purpose", "question", "model", "prompt", "answer", "details"
_CALLS = f"""SELECT {", ".join(f"c.{name}" for name in _COLUMNS)}, p.text FROM model_calls c
             LEFT JOIN prefixes p ON p.id = c.prefix"""


def call_statements(branch: Branch, call: dict[str, Any]) -> list[Statement]:
    """A prefix is most of a prompt's length, and thousands of calls share it."""
    names = "resident", "purpose", "question", "model", "prompt", "answer", "seconds", "key"
    details = json.dumps(call["details"], separators=(",", ":"))
    return [
        ("INSERT OR IGNORE INTO prefixes (text) VALUES (?)", (call["prefix"],)),
        (
            "INSERT INTO model_calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
            "(SELECT id FROM prefixes WHERE text = ?))",
            (branch.id, branch.head_tick, *(call[name] for name in names), details, call["prefix"]),
        ),
    ]


def _read(row: tuple[Any, ...]) -> dict[str, Any]:
    call = dict(zip((*_COLUMNS, "prefix"), row, strict=True))
    try:
        details = json.loads(call.pop("details"))
        return {**details, **call}
    except (ValueError, TypeError, RecursionError) as error:
        raise DamagedError(f"model call {call['id']} cannot be read") from error


def calls(
    archive: Archive, branch: Branch, first_tick: int, last_tick: int, resident: int | None = None
) -> list[dict[str, Any]]:
    """Those of a branch and its past, oldest first."""
    query = f"""{_CALLS} WHERE branch = ?1 AND 2 * tick < ?2 + (branch = ?3) AND tick BETWEEN ?4 AND ?5
                AND (?6 IS NULL OR resident = ?6) ORDER BY c.id"""
    return [
        _read(row)
        for span in archive.lineage(branch)
        for row in archive.database.rows(query, *span, branch.id, first_tick, last_tick, resident)
    ]


def call_for(archive: Archive, branch: Branch, question: int) -> dict[str, Any] | None:
    query = f"{_CALLS} WHERE question = ? AND branch = ? AND 2 * tick < ? ORDER BY c.id DESC LIMIT 1"
    for span in reversed(archive.lineage(branch)):
        if rows := archive.database.rows(query, question, *span):
            return _read(rows[0])
    return None


def labels(archive: Archive) -> list[str]:
    return [body for (body,) in archive.database.rows("SELECT body FROM labels ORDER BY id")]


def label_statements(bodies: Iterable[tuple[str, str]]) -> list[Statement]:
    """(key, body). A label replaces the one with the same key."""
    return [("INSERT OR REPLACE INTO labels (key, body) VALUES (?, ?)", row) for row in bodies]

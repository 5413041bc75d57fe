"""Carries out the upgrades: on a file's rows, and on a state as it is loaded."""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from citysim_app.history import packing, upgrades
from citysim_app.history.upgrades import Change, Upgrade
from citysim_app.world.saving import catching_up, version
from citysim_app.world.state import snapshot
from citysim_app.world.state.snapshot import Snapshot
from citysim_app.world.state.world import World


def restore(state: Snapshot, rules_stamp: int) -> World:
    """Checkpoints are never rewritten, so that their hashes vouch for them for good."""
    if rules_stamp == version.stamp():
        return snapshot.restore(state)
    with snapshot.refusing_other_content():
        due = [each for each in upgrades.UPGRADES if version.number_in(rules_stamp) < each.rules_version]
        earlier = []
        for upgrade in due:
            earlier.append(dict(state))
            if upgrade.state:
                upgrade.state(state)
            if upgrade.rulebook:
                state["rules"] = snapshot.as_bytes(_json(upgrade.rulebook, state["rules"].tobytes()))
        world = catching_up.restore(state)
        for upgrade, arrays in zip(due, earlier, strict=True):
            if upgrade.world:
                upgrade.world(world, arrays)
    return world


def upgrade_file(connection: sqlite3.Connection, old_format: int) -> None:
    """Within the caller's transaction."""
    for upgrade in upgrades.UPGRADES[old_format - 1 :]:
        _upgrade_rows(connection, upgrade)
        for statement in upgrade.sql:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {upgrades.latest_format()}")


def _upgrade_rows(connection: sqlite3.Connection, upgrade: Upgrade) -> None:
    if upgrade.commands:
        _rewrite(connection, "commands", "body", partial(_command, upgrade.commands))
    for kind, change in {**upgrade.journal, **_made_from_state(connection, upgrade)}.items():
        _rewrite(connection, "journal", "content", partial(_chunk, change), kind)
    for table, of_each in (("lessons", upgrade.lessons), ("labels", upgrade.labels)):
        if of_each:
            _rewrite(connection, table, "body", partial(_json, of_each))


def _made_from_state(connection: sqlite3.Connection, upgrade: Upgrade) -> dict[str, Change]:
    if upgrade.journal_from_state:
        for (content,) in connection.execute(
            "SELECT content FROM checkpoints WHERE base IS NULL ORDER BY id"
        ):
            with contextlib.suppress(*_SIGNS_OF_DAMAGE):
                state = packing.unpack(content)
                return {kind: make(state) for kind, make in upgrade.journal_from_state.items()}
    return {}


def _rewrite(
    connection: sqlite3.Connection, table: str, column: str, new: Callable[[Any], Any], kind: str = ""
) -> None:
    where, wanted = ("WHERE kind = ?", [kind]) if kind else ("", [])
    for row in connection.execute(f"SELECT id FROM {table} {where}", wanted).fetchall():
        (old,) = connection.execute(f"SELECT {column} FROM {table} WHERE id = ?", row).fetchone()
        # A damaged row stays as it is, to be reported by whoever reads it. The rest of the world still opens.
        with contextlib.suppress(*_SIGNS_OF_DAMAGE):
            if (value := new(old)) is not old:
                connection.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", (value, *row))


_SIGNS_OF_DAMAGE = packing.DamagedError, ValueError, LookupError, TypeError, AttributeError, RecursionError


def _json(change: Change, text: str | bytes) -> str:
    change(content := json.loads(text))
    return json.dumps(content, separators=(",", ":"))


def _command(changes: Mapping[str, Change], body: str | bytes) -> str | bytes:
    text = packing.unpack_text(body)
    # Most of a log is of other types, and need not be parsed.
    if any(f'"type":"{name}"' in text for name in changes) and (
        change := changes.get(json.loads(text)["type"])
    ):
        return packing.pack_text(_json(change, text))
    return body


def _chunk(change: Change, content: bytes) -> bytes:
    change(columns := packing.unpack_chunk(content))
    return packing.pack(columns)

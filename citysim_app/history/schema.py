"""The tables of each format, and the check that a file holds those and nothing else."""

import contextlib
import functools
import sqlite3

from citysim_app.history import upgrades
from citysim_app.world.core.clock import LAST_TICK

APPLICATION_ID = 0x43495459  # "CITY"

# Of format 1. Changes go in upgrades.py.
_FIRST_TABLES = """
    CREATE TABLE facts (name TEXT PRIMARY KEY, value);
    CREATE TABLE branches (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, parent INTEGER,
        fork_tick INTEGER NOT NULL, head_tick INTEGER NOT NULL);
    CREATE TABLE commands (
        id INTEGER PRIMARY KEY, branch INTEGER NOT NULL, tick INTEGER NOT NULL, body TEXT NOT NULL);
    CREATE INDEX commands_in_order ON commands (branch, tick);
    CREATE TABLE checkpoints (
        id INTEGER PRIMARY KEY, branch INTEGER NOT NULL, tick INTEGER NOT NULL, applied INTEGER NOT NULL,
        base INTEGER, is_head INTEGER NOT NULL, rules_version INTEGER NOT NULL, state_hash TEXT NOT NULL,
        content BLOB NOT NULL);
    CREATE INDEX checkpoints_in_order ON checkpoints (branch, tick);
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY, branch INTEGER NOT NULL, kind TEXT NOT NULL, first_moment INTEGER NOT NULL,
        content BLOB NOT NULL);
    CREATE INDEX journal_in_order ON journal (branch, kind, first_moment);
    CREATE TABLE model_calls (
        id INTEGER PRIMARY KEY, branch INTEGER NOT NULL, tick INTEGER NOT NULL, resident INTEGER,
        purpose TEXT NOT NULL, question INTEGER, model TEXT NOT NULL, prompt TEXT NOT NULL,
        answer TEXT NOT NULL, seconds REAL NOT NULL, cache_key TEXT, details TEXT NOT NULL, prefix INTEGER);
    CREATE TABLE prefixes (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
    CREATE INDEX model_calls_by_question ON model_calls (question);
    CREATE TABLE lessons (id INTEGER PRIMARY KEY, teacher TEXT NOT NULL, body TEXT NOT NULL);
    CREATE TABLE labels (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL);
    CREATE TABLE adapters (
        id INTEGER PRIMARY KEY, model TEXT NOT NULL, report TEXT NOT NULL, weights BLOB NOT NULL);
    CREATE TABLE save_states (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, branch INTEGER NOT NULL, tick INTEGER NOT NULL,
        applied INTEGER NOT NULL);
    """

LARGEST_NUMBER = 2**48
_OBJECTS = "SELECT type, name, tbl_name, sql FROM sqlite_master"


def create(connection: sqlite3.Connection, file_format: int) -> None:
    changes = [statement for upgrade in upgrades.UPGRADES[: file_format - 1] for statement in upgrade.sql]
    marks = f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {file_format}"
    connection.executescript(";".join(["BEGIN", _FIRST_TABLES, *changes, *marks, "COMMIT"]))


def _objects(connection: sqlite3.Connection) -> set[tuple[str, ...]]:
    return {tuple(" ".join(str(part).split()) for part in row) for row in connection.execute(_OBJECTS)}


def _condition(table: str, column: str, declared: str, required: bool) -> str:
    if (table, column) == ("commands", "body"):
        return "typeof(body) IN ('text', 'blob')"  # a long one is compressed
    condition = f"typeof({column}) = '{declared.lower()}'"
    if declared == "INTEGER":
        condition += f" AND {column} BETWEEN 0 AND {LAST_TICK if column.endswith('tick') else LARGEST_NUMBER}"
    return condition if required else f"{column} IS NULL OR {condition}"


@functools.cache
def _expected(file_format: int) -> tuple[set[tuple[str, ...]], dict[str, str]]:
    """Its objects, and for each table what a proper row satisfies."""
    with contextlib.closing(sqlite3.connect(":memory:")) as model:
        create(model, file_format)
        objects = _objects(model)
        return objects, {
            table: " AND ".join(
                f"({_condition(table, column, declared, required or is_key)})"
                for _, column, declared, required, _, is_key in model.execute(f"PRAGMA table_info({table})")
                if declared
            )
            for kind, table, *_ in sorted(objects)
            if kind == "table"
        }


def flaw(connection: sqlite3.Connection, file_format: int) -> str | None:
    """A view or a trigger is code, and SQLite lets any column hold anything."""
    objects, conditions = _expected(file_format)
    if differing := _objects(connection) ^ objects:
        return f"{min(differing)[1][:40]!r} in its schema is missing, altered or foreign"
    for table, condition in conditions.items():
        if connection.execute(f"SELECT 1 FROM {table} WHERE NOT ({condition}) LIMIT 1").fetchall():
            return f"its table of {table} holds a value of the wrong type or size"
    return None

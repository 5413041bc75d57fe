"""The SQLite file itself: schema, format version, the writer's lock, and errors in plain words."""

import contextlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from citysim_app.errors import CitySimError

APPLICATION_ID = 0x43495459  # "CITY"

# A file of format N has had the first N of these run on it. Add at the end only.
MIGRATIONS = (
    """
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
    """,
)
FORMAT = len(MIGRATIONS)

Statement = tuple[str, tuple[Any, ...]]


class Database:
    def __init__(self, path: Path, *, writable: bool, new: bool = False) -> None:
        self.path, self.writable = path, writable
        self._closing = contextlib.ExitStack()
        try:
            if not new:
                self._check_it_is_a_world()
            with self._plain_errors():
                if writable:
                    self._lock()
                self._connect()
        except BaseException:
            self.close()
            raise

    def _check_it_is_a_world(self) -> None:
        if not self.path.is_file():
            problem = "is a folder" if self.path.is_dir() else "does not exist"
            raise CitySimError(f"{self.path} {problem}. Name a .city file, or make one with `citysim new`.")
        with self._plain_errors(), self.path.open("rb") as file:
            header = file.read(72)
        if not header.startswith(b"SQLite format 3") or int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise CitySimError(f"{self.path} is not a CitySim world. Name a .city file made by CitySim.")

    def _lock(self) -> None:
        import filelock  # slow to import, and readers do without it

        real_path = self.path.resolve()
        if not os.access(real_path, os.W_OK):
            raise CitySimError(f"{self.path} is read-only. Copy it to a folder that you can write to.")
        lock_path = real_path.with_name(real_path.name + ".lock")
        lock = filelock.FileLock(lock_path, thread_local=False)
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise CitySimError(f"{self.path} is open in another CitySim. Close it there first.") from None
        self._closing.callback(_remove_quietly, lock_path)
        self._closing.callback(lock.release)

    def _connect(self) -> None:
        # Readers too open it for writing where they may, so that SQLite can roll back after a crash.
        mode = "rw" if os.access(self.path, os.W_OK) else "ro"
        self._connection = sqlite3.connect(
            f"{self.path.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None
        )
        self._closing.callback(self._connection.close)
        self._connection.execute("PRAGMA trusted_schema = OFF")
        version = self.value("PRAGMA user_version")
        if version > FORMAT:
            raise CitySimError(
                f"{self.path} has format {version}, and this CitySim reads up to {FORMAT}. Update CitySim."
            )
        if version < FORMAT and not self.writable:
            copy = sqlite3.connect(":memory:", isolation_level=None)
            self._closing.callback(copy.close)
            self._connection.backup(copy)
            self._connection = copy
        for number in range(version, FORMAT):
            self._connection.executescript(
                f"BEGIN; {MIGRATIONS[number]}; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {number + 1}; COMMIT;"
            )
        self._seen_version = self.value("PRAGMA data_version")

    @contextlib.contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CitySimError(
                f"Cannot use {self.path}: {error.strerror}. Check the folder and its permissions."
            ) from error
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_FULL:
                    advice = "The disk is full: free some space and try again"
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR:
                    advice = "Check that its disk has space and that you can write to its folder"
                case sqlite3.SQLITE_BUSY:
                    advice = "Another program is using it: try again when that has finished"
                case _:
                    advice = "The file is damaged: open an earlier copy of it"
            raise CitySimError(f"Cannot use {self.path} ({error}). {advice}.") from error

    def rows(self, query: str, *parameters: Any) -> list[Any]:
        with self._plain_errors():
            return self._connection.execute(query, parameters).fetchall()

    def value(self, query: str, *parameters: Any) -> Any:
        rows = self.rows(query, *parameters)
        return rows[0][0] if rows else None

    def write(self, statements: Iterable[Statement]) -> None:
        """All of them or none."""
        with self._plain_errors(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            if self.value("PRAGMA data_version") != self._seen_version:
                raise CitySimError(f"Another program has changed {self.path}. Open it again.")
            for query, parameters in statements:
                self._connection.execute(query, parameters)

    def copy_to(self, path: Path) -> None:
        with self._plain_errors(), contextlib.closing(sqlite3.connect(path)) as copy:
            self._connection.backup(copy)

    def close(self) -> None:
        self._closing.close()


def _remove_quietly(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


@contextlib.contextmanager
def new_file(path: Path) -> Iterator[None]:
    """Claim a name that must be free, and give it up again if the block fails."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise CitySimError(f"{path} already exists. Choose another name, or delete it first.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise CitySimError(
            f"Cannot create {path}: {reason}. Name a file in a folder that you can write to."
        ) from error
    try:
        yield
    except BaseException:
        _remove_quietly(path)
        raise

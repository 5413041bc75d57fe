"""The SQLite file itself: opening it with care, the writer's lock, and errors in plain words."""

import contextlib
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from citysim_app.errors import CitySimError
from citysim_app.files import locks_kept
from citysim_app.history import schema, upgrading
from citysim_app.history.schema import APPLICATION_ID
from citysim_app.history.upgrades import latest_format
from citysim_app.text import printable

Statement = tuple[str, tuple[Any, ...]]


class Content(NamedTuple):
    """As an insertion's last value, for a `zeroblob(?)`. SQLite would make two copies of a plain blob."""

    table: str
    pieces: list[bytes]


# Present from a writer's first change until it closes the file.
MARK_IN_USE: Statement = "INSERT OR REPLACE INTO facts VALUES ('in_use', 1)", ()
MARK_CLOSED: Statement = "DELETE FROM facts WHERE name = 'in_use'", ()
SQLITE_HEADER_BYTES = 100
# What a kill leaves under this name is removed, so it must be none that a user would choose.
DRAFT = ".citysim-draft"
DAMAGED = "The file is damaged: open an earlier copy of it"


class Database:
    """Any thread may use it. A new one is a draft under another name, until it is published.

    A file of an older format is read from an upgraded copy, unless it is wanted `as_stored`. The file itself
    is upgraded in the transaction of the first change to it.
    """

    _connection: sqlite3.Connection
    _to_the_file: sqlite3.Connection

    def __init__(self, path: Path, *, writable: bool, new: bool = False, as_stored: bool = False) -> None:
        self.path, self.writable, self.format = path, writable, latest_format()
        self._closing = contextlib.ExitStack()
        self._turn = threading.RLock()
        try:
            self._begin_draft() if new else self._open()
            if self.format < latest_format() and not as_stored:
                self._read_from_upgraded_copy()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        with self._plain_errors():
            self._check_it_is_a_file()
            self._file = self.path.resolve()
            if self.writable:
                if not os.access(self._file, os.W_OK):
                    raise CitySimError(
                        f"{self.path} is read-only. Copy it to a folder that you can write to."
                    )
                self._closing.enter_context(writers_lock(self.path))
            self._connect(self._file)
            self.format = self._check_content()

    def _read_from_upgraded_copy(self) -> None:
        with self._plain_errors():
            # With no name, SQLite keeps it in a temporary file, which goes when it is closed.
            copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            self._closing.callback(copy.close)
            self._to_the_file.backup(copy)
            self._connection = copy
            with copy:
                copy.execute("BEGIN")
                # A writer may have upgraded the file meanwhile.
                upgrading.upgrade_file(copy, self.value("PRAGMA user_version"))

    def _begin_draft(self) -> None:
        try:
            self._check_name_is_free()
            self._file = self.path.resolve()
            self._closing.enter_context(writers_lock(self.path))
            for leftover in (self._beside(DRAFT), self._beside(f"{DRAFT}-journal")):
                leftover.unlink(missing_ok=True)
                self._closing.callback(_remove_quietly, leftover)
            self._beside(DRAFT).touch()
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise CitySimError(
                f"Cannot create {self.path}: {reason}. Name a file in a folder that you can write to."
            ) from error
        with self._plain_errors():
            self._connect(self._beside(DRAFT), is_world=False)
            schema.create(self._connection, self.format)

    def publish(self) -> None:
        with self._plain_errors():
            self._connection.close()
            self._check_name_is_free()
            # SQLite would roll the journal of a deleted world of this name into the new one.
            self._beside("-journal").unlink(missing_ok=True)
            self._beside(DRAFT).replace(self._file)
            self._connect(self._file)

    def _beside(self, ending: str) -> Path:
        return self._file.with_name(self._file.name + ending)

    def _check_name_is_free(self) -> None:
        if os.path.lexists(self.path):
            raise CitySimError(f"{self.path} already exists. Choose another name, or delete it first.")

    def _check_it_is_a_file(self) -> None:
        if not self.path.is_file():
            problem = "is a folder" if self.path.is_dir() else "does not exist"
            raise CitySimError(f"{self.path} {problem}. Name a .city file, or make one with `citysim new`.")
        if 0 < self.path.stat().st_size < SQLITE_HEADER_BYTES and self.path.suffix == ".city":
            raise self._damaged("it is cut short")

    def _check_application(self) -> None:
        """Through SQLite alone: closing the file any other way would drop this process's locks on it."""
        try:
            is_ours = self._connection.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            is_ours = False
        if not is_ours:
            raise CitySimError(f"{self.path} is not a CitySim world. Name a .city file made by CitySim.")

    def _connect(self, file: Path, *, is_world: bool = True) -> None:
        # Readers too open it for writing where they may, so that SQLite can roll back after a crash.
        mode = "rw" if os.access(file, os.W_OK) else "ro"
        self._closing.enter_context(locks_kept(file))
        self._connection = self._to_the_file = sqlite3.connect(
            f"{sqlite_uri(file)}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
        )
        self._closing.callback(self._connection.close)
        if is_world:
            self._check_application()
        self._connection.execute("PRAGMA trusted_schema = OFF")
        self._connection.execute("PRAGMA cell_size_check = ON")
        # Some builds would otherwise write each thinned checkpoint twice more, to blank it.
        self._connection.execute("PRAGMA secure_delete = FAST")
        self._seen_version = self.value("PRAGMA data_version")

    def _check_content(self) -> int:
        """Returns the file's format."""
        with self.reading():
            file_format = self.value("PRAGMA user_version")
            if file_format > latest_format():
                raise CitySimError(
                    f"{self.path} has format {file_format}, and this CitySim reads up to {latest_format()}. "
                    "Update CitySim."
                )
            # SQLite reads the missing part of a last page as zeros.
            if self._file.stat().st_size < self.value("PRAGMA page_count") * self.value("PRAGMA page_size"):
                raise self._damaged("it is cut short")
            if flaw := "it has no format" if file_format < 1 else schema.flaw(self._connection, file_format):
                raise self._damaged(flaw)
            # Writing into a damaged file would spoil what is left of it.
            if self.writable and self.value("PRAGMA quick_check(1)") != "ok":
                raise self._damaged("its pages do not fit together")
            return file_format

    def _damaged(self, detail: str) -> CitySimError:
        return CitySimError(f"Cannot use {self.path} ({detail}). {DAMAGED}.")

    @contextlib.contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            with self._turn:
                yield
        except OSError as error:
            raise CitySimError(
                f"Cannot use {self.path}: {error.strerror}. "
                "Check that its disk has space and that you can write to its folder, or copy it to another."
            ) from error
        except UnicodeDecodeError as error:
            raise self._damaged("its schema is not text") from error
        except sqlite3.Error as error:
            match (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF:
                case sqlite3.SQLITE_FULL:
                    advice = "The disk is full: free some space and try again"
                case _ if self._has_moved(error):
                    advice = "It was moved, renamed or deleted while open: put it back where it was"
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR:
                    advice = "Check that its disk has space and that you can write to its folder"
                case sqlite3.SQLITE_BUSY:
                    advice = "Another program is using it: try again when that has finished"
                case _:
                    advice = DAMAGED
            # SQLite quotes what it could not read, which may be anything.
            detail = printable(str(error)[:120])
            raise CitySimError(f"Cannot use {self.path} ({detail}). {advice}.") from error

    def _has_moved(self, error: sqlite3.Error) -> bool:
        is_gone = not (self._file.exists() or self._beside(DRAFT).exists())
        return is_gone or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY_DBMOVED

    def rows(self, query: str, *parameters: Any) -> list[Any]:
        with self._plain_errors():
            return self._connection.execute(query, parameters).fetchall()

    def value(self, query: str, *parameters: Any) -> Any:
        rows = self.rows(query, *parameters)
        return rows[0][0] if rows else None

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """The file stands still meanwhile. Keep it short, since a writer has to wait."""
        with self._turn:
            self.rows("BEGIN")
            try:
                yield
            finally:
                self._connection.rollback()

    def write(self, statements: Iterable[Statement]) -> None:
        """All of them or none."""
        with self._plain_errors():
            with (file := self._to_the_file):
                file.execute("BEGIN IMMEDIATE")
                if file.execute("PRAGMA data_version").fetchone() != (self._seen_version,):
                    raise CitySimError(f"Another program has changed {self.path}. Open it again.")
                if self._connection is not file:
                    upgrading.upgrade_file(file, self.format)
                for query, parameters in statements:
                    _execute(file, query, parameters)
            if self._connection is not file:
                self._connection.close()
                self._connection, self.format = file, latest_format()

    def shrink(self) -> None:
        """Give free pages back to the disk. Without room for that, they are reused later."""
        with contextlib.suppress(CitySimError):
            self.rows("VACUUM")

    def copy_to(self, path: Path) -> None:
        with contextlib.closing(Database(path, writable=True, new=True)) as copy:
            with self._turn, copy._plain_errors():
                self._connection.backup(copy._connection)
            copy.write([MARK_CLOSED])
            copy.publish()

    def close(self) -> None:
        with self._turn:
            self._closing.close()


def _execute(file: sqlite3.Connection, query: str, parameters: tuple[Any, ...]) -> None:
    if not (parameters and isinstance(content := parameters[-1], Content)):
        file.execute(query, parameters)
        return
    row = file.execute(query, (*parameters[:-1], sum(map(len, content.pieces)))).lastrowid
    with file.blobopen(content.table, "content", row or 0) as blob:
        for piece in content.pieces:
            blob.write(piece)


def sqlite_uri(file: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share goes in the path."""
    uri = file.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextlib.contextmanager
def writers_lock(path: Path) -> Iterator[None]:
    import filelock  # slow to import, and readers do without it

    file = Path(f"{path.resolve()}.lock")
    # filelock would make a missing folder, and wait on one that it cannot write to.
    file.touch()
    lock = filelock.FileLock(file, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise CitySimError(f"{path} is open in another CitySim. Close it there first.") from None
    try:
        yield
    finally:
        lock.release()
        _remove_quietly(file)


def _remove_quietly(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()

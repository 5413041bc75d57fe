import subprocess
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.history.database import sqlite_uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.city"), "file:////server/share/a%20b.city"),
        (PureWindowsPath(r"C:\towns\a.city"), "file:///C:/towns/a.city"),
        (PurePosixPath("/towns/a?#.city"), "file:///towns/a%3F%23.city"),
    ],
)
def test_a_path_on_a_share_has_no_host_for_sqlite_to_refuse(path, uri):
    assert sqlite_uri(path) == uri


def test_reading_a_world_in_the_same_process_leaves_a_writers_locks_in_place(village):
    village.archive.database.rows("BEGIN IMMEDIATE")
    library.listing(village.path)
    City.open(village.path, read_only=True).close()
    script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    other = subprocess.run([sys.executable, "-c", script, village.path], capture_output=True, text=True)
    village.archive.database.rows("ROLLBACK")
    assert "database is locked" in other.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved")
def test_a_world_that_is_moved_while_open_says_so_and_loses_nothing_once_it_is_back(village, tmp_path):
    moved = village.path.rename(tmp_path / "moved.city")
    village.tell_news("It has moved.")
    with pytest.raises(CitySimError, match="moved, renamed or deleted"):
        village.save()
    moved.rename(village.path)
    village.save()
    with City.open(village.path, read_only=True) as again:
        assert again.state_hash == village.state_hash

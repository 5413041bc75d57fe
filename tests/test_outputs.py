import random
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from citysim_app import maps, outputs
from citysim_app.engine.people import read_people
from citysim_app.errors import CitySimError
from citysim_app.files import read_text, sha256_of
from citysim_app.llm import resolve_model


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_what_a_user_wrote_survives_any_order_of_writes_edits_and_moves(tmp_path):
    chance, theirs = random.Random(1), set()
    (folder := tmp_path / "out").mkdir()
    for turn in range(80):
        names, before = chance.sample("abcd", chance.randint(1, 3)), contents(folder)
        new, deed = {folder / name: f"ours {turn}" for name in names}, chance.choice("wwwwefm")
        if deed == "e":
            (folder / names[0]).write_text(f"mine {turn}")
            theirs.add(names[0])
        elif deed == "m":
            folder = folder.rename(tmp_path / f"moved {turn}")
        elif deed == "w" and (in_the_way := [name for name in names if name in theirs]):
            with pytest.raises(outputs.NotOursError, match=f"{in_the_way[0]} already exists"):
                outputs.write(new)
            assert contents(folder) == before
        else:
            outputs.write(new, force=deed == "f")
            theirs -= set(names)
            assert contents(folder) == before | dict.fromkeys(names, f"ours {turn}")


def test_a_copy_under_another_name_and_a_broken_link_are_the_users(tmp_path):
    outputs.write({tmp_path / "a.md": "old"})
    (tmp_path / "a.md").rename(tmp_path / "keep.md")
    (tmp_path / "link.md").symlink_to("nowhere")
    for name in ("keep.md", "link.md"):
        with pytest.raises(outputs.NotOursError):
            outputs.write({tmp_path / name: "new"})


def test_the_same_export_works_twice_with_no_data_folder_to_write_in(tmp_path, home):
    home.write_text("not a folder")
    for _ in range(2):
        outputs.write({tmp_path / "a.csv": "same"})
    assert (tmp_path / "a.csv").read_text() == "same"


def test_not_even_force_replaces_a_world_a_folder_or_an_input(tmp_path):
    with closing(sqlite3.connect(tmp_path / "world.md")) as database:
        database.execute("CREATE TABLE facts (name)")
    (tmp_path / "folder.md").mkdir()
    outputs.write({tmp_path / "input.md": "read"})
    (tmp_path / "alias").symlink_to("input.md")
    for name in ("w.CITY", "w.city-journal", "world.md", "folder.md", "input.md"):
        with pytest.raises(CitySimError, match=f"Cannot write .*{name}"):
            files = {tmp_path / "first.md": "new", tmp_path / name: "new"}
            outputs.write(files, force=True, inputs=[tmp_path / "alias"])
    assert not (tmp_path / "first.md").exists()


def test_an_open_world_that_is_read_by_mistake_keeps_its_locks(city):
    readers = (
        sha256_of,
        read_people,
        maps.read_map,
        lambda path: read_text(path, 100, "a file"),
        lambda path: resolve_model(str(path)),
    )
    other_writer = f"import sqlite3; sqlite3.connect({str(city.path)!r}, 0).execute('BEGIN EXCLUSIVE')"
    with city.archive.database.reading():
        city.archive.branches()
        for read in readers:
            with suppress(CitySimError):
                read(city.path)
        done = subprocess.run([sys.executable, "-S", "-c", other_writer], capture_output=True, text=True)
    assert "database is locked" in done.stderr

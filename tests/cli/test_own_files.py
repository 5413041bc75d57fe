import csv
from pathlib import Path

import pytest

from citysim_app.history import journal_writer
from citysim_app.lab.export import coverage


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("export w.city .", "residents.csv"),
        ("labels export w.city l.jsonl", "l.jsonl"),
        ("chronicle w.city notes.md", "notes.md"),
        ("map generate m.tmx --residents 5", "m-tiles.png"),
    ],
)
def test_a_users_file_goes_only_by_force_and_our_own_freely(citysim, refused, command, name):
    Path(name).write_text("{mine}")
    complaint = refused(*command.split())
    assert name in complaint and "--force" in complaint
    assert ({path.name for path in Path().iterdir()}, Path(name).read_text()) == ({"w.city", name}, "{mine}")
    citysim(*command.split(), "--force")
    assert Path(name).read_bytes() != b"{mine}"
    citysim("news", "w.city", "The bridge is shut.")
    citysim(*command.split())


@pytest.mark.parametrize(
    ("command", "name"),
    [("validate --out . --model none", "validation.html"), ("play w.city --screenshot a.png", "a.png")],
)
def test_long_work_is_refused_before_it_begins(refused, command, name):
    Path(name).write_text("mine")
    assert f"{name} already exists" in refused(*command.split())


def test_an_export_says_what_each_file_covers(citysim, printed, monkeypatch):
    monkeypatch.setattr(journal_writer, "MOST_RESIDENTS_IN_JOURNAL", 10)
    monkeypatch.setattr(coverage, "ENTRIES_KEPT", 1)
    citysim("rewind", "w.city", "--to", 0, "--name", "other")
    citysim("run", "w.city", "--for", "5m", "--model", "none")
    citysim("event", "w.city", "fire")
    assert "only one resident in 3" in printed("export", "w.city", "out")
    files = {
        path.name: list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        for path in Path("out").iterdir()
    }
    said = {row["file"]: row for row in files.pop("coverage.csv")}
    assert {name: int(row["rows"]) for name, row in said.items()} == {n: len(files[n]) for n in files}
    assert {(row["branch"], row["last_tick"]) for row in said.values()} == {("other", "5")}
    facts = {name: (row["first_tick"], row["one_resident_in"]) for name, row in said.items()}
    assert (facts["activities.csv"], facts["residents.csv"]) == (("0", "3"), ("5", "1"))
    assert "multiple of 3" in said["activities.csv"]["covers"]
    assert "Only the last" in said["chronicle.csv"]["covers"]
    assert "Only the last" not in said["days.csv"]["covers"]
    for resident in (3, 4):
        citysim("chronicle", "w.city", "life.md", "--resident", resident)
        assert ("one resident in 3" in Path("life.md").read_text(encoding="utf-8")) == (resident == 4)

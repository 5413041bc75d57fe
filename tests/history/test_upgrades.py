"""A later release's upgrade, tried on the first release's worlds."""

import signal
import subprocess
import sys

import numpy as np
import pytest

from citysim_app.engine.city import City, verify
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.history import schema, upgrades
from citysim_app.history.upgrades import Upgrade, removed, renamed, retyped
from citysim_app.world.commands import base
from citysim_app.world.commands.model import FitInstinct
from citysim_app.world.saving import version
from tests.history.released import FOLDER, copy_of
from tests.history.tampering import rows, tamper


@pytest.fixture
def later(monkeypatch):
    def later(**parts):
        number = version.RULES_VERSION + 1
        monkeypatch.setattr(upgrades, "UPGRADES", (*upgrades.UPGRADES, Upgrade(number, **parts)))
        monkeypatch.setattr(version, "stamp", lambda: number)

    yield later
    schema._expected.cache_clear()


def test_an_upgrade_reaches_every_part_of_a_world_once(tmp_path, later):
    def older(state):
        state["people.age"] = state["people.age"] + np.int16(1)

    with City.open(path := copy_of("sample", tmp_path), read_only=True) as city:
        age = city.resident(0).age
    later(
        state=older,
        rulebook=lambda rules: rules["constants"].update(norm_penalty=rules["constants"]["norm_penalty"] + 1),
        sql=(
            "CREATE TABLE colours (name TEXT)",
            "INSERT INTO colours VALUES ('red')",
        ),
        commands={"think": lambda command: command.update(text=command["text"] + "!")},
        journal={"learned": renamed("story", "tale")},
        lessons=lambda lesson: lesson["log_odds"].append(lesson["log_odds"].pop(0)),
        labels=lambda label: label.update(judge=label["judge"] + "later"),
    )
    for read_only in (True, False, False, True):
        with City.open(path, read_only=read_only) as city:
            assert (city.resident(0).age, city.world.rules.constants.norm_penalty) == (age + 1, 5)
            assert (city.past(0).people.age[0], city.commands()[20][-1].text) == (age + 1, "Cake!!")
            assert "tale" in next(city.journal("learned"))
            assert (city.lessons()[0].log_odds, city.answers.labels[0].judge) == ((-40, 40), "later")
            if not read_only:
                city.tell_news("Something changes.")
    assert rows(path, "PRAGMA user_version") == [(upgrades.latest_format(),)]
    assert (rows(path, "SELECT name FROM colours"), verify(path).problems) == ([("red",)], [])
    with City.create(tmp_path / "new.city", residents=2) as new:
        assert new.archive.database.rows("SELECT name FROM colours") == [("red",)]


def test_a_renamed_command_is_read_from_the_log_by_its_new_name(tmp_path, later, monkeypatch):
    monkeypatch.setattr(base, "_BY_TYPE", dict(base.by_type()))
    monkeypatch.setattr(base, "by_type", lambda: base._BY_TYPE)

    class Teach(FitInstinct):
        type: str = "teach"

    del base._BY_TYPE["fit_instinct"]
    later(commands={"fit_instinct": retyped("teach")})
    with City.open(path := copy_of("study", tmp_path)) as city:
        assert any(isinstance(command, Teach) for given in city.commands().values() for command in given)
        run(city, 5)
    assert verify(path).problems == []


def test_a_column_that_is_gone_needs_an_upgrade_and_is_never_dropped_unnoticed(tmp_path, later):
    later(state=renamed("health.points", "health.vigour"))
    with pytest.raises(CitySimError, match=r"unknown column 'health\.vigour'"):
        City.open(path := copy_of("sample", tmp_path))
    later(state=removed("health.vigour"))
    with City.open(path) as city:
        assert city.resident(0).health == 100


def test_a_full_disk_leaves_the_old_file_as_it_was_and_the_change_waits(tmp_path):
    tamper(path := copy_of("study", tmp_path), "VACUUM")
    before = path.read_bytes()
    with City.open(path) as city:
        file = city.archive.database._to_the_file
        file.execute(f"PRAGMA max_page_count = {len(before) // 4096}")
        city.tell_news("The disk is full.")
        with pytest.raises(CitySimError, match="disk is full"):
            city.save()
        assert path.read_bytes() == before
        file.execute("PRAGMA max_page_count = 1000000")
    with City.open(path) as again:
        assert (again.state_hash, again.info()["format"]) == (city.state_hash, upgrades.latest_format())


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs kill -9")
def test_a_kill_in_the_middle_leaves_the_old_file_as_it_was(tmp_path):
    script = """
import os, pathlib, signal, sys
from citysim_app.history.database import Database
def statements():
    yield "UPDATE checkpoints SET content = randomblob(length(content))", ()
    os.kill(os.getpid(), signal.SIGKILL)
database = Database(pathlib.Path(sys.argv[1]), writable=True)
database._to_the_file.execute("PRAGMA cache_size = 1")
database.write(statements())
"""
    path, before = copy_of("study", tmp_path), (FOLDER / "study.city").read_bytes()
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -signal.SIGKILL
    assert path.read_bytes() != before
    with City.open(path, read_only=True) as city:
        assert city.info()["format"] == 1
    assert path.read_bytes() == before


def test_a_damaged_row_does_not_keep_the_rest_from_being_upgraded(tmp_path):
    tamper(path := copy_of("sample", tmp_path), "UPDATE lessons SET body = '[1'")
    with City.open(path) as city:
        run(city, 5)
        with pytest.raises(CitySimError, match="a lesson of instinct cannot be read"):
            city.lessons()
    assert rows(path, "SELECT body FROM lessons") == [("[1",)]

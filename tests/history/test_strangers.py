"""Files that are cut short, spoiled or forged: a refusal or no harm, and never another exception."""

import json
import random
import shutil
import socket
import subprocess

import pytest
import zstandard

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.history import packing
from tests.history.tampering import SPOILERS, forge_state, tamper, use_in_every_way

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"


def assert_refused_unharmed(path, complaint="damaged"):
    before = path.read_bytes()
    for read_only in (True, False):
        with pytest.raises(CitySimError, match=complaint):
            City.open(path, read_only=read_only)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_file_cut_at_any_length_is_refused_unharmed(sample):
    whole = sample.read_bytes()
    edges = 1, 15, 16, 71, 72, 99, 100, 101, 4095, 4096, 4097, len(whole) - 4096, len(whole) - 1
    for length in (*edges, *random.Random(1).sample(range(1, len(whole)), 60)):
        sample.write_bytes(whole[:length])
        assert_refused_unharmed(sample)


@pytest.mark.parametrize(
    "script",
    [
        f"DROP TABLE facts; CREATE VIEW facts AS SELECT i AS name, i AS value FROM ({ENDLESS})",
        f"CREATE TRIGGER t AFTER INSERT ON commands BEGIN {ENDLESS}; END",
        "CREATE TRIGGER sqlite3_t AFTER UPDATE ON branches BEGIN DELETE FROM labels; END",
        "CREATE INDEX i ON commands (length(zeroblob(tick * 1000)))",
        "ALTER TABLE commands ADD COLUMN x AS (zeroblob(1000000))",
        "PRAGMA user_version = 0",
        "PRAGMA user_version = -3",
        "UPDATE branches SET parent = 2",
        "UPDATE branches SET name = name || char(27)",
        "UPDATE save_states SET tick = 9223372036854775807",
        "UPDATE model_calls SET prompt = x'00'",
        "UPDATE checkpoints SET tick = 62 WHERE tick = 65",
    ],
)
def test_code_and_odd_values_in_the_database_are_refused(sample, script):
    tamper(sample, script)
    assert_refused_unharmed(sample)


def test_code_cannot_hide_under_a_name_of_sqlites(sample):
    trigger = "CREATE TRIGGER sqlite_stat1 AFTER UPDATE ON branches BEGIN DELETE FROM labels; END"
    row = f"'trigger', 'sqlite_stat1', 'branches', 0, '{trigger}'"
    tamper(sample, f"PRAGMA writable_schema = ON; INSERT INTO sqlite_master VALUES ({row})")
    assert_refused_unharmed(sample)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cells.ground", 2),
        ("people.home", 9999),
        ("walks.cell", -5),
        ("header", 1),
        ("memories.subject", 999),
        ("people.aim", -1),
    ],
)
def test_a_forged_state_is_refused(sample, name, value):
    forge_state(sample, lambda arrays: arrays[name].fill(value))
    assert_refused_unharmed(sample, "damaged|not a CitySim world")


@pytest.mark.parametrize(
    "entry",
    [("|O", [1]), ("<f8", [1]), ("|u1", [2**31]), ("|u1", [-1]), ("|u1", "ab"), ("(9,)i4", [1]), (7, 7)],
)
def test_only_whole_numbers_of_a_credible_size_are_unpacked(entry):
    index = json.dumps([("a", *entry)]).encode()
    with pytest.raises(packing.DamagedError, match="arrays cannot be read") as refusal:
        packing.unpack(zstandard.compress(len(index).to_bytes(4, "little") + index + bytes(8)))
    assert "cut short" not in str(refusal.value)


def test_a_world_that_names_a_server_starts_nothing_and_contacts_nothing(sample, monkeypatch):
    tamper(sample, "UPDATE model_calls SET model = ?", "http://127.0.0.1:9/v1")
    tamper(sample, "UPDATE lessons SET teacher = ?", "http://127.0.0.1:9/v1")
    tamper(sample, "INSERT INTO facts VALUES ('model', ?)", "http://127.0.0.1:9/v1")
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(subprocess, "Popen", None)
    assert use_in_every_way(sample) == []


@pytest.mark.parametrize("spoil", SPOILERS)
def test_spoiled_files_are_refused_or_harmless(sample_file, sample, spoil):
    refused = 0
    for seed in range(5):
        spoil(shutil.copyfile(sample_file, sample), random.Random(seed))
        refused += bool(use_in_every_way(sample))
    assert refused

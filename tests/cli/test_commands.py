import json
import os
import subprocess
import sys

import pytest

import run as launcher
from citysim_app import paths
from citysim_app.cli.main import main
from citysim_app.engine.settings import change_settings, load_settings
from citysim_app.errors import CitySimError
from tests.cli.csv_files import rows


def test_a_fire_and_a_rewind_from_the_command_line(citysim):
    citysim("run", "w.city", "--for", "5h", "--model", "none")
    before = citysim("info", "w.city")
    assert (before["tick"], before["residents"], before["branches"]) == (300, 30, ["main"])
    assert before["decisions"]["habit"] > before["decisions"]["deliberate"] == 0
    assert citysim("event", "w.city", "fire", "--place", "copper kettle")["story"] == 0
    burnt = citysim("run", "w.city", "--for", "30m", "--model", "none")
    assert citysim("rewind", "w.city", "--to", 300)["state_hash"] == before["state_hash"]
    assert citysim("branch", "w.city")["branches"] == ["main", "branch-2"]
    assert citysim("branch", "w.city", "main")["branch"] == "main"
    assert citysim("info", "w.city")["state_hash"] == burnt["state_hash"]
    assert citysim("verify", "w.city")["ticks_replayed"] == 330
    assert citysim("resident", "w.city", 0).keys() >= {
        "id",
        "name",
        "age",
        "activity",
        "place",
        "memories",
        "thoughts",
    }


def test_the_same_seed_gives_the_same_hash_in_another_process(citysim):
    here = citysim("run", "w.city", "--for", "8h", "--model", "none")["state_hash"]
    environment = dict(os.environ, PYTHONHASHSEED="77", PYTHONPATH=str(launcher.ROOT))
    script = (
        "import sys; from citysim_app.cli.main import main; [main(line.split()) for line in sys.argv[1:]]"
    )
    lines = "new x.city --residents 30", "run x.city --for 8h --model none --json"
    done = subprocess.run([sys.executable, "-c", script, *lines], env=environment, capture_output=True)
    assert json.loads(done.stdout.splitlines()[-1])["state_hash"] == here


def test_export_has_the_promised_columns_and_keeps_text_as_text(citysim, tmp_path):
    town = paths.DEFAULT_MAP.read_text(encoding="utf-8").replace("Copper Kettle Cafe", "=Café, {0}")
    (tmp_path / "my.tmx").write_text(town.replace("../assets", paths.ASSETS.as_posix()), encoding="utf-8")
    assert citysim("map", "check", "my.tmx")["problems"] == []
    citysim("new", "my.city", "--map", "my.tmx")
    (tmp_path / "my.tmx").unlink()
    citysim("event", "my.city", "fire")
    citysim("run", "my.city", "--for", "6h", "--model", "none")
    citysim("export", "my.city", "out")
    for name, columns in {
        "residents": "id name age household job income wealth",
        "places": "id name kind",
        "activities": "resident start end activity place source",
        "ties": "a b strength",
        "knowledge": "resident story tick heard_from belief",
        "utterances": "tick speaker listener story text source",
    }.items():
        assert rows(tmp_path / "out" / f"{name}.csv")[0].keys() >= set(columns.split())
    assert "'=Café, {0}" in [place["name"] for place in rows(tmp_path / "out" / "places.csv")]
    knowledge = {row["resident"]: row for row in rows(tmp_path / "out" / "knowledge.csv")}
    told = [row for row in knowledge.values() if row["heard_from"]]
    assert told
    assert all(int(knowledge[row["heard_from"]]["tick"]) <= int(row["tick"]) for row in told)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("new w.city", "already exists"),
        ("new x.city --residents 0", "1 to 1,000,000"),
        ("new x.city --seed -1", "seed"),
        ("new x.city --map none.tmx", "none.tmx"),
        ("new nowhere/x.city", "Cannot create"),
        ("info x.city", "does not exist"),
        ("info .", "is a folder"),
        ("run w.city --for soon", "30m, 6h"),
        ("run w.city --for 999999999d --model none", "Cannot run"),
        ("run w.city --for 1h --model enormous", "enormous"),
        ("resident w.city 30", "0 to 29"),
        ("event w.city meteor", "fire, storm"),
        ("event w.city fire --place Atlantis", "No place is called"),
        ("event w.city fire --place Lane", "Several places"),
        ("event w.city fire --tile 500,1", "off the map"),
        ("event w.city fire --place 999", "no place 999"),
        ("event w.city storm --strength 5", "10 to 400"),
        ("event w.city storm --strength 1.5", "whole number"),
        ("event w.city storm --for 0m", "cannot last"),
        ("event w.city storm --at -5", "future"),
        ("event w.city storm --every 0m", "1h or more"),
        ("event w.city storm --every 5m", "every hour"),
        ("event w.city layoffs --place park --every 7d", "not a firm"),
        ("events w.city --cancel 0", "No event 0"),
        ("events w.city none.toml", "Cannot read"),
        ("policy w.city taxes 5", "tax, benefit"),
        ("policy w.city tax", "needs a value"),
        ("policy w.city tax on", "0 to 70"),
        ("policy w.city curfew 5", "12 to 24"),
        ("build w.city castle 0,0", "road, clear"),
        ("build w.city home 0,0 --size 0x4", "WxH"),
        ("build w.city road 0,0 --size 500x1", "off the map"),
        ("build w.city road 0,0 --name Broadway", "Leave out --name"),
        ("demolish w.city home", "a name or a number"),
        (f"coin w.city 0 {'x' * 31}", "1 to 30"),
        ("custom w.city 0 drink 4", "such as Friday"),
        ("custom w.city 0 sleep fri", "drink, stroll"),
        ("new x.city --set days_per_yr=4", "days_per_year"),
        ("configure w.city --set days_per_year", "NAME=VALUE"),
        ("configure w.city --storyteller calm --days-per-year 0", "days_per_year"),
        ("configure w.city --set tie_slots=9", "when you create"),
        ("rewind w.city --to 5", "0 to 0"),
        ("branch w.city other", "main"),
        ("export w.city w.city", "Cannot write"),
        ("news w.city Hello --to 3,30", "0 to 29"),
        ("news w.city Hello --to Ana", "such as 3,17"),
        ("news w.city Hello --refutes 0", "no story 0"),
        ("news w.city Hello --truth maybe", "yes or no"),
        ("news w.city \udcff", "empty"),
        (f"news w.city {'x' * 401}", "400 or fewer"),
        ("whisper w.city -1 Hello", "0 to 29"),
        ("edit w.city 0 job king", "cannot be edited"),
        ("edit w.city 0 name \udcff", "empty"),
        ("search w.city shoe:9", "name, trait"),
        ("why w.city 30", "0 to 29"),
        ("why w.city 0 --tick 5", "0 to 0"),
        ("why w.city 0 --count 0", "from 1 up"),
        ("ask w.city 30 Why?", "0 to 29"),
        ("ask w.city 0 Why? --model embedder", "only compares"),
        ("configure w.city --talk-mode loud", "hybrid"),
        ("prompts w.city none.toml", "Cannot read"),
        ("prompts w.city w.city", "w.city is"),
        ("prompts w.city --defaults --reset", "not allowed"),
        ("model test none.jsonl", "Cannot read"),
        ("model test --model none", "--model"),
        ("model fetch none", "such as small"),
        ("model use enormous", "enormous"),
        ("model use embedder", "only compares"),
        ("play --model enormous", "enormous"),
        ("play w.city --screenshot nowhere/x.png", "Cannot write"),
    ],
)
def test_bad_input_exits_2_names_the_cause_and_changes_nothing(
    citysim, capsys, tmp_path, arguments, complaint
):
    before = (tmp_path / "w.city").read_bytes()
    with pytest.raises(SystemExit, match=r"^2$"):
        sys.exit(main(arguments.split()))
    printed = capsys.readouterr()
    assert (printed.out, complaint in printed.err) == ("", True)
    assert [path.name for path in tmp_path.iterdir()] == ["w.city"]
    assert (tmp_path / "w.city").read_bytes() == before


@pytest.mark.parametrize("arguments", ["run w.city --for 1h", "ask w.city 0 Why?"])
def test_a_corrupt_model_fails_the_command_and_changes_nothing(citysim, capsys, tmp_path, arguments):
    (tmp_path / "broken.gguf").write_bytes(b"GGUF" + bytes(100))
    before = (tmp_path / "w.city").read_bytes()
    assert main([*arguments.split(), "--model", "broken.gguf"]) == 2
    assert "broken" in capsys.readouterr().err.splitlines()[-1]
    assert (tmp_path / "w.city").read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_keep_what_they_do_not_know(home, encoding):
    home.mkdir()
    (home / "settings.json").write_text('{"model": "tiny", "from_the_future": "é"}', encoding=encoding)
    change_settings(threads=3)
    assert (
        load_settings().model_dump().items()
        >= {"model": "tiny", "threads": 3, "from_the_future": "é"}.items()
    )


def test_bad_settings_are_named_and_left_alone(home):
    home.mkdir()
    (home / "settings.json").write_text('{"threads": 0}')
    with pytest.raises(CitySimError, match=r"settings\.json: threads"):
        change_settings(model="tiny")
    assert (home / "settings.json").read_text() == '{"threads": 0}'

"""`citysim branch` and `citysim state`."""

import shutil

from citysim_app.cli.main import main
from citysim_app.engine.city import City


def test_branches_are_named_renamed_and_deleted(citysim, refused):
    citysim("run", "w.city", "--for", "10m", "--model", "none")
    assert citysim("rewind", "w.city", "--to", 5, "--name", "what if")["branch"] == "what if"
    assert citysim("branch", "w.city", "main", "--rename", "old")["branches"] == ["old", "what if"]
    assert citysim("branch", "w.city", "--rename", "new")["branch"] == "new"
    assert "current branch" in refused("branch", "w.city", "new", "--delete")
    assert "Give its name" in refused("branch", "w.city", "--delete")
    assert "already" in refused("rewind", "w.city", "--to", 1, "--name", "old")
    assert citysim("branch", "w.city", "old", "--delete")["branches"] == ["new"]
    assert citysim("verify", "w.city")["ok"]


def test_a_state_is_named_gone_back_to_and_deleted(citysim, printed, refused):
    citysim("event", "w.city", "fire")
    burning = citysim("state", "w.city", "burning")
    assert burning["states"] == [{"name": "burning", "branch": "main", "tick": 0}]
    citysim("run", "w.city", "--for", "10m", "--model", "none")
    assert citysim("state", "w.city", "burning", "--go")["state_hash"] == burning["state_hash"]
    assert printed("state", "w.city") == "burning: day 1, Mon 07:00 (tick 0), branch main\n"
    assert "Choose from: burning" in refused("state", "w.city", "cold", "--go")
    assert "already" in refused("state", "w.city", "burning")
    assert citysim("state", "w.city", "burning", "--delete")["states"] == []


def test_a_run_says_when_it_goes_on_after_a_crash(citysim, capsys):
    with City.open("w.city") as city:
        city.step()
        city.flush()
        shutil.copyfile("w.city", "crashed.city")
    for said in (True, False):
        assert main(["run", "crashed.city", "--for", "1m", "--model", "none"]) == 0
        assert ("not closed properly" in capsys.readouterr().err) is said

"""The offer to go on after a crash."""

import shutil

import pytest

from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.engine.thinking import run


@pytest.fixture
def crashed(tmp_path, monkeypatch):
    """The file as it lay on the disk while it was open. It stands in for the player's first town."""
    with City.create(tmp_path / "w.city", residents=12) as city:
        run(city, 75)
        path = shutil.copyfile(city.path, library.path_for("Elmwood"))
    create = City.create
    monkeypatch.setattr(
        City, "create", lambda new, **given: create(new, **given) if "seed" in given else City.open(path)
    )
    return path


def test_the_clock_waits_until_the_player_goes_on(crashed, start):
    player = start()
    assert "Elmwood was not closed properly. It is recovered up to day 1, Mon 08:15." in player.words
    assert player.play.halted
    player.press("Go on")
    assert (player.play.halted, player.play.city.path) == (False, crashed)


def test_beginning_a_new_town_keeps_the_old_one(crashed, start):
    player = start()
    player.press("Begin a new town")
    assert player.play.city.path.stem == "Town 1"
    with City.open(crashed) as old:
        assert (old.tick, old.recovered) == (75, False)

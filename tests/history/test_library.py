"""Renaming, copying and deleting the player's worlds, and the settings file."""

import sqlite3
from contextlib import closing

import pytest

from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.engine.settings import change_settings, load_settings, settings_file
from citysim_app.errors import CitySimError
from citysim_app.world.commands import Newcomer


def test_a_world_that_is_open_elsewhere_is_only_copied():
    with City.create(library.path_for("Elm"), residents=12) as city:
        for change in (library.delete, lambda path: library.rename(path, library.path_for("Oak"))):
            with pytest.raises(CitySimError, match="open in another CitySim"):
                change(city.path)
        with City.open(library.copy(city.path, library.path_for("Åsen 街"))) as copy:
            assert (copy.state_hash, copy.recovered) == (city.state_hash, False)


def test_a_damaged_world_is_listed_renamed_with_its_journal_and_deleted(home):
    broken, other = library.path_for("Broken"), library.path_for("Other")
    for path in (broken, other, broken.with_name("Broken.city-journal")):
        path.write_text(path.name)
    assert {item.summary for item in library.listings()} == {"cannot be read"}
    with pytest.raises(CitySimError, match="already a world called Other"):
        library.rename(broken, other)
    mended = library.rename(broken, library.path_for("Mended"))
    assert mended.with_name("Mended.city-journal").read_text() == "Broken.city-journal"
    library.delete(mended)
    assert [(path.name, path.read_text()) for path in (home / "worlds").iterdir()] == [("Other.city",) * 2]


def test_settings_keep_what_they_do_not_know_and_name_what_is_wrong():
    change_settings(ui_scale=150, from_the_future=1)
    change_settings(keys={"pause": "P"})
    assert load_settings().model_dump(include={"ui_scale", "keys", "from_the_future"}) == {
        "ui_scale": 150,
        "keys": {"pause": "P"},
        "from_the_future": 1,
    }
    settings_file().write_text('{"ui_scale": 0}')
    with pytest.raises(CitySimError, match="ui_scale"):
        load_settings()


def test_a_listing_counts_those_in_town_now_on_the_current_branch(city, monkeypatch):
    city.move_in([Newcomer(name="Ana Lee", age=34)])
    city.flush()
    assert library.listing(city.path).summary.startswith("101 residents")
    city.rewind(0)
    assert library.listing(city.path).summary.startswith("100 residents")
    city.switch_branch("main")
    city.close()
    # As the first release left it.
    with closing(sqlite3.connect(city.path)) as file, file:
        file.execute("DELETE FROM facts WHERE name LIKE 'residents %'")
    assert library.listing(city.path).summary.startswith("101 residents")
    monkeypatch.setattr(library, "MOST_TO_COUNT", 99)
    assert library.listing(city.path).summary.startswith("100 at first")

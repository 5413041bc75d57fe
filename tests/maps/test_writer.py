"""A town that is saved as a Tiled map reads back the same."""

import json

import numpy as np
import pytest

from citysim_app import paths
from citysim_app.cli.main import main
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.maps import check_map, grid_city, limits, read_map
from citysim_app.maps.painter import PLANES
from citysim_app.maps.tiled.writer import write_map


@pytest.mark.parametrize("residents", [None, 1, 2001, 100_000])
def test_a_saved_town_reads_back_the_same(tmp_path, residents):
    town = grid_city(residents, seed=3) if residents else read_map(paths.DEFAULT_MAP)
    write_map(town, tmp_path / "Zoë & co.tmx")
    again = read_map(tmp_path / "Zoë & co.tmx")
    assert again.layout.places == town.layout.places
    assert np.array_equal(again.layout.ground, town.layout.ground)
    assert np.array_equal(again.layout.uses, town.layout.uses)
    assert np.array_equal(again.scenery.light_radius, town.scenery.light_radius)
    for plane in PLANES:
        before, after = (
            each.tiles[getattr(each, plane)[:100, -100:]] for each in (town.scenery, again.scenery)
        )
        assert np.array_equal(before, after)


def test_a_world_on_the_generated_map_is_the_world_without_one(tmp_path, capsys):
    file, size = tmp_path / "city.tmx", ["--residents", "2500", "--seed", "4"]
    assert main(["map", "generate", str(file), *size, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (check_map(file).problems, check_map(file).places) == ([], report["places"])
    assert main(["new", str(tmp_path / "a.city"), "--map", str(file), *size]) == 0
    assert main(["new", str(tmp_path / "b.city"), *size]) == 0
    with City.open(tmp_path / "a.city") as one, City.open(tmp_path / "b.city") as other:
        assert one.state_hash == other.state_hash


@pytest.mark.parametrize("existing", ["city.tmx", "city-tiles.png"])
def test_nothing_is_overwritten(tmp_path, existing):
    (tmp_path / existing).write_text("mine")
    with pytest.raises(CitySimError, match=f"{existing} already exists"):
        write_map(grid_city(5, seed=1), tmp_path / "city.tmx")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(existing, "mine")]


@pytest.mark.parametrize(
    ("name", "cause"), [("city.json", "ends in .tmx"), ("no/city.tmx", "cannot be written")]
)
def test_a_bad_name_is_refused(tmp_path, name, cause):
    with pytest.raises(CitySimError, match=cause):
        write_map(grid_city(5, seed=1), tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("limit", ["MAX_SIDE_TILES", "MAX_LAYER_CELLS", "MAX_OBJECTS"])
def test_a_map_that_could_not_be_read_is_not_written(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(CitySimError, match="reads at most 10"):
        write_map(grid_city(50, seed=1), tmp_path / "city.tmx")
    assert not list(tmp_path.iterdir())

"""The plain grid has room for everyone, up to 2,000 residents."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from citysim_app import paths
from citysim_app.errors import CitySimError
from citysim_app.maps import grid_city
from citysim_app.maps.checks import floor_of, layout_problems
from citysim_app.maps.grid.patches import Patch, scenery_of
from citysim_app.maps.painter import PLAIN_COLOURS
from citysim_app.maps.reach import main_area
from citysim_app.world.core.layout import Ground, Use

ESSENTIAL = {
    "home",
    "cafe",
    "pub",
    "park",
    "market",
    "library",
    "school",
    "clinic",
    "bank",
    "office",
    "workshop",
}


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.integers(1, 60) | st.integers(1, 2000), st.integers())
@example(1, 0)
@example(1000, 0)
@example(1001, 0)
def test_any_population_gets_a_city_that_it_can_live_in(residents, seed):
    layout = grid_city(residents, seed).layout
    walkable = layout.ground != Ground.BLOCKED
    assert layout_problems(layout) == []
    assert np.array_equal(main_area(walkable), walkable)
    assert {place.kind for place in layout.places} >= ESSENTIAL
    assert len({place.name for place in layout.places}) == len(layout.places)
    assert 1.08 * residents <= np.count_nonzero(layout.uses == Use.BED) <= 1.08 * residents + 6
    for place in layout.places:
        if place.kind == "home":
            assert 4 <= np.count_nonzero(layout.uses[floor_of(place)] == Use.BED) <= 6
        else:
            assert place.jobs <= place.capacity <= np.count_nonzero(walkable[floor_of(place)])


def test_the_seed_decides_the_city():
    first, again, other = (grid_city(300, seed) for seed in (7, 7, 8))
    assert first.layout.places == again.layout.places != other.layout.places
    assert np.array_equal(first.scenery.ground, again.scenery.ground)


def test_lamps_stand_beside_the_streets():
    town = grid_city(300, seed=1)
    ys, xs = np.nonzero(town.scenery.light_radius)
    road = town.layout.ground == Ground.ROAD
    assert ys.size
    assert (road[ys - 1, xs] | road[ys + 1, xs]).all()
    assert not road[ys, xs].any()


def test_the_shipped_tileset_gives_every_patch_its_own_look():
    scenery = scenery_of(np.array([list(Patch)], np.uint8))
    tiles = scenery.tiles[scenery.ground[0]]
    assert len(np.unique(tiles, axis=0)) == len(Patch)
    assert all(tile.std(axis=(0, 1)).any() for tile in tiles)


def test_without_the_tileset_the_city_is_drawn_in_plain_colours(monkeypatch, tmp_path):
    monkeypatch.setattr(paths, "ASSETS", tmp_path)
    town = grid_city(10, seed=1)
    colours = np.array([PLAIN_COLOURS[ground] for ground in Ground])
    assert np.array_equal(town.scenery.tiles[town.scenery.ground][:, :, 0, 0], colours[town.layout.ground])


@pytest.mark.parametrize("residents", [0, -5, 1_000_001])
def test_populations_out_of_range_are_refused(residents):
    with pytest.raises(CitySimError, match="1 to 1,000,000"):
        grid_city(residents, seed=1)

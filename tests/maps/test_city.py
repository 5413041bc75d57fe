"""The generator lays out a town or a city of any size, with room for everyone."""

import zlib

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from citysim_app.errors import CitySimError
from citysim_app.maps import grid_city
from citysim_app.maps.checks import floor_of, layout_problems, main_area
from citysim_app.maps.city.site import survey
from citysim_app.maps.names import KNOWN_KINDS
from citysim_app.world.core.layout import MOST_BEDS_IN_A_HOUSE, Ground, Use
from citysim_app.world.founding import new_world
from citysim_app.world.residents import ties
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.views.resident import Resident


@pytest.fixture(scope="module")
def large():
    return grid_city(100_000, seed=1)


@pytest.fixture(scope="module")
def world():
    return new_world.found(grid_city(5000, seed=1).layout, 5000, seed=1)


def assert_has_room_for(residents, layout, spare_beds, spare_jobs):
    walkable = layout.ground != Ground.BLOCKED
    assert layout_problems(layout) == []
    assert np.array_equal(main_area(walkable), walkable)
    assert {place.kind for place in layout.places} == KNOWN_KINDS
    assert len({place.name for place in layout.places}) == len(layout.places)
    assert 1.08 * residents <= np.count_nonzero(layout.uses == Use.BED) <= 1.08 * residents + spare_beds
    assert 0.6 * residents <= sum(place.jobs or 0 for place in layout.places) <= 0.61 * residents + spare_jobs
    for kind, share in {"school": 0.24, "cafe": 0.2, "pub": 0.15, "market": 0.1, "park": 0.3}.items():
        assert (
            sum(each.capacity - each.jobs for each in layout.places if each.kind == kind) >= share * residents
        )
    for place in layout.places:
        assert (place.jobs or 0) <= (place.capacity or 0) <= np.count_nonzero(walkable[floor_of(place)])


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.integers(1, 60) | st.integers(1, 2000), st.integers())
@example(1, 0)
@example(25, 0)
@example(101, 0)
@example(2000, 0)
def test_any_small_population_gets_a_town_that_it_can_live_in(residents, seed):
    layout = grid_city(residents, seed).layout
    assert_has_room_for(residents, layout, spare_beds=16, spare_jobs=15)
    assert np.count_nonzero(layout.uses == Use.BED) >= residents + 4
    assert all(place.jobs for place in layout.places if place.kind not in ("home", "square"))


@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(st.integers(2001, 4000) | st.integers(2001, 12_000), st.integers())
@example(2001, 0)
def test_any_large_population_gets_a_city_that_it_can_live_in(residents, seed):
    assert_has_room_for(residents, grid_city(residents, seed).layout, spare_beds=56, spare_jobs=300)


@pytest.mark.parametrize("residents", [0, -5, 1_000_001])
def test_populations_out_of_range_are_refused(residents):
    with pytest.raises(CitySimError, match="1 to 1,000,000"):
        grid_city(residents, seed=1)


def test_a_town_has_a_cafe_for_each_500_residents_and_no_more():
    for seed in range(5):
        assert sum(place.kind == "cafe" for place in grid_city(1000, seed).layout.places) == 2


def test_lamps_stand_along_the_streets():
    town = grid_city(300, seed=1)
    ys, xs = np.nonzero(town.scenery.light_radius)
    assert ys.size
    assert (town.layout.ground[ys - 1, xs] == Ground.ROAD).all()


@pytest.mark.parametrize("residents", [300, 3000])
def test_the_seed_decides_the_city(residents):
    first, again, other = (grid_city(residents, seed) for seed in (7, 7, 8))
    assert first.layout.places == again.layout.places != other.layout.places
    assert first.districts == again.districts != other.districts
    assert all(np.array_equal(grid, vars(again.scenery)[name]) for name, grid in vars(first.scenery).items())


def test_a_city_keeps_the_layout_that_figures_were_measured_on():
    layout = grid_city(2500, seed=1).layout
    assert (
        zlib.crc32(layout.ground.tobytes() + layout.uses.tobytes() + repr(layout.places).encode())
        == 2121626584
    )


def test_districts_differ_and_name_their_places(large):
    character_of = {district.name: district.character for district in large.districts}
    assert set(character_of.values()) == {"centre", "flats", "suburb", "industry", "parkland"}
    beds = {character: [] for character in character_of.values()}
    for place in large.layout.places:
        if place.kind == "home":
            count = np.count_nonzero(large.layout.uses[floor_of(place)] == Use.BED)
            beds[character_of[place.name.partition(", ")[2]]].append(count)
        else:
            assert place.name.startswith(tuple(character_of))
    assert min(np.mean(beds["centre"]), np.mean(beds["flats"])) > 3 * np.mean(beds["suburb"])
    assert not beds["parkland"]


def test_the_river_winds_between_the_blocks():
    site = survey(500_000, np.random.default_rng(1))
    assert np.ptp(site.river_left) > 5 * np.mean(site.river_right - site.river_left)
    for block in range(len(site.row)):
        y, left = site.top[block], site.left[block]
        assert left + site.frontage[block] < site.river_left[y] or left > site.river_right[y]


@pytest.mark.parametrize("kind", ["cafe", "pub", "park", "market", "library", "school", "clinic", "bank"])
def test_services_are_a_short_walk_from_every_home(large, kind):
    homes = np.array([(place.x, place.y) for place in large.layout.places if place.kind == "home"])[::3]
    services = np.array([(place.x, place.y) for place in large.layout.places if place.kind == kind])
    walks = np.abs(homes[:, None] - services).sum(axis=2).min(axis=1)
    assert np.median(walks) < 80  # 20 game minutes
    assert np.percentile(walks, 99) < 200


def test_a_block_of_flats_holds_households_who_are_only_neighbours(world):
    block = np.bincount(world.people.home).argmax()
    tenants = np.flatnonzero(world.people.home == block)
    assert len(tenants) > 4 * MOST_BEDS_IN_A_HOUSE
    assert np.bincount(world.people.household[tenants]).max() <= 6
    assert len(np.unique(world.people.family_name[tenants])) >= len(tenants) // 6
    assert max(len(Resident(world, tenant).housemates) for tenant in tenants.tolist()) <= 5
    in_the_block = ties.is_friendship(world, tenants) & np.isin(world.ties.other[tenants], tenants)
    assert (in_the_block.sum(axis=1) <= 10).all()


def test_the_children_have_schools(world):
    assert np.mean(world.routines.workplace[world.people.age < ADULT_AGE] >= 0) > 0.98

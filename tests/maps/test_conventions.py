"""What layers, properties and objects mean, and the problems that `map check` names."""

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.maps import MapReport, check_map, read_map
from citysim_app.world.core.layout import Ground, PlacePlan, Use


def only_problem(path):
    (problem,) = check_map(path).problems
    return problem


def test_the_report_counts_every_layer(editor):
    path = editor.tmx(editor.layer(), editor.layer("hidden", ["", "", "", "", "", "#o"], 'visible="0"'))
    assert check_map(path) == MapReport(width=8, height=6, tiles=50, blocked=12, places=1, problems=[])


@pytest.mark.parametrize("name", ["collision", "Collisions", "COLLISION"])
def test_a_collision_layer_blocks_and_is_not_drawn(editor, name):
    town = read_map(editor.tmx(editor.layer(), editor.layer(name, ["", " o", "", "", "     o"])))
    assert town.layout.ground[4, 4:6].tolist() == [Ground.ROAD, Ground.BLOCKED]
    assert town.layout.uses[1, 1] == Use.STAND
    assert town.scenery.ground[4, 5] == town.scenery.ground[4, 4]


@pytest.mark.parametrize(
    ("shape", "blocked"),
    [
        ('<object x="20" y="0" width="8" height="4"/>', [[0, 5], [0, 6]]),
        ('<object x="24" y="0" width="8" height="4" rotation="90"/>', [[0, 5], [1, 5]]),
        ('<object x="20" y="0"><polygon points="0,0 9,0 0,9"/></object>', [[0, 5], [0, 6], [1, 5]]),
        ('<object x="20" y="0" width="4" height="4"><ellipse/></object>', [[0, 5]]),
        ('<object x="22" y="2"><point/></object>', []),
    ],
)
def test_shapes_on_a_collision_layer_block_the_cells_whose_centres_they_cover(editor, shape, blocked):
    path = editor.tmx(editor.layer(rows=["."]), f'<objectgroup name="Collision">{shape}</objectgroup>')
    assert np.argwhere(read_map(path).layout.ground == Ground.BLOCKED).tolist() == blocked


def test_places_take_their_kind_name_and_settings(editor):
    objects = (
        editor.home,
        editor.place("Town Hall", 4.2, 0.1, 1.9, 0.8),
        editor.place(
            "", 6, 0, 2, 1, 'name="Cafe\u0301\u200b"', kind="Cafe", capacity=2, opens="7:30", closes="24:00"
        ),
        editor.place("", 4, 1, 2, 1, 'name="café" class="observatory"', jobs=0),
        editor.place("", 0, 0, 8, 6),
        editor.place("spawn", 1, 1, 0, 0, inner="<point/>"),
    )
    assert read_map(editor.tmx(objects="".join(objects))).layout.places[1:] == (
        PlacePlan("Town Hall", "town_hall", 4, 0, 2, 1),
        PlacePlan("Café", "cafe", 6, 0, 2, 1, capacity=2, opens_minute=450, closes_minute=1440),
        PlacePlan("café 2", "observatory", 4, 1, 2, 1, jobs=0),
    )


def test_places_may_share_a_wall(editor):
    assert check_map(editor.tmx(objects=editor.home + editor.place("cafe", 3, 0, 4, 4))).problems == []


@pytest.mark.parametrize(
    ("rectangle", "settings", "words"),
    [
        ((3, 0, 1, 3), {}, "no usable floor"),
        ((1, 1, 2, 1), {}, 'overlaps the home "Home" at tile (0, 0)'),
        ((6, 0, 3, 2), {}, "off the 8 x 6 map"),
        ((-1, 5, 2, 1), {}, "off the 8 x 6 map"),
        ((5, 0, 2, 2), {"capacity": "lots"}, 'capacity = "lots"'),
        ((5, 0, 2, 2), {"jobs": "-1"}, 'jobs = "-1"'),
        ((5, 0, 2, 2), {"opens": "25:00"}, "HH:MM"),
        ((5, 0, 2, 2), {"attributes": 'rotation="30"'}, "rotated"),
        ((5, 0, 2, 2), {"inner": "<ellipse/>"}, "ellipse"),
    ],
)
def test_a_problem_names_the_place_and_where_it_is(editor, rectangle, settings, words):
    path = editor.tmx(objects=editor.home + editor.place("pub", *rectangle, **settings))
    problem = only_problem(path)
    assert words in problem
    assert f'pub "Pub" at tile {rectangle[:2]}' in problem
    with pytest.raises(CitySimError, match=r"town\.tmx") as refusal:
        read_map(path)
    assert problem in str(refusal.value)


def test_a_door_that_touches_only_diagonally_leaves_a_home_unreachable(editor):
    assert "unreachable" in only_problem(editor.tmx(editor.layer(rows=["####", "#..#", "#..#", "###."])))


def test_a_park_has_no_walls(editor):
    ground = editor.layer(rows=[*editor.HOUSE[:1], "#b.#.#..", *editor.HOUSE[2:]])
    assert (
        check_map(editor.tmx(ground, objects=editor.home + editor.place("park", 4, 0, 3, 3))).problems == []
    )
    assert "no usable" in only_problem(
        editor.tmx(ground, objects=editor.home + editor.place("pub", 4, 0, 3, 3))
    )


def test_a_map_needs_a_home(editor):
    assert "no homes" in only_problem(editor.tmx(objects=""))


def test_a_bad_tile_property_is_reported_once_with_a_position(editor):
    problem = only_problem(editor.tmx(tilesets=editor.embedded_tileset.replace('"bed"', '"hammock"')))
    assert 'use = "hammock"' in problem
    assert 'layer "ground" at tile (1, 1)' in problem


def test_a_missing_tileset_stops_a_city_because_its_walls_are_unknown(editor):
    (editor.folder / "town.tsx").unlink()
    assert "town.tsx is missing" in only_problem(editor.tmx())
    with pytest.raises(CitySimError, match=r"town\.tsx"):
        read_map(editor.tmx())

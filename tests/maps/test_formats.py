"""However Tiled saves a map, it reads as the same town."""

import json
from pathlib import Path

import numpy as np
import pytest

from citysim_app.errors import CitySimError
from citysim_app.maps import check_map, read_map
from citysim_app.paths import DEFAULT_MAP
from citysim_app.world.core.layout import Ground, PlacePlan, Use

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "data" / "tiled"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the maps saved by Tiled are absent")


def assert_is_the_house(path, editor):
    town, gids = read_map(path), editor.gids()
    assert np.array_equal(town.layout.ground == Ground.BLOCKED, gids == 2)
    assert np.array_equal(town.layout.ground == Ground.ROAD, gids == 3)
    assert np.array_equal(town.layout.uses, (gids == 4) * Use.BED)
    assert np.array_equal(town.scenery.light_radius, (gids == 5) * 5)
    assert np.array_equal(town.scenery.tiles[town.scenery.ground][:, :, 0, 0, 0], gids * 10)
    assert town.layout.places == (PlacePlan("Home", "home", 0, 0, 4, 4),)


def test_csv_with_external_and_embedded_tilesets(editor):
    assert_is_the_house(editor.tmx(), editor)
    assert_is_the_house(editor.tmx(tilesets=editor.embedded_tileset), editor)


def test_xml_tiles(editor):
    tiles = "".join(f'<tile gid="{gid}"/>' for gid in editor.gids().flat)
    assert_is_the_house(editor.tmx(editor.layer(data=f"<data>{tiles}</data>")), editor)


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
def test_base64_in_tmx_and_json(editor, compression):
    packed = editor.packed(editor.gids(), compression)
    data = f'<data encoding="base64" compression="{compression}">\n  {packed}\n</data>'
    assert_is_the_house(editor.tmx(editor.layer(data=data)), editor)
    document = editor.as_json(data=packed, encoding="base64", compression=compression)
    assert_is_the_house(editor.write("town.tmj", json.dumps(document)), editor)


@pytest.mark.parametrize("before_version_1_2", [False, True])
def test_json_tilesets(editor, before_version_1_2):
    properties = {1: {"blocks": True}, 2: {"road": True}, 3: {"use": "bed"}, 4: {"light": 5}}
    listed = [
        {"id": tile, "properties": [{"name": name, "value": value} for name, value in own.items()]}
        for tile, own in properties.items()
    ]
    tileset = {"type": "tileset", "tilewidth": 4, "tileheight": 4, "image": "sheet.png"}
    tileset |= {"tileproperties": properties} if before_version_1_2 else {"tiles": listed}
    editor.write("town.tsj", json.dumps(tileset))
    document = editor.as_json() | {"tilesets": [{"firstgid": 1, "source": ".\\town.tsj"}]}
    assert_is_the_house(editor.write("town.json", json.dumps(document)), editor)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_byte_order_marks(editor, encoding):
    for path in (editor.tmx(), editor.write("town.tmj", json.dumps(editor.as_json()))):
        mark = "\ufeff" * (encoding == "utf-16-be")  # the other two add their own
        path.write_bytes((mark + path.read_text()).replace("\n", "\r\n").encode(encoding))
        assert_is_the_house(path, editor)


def test_an_infinite_map_is_cropped_to_its_tiles_and_keeps_tileds_coordinates_in_problems(editor):
    halves = {-16: editor.gids()[:, :4], -12: editor.gids()[:, 4:], 64: np.zeros((6, 4), int)}
    chunks = "".join(
        f'<chunk x="{x}" y="-2" width="4" height="6">{",".join(map(str, half.flat))}</chunk>'
        for x, half in halves.items()
    )
    layer = editor.layer(data=f'<data encoding="csv">{chunks}</data>')
    assert_is_the_house(editor.tmx(layer, objects=editor.place("home", -16, -2, 4, 4), infinite=1), editor)
    (problem,) = check_map(
        editor.tmx(layer, objects=editor.place("home", -16, -2, 1, 1), infinite=1)
    ).problems
    assert "(-16, -2)" in problem


def test_a_place_in_the_deepest_group_keeps_its_properties(editor):
    cafe = editor.place("cafe", 5, 2, 3, 2, jobs=2)
    layers = f"{'<group>' * 32}<objectgroup>{cafe}</objectgroup>{'</group>' * 32}"
    assert read_map(editor.tmx(editor.layer(), layers)).layout.places[0].jobs == 2
    with pytest.raises(CitySimError, match="32 nested groups"):
        read_map(editor.tmx(editor.layer(), f"<group>{layers}</group>"))


def test_an_objects_id_may_be_a_word(editor):
    cafe = editor.place("cafe", 5, 2, 3, 2, 'id="corner-cafe" name="Chain"')
    assert read_map(editor.tmx(objects=editor.home + cafe)).layout.places[1].name == "Chain"


def test_a_template_fills_in_what_the_object_leaves_out(editor, capsys):
    cafe = editor.place("cafe", 0, 0, 3, 2, 'name="Chain"', capacity=6, jobs=1)
    editor.write("cafe.tx", f"<template>{cafe}</template>")
    own = '<properties><property name="jobs" value="2"/></properties>'
    path = editor.tmx(objects=f'{editor.home}<object template="cafe.tx" x="20" y="8">{own}</object>')
    assert read_map(path).layout.places[1] == PlacePlan("Chain", "cafe", 5, 2, 3, 2, capacity=6, jobs=2)
    assert capsys.readouterr().out == ""


@needs_samples
@pytest.mark.parametrize(
    ("name", "tiles"),
    {
        "csv": 161,
        "base64": 161,
        "base64_gzip": 161,
        "base64_zlib": 161,
        "base64_zstandard": 161,
        "base64_external": 161,
        "base64_zlib_infinite": 2580,
        "object_template": 9,
        "xml": 70,
        "flipped": 4,
        "group_layers": 27,
    }.items(),
)
def test_maps_saved_by_tiled(name, tiles):
    report = check_map(SAMPLES / f"tiled_{name}.tmx")
    assert report.tiles == tiles
    assert len(report.problems) == 1
    assert "no homes" in report.problems[0]


@needs_samples
def test_an_oblique_map_saved_by_tiled_is_refused():
    with pytest.raises(CitySimError, match="orientation is oblique"):
        check_map(SAMPLES / "tiled_oblique.tmx")


def test_the_shipped_town_has_no_problems():
    assert check_map(DEFAULT_MAP).problems == []

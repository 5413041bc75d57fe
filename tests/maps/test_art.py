"""Maps are drawn as Tiled draws them."""

import numpy as np
import pytest

from citysim_app.maps import check_map, limits, read_map
from citysim_app.maps.painter import PLAIN_COLOURS
from citysim_app.world.core.layout import Ground

GREEN, BLUE = (0, 255, 0, 255), (0, 0, 255, 255)


def picture(path, plane="ground"):
    scenery = read_map(path).scenery
    cells = scenery.tiles[getattr(scenery, plane)]
    return cells.swapaxes(1, 2).reshape(cells.shape[0] * cells.shape[2], -1, 4)


def pixels_of(colour, image):
    return np.argwhere((image == colour).all(axis=-1)).tolist()


def corners_of(colour, image):
    pixels = pixels_of(colour, image)
    return pixels[0], pixels[-1]


def test_each_distinct_stack_is_one_tile(editor):
    path = editor.tmx(editor.layer(rows=["..=."]), editor.layer("things", ["ccc"]))
    scenery = read_map(path).scenery
    assert len(scenery.tiles) == 4
    assert not scenery.tiles[0].any()
    assert picture(path)[0, :3].tolist() == [[10, 0, 0, 255], list(GREEN), [10, 0, 0, 255]]


@pytest.mark.parametrize(
    ("flags", "pixel"),
    {
        0: [0, 1],
        8: [0, 2],
        4: [3, 1],
        2: [1, 0],
        10: [1, 3],
        6: [2, 0],
        12: [3, 2],
        14: [2, 3],
        1: [0, 1],
    }.items(),
)
def test_flips(editor, flags, pixel):
    assert pixels_of(GREEN, picture(editor.tmx(editor.layer(rows=[[flags << 28 | 7]])))) == [pixel]


def test_opacity_and_tint_multiply_through_groups(editor):
    layer = editor.layer(rows=["c"], attributes='opacity="0.5" tintcolor="#ff80ff"')
    assert picture(editor.tmx(f'<group opacity="0.5">{layer}</group>'))[0, 1].tolist() == [0, 128, 0, 64]
    blended = editor.tmx(editor.layer(rows=["o"]), editor.layer(rows=["c"], attributes='opacity="0.2"'))
    assert picture(blended)[0, 1].tolist() == [48, 51, 0, 255]


def test_layers_and_groups_choose_their_plane_by_name(editor):
    scenery = read_map(
        editor.tmx(
            editor.layer("Above", ["."]),
            f'<group name="roofs">{editor.layer("slates", [" ."])}</group>',
            editor.layer("glow", ["  ."], 'visible="0"'),
            f'<group visible="0">{editor.layer("sketch", ["   ."])}</group>',
            editor.layer("anything", ["    ."]),
        )
    ).scenery
    planes = (scenery.above, scenery.roofs, scenery.glow, scenery.ground)
    assert [np.flatnonzero(plane).tolist() for plane in planes] == [[0], [1], [2], [4]]


def test_margin_spacing_and_transparent_colour(editor):
    sheet = np.full((14, 14, 3), (255, 0, 255))
    sheet[8:11, 8:12] = BLUE[:3]
    editor.image("spaced.png", sheet)
    tileset = (
        '<tileset firstgid="1" tilewidth="4" tileheight="4" margin="1" spacing="3">'
        '<image source="spaced.png" trans="ff00ff"/></tileset>'
    )
    image = picture(editor.tmx(editor.layer(rows=[[4]]), tilesets=tileset))
    assert corners_of(BLUE, image) == ([0, 0], [2, 3])
    assert np.count_nonzero(image[..., 3]) == 12


def test_a_large_tile_from_a_collection_spreads_up_and_right_over_the_rows_behind(editor):
    editor.image("tree.png", np.full((8, 6, 4), BLUE))
    editor.image("bush.png", np.full((4, 4, 4), GREEN))
    tileset = (
        '<tileset firstgid="1" tilewidth="6" tileheight="8"><tile id="0"><image source="bush.png"/></tile>'
        '<tile id="9"><image source="tree.png"/></tile></tileset>'
    )
    image = picture(editor.tmx(editor.layer(rows=[[0], [0, 1], [0, 10]]), tilesets=tileset))
    assert corners_of(BLUE, image) == ([4, 4], [11, 9])
    assert pixels_of(GREEN, image) == []


def test_tile_objects_image_layers_and_offsets(editor):
    editor.image("lake.png", np.full((3, 5, 4), BLUE))
    editor.write(
        "sign.tx",
        '<template><tileset firstgid="11" source="town.tsx"/>'
        '<object gid="17" width="4" height="4"/></template>',
    )
    image = picture(
        editor.tmx(
            '<imagelayer offsetx="10" offsety="9"><image source="lake.png"/></imagelayer>',
            editor.layer(rows=["c"], attributes='offsetx="3" offsety="2"'),
            '<objectgroup><object template="sign.tx" x="20" y="8"/>'
            '<object gid="7" x="20" y="16" width="4" height="4" rotation="90"/></objectgroup>',
        )
    )
    assert corners_of(BLUE, image) == ([9, 10], [11, 14])
    assert pixels_of(GREEN, image) == [[2, 4], [4, 21], [17, 23]]


def test_large_oblong_tiles_become_squares_of_64_pixels(editor):
    editor.image("big.png", np.full((100, 200, 4), BLUE))
    tileset = '<tileset firstgid="1" tilewidth="200" tileheight="100"><image source="big.png"/></tileset>'
    home = editor.place("home", 0, 0, 100, 50)
    path = editor.tmx(editor.layer(rows=["."]), tilesets=tileset, objects=home, tilewidth=200, tileheight=100)
    assert corners_of(BLUE, picture(path)) == ([0, 0], [63, 63])


def test_tiles_shrink_to_fit_the_atlas(editor, monkeypatch):
    monkeypatch.setattr(limits, "ATLAS_PIXELS", 8)
    assert read_map(editor.tmx()).scenery.tiles.shape == (6, 2, 2, 4)


@pytest.mark.parametrize(("damage", "words"), [(None, "missing"), (b"not a picture", "damaged")])
def test_without_its_image_a_map_is_drawn_in_plain_colours(editor, damage, words):
    sheet = editor.folder / "sheet.png"
    sheet.unlink()
    if damage:
        sheet.write_bytes(damage)
    (problem,) = check_map(editor.tmx()).problems
    assert "sheet.png" in problem
    assert words in problem
    image = picture(editor.tmx())
    assert tuple(image[0, 0]) == PLAIN_COLOURS[Ground.BLOCKED]
    assert tuple(image[16, 0]) == PLAIN_COLOURS[Ground.ROAD]
    assert tuple(image[20, 0]) == PLAIN_COLOURS[Ground.OPEN]

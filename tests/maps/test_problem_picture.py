import numpy as np
import pytest
from PIL import Image

from citysim_app.errors import CitySimError
from citysim_app.maps import check_map
from citysim_app.maps.problem_picture import LARGEST_TILE_PIXELS, MARGIN, PLACE, PROBLEM


def test_the_place_with_a_problem_is_marked_and_no_other(editor):
    path = editor.tmx(objects=editor.home + editor.place("cafe", 5, 2, 3, 3, opens="noon"))
    assert len(check_map(path, editor.folder / "problems.png").problems) == 1
    with Image.open(editor.folder / "problems.png") as picture:
        tiles = np.asarray(picture)[MARGIN::LARGEST_TILE_PIXELS, MARGIN::LARGEST_TILE_PIXELS]
    assert (tuple(tiles[4, 5]), tuple(tiles[2, 0])) == (PROBLEM, PLACE)


def test_a_picture_never_replaces_the_maps_art(editor):
    before = (editor.folder / "sheet.png").read_bytes()
    with pytest.raises(CitySimError, match="this command reads it"):
        check_map(editor.tmx(), editor.folder / "sheet.png", force=True)
    assert (editor.folder / "sheet.png").read_bytes() == before

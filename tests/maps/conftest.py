"""A tiny town that tests can write in any of Tiled's formats."""

import base64
import gzip
import zlib

import numpy as np
import pytest
import zstandard
from PIL import Image

TILESET = """<tileset {first} name="town" tilewidth="4" tileheight="4" columns="8">
 <image source="sheet.png"/>
 <tile id="1"><properties><property name="blocks" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="Road" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="use" value="bed"/></properties></tile>
 <tile id="4"><properties><property name="light" type="int" value="5"/></properties></tile>
 <tile id="5"><properties><property name="blocks" type="bool" value="false"/></properties></tile>
</tileset>"""
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


class Editor:
    """Writes maps of 8 x 6 tiles, 4 pixels each. Tile n's red is 10 n; "c" is clear but for one pixel."""

    TILES = " .#=bloc"
    HOUSE = ("####....", "#b.#..l.", "#..#....", "#.##....", "========", "........")

    def __init__(self, folder):
        self.folder = folder
        sheet = np.zeros((4, 32, 4), np.uint8)
        for tile in range(6):
            sheet[:, tile * 4 : tile * 4 + 4] = (10 * (tile + 1), 0, 0, 255)
        sheet[0, 25] = (0, 255, 0, 255)
        self.image("sheet.png", sheet)
        self.write("town.tsx", TILESET.format(first=""))
        self.embedded_tileset = TILESET.format(first='firstgid="1"')
        self.home = self.place("home", 0, 0, 4, 4)

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def image(self, name, pixels):
        Image.fromarray(np.array(pixels, np.uint8)).save(self.folder / name)

    def gids(self, rows=HOUSE):
        grid = np.zeros((6, 8), "<u4")
        for y, row in enumerate(rows):
            grid[y, : len(row)] = [self.TILES.index(mark) for mark in row] if isinstance(row, str) else row
        return grid

    def packed(self, raw, compression):
        return base64.b64encode(COMPRESSORS[compression](bytes(raw))).decode()

    def layer(self, name="ground", rows=HOUSE, attributes="", data=None):
        data = data or f'<data encoding="csv">{",".join(map(str, self.gids(rows).flat))}</data>'
        return f'<layer name="{name}" width="8" height="6" {attributes}>{data}</layer>'

    def place(self, kind, /, x, y, width, height, attributes="", inner="", **properties):
        listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in properties.items())
        return (
            f'<object type="{kind}" x="{x * 4}" y="{y * 4}" width="{width * 4}" height="{height * 4}" '
            f"{attributes}><properties>{listed}</properties>{inner}</object>"
        )

    def tmx(self, *layers, objects=None, tilesets='<tileset firstgid="1" source="town.tsx"/>', **settings):
        header = {"orientation": "orthogonal", "width": 8, "height": 6, "tilewidth": 4, "tileheight": 4}
        attributes = " ".join(f'{name}="{value}"' for name, value in (header | settings).items())
        return self.write(
            "town.tmx",
            f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>{tilesets}'
            f"{''.join(layers) or self.layer()}"
            f'<objectgroup name="places">{self.home if objects is None else objects}</objectgroup></map>',
        )

    def as_json(self, **data):
        tiles = {"type": "tilelayer", "name": "ground", "width": 8, "height": 6}
        home = {"id": 1, "type": "home", "x": 0, "y": 0, "width": 16, "height": 16, "rotation": 0}
        return {
            "type": "map",
            "orientation": "orthogonal",
            "infinite": False,
            "width": 8,
            "height": 6,
            "tilewidth": 4,
            "tileheight": 4,
            "tilesets": [{"firstgid": 1, "source": "town.tsx"}],
            "layers": [
                tiles | (data or {"data": self.gids().ravel().tolist()}),
                {"type": "objectgroup", "name": "places", "objects": [home]},
            ],
        }


@pytest.fixture
def editor(tmp_path):
    return Editor(tmp_path)

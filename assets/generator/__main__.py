"""Writes the sheets into assets/ and the town into maps/."""

import json
import sys
from pathlib import Path

from assets.generator.buildings import generic_pieces
from assets.generator.checks import problems
from assets.generator.drawing.canvas import Canvas
from assets.generator.kit import SHEET_WIDTH, foliage, kit
from assets.generator.lots import lots
from assets.generator.sheets.feelings import feelings
from assets.generator.sheets.icons import icons
from assets.generator.sheets.people import people_sheet
from assets.generator.sheets.sprites import pack, sprites
from assets.generator.tiled import write_map, write_tileset
from assets.generator.tiles import furniture, nature, props, terrain
from assets.generator.tiles.tileset import Piece, Tileset
from assets.generator.town import draw_town

ASSETS = Path(__file__).resolve().parent.parent


def _basic_tileset() -> Tileset:
    """The tiles that generated cities ask for by name come first in the sheet."""
    tileset = Tileset()
    for piece in (
        terrain.grass(0),
        terrain.road((), 0),
        terrain.water((), 0),
        Piece("floor", terrain.FLOORS["floor"]),
        *generic_pieces(),
        props.BENCH,
        nature.SAPLING,
        props.LAMP,
        *furniture.BEDS,
        *furniture.FURNITURE.values(),
    ):
        tileset.add(piece)
    return tileset


def _write_sheet(name: str, sheet: Canvas, index: dict[str, object]) -> None:
    sheet.image.save(ASSETS / f"{name}.png", optimize=True)
    _write_index(name, index)


def _write_index(name: str, index: dict[str, object]) -> None:
    entries = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in index.items())
    (ASSETS / f"{name}.json").write_bytes(f"{{\n{entries}\n}}\n".encode())


def main() -> None:
    town = draw_town(_basic_tileset())
    if found := list(problems(town)):
        sys.exit("\n".join(found))
    ids = town.tileset.numbered()
    write_tileset(ids, ASSETS)
    write_map(town, ids, ASSETS.parent / "maps" / "town.tmx")
    _write_sheet("people", *people_sheet())
    _write_sheet("sprites", *pack(sprites() | icons() | feelings()))
    _write_sheet("kit", *pack(kit(), SHEET_WIDTH))
    pictures, plans = lots()
    _write_sheet("lots", *pack(pictures, 2 * SHEET_WIDTH))
    _write_index("lot_plans", plans)
    _write_index("foliage", foliage())
    print(f"Drew {len(ids)} tiles and {len(town.places)} places.")


if __name__ == "__main__":
    main()

"""Writes the tileset and the map as Tiled 1.10 files."""

from dataclasses import asdict
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from assets.generator.drawing.canvas import TILE, Canvas
from assets.generator.tilemap import TileMap
from assets.generator.tiles.tileset import COLUMNS, Tile

# Some readers, pytiled-parser among them, insist on `tiledversion`.
VERSION = {"version": "1.10", "tiledversion": "1.10.2"}
TILE_SIZE = {"tilewidth": TILE, "tileheight": TILE}


def write_tileset(ids: dict[Tile, int], folder: Path) -> None:
    rows = max(ids.values()) // COLUMNS + 1
    sheet = Canvas(COLUMNS * TILE, rows * TILE)
    root = _root("tileset", name="citysim", **TILE_SIZE, tilecount=rows * COLUMNS, columns=COLUMNS)
    _child(root, "image", source="tiles.png", width=sheet.width, height=sheet.height)
    for tile, number in sorted(ids.items(), key=lambda item: item[1]):
        sheet.paste(tile.picture, number % COLUMNS * TILE, number // COLUMNS * TILE)
        element = _child(root, "tile", id=number, **{"class": tile.name})
        _add_properties(element, {name: value for name, value in asdict(tile.traits).items() if value})
    sheet.image.save(folder / "tiles.png", optimize=True)
    _save(root, folder / "tiles.tsx")


def write_map(town: TileMap, ids: dict[Tile, int], path: Path) -> None:
    size = {"width": town.width, "height": town.height}
    root = _root(
        "map",
        orientation="orthogonal",
        renderorder="right-down",
        **size,
        **TILE_SIZE,
        infinite=0,
        nextlayerid=len(town.layers) + 2,
        nextobjectid=len(town.places) + 1,
    )
    _child(root, "tileset", firstgid=1, source="../assets/tiles.tsx")
    for number, (name, tiles) in enumerate(town.layers.items(), 1):
        layer = _child(root, "layer", id=number, name=name, **size)
        if name == "glow":
            layer.set("visible", "0")
        rows = (
            ",".join(str(ids[tiles[x, y]] + 1) if (x, y) in tiles else "0" for x in range(town.width))
            for y in range(town.height)
        )
        _child(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    group = _child(root, "objectgroup", id=len(town.layers) + 1, name="places")
    for number, place in enumerate(town.places, 1):
        bounds = {side: getattr(place, side) * TILE for side in ("x", "y", "width", "height")}
        element = _child(group, "object", id=number, name=place.name, type=place.kind, **bounds)
        if place.kind != "home":
            _add_properties(element, {"capacity": place.capacity, "jobs": place.jobs})
    _save(root, path)


def _root(tag: str, **attributes: object) -> Element:
    return Element(tag, VERSION | {name: str(value) for name, value in attributes.items()})


def _child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def _add_properties(owner: Element, properties: dict[str, bool | int | str]) -> None:
    if not properties:
        return
    group = _child(owner, "properties")
    for name, value in properties.items():
        typed = {} if isinstance(value, str) else {"type": type(value).__name__}
        _child(group, "property", name=name, **typed, value=str(value).lower())


def _save(root: Element, path: Path) -> None:
    indent(root, " ")
    path.write_bytes(tostring(root, "UTF-8", xml_declaration=True) + b"\n")

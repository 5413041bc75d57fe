"""Saves a town as a Tiled map, with its tileset's image beside it."""

import base64
import io
import os
import zlib
from math import ceil, sqrt
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from citysim_app import outputs
from citysim_app.errors import CitySimError
from citysim_app.maps import limits
from citysim_app.maps.painter import PLANES
from citysim_app.maps.town_map import TownMap
from citysim_app.world.core.layout import Ground, Use

_GROUND_PROPERTIES = {Ground.ROAD: "road", Ground.BLOCKED: "blocks"}


def image_beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-tiles.png")


def write_map(town: TownMap, path: Path, *, force: bool = False) -> None:
    """Refuses a town that `read_map` would refuse for its size."""
    if path.suffix.lower() != ".tmx":
        raise CitySimError(f"{path}: the map is saved as TMX. Give it a name that ends in .tmx.")
    if not os.access(path.parent, os.F_OK):
        raise CitySimError(f"{path}: cannot be written. Name a file in a folder that exists.")
    _check_size(town, path)
    root, sheet = _document(town, image_beside(path).name)
    indent(root, " ")
    image = io.BytesIO()
    sheet.save(image, "PNG")
    xml = tostring(root, "UTF-8", xml_declaration=True) + b"\n"
    outputs.write({path: xml, image_beside(path): image.getvalue()}, force=force)


def _check_size(town: TownMap, path: Path) -> None:
    ground = town.layout.ground
    for amount, limit, what in (
        (max(ground.shape), limits.MAX_SIDE_TILES, "tiles on a side"),
        (ground.size * len(PLANES), limits.MAX_LAYER_CELLS, "cells in its layers"),
        (len(town.layout.places) + len(town.districts), limits.MAX_OBJECTS, "objects"),
    ):
        if amount > limit:
            raise CitySimError(
                f"{path}: the map would have {amount:,} {what}, and CitySim reads at most {limit:,}. "
                "Ask for fewer residents, or use `citysim new --residents N`, which needs no map file."
            )


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def _add_properties(parent: Element, values: dict[str, object]) -> None:
    if given := {name: value for name, value in values.items() if value is not None}:
        group = _add(parent, "properties")
        for name, value in given.items():
            kind = "string" if isinstance(value, str) else type(value).__name__
            _add(group, "property", name=name, type=kind, value=str(value).lower())


def _document(town: TownMap, image_name: str) -> tuple[Element, Image.Image]:
    scenery, layout = town.scenery, town.layout
    (height, width), side = layout.ground.shape, scenery.tiles.shape[1]
    size = {"width": str(width), "height": str(height)}
    tile_size = {"tilewidth": str(side), "tileheight": str(side)}
    root = Element("map", {"version": "1.10", "orientation": "orthogonal"} | size | tile_size)

    # The ground layer carries the meaning: a picture gets a tile for each meaning that it has somewhere.
    meanings = scenery.ground, layout.ground, layout.uses, scenery.light_radius
    ranges = len(scenery.tiles), len(Ground), len(Use), 256
    keys, ground_tile = np.unique(np.ravel_multi_index(meanings, ranges), return_inverse=True)
    pictures, grounds, uses, lights = np.unravel_index(keys, ranges)
    overlays = {plane: getattr(scenery, plane) for plane in PLANES if plane != "ground"}
    others = np.unique(np.concatenate([grid[grid > 0] for grid in overlays.values()]))
    gid_of = np.zeros(len(scenery.tiles), np.uint32)
    gid_of[others] = len(keys) + 1 + np.arange(len(others))

    tiles = scenery.tiles[np.concatenate([pictures, others])]
    columns = ceil(sqrt(len(tiles)))
    sheet = _sheet(tiles, columns)
    tileset = _add(
        root, "tileset", firstgid=1, name="city", tilecount=columns**2, columns=columns, **tile_size
    )
    _add(tileset, "image", source=image_name, width=sheet.width, height=sheet.height)
    meaning_of_tile = zip(grounds.tolist(), uses.tolist(), lights.tolist(), strict=True)
    for tile, (ground, use, light) in enumerate(meaning_of_tile):
        values: dict[str, object] = {"use": Use(use).name if use else None, "light": light or None}
        if ground in _GROUND_PROPERTIES:
            values[_GROUND_PROPERTIES[ground]] = True
        if ground or use or light:
            _add_properties(_add(tileset, "tile", id=tile), values)

    layers = {"ground": ground_tile + 1} | {plane: gid_of[grid] for plane, grid in overlays.items()}
    for number, (plane, gids) in enumerate(layers.items(), 1):
        layer = _add(root, "layer", id=number, name=plane, visible=int(plane != "glow"), **size)
        data = _add(layer, "data", encoding="base64", compression="zlib")
        data.text = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes())).decode()
    _add_objects(root, town, side)
    return root, sheet


def _add_objects(root: Element, town: TownMap, side: int) -> None:
    places = _add(root, "objectgroup", id=len(PLANES) + 1, name="places")
    for number, place in enumerate(town.layout.places, 1):
        box = {edge: getattr(place, edge) * side for edge in ("x", "y", "width", "height")}
        hours = {"opens": place.opens_minute, "closes": place.closes_minute}
        times = {name: f"{at // 60:02}:{at % 60:02}" for name, at in hours.items() if at is not None}
        element = _add(places, "object", id=number, name=place.name, type=place.kind, **box)
        _add_properties(element, {"capacity": place.capacity, "jobs": place.jobs, **times})
    districts = _add(root, "objectgroup", id=len(PLANES) + 2, name="districts")
    for number, district in enumerate(town.districts, len(places) + 1):
        x, y = district.x * side, district.y * side
        _add(_add(districts, "object", id=number, name=district.name, x=x, y=y), "point")
    root.set("nextlayerid", str(len(PLANES) + 3))
    root.set("nextobjectid", str(len(places) + len(districts) + 1))


def _sheet(tiles: NDArray[np.uint8], columns: int) -> Image.Image:
    side = tiles.shape[1]
    cells = np.zeros((columns**2, side, side, 4), np.uint8)
    cells[: len(tiles)] = tiles
    rows = cells.reshape(columns, columns, side, side, 4).swapaxes(1, 2)
    return Image.fromarray(rows.reshape(columns * side, columns * side, 4))

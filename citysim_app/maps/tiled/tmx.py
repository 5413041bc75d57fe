"""Recasts Tiled's XML in the shape of its JSON, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element

from citysim_app.maps import limits

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_MARKED_SHAPES = ("ellipse", "capsule", "point", "text", "polyline")


def as_json(root: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if root.tag == "map":
        fields = _fields(root)
        fields["tilesets"] = [_tileset(tileset) for tileset in root.findall("tileset")]
        fields["layers"] = _layers(root, depth=0)
    elif root.tag == "tileset":
        fields = _tileset(root)
    elif root.tag == "template":
        fields = {child.tag: _object(child) for child in root}
    return fields | {"type": root.tag}


def _fields(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = dict(element.attrib)
    fields["properties"] = [
        {"name": entry.get("name"), "value": entry.get("value", entry.text or "")}
        for group in element.findall("properties")
        for entry in group.findall("property")
    ]
    if (image := element.find("image")) is not None:
        fields["image"] = image.get("source")
        fields["imagedata"] = image.findtext("data")
        fields["transparentcolor"] = image.get("trans")
    return fields


def _tileset(element: Element) -> dict[str, Any]:
    fields = _fields(element)
    fields["tiles"] = [_fields(tile) for tile in element.findall("tile")]
    if (offset := element.find("tileoffset")) is not None:
        fields["tileoffset"] = dict(offset.attrib)
    return fields


def _layers(parent: Element, depth: int) -> list[dict[str, Any]]:
    layers = []
    for element in parent:
        if element.tag not in _LAYER_TYPES:
            continue
        fields = _fields(element) | {"type": _LAYER_TYPES[element.tag]}
        fields["objects"] = [_object(child) for child in element.findall("object")]
        # One level past the limit is kept, for the reader to refuse.
        if depth <= limits.MAX_GROUP_DEPTH:
            fields["layers"] = _layers(element, depth + 1)
        if (data := element.find("data")) is not None:
            fields["encoding"], fields["compression"] = data.get("encoding"), data.get("compression")
            fields["data"] = _cells(data, fields["encoding"])
            fields["chunks"] = [
                {**chunk.attrib, "data": _cells(chunk, fields["encoding"])} for chunk in data.findall("chunk")
            ]
        layers.append(fields)
    return layers


def _cells(element: Element, encoding: str | None) -> str:
    if encoding:
        return element.text or ""
    return ",".join(tile.get("gid", "0") for tile in element.findall("tile"))


def _object(element: Element) -> dict[str, Any]:
    fields = _fields(element)
    for child in element:
        if child.tag in _MARKED_SHAPES:
            fields[child.tag] = True
        elif child.tag == "polygon":
            corners = child.get("points", "").split()
            fields["polygon"] = [dict(zip("xy", corner.split(","), strict=False)) for corner in corners]
    return fields

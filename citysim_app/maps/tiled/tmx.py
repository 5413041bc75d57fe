"""Recasts Tiled's XML in the shape of its JSON, so that one reader serves both."""

from collections import defaultdict
from typing import Any
from xml.etree.ElementTree import Element

from citysim_app.maps import limits

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
SHAPES = ("ellipse", "capsule", "point", "text", "polygon", "polyline")
# An object on a layer in the deepest group. One group too many is kept too, for the reader to refuse.
_DEEPEST = limits.MAX_GROUP_DEPTH + 2


def as_json(element: Element, depth: int = 0) -> dict[str, Any]:
    fields: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for child in element if depth <= _DEEPEST else ():
        tag = child.tag
        if tag == "properties":
            lists[tag] += [{"value": entry.text or ""} | entry.attrib for entry in child.findall("property")]
        elif tag == "image":
            fields["image"], fields["transparentcolor"] = child.get("source"), child.get("trans")
            fields["imagedata"] = child.findtext("data")
        elif tag == "data":
            encoding = child.get("encoding")
            fields |= child.attrib | {"data": _cells(child, encoding)}
            chunks = child.findall("chunk")
            lists["chunks"] = [chunk.attrib | {"data": _cells(chunk, encoding)} for chunk in chunks]
        elif tag == "polygon":
            corners = child.get("points", "").split()
            lists[tag] = [dict(zip("xy", corner.split(","), strict=False)) for corner in corners]
        elif tag in SHAPES:
            fields[tag] = True
        elif tag in _LAYER_TYPES:
            lists["layers"].append(as_json(child, depth + 1) | {"type": _LAYER_TYPES[tag]})
        elif tag == "tileoffset" or element.tag == "template":
            fields[tag] = as_json(child, depth + 1)
        elif tag in ("tileset", "tile", "object"):
            lists[f"{tag}s"].append(as_json(child, depth + 1))
    return fields | lists | ({} if depth else {"type": element.tag})


def _cells(element: Element, encoding: str | None) -> str:
    if encoding:
        return element.text or ""
    return ",".join(tile.get("gid", "0") for tile in element.findall("tile"))

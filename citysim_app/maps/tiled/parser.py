"""Reads a map file, and the files that it refers to, into a Document."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from citysim_app.maps import limits
from citysim_app.maps.names import as_typed
from citysim_app.maps.painter import PLANES, Box
from citysim_app.maps.tiled import cells
from citysim_app.maps.tiled.document import (
    Document,
    ImageLayer,
    Layer,
    MapObject,
    ObjectLayer,
    Style,
    TileLayer,
)
from citysim_app.maps.tiled.files import MissingFileError, beside, load
from citysim_app.maps.tiled.images import ImageSource, colour_of
from citysim_app.maps.tiled.node import Node
from citysim_app.maps.tiled.tilesets import GID_BITS, Numbering, Tileset
from citysim_app.maps.tiled.tmx import SHAPES

_COLLISION_NAMES = ("collision", "collisions")


def parse(path: Path) -> Document:
    root = load(path, "map")
    orientation = root.text("orientation")
    if not orientation and not root.has("layers"):
        raise root.error(
            "not a Tiled map; it has no orientation or layers", "Save it from Tiled as TMX or JSON."
        )
    if orientation not in ("orthogonal", ""):
        raise root.error(
            f"the map's orientation is {orientation}, and only orthogonal maps are supported",
            "In Tiled, set Orientation to Orthogonal in Map Properties.",
        )
    return _Parser(root, path).document()


class _Parser:
    def __init__(self, root: Node, path: Path) -> None:
        self._root, self._path = root, path
        self._infinite = root.flag("infinite", False)
        self._tile_size = (root.integer("tilewidth", low=1), root.integer("tileheight", low=1))
        self._problems: list[str] = []
        self._tileset_files: dict[Path, Tileset | None] = {}
        self._templates: dict[Path, tuple[Node, Numbering]] = {}
        self._cells = self._budget(limits.MAX_LAYER_CELLS, "cells in all layers")
        self._layers = self._budget(limits.MAX_LAYERS, "layers")
        self._objects = self._budget(limits.MAX_OBJECTS, "objects")
        self._tilesets = self._budget(limits.MAX_TILESETS, "tilesets and templates")
        self._numbering = Numbering(self._tileset(entry, path) for entry in root.children("tilesets"))

    def document(self) -> Document:
        origin, size = (0, 0), (1, 1)
        if not self._infinite:
            size = (self._root.integer("width", low=1), self._root.integer("height", low=1))
            self._check_size(*size)
        layers = list(self._walk(self._root, Style(), depth=0))
        painted = [layer for layer in layers if isinstance(layer, TileLayer) and layer.gids.size]
        if self._infinite and painted:
            xs = [int(end) for layer in painted for end in (layer.xs.min(), layer.xs.max())]
            ys = [int(end) for layer in painted for end in (layer.ys.min(), layer.ys.max())]
            origin, size = (min(xs), min(ys)), (max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
            self._check_size(*size)
        return Document(
            path=self._path,
            width=size[0],
            height=size[1],
            origin=origin,
            tile_size=self._tile_size,
            numbering=self._numbering,
            layers=tuple(_measured_from(origin, layer) for layer in layers),
            problems=tuple(self._problems),
        )

    def _budget(self, limit: int, what: str) -> limits.Budget:
        fix = "Remove some, or make the map smaller."
        return limits.Budget(limit, where=str(self._path), what=what, fix=fix)

    def _check_size(self, width: int, height: int) -> None:
        if max(width, height) > limits.MAX_SIDE_TILES:
            raise self._root.error(
                f"at {width:,} x {height:,} tiles, over the limit of {limits.MAX_SIDE_TILES:,} a side",
                "Make it smaller with Map > Resize Map, or erase stray tiles far from the town.",
            )

    def _tileset(self, entry: Node, file: Path) -> tuple[int, Tileset | None]:
        self._tilesets.spend()
        first_gid = entry.integer("firstgid", low=1, high=GID_BITS)
        if not entry.text("source"):
            return first_gid, Tileset(entry, file)
        source = beside(file, entry.text("source"))
        if source not in self._tileset_files:
            node = self._load_or_note(source, "tileset")
            self._tileset_files[source] = Tileset(node, source) if node else None
        return first_gid, self._tileset_files[source]

    def _template(self, reference: str) -> tuple[Node, Numbering]:
        source = beside(self._path, reference)
        if source not in self._templates:
            self._tilesets.spend()
            node = self._load_or_note(source, "template") or Node({}, str(source))
            tilesets = [self._tileset(node.child("tileset"), source)] if node.has("tileset") else []
            self._templates[source] = (node.child("object"), Numbering(tilesets))
        return self._templates[source]

    def _load_or_note(self, source: Path, expected: str) -> Node | None:
        try:
            return load(source, expected)
        except MissingFileError:
            self._problems.append(
                f"The {expected} {source} is missing. Put it there, or locate it again in Tiled."
            )
            return None

    def _walk(self, parent: Node, outer: Style, depth: int) -> Iterator[Layer]:
        if depth > limits.MAX_GROUP_DEPTH:
            raise parent.error(
                f"over the limit of {limits.MAX_GROUP_DEPTH} nested groups", "Ungroup some layers."
            )
        for entry in parent.children("layers"):
            self._layers.spend()
            name = entry.text("name")
            node = Node(entry.fields, f'{self._path}, layer "{name}"')
            style = self._style(node, outer)
            match node.text("type"):
                case "group":
                    yield from self._walk(node, style, depth + 1)
                case "tilelayer":
                    yield self._tile_layer(node, style)
                case "objectgroup":
                    objects = tuple(self._object(child, style) for child in node.children("objects"))
                    yield ObjectLayer(name, style, objects, node.text("draworder") != "index")
                case "imagelayer":
                    yield ImageLayer(name, style, ImageSource.of(node, self._path))
                case unknown:
                    raise node.error(f'the layer type "{unknown}" is unknown')

    def _style(self, layer: Node, outer: Style) -> Style:
        name = layer.text("name").strip().lower()
        red, green, blue, alpha = colour_of(layer, "tintcolor") or (255, 255, 255, 255)
        tint = (red, green, blue, alpha * layer.number("opacity", 1, low=0, high=1))
        shift_x, shift_y = self._in_tiles(layer, "offsetx", "offsety")
        colliding = name in _COLLISION_NAMES or outer.role == "collision"
        return Style(
            role="collision" if colliding else next((plane for plane in PLANES if plane == name), outer.role),
            visible=outer.visible and layer.flag("visible", True),
            tint=tuple(own / 255 * inherited for own, inherited in zip(tint, outer.tint, strict=True)),
            offset=(outer.offset[0] + shift_x, outer.offset[1] + shift_y),
        )

    def _tile_layer(self, layer: Node, style: Style) -> TileLayer:
        chunks = layer.children("chunks")
        if chunks and not self._infinite:
            raise layer.error("the layer has chunks, but the map is not marked infinite")
        xs, ys, gids = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)], [np.zeros(0, np.uint32)]
        for chunk in chunks if self._infinite else [layer]:
            left, top = (chunk.integer("x"), chunk.integer("y")) if self._infinite else (0, 0)
            holder = Node(chunk.fields, f"{layer.where}, chunk ({left}, {top})") if self._infinite else layer
            width, height = self._extent(holder)
            self._cells.spend(width * height)
            block = cells.decode(layer, holder, width * height).reshape(height, width)
            rows, columns = np.nonzero(block & GID_BITS)
            xs.append(columns.astype(np.int32) + left)
            ys.append(rows.astype(np.int32) + top)
            gids.append(block[rows, columns])
        if self._infinite and not chunks and str(layer.fields.get("data") or "").strip():
            raise layer.error("the map is marked infinite, but the layer has no chunks")
        name = layer.text("name")
        return TileLayer(name, style, np.concatenate(xs), np.concatenate(ys), np.concatenate(gids))

    def _extent(self, holder: Node) -> tuple[int, int]:
        if self._infinite:
            return holder.integer("width", low=1), holder.integer("height", low=1)
        most_x, most_y = self._root.integer("width"), self._root.integer("height")
        width = holder.integer("width", most_x, low=1, high=most_x)
        return width, holder.integer("height", most_y, low=1, high=most_y)

    def _object(self, own: Node, style: Style) -> MapObject:
        self._objects.spend()
        template, numbering = Node({}, own.where), self._numbering
        if own.text("template"):
            template, template_numbering = self._template(own.text("template"))
            numbering = numbering if own.has("gid") else template_numbering
        node = Node(template.fields | own.fields, f"{own.where}, object {own.label('id')}")
        gid = node.integer("gid", 0, low=0, high=2**32 - 1)
        x, y = self._in_tiles(node, "x", "y")
        return MapObject(
            name=as_typed(node.text("name")),
            class_name=own.class_name() or template.class_name(),
            shape="tile" if gid else next((shape for shape in SHAPES if node.fields.get(shape)), "rectangle"),
            box=Box(x + style.offset[0], y + style.offset[1], *self._in_tiles(node, "width", "height")),
            rotation=node.number("rotation", 0) % 360,
            corners=tuple(self._in_tiles(corner, "x", "y") for corner in node.children("polygon")),
            visible=node.flag("visible", True),
            properties=template.properties() | own.properties(),
            gid=gid,
            numbering=numbering,
        )

    def _in_tiles(self, node: Node, across: str, down: str) -> tuple[float, float]:
        return node.number(across, 0) / self._tile_size[0], node.number(down, 0) / self._tile_size[1]


def _measured_from(origin: tuple[int, int], layer: Layer) -> Layer:
    left, top = origin
    if origin == (0, 0):
        return layer
    if isinstance(layer, TileLayer):
        return replace(layer, xs=layer.xs - left, ys=layer.ys - top)
    if isinstance(layer, ImageLayer):
        x, y = layer.style.offset
        return replace(layer, style=replace(layer.style, offset=(x - left, y - top)))
    moved = (
        replace(item, box=item.box._replace(left=item.box.left - left, top=item.box.top - top))
        for item in layer.objects
    )
    return replace(layer, objects=tuple(moved))

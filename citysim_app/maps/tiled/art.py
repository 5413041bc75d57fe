"""Draws a map's layers as Tiled does, into Scenery."""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from citysim_app.maps.painter import Box, Painter, Piece, Pixels, Plane, resized
from citysim_app.maps.tiled.document import Document, ImageLayer, MapObject, ObjectLayer, Style, TileLayer
from citysim_app.maps.tiled.images import Images
from citysim_app.maps.tiled.terrain import Terrain
from citysim_app.maps.tiled.tilesets import Numbering, Tileset, flipped
from citysim_app.maps.town_map import Scenery


def draw(document: Document, terrain: Terrain, problems: list[str]) -> Scenery:
    canvas = _Canvas(document, terrain)
    for layer in document.layers:
        plane = layer.style.role
        # The glow layer is usually hidden while editing by day.
        if plane == "collision" or not (layer.style.visible or plane == "glow"):
            continue
        if isinstance(layer, TileLayer):
            canvas.draw_tiles(layer, plane)
        elif isinstance(layer, ObjectLayer):
            canvas.draw_objects(layer, plane)
        else:
            canvas.draw_image(layer, plane)
    problems.extend(dict.fromkeys(canvas.images.problems))
    return canvas.painter.scenery(terrain.light_radius)


class _Canvas:
    def __init__(self, document: Document, terrain: Terrain) -> None:
        self._document, self._ground = document, terrain.ground
        self.images = Images(str(document.path))
        self.painter = Painter(terrain.ground.shape, max(document.tile_size), str(document.path))

    def draw_tiles(self, layer: TileLayer, plane: Plane) -> None:
        if not layer.gids.size:
            return
        order = np.argsort(layer.gids, kind="stable")
        gids, starts = np.unique(layer.gids[order], return_index=True)
        by_overhang: dict[tuple[int, int], list[tuple[NDArray[np.intp], int]]] = defaultdict(list)
        undrawn = []
        for gid, cells in zip(gids.tolist(), np.split(order, starts[1:]), strict=True):
            if (pieces := self._tile_pieces(gid, layer.style)) is None:
                undrawn.append(cells)
                continue
            self.painter.cover.spend(len(pieces) * len(cells))
            for piece in pieces:
                by_overhang[piece.y, piece.x].append((cells, piece.picture))
        if undrawn and plane == "ground":
            cells = np.concatenate(undrawn)
            self._draw_plain(layer.xs[cells], layer.ys[cells])
        # A tile larger than its cell covers those in the rows above it.
        for (down, across), parts in sorted(by_overhang.items(), reverse=True):
            cells = np.concatenate([part for part, _ in parts])
            pictures = np.repeat([picture for _, picture in parts], [len(part) for part, _ in parts])
            xs, ys = layer.xs[cells].astype(np.int64), layer.ys[cells].astype(np.int64)
            self.painter.paint(plane, xs + across, ys + down, pictures)

    def draw_objects(self, layer: ObjectLayer, plane: Plane) -> None:
        shown = [item for item in layer.objects if item.gid and item.visible]
        if layer.sorted_by_depth:
            shown.sort(key=lambda item: item.box.top)
        for item in shown:
            if found := self._picture(item.numbering, item.gid, layer.style):
                self.painter.paint_pieces(plane, self.painter.cut(*self._placed(item, *found)))

    def draw_image(self, layer: ImageLayer, plane: Plane) -> None:
        if layer.source is None:
            return
        if (image := self.images.get(layer.source, f'layer "{layer.name}"')) is not None:
            box = Box(*layer.style.offset, *self._in_tiles(_size(image)))
            self.painter.paint_pieces(plane, self.painter.cut(_tinted(image, layer.style), box))
        elif plane == "ground":
            self.painter.cover.spend(self._ground.size)
            ys, xs = np.indices(self._ground.shape, np.int32).reshape(2, -1)
            self._draw_plain(xs, ys)

    def _draw_plain(self, xs: NDArray[np.int32], ys: NDArray[np.int32]) -> None:
        self.painter.paint("ground", xs, ys, self.painter.plain(self._ground[ys, xs]))

    def _picture(self, numbering: Numbering, gid: int, style: Style) -> tuple[Tileset, Pixels] | None:
        if (found := numbering.find(gid)) is None:
            return None
        tileset, tile = found
        picture = tileset.picture(tile, self.images)
        return None if picture is None else (tileset, _tinted(flipped(picture, gid), style))

    def _tile_pieces(self, gid: int, style: Style) -> list[Piece] | None:
        if (found := self._picture(self._document.numbering, gid, style)) is None:
            return None
        tileset, picture = found
        width, height = (1.0, 1.0) if tileset.fits_grid else self._in_tiles(_size(picture))
        shift_x, shift_y = self._in_tiles(tileset.offset)
        # Tiles stand on the bottom left corner of their cell.
        box = Box(style.offset[0] + shift_x, style.offset[1] + shift_y + 1 - height, width, height)
        return self.painter.cut(picture, box)

    def _placed(self, item: MapObject, tileset: Tileset, picture: Pixels) -> tuple[Pixels, Box]:
        """A tile object's picture and box, stretched, aligned and turned about its position."""
        cell_width, cell_height = self._document.tile_size
        width = item.box.width * cell_width or picture.shape[1]
        height = item.box.height * cell_height or picture.shape[0]
        anchor_x, anchor_y = _anchor(tileset.alignment)
        centre_x = (0.5 - anchor_x) * width + tileset.offset[0]
        centre_y = (0.5 - anchor_y) * height + tileset.offset[1]
        if item.rotation:
            cos, sin = math.cos(math.radians(item.rotation)), math.sin(math.radians(item.rotation))
            picture = _turned(picture, abs(width), abs(height), item.rotation)
            centre_x, centre_y = centre_x * cos - centre_y * sin, centre_x * sin + centre_y * cos
            width, height = abs(width * cos) + abs(height * sin), abs(width * sin) + abs(height * cos)
        left, top = self._in_tiles((centre_x - width / 2, centre_y - height / 2))
        return picture, Box(item.box.left + left, item.box.top + top, *self._in_tiles((width, height)))

    def _in_tiles(self, pixels: tuple[float, float]) -> tuple[float, float]:
        return pixels[0] / self._document.tile_size[0], pixels[1] / self._document.tile_size[1]


def _size(picture: Pixels) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _anchor(alignment: str) -> tuple[float, float]:
    if alignment in ("", "unspecified"):
        alignment = "bottomleft"
    across = 0.0 if "left" in alignment else 1.0 if "right" in alignment else 0.5
    down = 0.0 if "top" in alignment else 1.0 if "bottom" in alignment else 0.5
    return across, down


def _turned(picture: Pixels, width: float, height: float, degrees: float) -> Pixels:
    # Only the proportions matter here, so the picture never grows beyond its own longer side.
    scale = min(max(_size(picture)), 1024) / max(width, height)
    stretched = resized(picture, max(1, round(width * scale)), max(1, round(height * scale)))
    return np.asarray(Image.fromarray(stretched).rotate(-degrees, expand=True))


def _tinted(picture: Pixels, style: Style) -> Pixels:
    if min(style.tint) == 1:
        return picture
    levels = np.rint(np.outer(style.tint, np.arange(256))).astype(np.uint8)
    return levels[np.arange(4), picture]

"""A Tiled map with groups, chunks and templates resolved, measured in tiles from its top left corner."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from citysim_app.maps.painter import Box, Plane
from citysim_app.maps.tiled.images import ImageSource
from citysim_app.maps.tiled.tilesets import Numbering


@dataclass(frozen=True)
class Style:
    """What a layer has of its own and from the groups around it."""

    role: Plane | Literal["collision"] = "ground"
    visible: bool = True
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)  # RGBA factors, opacity included
    offset: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class TileLayer:
    """Only the cells that hold a tile."""

    name: str
    style: Style
    xs: NDArray[np.int32]
    ys: NDArray[np.int32]
    gids: NDArray[np.uint32]


@dataclass(frozen=True)
class MapObject:
    name: str
    class_name: str
    shape: str  # "rectangle", "tile", "ellipse", "polygon", ...
    box: Box
    rotation: float  # degrees clockwise about the box's (left, top)
    corners: tuple[tuple[float, float], ...]  # of a polygon, from the box's (left, top)
    visible: bool
    properties: dict[str, str]
    gid: int
    numbering: Numbering  # a template numbers its tile by its own tileset


@dataclass(frozen=True)
class ObjectLayer:
    name: str
    style: Style
    objects: tuple[MapObject, ...]
    sorted_by_depth: bool


@dataclass(frozen=True)
class ImageLayer:
    name: str
    style: Style
    source: ImageSource | None


Layer = TileLayer | ObjectLayer | ImageLayer


@dataclass(frozen=True)
class Document:
    path: Path
    width: int
    height: int
    origin: tuple[int, int]  # Tiled's coordinates of the top left tile; (0, 0) unless the map is infinite
    tile_size: tuple[int, int]
    numbering: Numbering
    layers: tuple[Layer, ...]  # bottom first
    problems: tuple[str, ...]  # missing tilesets and templates

    def position(self, x: float, y: float) -> str:
        return f"tile ({round(x) + self.origin[0]}, {round(y) + self.origin[1]})"

"""Reads a Tiled map into a town, or reports what is wrong with it."""

import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from citysim_app import outputs
from citysim_app.errors import CitySimError
from citysim_app.files import reads_noted
from citysim_app.maps.checks import layout_problems
from citysim_app.maps.problem_picture import problem_picture
from citysim_app.maps.tiled.art import draw
from citysim_app.maps.tiled.document import Document, TileLayer
from citysim_app.maps.tiled.parser import parse
from citysim_app.maps.tiled.places import read_places
from citysim_app.maps.tiled.terrain import read_terrain
from citysim_app.maps.town_map import TownMap
from citysim_app.world.core.layout import Ground, Layout

_PROBLEMS_IN_A_REFUSAL = 5


@dataclass(frozen=True)
class MapReport:
    width: int
    height: int
    tiles: int  # non-empty cells, summed over all tile layers
    blocked: int
    places: int
    problems: list[str]


def read_map(path: Path) -> TownMap:
    """Refuses a map that no city can live on. Missing art is drawn in plain colours."""
    town, problems, _ = _build(parse(path))
    if problems:
        lines = [f"{path}: no city can live on this map.", *problems[:_PROBLEMS_IN_A_REFUSAL]]
        if (more := len(problems) - _PROBLEMS_IN_A_REFUSAL) > 0:
            lines.append(f"`citysim map check` lists these and {more:,} more.")
        raise CitySimError("\n  ".join(lines))
    return town


def check_map(path: Path, picture: Path | None = None, *, force: bool = False) -> MapReport:
    """Refuses only a file that cannot be read, or a map that is not orthogonal."""
    if picture and (picture.suffix.lower() != ".png" or not os.access(picture.parent, os.F_OK)):
        raise CitySimError(f"Cannot write {picture}. Name a .png file in a folder that exists.")
    # The map's own tile sheet is a PNG in the same folder.
    with reads_noted() as inputs:
        document = parse(path)
        town, problems, art_problems = _build(document)
    if picture:
        drawn = problem_picture(town, problems + art_problems, document.origin)
        outputs.write({picture: partial(drawn.save, format="PNG")}, force=force, inputs=inputs)
    return MapReport(
        width=document.width,
        height=document.height,
        tiles=sum(layer.gids.size for layer in document.layers if isinstance(layer, TileLayer)),
        blocked=int(np.count_nonzero(town.layout.ground == Ground.BLOCKED)),
        places=len(town.layout.places),
        problems=problems + art_problems,
    )


def _build(document: Document) -> tuple[TownMap, list[str], list[str]]:
    """The town, the problems that stop a city, and those that only spoil the picture."""
    problems = list(document.problems)
    terrain = read_terrain(document, problems)
    layout = Layout(terrain.ground, terrain.uses, read_places(document, problems))
    problems += layout_problems(layout, document.origin)
    art_problems: list[str] = []
    return TownMap(layout, draw(document, terrain, art_problems)), problems, art_problems

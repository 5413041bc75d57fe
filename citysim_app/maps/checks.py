"""What would stop a city from living on a layout."""

import numpy as np
from numpy.typing import NDArray

from citysim_app.world.core.layout import OUTDOOR_KINDS, Ground, Layout, PlacePlan
from citysim_app.world.space.streets import label_areas


def main_area(walkable: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The largest connected group of walkable tiles; of equals, the first in reading order."""
    area = label_areas(walkable.ravel(), walkable.shape[1]).reshape(walkable.shape)
    return area == np.bincount(area[walkable], minlength=1).argmax()


def floor_of(place: PlacePlan) -> tuple[slice, slice]:
    """The rows and columns inside a place. A building's border is its walls and doors."""
    wall = int(place.kind not in OUTDOOR_KINDS and min(place.width, place.height) >= 3)
    rows = slice(place.y + wall, place.y + place.height - wall)
    return rows, slice(place.x + wall, place.x + place.width - wall)


def describe(place: PlacePlan, origin: tuple[int, int]) -> str:
    return f'{place.kind} "{place.name}" at tile ({place.x + origin[0]}, {place.y + origin[1]})'


def layout_problems(layout: Layout, origin: tuple[int, int] = (0, 0)) -> list[str]:
    """`origin` is what the map's editor calls the top left tile, so that positions match the editor's."""
    problems = []
    if not any(place.kind == "home" for place in layout.places):
        problems.append(
            'The map has no homes. Draw a rectangle on an object layer and set its class to "home".'
        )
    height, width = layout.ground.shape
    walkable = layout.ground != Ground.BLOCKED
    reachable = main_area(walkable)
    owner = np.full((height, width), -1, np.int32)
    for index, place in enumerate(layout.places):
        subject = f"The {describe(place, origin)}"
        if min(place.x, place.y) < 0 or place.x + place.width > width or place.y + place.height > height:
            problems.append(f"{subject} reaches off the {width} x {height} map. Move it or make it smaller.")
            continue
        inside = floor_of(place)
        floor = walkable[inside]
        if not floor.any():
            problems.append(f"{subject} has no usable floor. Make it larger or unblock the tiles inside it.")
        elif not reachable[inside].any():
            problems.append(
                f"{subject} is unreachable from the main walkable area. "
                "Give it a door and a clear path; residents do not step diagonally."
            )
        if (rival := int(owner[inside][floor].max(initial=-1))) >= 0:
            problems.append(
                f"{subject} overlaps the {describe(layout.places[rival], origin)}. "
                "Move or resize one; places may share a wall but no floor."
            )
        owner[inside][floor] = index
    return problems

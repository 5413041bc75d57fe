"""Places: the rectangle objects that have a kind."""

import math
import re
from dataclasses import replace

from citysim_app.maps import limits
from citysim_app.maps.checks import describe
from citysim_app.maps.names import KNOWN_KINDS, as_typed, kind_title, numbered_apart
from citysim_app.maps.tiled.document import Document, MapObject, ObjectLayer
from citysim_app.maps.tiled.properties import Properties
from citysim_app.world.core.layout import PlacePlan


def read_places(document: Document, problems: list[str]) -> tuple[PlacePlan, ...]:
    marked = [
        (item, kind)
        for layer in document.layers
        if isinstance(layer, ObjectLayer) and layer.style.role != "collision"
        for item in layer.objects
        # Maps made for other games give classes to spawn points and scenery.
        if (kind := _kind_of(item)) in KNOWN_KINDS or (kind and item.shape == "rectangle")
    ]
    names = numbered_apart([item.name or kind_title(kind) for item, kind in marked])
    cover = limits.cover_budget(str(document.path))
    places = []
    for (item, kind), name in zip(marked, names, strict=True):
        place = _snapped(item, name, kind)
        subject = f"The {describe(place, document.origin)}"
        if item.shape == "tile":
            continue  # a picture of a building, not its floor
        if item.shape != "rectangle":
            problems.append(f"{subject} has the shape {item.shape}. Draw it as a rectangle.")
        elif item.rotation:
            problems.append(f"{subject} is rotated. Set its rotation to 0.")
        else:
            cover.spend(min(place.width, document.width) * min(place.height, document.height))
            places.append(_with_settings(place, Properties(item.properties, subject, problems)))
    return tuple(places)


def _kind_of(item: MapObject) -> str:
    return re.sub(r"[\s-]+", "_", as_typed(item.properties.get("kind") or item.class_name).lower())


def _snapped(item: MapObject, name: str, kind: str) -> PlacePlan:
    """Each edge moves to the nearest line of the grid."""
    box = item.box
    left, right = sorted(math.floor(edge + 0.5) for edge in (box.left, box.left + box.width))
    top, bottom = sorted(math.floor(edge + 0.5) for edge in (box.top, box.top + box.height))
    return PlacePlan(name, kind, left, top, right - left, bottom - top)


def _with_settings(place: PlacePlan, properties: Properties) -> PlacePlan:
    return replace(
        place,
        capacity=properties.number("capacity", 1, limits.MAX_RESIDENTS),
        jobs=properties.number("jobs", 0, limits.MAX_RESIDENTS),
        opens_minute=properties.minute("opens"),
        closes_minute=properties.minute("closes"),
    )

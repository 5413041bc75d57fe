import numpy as np

from citysim_app.world import invariants
from citysim_app.world.layout import Ground, Layout, PlacePlan, Use
from citysim_app.world.step import step

GROUND = {"#": Ground.BLOCKED, "=": Ground.ROAD}
USES = {"b": Use.BED, "s": Use.SEAT, "w": Use.WORK}


def drawn(picture, *places):
    """A layout from rows of # wall, = road, . open, b bed, s seat and w desk."""
    rows = picture.split()
    ground = np.array([[GROUND.get(tile, Ground.OPEN) for tile in row] for row in rows], np.uint8)
    uses = np.array([[USES.get(tile, Use.STAND) for tile in row] for row in rows], np.uint8)
    return Layout(
        ground, uses, tuple(place if isinstance(place, PlacePlan) else PlacePlan(*place) for place in places)
    )


def run(world, minutes):
    """Step, and hold the world to its invariants all the way."""
    for _ in range(minutes):
        step(world)
        assert invariants.broken(world) == [], f"at tick {world.tick}"
    return world


def remembered(resident):
    return [memory.text for memory in resident.memories]

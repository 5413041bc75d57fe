"""Where the residents in view stand between two ticks, and which way they face."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from citysim_app.ui.drawing import art
from citysim_app.ui.town.bodies import Bodies
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.layout import Ground
from citysim_app.world.space import walking
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Tiles
from citysim_app.world.views.population import Residents

# Walkers keep to the right, so that they pass instead of meeting head on.
LANE = 0.18
MOST_BODIES = 400
# Two who have business with each other are drawn this far apart, if that moves one no further than this.
ARMS_LENGTH, LONGEST_SIDESTEP = 1.0, 2.3

# Along a walker's route. The last is a quarter of an hour ahead: at 1x, time for several thoughts.
STEPS_LOOKED_AHEAD = (8, 16, 32, 48, 64)


class Blocking(NamedTuple):
    """By resident, for when they stand still."""

    faces: dict[int, int]
    beside: dict[int, int]


def centres(world: World, cells: Array) -> Array:
    return np.stack([cells % world.width, cells // world.width], axis=-1) + 0.5


def route_points(world: World, residents: Array, fraction: float) -> tuple[Array, Array]:
    """Each resident's point on their route, that far into the coming minute, and their heading there."""
    people = Residents(world, residents)
    stride = np.where(people.moving, people.stride, 0)
    steps = stride * min(fraction, 0.999)
    behind = centres(world, walking.cells_ahead(world, residents, np.floor(steps)))
    heading = centres(world, walking.cells_ahead(world, residents, np.floor(steps) + (stride > 0))) - behind
    return behind + heading * (steps % 1)[:, None], heading


def approaching(world: World, tiles: tuple[int, int, int, int]) -> list[int]:
    """The walkers whose routes are about to bring them into those tiles, the soonest first."""
    left, top, right, bottom = tiles

    def within(cells: Array, reach: int = 0) -> Array:
        y, x = np.divmod(cells, world.width)
        return (x >= left - reach) & (x < right + reach) & (y >= top - reach) & (y < bottom + reach)

    walkers = np.flatnonzero(Residents(world).moving)
    cells = Residents(world, walkers).cell
    walkers = walkers[within(cells, STEPS_LOOKED_AHEAD[-1]) & ~within(cells)]
    planned, found = Residents(world, walkers).steps_ahead, list[int]()
    for steps in STEPS_LOOKED_AHEAD:
        found += walkers[within(walking.cells_ahead(world, walkers, np.minimum(planned, steps)))].tolist()
    return list(dict.fromkeys(found))


class Crowd:
    def __init__(self) -> None:
        self.residents = np.empty(0, np.int64)
        self.positions = np.empty((0, 2))
        self.facing = np.empty(0, np.int64)
        self.walking: Array = np.empty(0, bool)
        self._bodies: Bodies | None = None
        self._ground: Array | None = None

    def only(self, chosen: Array) -> "Crowd":
        """To be drawn, and not updated."""
        part = Crowd()
        part.residents, part.positions = self.residents[chosen], self.positions[chosen]
        part.facing, part.walking = self.facing[chosen], self.walking[chosen]
        return part

    def update(
        self,
        world: World,
        tiles: tuple[int, int, int, int],
        fraction: float,
        minutes: float,
        with_bodies: bool,
        direct: Callable[[Array], Blocking] | None = None,
    ) -> None:
        """`direct` is given those in view."""
        left, top, right, bottom = tiles
        cell = Residents(world).cell
        rows = np.flatnonzero((cell >= top * world.width) & (cell < bottom * world.width))
        column = cell[rows] % world.width
        in_view = (column >= left) & (column < right) & Residents(world, rows).on_the_map
        self.residents = residents = rows[in_view]
        points, heading = route_points(world, residents, fraction)
        self.walking = np.abs(heading).sum(axis=1) > 0
        points += heading[:, ::-1] * (-LANE, LANE)

        chatting = ~self.walking & Residents(world, residents).talking
        partners = Residents(world, residents[chatting]).chat_partner
        heading[chatting] = centres(world, cell[partners]) - points[chatting]
        if direct:
            self._take_places(world, direct(residents), points, heading)
        across, down = heading.T
        self.facing = np.where(
            np.abs(across) > np.abs(down),
            np.where(across < 0, art.LEFT, art.RIGHT),
            np.where(down < 0, art.UP, art.DOWN),
        )

        # A rewind or a change of map brings another ground array, and needs other walls.
        ground = Tiles(world).ground
        is_same = self._ground is not None and np.may_share_memory(self._ground, ground)
        if not is_same or not with_bodies or len(residents) > MOST_BODIES:
            self.close()
            self._ground = ground
        if with_bodies and len(residents) <= MOST_BODIES:
            self._bodies = self._bodies or Bodies((ground == Ground.BLOCKED).reshape(-1, world.width))
            points = self._bodies.follow(residents, points, minutes)
        self.positions = points

    def _standing(self, pairs: dict[int, int]) -> list[tuple[int, int]]:
        rows = ((self.row_of(one), self.row_of(other)) for one, other in pairs.items())
        return [
            (one, other)
            for one, other in rows
            if one is not None and other is not None and not self.walking[one]
        ]

    def _take_places(self, world: World, blocking: Blocking, points: Array, heading: Array) -> None:
        """The nearest free spot may be behind the other, or across a table. Side by side shows both faces."""
        for one, other in self._standing(blocking.beside):
            sides = points[other] + np.array([[-ARMS_LENGTH, 0], [ARMS_LENGTH, 0]])
            x, y = np.vstack([sides, points[other]]).astype(int).T
            tiles = Tiles(world, y * world.width + x.clip(0, world.width - 1))
            room = np.linalg.norm(sides[:, None] - np.delete(points, one, axis=0), axis=2).min(axis=1)
            is_free = (
                (tiles.ground[:2] != Ground.BLOCKED) & (tiles.place[:2] == tiles.place[2]) & (room > 0.6)
            )
            steps = np.where(is_free, np.linalg.norm(sides - points[one], axis=1), np.inf)
            if steps.min() <= LONGEST_SIDESTEP and not self.walking[other]:
                points[one] = sides[steps.argmin()]
        for one, other in self._standing(blocking.faces):
            heading[one] = points[other] - points[one]

    def row_of(self, resident: int) -> int | None:
        row = int(np.searchsorted(self.residents, resident))
        return row if row < len(self.residents) and self.residents[row] == resident else None

    def position_of(self, resident: int) -> tuple[float, float] | None:
        row = self.row_of(resident)
        return None if row is None else (float(self.positions[row, 0]), float(self.positions[row, 1]))

    def at(self, x: float, y: float, reach: float) -> int | None:
        """The resident drawn under a point. Figures stand on their bodies, so they reach further up."""
        if not len(self.residents):
            return None
        distance = np.hypot(self.positions[:, 0] - x, (self.positions[:, 1] - 0.25 - y) * 0.7)
        return int(self.residents[distance.argmin()]) if distance.min() <= reach else None

    def close(self) -> None:
        if self._bodies:
            self._bodies.close()
        self._bodies = None

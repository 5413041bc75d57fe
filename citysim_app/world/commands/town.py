"""Commands that change the town."""

from typing import Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world import decisions, events, streets
from citysim_app.world.arrays import NOWHERE
from citysim_app.world.commands.base import BaseCommand, check_place
from citysim_app.world.layout import Ground
from citysim_app.world.rulebook import Rulebook
from citysim_app.world.state import World
from citysim_app.world.tuning import MemoryMode, TalkMode


def _cell(world: World, x: int, y: int) -> int:
    if not (0 <= x < world.width and 0 <= y < world.height):
        raise CitySimError(f"Tile {x},{y} is off the map. Use 0,0 to {world.width - 1},{world.height - 1}.")
    return y * world.width + x


class StartEvent(BaseCommand):
    """At a place, at a tile, or with neither at the kind's usual place. Gives the story's id."""

    type: Literal["start_event"] = "start_event"
    kind: str
    place: int | None = None
    tile: tuple[int, int] | None = None

    def locate(self, world: World) -> tuple[int, int]:
        kind = world.rules.events[events.kind_id(world, self.kind)]
        if self.place is not None:
            check_place(world, self.place)
        return events.locate(world, kind, self.place, None if self.tile is None else _cell(world, *self.tile))

    def apply(self, world: World) -> int:
        return events.start(world, events.kind_id(world, self.kind), *self.locate(world))


class Configure(BaseCommand):
    """How minds work in this world from now on. What is left out stays as it is."""

    type: Literal["configure"] = "configure"
    memory_mode: MemoryMode | None = None
    talk_mode: TalkMode | None = None
    always_deliberate: bool | None = None

    def apply(self, world: World) -> None:
        rules = world.rules.model_dump()
        rules["tuning"] |= self.model_dump(exclude={"type"}, exclude_none=True)
        world.rules = Rulebook.model_validate(rules)


class ChangeGround(BaseCommand):
    """Pave, clear or block a rectangle of tiles outside any place."""

    type: Literal["change_ground"] = "change_ground"
    x: int
    y: int
    width: int = Field(1, ge=1)
    height: int = Field(1, ge=1)
    ground: Literal["open", "road", "blocked"]

    def apply(self, world: World) -> None:
        corner = _cell(world, self.x, self.y)
        _cell(world, self.x + self.width - 1, self.y + self.height - 1)
        cells = (corner + np.arange(self.height)[:, None] * world.width + np.arange(self.width)).ravel()
        if (covered := world.cells.place[cells].max()) != NOWHERE:
            raise CitySimError(
                f"Those tiles are part of {world.places.name[covered]}. Choose tiles outside it."
            )
        ground = world.cells.ground.copy()
        ground[cells] = Ground[self.ground.upper()]
        area = streets.label_areas(ground != Ground.BLOCKED, world.width)
        in_use = area[np.concatenate([world.spots.cell, world.walks.cell, world.walks.goal])]
        if (in_use != in_use[0]).any():
            raise CitySimError(
                "That would wall in a resident or a place. Leave a way through, or wait a moment."
            )
        world.cells.ground = ground
        world.cells.rebuilt[cells] = True
        events.map_changed(world)
        decisions.settle_due(world)

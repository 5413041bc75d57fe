"""What a click on the map does while an event or a building tool is in hand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.commands import Build, ChangeGround, Command, Demolish, ScheduleEvent, StartEvent
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.core.layout import Ground
from citysim_app.world.events import construction, lifecycle
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places, Tiles
from citysim_app.world.views.happenings import Events, Stories
from citysim_app.world.views.place import Place

Tile = tuple[int, int]
Area = tuple[int, int, int, int]  # x, y, width and height, in tiles


@dataclass(frozen=True)
class Aim:
    """What using a tool there would do, or why it cannot."""

    area: Area
    text: str
    allowed: bool = True
    door: Tile | None = None


class Tool:
    """`start` is where a drag began, and otherwise the same as `tile`."""

    drags: ClassVar[bool] = False
    stays_in_hand: ClassVar[bool] = False

    def command(self, world: World, start: Tile, tile: Tile) -> Command:
        raise NotImplementedError

    def outcome(self, world: World) -> str:
        """What to tell the player once the command is done."""
        raise NotImplementedError

    def _check(self, world: World, start: Tile, tile: Tile) -> Aim:
        raise NotImplementedError

    def _area(self, world: World, start: Tile, tile: Tile) -> Area:
        return *tile, 1, 1

    def aim(self, world: World, start: Tile, tile: Tile) -> Aim:
        try:
            return self._check(world, start, tile)
        except CitySimError as error:
            return Aim(self._area(world, start, tile), str(error), allowed=False)


@dataclass(frozen=True)
class Picker(Tool):
    """Changes nothing itself. It is told the resident, and the place, under a click."""

    picked: Callable[[int | None, int | None], None]


def _bounds(world: World, place: int) -> Area:
    x, y, width, height = Place(world, place).bounds
    return x, y, width, height


@dataclass(frozen=True)
class EventTool(Tool):
    kind: EventKind
    strength: int
    minutes: int
    delay_minutes: int = 0
    every_minutes: int = 0

    def command(self, world: World, start: Tile, tile: Tile) -> StartEvent | ScheduleEvent:
        where = None if self.kind.aim == "town" else tile
        now = StartEvent(kind=self.kind.key, tile=where, strength=self.strength, minutes=self.minutes)
        if not self.delay_minutes:
            return now
        return ScheduleEvent(
            **now.model_dump(exclude={"type"}),
            tick=world.tick + self.delay_minutes,
            every_minutes=self.every_minutes,
        )

    def outcome(self, world: World) -> str:
        if not self.delay_minutes:
            return str(Stories(world).text[Events(world).story[-1]])
        when = clock.date_text(world.tick + self.delay_minutes)
        return f"{self.kind.label} is planned for {when}{', and will repeat' * bool(self.every_minutes)}."

    def _check(self, world: World, start: Tile, tile: Tile) -> Aim:
        place, cell = self.command(world, start, tile).locate(world, world.tick + self.delay_minutes)
        if self.kind.aim != "road":
            return Aim(_bounds(world, place), f"{self.kind.label} at {wording.place_name(world, place)}")
        y, x = np.divmod(lifecycle.blocked_cells(world, self.kind, cell, self.strength), world.width)
        area = int(x.min()), int(y.min()), int(np.ptp(x)) + 1, int(np.ptp(y)) + 1
        return Aim(area, f"{self.kind.label} here")


@dataclass(frozen=True)
class PlaceTool(Tool):
    kind: str
    size: tuple[int, int] | None = None
    name: str | None = None

    def _area(self, world: World, start: Tile, tile: Tile) -> Area:
        width, height = self.size or world.rules.place_kinds[world.rules.place_kind_ids[self.kind]].size
        return tile[0] - width // 2, tile[1] - height // 2, width, height

    def command(self, world: World, start: Tile, tile: Tile) -> Build:
        x, y, width, height = self._area(world, start, tile)
        return Build(kind=self.kind, x=x, y=y, width=width, height=height, name=self.name)

    def outcome(self, world: World) -> str:
        return f"{Places(world).name[-1]} has been built."

    def _check(self, world: World, start: Tile, tile: Tile) -> Aim:
        site, area = self.command(world, start, tile).survey(world), self._area(world, start, tile)
        gaps = site.ground != Ground.BLOCKED
        gaps[1:-1, 1:-1] = False
        doors = [(area[0] + x, area[1] + y) for y, x in np.argwhere(gaps).tolist()]
        text = f"{self.kind.replace('_', ' ').capitalize()}: {wording.money(site.cents)}"
        return Aim(area, text, door=doors[0] if len(doors) == 1 else None)


@dataclass(frozen=True)
class GroundTool(Tool):
    ground: Literal["road", "open"]
    drags = stays_in_hand = True

    def _area(self, world: World, start: Tile, tile: Tile) -> Area:
        (left, right), (top, bottom) = map(sorted, zip(start, tile, strict=True))
        return left, top, right - left + 1, bottom - top + 1

    def command(self, world: World, start: Tile, tile: Tile) -> ChangeGround:
        x, y, width, height = self._area(world, start, tile)
        return ChangeGround(x=x, y=y, width=width, height=height, ground=self.ground)

    def outcome(self, world: World) -> str:
        done = "The road is laid." if self.ground == "road" else "The ground is cleared."
        return f"{done} Drag for more, or press Esc."

    def _check(self, world: World, start: Tile, tile: Tile) -> Aim:
        area, ground = self._area(world, start, tile), Ground[self.ground.upper()]
        cells = construction.rectangle(world, *area)
        construction.check_nobody_is_walled_in(world, cells, ground, np.empty(0, np.int64))
        cents = int(np.count_nonzero(Tiles(world).ground[cells] != ground)) * construction.PAVING_CENTS_A_TILE
        verb = "Road" if self.ground == "road" else "Clear"
        return Aim(area, f"{verb}, {area[2]} x {area[3]}: {wording.money(cents)}")


@dataclass(frozen=True)
class DemolishTool(Tool):
    def command(self, world: World, start: Tile, tile: Tile) -> Demolish:
        place = int(Tiles(world).place[tile[1] * world.width + tile[0]])
        if place == NOWHERE:
            raise CitySimError("There is nothing to demolish there. Choose a building, a park or a square.")
        return Demolish(place=place)

    def outcome(self, world: World) -> str:
        return "Demolished. Rewind to bring it back."

    def _check(self, world: World, start: Tile, tile: Tile) -> Aim:
        place = self.command(world, start, tile).place
        construction.check_demolition(world, place)
        return Aim(_bounds(world, place), f"Demolish {Places(world).name[place]}")

"""Commands that change the map."""

from typing import Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.core.layout import Ground
from citysim_app.world.decisions import questions
from citysim_app.world.events import construction, lifecycle
from citysim_app.world.money import ledger
from citysim_app.world.state.checks import check_place
from citysim_app.world.state.world import World

LONGEST_NAME = 60


class ChangeGround(Command):
    """Pave, clear or block a rectangle of tiles outside any place. A road over water is a bridge."""

    type: Literal["change_ground"] = "change_ground"
    x: int
    y: int
    width: int = Field(1, ge=1)
    height: int = Field(1, ge=1)
    ground: Literal["open", "road", "blocked"]

    def apply(self, world: World) -> None:
        cells, ground = (
            construction.rectangle(world, self.x, self.y, self.width, self.height),
            Ground[self.ground.upper()],
        )
        construction.check_nobody_is_walled_in(world, cells, ground, np.empty(0, np.int64))
        changed = int(np.count_nonzero(world.cells.ground[cells] != ground))
        ledger.pay(world, ledger.TREASURY, ledger.OUTSIDE, changed * construction.PAVING_CENTS_A_TILE)
        construction.lay(world, cells, ground)
        lifecycle.map_changed(world)
        questions.settle_due(world)


class Build(Command):
    """A place with its top left corner at a tile, paid for by the town. Gives the place's id."""

    type: Literal["build"] = "build"
    kind: str
    x: int
    y: int
    width: int | None = None
    height: int | None = None
    name: Text | None = None

    def survey(self, world: World) -> construction.Site:
        ids, key = world.rules.place_kind_ids, self.kind.strip().lower().replace(" ", "_")
        if key not in ids:
            raise CitySimError(
                f"There is no kind of place called {self.kind!r}. Choose from: {', '.join(ids)}."
            )
        if self.name and len(self.name) > LONGEST_NAME:
            raise CitySimError(f"That name is too long. Use up to {LONGEST_NAME} characters.")
        name = self.name or f"New {key.replace('_', ' ').title()} {len(world.places)}"
        usual = world.rules.place_kinds[ids[key]].size
        size = (
            usual[0] if self.width is None else self.width,
            usual[1] if self.height is None else self.height,
        )
        return construction.survey(world, key, name, self.x, self.y, *size)

    def apply(self, world: World) -> int:
        place = construction.build(world, self.survey(world))
        questions.settle_due(world)
        return place


class Demolish(Command):
    """Its staff lose their jobs. Its residents move house or, if no beds are free, leave town."""

    type: Literal["demolish"] = "demolish"
    place: int

    def apply(self, world: World) -> None:
        check_place(world, self.place)
        construction.check_demolition(world, self.place)
        construction.demolish(world, self.place)
        questions.settle_due(world)

"""Everything that reaches the world from outside. A command changes nothing unless all of it is valid."""

from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from citysim_app.errors import CitySimError
from citysim_app.world import decisions, events, streets
from citysim_app.world.arrays import NOWHERE
from citysim_app.world.layout import Ground
from citysim_app.world.state import Source, World

LONGEST_THOUGHT = 400


class _Command(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def check_resident(world: World, resident: int) -> None:
    if not 0 <= resident < world.population:
        raise CitySimError(f"There is no resident {resident}. They are numbered 0 to {world.population - 1}.")


def _cell(world: World, x: int, y: int) -> int:
    if not (0 <= x < world.width and 0 <= y < world.height):
        raise CitySimError(f"Tile {x},{y} is off the map. Use 0,0 to {world.width - 1},{world.height - 1}.")
    return y * world.width + x


class StartEvent(_Command):
    """At a place, at a tile, or with neither at the kind's usual place. Gives the story's id."""

    type: Literal["start_event"] = "start_event"
    kind: str
    place: int | None = None
    tile: tuple[int, int] | None = None

    def locate(self, world: World) -> tuple[int, int]:
        kind = world.rules.events[events.kind_id(world, self.kind)]
        if self.place is not None and not 0 <= self.place < len(world.places):
            raise CitySimError(
                f"There is no place {self.place}. They are numbered 0 to {len(world.places) - 1}."
            )
        return events.locate(world, kind, self.place, None if self.tile is None else _cell(world, *self.tile))

    def apply(self, world: World) -> int:
        return events.start(world, events.kind_id(world, self.kind), *self.locate(world))


class Answer(_Command):
    """A model's weights for the options of an open question. They multiply the prior."""

    type: Literal["answer"] = "answer"
    question: int = Field(ge=0, lt=2**63)
    weights: tuple[Annotated[int, Field(ge=1, le=decisions.ANSWER_TOTAL)], ...]

    def apply(self, world: World) -> None:
        table, row = world.questions, decisions.row_of(world, self.question)
        if row is None:
            raise CitySimError(f"Question {self.question} is not open. Answer before its deadline.")
        if len(self.weights) != (offered := np.count_nonzero(table.prior[row])):
            raise CitySimError(f"Question {self.question} has {offered} options. Give one weight for each.")
        table.answer[row, : len(self.weights)] = self.weights
        table.source[row] = Source.DELIBERATE
        world.attention.deliberated_tick[table.resident[row]] = world.tick


class Think(_Command):
    """A thought in a model's words."""

    type: Literal["think"] = "think"
    resident: int
    text: str = Field(min_length=1, max_length=LONGEST_THOUGHT)

    def apply(self, world: World) -> None:
        check_resident(world, self.resident)
        table = world.thoughts
        table.append(1, resident=self.resident, tick=world.tick, text=self.text)
        kept = np.ones(len(table), bool)
        kept[np.flatnonzero(table.resident == self.resident)[: -world.rules.tuning.thoughts_kept]] = False
        table.keep(kept)
        world.attention.thought_tick[self.resident] = world.tick


class ChangeGround(_Command):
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


Command = StartEvent | Answer | Think | ChangeGround

_PARSER: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def parse(text: str) -> Command:
    return _PARSER.validate_json(text)

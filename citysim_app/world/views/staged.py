"""What a scenario has kept in a world."""

from typing import NamedTuple

import numpy as np

from citysim_app.world.core.arrays import Array, or_none
from citysim_app.world.decisions import questions
from citysim_app.world.state.world import OWN_SOURCES, World
from citysim_app.world.views.many import Many, Shown


def store_keys(world: World) -> list[str]:
    return world.store.key.tolist()


def variable_names(world: World) -> list[str]:
    return world.variables.name.tolist()


def field_names(world: World) -> list[str]:
    return world.fields.name.tolist()


class Note(NamedTuple):
    tick: int
    resident: int | None
    text: str
    by_model: bool


def notes(world: World, since_tick: int = 0, latest: int = 0) -> list[Note]:
    """Oldest first. With `latest`, no more than that many."""
    table = world.notes
    rows = np.flatnonzero(table.tick >= since_tick)[-latest:]
    ticks, residents = table.tick[rows].tolist(), map(or_none, table.resident[rows])
    return list(map(Note, ticks, residents, table.text[rows], table.by_model[rows].tolist()))


class Turn(NamedTuple):
    speaker: int
    topic: str
    view: str


def turns(world: World, conversation: int) -> list[Turn]:
    table = world.turns
    rows = np.flatnonzero(table.conversation == conversation)
    return list(map(Turn, table.speaker[rows].tolist(), table.topic[rows], table.view[rows]))


def turns_due(world: World) -> list[tuple[int, int]]:
    """The conversation and the speaker of each line that there is still time for."""
    table = world.turns
    rows = np.flatnonzero(table.until_tick > world.tick)
    return list(zip(table.conversation[rows].tolist(), table.speaker[rows].tolist(), strict=True))


class Readings(Many):
    """Oldest first. A series is one measure of one group."""

    series = Shown(lambda world: world.readings.series)
    tick = Shown(lambda world: world.readings.tick)
    value = Shown(lambda world: world.readings.value)

    def __len__(self) -> int:
        return len(self.tick)


class Measured(Many):
    """By series."""

    measure = Shown(lambda world: world.series.measure)
    group = Shown(lambda world: world.series.group)


class Settled(Many):
    """What was chosen in a custom decision at this very tick."""

    resident = Shown(lambda world: world.choices.resident)
    about = Shown(lambda world: world.choices.about)
    action = Shown(lambda world: world.choices.action)
    source = Shown(lambda world: world.choices.source)

    def __init__(self, world: World, name: str) -> None:
        table, kind = world.choices, questions.known_kind_id(world, name)
        super().__init__(world, np.flatnonzero((table.tick == world.tick) & (table.kind == kind)))

    @property
    def by_source(self) -> Array:
        return np.bincount(self.source, minlength=len(OWN_SOURCES))


def just_settled(world: World) -> list[str]:
    """The names of the custom decisions that were settled at this very tick."""
    table = world.choices
    if not len(table) or table.tick[-1] != world.tick:
        return []
    kinds = np.unique(table.kind[table.tick == world.tick])
    return [name.removeprefix("decision ") for name in world.names.text[kinds]]

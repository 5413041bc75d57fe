"""Everything that a world is, as tables."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numba.extending import overload_method

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.bundles import Bundle, BundleType
from citysim_app.world.core.clock import Ticks
from citysim_app.world.core.tables import Table
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.rules.rulebook import Rulebook
from citysim_app.world.state import (
    city_tables,
    effect_table,
    field_tables,
    life_tables,
    resident_tables,
    town_tables,
)
from citysim_app.world.state import scenario_tables as staging
from citysim_app.world.state.town_tables import MAX_OPTIONS as MAX_OPTIONS
from citysim_app.world.state.town_tables import MOST_ACTIONS as MOST_ACTIONS
from citysim_app.world.state.town_tables import OWN_SOURCES as OWN_SOURCES
from citysim_app.world.state.town_tables import Source as Source


@dataclass(frozen=True)
class Happening:
    """Rows for the journal. They are output, not state."""

    kind: str
    columns: dict[str, Array]


AnyTable = TypeVar("AnyTable", bound=Table)


class World:
    def __init__(self, seed: int, width: int, rules: Rulebook) -> None:
        self.seed = seed
        self.width = width
        self.rules = rules
        self.tick = 0
        self.luck = 0  # changes what befalls residents from now on, and not who they are
        self.tables: dict[str, Table] = {}
        self.resident_tables: list[Table] = []
        self.happenings: list[Happening] = []
        # Worked out from the map, never saved, and emptied whenever the map changes.
        self.derived: dict[str, Any] = {}
        self._bundled: tuple[int, dict[str, Table], Rulebook, Bundle] | None = None

        self.cells = self._add(town_tables.Cells)
        self.places = self._add(town_tables.Places)
        self.spots = self._add(town_tables.Spots)
        self.names = self._add(town_tables.Names)
        self.stories = self._add(town_tables.Stories)
        self.effects = self._add(effect_table.Effects)
        self.events = self._add(town_tables.Events)
        self.attendance = self._add(town_tables.Attendance)
        self.questions = self._add(town_tables.Questions)
        self.overrulings = self._add(town_tables.Overrulings)
        self.thoughts = self._add(town_tables.Thoughts)
        self.fields = self._add(field_tables.Fields)
        self.field_texts = self._add(field_tables.FieldTexts)
        self.field_entries = self._add(field_tables.FieldEntries)
        self.field_levels = self._add(field_tables.FieldLevels)
        self.instincts = self._add(town_tables.Instincts)
        self.lines = self._add(town_tables.Lines)
        self.reflections = self._add(town_tables.Reflections)
        self.discussions = self._add(town_tables.Discussions)
        self.totals = self._add(town_tables.Totals)
        self.accounts = self._add(city_tables.Accounts)
        self.households = self._add(city_tables.Households)
        self.premises = self._add(city_tables.Premises)
        self.town = self._add(city_tables.Town)
        self.policies = self._add(city_tables.Policies)
        self.candidates = self._add(city_tables.Candidates)
        self.agenda = self._add(city_tables.Agenda)
        self.ways = self._add(city_tables.Ways)
        self.chronicle = self._add(city_tables.Chronicle)
        self.beats = self._add(life_tables.Beats)
        self.exchanges = self._add(life_tables.Exchanges)
        self.days = self._add(city_tables.Days)
        self.store = self._add(staging.Store)
        self.variables = self._add(staging.Variables)
        self.values = self._add(staging.Values)
        self.custom_kinds = self._add(staging.CustomKinds)
        self.former_kinds = self._add(town_tables.FormerKinds)
        self.choices = self._add(staging.Choices)
        self.turns = self._add(staging.Turns)
        self.series = self._add(staging.Series)
        self.readings = self._add(staging.Readings)
        self.notes = self._add(staging.Notes)

        self.people = self._add(resident_tables.People, per_resident=True)
        self.routines = self._add(resident_tables.Routines, per_resident=True)
        self.needs = self._add(resident_tables.Needs, per_resident=True)
        self.doing = self._add(resident_tables.Doing, per_resident=True)
        self.walks = self._add(resident_tables.Walks, per_resident=True)
        self.chats = self._add(resident_tables.Chats, per_resident=True)
        self.ties = self._add(resident_tables.Ties, per_resident=True)
        self.memories = self._add(resident_tables.Memories, per_resident=True)
        self.knowledge = self._add(resident_tables.Knowledge, per_resident=True)
        self.opinions = self._add(resident_tables.Opinions, per_resident=True)
        self.moods = self._add(resident_tables.Moods, per_resident=True)
        self.promises = self._add(resident_tables.Promises, per_resident=True)
        self.concerns = self._add(life_tables.Concerns, per_resident=True)
        self.errands = self._add(life_tables.Errands, per_resident=True)
        self.orders = self._add(life_tables.Orders)
        self.attention = self._add(resident_tables.Attention, per_resident=True)
        self.careers = self._add(city_tables.Careers, per_resident=True)
        self.kin = self._add(city_tables.Kin, per_resident=True)
        self.health = self._add(city_tables.Health, per_resident=True)
        self.civics = self._add(city_tables.Civics, per_resident=True)
        self.manners = self._add(city_tables.Manners, per_resident=True)

    def _add(self, table_type: type[AnyTable], per_resident: bool = False) -> AnyTable:
        table = table_type(vars(self.rules.constants) | {"topic_count": len(self.rules.topics)})
        self.tables[table_type.__name__.lower()] = table
        if per_resident:
            self.resident_tables.append(table)
        return table

    def bundle(self) -> Bundle:
        """What compiled code is handed in its place."""
        made = self._bundled
        if not (made and made[0] == id(self) and made[1] is self.tables and made[2] is self.rules):
            tables = {name: value for name, value in vars(self).items() if isinstance(value, Table)}
            bundle = Bundle(tick=0, luck=0, seed=0, width=self.width, rules=self.rules.bundle, **tables)
            self._bundled = made = id(self), self.tables, self.rules, bundle
        found: Any = made[3]
        if found.tick != self.tick:
            found.tick = self.tick
        if found.luck != self.luck or found.seed != self.seed:
            found.luck, found.seed = self.luck, self.seed
        return found

    @property
    def _numba_type_(self) -> BundleType:
        return self.bundle()._numba_type_

    @property
    def address(self) -> int:
        return self.bundle().address

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def population(self) -> int:
        """Everyone who has ever lived here, since ids are never reused."""
        return len(self.people)

    @property
    def living(self) -> Array:
        return np.flatnonzero(self.people.present)

    @property
    def adults(self) -> Array:
        return np.flatnonzero(self.people.present & (self.people.age >= ADULT_AGE))

    def next_beat(self, ticks: Ticks) -> Ticks:
        """The first beat at or after those ticks."""
        beat = self.rules.constants.beat_minutes
        return (ticks + beat - 1) // beat * beat

    def add_residents(self, count: int) -> Array:
        first = self.population
        for table in self.resident_tables:
            table.append(count)
        return np.arange(first, first + count)

    def name_id(self, text: str) -> int:
        found = np.flatnonzero(self.names.text == text)
        return int(found[0] if len(found) else self.names.append(1, text=text)[0])

    def draw(self, purpose: str, keys: Array) -> Array:
        return chance.draw(self.seed ^ self.luck, purpose, keys, self.tick)

    def draw_for_life(self, purpose: str, keys: Array) -> Array:
        """The same at every tick."""
        return chance.draw(self.seed, purpose, keys)

    def by_chance(self, purpose: str, keys: Array, per_million: Array | int) -> Array:
        """Those of the keys that it befalls."""
        return keys[self.draw(purpose, keys) % 1_000_000 < per_million]

    def distance(self, cells: Any, other_cells: Any) -> Any:
        """In tiles, as a walker with nothing in the way would go."""
        # Several times as fast as `divmod`.
        y, other_y = cells // self.width, other_cells // self.width
        down = y - other_y
        return abs(cells - other_cells - down * self.width) + abs(down)

    def record(self, kind: str, residents: Array, /, **columns: Array | int) -> None:
        if len(residents):
            rows = {"resident": residents.astype(np.int32)}
            for name, value in columns.items():
                if isinstance(value, np.ndarray) and value.shape[:1] == residents.shape:
                    rows[name] = value.astype(np.int32, order="C")
                else:
                    rows[name] = np.full((len(residents), *np.shape(value)[1:]), value, np.int32)
            self.happenings.append(Happening(kind, rows))

    def record_for_town(self, kind: str, /, **columns: Array) -> None:
        """Rows about no resident. They go under resident 0, whom the journal always follows."""
        self.record(kind, np.zeros(len(next(iter(columns.values()))), np.int64), **columns)


overload_method(BundleType, "next_beat", strict=False)(lambda self, ticks: World.next_beat)
overload_method(BundleType, "distance", strict=False)(lambda self, cells, other_cells: World.distance)

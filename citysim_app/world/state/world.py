"""Everything that a world is, as tables. A cell is a tile's number: y * width + x."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

import numpy as np
from numba.extending import overload_method

from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NEVER, NOBODY, NOTHING, NOWHERE, Array
from citysim_app.world.core.bundles import Bundle, BundleType
from citysim_app.world.core.clock import Ticks
from citysim_app.world.core.tables import Table, column, text_column
from citysim_app.world.rules.rulebook import ADULT_AGE, NEEDS, TRAITS, Rulebook
from citysim_app.world.state import city_tables, effect_table, field_tables, life_tables
from citysim_app.world.state import scenario_tables as staging

MAX_OPTIONS = 5
ROUTE_BYTES = 32
MOOD_SLOTS = PROMISE_SLOTS = 4
MOST_ACTIONS = 48


class Source(IntEnum):
    """What made a decision."""

    HABIT = 0
    INSTINCT = 1
    DELIBERATE = 2
    PLAYER = 3


# Decisions are counted by these. An order of the player's is no decision of a resident's.
OWN_SOURCES = Source.HABIT, Source.INSTINCT, Source.DELIBERATE


class Cells(Table):
    ground: Array = column(np.uint8)
    use: Array = column(np.uint8)
    place: Array = column(np.int32, NOWHERE)
    closures: Array = column(np.uint8)  # how many road closures cover it
    rebuilt: Array = column(np.bool_)  # no longer what the map's art shows


class Places(Table):
    name: Array = text_column()
    kind: Array = column(np.int16)
    bounds: Array = column(np.int32, width=4)  # x, y, width, height
    cell: Array = column(np.int32)  # the floor tile nearest its middle
    outdoors: Array = column(np.bool_)
    opens_minute: Array = column(np.int32)
    open_minutes: Array = column(np.int32)
    open_days: Array = column(np.uint8)  # bit 0 is Monday
    standing: Array = column(np.bool_, True)  # False once it is demolished
    repaired_tick: Array = column(np.int32)
    shut_until_tick: Array = column(np.int32)  # for whatever reason; see closures.py
    capacity: Array = column(np.int32)
    beds: Array = column(np.int32)
    posts: Array = column(np.int32)
    members: Array = column(np.int32)  # those who live, work or study here always have room
    visitors: Array = column(np.int32)  # here or on their way
    first_spot: Array = column(np.int32)
    spot_count: Array = column(np.int32)


class Spots(Table):
    """The floor tiles of places, each held by one resident at most."""

    cell: Array = column(np.int32)
    holder: Array = column(np.int32, NOBODY)


class Names(Table):
    text: Array = text_column()


class People(Table):
    present: Array = column(np.bool_, True)  # False for those who have died or moved away
    given_name: Array = column(np.int32)
    family_name: Array = column(np.int32)
    age: Array = column(np.int16)
    female: Array = column(np.bool_)
    household: Array = column(np.int32)
    home: Array = column(np.int32)
    traits: Array = column(np.uint8, width=len(TRAITS))  # 0 to 100
    aim: Array = column(np.int16, NOTHING)  # NOTHING once they have a goal in words of its own
    looks: Array = column(np.int8, NOTHING, width=4)  # what the player has chosen; see looks.py


class Opinions(Table):
    of_topic: Array = column(np.int8, 0, "topic_count")


class Moods(Table):
    kind: Array = column(np.int8, 0, MOOD_SLOTS)
    until_tick: Array = column(np.int32, 0, MOOD_SLOTS)
    other: Array = column(np.int32, NOBODY, MOOD_SLOTS)


class Promises(Table):
    stage: Array = column(np.uint8, 0, PROMISE_SLOTS)
    pastime: Array = column(np.int16, 0, PROMISE_SLOTS)
    place: Array = column(np.int32, NOWHERE, PROMISE_SLOTS)
    tick: Array = column(np.int32, 0, PROMISE_SLOTS)
    other: Array = column(np.int32, NOBODY, PROMISE_SLOTS)
    story: Array = column(np.int32, NOTHING, PROMISE_SLOTS)
    reminder_tick: Array = column(np.int32, NEVER)
    planned_tick: Array = column(np.int32)
    revised_tick: Array = column(np.int32, -1)


class Routines(Table):
    rise_minute: Array = column(np.int32)
    sleep_minutes: Array = column(np.int32)
    job: Array = column(np.int16, NOTHING)
    workplace: Array = column(np.int32, NOWHERE)
    work_days: Array = column(np.uint8)
    shift_minute: Array = column(np.int32)
    shift_minutes: Array = column(np.int32)
    lunch_minutes: Array = column(np.int32)
    off_until_tick: Array = column(np.int32)  # ill in bed, on strike, or on holiday
    home_until_tick: Array = column(np.int32)  # they will not go out
    away_until_tick: Array = column(np.int32)  # out of town, and coming back


class Needs(Table):
    """Levels are brought up to date only when their rate changes."""

    levels: Array = column(np.int16, width=len(NEEDS))
    as_of_tick: Array = column(np.int32)


class Doing(Table):
    """The current pastime or, while travelling, the one that the trip is for."""

    pastime: Array = column(np.int16)
    place: Array = column(np.int32, NOWHERE)
    spot: Array = column(np.int32, NOWHERE)
    visiting: Array = column(np.bool_)
    travelling: Array = column(np.bool_)
    just_begun: Array = column(np.bool_)  # until the next beat, when it is paid for and counted
    source: Array = column(np.uint8)
    started_tick: Array = column(np.int32)
    latest_end_tick: Array = column(np.int32)
    until_tick: Array = column(np.int32, NEVER)
    ask_tick: Array = column(np.int32, NEVER)
    meal: Array = column(np.int16, NOTHING)  # the latest pastime at which something was served
    dish: Array = column(np.uint8)  # of that pastime's, counted from 1
    meals_running: Array = column(np.uint8)


class Walks(Table):
    cell: Array = column(np.int32)
    goal: Array = column(np.int32)
    route: Array = column(np.uint8, width=ROUTE_BYTES)  # four steps a byte; a longer way is planned in parts
    steps_taken: Array = column(np.int16)
    steps_planned: Array = column(np.int16)
    stride: Array = column(np.int16)  # steps in the coming minute
    move_tick: Array = column(np.int32, NEVER)


class Chats(Table):
    partner: Array = column(np.int32, NOBODY)
    until_tick: Array = column(np.int32)
    next_tick: Array = column(np.int32)
    conversation: Array = column(np.int32, NOTHING)
    act: Array = column(np.uint8)
    subject: Array = column(np.int32, NOTHING)
    reply: Array = column(np.int8, NOTHING)  # to the latest request


class Ties(Table):
    other: Array = column(np.int32, NOBODY, "tie_slots")
    strength: Array = column(np.int16, 0, "tie_slots")
    liking: Array = column(np.int8, 0, "tie_slots")  # -100 to 100, and not always returned


class Memories(Table):
    made: Array = column(np.int32)  # how many so far; the next one's id
    id: Array = column(np.int32, NOTHING, "memory_slots")
    tick: Array = column(np.int32, 0, "memory_slots")
    kind: Array = column(np.uint8, 0, "memory_slots")
    importance: Array = column(np.uint8, 0, "memory_slots")
    subject: Array = column(np.int32, 0, "memory_slots")
    place: Array = column(np.int32, 0, "memory_slots")
    other: Array = column(np.int32, 0, "memory_slots")
    third: Array = column(np.int32, NOBODY, "memory_slots")  # whom it was about
    conversation: Array = column(np.int32, NOTHING, "memory_slots")  # in which it was said
    # A repeat keeps the id of the first time, and takes all else from the latest.
    repeats: Array = column(np.uint16, 0, "memory_slots")
    span_minutes: Array = column(np.int32, 0, "memory_slots")  # from the first time to the latest


class Discussions(Table):
    """The topics that groups have been given to talk about."""

    topic: Array = text_column()


class Knowledge(Table):
    story: Array = column(np.int32, NOTHING, "story_slots", widens=True)
    tick: Array = column(np.int32, 0, "story_slots", widens=True)
    heard_from: Array = column(np.int32, NOBODY, "story_slots", widens=True)
    belief: Array = column(np.uint8, 0, "story_slots", widens=True)  # percent
    retells: Array = column(np.bool_, 0, "story_slots", widens=True)
    acted: Array = column(np.bool_, 0, "story_slots", widens=True)  # they have been where it draws them
    heeds: Array = column(np.uint8, 0, "story_slots", widens=True)  # a bit for each effect that they act on


class Attention(Table):
    """When the model last worked for each resident, so that turns go round."""

    deliberated_tick: Array = column(np.int32, -1)
    thought_tick: Array = column(np.int32, -1)
    reflected_tick: Array = column(np.int32, -1)


class Stories(Table):
    text: Array = text_column()
    tick: Array = column(np.int32)
    importance: Array = column(np.uint8)
    kind: Array = column(np.uint8)
    source: Array = column(np.int32, NOBODY)  # the first resident told, unless everyone was
    truth: Array = column(np.int8, NOTHING)  # 1 or 0 where it is known; residents never see it
    refutes: Array = column(np.int32, NOTHING)
    # The town's own talk can be forgotten. What a user or a scenario tells never is.
    fleeting: Array = column(np.bool_)
    # Gossip interests only those who know someone whom it is about, and is no news to those who took part.
    beat: Array = column(np.int32, NOTHING)
    about: Array = column(np.int32, NOBODY, width=2)
    took_part: Array = column(np.int32, NOBODY, width=2)
    blames: Array = column(np.int32, NOBODY)
    stings: Array = column(np.int32, NOBODY)  # until they have heard it
    named: Array = column(np.int32, NOBODY, width=2)  # in a user's text
    # What the model made of it, besides its rows in `effects`.
    appraised: Array = column(np.bool_)
    to_gauge: Array = column(
        np.bool_
    )  # it came with its effects, and still lacks its credibility and interest
    gathering_tick: Array = column(np.int32, NEVER)
    credibility: Array = column(np.int32)
    interest: Array = column(np.int32)
    goal: Array = column(np.int16, NOTHING)  # the concern that a typed goal comes to
    goal_detail: Array = column(np.int16, NOTHING)


class Instincts(Table):
    """A row for each feature of each fitted decision kind."""

    kind: Array = column(np.int16)
    log_odds: Array = column(np.int16, width=MOST_ACTIONS)


class Lines(Table):
    """The latest talk in a model's words."""

    conversation: Array = column(np.int32)
    speaker: Array = column(np.int32)
    by_user: Array = column(np.bool_)
    is_late: Array = column(np.bool_)  # written when someone asked for it, after the two had parted
    lasts: Array = column(np.bool_)  # late, or of a scene: small talk does not push it out
    tick: Array = column(np.int32)
    text: Array = text_column()


class Reflections(Table):
    """Memories in words of their own: conclusions, and those that the user has rewritten."""

    resident: Array = column(np.int32)
    memory: Array = column(np.int32)  # its own id among that resident's memories
    cites: Array = column(np.int32, NOTHING, width=4)
    text: Array = text_column()


class Events(Table):
    kind: Array = column(np.int16)
    story: Array = column(np.int32)
    place: Array = column(np.int32, NOWHERE)
    cell: Array = column(np.int32, NOWHERE)
    start_tick: Array = column(np.int32)
    end_tick: Array = column(np.int32)
    strength: Array = column(np.int32, 100)  # percent
    cause: Array = column(np.int8, NOTHING)  # of a protest
    turnout: Array = column(np.int32)  # people, however often each came


class Attendance(Table):
    """Who has been counted at the events under way."""

    event: Array = column(np.int32)
    resident: Array = column(np.int32)


class Questions(Table):
    """Open questions, in the order of their ids."""

    id: Array = column(np.int64)
    kind: Array = column(np.int16)  # a row of `names`, so that it does not depend on registration order
    resident: Array = column(np.int32)
    subject: Array = column(np.int32)
    deadline_tick: Array = column(np.int32)
    postponed: Array = column(np.bool_)
    action: Array = column(np.int16, width=MAX_OPTIONS)
    target: Array = column(np.int32, width=MAX_OPTIONS)
    prior: Array = column(np.int32, width=MAX_OPTIONS)  # 0 marks an unused option
    answer: Array = column(np.int16, 1, MAX_OPTIONS)
    source: Array = column(np.uint8, Source.HABIT)


class FormerKinds(Table):
    """Decisions that earlier rules asked, kept so that the journal and labels can still be read."""

    json: Array = text_column()


class Overrulings(Table):
    """Choices that the user has made for residents, until the decisions come up."""

    resident: Array = column(np.int32)
    kind: Array = column(np.int16)
    action: Array = column(np.int16)
    target: Array = column(np.int32)
    until_tick: Array = column(np.int32)


class Thoughts(Table):
    resident: Array = column(np.int32)
    by_user: Array = column(np.bool_)
    tick: Array = column(np.int32)
    text: Array = text_column()


class Totals(Table):
    """A single row."""

    questions_raised: Array = column(np.int64)
    conversations: Array = column(np.int64)
    events_scheduled: Array = column(np.int64)
    beats: Array = column(np.int64)
    decisions: Array = column(np.int64, width=len(OWN_SOURCES))
    free_choices: Array = column(np.int64, width=len(OWN_SOURCES))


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

        self.cells = self._add(Cells)
        self.places = self._add(Places)
        self.spots = self._add(Spots)
        self.names = self._add(Names)
        self.stories = self._add(Stories)
        self.effects = self._add(effect_table.Effects)
        self.events = self._add(Events)
        self.attendance = self._add(Attendance)
        self.questions = self._add(Questions)
        self.overrulings = self._add(Overrulings)
        self.thoughts = self._add(Thoughts)
        self.fields = self._add(field_tables.Fields)
        self.field_texts = self._add(field_tables.FieldTexts)
        self.field_entries = self._add(field_tables.FieldEntries)
        self.field_levels = self._add(field_tables.FieldLevels)
        self.instincts = self._add(Instincts)
        self.lines = self._add(Lines)
        self.reflections = self._add(Reflections)
        self.discussions = self._add(Discussions)
        self.totals = self._add(Totals)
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
        self.former_kinds = self._add(FormerKinds)
        self.choices = self._add(staging.Choices)
        self.turns = self._add(staging.Turns)
        self.series = self._add(staging.Series)
        self.readings = self._add(staging.Readings)
        self.notes = self._add(staging.Notes)

        self.people = self._add(People, per_resident=True)
        self.routines = self._add(Routines, per_resident=True)
        self.needs = self._add(Needs, per_resident=True)
        self.doing = self._add(Doing, per_resident=True)
        self.walks = self._add(Walks, per_resident=True)
        self.chats = self._add(Chats, per_resident=True)
        self.ties = self._add(Ties, per_resident=True)
        self.memories = self._add(Memories, per_resident=True)
        self.knowledge = self._add(Knowledge, per_resident=True)
        self.opinions = self._add(Opinions, per_resident=True)
        self.moods = self._add(Moods, per_resident=True)
        self.promises = self._add(Promises, per_resident=True)
        self.concerns = self._add(life_tables.Concerns, per_resident=True)
        self.errands = self._add(life_tables.Errands, per_resident=True)
        self.orders = self._add(life_tables.Orders)
        self.attention = self._add(Attention, per_resident=True)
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

    def _bundle(self) -> Bundle:
        """What compiled code is handed in its place."""
        made = self._bundled
        if not (made and made[0] == id(self) and made[1] is self.tables and made[2] is self.rules):
            tables = {name: value for name, value in vars(self).items() if isinstance(value, Table)}
            bundle = Bundle(
                tick=0, luck=0, seed=self.seed, width=self.width, rules=self.rules.bundle, **tables
            )
            self._bundled = made = id(self), self.tables, self.rules, bundle
        return made[3]

    @property
    def _numba_type_(self) -> BundleType:
        return self._bundle()._numba_type_

    @property
    def address(self) -> int:
        bundle: Any = self._bundle()
        if bundle.tick != self.tick or bundle.luck != self.luck or bundle.seed != self.seed:
            bundle.tick, bundle.luck, bundle.seed = self.tick, self.luck, self.seed
        return bundle.address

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

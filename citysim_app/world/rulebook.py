"""The catalogue of pastimes, places, jobs, events and more in data/. Each world carries its own copy."""

import tomllib
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from citysim_app.world.arrays import NOTHING, Array
from citysim_app.world.clock import DAY, HOUR
from citysim_app.world.layout import Use
from citysim_app.world.tuning import Tuning

Need = Literal["rest", "food", "company", "fun"]
Trait = Literal["sociable", "curious", "diligent", "anxious", "active"]
NEEDS: tuple[Need, ...] = get_args(Need)
TRAITS: tuple[Trait, ...] = get_args(Trait)
NEED_FULL = 6000  # 60 units a point, so that points an hour are whole units a minute
UNITS_PER_POINT = NEED_FULL // 100
EVERY_DAY = 0b1111111
ADULT_AGE = 18
RETIREMENT_AGE = 66


def _minutes(value: Any) -> Any:
    if isinstance(value, str):
        hours, minutes = value.split(":")
        return int(hours) * HOUR + int(minutes)
    return value


TimeOfDay = Annotated[int, BeforeValidator(_minutes), Field(ge=0, le=DAY)]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str


class Pastime(Entry):
    activity: str
    at: str  # a place kind, or one of: home, work, friend, event, promise, street
    option: str = ""
    doing: str
    memory: str = ""
    importance: int = 1
    minutes: tuple[int, int] = (DAY, DAY)
    gains: dict[Need, int] = {}  # points an hour
    weight: int = 0  # 0: never offered as a free choice
    need: Need | None = None
    trait: Trait | None = None
    hours: tuple[int, int] = (0, 24)
    peak_hours: tuple[int, ...] = ()
    ages: tuple[int, int] = (0, 200)
    use: Literal["stand", "seat", "bed", "work"] = "seat"


class PlaceKind(Entry):
    opens: TimeOfDay = 0
    closes: TimeOfDay = DAY
    days: int = Field(7, ge=1, le=7)  # counted from Monday
    shelter: bool = False


class Job(Entry):
    title: str
    at: str
    starts: TimeOfDay
    minutes: int = 480
    lunch_minutes: int = 0


class EventKind(Entry):
    label: str
    aim: Literal["place", "road", "town"]
    default_place: str = ""
    minutes: int = Field(gt=0)
    news: str
    seen: str
    importance: int
    sight_tiles: int = 0  # 0: noticed all over town
    shuts: Literal["nothing", "place", "outdoors"] = "nothing"
    repair_minutes: int = 0
    escape: str = ""  # what those who had to run remember; empty when they just leave
    blocks_tiles: int = 0
    outing_percent: int = 100
    pastime: str = ""  # what those who come do there
    draw: int = 0  # against 100 for carrying on
    scare: int = 0


class Topic(Entry):
    at: str = ""
    meaning: str = ""  # for the embedder, where the name alone is ambiguous


class Aim(Entry):
    trait: Trait  # those who have more of it are likelier to start with this goal


class Mood(Entry):
    text: str
    points: int
    minutes: int


class Rulebook(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    tuning: Tuning = Tuning()
    pastimes: tuple[Pastime, ...]
    place_kinds: tuple[PlaceKind, ...]
    jobs: tuple[Job, ...]
    events: tuple[EventKind, ...]
    topics: tuple[Topic, ...]
    aims: tuple[Aim, ...]
    moods: tuple[Mood, ...]

    @cached_property
    def mood_ids(self) -> dict[str, int]:
        return {entry.key: number for number, entry in enumerate(self.moods)}

    @cached_property
    def topic_of_place_kind(self) -> Array:
        topics = {topic.at: number for number, topic in enumerate(self.topics)}
        return np.array([topics.get(kind.key, NOTHING) for kind in self.place_kinds])

    @cached_property
    def pastime_ids(self) -> dict[str, int]:
        return {entry.key: number for number, entry in enumerate(self.pastimes)}

    @cached_property
    def place_kind_ids(self) -> dict[str, int]:
        return {entry.key: number for number, entry in enumerate(self.place_kinds)}

    @cached_property
    def pastime_columns(self) -> "PastimeColumns":
        return PastimeColumns(self)


class PastimeColumns:
    """The pastimes as arrays, to be indexed by many residents at once."""

    def __init__(self, rules: Rulebook) -> None:
        entries = rules.pastimes
        self.shortest, self.longest = np.array([entry.minutes for entry in entries]).T
        self.youngest, self.oldest = np.array([entry.ages for entry in entries]).T
        self.use = np.array([Use[entry.use.upper()] for entry in entries], np.int64)
        self.importance = np.array([entry.importance if entry.memory else 0 for entry in entries])
        self.need = np.array([NEEDS.index(entry.need) if entry.need else -1 for entry in entries])
        self.trait = np.array([TRAITS.index(entry.trait) if entry.trait else -1 for entry in entries])
        self.asleep = np.array([entry.use == "bed" for entry in entries])
        self.on_duty = np.array([entry.activity in ("sleep", "work", "school") for entry in entries])
        self.nights_sleep = np.array([entry.activity == "sleep" for entry in entries])
        self.promised = np.array([entry.at == "promise" for entry in entries])
        self.at_event = np.array([entry.at == "event" for entry in entries])
        self.offered = np.flatnonzero([entry.weight > 0 for entry in entries])
        gains = np.array([[entry.gains.get(need, 0) for need in NEEDS] for entry in entries])
        self.need_rates = gains - np.array(rules.tuning.need_drain_per_hour)
        self.weight_by_hour = np.array([[_weight_at(entry, hour) for entry in entries] for hour in range(24)])


def _weight_at(pastime: Pastime, hour: int) -> int:
    if not pastime.hours[0] <= hour < pastime.hours[1]:
        return 0
    return pastime.weight * (3 if hour in pastime.peak_hours else 1)


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _catalogue() -> dict[str, Any]:
    return read_data("pastimes") | read_data("places") | read_data("events") | read_data("inner_life")


def default_rulebook(tuning: Tuning, place_kinds: set[str]) -> Rulebook:
    """Kinds that a map invents become plain workplaces with office hours."""
    data = _catalogue()
    invented = sorted(place_kinds - {entry["key"] for entry in data["place_kinds"]})
    kinds = [{"key": kind, "opens": "08:00", "closes": "18:00", "days": 5} for kind in invented]
    jobs = [{"key": f"{kind}_staff", "title": "worker", "at": kind, "starts": "09:00"} for kind in invented]
    extended = {"place_kinds": data["place_kinds"] + kinds, "jobs": data["jobs"] + jobs, "tuning": tuning}
    return Rulebook.model_validate(data | extended)

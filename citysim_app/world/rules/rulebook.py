"""The catalogue of pastimes, places, jobs, events and more in data/. Each world carries its own copy."""

import tomllib
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.bundles import Bundle, numbers_of
from citysim_app.world.core.layout import Use
from citysim_app.world.rules.catalogue import (
    NEEDS,
    TRAITS,
    VENUES,
    Aim,
    Cause,
    EventKind,
    Experience,
    Favour,
    Job,
    Lever,
    Mood,
    Past,
    Pastime,
    PlaceKind,
    Season,
    Topic,
    Trade,
    Weather,
)
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.entry import Entry
from citysim_app.world.rules.lives import Concern, Detail, LifeIndex, Move, MoveColumns, OutcomeColumns, Reply

RULEBOOKS_KEPT = 8


class KnownIds:
    """The entries that compiled code names. It cannot look a key up."""

    def __init__(self, pastimes: dict[str, int], moods: dict[str, int], levers: dict[str, int]) -> None:
        self.sleep, self.work, self.school = pastimes["sleep"], pastimes["work"], pastimes["school"]
        self.good_chat, self.quarrel, self.curfew = moods["good_chat"], moods["quarrel"], levers["curfew"]


class Rulebook(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    constants: Constants = Constants()
    pastimes: tuple[Pastime, ...]
    place_kinds: tuple[PlaceKind, ...]
    jobs: tuple[Job, ...]
    events: tuple[EventKind, ...]
    topics: tuple[Topic, ...]
    favours: tuple[Favour, ...] = Field(max_length=100)
    aims: tuple[Aim, ...]
    moods: tuple[Mood, ...]
    trades: tuple[Trade, ...]
    seasons: tuple[Season, ...]
    weathers: tuple[Weather, ...]
    levers: tuple[Lever, ...]
    causes: tuple[Cause, ...]
    experiences: tuple[Experience, ...]
    pasts: tuple[Past, ...]
    concerns: tuple[Concern, ...]
    moves: tuple[Move, ...]
    approaches: tuple[Entry, ...]
    replies: tuple[Reply, ...]
    details: tuple[Detail, ...]

    @cached_property
    def as_json(self) -> str:
        return self.model_dump_json()

    @cached_property
    def lives(self) -> LifeIndex:
        return LifeIndex(self.concerns, self.moves, self.approaches, self.replies, self.details)

    @cached_property
    def outcome_columns(self) -> OutcomeColumns:
        return OutcomeColumns(self.moves, self.mood_ids)

    @cached_property
    def move_columns(self) -> MoveColumns:
        return MoveColumns(self.moves, self.pastime_ids)

    @cached_property
    def experience_ids(self) -> dict[str, int]:
        return {entry.key: number for number, entry in enumerate(self.experiences)}

    @cached_property
    def lever_ids(self) -> dict[str, int]:
        return {entry.key: number for number, entry in enumerate(self.levers)}

    @cached_property
    def topic_ids(self) -> dict[str, int]:
        return {entry.key: number for number, entry in enumerate(self.topics)}

    @cached_property
    def topic_of_cause(self) -> Array:
        return np.array([self.topic_ids[cause.key] for cause in self.causes])

    @cached_property
    def job_ids(self) -> dict[str, int]:
        return {entry.key: number for number, entry in enumerate(self.jobs)}

    @cached_property
    def trade_columns(self) -> "TradeColumns":
        return TradeColumns(self)

    def changed(self, **parts: object) -> "Rulebook":
        return Rulebook.model_validate({name: getattr(self, name) for name in Rulebook.model_fields} | parts)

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
    def delicate_pasts(self) -> Array:
        """These are told only to a grown friend."""
        return np.array([past.part in ("old_love", "loss", "falling_out") for past in self.pasts], bool)

    @cached_property
    def topic_ages(self) -> Array:
        return np.array([topic.from_age for topic in self.topics])

    @cached_property
    def pastime_columns(self) -> "PastimeColumns":
        return PastimeColumns(self)

    @cached_property
    def goal_words(self) -> tuple[str, ...]:
        return "", *(aim.key for aim in self.aims)

    @cached_property
    def mood_points(self) -> Array:
        return np.array([mood.points for mood in self.moods], np.int64)

    @cached_property
    def mood_minutes(self) -> Array:
        return np.array([mood.minutes for mood in self.moods], np.int64)

    @cached_property
    def need_drain(self) -> Array:
        return np.array(self.constants.need_drain_per_hour)

    @cached_property
    def topics_by_age(self) -> Array:
        return np.argsort(self.topic_ages, kind="stable")

    @cached_property
    def event_pastimes(self) -> Array:
        return np.array([self.pastime_ids.get(kind.pastime, NOTHING) for kind in self.events], np.int64)

    @cached_property
    def ids(self) -> KnownIds:
        return KnownIds(self.pastime_ids, self.mood_ids, self.lever_ids)

    @cached_property
    def bundle(self) -> Bundle:
        """What compiled code can read of it."""
        groups = "constants", "ids", "pastime_columns", "trade_columns", "move_columns"
        arrays = "need_drain", "topic_ages", "topics_by_age", "topic_of_place_kind", "delicate_pasts"
        return Bundle(
            lives=Bundle(openness=self.lives.openness),
            **{name: numbers_of(getattr(self, name)) for name in groups},
            **{
                name: getattr(self, name)
                for name in (*arrays, "mood_points", "mood_minutes", "event_pastimes")
            },
        )


class TradeColumns:
    """By kind of place. Homes, and what the town runs, have zeros."""

    def __init__(self, rules: Rulebook) -> None:
        by_kind = {trade.at: trade for trade in rules.trades}
        self.trades = [by_kind.get(kind.key) for kind in rules.place_kinds]

        def of(field: str) -> Array:
            return np.array([getattr(trade, field, 0) for trade in self.trades], np.int64)

        self.price_cents, self.most_a_visit = of("price_cents"), of("most_a_visit")
        self.supplies_cents = self.price_cents * of("supplies") // 100
        self.labour_cents = np.maximum(self.price_cents * of("labour") // 100, 1)
        self.usual_demand, self.smoke = of("usual_demand"), of("smoke")
        self.private, self.food, self.larder = self.price_cents > 0, of("food") > 0, of("larder") > 0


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
        duties = "sleep", "work", "school", "gone", "away", "help"
        self.on_duty = np.array([entry.activity in duties for entry in entries])
        self.counts_as_work = np.array([entry.activity in ("work", "school") for entry in entries])
        self.errand = np.array([entry.activity == "errand" for entry in entries])
        self.from_larder = np.array([entry.from_larder for entry in entries])
        self.dishes = np.array([len(entry.dishes) for entry in entries])
        self.breakfasts = np.array([len(entry.breakfasts) for entry in entries])
        shops = {trade.at for trade in rules.trades if trade.most_a_visit or trade.larder}
        self.paid_for = np.array([entry.at in shops for entry in entries])
        self.nights_sleep = np.array([entry.activity == "sleep" for entry in entries])
        self.promised = np.array([entry.at == "promise" for entry in entries])
        self.for_errands = np.array([entry.at == "errand" for entry in entries])
        self.at_event = np.array([entry.at == "event" for entry in entries])
        self.venue = np.array(
            [VENUES.get(entry.at, rules.place_kind_ids.get(entry.at, NOTHING)) for entry in entries]
        )
        self.offered = np.flatnonzero([entry.weight > 0 for entry in entries])
        gains = np.array([[entry.gains.get(need, 0) for need in NEEDS] for entry in entries])
        self.need_rates = gains - np.array(rules.constants.need_drain_per_hour)
        self.weight_by_hour = np.array([[_weight_at(entry, hour) for entry in entries] for hour in range(24)])


def _weight_at(pastime: Pastime, hour: int) -> int:
    if not pastime.hours[0] <= hour < pastime.hours[1]:
        return 0
    return pastime.weight * (3 if hour in pastime.peak_hours else 1)


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def catalogues() -> dict[str, Any]:
    files = "pastimes", "places", "events", "inner_life", "economy", "seasons", "civics", "experiences"
    areas = "common", "love", "family", "friendship", "money", "work", "health", "ambition", "town"
    found: dict[str, Any] = {}
    for name in (*files, "pasts", *(f"lives/{area}" for area in areas), "lives/whims", "lives/aftermath"):
        for key, entries in read_data(name).items():
            found[key] = found.get(key, []) + entries
    return found


def default_rulebook(constants: Constants, place_kinds: set[str]) -> Rulebook:
    return _with_kinds(frozenset(place_kinds)).changed(constants=constants)


@lru_cache(RULEBOOKS_KEPT)
def from_json(stored: bytes) -> Rulebook:
    """Every checkpoint of a world holds the same one, and it cannot be changed."""
    return Rulebook.model_validate_json(stored)


@lru_cache(RULEBOOKS_KEPT)
def _with_kinds(place_kinds: frozenset[str]) -> Rulebook:
    """Kinds that a map invents become plain firms with office hours."""
    data = catalogues()
    invented = sorted(place_kinds - {entry["key"] for entry in data["place_kinds"]})
    kinds = [{"key": kind, "opens": "08:00", "closes": "18:00", "days": 5} for kind in invented]
    jobs = [{"key": f"{kind}_staff", "title": "worker", "at": kind, "starts": "09:00"} for kind in invented]
    office = next(trade for trade in data["trades"] if trade["at"] == "office")
    added = {"place_kinds": kinds, "jobs": jobs, "trades": [office | {"at": kind} for kind in invented]}
    extended = {part: data[part] + entries for part, entries in added.items()}
    return Rulebook.model_validate(data | extended)

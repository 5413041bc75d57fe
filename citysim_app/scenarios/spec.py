"""What a scenario file can hold. docs/scenarios.md describes each field."""

import keyword
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    model_validator,
)

from citysim_app.errors import CitySimError
from citysim_app.minds.running import scope
from citysim_app.scenarios import timing
from citysim_app.scenarios.formulas import expressions
from citysim_app.toml_files import Place, suggestion
from citysim_app.world.decisions import custom_kinds
from citysim_app.world.residents.fields import Reach
from citysim_app.world.rules.constants import MemoryMode, TalkMode
from citysim_app.world.rules.effect import LARGEST_AMOUNT, USUAL_STRENGTH, Word
from citysim_app.world.state.checks import clean_text

MOST_EVENTS, MOST_ENTRIES, MOST_EFFECTS, LARGEST_GROUP = 500, 100, 20, 50


def _checked(check: Callable[[str], object], *, keep_result: bool = False) -> AfterValidator:
    def validate(text: str) -> object:
        try:
            result = check(text)
        except CitySimError as error:
            raise ValueError(str(error)) from error
        return result if keep_result else text

    return AfterValidator(validate)


def _positive_minutes(text: str) -> None:
    if not timing.minutes(text):
        raise CitySimError("That is no time at all. Use 1m or more.")


def _usable_name(name: str) -> None:
    if keyword.iskeyword(name) or name in ("true", "false", "town", "minute"):
        raise CitySimError(f"Formulas use the word {name} already. Choose another name.")


def _plain(value: Any) -> Any:
    if not isinstance(value, str | int | float) or not (isinstance(value, str) or abs(value) < 1e18):
        raise ValueError(f"{value!r:.60} will not do. Use a text, a number, true or false")
    return value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def _keyed(entry: Callable[[Any], Any]) -> BeforeValidator:
    """A list of words stands for a table of them."""

    def convert(value: Any) -> Any:
        if not (isinstance(value, list) and all(isinstance(word, str) for word in value)):
            return value
        if len(set(value)) < len(value):
            raise ValueError("a word comes twice. Name each one once")
        return {word: entry(word) for word in value}

    return BeforeValidator(convert)


_AS_TEXT = BeforeValidator(lambda value: str(value).lower() if isinstance(value, int | float) else value)
Name = Annotated[custom_kinds.Name, _checked(_usable_name)]
Text = Annotated[str, _checked(clean_text, keep_result=True)]
Paragraph = Annotated[str, Field(max_length=2000), AfterValidator(lambda text: " ".join(text.split()))]
Formula = Annotated[str, _AS_TEXT, _checked(expressions.parse)]
Length = Annotated[str, _AS_TEXT, _checked(_positive_minutes)]
Time = Annotated[str, _AS_TEXT, _checked(lambda text: timing.tick_of(text, 0))]
Plain = Annotated[Any, AfterValidator(_plain)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_listed), Field(max_length=custom_kinds.MOST_SENTENCES)]
Groupings = Annotated[tuple[Formula, ...], BeforeValidator(_listed), Field(max_length=10)]
Small = Annotated[StrictInt, Field(ge=0, le=1_000_000)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Selection(Part):
    who: Formula = "true"
    count: Formula | None = None
    share: Formula | None = None
    top: Formula = "0"
    households: StrictBool = False

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if self.count is not None and self.share is not None:
            raise ValueError("count and share say the same thing. Keep one")
        if self.share and self.share.replace(".", "", 1).isdecimal() and float(self.share) > 1:
            raise ValueError(f"a share cannot be {self.share}. Use 0 to 1, such as 0.25")
        if self.count is None and self.share is None and (self.top != "0" or self.households):
            raise ValueError("top and households say which to take. Add a count or a share")
        return self


class Schedule(Part):
    at: Time | None = None
    every: Length | None = None
    until: Time | None = None

    def is_due(self, tick: int, start_tick: int) -> bool:
        first = timing.tick_of(self.at or "0", start_tick)
        if self.every is None or tick <= first:
            return tick == first
        # A time of day or of the week is the first one after `at`.
        last = tick if self.until is None else self._last(first, start_tick)
        return (tick - first) % timing.minutes(self.every) == 0 and tick <= last

    def _last(self, first: int, start_tick: int) -> int:
        until = self.until or ""
        is_on_the_clock = ":" in until and "day " not in until.lower()[:4]
        return timing.tick_of(until, first if is_on_the_clock else start_tick)


class Ground(Part):
    x: Small
    y: Small
    width: Small = Field(1, ge=1)
    height: Small = Field(1, ge=1)
    to: Literal["open", "road", "blocked"]


class Building(Part):
    kind: str
    x: Small
    y: Small
    name: Text | None = None


class ListedEffect(Part):
    """One of the vocabulary in docs/effects.md."""

    kind: Word
    resident: Small | None = None
    other: Small | None = None
    place: str | None = None
    place_kind: Word = ""
    key: Word = ""
    strength: Annotated[StrictInt, Field(ge=-100, le=100)] = USUAL_STRENGTH
    amount: Annotated[StrictInt, Field(ge=0, le=LARGEST_AMOUNT)] = 0
    lasts: Length | None = None
    at: Time | None = None


VERBS = (
    *(
        "pair",
        "group",
        "set",
        "store",
        "pay",
        "remember",
        "whisper",
        "goal",
        "news",
        "story",
        "happen",
        "event",
    ),
    *("policies", "constants", "ground", "build", "demolish", "say", "converse", "ask", "note"),
)
# Each of these only adds to one of those.
_DETAILS = {
    "payer": ("pay",),
    "effects": ("news", "happen"),
    **dict.fromkeys(("truth", "refutes", "pull", "gathering"), ("news",)),
    **dict.fromkeys(("by", "belief"), ("news", "story")),
    "place": ("news", "event"),
    **dict.fromkeys(("tile", "strength", "lasts"), ("event",)),
    **dict.fromkeys(("view", "rounds"), ("converse",)),
    "worded": ("say", "converse"),
}


class Effect(Selection):
    """What it holds is done in the order of VERBS."""

    condition: Formula = Field("true", alias="if")
    pair: Literal["anyone", "friend"] | None = None
    group: Annotated[StrictInt, Field(ge=2, le=LARGEST_GROUP)] | None = None
    set: dict[str, Formula] = Field({}, max_length=MOST_ENTRIES)
    store: dict[Name, Formula] = Field({}, max_length=MOST_ENTRIES)
    pay: Formula | None = None
    payer: Formula = "outside"
    remember: Text | None = None
    whisper: Text | None = None
    goal: Text | None = None
    news: Text | None = None
    story: Name | None = None
    truth: StrictBool | None = None
    refutes: Name | None = None
    by: Formula | None = None
    belief: Annotated[StrictInt, Field(ge=0, le=100)] | None = None
    pull: Annotated[StrictInt, Field(ge=-100, le=100)] | None = None
    gathering: Time | None = None
    happen: Text | None = None
    effects: tuple[ListedEffect, ...] = Field((), max_length=4)
    event: str | None = None
    place: str | None = None
    tile: tuple[Small, Small] | None = None
    strength: Small = 100
    lasts: Length | None = None
    policies: dict[str, Small] = {}
    constants: dict[str, Plain] = {}
    ground: Ground | None = None
    build: Building | None = None
    demolish: str | None = None
    say: Text | None = None
    converse: Text | None = None
    view: Text | None = None
    rounds: Small = Field(1, ge=1, le=10)
    worded: Small = Field(3, le=100)
    ask: Name | None = None
    note: Text | None = None

    @model_validator(mode="after")
    def _details_have_their_verb(self) -> Self:
        for detail, verbs in _DETAILS.items():
            if detail in self.model_fields_set and self.model_fields_set.isdisjoint(verbs):
                raise ValueError(f"{detail} does nothing by itself. Add {' or '.join(verbs)}")
        draws_people = self.pull is not None or bool(self.gathering)
        if self.effects and (draws_people or (self.news and self.happen)):
            raise ValueError("effects go with news or with happen, and without a pull or a gathering")
        if self.happen and not self.effects:
            raise ValueError("happen needs effects, so that a run does not depend on a model's reading")
        if self.news and bool(self.place) != draws_people and not self.event:
            raise ValueError("news about a place needs both: a place, and a pull or a gathering")
        return self


Effects = Annotated[tuple[Effect, ...], BeforeValidator(_listed), Field(max_length=MOST_EFFECTS)]


class Event(Effect, Schedule):
    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.model_fields_set.isdisjoint(VERBS):
            raise ValueError(f"it does nothing. Add one of: {', '.join(VERBS)}")
        return self


class Option(Effect):
    text: Text
    weight: Formula = "1"
    value: float | None = None
    then: Effects = ()

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


def _sample(value: Any) -> Any:
    return custom_kinds.EVERYONE if value == "all" else value


class Asking(Selection, Schedule):
    condition: Formula = Field("true", alias="if")
    within: Length = "30m"
    sample: Annotated[StrictInt, BeforeValidator(_sample), Field(ge=0, le=custom_kinds.EVERYONE)] = 24
    situation: Texts = ()
    ending: Text | None = None
    background: Text | None = None
    facts: dict[Name, Annotated[dict[Text, Formula], _keyed(lambda word: "false"), Field(min_length=1)]] = {}
    pairs: tuple[tuple[Name, Name], ...] = ()
    options: Annotated[dict[Text, Option], _keyed(lambda word: word), Field(min_length=2, max_length=48)]
    then: Effects = ()
    by: Groupings = ()


class Survey(Asking):
    question: Text


class Role(Selection):
    profile: dict[str, Text] = {}
    memories: Texts = ()
    goal: Text | None = None


class ProfileField(Part):
    values: Annotated[
        dict[Text, Annotated[float, Field(gt=0, le=1e9)]],
        _keyed(lambda word: 1),
        Field(min_length=1, max_length=custom_kinds.MOST_WORDS),
    ]
    who: Formula = "true"
    households: StrictBool = False
    label: Text | None = None
    private: StrictBool = False
    reach: Reach = "instinct"


class Measure(Schedule):
    value: Formula
    who: Formula = "true"
    stat: Literal["mean", "sum", "median", "gini", "sd"] = "mean"
    by: Groupings = ()

    @model_validator(mode="before")
    @classmethod
    def _hourly(cls, value: Any) -> Any:
        value = {"value": value} if isinstance(value, str) else value
        return {"every": "1h"} | value if isinstance(value, dict) and "at" not in value else value


def _variable(value: Any) -> Any:
    if isinstance(value, list) and value and all(isinstance(word, str) for word in value):
        return value
    if isinstance(_plain(value), str):
        raise ValueError('give a starting number, or the words that it can hold, as in ["red", "blue"]')
    return value


def _town_work(value: Any) -> Any:
    if not isinstance(value, bool | list):
        raise ValueError(f'{value!r:.60} will not do. Use true, false, or a list such as ["believe", "talk"]')
    for name in value if isinstance(value, list) else ():
        if name not in [*(known := scope.everything()), *scope.SUCCESSORS]:
            raise ValueError(f"the town has no work called {name!r:.60}. {suggestion(str(name), known)}")
    return value


class Spec(Part):
    name: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]{0,59}$")] = "scenario"
    title: Text | None = None
    description: Paragraph = ""
    length: Length = "1d"
    residents: Annotated[StrictInt, Field(ge=1, le=1_000_000)] | None = None
    map: Text | None = None
    people: Text | None = None
    codebook: Text | None = None
    memory_mode: MemoryMode | None = None
    talk_mode: TalkMode | None = None
    town_thinks: Annotated[Any, AfterValidator(_town_work)] = None
    parameters: dict[Name, Plain] = Field({}, max_length=MOST_ENTRIES)
    constants: dict[str, Plain] = {}
    policies: dict[str, Small] = {}
    store: dict[Name, Plain] = Field({}, max_length=MOST_ENTRIES)
    fields: dict[Name, ProfileField] = Field({}, max_length=MOST_ENTRIES)
    roles: dict[Name, Role] = Field({}, max_length=MOST_ENTRIES)
    variables: dict[Name, Annotated[Any, AfterValidator(_variable)]] = Field({}, max_length=50)
    events: tuple[Event, ...] = Field((), max_length=MOST_EVENTS)
    decisions: dict[Name, Asking] = Field({}, max_length=custom_kinds.MOST_KINDS)
    surveys: dict[Name, Survey] = Field({}, max_length=custom_kinds.MOST_KINDS)
    measures: dict[Name, Measure] = Field({}, max_length=MOST_ENTRIES)

    @property
    def askings(self) -> dict[str, Asking]:
        return self.decisions | self.surveys

    def effects(self) -> list[tuple[Place, Effect]]:
        """All of them, each with its place in the file."""
        found: list[tuple[Place, Effect]] = [(("events", n), event) for n, event in enumerate(self.events)]
        for name, asking in self.askings.items():
            place = self.place_of(name)
            for key, option in asking.options.items():
                found.append(((*place, "options", key), option))
                found += [((*place, "options", key, "then", n), more) for n, more in enumerate(option.then)]
            found += [((*place, "then", number), more) for number, more in enumerate(asking.then)]
        return found

    def place_of(self, asking: str) -> tuple[str, str]:
        return "surveys" if asking in self.surveys else "decisions", asking

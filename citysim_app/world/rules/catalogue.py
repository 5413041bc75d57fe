"""What an entry of each catalogue in data/ holds, and the needs, traits and ages that entries name."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.rules.effect import MOST_EFFECTS, Effect
from citysim_app.world.rules.entry import Entry

Need = Literal["rest", "food", "company", "fun"]
Trait = Literal["sociable", "curious", "diligent", "anxious", "active"]
NEEDS: tuple[Need, ...] = get_args(Need)
TRAITS: tuple[Trait, ...] = get_args(Trait)
NEED_FULL = 6000  # 60 units a point, so that points an hour are whole units a minute
UNITS_PER_POINT = NEED_FULL // 100
EVERY_DAY, MONDAY_TO_FRIDAY = 0b1111111, 0b11111
TALKING_AGE, SCHOOL_AGE, TEENAGE = 4, 6, 13
ADULT_AGE = 18
RETIREMENT_AGE = 66
# Where a pastime is had, if not at a kind of place.
AT_HOME, AT_WORK, AT_A_FRIENDS, AT_AN_EVENT, AS_PROMISED = range(-6, -1)
VENUES = {
    "home": AT_HOME,
    "work": AT_WORK,
    "friend": AT_A_FRIENDS,
    "event": AT_AN_EVENT,
    "promise": AS_PROMISED,
}


def _minutes(value: Any) -> Any:
    if isinstance(value, str):
        hours, minutes = value.split(":")
        return int(hours) * HOUR + int(minutes)
    return value


TimeOfDay = Annotated[int, BeforeValidator(_minutes), Field(ge=0, le=DAY)]


class Pastime(Entry):
    activity: str
    at: str  # a place kind, or one of: home, work, friend, event, promise, errand, street
    option: str = ""
    doing: str
    memory: str = ""
    importance: int = 1
    minutes: tuple[int, int] = (DAY, DAY)
    gains: dict[Need, int] = Field(default_factory=dict)  # points an hour
    weight: int = 0  # 0: never offered as a free choice
    need: Need | None = None
    trait: Trait | None = None
    hours: tuple[int, int] = (0, 24)
    peak_hours: tuple[int, ...] = ()
    ages: tuple[int, int] = (0, 200)
    use: Literal["stand", "seat", "bed", "work"] = "seat"
    from_larder: bool = False
    dishes: tuple[str, ...] = Field((), max_length=100)  # one is served each time
    breakfasts: tuple[str, ...] = Field((), max_length=100)  # served in their place in the morning
    serving: str = ""  # as `doing`, with the {dish}

    def dish(self, number: int) -> str:
        """Counted from 1. Empty for any other number."""
        return dict(enumerate((*self.breakfasts, *self.dishes), 1)).get(number, "")


class PlaceKind(Entry):
    opens: TimeOfDay = 0
    closes: TimeOfDay = DAY
    days: int = Field(7, ge=1, le=7)  # counted from Monday
    shelter: bool = False
    closeness: int = 100  # how readily illness spreads there, in percent
    size: tuple[int, int] = (7, 6)  # of a new one, in tiles


class Job(Entry):
    title: str
    at: str
    starts: TimeOfDay
    minutes: int = 480
    lunch_minutes: int = 0
    pay: int = 100  # percent of the employer's ordinary wage
    skill: int = 0  # the least that it takes, out of 100


class Trade(Entry):
    at: str
    price_cents: int = Field(gt=0)
    supplies: int
    labour: int = Field(gt=0)
    food: bool = False
    larder: bool = False  # taken home, a meal a unit
    household_goods: bool = False  # what spare money is spent on
    most_a_visit: int = 0
    usual_demand: int = 0  # units a day for 100 residents; at the founding, outside orders take the rest
    smoke: int = 0  # foul air next door, at full output


class Season(Entry):
    sunrise: TimeOfDay
    sunset: TimeOfDay
    harvest_price_percent: int
    illness_percent: int
    weather: dict[str, int]  # odds


class Weather(Entry):
    outing_percent: int
    outdoors_percent: int


class Lever(Entry):
    label: str
    unit: str
    start: int
    least: int = 0
    most: int
    step: int = 1
    zero_is_off: bool = False


class Cause(Entry):
    demand: str  # completes "promising to"
    lever: str
    change: int


class Experience(Entry):
    text: str
    about: Literal["nothing", "dollars", "job", "demand", "way", "detail"] = "nothing"
    importance: int
    mood: str = ""
    topic: str = ""
    opinion: int = 0


class Past(Entry):
    """data/pasts.toml explains each field."""

    part: str
    importance: int = Field(ge=1, le=10)
    ages: tuple[int, int]
    native: bool | None = None
    at: str = ""
    text: str
    theirs: str = ""
    parent: str = ""
    child: str = ""


Percent = Annotated[int, Field(ge=0, le=100)]
# 100 leaves a thing as it is.
Factor = Annotated[int, Field(ge=0, le=1000)]
Sentence = Annotated[str, Field(min_length=1, max_length=300)]
LONGEST_EVENT_MINUTES = 365 * DAY


class EventKind(Entry):
    """Users add kinds of their own: docs/events.md explains each field."""

    key: str = Field(pattern=r"^[a-z][a-z0-9_]{0,29}$")
    label: str = Field(min_length=1, max_length=30)
    aim: Literal["place", "firm", "road", "town"]
    default_place: str = ""
    minutes: int = Field(gt=0, le=LONGEST_EVENT_MINUTES)
    news: Sentence
    seen: Sentence
    importance: int = Field(5, ge=1, le=10)
    sight_tiles: int = Field(0, ge=0, le=10_000)  # 0: noticed all over town
    topic: str = ""
    pull: int = Field(0, ge=-100, le=100)
    odds: Factor = 0  # for the storyteller
    seasons: tuple[str, ...] = ()

    shuts: Literal["nothing", "place", "area", "kinds", "outdoors"] = "nothing"
    shuts_kinds: tuple[str, ...] = ()
    reach_tiles: int = Field(0, ge=0, le=200)
    repair_minutes: int = Field(0, ge=0, le=LONGEST_EVENT_MINUTES)
    escape: str = Field("", max_length=300)  # what those who had to run remember; empty when they just leave
    pastime: str = ""  # what those who come do there
    draw: Factor = 0  # against 100 for carrying on
    scare: Factor = 0

    # While it lasts.
    weather: str = ""
    outing_percent: Factor = 100
    work_percent: Factor = 100
    orders_percent: Factor = 100
    supply_percent: Factor = 100
    supply_price_percent: Factor = 100
    contagion_percent: Factor = 100
    stall_price_percent: Factor = 0
    harm_points: Percent = 0

    # As it starts.
    ruins_percent: Percent = 0
    lays_off_percent: Percent = 0
    gift_cents: int = Field(0, ge=0, le=100_000_000)
    infects_per_thousand: Factor = 0
    newcomers_per_thousand: Factor = 0
    calls: Literal["nothing", "election", "protest"] = "nothing"
    effects: tuple[Effect, ...] = Field((), max_length=MOST_EFFECTS)
    injures_percent: Percent = 0
    spreads_percent: Percent = 0


class Topic(Entry):
    at: str = ""
    meaning: str = ""  # for the embedder, where the name alone is ambiguous
    grievance: bool = False  # moved by experience and talk; news is not filed under it
    from_age: int = TALKING_AGE  # younger residents have no opinion of it, and nobody raises it with them
    # Each completes "she thinks ...".
    praise: str = ""
    complaint: str = ""


class Favour(Entry):
    doing: str


class Aim(Entry):
    trait: Trait  # those who have more of it are likelier to start with this goal
    as_a_child: str = ""  # where the key would not suit one

    def at_age(self, age: int) -> str:
        return "" if age < TALKING_AGE else (age < TEENAGE and self.as_a_child) or self.key


class Mood(Entry):
    text: str
    points: int
    minutes: int

"""What is measured in each replay, and how each figure is put into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array
from citysim_app.world.core.clock import HOUR
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.population import Households, Residents
from citysim_app.world.views.town import Town

# Nothing that residents do is over sooner.
SAMPLE_MINUTES = 5
# `time` counts people, and adds up to hours. `flow` is a running total. `level` is read at one moment.
Shape = Literal["time", "flow", "level"]
HOURS = {
    "work": "Hours at work",
    "school": "Hours at school",
    "away": "Hours out of town",
    "protest": "Hours spent protesting",
    "help": "Hours spent helping",
    "watch": "Hours spent looking on",
}


class Look:
    """The town at one sample. What several measures need is worked out once."""

    def __init__(self, world: World, places: int, before: "Look | None") -> None:
        self.world, self.people, self.places = world, Residents(world), Places(world, slice(places))
        self.town, people = Town(world), self.people
        self.here, self.at = people.present.copy(), people.arrived_at
        self.at_home = self.here & (self.at == people.home)
        self.doing = np.bincount(
            people.pastime[self.here & ~people.travelling], minlength=len(world.rules.pastimes)
        )
        self.tills, self.closed_tick = self.places.takings_today_cents.copy(), self.town.last_day["tick"]
        self.visits, self.takings = np.zeros((2, places), np.int64)
        if before:
            at, was = self.at[: len(before.at)], before.at
            free = (self.here & ~self.at_home & (self.at != people.workplace))[: len(was)]
            came = at[free & (at != was) & (at != NOWHERE) & (at < places)]
            self.visits = before.visits + np.bincount(came, minlength=places)
            is_new_day = self.closed_tick > world.tick - SAMPLE_MINUTES
            self.takings = before.takings + self.tills - before.tills * (not is_new_day)

    @cached_property
    def moods(self) -> Array:
        return self.people.mood

    @cached_property
    def opinions(self) -> Array:
        held = self.people.has_opinion & self.here[:, None]
        return (self.people.opinions * held).sum(axis=0) / np.maximum(held.sum(axis=0), 1)


@dataclass(frozen=True)
class Measure:
    title: str
    shape: Shape
    read: Callable[[Look], float | np.number]
    least: float  # a smaller difference is not worth a line
    unit: Literal["", "$", "points"] = ""
    is_conduct: bool = False  # what people did, and not a figure of the town
    place: int | None = None
    resident: int | None = None
    # By resident, for a figure that counts people.
    whom: Callable[[World], Array] | None = None

    def total(self, samples: Array, moment: int) -> Array:
        """Samples are along the last axis."""
        if self.shape == "time":
            return samples[..., 1:].sum(axis=-1) * SAMPLE_MINUTES / HOUR
        return samples[..., -1] - samples[..., 0] if self.shape == "flow" else samples[..., moment]

    @property
    def in_cents(self) -> bool:
        """For a chart, which has whole numbers."""
        return self.unit == "$" and self.least < 1

    @property
    def chart_title(self) -> str:
        if self.shape == "time":
            return (
                self.title.replace("Hours spent", "People").replace("Hours", "People").replace("'s hours", "")
            )
        unit = ", cents" if self.in_cents else ", $" * (self.unit == "$")
        return self.title + " so far" * (self.shape == "flow") + unit

    def in_words(self, value: float) -> str:
        if self.unit == "$":
            return wording.money(round(value * 100) if self.shape == "level" else round(value) * 100)
        return f"{round(value):,}"


def _counted(title: str, whom: Callable[[World], Array], least: float) -> Measure:
    return Measure(title, "level", lambda look: np.count_nonzero(whom(look.world)), least, whom=whom)


def _marked(world: World, residents: Array) -> Array:
    return np.bincount(residents, minlength=world.population) > 0


def _plural(noun: str) -> str:
    return noun.removesuffix("y") + "ies" if noun.endswith("y") else f"{noun}s"


def _groups(world: World, named: Sequence[int]) -> list[tuple[str, Array]]:
    """The places that the story names, each alone, and the rest by kind."""
    places = Places(world)
    groups = [(places.name[place], np.array([place])) for place in named]
    for number, kind in enumerate(world.rules.place_kinds):
        every = np.flatnonzero((places.kind == number) & places.standing)
        rest, noun = np.setdiff1d(every, named), _plural(kind.key.replace("_", " "))
        if len(rest):
            many = f"the other {noun}" if len(rest) < len(every) else f"the {noun}"
            groups.append((places.name[rest[0]] if len(rest) == 1 else many, rest))
    return groups


def _of_places(world: World, name: str, group: Array) -> list[Measure]:
    places, trades = Places(world, group), world.rules.trade_columns
    of = partial(Measure, place=int(group[0]) if len(group) == 1 else None)
    visited = "others' homes" if len(group) > 1 and places.beds.all() else name
    found = [of(f"Visits to {visited}", "flow", lambda look: look.visits[group].sum(), 5, is_conduct=True)]
    if places.for_a_firm.any():
        found.append(of(f"Takings at {name}", "flow", lambda look: look.takings[group].sum() / 100, 40, "$"))
    if trades.larder[places.kind].any():
        found.append(
            of(f"Meals in stock at {name}", "level", lambda look: look.places.stock[group].sum(), 30)
        )
    if usual := places.price_cents.mean() / 100:
        title = f"Rent for a bed at {name}" if places.beds.any() else f"Prices at {name}"
        found.append(
            of(title, "level", lambda look: look.places.price_cents[group].mean() / 100, usual / 50, "$")
        )
    return found


def _of_resident(world: World, who: int) -> list[Measure]:
    name, of = wording.full_name(world, who), partial(Measure, resident=who)

    def savings(look: Look) -> float:
        return int(Residents(look.world, np.array([who])).savings_cents[0]) / 100 * look.here[who]

    return [
        of(f"{name}'s standing", "level", lambda look: look.people.standing[who], 4, "points"),
        of(f"{name}'s mood", "level", lambda look: look.moods[who], 12, "points"),
        of(
            f"{name}'s friends",
            "level",
            lambda look: Residents(look.world, slice(who, who + 1)).friend_count[0],
            2,
        ),
        of(f"{name}'s savings", "level", savings, 100, "$"),
        of(f"{name}'s hours at home", "time", lambda look: look.at_home[who], 3, is_conduct=True),
    ]


def _hours(world: World, activity: str, least: float) -> Measure:
    its = np.flatnonzero([entry.activity == activity for entry in world.rules.pastimes])
    return Measure(HOURS[activity], "time", lambda look: look.doing[its].sum(), least, is_conduct=True)


def _opinion(number: int, topic: str) -> Measure:
    return Measure(f"Opinion of {topic}", "level", lambda look: look.opinions[number], 3, "points")


def _savings(look: Look) -> float:
    heads = Households(look.world).head
    return int(Residents(look.world, heads[heads != NOBODY]).savings_cents.sum()) / 100


def _so_far(title: str, column: str) -> Measure:
    return Measure(title, "flow", lambda look: look.town.so_far(column) / 100, 200, "$")


def measures(world: World, places: Sequence[int], residents: Sequence[int]) -> list[Measure]:
    """With more for the places and residents that the story names."""
    hours = max(len(world.living) / 25, 2)
    return [
        *(_hours(world, activity, hours) for activity in HOURS),
        Measure(
            "Hours at home", "time", lambda look: np.count_nonzero(look.at_home), 3 * hours, is_conduct=True
        ),
        *(each for name, group in _groups(world, places) for each in _of_places(world, name, group)),
        *(each for who in residents for each in _of_resident(world, who)),
        *(_opinion(number, topic.key) for number, topic in enumerate(world.rules.topics)),
        _so_far("The town's output", "output_cents"),
        _so_far("Savings taken out of the bank", "withdrawals_cents"),
        Measure("Meals in larders", "level", lambda look: Households(look.world).meals.sum(), 50),
        Measure("Households' savings", "level", _savings, 500, "$"),
        Measure("The treasury", "level", lambda look: look.town.treasury_cents / 100, 200, "$"),
        Measure(
            "The town's mood",
            "level",
            lambda look: look.moods[look.here].sum() / max(look.here.sum(), 1),
            3,
            "points",
        ),
        _counted("People ill or hurt", lambda world: Residents(world).ill & Residents(world).present, 1),
        _counted("People out of work", lambda world: _marked(world, Town(world).unemployed), 1),
        _counted("People who have died", lambda world: Residents(world).died, 1),
        _counted("People living in town", lambda world: Residents(world).present, 1),
    ]

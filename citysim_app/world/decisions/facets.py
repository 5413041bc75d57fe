"""Facets of a situation: the features that instinct reads, and the words that tell a model the same thing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.residents import field_levels, fields, mood, needs
from citysim_app.world.rules.rulebook import ADULT_AGE, NEEDS, RETIREMENT_AGE, TRAITS, UNITS_PER_POINT, Need
from citysim_app.world.state.world import World

YOUNG_UNTIL = 32
TRAIT_WORDS = {
    "sociable": ("shy", "sociable"),
    "curious": ("practical", "curious"),
    "diligent": ("easygoing", "hard-working"),
    "anxious": ("calm", "anxious"),
    "active": ("home-loving", "energetic"),
}
BABY_WORDS = {
    "sociable": "smiley",
    "practical": "placid",
    "hard-working": "determined",
    "anxious": "fretful",
    "home-loving": "cuddly",
}
NOTICEABLE_MOOD = 10
FIELD_PREFIX = "field "


@dataclass(frozen=True)
class Facet:
    name: str
    # (world): a word for each value; an empty one means that there is nothing to say
    words: Callable[[World], tuple[str, ...]]
    # (world, residents, ticks, subjects): each resident's value. A pair has none of its own.
    measure: Callable[[World, Array, Array, Array], Array] | None
    # For a pair of others, their places among the kind's facets.
    pairs: tuple[int, int] | None = None


def paired(among: tuple[Facet, ...], first: int, second: int) -> Facet:
    """Lets instinct learn that one facet counts differently by another. It adds nothing to a prompt."""
    one, other = among[first], among[second]

    def words(world: World) -> tuple[str, ...]:
        return ("",) * (len(one.words(world)) * len(other.words(world)))

    return Facet(f"{one.name} and {other.name}", words, None, (first, second))


def _person(world: World, residents: Array, ticks: Array, subjects: Array) -> Array:
    stage = np.searchsorted([ADULT_AGE, YOUNG_UNTIL, RETIREMENT_AGE], world.people.age[residents], "right")
    return stage * 2 + world.people.female[residents]


def _trait(name: str, rank: int) -> Facet:
    def measure(world: World, residents: Array, ticks: Array, subjects: Array) -> Array:
        lean = world.people.traits[residents].astype(np.int64) - 50
        trait = np.argsort(-np.abs(lean), axis=1, kind="stable")[:, rank]
        return trait * 2 + (lean[np.arange(len(residents)), trait] > 0)

    return Facet(name, lambda world: tuple(word for trait in TRAITS for word in TRAIT_WORDS[trait]), measure)


def _feeling(need: Need, word: str, below: int) -> Facet:
    def measure(world: World, residents: Array, ticks: Array, subjects: Array) -> Array:
        return needs.level(world, residents, ticks, NEEDS.index(need)) < below * UNITS_PER_POINT

    return Facet(need, lambda world: ("", word), measure)


def _part_of_day(world: World, residents: Array, ticks: Array, subjects: Array) -> Array:
    return np.searchsorted([5, 12, 14, 18, 22], clock.minute_of_day(ticks) // clock.HOUR, "right") % 5


def _mood(world: World, residents: Array, ticks: Array, subjects: Array) -> Array:
    points = mood.points(world, residents)
    return (points >= NOTICEABLE_MOOD) + 2 * (points <= -NOTICEABLE_MOOD)


PERSON = Facet(
    "person",
    lambda world: ("boy", "girl", "young man", "young woman", "man", "woman", "old man", "old woman"),
    _person,
)
TRAIT, SECOND_TRAIT = _trait("trait", 0), _trait("second_trait", 1)
GOAL = Facet(
    "goal",
    lambda world: ("", *(aim.key for aim in world.rules.aims)),
    lambda world, residents, ticks, subjects: world.people.aim[residents] + 1,
)
TIME = Facet("time", lambda world: ("night", "morning", "lunchtime", "afternoon", "evening"), _part_of_day)
MOOD = Facet("mood", lambda world: ("", "in a good mood", "in a bad mood"), _mood)
FEELINGS = (
    _feeling("rest", "tired", 40),
    _feeling("food", "hungry", 55),
    _feeling("company", "lonely", 45),
    _feeling("fun", "bored", 45),
)
CHARACTER = (PERSON, TRAIT, SECOND_TRAIT)


def _of_a_field(world: World, field: int) -> Facet:
    def words(world: World) -> tuple[str, ...]:
        label = world.fields.label[field]
        return "", *(fields.sentence(label, text) for text in field_levels.texts_of(world, field))

    name = f"{FIELD_PREFIX}{world.fields.name[field]}"
    return Facet(name, words, lambda world, who, ticks, subjects: fields.levels(world, field, who))


def with_fields(world: World, facets: tuple[Facet, ...]) -> tuple[Facet, ...]:
    """All that instinct reads for a decision kind: its own facets, then this world's custom fields."""
    return *facets, *(_of_a_field(world, field) for field in field_levels.featured(world))


def measure(
    world: World, facets: tuple[Facet, ...], residents: Array, ticks: Array | int, subjects: Array
) -> Array:
    ticks = np.full(len(residents), ticks, np.int64)
    columns: list[Array] = []
    for facet in facets:
        if facet.pairs:
            first, second = facet.pairs
            size = len(facets[second].words(world))
            columns.append(columns[first].astype(np.int64) * size + columns[second])
        elif facet.measure:
            columns.append(facet.measure(world, residents, ticks, subjects))
    return np.stack(columns, axis=1, dtype=np.int64)


def in_words(world: World, facets: tuple[Facet, ...], values: tuple[int, ...]) -> dict[str, str]:
    return {facet.name: facet.words(world)[value] for facet, value in zip(facets, values, strict=False)}


def of_resident(world: World, resident: int) -> dict[str, str]:
    everything = (*CHARACTER, GOAL, TIME, MOOD, *FEELINGS)
    values = measure(world, everything, np.array([resident]), world.tick, np.zeros(1, np.int64))
    words = in_words(world, everything, tuple(values[0].tolist()))
    if words[GOAL.name]:
        words[GOAL.name] = world.rules.aims[world.people.aim[resident]].at_age(
            int(world.people.age[resident])
        )
    return words

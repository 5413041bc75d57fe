"""Facets of a situation: the features that instinct reads, and the words that tell a model the same thing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array, filled
from citysim_app.world.core.compiled import anywhere, for_each_apart
from citysim_app.world.residents import field_levels, fields, mood, needs
from citysim_app.world.rules.catalogue import ADULT_AGE, RETIREMENT_AGE, TRAITS, UNITS_PER_POINT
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
_TIRED_BELOW, _HUNGRY_BELOW, _LONELY_BELOW, _BORED_BELOW = 40, 55, 45, 45
_TRAIT_WORDS = tuple(word for trait in TRAITS for word in TRAIT_WORDS[trait])


@dataclass(frozen=True)
class Facet:
    name: str
    # (world): a word for each value; an empty one means that there is nothing to say
    words: Callable[[World], tuple[str, ...]]
    # (world, residents, ticks, subjects): each resident's value. A pair has none, nor has a common one.
    measure: Callable[[World, Array, Array, Array], Array] | None
    # For a pair of others, their places among the kind's facets.
    pairs: tuple[int, int] | None = None
    # Its place in what `_common` gives.
    common: int | None = None


def paired(among: tuple[Facet, ...], first: int, second: int) -> Facet:
    """Lets instinct learn that one facet counts differently by another. It adds nothing to a prompt."""
    one, other = among[first], among[second]

    def words(world: World) -> tuple[str, ...]:
        return ("",) * (len(one.words(world)) * len(other.words(world)))

    return Facet(f"{one.name} and {other.name}", words, None, (first, second))


@anywhere
def _most_marked(world: World, who: int, apart_from: int) -> int:
    """Twice the trait, plus 1 if they have more of it than most."""
    found, most = 0, -1
    for trait in range(world.people.traits.shape[1]):
        lean = world.people.traits[who, trait] - 50
        if abs(lean) > most and trait != apart_from:
            found, most = 2 * trait + (lean > 0), abs(lean)
    return found


@anywhere
def _lacks(world: World, who: int, tick: int, need: int, below: int) -> int:
    return int(needs.level(world, who, tick, need) < below * UNITS_PER_POINT)


@for_each_apart
def _common(world: World, who: int, tick: int) -> tuple[int, int, int, int, int, int, int, int, int, int]:
    age, hour, points = (
        world.people.age[who],
        clock.minute_of_day(tick) // clock.HOUR,
        mood.points(world, who),
    )
    stage, trait = (
        (age >= ADULT_AGE) + (age >= YOUNG_UNTIL) + (age >= RETIREMENT_AGE),
        _most_marked(world, who, -1),
    )
    return (
        stage * 2 + world.people.female[who],
        trait,
        _most_marked(world, who, trait // 2),
        world.people.aim[who] + 1,
        ((hour >= 5) + (hour >= 12) + (hour >= 14) + (hour >= 18)) * (hour < 22),
        (points >= NOTICEABLE_MOOD) + 2 * (points <= -NOTICEABLE_MOOD),
        _lacks(world, who, tick, needs.REST, _TIRED_BELOW),
        _lacks(world, who, tick, needs.FOOD, _HUNGRY_BELOW),
        _lacks(world, who, tick, needs.COMPANY, _LONELY_BELOW),
        _lacks(world, who, tick, needs.FUN, _BORED_BELOW),
    )


def _with_fixed_words(name: str, place: int, *words: str) -> Facet:
    return Facet(name, lambda world: words, None, common=place)


PERSON = _with_fixed_words(
    "person", 0, "boy", "girl", "young man", "young woman", "man", "woman", "old man", "old woman"
)
TRAIT = _with_fixed_words("trait", 1, *_TRAIT_WORDS)
SECOND_TRAIT = _with_fixed_words("second_trait", 2, *_TRAIT_WORDS)
GOAL = Facet("goal", lambda world: world.rules.goal_words, None, common=3)
TIME = _with_fixed_words("time", 4, "night", "morning", "lunchtime", "afternoon", "evening")
MOOD = _with_fixed_words("mood", 5, "", "in a good mood", "in a bad mood")
FEELINGS = (
    _with_fixed_words("rest", 6, "", "tired"),
    _with_fixed_words("food", 7, "", "hungry"),
    _with_fixed_words("company", 8, "", "lonely"),
    _with_fixed_words("fun", 9, "", "bored"),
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
    common, values = _common(world, residents, ticks), np.empty((len(facets), len(residents)), np.int64)
    for number, facet in enumerate(facets):
        if facet.measure:
            values[number] = facet.measure(world, residents, filled(len(residents), ticks), subjects)
        elif facet.pairs:
            first, second = facet.pairs
            values[number] = values[first] * len(facets[second].words(world)) + values[second]
        else:
            values[number] = common[facet.common]
    return values.T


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

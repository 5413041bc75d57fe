"""What residents look like: as they were born, except where the player has chosen."""

from collections.abc import Mapping

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.state.world import World

OPTIONS: dict[str, list[str]] = read_data("personas")["looks"]
FEATURES = tuple(OPTIONS)
GROWN_AT, GREY_AT = 14, 62
# Styles are short and then long, and colours young and then grey. The last outfits are cut for the grown.
SHORT_STYLES, LONG_STYLES, LONG_STYLES_OF_THE_OLD = 4, 4, 3
YOUNG_COLOURS, GREY_COLOURS = 5, 2
SKINS, OUTFITS, OUTFITS_OF_CHILDREN = 6, 20, 14


def natural(world: World, residents: Array, age: Array, female: Array, family_name: Array) -> Array:
    """[resident, feature]. A family has much the same skin."""
    own, old = world.draw_for_life("look", residents), age >= GREY_AT
    is_long = own // 1000 % 100 < np.where(female, 85, 6)
    styles = np.where(is_long, np.where(old, LONG_STYLES_OF_THE_OLD, LONG_STYLES), SHORT_STYLES)
    colours = np.where(old, GREY_COLOURS, YOUNG_COLOURS)
    skin = world.draw_for_life("skin", family_name) % SKINS
    hair, colour = own // colours % styles + is_long * SHORT_STYLES, own % colours + old * YOUNG_COLOURS
    outfit = own // 100_000 % np.where(age >= GROWN_AT, OUTFITS, OUTFITS_OF_CHILDREN)
    return np.stack([skin, hair, colour, outfit], axis=-1)


def of(world: World, residents: Array) -> Array:
    """[resident, feature], each the number of an option."""
    people = world.people
    born = natural(
        world, residents, people.age[residents], people.female[residents], people.family_name[residents]
    )
    return np.where(people.looks[residents] == NOTHING, born, people.looks[residents])


def in_words(numbers: Array) -> dict[str, str]:
    return {feature: OPTIONS[feature][number] for feature, number in zip(FEATURES, numbers, strict=True)}


def numbered(chosen: Mapping[str, str]) -> Array:
    """NOTHING for a feature that is left out or empty."""
    numbers = np.full(len(FEATURES), NOTHING)
    for feature, text in chosen.items():
        if feature not in OPTIONS:
            raise CitySimError(f"Looks have no {feature!r}. Choose among {', '.join(FEATURES)}.")
        if option := " ".join(text.lower().split()):
            if option not in OPTIONS[feature]:
                raise CitySimError(f"{text!r} will not do for {feature}. Use {', '.join(OPTIONS[feature])}.")
            numbers[FEATURES.index(feature)] = OPTIONS[feature].index(option)
    return numbers


def choose(world: World, resident: int, chosen: Mapping[str, str]) -> None:
    """An empty value gives a feature back to nature."""
    numbers, named = numbered(chosen), [feature in chosen for feature in FEATURES]
    world.people.looks[resident, named] = numbers[named]


def are_sound(world: World) -> bool:
    counts = [len(options) for options in OPTIONS.values()]
    return bool(((world.people.looks >= NOTHING) & (world.people.looks < counts)).all())

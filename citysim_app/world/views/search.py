"""Finding residents by name, trait, job, profile or what they know, and by comparing their numbers."""

import re
from collections.abc import Iterable

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.text import folded
from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import facets
from citysim_app.world.money import prices
from citysim_app.world.residents import field_levels, fields
from citysim_app.world.rules.catalogue import TRAITS
from citysim_app.world.state.world import World

FIELDS = ("name", "trait", "job", "knows", "profile")
_COMPARE = {
    ">=": np.greater_equal,
    "<=": np.less_equal,
    "!=": np.not_equal,
    "==": np.equal,
    ">": np.greater,
    "<": np.less,
    "=": np.equal,
}
_COMPARISON = re.compile(rf"(?<!\S)(\w+) ?:? ?({'|'.join(_COMPARE)}) ?(-?\d+(?:\.\d+)?)(?!\S)")


def _containing(texts: Iterable[str], word: str) -> Array:
    """With one more False, for the -1 that means none."""
    return np.array([word in folded(text) for text in texts] + [False])


def _matching(world: World, field: str, word: str) -> Array:
    people, everyone = world.people, np.arange(world.population)
    match field:
        case "name":
            names = _containing(world.names.text, word)
            return names[people.given_name] | names[people.family_name]
        case "trait":
            traits = facets.measure(
                world, (facets.TRAIT, facets.SECOND_TRAIT), everyone, world.tick, everyone
            )
            return _containing(facets.TRAIT.words(world), word)[traits].max(axis=1)
        case "job":
            return _containing([job.title for job in world.rules.jobs], word)[world.routines.job]
        case "knows":
            return _containing(world.stories.text, word)[world.knowledge.story].max(axis=1)
        case _:
            found = _containing([aim.key for aim in world.rules.aims], word)[people.aim]
            for custom in fields.listed(world):
                found |= _in_custom_field(world, custom.name, word)
            return found


def _in_custom_field(world: World, name: str, word: str) -> Array:
    codes, texts = fields.coded(world, name)
    return _containing(texts, word)[codes]


def _numbers(world: World, name: str, custom: dict[str, str]) -> Array:
    """NaN where a field has none."""
    own = {
        "age": world.people.age,
        "health": world.health.points,
        "standing": world.civics.standing,
        "skill": world.careers.skill // prices.SKILL_POINT,
        **dict(zip(TRAITS, world.people.traits.T, strict=True)),
    }
    if name in own:
        return own[name]
    if name in custom:
        codes, texts = fields.coded(world, custom[name])
        if not np.isnan(numbers := field_levels.as_numbers(np.array(texts, object))).all():
            return np.append(numbers, np.nan)[codes]
    raise CitySimError(
        f"{name!r} is not a number that residents have. Compare {', '.join(own)} or a field of numbers."
    )


def search(world: World, query: str) -> list[int]:
    """Every word and comparison must hold. `job:nurse` looks in one field; a plain word, in all.

    Case and accents are ignored. Those whose names match come first.
    """
    found, named = world.people.present.copy(), np.zeros(world.population, np.int64)
    custom = {folded(field.name).replace(" ", "_"): field.name for field in fields.listed(world)}
    query = " ".join(folded(query).split())
    for name, sign, number in (comparisons := _COMPARISON.findall(query)):
        values = _numbers(world, name, custom)
        found &= _COMPARE[sign](values, float(number)) & ~np.isnan(values)
    for term in _COMPARISON.sub("", query).split():
        field, _, word = term.rpartition(":")
        if comparisons and term == "and":
            continue
        if re.search("[<>=]", field or term) or (comparisons and term in ("or", "not")):
            raise CitySimError(f"Cannot search for {term!r}. Use words, and comparisons such as age > 60.")
        if not field or field in FIELDS:
            found &= np.any([_matching(world, name, word) for name in ([field] if field else FIELDS)], axis=0)
            named += _closeness_of_name(world, word) * (field in ("", "name"))
        elif field in custom:
            found &= _in_custom_field(world, custom[field], word)
        else:
            known = ", ".join([*FIELDS, *custom])
            raise CitySimError(f"Residents cannot be searched by {field!r}. Use {known}, or plain words.")
    residents = np.flatnonzero(found)
    return residents[np.argsort(-named[residents], kind="stable")].tolist()


def _closeness_of_name(world: World, word: str) -> Array:
    """2 for a whole given or family name, 1 for a part of one."""
    by_name = np.array([(word in text) + (word == text) for text in map(folded, world.names.text)])
    return np.maximum(by_name[world.people.given_name], by_name[world.people.family_name])

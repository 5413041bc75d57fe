"""Finding residents by name, trait, job, profile or what they know."""

from collections.abc import Iterable

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import facets
from citysim_app.world.residents import fields
from citysim_app.world.state.world import World

FIELDS = ("name", "trait", "job", "knows", "profile")


def _containing(texts: Iterable[str], word: str) -> Array:
    """With one more False, for the -1 that means none."""
    return np.array([word in text.casefold() for text in texts] + [False])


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


def search(world: World, query: str) -> list[int]:
    """Every word must match. `job:nurse` looks in one field; a plain word, in all."""
    found = world.people.present.copy()
    custom = {field.name.casefold().replace(" ", "_"): field.name for field in fields.listed(world)}
    for term in query.casefold().split():
        field, _, word = term.rpartition(":")
        if not field or field in FIELDS:
            found &= np.any([_matching(world, name, word) for name in ([field] if field else FIELDS)], axis=0)
        elif field in custom:
            found &= _in_custom_field(world, custom[field], word)
        else:
            known = ", ".join([*FIELDS, *custom])
            raise CitySimError(f"Residents cannot be searched by {field!r}. Use {known}, or plain words.")
    return np.flatnonzero(found).tolist()

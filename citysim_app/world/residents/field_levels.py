"""A custom field as a few levels, which instinct can learn from."""

import math
import re

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import contact_details
from citysim_app.world.state.world import World

MOST_FEATURES = 8
MOST_LEVELS, BANDS = 16, 4
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")


def as_numbers(texts: Array) -> Array:
    """NaN for a text that is not a plain number."""
    return np.array([float(text) if _NUMBER.fullmatch(text) else math.nan for text in texts], float)


def featured(world: World) -> list[int]:
    """The fields that instinct reads, in the order of their facets."""
    feature = world.fields.feature.tolist()
    return sorted((field for field, place in enumerate(feature) if place != NOTHING), key=feature.__getitem__)


def is_taught(world: World, field: int) -> bool:
    """An old world may have features that are not fit to be. Their rows stay, and are never used."""
    table = world.fields
    is_fit = table.in_prompts[field] and (table.asked_for[field] or not table.part[field])
    return bool(table.feature[field] != NOTHING and is_fit)


def _texts(world: World, field: int) -> list[str]:
    return world.field_levels.text[world.field_levels.field == field].tolist()


def texts_of(world: World, field: int) -> list[str]:
    """Each level, as a prompt may have it."""
    texts = _texts(world, field)
    if not is_taught(world, field):
        return [""] * len(texts)
    return texts if world.fields.asked_for[field] else [*map(contact_details.masked, texts)]


def can_teach(texts: Array, holders: Array) -> bool:
    """Not if it is free text, where hardly any two residents have the same."""
    if len(texts) <= MOST_LEVELS or not np.isnan(as_numbers(texts)).any():
        return True
    return bool(2 * np.sort(holders)[-MOST_LEVELS:].sum() >= holders.sum() >= 2 * len(texts))


def make_feature(world: World, field: int, texts: Array, holders: Array) -> None:
    """If there is room. `holders` counts the residents with each of the field's distinct `texts`."""
    table, taken = world.fields, len(featured(world))
    if table.feature[field] != NOTHING or taken == MOST_FEATURES or not can_teach(texts, holders):
        return
    _widen_policies(world, 0, 1)
    table.feature[field] = taken
    if len(texts) > MOST_LEVELS and not np.isnan(numbers := as_numbers(texts)).any():
        table.banded[field] = True
        _add(world, field, *_bands(texts, numbers, holders))


def levels_for(world: World, field: int, texts: Array, holders: Array) -> Array:
    """Each text's level. While there is room, the commonest new ones get their own."""
    if world.fields.feature[field] == NOTHING:
        return np.zeros(len(texts), np.uint8)
    if world.fields.banded[field]:
        highest = as_numbers(world.field_levels.highest[world.field_levels.field == field])
        numbers = as_numbers(texts)
        return np.where(np.isnan(numbers), 0, 1 + np.searchsorted(highest[:-1], numbers))
    known = _texts(world, field)
    new = [text for text in texts[np.argsort(-holders, kind="stable")] if text not in known]
    _add(world, field, new[: MOST_LEVELS - len(known)], "")
    levels = {text: level for level, text in enumerate(_texts(world, field), 1)}
    return np.array([levels.get(text, 0) for text in texts], np.uint8)


def _bands(texts: Array, numbers: Array, holders: Array) -> tuple[Array, Array]:
    """The middle and the highest value of each band. They hold about as many residents each."""
    everyone = np.repeat(order := np.argsort(numbers, kind="stable"), holders[order])
    highest = numbers[everyone[np.arange(1, BANDS + 1) * len(everyone) // BANDS - 1]]
    ends = np.unique(np.searchsorted(numbers[everyone], highest, "right"))
    return texts[everyone[(np.append(0, ends[:-1]) + ends) // 2]], texts[everyone[ends - 1]]


def _add(world: World, field: int, texts: Array | list[str], highest: Array | str) -> None:
    if len(texts):
        later = featured(world)[world.fields.feature[field] + 1 :]
        _widen_policies(world, sum(1 + len(_texts(world, other)) for other in later), len(texts))
        world.field_levels.append(len(texts), field=field, text=texts, highest=highest)


def _widen_policies(world: World, before_last: int, count: int) -> None:
    for kind in np.unique(world.instincts.kind).tolist():
        widen_policy(world, kind, before_last, count)


def feature_count(world: World) -> int:
    """How many of the last rows of every policy are those of fields."""
    return len(featured(world)) + len(world.field_levels)


def widen_policy(world: World, kind_id: int, before_last: int, count: int) -> None:
    """Make room in a fitted policy for new features, which count for nothing until it is fitted again."""
    table = world.instincts
    if count and len(rows := np.flatnonzero(table.kind == kind_id)):
        at = [rows[-1] + 1 - before_last] * count
        table.kind = np.insert(table.kind, at, kind_id)
        table.log_odds = np.insert(table.log_odds, at, 0, axis=0)

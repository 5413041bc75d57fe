"""The functions of formulas."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios.formulas.expressions import Value, Words, number, truth
from citysim_app.toml_files import suggestion
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import stories
from citysim_app.world.space import places
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.population import Knowledge, Residents
from citysim_app.world.views.search import search
from citysim_app.world.views.town import Town


class Sheet(Protocol):
    """What a function may ask of the columns that it is called on."""

    world: World

    @property
    def ids(self) -> Array: ...

    def for_each(self, values: Array) -> Array: ...

    def is_yet_to_be_built(self, place: str) -> bool: ...

    def lots(self, purpose: str) -> Array: ...

    def story(self, name: str) -> int: ...


def _word(value: Value, known: list[str] | None = None) -> str:
    if not isinstance(value, str):
        raise CitySimError("That function takes a name in single quotation marks, as in at('park').")
    if known is not None and value not in known:
        raise CitySimError(f"There is no {value!r}. {suggestion(value, known)}")
    return value


def _of_story(sheet: Sheet, name: Value, values: Array) -> Array:
    story = sheet.story(_word(name))
    return ((Knowledge(sheet.world).story == story) * values).max(axis=1) * (story != NOTHING)


def _belief(sheet: Sheet, name: Value) -> Array:
    return _of_story(sheet, name, Knowledge(sheet.world).belief)


def _knows(sheet: Sheet, name: Value) -> Array:
    return _of_story(sheet, name, np.asarray(1))


def _promised(sheet: Sheet, name: Value) -> Array:
    story = sheet.story(_word(name))
    return Residents(sheet.world).promised(story) & (story != NOTHING)


def _at(sheet: Sheet, name: Value) -> Array:
    world, word = sheet.world, _word(name)
    if word in world.rules.place_kind_ids:
        return np.isin(Residents(world).arrived_at, places.of_kind(world, word))
    # A place that has gone, or is yet to come, is empty.
    named = np.flatnonzero(Places(world).name == word)
    is_known = len(named) or sheet.is_yet_to_be_built(word)
    return np.isin(Residents(world).arrived_at, named if is_known else places.find(world, word))


def _opinion(sheet: Sheet, topic: Value) -> Array:
    ids = sheet.world.rules.topic_ids
    people, number = Residents(sheet.world), ids[_word(topic, list(ids))]
    return np.where(people.has_opinion[:, number], people.opinions[:, number], np.nan)


def _policy(sheet: Sheet, lever: Value) -> Array:
    ids = sheet.world.rules.lever_ids
    return np.asarray(Town(sheet.world).policies[ids[_word(lever, list(ids))]].value)


def _total(sheet: Sheet, value: Value, by: Value | None = None) -> Array:
    """Over everyone in town or, for each resident, over those with the same `by`."""
    values = np.nan_to_num(sheet.for_each(number(value))) * Residents(sheet.world).present
    if by is None:
        return values.sum()
    keys = sheet.for_each(by.codes if isinstance(by, Words) else number(by))
    groups = np.unique(keys, return_inverse=True)[1]
    return np.bincount(groups, values)[groups]


def _mean(sheet: Sheet, value: Value, by: Value | None = None) -> Array:
    return _total(sheet, value, by) / _total(sheet, ~np.isnan(number(value)), by)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "knows": _knows,
    "belief": _belief,
    "believes": lambda sheet, name: _belief(sheet, name) == stories.CERTAIN,
    "teller": lambda sheet, name: _of_story(sheet, name, Knowledge(sheet.world).heard_from + 1) - 1,
    "promised": _promised,
    "at": _at,
    "opinion": _opinion,
    "policy": _policy,
    "matches": lambda sheet, query: np.isin(sheet.ids, search(sheet.world, _word(query))),
    "random": lambda sheet, name="": sheet.lots(_word(name)),
    "sum": _total,
    "mean": _mean,
    "count": lambda sheet, value, by=None: _total(sheet, np.asarray(truth(value)), by),
    "min": lambda sheet, one, other: np.minimum(number(one), number(other)),
    "max": lambda sheet, one, other: np.maximum(number(one), number(other)),
    "abs": lambda sheet, value: np.abs(number(value)),
    "round": lambda sheet, value: np.rint(number(value)),
}

"""A world as columns that formulas can read, and the choosing of residents by them."""

import inspect
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios.formulas import expressions
from citysim_app.scenarios.formulas.columns import COLUMNS, town_figures
from citysim_app.scenarios.formulas.expressions import Value, Words
from citysim_app.scenarios.formulas.functions import FUNCTIONS
from citysim_app.scenarios.spec import Selection
from citysim_app.toml_files import suggestion
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import field_levels, fields
from citysim_app.world.staging import store, variables
from citysim_app.world.state.world import World
from citysim_app.world.views import staged
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Residents

PLACEHOLDER = re.compile(r"\{([a-z_][\w.]*)\}")
MOST_TEXTS = 500


def story_key(name: str) -> str:
    return f"$story {name}"


def formula_name(field: str) -> str:
    return field.replace(" ", "_")


@dataclass(eq=False)
class Sheet:
    """It keeps nothing, so it is never stale."""

    world: World
    parameters: Mapping[str, Any]
    stories: Collection[str]
    buildings: Collection[str]
    field_words: Mapping[str, tuple[str, ...]]
    start_tick: int

    def is_yet_to_be_built(self, place: str) -> bool:
        return place in self.buildings and place not in Places(self.world).name

    @property
    def ids(self) -> Array:
        return np.arange(self.world.population)

    def for_each(self, values: Array) -> Array:
        return np.broadcast_to(values, self.world.population)

    def lots(self, purpose: str) -> Array:
        return self.world.draw(f"scenario {purpose}", self.ids) % 2**52 / 2**52

    def story(self, name: str) -> int:
        """NOTHING until it has been told."""
        if store.text(self.world, story_key(name)) is None and name not in self.stories:
            raise CitySimError(f"No story is called {name!r}. {suggestion(name, sorted(self.stories))}")
        return self.story_if_told(name)

    def story_if_told(self, name: str) -> int:
        story = store.get(self.world, story_key(name))
        return int(story) if story in range(len(Stories(self.world))) else NOTHING

    def field_named(self, name: str) -> str | None:
        known = [*staged.field_names(self.world), *self.field_words]
        return next((field for field in known if formula_name(field) == name), None)

    def _field(self, field: str) -> Value:
        codes, texts = fields.coded(self.world, field)
        if declared := self.field_words.get(field):
            # Those that nobody happens to have can still be asked for.
            words = tuple(dict.fromkeys((*declared, *texts)))
            codes, texts = Words(codes, tuple(texts)).among(words), list(words)
        numbers = field_levels.as_numbers(np.array(texts, object))
        if texts and not np.isnan(numbers).any():
            return np.append(numbers, np.nan)[codes]
        return Words(codes, tuple(texts))

    def column(self, name: str) -> Value:
        world = self.world
        if (variable := variables.number(world, name)) != NOTHING:
            values, words = variables.read(world, variable), variables.words(world, variable)
            return Words(values.astype(np.int64), words) if words else values
        if name in COLUMNS:
            found = COLUMNS[name](world)
            return found if isinstance(found, Words) else np.asarray(found, float)
        if name == "minute":
            return np.asarray(world.tick - self.start_tick, float)
        value = self.parameters.get(name, store.get(world, name))
        if isinstance(value, str):
            return value
        if isinstance(value, int | float) and abs(value) < 1e300:
            return np.asarray(value, float)
        if field := self.field_named(name):
            return self._field(field)
        field_names = map(formula_name, staged.field_names(world))
        known = [*staged.variable_names(world), *field_names, *self.parameters, *COLUMNS]
        raise CitySimError(f"A formula knows no number or word called {name}. {suggestion(name, known)}")

    def of_town(self, name: str) -> Value:
        days = town_figures(self.world)
        if name not in days:
            raise CitySimError(f"The town has no figure {name}. {suggestion(name, list(days))}")
        return np.asarray(days[name], float)

    def call(self, name: str, arguments: list[Value]) -> Value:
        if name not in FUNCTIONS:
            raise CitySimError(f"There is no function {name}. {suggestion(name, list(FUNCTIONS))}")
        try:
            inspect.signature(FUNCTIONS[name]).bind(self, *arguments)
        except TypeError as error:
            raise CitySimError(
                f"{name}() cannot take {len(arguments)} values. See docs/scenarios.md."
            ) from error
        return np.asarray(FUNCTIONS[name](self, *arguments), float)

    def value(self, formula: str) -> Value:
        return expressions.evaluate(formula, self)

    def numbers(self, formula: str) -> Array:
        """By resident id. What is not a finite number counts as 0."""
        return self.for_each(np.nan_to_num(expressions.number(self.value(formula)), posinf=0, neginf=0))

    def holds(self, formula: str) -> Array:
        return self.for_each(expressions.truth(self.value(formula)))

    def words(self, formula: str) -> Words:
        found = expressions.as_words(self.value(formula))
        return Words(self.for_each(found.codes), found.words)

    def single(self, formula: str) -> float | str:
        value = self.value(formula)
        if not isinstance(value, str) and (value.codes if isinstance(value, Words) else value).ndim:
            raise CitySimError(
                f"{formula!r} has a value for each resident. Make it one, with count() or mean()."
            )
        if isinstance(value, Words):
            return str(value.texts())
        return value if isinstance(value, str) else float(np.nan_to_num(value, posinf=0, neginf=0))

    def select(self, selection: Selection, purpose: str, among: Array | None = None) -> Array:
        """Ids in order. Lots go by seed, tick and `purpose` alone, so that arms share them."""
        fits = Residents(self.world).present & self.holds(selection.who)
        who = np.flatnonzero(fits) if among is None else np.unique(among[fits[among]])
        if selection.count is None and selection.share is None:
            return who
        unit = Residents(self.world).household[who] if selection.households else who
        units, first = np.unique(unit, return_index=True)
        lots = self.world.draw(f"scenario {purpose}", units)
        order = np.lexsort((lots, -self.numbers(selection.top)[who[first]]))
        if selection.count is not None:
            wanted = self._single_number(selection.count)
        else:
            wanted = len(units) * self._single_number(selection.share or "1")
        return who[np.isin(unit, units[order[: round(min(max(wanted, 0), len(units)))]])]

    def _single_number(self, formula: str) -> float:
        value = self.single(formula)
        return float(expressions.number(value)) if isinstance(value, str) else value

    def filled(self, template: str, who: Array) -> dict[str, Array]:
        """Each text that the template gives, and for which of those residents."""
        parts = PLACEHOLDER.split(template)
        values = [self.value(name) for name in parts[1::2]]
        keys = [self.for_each(_sortable(value))[who] for value in values]
        _, first, kind = np.unique(
            np.stack([np.zeros(len(who)), *keys], axis=1), axis=0, return_index=True, return_inverse=True
        )
        if len(first) > MOST_TEXTS:
            raise CitySimError(
                f"{template!r} gives over {MOST_TEXTS} different texts. Name fewer things in it."
            )
        found: dict[str, Array] = {}
        for number, row in enumerate(first):
            parts[1::2] = [_text(value, key[row]) for value, key in zip(values, keys, strict=True)]
            text = "".join(parts)
            found[text] = np.append(found.get(text, who[:0]), who[kind.ravel() == number])
        return found


def _sortable(value: Value) -> Array:
    return np.nan_to_num(value) if isinstance(value, np.ndarray) else expressions.as_words(value).codes


def _text(value: Value, key: float) -> str:
    if isinstance(value, np.ndarray):
        return number_text(key)
    return (*expressions.as_words(value).words, "")[int(key)]


def number_text(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")

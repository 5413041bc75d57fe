"""A scenario's hold on a city: the plans stored in its world, and the commands given for them."""

import json
from collections.abc import Callable, Iterator, MutableMapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from citysim_app import toml_files
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.scenarios.formula_columns import Sheet
from citysim_app.scenarios.measuring import Figure
from citysim_app.scenarios.spec import Asking, Measure, Spec
from citysim_app.toml_files import Origin
from citysim_app.world.commands import Command
from citysim_app.world.commands.staging import Record, SetStore
from citysim_app.world.staging import store
from citysim_app.world.state.world import World
from citysim_app.world.views import staged

PLANS, MOST_PLANS = "$plans", 20
ScriptKind = Literal["none", "built-in", "own"]


class StoredPlan(BaseModel):
    start_tick: int
    script: ScriptKind  # only whether there is one: a save never holds code
    content: dict[str, Any]


@dataclass(frozen=True)
class Plan:
    """A scenario that has begun. Later ones add to the first, as an experiment's interventions do."""

    start_tick: int
    script: ScriptKind
    spec: Spec
    origin: Origin


@lru_cache(maxsize=8)
def _read(text: str) -> tuple[Plan, ...]:
    try:
        stored = TypeAdapter(list[StoredPlan]).validate_json(text)
    except ValidationError as error:
        raise CitySimError("This world's scenario cannot be read. Open an earlier copy.") from error
    specs = [toml_files.validate(Spec, plan.content, Origin("This world's scenario")) for plan in stored]
    return tuple(
        Plan(plan.start_tick, plan.script, spec, Origin(f"Scenario {spec.name}"))
        for plan, spec in zip(stored, specs, strict=True)
    )


def plans_of(world: World) -> tuple[Plan, ...]:
    text = store.text(world, PLANS) if PLANS in staged.store_keys(world) else None
    return _read(text) if text else ()


def entries_of(world: World) -> dict[str, Asking | Measure]:
    """All that gives readings, by name."""
    specs = [plan.spec for plan in plans_of(world)]
    return {name: entry for spec in specs for name, entry in (spec.askings | spec.measures).items()}


def sheet_of(world: World, plans: tuple[Plan, ...]) -> Sheet:
    specs = [plan.spec for plan in plans]
    words = {name: tuple(field.values) for spec in specs for name, field in spec.fields.items()}
    if roles := tuple(role for spec in specs for role in spec.roles):
        words["role"] = roles
    effects = [effect for spec in specs for _, effect in spec.effects()]
    return Sheet(
        world,
        {name: value for spec in specs for name, value in spec.parameters.items()},
        {effect.story for effect in effects if effect.story and (effect.news or effect.event)},
        {effect.build.name for effect in effects if effect.build and effect.build.name},
        words,
        plans[0].start_tick if plans else 0,
    )


class Context:
    def __init__(self, city: City) -> None:
        self.city = city
        self.before_next_command: Callable[[], None] | None = None
        self.on_figures: Callable[[list[Figure]], None] = lambda figures: None
        self._sheet: tuple[tuple[Plan, ...], Sheet] | None = None

    @property
    def world(self) -> World:
        return self.city.world

    @property
    def plans(self) -> tuple[Plan, ...]:
        return plans_of(self.world)

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None or self._sheet[0] is not self.plans or self._sheet[1].world is not self.world:
            self._sheet = self.plans, sheet_of(self.world, self.plans)
        return self._sheet[1]

    def do(self, command: Command) -> int | None:
        first, self.before_next_command = self.before_next_command, None
        if first:
            first()
        return self.city.do(command)

    def record(self, figures: list[Figure]) -> None:
        if figures:
            self.do(Record(readings=[figure[:3] for figure in figures]))
            self.on_figures(figures)

    def keep(self, key: str, value: Any) -> None:
        try:
            text = json.dumps(value, allow_nan=False, default=lambda array: array.tolist())
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise CitySimError(
                f"The value of {key!r} cannot be stored. Use finite numbers, texts, lists and dictionaries."
            ) from error
        if text != store.text(self.world, key):
            self.do(SetStore(key=key, text=text))


class Store(MutableMapping[str, Any]):
    """JSON values. What is read is a copy: assign it again to change it."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def __getitem__(self, key: str) -> Any:
        if key not in list(self):
            raise KeyError(key)
        return store.get(self._context.world, key)

    def __setitem__(self, key: str, value: Any) -> None:
        if not (isinstance(key, str) and key.isidentifier() and len(key) <= 100):
            raise CitySimError(f"{key!r} cannot be a key of the store. Use letters, digits and _.")
        self._context.keep(key, value)

    def __delitem__(self, key: str) -> None:
        self[key]
        self._context.do(SetStore(key=key))

    def __iter__(self) -> Iterator[str]:
        return iter([key for key in staged.store_keys(self._context.world) if not key.startswith("$")])

    def __len__(self) -> int:
        return len(list(iter(self)))

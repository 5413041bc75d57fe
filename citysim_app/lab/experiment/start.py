"""The world in which a run begins: new or forked, with its condition's settings in place."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from citysim_app import toml_files
from citysim_app.engine import provenance
from citysim_app.engine.city import City
from citysim_app.engine.settings import Budget
from citysim_app.errors import CitySimError
from citysim_app.files import sha256_of
from citysim_app.lab.experiment.spec import ExperimentFile, as_toml
from citysim_app.lab.experiment.sweep import SWEEP, Cell, Layer
from citysim_app.scenarios import Scenario, Stage, beginning, timing
from citysim_app.scenarios.context import Context, StoredPlan, plans_of
from citysim_app.scenarios.spec import Spec, Survey
from citysim_app.toml_files import Origin, Place
from citysim_app.world.commands import Reseed
from citysim_app.world.core import clock
from citysim_app.world.rules.constants import Constants

# These reach the world as a scenario of their own, on top of any other.
_PLAYED = ("policies", "events", "surveys", "measures")


@dataclass(frozen=True)
class _Within(Origin):
    """A part of a file, for code that takes it for the whole."""

    part: Place = ()

    def error(self, place: Place, problem: str) -> CitySimError:
        return super().error((*self.part, *place), problem)


def flattened(table: dict[str, Any], within: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        yield from flattened(value, (*within, key)) if isinstance(value, dict) else [((*within, key), value)]


def _within(place: Place, layer: dict[str, Any], key: str) -> Place:
    """A sweep's layer sets one thing, which has a line of its own."""
    return (*place, key, *layer[key]) if place == SWEEP and key in layer else (*place, key)


def _check_in_time(spec: Spec, origin: Origin, first_tick: int, minutes: int) -> None:
    """What never happens would be reported as having no effect."""
    events = dict(enumerate(spec.events))
    for table, entries in (("events", events), ("surveys", spec.surveys), ("measures", spec.measures)):
        for key, entry in entries.items():
            tick = timing.tick_of(entry.at or "0", first_tick)
            tick += timing.minutes(entry.within) if isinstance(entry, Survey) else 0
            if tick > first_tick + minutes:
                raise origin.error(
                    (table, key, "at"),
                    f"it is due on {clock.date_text(tick)}, and a run ends on "
                    f"{clock.date_text(first_tick + minutes)}. Choose an earlier time, or a longer `for`.",
                )


class Prepared(NamedTuple):
    city: City  # open
    minutes: int
    # Digests of the files and the saved state that it was made from, which are the same for every seed.
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Start:
    file: ExperimentFile
    number: int  # of the condition

    @property
    def cell(self) -> Cell:
        return self.file.cells[self.number]

    @property
    def name(self) -> str:
        return self.cell.name

    @property
    def _layers(self) -> list[Layer]:
        return [((), self.file.content), *self.cell.layers]

    def given(self, key: str) -> Any:
        return next((layer[key] for _, layer in reversed(self._layers) if key in layer), None)

    def merged(self, key: str) -> dict[str, Any]:
        return {name: value for _, layer in self._layers for name, value in layer.get(key, {}).items()}

    def place_of(self, key: str) -> Place:
        return next(((*place, key) for place, layer in reversed(self._layers) if key in layer), (key,))

    @property
    def budget(self) -> Budget:
        return Budget.model_validate(self.merged("budget"))

    @property
    def scenario_file(self) -> Path | None:
        """None for a built-in one."""
        name = self.given("scenario")
        return self.file.beside(name) if name and Path(name).suffix else None

    def scenario(self) -> Scenario | None:
        origin, parameters = self.file.origin, self.merged("parameters")
        if (name := self.given("scenario")) is None:
            if parameters:
                raise origin.error(self.place_of("parameters"), "only a scenario has them. Name one.")
            return None
        source = self.scenario_file or name
        with origin.at(*self.place_of("scenario")):
            found = Scenario.load(source)
        so_far: dict[str, Any] = {}
        for place, layer in self._layers:
            if "parameters" in layer:
                so_far |= layer["parameters"]
                with origin.at(*_within(place, layer, "parameters")):
                    found = Scenario.load(source, so_far)
        return found

    def prompts(self, of_the_world: str) -> str:
        """As overrides of the prompt file."""
        entries, text = dict(flattened(tomllib.loads(of_the_world))), of_the_world
        for place, layer in self._layers:
            if "prompts" in layer:
                entries |= flattened(layer["prompts"])
                text = "".join(
                    f"{'.'.join(map(as_toml, key))} = {as_toml(entries[key])}\n" for key in entries
                )
                with self.file.origin.at(*place, "prompts", embedded=True):
                    provenance.wording(text)
        return text

    def files_of(self, scenario: Scenario | None) -> list[Path]:
        """A script goes first."""
        named = [self.scenario_file, scenario.file, *scenario.inputs.values()] if scenario else []
        return [path for path in dict.fromkeys(named) if path]

    def _found(self, path: Path, seed: int, scenario: Scenario | None) -> City:
        origin = self.file.origin
        for place, layer in self._layers:
            with origin.at(*_within(place, layer, "constants")):
                Constants().changed(layer.get("constants", {}))
        with origin.at(*self.place_of("residents" if self.given("residents") else "scenario")):
            return (scenario or City).create(
                path, seed=seed, residents=self.given("residents"), constants=self.merged("constants")
            )

    def _fork(self, city: City, seed: int, scenario: Scenario | None) -> str:
        """Returns the hash of the state that is forked."""
        spec, origin = self.file.spec, self.file.origin
        if self.given("residents"):
            raise origin.error(self.place_of("residents"), "a saved world has its own. Remove this line.")
        if spec.branch is not None:
            with origin.at("branch"):
                city.switch_branch(spec.branch)
        if spec.tick is not None:
            with origin.at("tick"):
                city.rewind(spec.tick)
        forked = city.state_hash
        city.do(Reseed(luck=seed))
        if scenario:
            # If it is under way there, it is named only for its script.
            if scenario.name not in (plan.spec.name for plan in plans_of(city.world)):
                scenario.begin(city)
            elif self.merged("parameters"):
                problem = "the scenario has begun in that world, so they are settled. Use events instead."
                raise origin.error(self.place_of("parameters"), problem)
        return forked

    def _minutes(self, city: City) -> int:
        spec = self.file.spec
        left = timing.minutes(spec.length) if spec.length else Stage(city).minutes_left
        if spec.world and spec.length is None and self.given("scenario"):
            last = plans_of(city.world)[-1]
            left = max(last.start_tick + timing.minutes(last.spec.length) - city.tick, 0)
        if not left:
            problem = 'nothing says how long to run. Add a line such as for = "6h".'
            raise self.file.origin.error(("for",), problem)
        return left

    def _intervene(self, city: City, minutes: int) -> None:
        keys = (*_PLAYED, *["constants"] * bool(self.file.spec.world))
        for number, (place, layer) in enumerate(self._layers):
            if content := {key: layer[key] for key in keys if layer.get(key)}:
                content["name"] = (
                    f"sweep-{number}" if place == SWEEP else "condition" if place else "experiment"
                )
                origin = _Within(self.file.origin.name, self.file.origin.text, place)
                stored = StoredPlan(start_tick=city.tick, script="none", content=content)
                spec = toml_files.validate(Spec, content, origin)
                _check_in_time(spec, origin, city.tick, minutes)
                beginning.begin(Context(city), stored, spec, origin)

    def prepare(self, path: Path, seed: int) -> Prepared:
        scenario = self.scenario()
        if world := self.file.spec.world:
            with self.file.origin.at("world"), City.open(self.file.beside(world), read_only=True) as original:
                original.save_copy(path)
        city = City.open(path) if world else self._found(path, seed, scenario)
        try:
            sources = [sha256_of(file) for file in self.files_of(scenario) if file.is_file()]
            if world:
                sources.append(self._fork(city, seed, scenario))
            minutes = self._minutes(city)
            self._intervene(city, minutes)
            if (prompts := self.prompts(city.prompts)) != city.prompts:
                city.set_prompts(prompts)
        except BaseException:
            city.close(save=False)
            raise
        return Prepared(city, minutes, tuple(sources))

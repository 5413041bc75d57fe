"""A scenario as its author wrote it, ready to begin in a world."""

import copy
import re
import runpy
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self, cast

from citysim_app import toml_files
from citysim_app.engine.city import DEFAULT_SEED, City
from citysim_app.engine.stored_world import StrPath
from citysim_app.errors import CitySimError
from citysim_app.files import read_text
from citysim_app.scenarios import beginning, catalogue, own_code, timing
from citysim_app.scenarios.context import Context, ScriptKind, StoredPlan
from citysim_app.scenarios.parameters import resolved
from citysim_app.scenarios.spec import Spec
from citysim_app.scenarios.stage import Script
from citysim_app.toml_files import Origin
from citysim_app.world.commands import Command
from citysim_app.world.rules.constants import Constants
from citysim_app.world.state import snapshot
from citysim_app.world.state.world import World

MOST_CHARACTERS = 200_000
# The default town's feuds and secrets would be noise in a study's prompts.
USUAL_CONSTANTS = {"intrigues": 0, "drama_percent": 0}
Overrides = Mapping[str, object] | None


class _Understudy:
    """Stands in for a city, with a copy of its world and no file."""

    place = City.place

    def __init__(self, world: World) -> None:
        self.world = snapshot.copied(world)

    def do(self, command: Command) -> int | None:
        return command.apply(self.world)


class Scenario:
    """From TOML text, or from a dictionary of the same form. `parameters` override those that it declares."""

    def __init__(
        self,
        source: str | Mapping[str, Any],
        parameters: Overrides = None,
        *,
        script: Script | None = None,
        file: StrPath | None = None,
    ) -> None:
        self.source, self.script, self.file = source, script, Path(file) if file else None
        self._origin = Origin(str(file or "The scenario"), source if isinstance(source, str) else "")
        if len(self._origin.text) > MOST_CHARACTERS:
            raise CitySimError(f"{self._origin.name} is over {MOST_CHARACTERS:,} characters. Shorten it.")
        content = toml_files.parse(self._origin) if isinstance(source, str) else copy.deepcopy(dict(source))
        if self.file and "name" not in content:
            stem = self.file.stem.lower().replace("_", "-")
            content["name"] = re.sub(r"^[^a-z]+|[^a-z0-9-]", "", stem)[:60] or "scenario"
        self._content = resolved(content, parameters or {}, self._origin)
        self._spec = toml_files.validate(Spec, self._content, self._origin)

    @classmethod
    def load(
        cls, name_or_file: StrPath, parameters: Overrides = None, *, script: Script | None = None
    ) -> Self:
        """A built-in scenario, a TOML file, or a Python file. That is run, and has to set `scenario`."""
        name, path = str(name_or_file).lower().replace("_", "-"), Path(name_or_file)
        if name in catalogue.files():
            path, script = catalogue.files()[name], script or catalogue.script(name)
        elif not path.suffix and not path.is_file():
            advice = toml_files.suggestion(name, list(catalogue.files()))
            raise CitySimError(f"There is no built-in scenario or file {str(name_or_file)!r}. {advice}")
        text = read_text(path, MOST_CHARACTERS, "a scenario file")
        if not text.strip():
            raise CitySimError(f"{path} is empty. Start from one that `citysim scenario show NAME` prints.")
        if path.suffix.lower() != ".py":
            return cls(text, parameters, script=script, file=path)
        with own_code.blamed(str(path)):
            found = runpy.run_path(str(path)).get("scenario")
        if not isinstance(found, Scenario):
            raise CitySimError(
                f"{path} sets no scenario. End it with: scenario = Scenario(TOML, script=script)"
            )
        parameters = found.parameters | dict(parameters or {})
        loaded = cls(found.source, parameters, script=found.script, file=found.file or path)
        if loaded.script:
            catalogue.OWN_SCRIPTS[loaded.name] = loaded.script
        return loaded

    def __repr__(self) -> str:
        parameters = f"; parameters: {', '.join(self.parameters)}" * bool(self.parameters)
        return f"<Scenario {self.name}: {self._spec.length}{parameters}>"

    @staticmethod
    def built_in() -> list[str]:
        return list(catalogue.files())

    @property
    def name(self) -> str:
        return self._spec.name

    @property
    def title(self) -> str:
        return self._spec.title or self.name

    @property
    def description(self) -> str:
        return self._spec.description

    @property
    def minutes(self) -> int:
        """Its own length."""
        return timing.minutes(self._spec.length)

    @property
    def residents(self) -> int | None:
        return self._spec.residents

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self._spec.parameters)

    @property
    def inputs(self) -> dict[str, Path]:
        """The files that it names, as `map`, `people` and `codebook`. They are found from its own folder."""
        folder, spec = self.file.parent if self.file else Path(), self._spec
        named = {"map": spec.map, "people": spec.people, "codebook": spec.codebook}
        return {key: folder / name for key, name in named.items() if name}

    def create(
        self,
        path: StrPath,
        *,
        seed: int = DEFAULT_SEED,
        residents: int | None = None,
        map_file: StrPath | None = None,
        people_file: StrPath | None = None,
        codebook: StrPath | None = None,
        constants: Mapping[str, object] | None = None,
    ) -> City:
        """A new world, which has the scenario from tick 0 on. What is given here goes before the file."""
        spec, inputs = self._spec, self.inputs
        people = people_file or inputs.get("people")
        options: dict[str, Any] = {
            "residents": residents if residents is not None or people else spec.residents,
            "map_file": map_file or inputs.get("map"),
            "people_file": people,
            "codebook": codebook or (None if people_file else inputs.get("codebook")),
        }
        with self._origin.at("constants"):
            Constants().changed(spec.constants)
        given = dict(constants or {})
        city = City.create(
            path,
            seed=seed,
            constants=USUAL_CONSTANTS | spec.constants | given,
            **{name: value for name, value in options.items() if value is not None},
        )
        try:
            settled = {name: None for name in ("memory_mode", "talk_mode") if name in given}
            self._begin(city, spec.model_copy(update={"constants": {}} | settled))
            city.make_this_the_beginning()
        except BaseException:
            city.close(save=False)
            city.path.unlink()
            raise
        return city

    def begin(self, city: City) -> None:
        """In a world that exists, on top of any scenario that it has. Its times count from now.

        If any of it does not fit that world, nothing changes.
        """
        self._begin(cast(City, _Understudy(city.world)), self._spec)
        with city.together():
            self._begin(city, self._spec)

    def _begin(self, city: City, spec: Spec) -> None:
        is_built_in = self.script is catalogue.script(self.name)
        script: ScriptKind = "none" if self.script is None else "built-in" if is_built_in else "own"
        stored = StoredPlan(start_tick=city.world.tick, script=script, content=self._content)
        beginning.begin(Context(city), stored, spec, self._origin)

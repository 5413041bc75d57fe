"""What an experiment's file can hold. docs/experiments.md describes each field."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt, model_validator

from citysim_app import toml_files
from citysim_app.engine.settings import Budget
from citysim_app.errors import CitySimError
from citysim_app.files import read_text
from citysim_app.lab.experiment import sweep
from citysim_app.lab.experiment.sweep import MOST_CONDITIONS, SWEEP, Cell
from citysim_app.scenarios.spec import (
    Event,
    Length,
    Measure,
    Name,
    Paragraph,
    Part,
    Plain,
    Small,
    Survey,
    Text,
)
from citysim_app.toml_files import DEEPEST, Origin, Place
from citysim_app.world.founding.new_world import LARGEST_SEED

MOST_CHARACTERS, MOST_SEEDS, LONGEST_NAME = 200_000, 1000, 60
# What the report and the bundle call an experiment that was given as a text or a dictionary.
UNFILED = "experiment.toml"
BUILT_IN = Path(__file__).with_name("built_in")


def seed_list(value: Any) -> Any:
    if type(value) is int and 1 <= value <= MOST_SEEDS:
        return list(range(1, value + 1))
    if not (isinstance(value, list) and 1 <= len(value) <= MOST_SEEDS):
        raise ValueError(
            f"{value!r:.40} will not do. Give a number from 1 to {MOST_SEEDS}, or a list of seeds"
        )
    if any(value.count(seed) > 1 for seed in value):
        raise ValueError("a seed comes twice, and would count as two runs. Name each one once")
    return value


def _short(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise ValueError(f"it has {len(name)} characters. Shorten it to {LONGEST_NAME}")
    return name


Seed = Annotated[StrictInt, Field(ge=0, le=LARGEST_SEED)]
Names = Annotated[
    tuple[Text, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
FileName = Annotated[str, Field(min_length=1, max_length=1000, pattern=r"^[^\x00-\x1f]*$")]


class Setting(Part):
    """At the top of the file it holds for all conditions, and a condition's own goes before it."""

    scenario: FileName | None = None
    residents: Annotated[StrictInt, Field(ge=1, le=1_000_000)] | None = None
    model: FileName | None = None
    parameters: dict[Name, Plain] = Field(default_factory=dict)
    constants: dict[str, Plain] = Field(default_factory=dict)
    policies: dict[str, Small] = Field(default_factory=dict)
    prompts: dict[str, Any] = Field(default_factory=dict)
    budget: Budget = Budget()
    events: tuple[Event, ...] = ()
    surveys: dict[Name, Survey] = Field(default_factory=dict)
    measures: dict[Name, Measure] = Field(default_factory=dict)


class Condition(Setting):
    name: Annotated[Text, AfterValidator(_short)]


class Whole(Setting):
    title: Text | None = None
    question: Paragraph = ""
    world: FileName | None = None
    branch: Text | None = None
    tick: Annotated[StrictInt, Field(ge=0)] | None = None
    length: Length | None = Field(None, alias="for")
    seeds: Annotated[tuple[Seed, ...], BeforeValidator(seed_list)] = (1, 2, 3, 4, 5)
    no_model_control: StrictBool = False
    outcomes: Names = ()
    subgroups: Names = ()
    human: FileName | None = None
    keep_worlds: StrictBool = True
    conditions: tuple[Condition, ...] = Field((), max_length=MOST_CONDITIONS)
    sweep: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _has_conditions(cls, content: dict[str, Any]) -> dict[str, Any]:
        if not any(key.startswith(("condition", "swe")) and content[key] for key in content):
            raise ValueError(
                'it has no conditions. Add a line [[conditions]], and below it name = "baseline"; or a line '
                "[sweep], and below it a list such as policies.tax = [10, 30]"
            )
        if isinstance(content.get("conditions"), dict):
            raise ValueError(
                "begin each condition with [[conditions]], in double brackets, and give it a name"
            )
        return content


def as_toml(value: Any) -> str:
    """JSON's texts, numbers and lists are TOML's too."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_key(key)} = {as_toml(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def as_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else as_toml(key)


def _plain(value: Any, origin: Origin, place: Place = ()) -> Any:
    """As TOML would give it. Python's users also have paths, ranges, tuples and numpy's values."""
    if len(place) > DEEPEST:
        raise origin.error(place[:1], f"it nests more than {DEEPEST} levels deep. Flatten it.")
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        given = {str(key): inner for key, inner in value.items() if inner is not None}
        return {key: _plain(inner, origin, (*place, key)) for key, inner in given.items()}
    if isinstance(value, list | tuple | range) and len(value) <= MOST_CHARACTERS:
        return [_plain(inner, origin, (*place, number)) for number, inner in enumerate(value)]
    if isinstance(value, str | int | float | os.PathLike):
        return os.fspath(value) if isinstance(value, os.PathLike) else value
    advice = "Use a text, a number, True, False, a list or a dictionary; for a scenario, its file's name."
    raise origin.error(place, f"{value!r:.60} will not do. {advice}")


@dataclass(frozen=True)
class ExperimentFile:
    path: Path  # Other files are found from its folder.
    origin: Origin
    text: str
    content: dict[str, Any]  # as written, but for the other world
    spec: Whole
    cells: list[Cell]
    other_world: Path | None = None
    is_filed: bool = True

    @classmethod
    def load(cls, name_or_file: str) -> Self:
        """A file of that name goes before a built-in experiment."""
        path, known = Path(name_or_file), built_in()
        try:
            is_a_name = not path.suffix and not path.is_file()
        except OSError:
            is_a_name = False
        if is_a_name:
            if (name := name_or_file.lower().replace("_", "-")) not in known:
                advice = toml_files.suggestion(name, list(known)) if known else "Name a TOML file."
                raise CitySimError(f"There is no file or built-in experiment {name_or_file!r}. {advice}")
            path = known[name]
        origin = Origin(name_or_file, read_text(path, MOST_CHARACTERS, "an experiment's TOML file"))
        return cls._checked(path.absolute(), origin, origin.text, toml_files.parse(origin))

    @classmethod
    def given(cls, source: str | Mapping[str, Any]) -> Self:
        """TOML text, or a dictionary of the same form. Files are found from the current folder."""
        origin = Origin("The experiment", source if isinstance(source, str) else "")
        content = None if isinstance(source, str) else _plain(source, origin)
        text = origin.text + "".join(
            f"{as_key(key)} = {as_toml(value)}\n" for key, value in (content or {}).items()
        )
        if len(text) > MOST_CHARACTERS:
            raise CitySimError(f"{origin.name} is over {MOST_CHARACTERS:,} characters. Shorten it.")
        content = toml_files.parse(origin) if content is None else content
        return cls._checked(Path(UNFILED).absolute(), origin, text, content, is_filed=False)

    def forking(self, world: Path) -> Self:
        """That world goes before the file's."""
        content = {key: value for key, value in self.content.items() if key != "residents"}
        content["world"] = str(world.absolute())
        spec = toml_files.validate(Whole, content, self.origin)
        return replace(self, content=content, spec=spec, other_world=world)

    @classmethod
    def _checked(
        cls, path: Path, origin: Origin, text: str, content: dict[str, Any], is_filed: bool = True
    ) -> Self:
        spec, seen = toml_files.validate(Whole, content, origin), set[str]()
        for number, condition in enumerate(spec.conditions):
            if condition.name.casefold() in seen:
                raise origin.error(("conditions", number, "name"), "two conditions have it. Rename one.")
            seen.add(condition.name.casefold())
        names = [condition.name for condition in spec.conditions]
        cells = sweep.cells(spec.sweep, names, content.get("conditions", []), origin)
        for layer in (layer for cell in cells for place, layer in cell.layers if place == SWEEP):
            toml_files.validate(Setting, layer, origin, SWEEP)
        return cls(path, origin, text, content, spec, cells, is_filed=is_filed)

    def check_fork(self) -> None:
        """Not on reading, since the world may be named afterwards."""
        for key in ("tick", "branch"):
            if key in self.content and self.spec.world is None:
                raise self.origin.error((key,), 'it says where to fork a world. Add world = "FILE.city".')

    def beside(self, name: str) -> Path:
        return self.path.parent / name.replace("\\", "/")


def built_in() -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(BUILT_IN.glob("*.toml"))}

"""What an experiment's file can hold. docs/experiments.md describes each field."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt, model_validator

from citysim_app import toml_files
from citysim_app.engine.settings import Budget
from citysim_app.errors import CitySimError
from citysim_app.files import read_text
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
from citysim_app.toml_files import Origin
from citysim_app.world.founding.new_world import LARGEST_SEED

MOST_CHARACTERS, MOST_CONDITIONS, MOST_SEEDS, LONGEST_NAME = 200_000, 50, 1000, 60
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


class Experiment(Setting):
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
    conditions: tuple[Condition, ...] = Field(min_length=1, max_length=MOST_CONDITIONS)

    @model_validator(mode="before")
    @classmethod
    def _has_conditions(cls, content: dict[str, Any]) -> dict[str, Any]:
        if not any(key.startswith("condition") for key in content):
            raise ValueError(
                'it has no conditions. Add a line [[conditions]], and below it name = "baseline"'
            )
        if isinstance(content.get("conditions"), dict):
            raise ValueError(
                "begin each condition with [[conditions]], in double brackets, and give it a name"
            )
        return content


@dataclass(frozen=True)
class ExperimentFile:
    path: Path
    origin: Origin
    content: dict[str, Any]  # as written, but for the other world
    spec: Experiment
    other_world: Path | None = None

    @classmethod
    def load(cls, name_or_file: str, world: Path | None = None) -> Self:
        """A file of that name goes before a built-in experiment. `world` goes before the file's."""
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
        content = toml_files.parse(origin)
        if world:
            content.pop("residents", None)
            content["world"] = str(world.absolute())
        spec = toml_files.validate(Experiment, content, origin)
        file = cls(path.absolute(), origin, content, spec, world)
        file._check()
        return file

    def _check(self) -> None:
        spec, seen = self.spec, set[str]()
        for number, condition in enumerate(spec.conditions):
            if condition.name.casefold() in seen:
                raise self.origin.error(("conditions", number, "name"), "two conditions have it. Rename one.")
            seen.add(condition.name.casefold())
        for key in ("tick", "branch"):
            if key in self.content and spec.world is None:
                raise self.origin.error((key,), 'it says where to fork a world. Add world = "FILE.city".')

    def beside(self, name: str) -> Path:
        return self.path.parent / name.replace("\\", "/")


def built_in() -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(BUILT_IN.glob("*.toml"))}

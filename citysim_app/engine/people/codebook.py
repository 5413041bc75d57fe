"""The codebook: what a people file's columns and codes mean."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StringConstraints

from citysim_app import toml_files
from citysim_app.files import read_text
from citysim_app.world.commands.base import Text
from citysim_app.world.residents import fields
from citysim_app.world.rules.catalogue import Trait

MOST_CHARACTERS = 1_000_000

Meaning = Literal[
    "id",
    "name",
    "given_name",
    "family_name",
    "age",
    "sex",
    "married",
    "household",
    "job",
    "employment",
    "income",
    Trait,
    "survey_weight",
    "field",
    "nothing",
]
Code = Annotated[str, StringConstraints(strip_whitespace=True), Field(coerce_numbers_to_str=True)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ColumnEntry(_Part):
    means: Meaning | None = None
    title: Text | None = None
    labels: dict[Code, Text] = {}
    missing: tuple[Code, ...] = ()
    private: StrictBool = False
    reach: fields.Reach | None = None


class Codebook(_Part):
    weight: str | None = None
    household: str | None = None
    missing: tuple[Code, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None
    columns: dict[str, ColumnEntry] = {}


def read_codebook(path: Path) -> Codebook:
    return toml_files.read(Codebook, read_text(path, MOST_CHARACTERS, "a TOML codebook"), str(path))

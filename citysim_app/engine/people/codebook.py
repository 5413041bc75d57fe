"""The codebook: what a people file's columns and codes mean."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StringConstraints, ValidationError

from citysim_app.errors import CitySimError
from citysim_app.files import read_text
from citysim_app.world.commands.base import Text
from citysim_app.world.residents import fields
from citysim_app.world.rules.rulebook import Trait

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
    text = read_text(path, MOST_CHARACTERS, "a TOML codebook")
    try:
        return Codebook.model_validate(tomllib.loads(text))
    except ValidationError as error:
        first = error.errors()[0]
        known = ", ".join((ColumnEntry if len(first["loc"]) > 1 else Codebook).model_fields)
        advice = f"No such key. Use {known}" if first["type"] == "extra_forbidden" else first["msg"]
        raise CitySimError(f"{path}, {'.'.join(map(str, first['loc']))}: {advice}.") from error
    except (ValueError, RecursionError) as error:
        raise CitySimError(
            f"{path} is not valid TOML: {error}. See the example in docs/people.md."
        ) from error
    except CitySimError as error:
        raise CitySimError(f"{path}, in a label or title: {error}") from error

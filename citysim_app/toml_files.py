"""Reads a user's TOML into a pydantic model. An error names the file, the line, the field and the fix."""

import difflib
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from citysim_app.errors import CitySimError
from citysim_app.text import printable

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]
DEEPEST = 12
_HEADER = re.compile(r"\s*+(\[\[?)([\w.\"' -]++)\]\]?\s*+(#.*)?")
_KEY = re.compile(r"\s*+([\w.\"' -]++)\s*+=")
# An unclosed one matches too, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'(?s)"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+"
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}")
_FIXES = {
    "string_pattern_mismatch": "Use plain text on one line; in a name, a letter and then a-z, 0-9 or _",
    "tuple_type": 'Write a list, as in ["one", "another"]',
    "list_type": 'Write a list, as in ["one", "another"]',
    "dict_type": "Write a table, as in {key = value}",
    "model_type": "Write a table, as in {key = value}",
    "string_type": "Put it in quotation marks",
    "bool_type": "Use true or false",
    "int_type": "Use a whole number",
}


class PlacedError(CitySimError):
    """It says where already."""

    place: Place = ()
    problem = ""


@dataclass(frozen=True)
class Origin:
    """A file's name, and its text if that is at hand."""

    name: str
    text: str = ""

    def line_of(self, place: Place) -> int | None:
        """Of the field or else of the nearest table around it. tomllib keeps no positions."""
        lines, table, entries = dict[Place, int](), list[str | int](), Counter[Place]()
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := _HEADER.fullmatch(line):
                table, names = [], _names(header[2])
                for depth, name in enumerate(names, 1):
                    table.append(name)
                    entries[tuple(table)] += header[1] == "[[" and depth == len(names)
                    table += [count - 1] if (count := entries[tuple(table)]) else []
                found = table
            elif key := _KEY.match(line):
                found = [*table, *_names(key[1])]
            else:
                continue
            for depth in range(len(found[:DEEPEST])):
                lines.setdefault(tuple(found[: depth + 1]), number)
        return next((lines[place[:end]] for end in range(len(place), 0, -1) if place[:end] in lines), None)

    def error(self, place: Place, problem: str) -> CitySimError:
        line = self.line_of(place)
        field = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in place)[1:]
        where = ", ".join(filter(None, [self.name, f"line {line}" if line else "", _shown(field)]))
        error = PlacedError(f"{where}: {_shown(problem, 1000)}")
        error.place, error.problem = place, problem
        return error

    @contextmanager
    def at(self, *place: str | int, embedded: bool = False) -> Iterator[None]:
        """An `embedded` table is checked as if it were a file, but its mistakes are this file's."""
        try:
            yield
        except PlacedError as error:
            if embedded:
                raise self.error((*place, *error.place), error.problem) from error
            raise
        except CitySimError as error:
            raise self.error(place, str(error)) from error
        except ValidationError as error:
            raise self.error(place, _advice(error.errors()[0])) from error


def _shown(text: str, longest: int = 120) -> str:
    return printable(text[:longest], "?")


def _names(dotted: str) -> list[str]:
    return [name.strip(" \"'") for name in dotted.split(".")[:DEEPEST]]


def suggestion(name: str, known: Sequence[str]) -> str:
    for spelling in (name, name.lower()):
        if close := difflib.get_close_matches(spelling, known, 1):
            return f"Did you mean {close[0]}?"
    return f"Use one of: {', '.join(known[:80])}." if known else "None is declared."


def _depth(value: Any) -> int:
    level, depth = [value], 0
    while level := [
        inner
        for outer in level
        if isinstance(outer, dict | list)
        for inner in (outer.values() if isinstance(outer, dict) else outer)
    ]:
        depth += 1
    return depth


def is_text(given: str) -> bool:
    """Whether a Python user has given TOML, and not the name of a file."""
    return "\n" in given or ("=" in given and not given.lower().endswith(".toml"))


def parse(origin: Origin) -> dict[str, Any]:
    too_deep = CitySimError(f"{origin.name} nests more than {DEEPEST} levels deep. Flatten it.")
    # tomllib takes minutes over a key of many thousand parts.
    if _LONG_KEY.search(_STRING_OR_COMMENT.sub("_", origin.text)):
        raise too_deep
    try:
        content = tomllib.loads(origin.text)
    except ValueError as error:
        # As a repr, the line shows what is invisible in it, such as a no-break space.
        at = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = " in " + repr(origin.text.split("\n")[int(at[1]) - 1][:80]) if at else ""
        raise CitySimError(
            f"{origin.name} is not valid TOML: {_shown(str(error))}{line}. Correct it."
        ) from error
    except RecursionError as error:
        raise too_deep from error
    if _depth(content) > DEEPEST:
        raise too_deep
    return content


def _keys_at(annotation: Any, place: Place) -> list[str]:
    """The fields that a table in that place can have."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        if not place:
            return list(fields)
        return _keys_at(fields[place[0]].annotation, place[1:]) if place[0] in fields else []
    is_collection = getattr(annotation, "__origin__", None) in (dict, tuple, list)
    return [key for inner in get_args(annotation) for key in _keys_at(inner, place[is_collection:])]


def _advice(problem: Any) -> str:
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    if problem["type"] == "value_error":
        return message if message.endswith("?") else f"{message}."
    return f"{problem['input']!r:.60} will not do. {_FIXES.get(problem['type'], message)}."


def validate(model: type[Model], content: Any, origin: Origin, within: Place = ()) -> Model:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        # A misspelt field is also reported as a missing one, which helps less.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        place = tuple(step for step in problem["loc"] if step != "[key]")
        if problem["type"] == "extra_forbidden":
            advice = f"there is no such field. {suggestion(str(place[-1]), _keys_at(model, place[:-1]))}"
        elif problem["type"] == "missing":
            advice = f"it is missing. Add a line `{place[-1]} = ...`."
        else:
            advice = _advice(problem)
        raise origin.error(within + place, advice) from error
    except CitySimError as error:  # from a validator, which pydantic lets through without a place
        raise origin.error(within, str(error)) from error


def read(model: type[Model], text: str, name: str) -> Model:
    origin = Origin(name, text)
    return validate(model, parse(origin), origin)

"""Model calls and their labels as JSON Lines."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from citysim_app import outputs
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.files import read_text
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.labels import Call, Label

LONGEST_FILE = 200_000_000
EXAMPLE = (
    '{"prompt": "... So she decides to", "options": ["a", "b"], "answer": "a", "score": 1, "revision": "b"}'
)
UNLABELLED = {"score": None, "revision": None, "by": None, "judge": "", "family": ""}


class Exported(NamedTuple):
    lines: int
    labelled: int


class Imported(NamedTuple):
    labelled: int
    new: int  # the rest were there already, or would have replaced a person's
    unlabelled: int


def export_labels(city: City, path: Path, *, only_labelled: bool = False, force: bool = False) -> Exported:
    """Every answer on this branch, ready to be scored, and every label in the file."""
    calls = [] if only_labelled else city.answers.calls()
    rows = {call.key: call.model_dump() | UNLABELLED for call in calls}
    labels = city.answers.labels
    rows |= {label.key: label.model_dump() for label in labels}
    outputs.write({path: "".join(json.dumps(row) + "\n" for row in rows.values())}, force=force)
    return Exported(len(rows), len(labels))


def import_labels(city: City, path: Path) -> Imported:
    """All of the file or none of it. Lines with neither a score nor a revision are passed over."""
    text = read_text(path, LONGEST_FILE, "a JSON Lines file from `citysim labels export`")
    reader, labels, unlabelled = _Reader(city), [], 0
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip() and (label := reader.read(line)):
                labels.append(label)
            else:
                unlabelled += bool(line.strip())
        except (ValueError, RecursionError) as error:
            raise CitySimError(
                f"{path}, line {number}: {_problem(error)}. A whole line is {EXAMPLE}"
            ) from error
    return Imported(len(labels), len(city.answers.add_labels(labels)), unlabelled)


def _problem(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return ": ".join([*map(str, first["loc"]), first["msg"].removeprefix("Value error, ")])
    return f"it is not JSON ({error.msg})" if isinstance(error, json.JSONDecodeError) else str(error)


class _Reader:
    def __init__(self, city: City) -> None:
        self._city, self._frames = city, templates.load(city.prompts)
        self._calls: dict[int | None, Call] | None = None

    def read(self, line: str) -> Label | None:
        row = json.loads(line)
        if not isinstance(row, dict):
            raise ValueError("it is not a JSON object")
        # Spreadsheets turn what is missing into empty text.
        row = {key: value for key, value in row.items() if value is not None and (value or key != "revision")}
        if row.get("score") == "":
            del row["score"]
        if isinstance(row.get("score"), bool):
            raise ValueError("score: it must be a whole number from 1 to 5")
        if "prompt" not in row:
            row = self._logged(row.get("id")) | row
        if "score" not in row and "revision" not in row:
            return None
        if isinstance(row.get("revision"), str):
            row["revision"] = row["revision"].strip()
        label = Label.model_validate_json(json.dumps(row))
        if label.options and "prefix" not in row:
            ending = self._frames.decision.ending
            endings = [templates.fill(ending, {"they": they}) for they in ("she", "he")]
            neutral = label.neutral_prompt or next(filter(label.prompt.endswith, endings), endings[0])
            framing = {"prefix": self._frames.decision_prefix, "neutral_prompt": neutral}
            return label.model_copy(update=framing)
        return label

    def _logged(self, number: object) -> dict[str, Any]:
        if self._calls is None:
            self._calls = {call.id: call for call in reversed(self._city.answers.calls())}
        if not isinstance(number, int) or number not in self._calls:
            raise ValueError("it has no `prompt`, and no `id` of an answer on this branch")
        return self._calls[number].model_dump()

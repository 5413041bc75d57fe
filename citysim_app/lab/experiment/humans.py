"""Results from real people, to set beside an experiment's."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from citysim_app.engine.sheets import read_sheet
from citysim_app.errors import CitySimError

NEEDED = ("condition", "measure", "value")
MOST_ROWS, MOST_NAMES_SHOWN = 1000, 60


@dataclass(frozen=True)
class Human:
    condition: str
    measure: str
    value: float
    low: float = math.nan
    high: float = math.nan
    source: str = ""
    row: int = 0  # One row can be of several conditions of a sweep.


def read_humans(
    path: Path, conditions: Mapping[str, Sequence[str]], measures: Collection[str] | None
) -> list[Human]:
    """`conditions` has those that each name stands for. Without `measures`, any will do.

    The share that gives some answer is named as `measure: answer`.
    """
    sheet = read_sheet(path, expected=set(NEEDED))
    if missing := [name for name in NEEDED if name not in sheet.keys]:
        raise CitySimError(
            f"{path} has no column {missing[0]}. Give it {', '.join(NEEDED)}, and perhaps low, high and "
            "source."
        )
    if not 0 < len(sheet.lines) <= MOST_ROWS:
        raise CitySimError(f"{path} has {len(sheet.lines):,} results. Give 1 to {MOST_ROWS:,}, one a row.")

    def texts(name: str) -> list[str]:
        return sheet.columns[sheet.keys.index(name)] if name in sheet.keys else [""] * len(sheet.lines)

    def refusal(row: int, name: str, complaint: str) -> CitySimError:
        return CitySimError(f"{sheet.where(row, sheet.keys.index(name))}: {complaint}")

    def numbers(name: str) -> list[float]:
        if not any(texts(name)):
            return [math.nan] * len(sheet.lines)
        plain = sheet.numbers(sheet.keys.index(name))
        if plain is None or any("%" in text for text in texts(name)):
            odd = (row for row, text in enumerate(texts(name)) if text.strip("0123456789+-.,eE "))
            row = next(odd, 0)
            advice = "Write a plain number in the measure's own unit, such as 0.35 for a share."
            raise refusal(row, name, f"{texts(name)[row]!r} will not do. {advice}")
        return [float(text or "nan") for text in plain]

    def known(row: int, name: str, names: Collection[str], text: str) -> str:
        for one in sorted(names, key=lambda one: one != text):
            if one.casefold() == text.casefold():
                return one
        choices = ("; " if any("," in one for one in names) else ", ").join([*names][:MOST_NAMES_SHOWN])
        raise refusal(row, name, f"there is no {name} {text!r}. Choose from: {choices}.")

    found: dict[tuple[str, str], Human] = {}
    columns = *map(texts, ("condition", "measure", "source")), *map(numbers, ("value", "low", "high"))
    for row, (condition, measure, source, value, low, high) in enumerate(zip(*columns, strict=True)):
        whole, colon, group = measure.partition(": ")
        meant = conditions[known(row, "condition", conditions, condition)]
        measure = known(row, "measure", measures or [whole], whole) + colon + group
        if not math.isfinite(value):
            raise refusal(row, "value", "it is empty. Give a number, or remove the row.")
        if not (math.isnan(low) and math.isnan(high)) and not low <= value <= high:
            raise refusal(
                row, "value", "low and high do not lie on either side of it. Give both, or neither."
            )
        for one in meant:
            if (one, measure) in found:
                raise refusal(row, "measure", f"{one} has a result for {measure} already. Keep one of them.")
            found[one, measure] = Human(one, measure, value, low, high, source, row)
    return list(found.values())

"""Measures and the answers to surveys, for everyone and by subgroup."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios.formula_columns import Sheet, number_text
from citysim_app.scenarios.formulas.expressions import Words, as_words
from citysim_app.scenarios.spec import Asking, Measure
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import fields
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents
from citysim_app.world.views.staged import Measured, Readings

EVERYONE, MOST_GROUPS, LONGEST_LABEL = "all", 64, 200
Row = tuple[str, str, float]


class Reading(NamedTuple):
    tick: int
    measure: str
    group: str  # `all`, or as in `role=seeker`
    value: float


def recorded(world: World) -> list[Reading]:
    table, series = Readings(world), Measured(world)
    columns = table.tick, series.measure[table.series], series.group[table.series], table.value
    return list(map(Reading, *(column.tolist() for column in columns)))


def subgroups(sheet: Sheet, formula: str) -> Words:
    value = sheet.value(formula)
    if isinstance(value, np.ndarray) and (field := sheet.field_named(formula)):
        codes, names = fields.groups(sheet.world, field)
        found = Words(codes, tuple(names))
    elif isinstance(value, np.ndarray):
        distinct, codes = np.unique(np.nan_to_num(sheet.for_each(value)), return_inverse=True)
        found = Words(codes, tuple(map(number_text, distinct[: MOST_GROUPS + 1])))
    else:
        found = sheet.words(formula)
    if len(found.words) > MOST_GROUPS:
        raise CitySimError(f"{formula!r} has over {MOST_GROUPS} values. Use fewer, as in age // 10 * 10.")
    return found


def _statistic(stat: str, values: Array, weights: Array) -> float:
    if stat == "sum":
        return float(values.sum())
    if not weights.sum():
        return np.nan
    mean = np.average(values, weights=weights)
    if stat == "mean":
        return float(mean)
    if stat == "sd":
        return float(np.sqrt(np.average((values - mean) ** 2, weights=weights)))
    order = np.argsort(values, kind="stable")
    values, weights = values[order], weights[order] / weights.sum()
    if stat == "median":
        return float(values[np.searchsorted(np.cumsum(weights), [0.5 - 1e-12, 0.5 + 1e-12])].mean())
    spread = (weights * values * (2 * np.cumsum(weights) - weights - 1)).sum()
    return float(spread / mean) if mean > 0 else np.nan


def summed_up(
    sheet: Sheet, columns: dict[str, Array], by: Sequence[str], stat: str = "mean", times: Array | int = 1
) -> list[Row]:
    """Columns are by resident id, with NaN for those who do not count. Each counts so many `times`."""
    weights, rows = fields.survey_weights(sheet.world) * times, []
    for group, members in _groups(sheet, by):
        for name, values in columns.items():
            counted = members & np.isfinite(values)
            value = _statistic(stat, values[counted], weights[counted])
            if np.isfinite(value):
                rows.append((name[:LONGEST_LABEL], group[:LONGEST_LABEL], value))
    return rows


def _groups(sheet: Sheet, by: Sequence[str]) -> Iterator[tuple[str, Array]]:
    yield EVERYONE, sheet.for_each(np.asarray(True))
    for formula in by:
        codes, words = subgroups(sheet, formula)
        for code, word in enumerate(words):
            yield f"{' '.join(formula.split())}={word}", codes == code


def _shares(name: str, found: Words, counted: Array) -> dict[str, Array]:
    if len(found.words) > MOST_GROUPS:
        raise CitySimError(f"{name} can be over {MOST_GROUPS} words. Compare it with one of them.")
    counted = counted & (found.codes != NOTHING)
    return {
        f"{name}: {word}": np.where(counted, found.codes == code, np.nan)
        for code, word in enumerate(found.words)
    }


def values_of(sheet: Sheet, name: str, measure: Measure) -> dict[str, Array]:
    """By resident id or, for a figure of the whole town, a single number. Words give a column each."""
    value, counted = sheet.value(measure.value), Residents(sheet.world).present & sheet.holds(measure.who)
    if not isinstance(value, np.ndarray):
        return _shares(name, as_words(value), counted)
    return {name: np.where(counted, value, np.nan) if value.ndim else value}


def measured(sheet: Sheet, name: str, measure: Measure) -> list[Row]:
    columns = values_of(sheet, name, measure)
    if name in columns and not columns[name].ndim:
        return [(name, EVERYONE, float(columns[name]))] if np.isfinite(columns[name]) else []
    return summed_up(sheet, columns, measure.by, measure.stat)


def answers(sheet: Sheet, name: str, asking: Asking, counted: Array) -> dict[str, Array]:
    """Who took each option when last asked, and its value if options have one."""
    found = sheet.words(name)
    return _answers(name, asking, Words(np.where(counted, found.codes, NOTHING), found.words))


def tallied(sheet: Sheet, name: str, asking: Asking, who: Array, found: Words) -> list[Row]:
    """Over all of those choices, of which a resident may have made several."""
    population, means = sheet.world.population, {}
    for label, values in _answers(name, asking, found).items():
        known = ~np.isnan(values)
        sums = np.bincount(who[known], values[known], population)
        with np.errstate(invalid="ignore"):
            means[label] = sums / np.bincount(who[known], minlength=population)
    return summed_up(sheet, means, asking.by, times=np.bincount(who, minlength=population))


def _answers(name: str, asking: Asking, found: Words) -> dict[str, Array]:
    counted = found.codes != NOTHING
    columns, worth = _shares(name, found, counted), [option.value for option in asking.options.values()]
    if any(value is not None for value in worth):
        values = np.array([*worth, None], float).take(found.codes, mode="wrap")
        columns = {name: np.where(counted, values, np.nan)} | columns
    return columns

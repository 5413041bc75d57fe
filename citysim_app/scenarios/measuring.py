"""Measures and the answers to surveys, for everyone and by subgroup."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios.formula_columns import Sheet, number_text
from citysim_app.scenarios.formulas.expressions import Words
from citysim_app.scenarios.spec import Asking, Measure
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import fields
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents
from citysim_app.world.views.staged import Measured, Readings

EVERYONE, MOST_GROUPS, LONGEST_LABEL = "all", 64, 200
# Follows a decision's name, for the share of its choices that no model had a part in.
BY_HABIT = " (by habit)"


class Reading(NamedTuple):
    tick: int
    measure: str
    group: str  # `all`, or as in `role=seeker`
    value: float


class Figure(NamedTuple):
    """A reading as it is taken, when it is still known whom it is of."""

    measure: str
    group: str
    value: float
    # By resident id: who is in the group, and the values, with NaN for those who do not count.
    # A figure of the whole town, or a script's, has neither.
    taken_of: tuple[Array, Array] | None = None


def recorded(world: World) -> list[Reading]:
    table, series = Readings(world), Measured(world)
    columns = table.tick, series.measure[table.series], series.group[table.series], table.value
    return list(map(Reading, *(column.tolist() for column in columns)))


def _whole_names(world: World, counted: Array) -> Words:
    """Each person apart, even from a namesake."""
    who = np.flatnonzero(counted)[: MOST_GROUPS + 1]
    names, codes = [wording.full_name(world, one) for one in who.tolist()], np.full(len(counted), NOTHING)
    codes[who] = range(len(who))
    pairs = zip(names, who.tolist(), strict=True)
    return Words(codes, tuple(name + f" ({one})" * (names.count(name) > 1) for name, one in pairs))


def _number_groups(values: Array, counted: Array) -> Words:
    """Numbers that are written alike are one group, and those who have none are in no group."""
    known, codes = counted & np.isfinite(values), np.full(len(counted), NOTHING)
    distinct, codes[known] = np.unique(values[known].round(2) + 0, return_inverse=True)
    return Words(codes, tuple(map(number_text, distinct[: MOST_GROUPS + 1])))


def subgroups(sheet: Sheet, formula: str, counted: Array) -> Words:
    """Those that occur among the residents who are `counted`."""
    value = sheet.value(formula)
    if formula.strip() == "name":
        found = _whole_names(sheet.world, counted)
    elif not isinstance(value, np.ndarray):
        found = sheet.words(formula).held_by(counted)
    elif field := sheet.field_named(formula):
        codes, names = fields.groups(sheet.world, field)
        found = Words(codes, tuple(names)).held_by(counted)
    else:
        found = _number_groups(sheet.for_each(value), counted)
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
) -> list[Figure]:
    """Columns are by resident id, with NaN for those who do not count. Each counts so many `times`."""
    weights, figures = fields.survey_weights(sheet.world) * times, []
    known = {name: np.isfinite(values) for name, values in columns.items()}
    anyone = np.any([np.zeros(len(weights), bool), *known.values()], axis=0)
    for group, members in _groups(sheet, by, anyone):
        for name, values in columns.items():
            counted = members & known[name]
            value = _statistic(stat, values[counted], weights[counted])
            if np.isfinite(value):
                labels = name[:LONGEST_LABEL], group[:LONGEST_LABEL]
                figures.append(Figure(*labels, value, (members, values)))
    return figures


def _groups(sheet: Sheet, by: Sequence[str], counted: Array) -> Iterator[tuple[str, Array]]:
    yield EVERYONE, counted
    for formula in by:
        codes, words = subgroups(sheet, formula, counted)
        for code, word in enumerate(words):
            yield f"{' '.join(formula.split())}={word}", codes == code


def parts_of(label: str, by: Sequence[str]) -> tuple[str, str] | None:
    """A group's formula and its word, if it is one of those formulas'. Either can hold a sign of equality."""
    formulas = [one for formula in by if label.startswith(f"{(one := ' '.join(formula.split()))}=")]
    return (longest := max(formulas, key=len), label[len(longest) + 1 :]) if formulas else None


def _shares(name: str, found: Words, counted: Array) -> dict[str, Array]:
    """A word that nobody has gets a share of 0, where there is room."""
    for holders in (np.ones(len(counted), bool), counted):
        if len(found.words) > MOST_GROUPS:
            found = found.held_by(holders)
    if len(found.words) > MOST_GROUPS:
        raise CitySimError(f"{name} has over {MOST_GROUPS} different words. Compare it with one of them.")
    counted = counted & (found.codes != NOTHING)
    return {
        f"{name}: {word}": np.where(counted, found.codes == code, np.nan)
        for code, word in enumerate(found.words)
    }


def values_of(sheet: Sheet, name: str, measure: Measure) -> dict[str, Array]:
    """By resident id or, for a figure of the whole town, a single number. Words give a column each."""
    value, counted = sheet.value(measure.value), Residents(sheet.world).present & sheet.holds(measure.who)
    if not isinstance(value, np.ndarray):
        return _shares(name, sheet.words(measure.value), counted)
    is_a_head_count = measure.value.strip() in ("1", "true")
    return {name: np.where(counted, value, np.nan) if value.ndim or is_a_head_count else value}


def measured(sheet: Sheet, name: str, measure: Measure) -> list[Figure]:
    columns = values_of(sheet, name, measure)
    if name in columns and not columns[name].ndim:
        return [Figure(name, EVERYONE, float(columns[name]))] if np.isfinite(columns[name]) else []
    return summed_up(sheet, columns, measure.by, measure.stat)


def answers(sheet: Sheet, name: str, asking: Asking, counted: Array) -> dict[str, Array]:
    """Who took each option when last asked, and its value if options have one."""
    found = sheet.words(name)
    return _answers(name, asking, Words(np.where(counted, found.codes, NOTHING), found.words))


def tallied(sheet: Sheet, name: str, asking: Asking, who: Array, found: Words) -> list[Figure]:
    """Over all of those choices, of which a resident may have made several."""
    population, means = sheet.world.population, {}
    for label, values in _answers(name, asking, found).items():
        known = ~np.isnan(values)
        sums = np.bincount(who[known], values[known], population)
        with np.errstate(invalid="ignore"):
            means[label] = sums / np.bincount(who[known], minlength=population)
    return summed_up(sheet, means, asking.by, times=np.bincount(who, minlength=population))


def left_to_habit(world: World, name: str, who: Array, is_habit: Array) -> list[Figure]:
    """Read from the first time that there is any, so that the shares beside it never pass for the model's."""
    if not len(who) or not (is_habit.any() or name + BY_HABIT in Measured(world).measure):
        return []
    return [Figure(name + BY_HABIT, EVERYONE, float(is_habit.mean()))]


def _answers(name: str, asking: Asking, found: Words) -> dict[str, Array]:
    counted = found.codes != NOTHING
    columns, worth = _shares(name, found, counted), [option.value for option in asking.options.values()]
    if any(value is not None for value in worth):
        values = np.array([*worth, None], float).take(found.codes, mode="wrap")
        columns = {name: np.where(counted, values, np.nan)} | columns
    return columns

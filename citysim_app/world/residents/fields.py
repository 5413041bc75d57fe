"""Custom fields: what a people file, a scenario or an edit says of residents, as text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.tables import Table
from citysim_app.world.residents import contact_details, field_levels
from citysim_app.world.rules.catalogue import TRAITS
from citysim_app.world.state.world import World

MOST_FIELDS, LONGEST_NAME = 200, 40
SURVEY_WEIGHT = "survey_weight"
# For fields that nobody asked for by name. In any script, this leaves room in a prompt of 2,048 tokens.
PROMPT_BYTES = 2000
# The profile has these already.
TAKEN_NAMES = ("id", "name", "age", "sex", "job", "home", "household", "goal", "activity", "mood", *TRAITS)

# Each includes those before it.
Reach = Literal["results", "prompts", "instinct"]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    private: bool  # for anyone who has it
    reach: Reach


@dataclass(frozen=True)
class Entry:
    """One resident's value."""

    name: str
    label: str
    text: str
    private: bool
    reach: Reach
    asked_for: bool = False
    part: str = ""


def _rows(field_column: Array, field: int) -> slice:
    # With a Python int for a key, numpy would first convert the whole column.
    return slice(*field_column.searchsorted(np.array([field, field + 1], field_column.dtype)).tolist())


def _reach(world: World, field: int) -> Reach:
    if field_levels.is_taught(world, field):
        return "instinct"
    return "prompts" if world.fields.in_prompts[field] else "results"


def _number(world: World, name: str) -> int:
    return int(np.flatnonzero(world.fields.name == name).max(initial=NOTHING))


def _text_rows(world: World, field: int, residents: Array) -> Array:
    """Each resident's row of `field_texts`, or NOTHING."""
    entries = world.field_entries
    rows = _rows(entries.field, field)
    if not len(holders := entries.resident[rows]):
        return np.full(len(residents), NOTHING)
    at = np.minimum(holders.searchsorted(residents.astype(holders.dtype)), len(holders) - 1)
    first = _rows(world.field_texts.field, field).start
    return np.where(holders[at] == residents, first + entries.text[rows][at], NOTHING)


def listed(world: World) -> list[Field]:
    """Those that anyone has, in the order in which they were first set."""
    table, entries = world.fields, world.field_entries
    return [
        Field(table.name[field], table.label[field], bool(private.any()), _reach(world, field))
        for field in range(len(table))
        if len(private := entries.private[_rows(entries.field, field)])
    ]


def coded(world: World, name: str) -> tuple[Array, list[str]]:
    """For each resident id, a place among the field's distinct texts or NOTHING; and those texts, sorted."""
    field, entries = _number(world, name), world.field_entries
    codes, rows = np.full(world.population, NOTHING), _rows(entries.field, field)
    codes[entries.resident[rows]] = entries.text[rows]
    return codes, world.field_texts.text[_rows(world.field_texts.field, field)].tolist()


def texts(world: World, name: str) -> Array:
    """By resident id. Empty for those who lack it."""
    codes, distinct = coded(world, name)
    return np.array([*distinct, ""], object)[codes]


def numbers(world: World, name: str) -> Array:
    """By resident id. NaN for those who lack it, or whose value is no number."""
    codes, distinct = coded(world, name)
    return field_levels.as_numbers(np.array([*distinct, ""], object))[codes]


def groups(world: World, name: str) -> tuple[Array, list[str]]:
    """As `coded`, for results by subgroup: numbers are in order, and many are put into a few ranges."""
    codes, distinct = coded(world, name)
    values = field_levels.as_numbers(np.array(distinct, object))
    if not distinct or np.isnan(values).any():
        return codes, distinct
    order = np.argsort(values, kind="stable")
    rank, ordered = np.argsort(order), np.array(distinct, object)[order]
    ends = np.arange(len(distinct))
    if len(distinct) > field_levels.MOST_LEVELS:
        ranks, bands = np.sort(rank[codes[codes != NOTHING]]), field_levels.BANDS
        ends = np.unique(ranks[np.arange(1, bands + 1) * len(ranks) // bands - 1])
    ranges = zip(ordered[np.append(0, ends[:-1] + 1)], ordered[ends], strict=True)
    names = [low if low == high else f"{low} to {high}" for low, high in ranges]
    return np.append(np.searchsorted(ends, rank), NOTHING)[codes], names


def survey_weights(world: World) -> Array:
    """By resident id. Those without one, such as newcomers, count as the average resident, or as 1."""
    weights = numbers(world, SURVEY_WEIGHT)
    given = weights >= 0
    return np.where(given, weights, weights[given].mean() if given.any() else 1.0)


def levels(world: World, field: int, residents: Array) -> Array:
    rows = _text_rows(world, field, residents)
    found = np.zeros(len(rows), np.int64)
    found[rows != NOTHING] = world.field_texts.level[rows[rows != NOTHING]]
    return found * field_levels.is_taught(world, field)


def of_resident(world: World, resident: int) -> list[Entry]:
    table, entries, found = world.fields, world.field_entries, []
    for field in range(len(table)):
        rows = _rows(entries.field, field)
        row = rows.start + int(entries.resident[rows].searchsorted(np.int32(resident)))
        if row < rows.stop and entries.resident[row] == resident:
            text = world.field_texts.text[_rows(world.field_texts.field, field)][entries.text[row]]
            private = bool(entries.private[row])
            terms = _reach(world, field), bool(table.asked_for[field]), table.part[field]
            found.append(Entry(table.name[field], table.label[field], text, private, *terms))
    return found


def sentence(label: str, text: str) -> str:
    """As a prompt has it."""
    return text and f"{label}: {text.rstrip('.')}."


def for_prompts(entries: Iterable[Entry]) -> tuple[dict[str, str], list[str]]:
    """One resident's sentences by the name of their field, and the fields for which there is no room."""
    said, left_out, room = {}, [], PROMPT_BYTES
    for entry in sorted(entries, key=lambda entry: (entry.reach != "instinct", not entry.part)):
        if entry.reach == "results":
            continue
        words = sentence(entry.label, entry.text if entry.asked_for else contact_details.masked(entry.text))
        size = 0 if entry.asked_for else len(words.encode(errors="replace")) + 1
        if size <= room or entry.reach == "instinct":
            said[entry.name], room = words, max(room - size, 0)
        else:
            left_out.append(entry.name)
    return said, left_out


def is_name(name: str) -> bool:
    return name == name.lower() and name not in TAKEN_NAMES and bool(re.fullmatch(r"\w[\w ]{0,39}", name))


def check_room_for(world: World, *names: str) -> None:
    new = sorted({name for name in names if _number(world, name) == NOTHING})
    if len(world.fields) + len(new) > MOST_FIELDS:
        raise CitySimError(
            f"A world holds at most {MOST_FIELDS} fields. Use one that it has, not {new[-1]!r}."
        )


def write(
    world: World,
    name: str,
    residents: Array,
    values: Sequence[str] | Array,
    *,
    private: bool = False,
    reach: Reach = "prompts",
    label: str = "",
    asked_for: bool = True,
    part: str = "",
) -> None:
    """One value for each resident, none of whom comes twice, or one for all. An empty one removes it.

    The first write settles whether a field reaches prompts. A later one can still add instinct.
    """
    if (field := _number(world, name)) == NOTHING:
        if not is_name(name):
            raise CitySimError(
                f"A field cannot be called {name!r}. Use up to {LONGEST_NAME} small letters, digits and "
                f"spaces, and none of: {', '.join(TAKEN_NAMES)}."
            )
        check_room_for(world, name)
        usual_label = name.replace("_", " ").capitalize()
        terms = {"in_prompts": reach != "results", "asked_for": asked_for, "part": part}
        field = int(world.fields.append(1, name=name, label=usual_label, **terms)[0])
    world.fields.label[field] = label or world.fields.label[field]

    (codes, old), entries = coded(world, name), world.field_entries
    rows, is_private = _rows(entries.field, field), np.zeros(world.population, bool)
    is_private[entries.resident[rows]] = entries.private[rows]
    ordered = sorted({*old, *values} - {""})
    places = {text: place for place, text in enumerate(ordered)} | {"": NOTHING}
    codes = np.array([*map(places.__getitem__, old), NOTHING])[codes]
    codes[residents], is_private[residents] = [*map(places.__getitem__, values)], private
    holders = np.flatnonzero(codes != NOTHING)
    used, text, counts = np.unique(codes[holders], return_inverse=True, return_counts=True)
    distinct = np.array(ordered, object)[used]

    if reach == "instinct" and world.fields.in_prompts[field] and len(holders):
        field_levels.make_feature(world, field, distinct, counts)
    level = field_levels.levels_for(world, field, distinct, counts)
    _replace(world.field_texts, field, len(distinct), text=distinct, level=level)
    _replace(entries, field, len(holders), resident=holders, text=text, private=is_private[holders])


def _replace(table: Table, field: int, count: int, **columns: Array) -> None:
    rows, columns = _rows(table.arrays()["field"], field), columns | {"field": np.full(count, field)}
    for name, old in table.arrays().items():
        parts = [old[: rows.start], columns[name].astype(old.dtype), old[rows.stop :]]
        setattr(table, name, np.concatenate(parts))


def are_sound(world: World) -> bool:
    """For a world from a stranger."""
    table, words, entries = world.fields, world.field_texts, world.field_entries
    if any((column < 0).any() or (column >= len(table)).any() for column in (words.field, entries.field)):
        return False
    featured = field_levels.featured(world)
    if not np.isin(world.field_levels.field, featured).all() or len(featured) > field_levels.MOST_FEATURES:
        return False
    keys = entries.field.astype(np.int64) * world.population + entries.resident
    text_counts = np.bincount(words.field, minlength=len(table))
    level_counts = np.bincount(world.field_levels.field, minlength=len(table))
    return bool(
        len(set(table.name)) == len(table) <= MOST_FIELDS
        and table.feature[featured].tolist() == list(range(len(featured)))
        and (np.diff(keys) > 0).all()
        and (np.diff(words.field) >= 0).all()
        and ((entries.text >= 0) & (entries.text < text_counts[entries.field])).all()
        and (words.level <= level_counts[words.field]).all()
        and level_counts.max(initial=0) <= field_levels.MOST_LEVELS
    )

"""Writes residents' variables and fields, and sorts residents into pairs and groups."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios.context import Context
from citysim_app.scenarios.formula_columns import Sheet, number_text
from citysim_app.scenarios.formulas import expressions
from citysim_app.scenarios.formulas.expressions import Value, Words
from citysim_app.toml_files import suggestion
from citysim_app.world.commands import SetField
from citysim_app.world.commands.staging import DefineVariable, SetVariable
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.residents import fields, ties
from citysim_app.world.staging import variables
from citysim_app.world.views import staged

OTHER, GROUP = "other", "group"


def compact(values: Array) -> list[float]:
    """One for all, where they are all the same."""
    return (values[:1] if (values == values[:1]).all() else values).tolist()


def of(sheet: Sheet, value: Value, who: Array) -> Array | Words:
    if isinstance(value, np.ndarray):
        return sheet.for_each(value)[who]
    words = expressions.as_words(value)
    return Words(sheet.for_each(words.codes)[who], words.words)


def codes_among(values: Words, words: tuple[str, ...], name: str) -> Array:
    codes = values.among(words, missing=NOTHING - 1)
    if (wrong := codes < NOTHING).any():
        word = values.words[values.codes[wrong][0]]
        raise CitySimError(f"{name} cannot be {word!r}. {suggestion(word, words)}")
    return codes


def command_for(sheet: Sheet, name: str, who: Array, values: Array | Words) -> SetVariable | SetField:
    world = sheet.world
    if (variable := variables.number(world, name)) != NOTHING:
        if words := variables.words(world, variable):
            new = codes_among(expressions.as_words(values), words, name)
        else:
            new = np.nan_to_num(expressions.number(values), posinf=0, neginf=0)
        changed = variables.read(world, variable)[who] != new
        return SetVariable(name=name, residents=who[changed].tolist(), values=compact(new[changed]))
    if (field := sheet.field_named(name)) is None:
        known = [*staged.variable_names(world), *staged.field_names(world)]
        raise CitySimError(f"There is no variable or field {name} to set. {suggestion(name, known)}")
    texts = values.texts() if isinstance(values, Words) else map(number_text, np.nan_to_num(values))
    old = next((entry for entry in fields.listed(world) if entry.name == field), None)
    return SetField(
        field=field,
        residents=who.tolist(),
        values=list(texts),
        private=bool(old and old.private),
        reach=old.reach if old else "results",
    )


def write(context: Context, name: str, who: Array, values: Array | Words) -> None:
    command = command_for(context.sheet, name, who, values)
    if command.residents:
        context.do(command)


def declare(context: Context, name: str) -> None:
    """`other` and `group` exist wherever they are used."""
    if variables.number(context.world, name) == NOTHING:
        context.do(DefineVariable(name=name, initial=NOBODY))


def _write_for_all(context: Context, name: str, who: Array, values: Array) -> None:
    declare(context, name)
    everyone = np.full(context.world.population, float(NOBODY))
    everyone[who] = values
    write(context, name, context.world.living, everyone[context.world.living])


def _shuffled(context: Context, who: Array, purpose: str) -> Array:
    return who[np.argsort(context.sheet.lots(purpose)[who], kind="stable")]


def pair(context: Context, who: Array, how: str, purpose: str) -> Array:
    """Returns those who have found an `other`."""
    if how == "friend":
        others = ties.any_friend(context.world, who)
        who, others = who[others != NOBODY], others[others != NOBODY]
    else:
        who = _shuffled(context, who, f"{purpose} pairs")[: len(who) // 2 * 2]
        others = who.reshape(-1, 2)[:, ::-1].ravel()
    _write_for_all(context, OTHER, who, others)
    return np.sort(who)


def group(context: Context, who: Array, size: int, purpose: str) -> None:
    """Those left over join the other groups."""
    who = _shuffled(context, who, f"{purpose} groups")
    _write_for_all(context, GROUP, who, np.arange(len(who)) % max(len(who) // size, 1))

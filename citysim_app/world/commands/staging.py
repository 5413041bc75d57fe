"""Commands by which a scenario keeps its state in the world, and asks its own questions."""

import json
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from citysim_app.errors import CitySimError
from citysim_app.world.commands.base import Command, Text
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOBODY, NOTHING, Array
from citysim_app.world.decisions import custom_kinds, questions
from citysim_app.world.decisions.custom_kinds import Definition, Line, Name
from citysim_app.world.staging import store, variables
from citysim_app.world.state.checks import check_present, check_resident
from citysim_app.world.state.world import World

MOST_READINGS, NOTES_KEPT, HEAVIEST, MOST_OPEN_QUESTIONS = 500_000, 200, 1_000_000, 10_000_000
Id = Annotated[int, Field(ge=0, lt=2**31)]
Number = Annotated[float, Field(allow_inf_nan=False)]


def in_town(world: World, residents: tuple[int, ...], *, once: bool = True) -> Array:
    who = np.array(residents, np.int64)
    if len(who):
        check_resident(world, int(who.max()))
        check_present(world, int(who[world.people.present[who].argmin()]))
    if once and len(np.unique(who)) != len(who):
        raise CitySimError("A resident is named twice. Name each one once.")
    return who


def one_each(values: tuple[float, ...], who: Array, what: str) -> Array:
    if len(values) not in (1, len(who)):
        raise CitySimError(
            f"{len(values)} {what} do not fit {len(who)} residents. Give one for each, or one for all."
        )
    return np.full(len(who), values)


class SetStore(Command):
    """`text` is JSON. Without it, the key is removed."""

    type: Literal["set_store"] = "set_store"
    key: Text
    text: str | None = None

    def apply(self, world: World) -> None:
        table = world.store
        try:
            text = "" if self.text is None else json.dumps(json.loads(self.text), allow_nan=False)
        except (ValueError, RecursionError) as error:
            raise CitySimError(f"The value of {self.key!r} is not JSON. Store plain values.") from error
        others = table.key != self.key
        if (
            others.sum() >= store.MOST_KEYS
            or len(text) + sum(map(len, table.json[others])) > store.MOST_CHARACTERS
        ):
            raise CitySimError(
                f"The store holds at most {store.MOST_KEYS} keys and {store.MOST_CHARACTERS:,} characters. "
                "Keep what belongs to residents in variables."
            )
        table.keep(others)
        table.append(int(bool(text)), key=self.key, json=text)


class DefineVariable(Command):
    type: Literal["define_variable"] = "define_variable"
    name: Name
    words: tuple[Text, ...] = Field((), max_length=custom_kinds.MOST_WORDS)
    initial: Number = 0  # of a number; one of words starts as none

    def apply(self, world: World) -> None:
        if variables.number(world, self.name) != NOTHING or len(set(self.words)) != len(self.words):
            raise CitySimError(f"The variable {self.name}, or one of its words, comes twice. Rename one.")
        if len(world.variables) >= variables.MOST_VARIABLES:
            raise CitySimError(f"A world holds at most {variables.MOST_VARIABLES} variables. Use fewer.")
        initial = NOTHING if self.words else self.initial
        world.variables.append(1, name=self.name, words="\n".join(self.words), initial=initial)


class SetVariable(Command):
    type: Literal["set_variable"] = "set_variable"
    name: str
    residents: tuple[Id, ...]
    values: tuple[Number, ...]

    def apply(self, world: World) -> None:
        if (variable := variables.number(world, self.name)) == NOTHING:
            raise CitySimError(f"There is no variable {self.name!r}. Declare it under [variables].")
        who, words = in_town(world, self.residents), variables.words(world, variable)
        values = one_each(self.values, who, "values")
        if words and not np.isin(values, np.arange(NOTHING, len(words))).all():
            raise CitySimError(f"{self.name} holds a word. Use one of: {', '.join(words)}.")
        variables.write(world, variable, who, values)


class DefineDecision(Command):
    type: Literal["define_decision"] = "define_decision"
    decision: Definition

    def apply(self, world: World) -> None:
        if questions.is_taken(world, self.decision.name):
            raise CitySimError(f"There is already a decision called {self.decision.name}. Rename this one.")
        if len(world.custom_kinds) >= custom_kinds.MOST_KINDS:
            raise CitySimError(
                f"A world holds at most {custom_kinds.MOST_KINDS} custom decisions. Use fewer."
            )
        world.custom_kinds.append(1, json=self.decision.model_dump_json())


class Ask(Command):
    """Raises a custom decision. Each list has a value for every resident, or one for all."""

    type: Literal["ask"] = "ask"
    decision: str
    residents: tuple[Id, ...]
    minutes: int = Field(ge=1, le=365 * clock.DAY)
    about: tuple[Annotated[int, Field(ge=NOTHING, lt=2**31)], ...] = (NOTHING,)
    facts: tuple[tuple[Id, ...], ...] = ()  # for each fact, places among its words
    weights: tuple[tuple[Annotated[int, Field(ge=0, le=HEAVIEST)], ...], ...]  # for each option, its prior

    def apply(self, world: World) -> None:
        if (definition := custom_kinds.definitions(world).get(self.decision)) is None:
            raise CitySimError(
                f"There is no custom decision {self.decision!r}. Declare it under [decisions]."
            )
        who = in_town(world, self.residents, once=False)
        if len(self.facts) != len(definition.facts) or len(self.weights) != len(definition.options):
            raise CitySimError(f"That does not fit {self.decision}. Give each of its facts and options.")
        if (
            len(world.questions) + len(who) > MOST_OPEN_QUESTIONS
            or world.tick + self.minutes > clock.LAST_TICK
        ):
            raise CitySimError(f"At most {MOST_OPEN_QUESTIONS:,} questions can be open at once. Ask fewer.")
        subjects = np.zeros(len(who), np.int64)
        for values, (name, words), place in zip(
            self.facts, definition.facts.items(), definition.places, strict=True
        ):
            if max(values, default=0) >= len(words):
                raise CitySimError(f"{name} has {len(words)} words, numbered from 0. Use one of them.")
            subjects += one_each(values, who, f"values of {name}").astype(np.int64) * place
        prior = np.stack([one_each(weights, who, "weights") for weights in self.weights], axis=1)
        about = one_each(self.about, who, "subjects").astype(np.int64)[:, None]
        if len(who):
            options = questions.Options(
                *np.stack(np.broadcast_arrays(np.arange(prior.shape[1]), about, prior))
            )
            kind = questions.named(world, self.decision)
            questions.put(world, kind, who, world.tick + self.minutes, subjects, options)


class Record(Command):
    """Readings of measures, now: (measure, group, value)."""

    type: Literal["record"] = "record"
    readings: tuple[tuple[Line, Line, Number], ...]

    def apply(self, world: World) -> None:
        if len(world.readings) + len(self.readings) > MOST_READINGS:
            raise CitySimError(
                f"A world holds at most {MOST_READINGS:,} readings. Measure less often, or in fewer groups."
            )
        table = world.series
        known = {pair: row for row, pair in enumerate(zip(table.measure, table.group, strict=True))}
        series = [known.setdefault((measure, group), len(known)) for measure, group, _ in self.readings]
        new = list(known)[len(table) :]
        table.append(len(new), measure=[pair[0] for pair in new], group=[pair[1] for pair in new])
        values = [value for _, _, value in self.readings]
        world.readings.append(len(series), series=series, tick=world.tick, value=values)


class Note(Command):
    """A line among the scenario's happenings. With `by_model`, it is what that resident said."""

    type: Literal["note"] = "note"
    text: Text
    resident: Id | None = None
    by_model: bool = False

    def apply(self, world: World) -> None:
        if self.resident is not None:
            check_resident(world, self.resident)
        table, resident = world.notes, NOBODY if self.resident is None else self.resident
        table.append(1, tick=world.tick, text=self.text, resident=resident, by_model=self.by_model)
        table.keep(np.arange(len(table)) >= len(table) - NOTES_KEPT)

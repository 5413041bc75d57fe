"""Giving a resident one of the catalogue's long goals."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.lives import refusals
from citysim_app.world.residents import beats, concerns
from citysim_app.world.rules.lives import Clause, Concern, clauses
from citysim_app.world.space import places
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World

# The rest of a goal's `needs` only say who would think of it unprompted.
BINDING = ("owner", "can_leave")


def kinds(world: World) -> dict[str, int]:
    return {entry.key: kind for kind, entry in enumerate(world.rules.concerns) if entry.goal}


def details(world: World, kind: int) -> dict[str, int]:
    numbers = world.rules.lives.detail_groups.get(world.rules.concerns[kind].about, ())
    return {world.rules.details[number].key: int(number) for number in numbers}


def numbered(world: World, goal: str, detail: str) -> tuple[int, int]:
    """The kind, and the detail or NOTHING. A detail's article may be left out."""
    if goal not in (known := kinds(world)):
        raise CitySimError(f"There is no goal {goal!r}. Choose from: {', '.join(known)}.")
    choices = details(world, known[goal])
    found = [
        what for key, what in choices.items() if detail in (key, key.removeprefix("a ").removeprefix("the "))
    ]
    if detail and not found:
        advice = f"Choose from: {', '.join(choices)}" if choices else "It takes none"
        raise CitySimError(f"The goal {goal} has no detail {detail!r}. {advice}.")
    return known[goal], found[0] if found else NOTHING


def cast_for(world: World, resident: int, kind: int, what: int) -> Cast:
    one = np.array([resident])
    if what == NOTHING:
        every = list(details(world, kind).values()) or [0]
        choices = [each for each in every if _has_premises(world, each)] or every
        what = choices[int(world.draw("goal detail", one)[0]) % len(choices)]
    return Cast.of(one, concern=kind, what=what)


def _has_premises(world: World, what: int) -> bool:
    at = world.rules.details[what].at
    return not at or bool(len(places.of_kind(world, at)))


def _general_obstacle(world: World, kind: int, what: int, age: int) -> str:
    entry, detail = world.rules.concerns[kind], world.rules.details[what]
    if age < entry.ages[0]:
        return f"it is for those of {entry.ages[0]} or more"
    if age > entry.ages[1]:
        return f"it is for those of up to {entry.ages[1]}"
    if entry.about and what != NOTHING and not _has_premises(world, what):
        return f"the town has no premises for {detail.key}"
    return ""


def _binding(entry: Concern) -> tuple[Clause, ...]:
    return clauses(entry.holds) + tuple(each for each in clauses(entry.needs) if each.name in BINDING)


def obstacle(world: World, cast: Cast) -> str:
    """Empty if they can take it up."""
    kind, what, age = int(cast.concern[0]), int(cast.what[0]), int(world.people.age[cast.one[0]])
    wanted = clauses("present") + _binding(world.rules.concerns[kind])
    return _general_obstacle(world, kind, what, age) or refusals.first(world, wanted, cast)


def newcomers_obstacle(world: World, kind: int, what: int, age: int, *, partnered: bool, alone: bool) -> str:
    """For someone who is not yet in town, and of whom the conditions cannot be asked."""
    wanted = {each.name for each in _binding(world.rules.concerns[kind]) if not each.negated}
    if partnered and wanted & {"single", "can_leave"}:
        return "they have a partner"
    if not alone and "can_leave" in wanted:
        return "they have a household to stay for"
    return _general_obstacle(world, kind, what, age)


def take_up(world: World, cast: Cast) -> None:
    """In place of any other long goal. If it is theirs already, they keep the steps that they have taken."""
    resident, table = int(cast.one[0]), world.concerns
    same = (table.kind[resident] == cast.concern[0]) & (table.what[resident] == cast.what[0])
    others = np.flatnonzero(np.isin(table.kind[resident], list(kinds(world).values())) & ~same)
    concerns.end(world, cast.one.repeat(len(others)), others)
    if same.any():
        slot = int(same.argmax())
    else:
        cast = cast.but(cause=beats.add(world, cast, beats.BEGINS))
        beats.remember(world, cast, beats.BEGINS)
        slot = concerns.press(world, cast)
    table.rest_until_tick[resident, slot] = world.tick

"""The record of what has happened in residents' stories, each beat with its cause."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.residents import memory, telling
from citysim_app.world.residents.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle

BEGINS, LAPSES, PASSES, FIRST_ENDING = -1, -2, -3, -4
# Some years of a town of 100, and a few days of a city of 100,000.
MOST_KEPT = 40_000
# A city's chronicle has room for only the weightiest.
SMALL_TOWN, NOTED_IN_A_TOWN, NOTED_IN_A_CITY = 2000, 4, 9


def rows_of(world: World, ids: Array) -> Array:
    """NOTHING for those that are no longer kept."""
    table = world.beats
    if not len(table):
        return np.full(len(ids), NOTHING)
    rows = np.searchsorted(table.id, ids.astype(table.id.dtype)).clip(max=len(table) - 1)
    return np.where(table.id[rows] == ids, rows, NOTHING)


def stakes(world: World, concern: int, outcome: int) -> int:
    if outcome >= 0:
        return world.rules.lives.outcomes[outcome].stakes
    whole = world.rules.concerns[concern].stakes
    return whole if outcome == BEGINS or outcome <= FIRST_ENDING else min(whole, NOTED_IN_A_TOWN)


def all_stakes(world: World) -> Array:
    """Of every beat that is kept."""
    table, lives = world.beats, world.rules.lives
    of_outcome = np.array([each.stakes for each in lives.outcomes])[table.outcome.clip(0)]
    return np.where(table.outcome >= 0, of_outcome, np.minimum(lives.stakes[table.concern], NOTED_IN_A_TOWN))


def facts(world: World, row: int) -> telling.Facts:
    return telling.Facts(*(int(getattr(world.beats, name)[row]) for name in telling.Facts._fields))


def concern_facts(world: World, row: int) -> telling.Facts:
    """With the parts as the concern has them, and not as its scene had."""
    told, outcome = facts(world, row), int(world.beats.outcome[row])
    move = world.rules.moves[world.rules.lives.move_of_outcome[outcome]] if outcome >= 0 else None
    if not move or (move.whom or move.thinks_of) in ("", "other"):
        return told
    return told._replace(other=told.third, third=told.other if move.whom == "third" else NOBODY)


def text(world: World, row: int, *, brief: bool = False) -> str:
    told = facts(world, row)
    template = telling.template_of(world, told.concern, int(world.beats.outcome[row]))
    return telling.sentence(world, template, told, brief=brief)


def add(world: World, cast: Cast, outcome: int, *, met: bool = False) -> Array:
    """Gives their ids, or the causes if there is nothing to tell. Own texts are of one concern at a time."""
    if not len(cast) or not telling.template_of(world, int(cast.concern[0]), outcome):
        return cast.cause
    table, doing = world.beats, world.doing
    ids = world.totals.beats[0] + np.arange(len(cast))
    world.totals.beats[0] += len(cast)
    earlier = rows_of(world, cast.cause)
    arc = ids.copy()
    arc[earlier != NOTHING] = table.arc[earlier[earlier != NOTHING]]
    place = np.where(doing.travelling[cast.one], NOWHERE, doing.place[cast.one])
    parts = {name: getattr(cast, name) for name in ("cause", "concern", "one", "other", "third", "what")}
    rows = table.append(
        len(ids), id=ids, arc=arc, tick=world.tick, outcome=outcome, place=place, met=met, **parts
    )
    _chronicle(world, rows, int(cast.concern[0]), outcome)
    return ids


def remember(world: World, cast: Cast, outcome: int, *, met: bool = False) -> None:
    if not len(cast) or not telling.template_of(world, int(cast.concern[0]), outcome):
        return
    importance = stakes(world, int(cast.concern[0]), outcome)
    place = np.where(world.doing.travelling[cast.one], NOWHERE, world.doing.place[cast.one])
    for as_other, (who, other) in enumerate(((cast.one, cast.other), (cast.other, cast.one))[: 1 + met]):
        once = first_occurrences(who)
        subject = telling.pack(cast.concern, outcome, cast.what, bool(as_other))
        details = {"subject": subject, "place": place, "other": other, "third": cast.third}
        memory.remember(
            world,
            who[once],
            memory.Kind.LIVED,
            importance,
            **{key: part[once] for key, part in details.items()},
        )


def _chronicle(world: World, rows: Array, concern: int, outcome: int) -> None:
    is_small, table = world.population <= SMALL_TOWN, world.beats
    noted = world.rules.lives.outcomes[outcome].noted if outcome >= 0 else ""
    if noted or stakes(world, concern, outcome) >= (NOTED_IN_A_TOWN if is_small else NOTED_IN_A_CITY):
        for row in rows[: None if is_small else 1].tolist():
            told = facts(world, row)
            kind = noted or world.rules.concerns[told.concern].theme
            chronicle.note(
                world, kind, text(world, row), told.place, told.one, told.other, int(table.id[row])
            )


def forget_the_oldest(world: World) -> None:
    """Whole arcs go, those that have been quiet longest first."""
    table = world.beats
    if len(table) > MOST_KEPT:
        recent = np.isin(table.arc, table.arc[-MOST_KEPT // 2 :])
        table.keep(recent & (np.cumsum(recent[::-1])[::-1] <= MOST_KEPT * 3 // 4))

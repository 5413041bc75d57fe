"""The record of what has happened in residents' stories, each beat with its cause."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, Array, first_occurrences
from citysim_app.world.residents import memory, telling
from citysim_app.world.state.cast import Cast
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


def text(world: World, row: int, teller: int = NOBODY, *, brief: bool = False) -> str:
    told = facts(world, row)
    template = telling.template_of(world, told.concern, int(world.beats.outcome[row]))
    return telling.sentence(world, template, told, teller, brief=brief)


def _stakes_of(world: World, cast: Cast, outcome: Array | int) -> Array:
    """0 where there is nothing to tell. A concern's own texts come one kind at a time."""
    if isinstance(outcome, np.ndarray):
        return world.rules.outcome_columns.stakes[outcome]
    concern = int(cast.concern[0]) if len(cast) else 0
    is_told = len(cast) and telling.template_of(world, concern, outcome)
    return np.full(len(cast), stakes(world, concern, outcome) if is_told else 0)


def _where(world: World, residents: Array) -> Array:
    return np.where(world.doing.travelling[residents], NOWHERE, world.doing.place[residents])


def add(
    world: World,
    cast: Cast,
    outcome: Array | int,
    *,
    met: Array | bool = False,
    conversation: Array | int = NOTHING,
) -> Array:
    """Gives their ids, or the causes where there is nothing to tell."""
    table, weights, made = world.beats, _stakes_of(world, cast, outcome), cast.cause.copy()
    if not (told := weights > 0).any():
        return made
    conversation = np.full(len(cast), conversation)[told]
    outcome, met, cast = np.full(len(cast), outcome)[told], np.full(len(cast), met)[told], cast[told]
    made[told] = ids = world.totals.beats[0] + np.arange(len(cast))
    world.totals.beats[0] += len(cast)
    earlier, arc = rows_of(world, cast.cause), ids.copy()
    arc[earlier != NOTHING] = table.arc[earlier[earlier != NOTHING]]
    parts = {name: getattr(cast, name) for name in ("cause", "concern", "one", "other", "third", "what")}
    parts |= {"id": ids, "arc": arc, "outcome": outcome, "place": _where(world, cast.one), "met": met}
    _chronicle(
        world, table.append(len(ids), tick=world.tick, conversation=conversation, **parts), weights[told]
    )
    return made


def remember(
    world: World,
    cast: Cast,
    outcome: Array | int,
    *,
    met: Array | bool = False,
    conversation: Array | int = NOTHING,
) -> None:
    importance, place = _stakes_of(world, cast, outcome), _where(world, cast.one)
    for as_other, (who, other) in enumerate(((cast.one, cast.other), (cast.other, cast.one))):
        rows = np.flatnonzero((importance > 0) & (met | (not as_other)))
        if len(rows := rows[first_occurrences(who[rows])]):
            subject = telling.pack(cast.concern, outcome, cast.what, bool(as_other))
            facts = {"subject": subject, "place": place, "other": other, "third": cast.third}
            facts["conversation"] = np.full(len(cast), conversation)
            details = {name: values[rows] for name, values in facts.items()}
            memory.remember(world, who[rows], memory.Kind.LIVED, importance[rows], **details)


def _chronicle(world: World, rows: Array, weights: Array) -> None:
    table = world.beats
    if world.population > SMALL_TOWN:
        rows = rows[weights >= NOTED_IN_A_CITY][:1]
    else:
        rows = rows[weights >= NOTED_IN_A_TOWN]
    for row in rows.tolist():
        told, outcome = facts(world, row), int(table.outcome[row])
        noted = world.rules.lives.outcomes[outcome].noted if outcome >= 0 else ""
        kind = noted or world.rules.concerns[told.concern].theme
        chronicle.note(world, kind, text(world, row), told.place, told.one, told.other, int(table.id[row]))


def forget_the_oldest(world: World) -> None:
    """Whole arcs go, those that have been quiet longest first."""
    table = world.beats
    if len(table) > MOST_KEPT:
        recent = np.isin(table.arc, table.arc[-MOST_KEPT // 2 :])
        table.keep(recent & (np.cumsum(recent[::-1])[::-1] <= MOST_KEPT * 3 // 4))

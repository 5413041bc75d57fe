"""Carries out the effects that the catalogue of lives writes as clauses. Each is on `one`, and `other`."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, first_occurrences
from citysim_app.world.residents import concerns
from citysim_app.world.rules.lives import ROLES, Clause, clauses
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Terms, kinds


def apply(world: World, text: str, cast: Cast) -> None:
    for clause in clauses(text):
        _apply(world, clause, cast)


def apply_each(world: World, texts: list[str], cast: Cast) -> None:
    """Each row has effects of its own, in its own order. Those that are alike are done together."""
    alike: dict[tuple[int, Clause], list[int]] = {}
    for row, text in enumerate(texts):
        for step in enumerate(clauses(text)):
            alike.setdefault(step, []).append(row)
    for (_, clause), rows in sorted(alike.items()):
        _apply(world, clause, cast[np.array(rows)])


def _apply(world: World, clause: Clause, cast: Cast) -> None:
    cast, present = cast.seen_as(clause.roles), world.people.present
    able = (cast.one != NOBODY) & present[cast.one] & first_occurrences(cast.one)
    if (kind := kinds()[clause.name]).of_two:
        able &= (cast.other != NOBODY) & present[cast.other] & (cast.one != cast.other)
    if able.any():
        kind.act(world, cast[able], Terms(clause.key, clause.amount, written=clause.written))


def concern_cast(world: World, kind: int, cast: Cast, roles_written: int) -> Cast:
    """A sum or a detail carries over to a concern that is about the same sort of thing."""
    entry = world.rules.concerns[kind]
    sorts = world.rules.lives.sorts[cast.concern]
    what = np.where(sorts == entry.about, cast.what, concerns.draw_what(world, entry, cast.one))
    return cast.but(what=what, **dict.fromkeys(ROLES[max(roles_written, 1) :], NOBODY))

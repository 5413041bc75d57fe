"""Raising, furthering and ending concerns."""

import numpy as np

from citysim_app.world.lives.effects import concern_cast
from citysim_app.world.residents import concerns
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Terms, in_scenes


@in_scenes("concern")
def _concern(world: World, cast: Cast, terms: Terms) -> None:
    key, _, detail = terms.key.partition(" over ")
    kind = world.rules.lives.concern_ids[key]
    cast = concern_cast(world, kind, cast, terms.written)
    concerns.begin(world, kind, cast.but(what=world.rules.lives.detail_ids[detail]) if detail else cast)


@in_scenes("end")
def _end(world: World, cast: Cast, terms: Terms) -> None:
    kind = world.rules.lives.concern_ids[terms.key]
    about = cast.other if terms.written > 1 else None
    row, slot = np.nonzero(concerns.holding(world, cast.one, kind, about))
    concerns.end(world, cast.one[row], slot)


@in_scenes("progress")
def _progress(world: World, cast: Cast, terms: Terms) -> None:
    table = world.concerns
    row, slot = np.nonzero(table.kind[cast.one] == cast.concern[:, None])
    where = cast.one[row], slot
    table.progress[where] = np.clip(table.progress[where] + (terms.amount or 1), 0, 100)

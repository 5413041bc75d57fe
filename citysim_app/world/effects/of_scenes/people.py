"""What scenes do to couples, standing and health."""

import numpy as np

from citysim_app.world.life import couples, illness
from citysim_app.world.residents import ties
from citysim_app.world.social import norms
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Terms, in_scenes

SOURED_TIE = 300


@in_scenes("sour", of_two=True)
def _sour(world: World, cast: Cast, terms: Terms) -> None:
    """However fond they were, their liking is now no more than this."""
    ties.strengthen(world, cast.one, cast.other, SOURED_TIE)
    liking = (world.ties.liking[cast.one] * (world.ties.other[cast.one] == cast.other[:, None])).sum(axis=1)
    ties.warm(world, cast.one, cast.other, np.minimum(terms.amount - liking, 0))


@in_scenes("standing")
def _standing(world: World, cast: Cast, terms: Terms) -> None:
    norms.change_standing(world, cast.one, terms.amount)


@in_scenes("pair", of_two=True)
def _pair(world: World, cast: Cast, terms: Terms) -> None:
    for pair in np.stack([cast.one, cast.other], axis=1):
        couples.pair_up(world, pair)


@in_scenes("part", of_two=True)
def _part(world: World, cast: Cast, terms: Terms) -> None:
    """It is `one` who moves out."""
    for leaver, other in zip(cast.one.tolist(), cast.other.tolist(), strict=True):
        couples.part(world, leaver, other)


@in_scenes("health")
def _health(world: World, cast: Cast, terms: Terms) -> None:
    world.health.points[cast.one] = np.clip(world.health.points[cast.one] + terms.amount, 1, 100)


@in_scenes("nurse")
def _nurse(world: World, cast: Cast, terms: Terms) -> None:
    illness.shorten(world, cast.one, terms.amount)

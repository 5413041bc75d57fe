"""Believers think better or worse of someone, and may shun them. In a scene it is liking alone."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY
from citysim_app.world.core.clock import DAY
from citysim_app.world.lives import gossip, intentions
from citysim_app.world.residents import beats, concerns, mood, stories, ties
from citysim_app.world.social import hearsay, heeding, norms
from citysim_app.world.state import wording
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Terms, in_scenes, register

# A name is made or lost with this many, however large the town.
PUBLIC, STANDING_AT_STAKE = 40, 50
_SHUN = heeding.decision(
    "shun",
    ("avoid the neighbour", "stand by the neighbour"),
    keen="diligent",
    loath="sociable",
    odds=200,
)


def _standing_points(terms: Terms, count: int) -> int:
    return terms.signed(STANDING_AT_STAKE) * min(count, PUBLIC) // PUBLIC


def _change(world: World, cast: Cast, terms: Terms, liking: int, count_before: int) -> None:
    ties.warm(world, cast.one, cast.other, liking)
    now = _standing_points(terms, int(world.effects.heeded[terms.row]))
    norms.change_standing(world, cast.other[:1], now - _standing_points(terms, count_before))


def _act(world: World, cast: Cast, terms: Terms) -> None:
    if terms.in_a_scene:
        ties.warm(world, cast.one, cast.other, terms.amount)
    else:
        _change(world, cast, terms, terms.signed(80), int(world.effects.heeded[terms.row]) - len(cast))


def _undo(world: World, cast: Cast, terms: Terms) -> None:
    """Some of the mud sticks."""
    ties.warm(world, cast.one, cast.other, -terms.signed(60))
    norms.change_standing(world, cast.other[:1], -_standing_points(terms, len(cast)) * 3 // 4)


def _take_it_personally(world: World, cast: Cast, terms: Terms) -> None:
    """They know whether it is so, and need not wonder."""
    hearsay.settle_belief(
        world, cast.one, terms.story, stories.CERTAIN * (world.stories.truth[terms.story] == 1)
    )
    mood.feel(world, cast.one, "good_fortune" if terms.strength > 0 else "disgrace")
    if terms.strength < 0 and world.stories.kind[terms.story] <= stories.Kind.NEWS:
        begun = concerns.begin(world, world.rules.lives.concern_ids["accused"], cast, told=True)
        beats.remember(world, begun, beats.BEGINS)
        intentions.decide_soon(world, begun.one, "accused")


@in_scenes("relent", of_two=True)
def _relent(world: World, cast: Cast, terms: Terms) -> None:
    """They no longer believe what they shunned the other for."""
    for row in effects.under_way(world, "regard"):
        if world.effects.strength[row] < 0:
            who = cast.one[cast.other == world.effects.resident[row]]
            hearsay.stop_believing(world, who, np.full(len(who), world.effects.story[row]))


@in_scenes("deny")
def _deny(world: World, cast: Cast, terms: Terms) -> None:
    """The latest slur on them. Whoever is near or is a friend hears, and decides whom to believe."""
    table = world.effects
    for resident in cast.one.tolist():
        slurs = np.flatnonzero((table.kind == "regard") & (table.resident == resident) & (table.strength < 0))
        if not len(slurs):
            continue
        slur, name = int(table.story[slurs[-1]]), wording.full_name(world, resident)
        text = f"{name} denies it: {world.stories.text[slur]}"
        story = stories.begin(
            world, stories.Kind.EVENT, text, 7, source=resident, refutes=slur, appraised=True, fleeting=True
        )
        world.stories.named[story, 0] = resident
        friends = world.ties.other[resident, ties.is_friendship(world, resident)]
        hearers = np.union1d(friends, gossip.onlookers(world, resident, NOBODY))
        hearsay.hear(world, hearers, np.full(len(hearers), story), np.full(len(hearers), resident))


register(
    Kind(
        "regard",
        _act,
        of="believers",
        label="Admire or shun",
        words=lambda names: f"Believers {'admire' if names.more else 'may shun'} {names.resident}",
        takes="resident! minutes",
        signed=True,
        minutes=4 * DAY,
        of_two=True,
        undo=_undo,
        decision=lambda terms: _SHUN(terms) * (terms.strength < 0),
        done="changed their view of them",
        on_subject=_take_it_personally,
    )
)

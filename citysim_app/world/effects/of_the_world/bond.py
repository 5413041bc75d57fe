"""Two residents become friends or lovers, or fall out or part. In a scene they only grow closer."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.clock import HOUR
from citysim_app.world.life import couples
from citysim_app.world.lives import conditions
from citysim_app.world.residents import concerns, mood, needs, ties
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town.effect_kind import Kind, Names, Terms, register


def _complete(world: World, effect: Effect) -> Effect:
    pair = Cast.of(np.array([effect.resident]), other=effect.other or 0)
    could_love = conditions.hold(world, "adult, adult other, not related", pair)[0]
    if effect.key and effect.strength > 0 and not could_love:
        raise CitySimError("Love is for adults who are not related. Choose others, or a plain bond.")
    return effect


def _begin(world: World, key: str, cast: Cast) -> None:
    entry = world.rules.concerns[kind := world.rules.lives.concern_ids[key]]
    concerns.begin(world, kind, cast.but(what=concerns.draw_what(world, entry, cast.one)))


def _act(world: World, cast: Cast, terms: Terms) -> None:
    one, other, both = cast.one, cast.other, np.concatenate([cast.one, cast.other])
    if terms.in_a_scene:
        ties.strengthen(world, one, other, terms.amount)
        for residents in (one, other):
            needs.satisfy(world, residents, needs.COMPANY, 10)
        return
    # Only a tie can hold a feeling, for better or worse.
    ties.bind(world, one, other, ties.STRONGEST * (50 + abs(terms.strength) // 2) // 100, terms.signed(150))
    feeling = (
        ("smitten" if terms.key else "helped")
        if terms.strength > 0
        else "heartbreak"
        if terms.key
        else "feud"
    )
    mood.feel(world, both, feeling, both[::-1])
    if terms.strength > 0 and terms.key:
        couples.pair_up(world, both)
    elif terms.strength < 0 and terms.key:
        couples.part(world, int(one[0]), int(other[0]))
        _begin(world, "heartbroken", cast.seen_as(("other", "one", "third")))
    elif terms.strength < 0:
        _begin(world, "feud", cast)


def _words(names: Names) -> str:
    does = ("fall in love", "part") if names.key else ("become close", "fall out")
    return f"{names.resident} and {names.other} {does[not names.more]}"


register(
    Kind(
        "bond",
        _act,
        of="world",
        label="Between two people",
        words=_words,
        takes="resident! other! key",
        signed=True,
        keys=lambda world: ("love",),
        minutes=3 * HOUR,
        of_two=True,
        complete=_complete,
    )
)

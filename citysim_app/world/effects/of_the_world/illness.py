"""People fall ill or are hurt: someone, some of those at a place, or some anywhere."""

import numpy as np

from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.effects import parts
from citysim_app.world.life import illness
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World
from citysim_app.world.town import effects
from citysim_app.world.town.effect_kind import Kind, Names, Terms, register

FEWEST_FIRST_CASES = 3


def _complete(world: World, effect: Effect) -> Effect:
    effect = parts.with_usual(effect, key="fever")
    if effect.resident is not None:
        return effect.model_copy(update={"amount": 0})
    terms = Terms(place=NOWHERE if effect.place is None else effect.place)
    if not (count := len(parts.people_at(world, terms))) and not effect.tick:
        # Those who were there earlier.
        count = FEWEST_FIRST_CASES
    share = count * effect.strength // (1000 if effect.place is None else 200)
    return parts.with_usual(effect, amount=max(share, min(count, FEWEST_FIRST_CASES), 1))


def _act(world: World, cast: Cast, terms: Terms) -> None:
    among = parts.people_at(world, terms)
    among = among if len(among) else world.living
    if terms.key == "injury":
        hurt = cast.one if len(cast) else parts.by_lot(world, "injury", among, terms.amount)
        illness.injure(world, hurt, terms.strength // 2)
        return
    well = np.intersect1d(among, illness.susceptible(world))
    struck = cast.one if len(cast) else parts.by_lot(world, "first cases", well, terms.amount)
    illness.infect(world, struck)
    if not world.effects.implied[terms.row]:
        # Those whom a sentence speaks of are ill already. An outbreak also spreads.
        world.health.until_tick[struck] = world.tick
        illness.turn_a_corner(world)
        if terms.place == NOWHERE and not len(cast):
            spreads = Effect(kind="contagion", amount=8 * terms.strength, minutes=14 * DAY)
            effects.begin(world, terms.story, [spreads], implied=True)


def _words(names: Names) -> str:
    hurt, at = names.key == "injury", f" at {names.where}" * bool(names.where)
    if names.resident:
        return f"{names.resident} {'is injured' if hurt else 'falls ill'}{at}"
    return f"{'Injured' if hurt else 'Down with a fever'}{at}: {names.amount:,}"


register(
    Kind(
        "illness",
        _act,
        of="world",
        label="Illness or injury",
        words=_words,
        takes="resident place key amount",
        unit="people",
        keys=lambda world: ("fever", "injury"),
        minutes=3 * HOUR,
        complete=_complete,
    )
)

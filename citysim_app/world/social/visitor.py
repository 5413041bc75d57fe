"""The player as residents know them: a visitor, whom each trusts more or less."""

import numpy as np

from citysim_app.world.rules.catalogue import TRAITS
from citysim_app.world.state.life_tables import Act
from citysim_app.world.state.world import World

MOST_TRUST = 100
# From this trust on, they share what is private.
CONFIDING = 55


# What each does to trust: if it is taken to heart, and if not.
_TRUST = {
    Act.TALK: (2, 2),
    Act.KINDNESS: (12, 2),
    Act.APOLOGY: (10, 0),
    Act.INSULT: (-30, -12),
    Act.TELLING: (2, -4),
    Act.ADVICE: (3, 0),
}
# The trait that makes someone take it to heart, and the one that holds them back.
_LEANINGS = {
    Act.KINDNESS: ("sociable", "diligent"),
    Act.APOLOGY: ("sociable", "anxious"),
    Act.INSULT: ("anxious", "active"),
    Act.TELLING: ("anxious", "diligent"),
    Act.ADVICE: ("curious", "diligent"),
}


def _traits(world: World, resident: int) -> dict[str, int]:
    return dict(zip(TRAITS, world.people.traits[resident].tolist(), strict=True))


def rows_of(world: World, resident: int) -> list[int]:
    return np.flatnonzero(world.exchanges.resident == resident).tolist()


def trust(world: World, resident: int) -> int:
    """At first, from 15 to 45 by their character."""
    if rows := rows_of(world, resident):
        return int(world.exchanges.trust[rows[-1]])
    traits = _traits(world, resident)
    return 30 + (traits["sociable"] - traits["anxious"]) * 15 // 100


def trust_after(world: World, resident: int, said: str, act: Act, is_taken: bool) -> int:
    """Nothing is gained by saying the same again."""
    change, earlier = _TRUST[act][not is_taken], world.exchanges.said[rows_of(world, resident)]
    if said.casefold() in map(str.casefold, earlier):
        change = min(change, 0)
    return min(max(trust(world, resident) + change, 0), MOST_TRUST)


def odds(world: World, resident: int, act: Act) -> float:
    """Of their taking it to heart, before a model has weighed it. An insult hurts more from a friend too."""
    traits, (keen, loath) = _traits(world, resident), _LEANINGS[act]
    usual = 6 if act == Act.KINDNESS else 2.5
    return usual * ((10 + trust(world, resident)) / 40) ** 2 * (40 + traits[keen]) / (40 + traits[loath])

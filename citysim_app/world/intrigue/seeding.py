"""The intrigues that a town opens with. Nobody is in two."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.life import families
from citysim_app.world.residents import ties
from citysim_app.world.rules.rulebook import ADULT_AGE, read_data
from citysim_app.world.social import affairs
from citysim_app.world.social.affairs import Kind
from citysim_app.world.state.world import World

CRUSH_TIE, CRUSH_LIKING = 120, 60
DEBTS_DOLLARS = (50, 80, 120, 150, 200, 250, 300, 400)
# After this many residents without anyone who would do, the town has run out of such pairs.
MOST_TRIES = 40


def _counterpart(world: World, kind: Kind, resident: int, free: Array) -> int:
    """One of those whom they know best; for a crush, a stranger if need be."""
    by_strength = world.ties.other[resident, np.argsort(-world.ties.strength[resident], kind="stable")]
    others = by_strength[by_strength != NOBODY].astype(np.int64)
    if kind == Kind.CRUSH:
        others = np.append(others, np.flatnonzero(free))
        others = others[families.could_pair(world, np.array(resident), others)]
    others = others[free[others] & ~ties.live_together(world, resident, others)]
    return int(others[0]) if len(others) else NOBODY


def seed(world: World) -> None:
    free, words = world.people.age >= ADULT_AGE, read_data("intrigues")
    first = int(world.draw("intrigue", np.zeros(1, np.int64))[0] % 1000)
    for number in range(world.rules.constants.intrigues):
        turn, kind = first + number // len(Kind), Kind(number % len(Kind))
        able = np.flatnonzero(free & ((world.kin.partner == NOBODY) | (kind != Kind.CRUSH)))
        for resident in able[np.argsort(world.draw(f"intrigue {number}", able), kind="stable")][
            :MOST_TRIES
        ].tolist():
            if (other := _counterpart(world, kind, resident, free)) == NOBODY:
                continue
            free[[resident, other]] = False
            texts = {Kind.FEUD: words["quarrels"], Kind.SECRET: words["secrets"]}.get(kind, [""])
            dollars = DEBTS_DOLLARS[turn * 3 % len(DEBTS_DOLLARS)] * (kind == Kind.DEBT)
            affairs.begin(world, kind, resident, other, texts[turn % len(texts)], dollars)
            if kind == Kind.CRUSH:
                ties.strengthen(world, np.array([resident]), np.array([other]), CRUSH_TIE)
                ties.warm(world, np.array([resident]), np.array([other]), CRUSH_LIKING)
            break

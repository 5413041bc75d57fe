"""The friendships that a town opens with. Each is from another part of life, so few of them overlap."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOWHERE, Array, first_occurrences
from citysim_app.world.residents import memory, ties
from citysim_app.world.rules.catalogue import ADULT_AGE, TALKING_AGE, TRAITS
from citysim_app.world.space.places import STRIP_TILES, position_along_town
from citysim_app.world.state.world import World

Pairs = tuple[Array, Array]

LIKING = 25
# A friendship begins this far above the least that one takes, and up to the second figure further.
HEAD_START, SPREAD = 100, 250
NATIVE_PERCENT = 55
# In a large city, friends live within a walk of each other.
QUARTER_TILES = 3 * STRIP_TILES


def grew_up_here(world: World) -> Array:
    """Per resident. The other founders came when they were barely grown."""
    drawn = world.draw_for_life("native", np.arange(world.population)) % 100 < NATIVE_PERCENT
    has_parents_here = (world.kin.parents != NOBODY).any(axis=1)
    return (drawn | has_parents_here | (world.people.age <= ADULT_AGE + 2)) & (world.kin.came_tick == 0)


def quarter(world: World, residents: Array) -> Array:
    y, x = np.divmod(world.places.cell[world.people.home[residents]].astype(np.int64), world.width)
    return y // QUARTER_TILES * world.width + x // QUARTER_TILES


def strangers_in_line(world: World, purpose: str, who: Array, group: Array, rank: Array, step: int) -> Pairs:
    """Each group lines up by rank. With a step of 1 each gets the one on either side, and with 2 only one."""
    order = np.lexsort((world.draw(purpose, who), rank, group))
    who, group = who[order], group[order]
    one, other = who[:-1:step], who[1::step]
    fit = (group[:-1:step] == group[1::step]) & ~ties.live_together(world, one, other)
    fit &= ~ties.know(world, one, other) & ~ties.know(world, other, one)
    return one[fit], other[fit]


def befriend(world: World) -> dict[str, Pairs]:
    """Returns the pairs by how they met, the oldest friendships first."""
    people, workplace = world.people, world.routines.workplace
    everyone, age = np.arange(world.population), people.age.astype(np.int64)
    adult, child = age >= ADULT_AGE, (age >= TALKING_AGE) & (age < ADULT_AGE)
    peers = quarter(world, everyone) * 2 + adult
    met: dict[str, Pairs] = {}

    def about_their_age(purpose: str, years: int) -> Array:
        return age + world.draw(f"{purpose} age", everyone) % np.where(adult, years, 3)

    def meet(how: str, among: Array, group: Array, rank: Array, step: int) -> None:
        who = everyone[among]
        one, other = met[how] = strangers_in_line(world, how, who, group[who], rank[who], step)
        strength = world.rules.constants.friendship_strength + HEAD_START + world.draw(how, one) % SPREAD
        ties.bind(world, one, other, strength, LIKING)

    meet("youth", adult | child, peers * 2 + grew_up_here(world), age, 1)
    meet("old_job", adult, peers, about_their_age("old job", 16), 2)
    # Those with nobody at home go out more, and with each other.
    single = adult & (world.kin.partner == NOBODY)
    meet("going_out", single, peers, about_their_age("going out", 8), 1)
    outgoing = people.traits[:, TRAITS.index("sociable")] > world.draw("joiner", everyone) % 70
    meet("pastime", (adult | child) & outgoing, peers * 2 + single, about_their_age("pastime", 14), 2)
    street = position_along_town(world, world.places.cell[people.home]) // (STRIP_TILES // 3)
    meet("street", child | (adult & ~single), street * 2 + adult, about_their_age("street", 20), 2)
    meet("work", workplace != NOWHERE, workplace * 2 + adult, about_their_age("work", 10), 2)
    return met


def remember_one(world: World, met: dict[str, Pairs], among: Array) -> None:
    """For those who have no past to say more. `among` is per resident."""
    one, other = met["youth"]
    who, friend = np.concatenate([other, one]), np.concatenate([one, other])
    rows = first_occurrences(who) & among[who]
    memory.remember(world, who[rows], memory.Kind.OLD_FRIEND, 5, other=friend[rows])

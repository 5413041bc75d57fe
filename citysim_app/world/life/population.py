"""A seeded population: households in homes, with names and traits."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core import chance
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.clock import PHASES
from citysim_app.world.core.layout import MOST_BEDS_IN_A_HOUSE
from citysim_app.world.economy import households
from citysim_app.world.residents import memory, opinions, ties
from citysim_app.world.rules.catalogue import ADULT_AGE, NEED_FULL, NEEDS, RETIREMENT_AGE, TRAITS
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.state.world import World

YOUNGEST_AGE = 6
FAMILY_TIE = 700
FAMILY_LIKING = 40
# Of households of three or more; the others are adults who share a house.
FAMILY_PERCENT = 72
RETIRED_PERCENT = 30
# Taken in turn; the mix has about as many workers and pupils a head as houses do.
FLAT_SIZES = 4, 2, 5, 4, 3, 6


def _household_sizes(world: World, count: int) -> Array:
    """Residents per place. Homes fill in a random order, leaving a spare bed here and there."""
    beds = world.places.beds.astype(np.int64)
    if count > beds.sum():
        raise CitySimError(
            f"The map has beds for {beds.sum()} residents, not {count}. Add homes or ask for fewer."
        )
    order = np.argsort(world.draw("home order", np.arange(len(beds))), kind="stable")
    has_spare = (beds[order] > 1) & (world.draw("spare bed", order) % 3 == 0)
    wanted = beds[order] - (has_spare & (np.cumsum(has_spare) <= beds.sum() - count))
    sizes = np.zeros_like(beds)
    sizes[order] = np.clip(count - (np.cumsum(wanted) - wanted), 0, wanted)
    return sizes


def _dwellings(world: World, occupants: Array) -> tuple[Array, Array]:
    """The place and the size of each house that is lived in, and of each flat in a block."""
    homes = np.flatnonzero(occupants)
    home = np.repeat(homes, occupants[homes])
    rank = np.arange(len(home)) - np.searchsorted(home, home)
    starts_a_flat = np.isin(rank % sum(FLAT_SIZES), np.cumsum(FLAT_SIZES) % sum(FLAT_SIZES))
    firsts = np.flatnonzero((rank == 0) | (starts_a_flat & (world.places.beds[home] > MOST_BEDS_IN_A_HOUSE)))
    return home[firsts], np.diff(firsts, append=len(home))


def settle(world: World, count: int) -> Array:
    occupants = _household_sizes(world, count)
    homes, sizes = _dwellings(world, occupants)
    residents, people = world.add_residents(count), world.people
    household = np.repeat(np.arange(len(homes)), sizes)
    rank = residents - np.searchsorted(household, household)
    size = sizes[household]
    people.home[:] = homes[household]
    world.places.members += occupants.astype(np.int32)

    is_family = (size <= 2) | (world.draw("family", household) % 100 < FAMILY_PERCENT)
    retired = (size <= 2) & (world.draw("retired", household) % 100 < RETIRED_PERCENT)
    of_household, own = world.draw("household age", household), world.draw("age", residents)
    parent_age = 32 + of_household % 21
    child_age = np.minimum(YOUNGEST_AGE + own % 14, parent_age - 21)
    people.age[:] = np.select(
        [retired, ~is_family, size <= 2, rank < 2, rank < 4],
        [
            RETIREMENT_AGE + of_household % 16 + own % 5,
            20 + of_household % 38 + own % 8,
            22 + of_household % 39 + own % 5,
            parent_age + own % 4,
            child_age,
        ],
        parent_age + 26 + own % 6,
    )
    couples_differ = (world.draw("couple", household) % 100 < 92) & is_family & np.isin(rank, (0, 1, 4, 5))
    people.female[:] = np.where(couples_differ, (of_household // 64 + rank) % 2, own // 64 % 2)
    _relate(world, rank, is_family)
    give_names(world, residents, np.where(is_family, household, len(homes) + residents))

    give_character(world, residents)
    for gap in range(1, min(int(sizes.max()), 6)):
        together = np.flatnonzero(household[gap:] == household[:-gap])
        ties.bind(world, together, together + gap, FAMILY_TIE, FAMILY_LIKING)
    memory.remember(world, residents, memory.Kind.MOVED_IN, 3, place=people.home)
    return residents


def _relate(world: World, rank: Array, is_family: Array) -> None:
    """A family home holds, in order: a couple, two children, and the first adult's parents."""
    kin, residents = world.kin, np.arange(len(rank))
    first = residents - rank
    second_of_a_couple = np.flatnonzero(is_family & np.isin(rank, (1, 5)))
    kin.partner[second_of_a_couple] = second_of_a_couple - 1
    kin.partner[second_of_a_couple - 1] = second_of_a_couple
    children = np.flatnonzero(is_family & np.isin(rank, (2, 3)))
    kin.parents[children] = first[children, None] + np.arange(2)
    elders = np.flatnonzero(is_family & np.isin(rank, (4, 5)))
    kin.parents[first[elders], rank[elders] - 4] = elders
    provider = np.where(world.people.age < ADULT_AGE, first, residents)
    provider[second_of_a_couple] -= 1
    heads, world.people.household[:] = np.unique(provider, return_inverse=True)
    households.form(world, len(heads))
    households.recount(world)


def give_character(world: World, residents: Array, traits: Array | int = NOTHING) -> None:
    """`traits` has those that are not to be drawn."""
    people = world.people
    # The mean of two draws: most people are middling, a few are extreme.
    keys = residents[:, None] * len(TRAITS) + np.arange(len(TRAITS))
    drawn = (world.draw("trait", keys) % 101 + world.draw("trait again", keys) % 101) // 2
    people.traits[residents] = np.where(traits == NOTHING, drawn, traits)
    trait_of_aim = [TRAITS.index(aim.trait) for aim in world.rules.aims]
    leaning = people.traits[residents][:, trait_of_aim].astype(np.int64)
    people.aim[residents] = chance.pick(1 + leaning**3, world.draw("aim", residents))
    world.opinions.of_topic[residents] = opinions.natural(world, residents)
    world.kin.birthday[residents] = world.draw("birthday", residents) % PHASES
    keys = residents[:, None] * len(NEEDS) + np.arange(len(NEEDS))
    on_waking = np.array([88, 30, 40, 40]) * NEED_FULL // 100
    world.needs.levels[residents] = on_waking + world.draw("needs", keys) % 700
    world.needs.as_of_tick[residents] = world.tick
    wait = 1 + world.draw("first chat", residents) % world.rules.constants.minutes_between_chats
    world.chats.next_tick[residents] = world.next_beat(world.tick + wait)


def give_names(world: World, residents: Array, family: Array) -> None:
    """Names are dealt from shuffled decks, so that a small town has no two people of one name."""
    decks, people = read_data("names"), world.people
    women, men = np.flatnonzero(people.female), np.flatnonzero(~people.female)
    for key, who, turns, names in (
        ("female", women, np.arange(len(women)), people.given_name),
        ("male", men, np.arange(len(men)), people.given_name),
        ("family", residents, np.unique(family, return_inverse=True)[1], people.family_name),
    ):
        deck = world.names.append(len(decks[key]), text=decks[key])
        shuffled = deck[np.argsort(chance.draw(world.seed, "names", deck), kind="stable")]
        names[who] = shuffled[turns % len(deck)]

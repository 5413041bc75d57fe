"""A new world from a layout, a population size or a roster, and a seed."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.civic import government
from citysim_app.world.core.arrays import NEVER, NOTHING, Array
from citysim_app.world.core.layout import Layout
from citysim_app.world.daily import activities, plans, schedules
from citysim_app.world.economy import opening
from citysim_app.world.founding import settling
from citysim_app.world.founding.roster import Roster
from citysim_app.world.life import old_friends, pasts, population, wellbeing
from citysim_app.world.lives import circumstances
from citysim_app.world.money import ledger
from citysim_app.world.residents import routine
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.rulebook import default_rulebook
from citysim_app.world.space import places
from citysim_app.world.state.world import Source, World

MOST_RESIDENTS = 1_000_000
LARGEST_SEED = 2**63 - 1
# Memories are most of a world's size: 22 bytes a slot.
LARGE_CITY, LARGE_CITY_MEMORY_SLOTS = 5000, 32


def check_size_and_seed(residents: int, seed: int) -> None:
    if not 1 <= residents <= MOST_RESIDENTS:
        raise CitySimError(f"A world cannot have {residents} residents. Ask for 1 to {MOST_RESIDENTS:,}.")
    if not 0 <= seed <= LARGEST_SEED:
        raise CitySimError(f"The seed {seed} is out of range. Use a whole number from 0 to {LARGEST_SEED}.")


def usual_constants(residents: int) -> Constants:
    return Constants(memory_slots=LARGE_CITY_MEMORY_SLOTS) if residents > LARGE_CITY else Constants()


def found(layout: Layout, residents: int | Roster, seed: int, constants: Constants | None = None) -> World:
    count = residents.count if isinstance(residents, Roster) else residents
    check_size_and_seed(count, seed)
    constants = constants or usual_constants(count)
    rules = default_rulebook(constants, {plan.kind for plan in layout.places})
    world = World(seed, layout.ground.shape[1], rules)
    world.totals.append(1)
    world.cells.append(layout.ground.size, ground=layout.ground.ravel(), use=layout.uses.ravel())
    world.town.append(1)
    world.days.append(1)
    ledger.begin(world)
    opening.add_premises(world, places.add(world, layout.places))
    if isinstance(residents, Roster):
        everyone = settling.settle(world, residents)
        settling.employ(world, residents)
    else:
        everyone = population.settle(world, residents)
        schedules.assign(world, everyone)
    met = old_friends.befriend(world)
    if constants.drama_percent and not (isinstance(residents, Roster) and residents.tells_of_lives):
        pasts.for_founders(world, met)
        old_friends.remember_one(world, met, world.people.age < ADULT_AGE)
    else:
        old_friends.remember_one(world, met, world.people.present)
    government.begin(world)
    opening.begin(world, residents.yearly_income_cents if isinstance(residents, Roster) else NOTHING)
    wellbeing.foul_the_air(world)
    _begin_monday(world, everyone)
    circumstances.open_with_some(world)
    return world


def _begin_monday(world: World, everyone: Array) -> None:
    """Put everyone where their routine has them at 07:00: in bed, on an early shift or at breakfast."""
    doing, walks = world.doing, world.walks
    walks.cell[:] = world.places.cell[world.people.home]
    duty = routine.next_duty(world, everyone, world.tick)
    under_way = (duty.start_tick <= world.tick) & places.is_open(world, duty.place, world.tick)
    pastime = np.where(under_way, duty.pastime, world.rules.pastime_ids["home_meal"])
    place = np.where(under_way, duty.place, world.people.home)
    # Breakfast began at different times, so it ends at different times.
    finished = 2 + world.draw("breakfast", everyone) % 35
    end = np.where(under_way, duty.end_tick, np.minimum(routine.leave_by(world, duty, walks.cell), finished))
    doing.place[:], walks.cell[:] = place, world.places.cell[place]
    activities.go_to_place(world, everyone, pastime, place, end, Source.HABIT)
    walks.cell[:], walks.move_tick[:], walks.stride[:] = walks.goal, NEVER, 0
    plans.begin_the_day(world, everyone[~world.rules.pastime_columns.asleep[doing.pastime]])

"""What is on the plate or in the cup, and when someone has had enough of it."""

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import Array
from citysim_app.world.rules.rulebook import NEEDS
from citysim_app.world.state.world import World

BREAKFAST_HOURS = (3, 11)
MOST_RUNNING = 2


def serve(world: World, residents: Array) -> None:
    """Those who begin a pastime with dishes get one that suits the hour, and not the one they had last."""
    doing, columns = world.doing, world.rules.pastime_columns
    served = columns.dishes[doing.pastime[residents]] > 0
    # Anything else ends a run of meals, since one must eat. Only a meal ends a run of coffees.
    others, residents = residents[~served], residents[served]
    doing.meals_running[others[columns.need[doing.meal[others]] == NEEDS.index("food")]] = 0
    if not len(residents):
        return
    pastime = doing.pastime[residents]
    early = columns.breakfasts[pastime]
    is_morning = BREAKFAST_HOURS[0] <= clock.minute_of_day(world.tick) // clock.HOUR < BREAKFAST_HOURS[1]
    breakfasting = is_morning & (early > 0)
    first, count = np.where(breakfasting, 0, early), np.where(breakfasting, early, columns.dishes[pastime])
    again, last = doing.meal[residents] == pastime, doing.dish[residents] - 1 - first
    avoid = again & (last >= 0) & (last < count) & (count > 1)
    choice = world.draw("dish", residents) % (count - avoid)
    doing.dish[residents] = 1 + first + choice + (avoid & (choice >= last))
    doing.meals_running[residents] = np.minimum(doing.meals_running[residents] * again + 1, MOST_RUNNING)
    doing.meal[residents] = pastime


def dish_in_hand(world: World, residents: Array) -> Array:
    """Counted from 1, for the pastime that each is at; 0 where nothing was served."""
    doing = world.doing
    return np.where(doing.meal[residents] == doing.pastime[residents], doing.dish[residents], 0)


def had_enough(world: World, residents: Array, pastimes: Array) -> Array:
    """By resident and pastime: whether it would be the third time running."""
    doing, who = world.doing, residents[:, None]
    return (doing.meals_running[who] >= MOST_RUNNING) & (pastimes == doing.meal[who])

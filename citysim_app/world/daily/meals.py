"""What is on the plate or in the cup, and when someone has had enough of it."""

from typing import Any

from citysim_app.world.core import chance, clock
from citysim_app.world.core.compiled import anywhere
from citysim_app.world.residents import needs
from citysim_app.world.state.world import World

BREAKFAST_FROM, BREAKFAST_UNTIL = 3, 11
MOST_RUNNING = 2


@anywhere
def serve(world: World, who: int) -> None:
    """Whoever begins a pastime with dishes gets one that suits the hour, and not the one they had last."""
    doing, columns, pastime = world.doing, world.rules.pastime_columns, world.doing.pastime[who]
    if not columns.dishes[pastime]:
        # Anything else ends a run of meals, since one must eat. Only a meal ends a run of coffees.
        if columns.need[doing.meal[who]] == needs.FOOD:
            doing.meals_running[who] = 0
        return
    first, count = columns.breakfasts[pastime], columns.dishes[pastime]
    if first and BREAKFAST_FROM <= clock.minute_of_day(world.tick) // clock.HOUR < BREAKFAST_UNTIL:
        first, count = 0, first
    again, last = doing.meal[who] == pastime, doing.dish[who] - 1 - first
    avoid = again and 0 <= last < count and count > 1
    choice = chance.roll(world, "dish", who) % (count - avoid)
    doing.dish[who] = 1 + first + choice + (avoid and choice >= last)
    doing.meals_running[who] = min(doing.meals_running[who] * again + 1, MOST_RUNNING)
    doing.meal[who] = pastime


@anywhere
def dish_in_hand(world: World, residents: Any) -> Any:
    """Counted from 1, for the pastime that each is at; 0 where nothing was served."""
    doing = world.doing
    return doing.dish[residents] * (doing.meal[residents] == doing.pastime[residents])


@anywhere
def had_enough(world: World, residents: Any, pastimes: Any) -> Any:
    """Whether it would be the third time running."""
    return (world.doing.meals_running[residents] >= MOST_RUNNING) & (pastimes == world.doing.meal[residents])

"""The levers of government, as the rest of the world reads them."""

from citysim_app.world.core import clock
from citysim_app.world.core.compiled import anywhere
from citysim_app.world.rules.catalogue import Lever
from citysim_app.world.state.world import World

CURFEW_ENDS_MINUTE = 6 * clock.HOUR


def value(world: World, key: str) -> int:
    return int(world.policies.value[world.rules.lever_ids[key]])


def in_words(world: World, key: str) -> str:
    return value_in_words(world.rules.levers[world.rules.lever_ids[key]], value(world, key))


def value_in_words(lever: Lever, now: int) -> str:
    if lever.zero_is_off and not now:
        return "off"
    if lever.unit == "o'clock":
        return f"from {now}:00"
    if lever.unit.startswith("$"):
        return f"${now}{lever.unit[1:]}"
    return f"{now}{'' if lever.unit.startswith('%') else ' '}{lever.unit}" if lever.unit else "on"


@anywhere
def curfew_tick(hour: int, tick: int) -> int:
    """When a curfew from that hour next begins or, during one, began."""
    morning = tick - (clock.minute_of_day(tick) - CURFEW_ENDS_MINUTE) % clock.DAY
    return morning + hour * clock.HOUR - CURFEW_ENDS_MINUTE

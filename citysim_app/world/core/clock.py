"""Game time. A tick is a minute, and tick 0 is Monday 07:00."""

import re
from typing import TypeVar

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import anywhere

HOUR = 60
DAY = 24 * HOUR
START_MINUTE = 7 * HOUR
# Leaves room below the int32 limit for deadlines and planned ends.
LAST_TICK = 2_000_000_000
# A year is divided into this many phases, however many days it has.
PHASES = 1_000_000
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

Ticks = TypeVar("Ticks", int, Array)


@anywhere
def minute_of_day(tick: Ticks) -> Ticks:
    return (tick + START_MINUTE) % DAY


@anywhere
def day_number(tick: Ticks) -> Ticks:
    return (tick + START_MINUTE) // DAY


def weekday(tick: Ticks) -> Ticks:
    return day_number(tick) % 7


def clock_text(minute: int) -> str:
    return f"{minute // HOUR % 24:02d}:{minute % HOUR:02d}"


def time_text(tick: int) -> str:
    return f"{WEEKDAYS[weekday(tick)][:3]} {clock_text(minute_of_day(tick))}"


def date_text(tick: int) -> str:
    return f"day {day_number(tick) + 1}, {time_text(tick)}"


def parse_duration(text: str) -> int:
    """Minutes in `30m`, `6h`, `2d` or a sum such as `1d12h`."""
    compact = text.strip().lower()
    if not re.fullmatch(r"([0-9]{1,9} ?[mhd] ?)+", compact):
        raise CitySimError(
            f"{text!r} is not a length of time. Use whole numbers, as in 30m, 6h, 2d or 1d12h."
        )
    units = {"m": 1, "h": HOUR, "d": DAY}
    return sum(int(count) * units[unit] for count, unit in re.findall(r"(\d+) ?([mhd])", compact))

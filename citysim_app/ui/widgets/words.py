"""Small turns of phrase that several panels use."""

from citysim_app.world.core import clock
from citysim_app.world.residents.memory import Memory


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(minutes: int) -> str:
    """In the largest unit that it fills twice, or fills exactly."""
    for unit, noun in ((clock.DAY, "day"), (clock.HOUR, "hour")):
        if minutes >= 2 * unit or minutes == unit:
            return counted(round(minutes / unit), noun)
    return counted(minutes, "minute")


def moment(tick: int, now: int) -> str:
    """A weekday and a time, or the day's number once the weekday could be mistaken for another."""
    day = clock.day_number(tick)
    is_near = abs(clock.day_number(now) - day) < len(clock.WEEKDAYS)
    return clock.time_text(tick) if is_near else f"Day {day + 1}"


def when(memory: Memory, now: int) -> str:
    if not memory.is_backstory:
        return moment(memory.tick, now)
    # It has to fit the column of a clock time.
    return sentence(memory.how_long_ago.replace("years", "yrs"))

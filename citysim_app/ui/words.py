"""Small turns of phrase that several panels use."""

from citysim_app.world import clock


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

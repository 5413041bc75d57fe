"""Reads the values of arguments. Each complaint says how to write one."""

import argparse
from contextlib import suppress


def tile(text: str) -> tuple[int, int]:
    with suppress(ValueError):
        x, y = map(int, text.split(","))
        return x, y
    raise argparse.ArgumentTypeError(f"{text!r} is not a tile; write it as X,Y, such as 40,12")


def size(text: str) -> tuple[int, int]:
    with suppress(ValueError):
        width, height = map(int, text.lower().split("x"))
        if min(width, height) >= 1:
            return width, height
    raise argparse.ArgumentTypeError(f"{text!r} is not a size; write it in tiles as WxH, such as 7x6")


def percent(text: str) -> int:
    with suppress(ValueError):
        return int(text.strip().removesuffix("%"))
    raise argparse.ArgumentTypeError(f"{text!r} is not a percentage; use a whole number, such as 50 or 200")


def weekday(text: str) -> int:
    """Monday is 0. Numbers are refused, since people count the days differently."""
    # Imported late: the clock brings numba with it, and help should come at once.
    from citysim_app.world.core.clock import WEEKDAYS

    days = [day for day, name in enumerate(WEEKDAYS) if name.lower().startswith(text.strip().lower())]
    if len(days) != 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a weekday; write its name, such as Friday or fri")
    return days[0]


def key(text: str) -> str:
    """A name as the rules spell it: `Minimum wage` and `minimum-wage` are `minimum_wage`."""
    return words(text).strip().lower().replace("-", "_").replace(" ", "_")


def assignment(text: str) -> tuple[str, str]:
    name, _, value = words(text).partition("=")
    if not name.strip() or not value.strip():
        raise argparse.ArgumentTypeError(f"{text!r} sets nothing; write NAME=VALUE, such as days_per_year=28")
    return key(name), value.strip()


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (number := float(text)) < float("inf"):
            return number
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds; use one such as 5 or 2.5")


def words(text: str) -> str:
    """Without the bytes that the terminal's encoding could not decode."""
    return text.encode(errors="ignore").decode()


def count(text: str) -> int:
    with suppress(ValueError):
        if (number := int(text)) >= 1:
            return number
    raise argparse.ArgumentTypeError(f"{text!r} is not a count; use a whole number from 1 up")


def sample(text: str) -> int | str:
    return "all" if text.strip().lower() == "all" else count(text)


def hearers(text: str) -> tuple[int, ...] | None:
    """None for everyone."""
    if text.strip().lower() == "all":
        return None
    with suppress(ValueError):
        return tuple(map(int, text.split(",")))
    advice = "write all, or their numbers, such as 3,17"
    raise argparse.ArgumentTypeError(f"{text!r} is not a list of residents; {advice}")


def yes_or_no(text: str) -> bool:
    if (answer := text.strip().lower()) not in ("yes", "true", "no", "false"):
        raise argparse.ArgumentTypeError(f"{text!r} will not do; write yes or no (or true or false)")
    return answer in ("yes", "true")

"""Reads the values of arguments. Each complaint says how to write one."""

import argparse


def tile(text: str) -> tuple[int, int]:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a tile; write it as X,Y, such as 40,12") from None
    return x, y


def seconds(text: str) -> float:
    try:
        if 0 <= (number := float(text)) < float("inf"):
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds; use one such as 5 or 2.5")


def words(text: str) -> str:
    """Without the bytes that the terminal's encoding could not decode."""
    return text.encode(errors="ignore").decode()


def count(text: str) -> int:
    try:
        if (number := int(text)) >= 1:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a count; use a whole number from 1 up")


def hearers(text: str) -> tuple[int, ...] | None:
    """None for everyone."""
    if text.strip().lower() == "all":
        return None
    try:
        return tuple(map(int, text.split(",")))
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a list of residents; write all, or their numbers, such as 3,17"
        ) from None


def yes_or_no(text: str) -> bool:
    if (answer := text.strip().lower()) not in ("yes", "true", "no", "false"):
        raise argparse.ArgumentTypeError(f"{text!r} will not do; write yes or no (or true or false)")
    return answer in ("yes", "true")

"""Blocks of Markdown, in which residents' and users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from citysim_app.world.core import clock

# What Markdown, or the HTML, links and mathematics that renderers add to it, would act on.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)(?![0-9])|(?<=www)\.|^[-+=]", re.IGNORECASE)


def escaped(text: str) -> str:
    """One line that renders as the text itself."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", line)


def bullets(entries: Iterable[str]) -> list[str]:
    """One block, or none."""
    return [text] if (text := "\n".join(f"- {entry}" for entry in entries)) else []


def section(title: str, blocks: Sequence[str]) -> list[str]:
    return [f"## {title}", *blocks] if blocks else []


def day_title(day: int) -> str:
    """From 0."""
    return f"Day {day + 1}, {clock.WEEKDAYS[day % len(clock.WEEKDAYS)]}"


def timed(tick: int, text: str) -> str:
    return f"*{clock.clock_text(clock.minute_of_day(tick))}* {text}"


def until(tick: int) -> str:
    return f"{clock.clock_text(clock.minute_of_day(tick))} on day {clock.day_number(tick) + 1}"


def series(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)

"""Reads the custom properties that CitySim gives a meaning, and notes the values that make no sense."""

import math
import re
from contextlib import suppress

from citysim_app.world.core.clock import DAY
from citysim_app.world.core.layout import Use

_YES, _NO = ("true", "yes", "1", ""), ("false", "no", "0")
_USES = {"seat": Use.SEAT, "bed": Use.BED, "work": Use.WORK, "stand": Use.STAND, "": Use.STAND}
_TIME = re.compile(r"([0-9]{1,2}):([0-5][0-9])(:00)?")


class Properties:
    def __init__(self, values: dict[str, str], subject: str, problems: list[str]) -> None:
        self._values, self._subject, self._problems = values, subject, problems

    def flag(self, name: str) -> bool:
        """A property with no value counts as set: that is what Tiled adds by default."""
        value = self._values.get(name, "false").lower()
        if value not in _YES + _NO:
            self._note(name, "true or false")
        return value in _YES

    def use(self) -> Use:
        value = self._values.get("use", "").lower()
        if value not in _USES:
            self._note("use", "seat, bed or work")
        return _USES.get(value, Use.STAND)

    def number(self, name: str, least: int, most: int, *, whole: bool = True) -> int | None:
        """A fraction, where one is allowed, is rounded up."""
        if not self._values.get(name):
            return None
        with suppress(ValueError):
            value = float(self._values[name])
            if least <= value <= most and (value.is_integer() or not whole):
                return math.ceil(value)
        self._note(name, f"a {'whole ' * whole}number from {least} to {most:,}")
        return None

    def minute(self, name: str) -> int | None:
        if not self._values.get(name):
            return None
        time = _TIME.fullmatch(self._values[name])
        if time and (minute := int(time[1]) * 60 + int(time[2])) <= DAY:
            return minute
        self._note(name, "a time from 00:00 to 24:00, written HH:MM")
        return None

    def _note(self, name: str, expected: str) -> None:
        value = self._values[name][:40]
        self._problems.append(f'{self._subject} has {name} = "{value}". Set it to {expected}.')

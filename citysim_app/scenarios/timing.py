"""When a scenario's things happen."""

import re

from citysim_app.errors import CitySimError
from citysim_app.world.core import clock

LONGEST_MINUTES = 36_500 * clock.DAY
_CLOCK = re.compile(r"(?:day ([0-9]{1,5}),? |([a-z]{3,9}) )?([01]?[0-9]|2[0-3]):([0-5][0-9])")


def minutes(text: str) -> int:
    length = int(text) if re.fullmatch(r"[0-9]{1,9}", text) else clock.parse_duration(text)
    if length > LONGEST_MINUTES:
        raise CitySimError(f"{text!r} is too long. Use up to 36500d.")
    return length


def tick_of(text: str, start_tick: int) -> int:
    """`2h` after the start; the first `18:00` or `Tue 18:00` from it; or `day 2 18:00`, where it is day 1."""
    wrong = CitySimError(f"{text!r} is not a time. Write 90m, 2h or 1d, or 18:00, Tue 18:00 or day 2 18:00.")
    if ":" not in text:
        try:
            return start_tick + minutes(text)
        except CitySimError as error:
            raise wrong from error
    if not (found := _CLOCK.fullmatch(" ".join(text.lower().split()))):
        raise wrong
    day, weekday, hour, minute = found.groups()
    ahead = int(hour) * clock.HOUR + int(minute) - clock.minute_of_day(start_tick)
    if day:
        return start_tick + ahead + (int(day) - 1) * clock.DAY
    if not weekday:
        return start_tick + ahead % clock.DAY
    for number, name in enumerate(clock.WEEKDAYS):
        if name.lower().startswith(weekday):
            return start_tick + (ahead + (number - clock.weekday(start_tick)) * clock.DAY) % (7 * clock.DAY)
    raise wrong

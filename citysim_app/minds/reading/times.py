"""When a sentence says that something begins, and how long it lasts."""

import re

from citysim_app.minds.reading.numbers import in_figures
from citysim_app.world.core import clock
from citysim_app.world.core.clock import DAY, HOUR

# With no "am" or "pm", an hour up to this one is in the afternoon or evening.
LAST_EVENING_HOUR = 9
_DAYS = [day.lower() for day in clock.WEEKDAYS]
_DAY = re.compile(rf"\b(today|tonight|tomorrow|weekend|{'|'.join(_DAYS)}|tues|thurs|fri)\b")
_CLOCK = re.compile(
    r"(?P<lead>\b(?:at|from|by|after|past|until|till|to|of|is|for)\s+|@ ?)?"
    r"(?P<half>half (?:past )?)?(?<![\w$£€.:])"
    r"(?P<hour>\d{1,2})(?:[:.](?P<minute>[0-5]\d))?(?!\d)\s*(?:(?P<noon>[ap])\.?m\b|(?P<oclock>o.?clock))?"
    r"(?P<unit> ?(?:%|per ?cent|dollar|min|hour|day|week|month|year"
    r"|people|degree|st\b|nd\b|rd\b|th\b))?"
)
_HOURS = {"noon": 12, "midday": 12, "midnight": 24, "dawn": 6, "sunrise": 6, "dusk": 19, "sunset": 19}
_PARTS_OF_A_DAY = {"morning": 9, "lunchtime": 12, "afternoon": 14, "evening": 19, "tonight": 20, "night": 20}
_UNITS = {"min": 1, "minute": 1, "hour": HOUR, "day": DAY, "night": DAY, "week": 7 * DAY, "weekend": 2 * DAY}
_UNITS |= {"fortnight": 14 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_COUNT = r"\d{1,6}(?:\.\d{1,3})?|half an?|a few|several|an?"
_LENGTH = re.compile(
    rf"\b(?:for|lasts?|lasting|all|(?<=the )whole)\s+(?:the (?:next |rest of the )?|this )?"
    rf"(?P<count>{_COUNT})? ?(?:whole |more |full )?(?P<unit>{_UNIT})s?\b"
    rf"|\b(?P<count2>\d{{1,6}})[- ](?P<unit2>{_UNIT})\b(?![- ]old)"
    rf"|\b(?P<count3>{_COUNT}|the) (?P<unit3>{_UNIT})s? (?:off|of)\b"
)
_DELAY = re.compile(rf"\bin ({_COUNT}) ({_UNIT})s?\b(?! ago)")
_UNTIL = re.compile(r"\b(?:until|till|til)\b[^,;]*")


def _minutes(count: str | None, unit: str) -> int:
    words = {"half a": 0.5, "half an": 0.5, "a few": 3, "several": 4}
    return round(_UNITS[unit] * (float(count) if count and count[0].isdigit() else words.get(count or "", 1)))


def _word_in(text: str, hours: dict[str, int]) -> int | None:
    return next((hour * HOUR for word, hour in hours.items() if re.search(rf"\b{word}\b", text)), None)


def minute_of_day(text: str, *, late: bool = False) -> int | None:
    """Midnight is the day's end. What is `late`, as a curfew is, is in the evening unless it says not."""
    text = in_figures(text)
    late |= bool(re.search("night|evening|afternoon", text))
    for found in _CLOCK.finditer(text):
        hour, lead = int(found["hour"]), (found["lead"] or "").strip()
        is_marked = found["noon"] or found["oclock"] or found["minute"] or found["half"]
        is_led = lead and (late or lead not in ("to", "of", "is", "for"))
        follows_a_day = _DAY.search(text[: found.start()].rstrip(", ").rpartition(" ")[2])
        if found["unit"] or hour > 24 or not (is_marked or is_led or follows_a_day):
            continue
        if found["noon"] and hour <= 12:
            hour = hour % 12 + 12 * (found["noon"] == "p") or 24
        elif hour <= 12 and "morning" not in text and not found["hour"].startswith("0"):
            hour += 12 * (hour <= LAST_EVENING_HOUR or (late and (hour < 12 or "afternoon" not in text)))
        return hour * HOUR + int(found["minute"] or 30 * bool(found["half"]))
    return _word_in(text, _HOURS)


def _next(text: str, now: int, usual_hour: int | None, *, late: bool = False) -> int | None:
    minute, day = minute_of_day(text, late=late), _DAY.search(text)
    is_exact = minute is not None
    minute = _word_in(text, _PARTS_OF_A_DAY) if minute is None else minute
    if minute is None and (not day or day[1] == "today" or usual_hour is None):
        return None
    word, ahead = day[1] if day else "today", 0
    if word == "tomorrow":
        ahead = 1
    elif not word.startswith("to"):
        weekday = next(n for n, name in enumerate(_DAYS) if name.startswith(word.replace("weekend", "sat")))
        ahead = (weekday - clock.weekday(now)) % 7
    tick = (
        now
        - clock.minute_of_day(now)
        + ahead * DAY
        + ((usual_hour or 0) * HOUR if minute is None else minute)
    )
    if tick > now:
        return tick
    # "This evening", said in the evening, is now.
    return tick + (DAY if word.startswith("to") else 7 * DAY) if is_exact else None


def start(text: str, now: int, usual_hour: int, *, late: bool = False) -> int | None:
    """The tick. None if it names no time, or one that has come. A bare day begins at `usual_hour`."""
    text = _LENGTH.sub("", _UNTIL.sub("", in_figures(text)))
    if delay := _DELAY.search(text):
        return now + _minutes(delay[1], delay[2])
    return None if re.search(r"\b(last|yesterday)\b", text) else _next(text, now, usual_hour, late=late)


def lately(text: str, now: int) -> int:
    """The latest tick that it may mean, of those that are past. With no time in it, some hours ago."""
    text = text.lower()
    minute = minute_of_day(text) or _word_in(text, _PARTS_OF_A_DAY)
    if minute is None:
        return now - (DAY if "yesterday" in text else 3 * HOUR)
    tick = now - clock.minute_of_day(now) + minute
    return tick - DAY * (tick > now or bool(re.search(r"\b(yesterday|last)\b", text)))


def is_put_off(text: str) -> bool:
    """Whether it plainly speaks of later. An hour alone may be when something has happened."""
    text = _UNTIL.sub("", in_figures(text))
    return bool(_DELAY.search(text) or re.search(rf"\b(tomorrow|next ({'|'.join(_DAYS)}))\b", text))


def length(text: str, start_tick: int) -> int:
    """In minutes. 0 if it does not say."""
    if found := _LENGTH.search(text := in_figures(text)):
        count, unit = (
            [part for part in found.groups() if part][-2:] if not found["unit"] else found.groups()[:2]
        )
        return _minutes(count, unit)
    end = (until := _UNTIL.search(text)) and _next(until[0], start_tick, clock.START_MINUTE // HOUR)
    return end - start_tick if end else 0

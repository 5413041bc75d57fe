"""The amounts that a sentence states, in figures or in words."""

import re
from typing import Literal, NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000, "million": 10**6, "billion": 10**9}
_SCALE, _VALUE = "|".join(_SCALES), "|".join(_VALUES)
_SPELT = re.compile(
    rf"\b(?:(?:an? |\d[\d.]{{0,9}} )?(?:{_SCALE})|{_VALUE})\b"
    rf"(?:(?:[ -]|(?<=hundred) and )(?:{_SCALE}|{_VALUE})\b)*"
)
_NUMBER = re.compile(
    r"(?P<before>\b(?:by|at|until|till|from|after|past) )?(?P<sign>[$£€] ?)?"
    r"(?<![\w:.])(?P<figure>\d{1,15}(?:\.\d{1,9})?)"
    r"(?P<short>k\b|m\b)?(?: ?(?P<percent>%|per ?cent|points?\b)|[ -]?(?P<money>dollar|buck|pound|euro|quid)"
    r"|[ -]?(?P<time>:\d|[ap]\.?m\b|o.?clock|min|hours?\b|days?\b|nights?\b"
    r"|week|month|year|degree|times\b|x\b|st\b|nd\b|rd\b|th\b))?"
)
_FACTORS = {"doubl": 2.0, "twice": 2.0, "tripl": 3.0, "trebl": 3.0, "quadrupl": 4.0, "halv": 0.5}
_SHARES = {"half": 50, "third": 33, "quarter": 25, "fifth": 20, "tenth": 10}


class Number(NamedTuple):
    value: float
    unit: Literal["$", "%", ""]
    is_a_step: bool  # "by 5", and not "to 5"


def _spelt_value(found: re.Match[str]) -> str:
    total = group = 0.0
    words = re.split("[ -]", found[0])
    # "Seven thirty" is a time of day.
    if len(words) == 2 and 0 < _VALUES.get(words[0], 0) <= 12 and words[1] in _VALUES:
        return f"{_VALUES[words[0]]}:{_VALUES[words[1]]:02}"
    for word in words:
        if word in _SCALES:
            group = (group or 1) * _SCALES[word]
            total, group = (total + group, 0) if _SCALES[word] >= 1000 else (total, group)
        elif re.fullmatch(r"\d+(\.\d+)?", word):
            group += float(word)
        else:
            group += _VALUES.get(word, 0)
    return f"{min(total + group, 10**12):.0f}"


def in_figures(text: str) -> str:
    """In lower case, with "two hundred" as 200 and "1,000" as 1000."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower())
    text = re.sub(r"\ba couple of\b", "2", re.sub(r"\bhalf a dozen\b", "6", text))
    return _SPELT.sub(_spelt_value, re.sub(r"\b(no|some|any|every|the) one\b", r"\1one", text))


def stated(text: str) -> list[Number]:
    """Without times and lengths of time."""
    numbers = []
    for found in _NUMBER.finditer(in_figures(text)):
        unit: Literal["$", "%", ""] = (
            "%" if found["percent"] else "$" if found["sign"] or found["money"] else ""
        )
        is_a_step = found["before"] == "by "
        if unit or not (found["time"] or (found["before"] and not is_a_step)):
            scale = {"k": 1000, "m": 10**6}.get(found["short"], 1)
            numbers.append(Number(float(found["figure"]) * scale, unit, is_a_step))
    return numbers


def _first(text: str, *units: str) -> Number | None:
    numbers = stated(text)
    return next((number for unit in units for number in numbers if number.unit == unit), None)


def dollars(text: str) -> float:
    return found.value if (found := _first(text, "$", "")) else 0


def people(text: str) -> float:
    return found.value if (found := _first(text, "")) else 0


def _factor(text: str) -> float | None:
    if times := re.search(r"(\d{1,6}(?:\.\d{1,9})?) ?(?:times|x|-?fold)\b", text := in_figures(text)):
        return float(times[1])
    return next((factor for stem, factor in _FACTORS.items() if re.search(rf"\b{stem}", text)), None)


def percent(text: str) -> float:
    """The size of a change. 0 if none is stated."""
    if found := _first(text, "%"):
        return found.value
    if (factor := _factor(text)) is not None:
        return 100 * abs(factor - 1)
    shares = {**_SHARES, "free": 100}
    return next((share for word, share in shares.items() if re.search(rf"\b{word}\b", text.lower())), 0)


def level(text: str, now: int, *, rises: bool) -> float | None:
    """The new value of something that is `now`. Of "from 20% to 30%", it is the last."""
    numbers = stated(text)
    if found := next(reversed([number for number in numbers if number.unit] or numbers), None):
        return max(now + (found.value if rises else -found.value), 0) if found.is_a_step else found.value
    factor = _factor(text) or (0.5 if not rises and percent(text) == _SHARES["half"] else None)
    return now * factor if factor and now else None

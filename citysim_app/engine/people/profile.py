"""The columns that CitySim knows fill a roster."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping

import numpy as np

from citysim_app.engine.people.columns import Column
from citysim_app.engine.sheets import key_of, numbers
from citysim_app.world.commands.people import LONGEST_NAME
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.founding.roster import LARGEST_HOUSEHOLD, OLDEST_AGE, Roster
from citysim_app.world.rules.rulebook import TRAITS

LARGEST_INCOME = 10_000_000
OPEN_RANGE_YEARS = 20
_FEMALE = dict.fromkeys(("female", "f", "woman", "girl"), 1) | dict.fromkeys(("male", "m", "man", "boy"), 0)
_MARRIED = dict.fromkeys(("married", "yes", "y", "true", "partnered", "cohabiting"), 1) | dict.fromkeys(
    (
        "not married",
        "never married",
        "unmarried",
        "single",
        "no",
        "n",
        "false",
        "divorced",
        "widowed",
        "separated",
    ),
    0,
)
_RANGE = re.compile(r"([0-9]{1,3}) ?(?:(?:[-\u2013]|to) ?([0-9]{1,3})|\+|(?:or|and) (?:over|older))")
_OR_MISSING = "Correct it, or list it under missing in a codebook."

Notices = list[str]


def _parsed(column: Column, parse: Callable[[str], int]) -> list[int]:
    found = {text: parse(text) if text else NOTHING for text in dict.fromkeys(column.values)}
    return [found[text] for text in column.values]


def _number(column: Column, text: str, most: float, what: str) -> float:
    plain = text if column.is_numeric else numbers.plain(text.lstrip("0") or "0", ".")
    if plain is None or not 0 <= float(plain) <= most:
        raise column.refusal(text, f"is not {what}. {_OR_MISSING}")
    return float(plain)


def _names(column: Column, roster: Roster, notices: Notices) -> bool:
    if long := next((text for text in column.values if len(text) > LONGEST_NAME), None):
        raise column.refusal(long, f"is too long for a name. Use up to {LONGEST_NAME} characters.")
    if column.meaning != "name":
        setattr(roster, column.meaning, column.values)
        return True
    # "Lee, Ana" has the family name first; "Ana Lee, Jr." does not.
    parts = [
        text.split(", ")[::-1] if re.fullmatch(r"[^,]+, (?![JS]r\b)[^,]+", text) else text.partition(" ")[::2]
        for text in column.values
    ]
    roster.given_name = roster.given_name or [given for given, _ in parts]
    roster.family_name = roster.family_name or [family for _, family in parts]
    return True


def _age(column: Column, roster: Roster, notices: Notices) -> bool:
    def span(text: str) -> tuple[int, int]:
        if (found := _RANGE.fullmatch(text)) and int(found[1]) <= int(found[2] or OLDEST_AGE) <= OLDEST_AGE:
            return int(found[1]), int(found[2] or min(int(found[1]) + OPEN_RANGE_YEARS, OLDEST_AGE))
        age = int(
            _number(column, text, OLDEST_AGE, f"an age from 0 to {OLDEST_AGE}, or a range such as 25-34")
        )
        return age, age

    roster.youngest_age[:] = _parsed(column, lambda text: span(text)[0])
    roster.oldest_age[:] = _parsed(column, lambda text: span(text)[1])
    if ranges := np.count_nonzero(roster.youngest_age != roster.oldest_age):
        notices.append(f"{ranges:,} ages are ranges. Each was given an age within theirs.")
    return not ranges


def _by_word(column: Column, words: Mapping[str, int], notices: Notices, what: str) -> list[int]:
    found = _parsed(column, lambda text: words.get(key_of(text).replace("_", " "), NOTHING))
    if strange := sum(
        bool(text) and value == NOTHING for text, value in zip(column.values, found, strict=True)
    ):
        notices.append(
            f"{strange:,} values of {column.header!r} are none of {', '.join(words)}. They are kept in a "
            f"field, and those residents {what}."
        )
    return found


def _sex(column: Column, roster: Roster, notices: Notices) -> bool:
    before = len(notices)
    roster.female[:] = _by_word(column, _FEMALE, notices, "are called he or she at random")
    return len(notices) == before


def _married(column: Column, roster: Roster, notices: Notices) -> bool:
    roster.married[:] = _by_word(column, _MARRIED, notices, "count as if nothing were said")
    return False


def _household(column: Column, roster: Roster, notices: Notices) -> bool:
    sizes = Counter(filter(None, column.values))
    roster.household[:] = _parsed(column, {text: number for number, text in enumerate(sizes)}.__getitem__)
    if large := sum(size > LARGEST_HOUSEHOLD for size in sizes.values()):
        notices.append(f"Households of over {LARGEST_HOUSEHOLD} people are split among homes: {large:,}.")
    return False


def _job(column: Column, roster: Roster, notices: Notices) -> bool:
    roster.job = column.values
    return False


def _income(column: Column, roster: Roster, notices: Notices) -> bool:
    roster.yearly_income_cents[:] = _parsed(
        column, lambda text: round(100 * min(max(float(text), 0), LARGEST_INCOME))
    )
    if beyond := sum(not 0 <= float(text) <= LARGEST_INCOME for text in column.values if text):
        notices.append(
            f"{beyond:,} incomes are outside 0 to {LARGEST_INCOME:,} dollars a year, and count as the nearer "
            "of those. If they stand for no answer, list them under missing in a codebook."
        )
    return False


def _trait(column: Column, roster: Roster, notices: Notices) -> bool:
    scores = _parsed(column, lambda text: round(_number(column, text, 100, "a score from 0 to 100")))
    roster.traits[:, TRAITS.index(column.meaning)] = scores
    return True


def _weight(column: Column, roster: Roster, notices: Notices) -> bool:
    weights = {
        text: _number(column, text, math.inf, "a weight of 0 or more")
        for text in dict.fromkeys(column.values)
        if text
    }
    if not any(weights.values()):
        raise column.refusal(column.values[0], "and all the other weights are 0. Name another column.")
    return False


# Each gives whether the profile now holds all that the column says. If not, it is kept as a field as well.
READERS: dict[str, Callable[[Column, Roster, Notices], bool]] = {
    **dict.fromkeys(("given_name", "family_name", "name"), _names),
    "age": _age,
    "sex": _sex,
    "married": _married,
    "household": _household,
    "job": _job,
    "income": _income,
    **dict.fromkeys(TRAITS, _trait),
    "survey_weight": _weight,
    "id": lambda column, roster, notices: False,
}

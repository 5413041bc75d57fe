"""The columns that CitySim knows fill a roster."""

import math
import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from citysim_app.engine.people import ages
from citysim_app.engine.people.columns import Column
from citysim_app.engine.sheets import numbers
from citysim_app.engine.sheets.source import OTHER_ENCODING
from citysim_app.world.commands.people import LONGEST_NAME
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.founding.roster import LARGEST_HOUSEHOLD, OLDEST_AGE, Roster
from citysim_app.world.residents import own_rows
from citysim_app.world.rules.catalogue import TRAITS

LARGEST_INCOME = 10_000_000
NO_ANSWER = re.compile(
    r"(i('d| would)? )?((prefer|rather|choose) not|(do not|don.t) (know|want|wish)|decline).*"
    r"|refused?|unknown|missing|no (answer|response)|none|unspecified"
    r"|not (stated|given|specified|sure|applicable)",
    re.IGNORECASE,
)
# Letters of Central Europe, in a file that was read as Western.
_STRAY_SIGN = re.compile("[¡-©¬¯±-³¶\xb8¹¼-¿]")
_OR_MISSING = "Correct it, or list it under missing in a codebook."

Notices = list[str]


def _parsed(column: Column, parse: Callable[[str], int]) -> list[int]:
    found = {text: parse(text) if text else NOTHING for text in dict.fromkeys(column.values)}
    return [found[text] for text in column.values]


def number_in(column: Column, text: str, most: float, what: str) -> float:
    plain = text if column.is_numeric else numbers.plain(text.lstrip("0") or "0", ".")
    if plain is None or not 0 <= float(plain) <= most:
        raise column.refusal(text, f"is not {what}. {_OR_MISSING}")
    return float(plain)


def _names(column: Column, roster: Roster, notices: Notices) -> bool:
    if long := next((text for text in column.values if len(text) > LONGEST_NAME), None):
        raise column.refusal(long, f"is too long for a name. Use up to {LONGEST_NAME} characters.")
    if column.sheet.is_guessed and (garbled := next(filter(_STRAY_SIGN.search, column.values), None)):
        raise column.refusal(garbled, f"is no name. The file may be cp1250: {OTHER_ENCODING}.")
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
    spans = {text: ages.span_of(text) for text in dict.fromkeys(column.values)}
    for text, span in spans.items():
        if text and not span and not NO_ANSWER.fullmatch(text):
            what = f"an age from 0 to {OLDEST_AGE}, or a range such as 25-34"
            raise column.refusal(text, f"is not {what}. {_OR_MISSING}")
    roster.youngest_age[:], roster.oldest_age[:] = np.array(
        [spans[text] or (NOTHING, NOTHING) for text in column.values]
    ).T
    if ranges := np.count_nonzero(roster.youngest_age != roster.oldest_age):
        notices.append(f"{ranges:,} ages are ranges. Each was given an age within theirs.")
    if unsaid := np.count_nonzero(roster.oldest_age == NOTHING):
        notices.append(f"{unsaid:,} people have no age in {column.header!r}. Each was given an adult's.")
    return not ranges


def _by_word(column: Column, parse: Callable[[str], int], notices: Notices, what: str) -> list[int]:
    found = _parsed(column, parse)
    if strange := [
        text for text, value in zip(column.values, found, strict=True) if text and value == NOTHING
    ]:
        notices.append(f"{len(strange):,} values of {column.header!r}, such as {strange[0][:60]!r}, {what}.")
    return found


def _sex(column: Column, roster: Roster, notices: Notices) -> bool:
    before = len(notices)
    what = "are neither female nor male. Their sex is drawn, and their prompts have their own word and name"
    roster.female[:] = _by_word(column, own_rows.female_in, notices, what)
    is_whole = len(notices) == before
    if unsaid := column.values.count(""):
        notices.append(f"{unsaid:,} people have no sex in {column.header!r}. Theirs is drawn.")
    return is_whole


def _married(column: Column, roster: Roster, notices: Notices) -> bool:
    what = "say neither married nor single, and count as if nothing were said"
    roster.married[:] = _by_word(column, own_rows.married_in, notices, what)
    return False


def _household(column: Column, roster: Roster, notices: Notices) -> bool:
    sizes = Counter(filter(None, column.values))
    roster.household[:] = _parsed(column, {text: number for number, text in enumerate(sizes)}.__getitem__)
    if large := sum(size > LARGEST_HOUSEHOLD for size in sizes.values()):
        notices.append(f"Households of over {LARGEST_HOUSEHOLD} people are split among homes: {large:,}.")
    return False


def _job(column: Column, roster: Roster, notices: Notices) -> bool:
    if column.meaning == "job":
        roster.job = column.values
    works = np.array(
        _parsed(
            column,
            lambda text: (
                NOTHING if _is_no_job_answer(text) else own_rows.work_in(text) == own_rows.Work.HAS_IT
            ),
        )
    )
    # A teacher who is retired has no post, whichever column comes first.
    roster.works[:] = np.where((works == NOTHING) | (roster.works == 0), roster.works, works)
    return False


def _is_no_job_answer(text: str) -> bool:
    return bool(NO_ANSWER.fullmatch(text)) and text.casefold() != "none"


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
    scores = _parsed(column, lambda text: round(number_in(column, text, 100, "a score from 0 to 100")))
    roster.traits[:, TRAITS.index(column.meaning)] = scores
    return True


def _weight(column: Column, roster: Roster, notices: Notices) -> bool:
    weights = {
        text: number_in(column, text, math.inf, "a weight of 0 or more")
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
    "employment": _job,
    "income": _income,
    **dict.fromkeys(TRAITS, _trait),
    "survey_weight": _weight,
    "id": lambda column, roster, notices: False,
}

"""What a column is taken to mean, by its header or, in a file that has none, by its values."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from citysim_app.engine.people import ages
from citysim_app.engine.sheets import key_of
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.founding.settling import usual_sexes
from citysim_app.world.residents import contact_details, own_rows
from citysim_app.world.rules.catalogue import ADULT_AGE, TRAITS

_USUAL_HEADERS = {
    "id": "id person_id respondent_id resident_id participant_id",
    "name": "name full_name fullname",
    "given_name": "given_name first_name firstname forename",
    "family_name": "family_name last_name lastname surname",
    "age": "age age_years age_in_years",
    "sex": "sex gender",
    "married": "married marital_status marital",
    "household": "household household_id householdid hh_id hhid",
    "job": "job job_title occupation profession",
    "income": "income annual_income yearly_income personal_income income_usd",
    "survey_weight": "survey_weight",
} | {trait: trait for trait in TRAITS}
USUAL = {key: meaning for meaning, keys in _USUAL_HEADERS.items() for key in keys.split()}
_YOUR = "(what_is_your_|your_|respondent_|participant_)?"
_VARIANTS = {
    "id": r"(responde(r|nt)|response|participant|person|case|record|subject)_?(id|no|number|num)|uu?id"
    r"|responde(r|nt)",
    "name": rf"{_YOUR}(real_?|full_|persona?_|agent_|character_)?name|name_full",
    "given_name": rf"{_YOUR}(first|given)_name|name_(first|given)",
    "family_name": rf"{_YOUR}((last|family)_name|surname)|name_(last|family)",
    "household": r"household_(no|number|code)|family_id",
    "income": rf"{_YOUR}((annual|yearly|personal)_)*income(_(per_year|eur|gbp|usd))?|(annual|yearly)_salary",
}
_HINTS = {
    "age": r"ages?[0-9p]?|age_?(gr|cat|band|range)\w*|how_old|dob|yob|birth_?(year|date|day)"
    r"|(year|date)_of_birth|(year|when)_\w*born|^born|generation"
    r"|alter|âge|edad|idade|età|leeftijd|wiek|ålder|alder|возраст|年龄|年齢|나이",
    "sex": r"sex[0-9]?|gender[0-9]?|^(is_)?(fe)?male$|pronouns?|geschlecht|sex[eo]|sesso|g[eéê]nero"
    r"|geslacht|płeć|kön|køn|пол|性别|性別|성별",
}
_given_names = cache(usual_sexes)


def meaning_of(header: str) -> str | None:
    key = key_of(header)
    variant = (meaning for meaning, pattern in _VARIANTS.items() if re.fullmatch(pattern, key))
    return USUAL.get(key) or next(variant, None) or own_rows.part_asked(_spaced(header)) or None


def _spaced(header: str) -> str:
    return key_of(re.sub(r"(?<=\w) ?\(.*\)", "", header))


@dataclass
class Expected:
    """The keys that a header is likely to hold."""

    named: Collection[str]

    def __contains__(self, key: object) -> bool:
        return key in self.named or meaning_of(str(key)) is not None


def is_value(text: str) -> bool:
    """Whether a cell is more like a person's answer than like a header."""
    return (
        own_rows.female_in(text) != NOTHING
        or text.partition(" ")[0] in _given_names()
        or text.casefold() in ("married", "single", "active")
        or len(set(ages.span_of(text) or ())) > 1
        or contact_details.is_one(text[:200])
    )


def _are_ages(texts: list[str], may_be_numbers: bool) -> bool:
    spans = [span for text in texts[:200] if (span := ages.span_of(text))]
    if not spans or 4 * len(spans) < 3 * len(texts[:200]) or max(low for low, _ in spans) < ADULT_AGE:
        return False
    if any(low != high for low, high in spans):
        return may_be_numbers or min(high for _, high in spans) >= ADULT_AGE - 1
    is_a_count = sorted(low for low, _ in spans) == list(range(1, len(spans) + 1))
    return may_be_numbers and not is_a_count and not any("." in text for text in texts)


def meaning_by_look(texts: list[str]) -> str | None:
    """Of a column's distinct values."""
    if own_rows.are_sexes(texts):
        return "sex"
    if _are_ages(texts, may_be_numbers=True):
        return "age"
    if all(own_rows.married_in(text) != NOTHING and len(text) > 5 for text in texts):
        return "married"
    return "name" if all(re.fullmatch(r"\D{2,60}", text) and not text.islower() for text in texts) else None


def hinted(header: str, texts: list[str]) -> str:
    """ "age" or "sex", if a column looks as if it might hold that."""
    key = key_of(header)
    for part, words in _HINTS.items():
        if re.search(rf"(^|_)({words})(_|$)", key):
            return part
    if own_rows.are_sexes(texts):
        return "sex"
    return "age" * _are_ages(texts, bool(re.fullmatch(r"(q|qid|v|x|var|column)?[0-9_]*", key)))

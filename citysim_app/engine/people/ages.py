"""An age, or a band of ages, as surveys word it."""

import re
import unicodedata
from collections.abc import Callable

from citysim_app.world.founding.roster import OLDEST_AGE
from citysim_app.world.rules.catalogue import ADULT_AGE

OPEN_RANGE_YEARS = 20

Span = tuple[int, int]
_PADDING = re.compile(
    r"(?<![a-z])(i am|i'm|years?|yrs?|y/?o|y|old|of age|aged?|ages|from|between|inclusive"
    r"|jahre|ans|años)(?![a-z])\.?|[岁歳]"
)


def _from(age: int) -> Span:
    return age, min(age + OPEN_RANGE_YEARS, OLDEST_AGE)


def _up_to(age: int) -> Span:
    """Those who answer "under 25" are not infants."""
    return ADULT_AGE if age >= ADULT_AGE + 2 else 0, age


# N is a number.
_WORDINGS: dict[str, Callable[..., Span]] = {
    r"N(?:[.,][0-9]+)?": lambda age: (age, age),
    r"N ?(?:-|to|and|through|thru|bis|à|a|~|_|\.\.) ?N|\[N, ?N\]": lambda low, high: (low, high),
    r"N ?(?:-|to|and|but) ?(?:under|below|less than|<) ?N|\[N, ?N\)": lambda low, high: (low, high - 1),
    r"\(N, ?N\]": lambda low, high: (low + 1, high),
    r"N ?(?:\+|plus|(?:or|and|&) (?:over|older|above|more|up|greater|higher))|(?:>=|≥|at least) ?N": _from,
    r"(?:>|over|above|older than|more than|greater than) ?N": lambda age: _from(age + 1),
    r"N ?(?:or|and|&) (?:under|younger|below|less)|(?:<=|≤|up to|at most) ?N": _up_to,
    r"(?:<|under|below|younger than|less than) ?N": lambda age: _up_to(age - 1),
    r"(?:in my )?N'?s": lambda age: (age, age + 9),
    r"early[ -]N'?s": lambda age: (age, age + 3),
    r"mid[ -]N'?s": lambda age: (age + 4, age + 6),
    r"late[ -]N'?s": lambda age: (age + 7, age + 9),
    r"N'?s (?:or|and) (?:over|older|above|up)": _from,
    r"N ?(?:months?|mos?)": lambda months: (months // 12, months // 12),
}


def span_of(text: str) -> Span | None:
    """The youngest and the oldest that it allows, or None if it is no age."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text[:80]).casefold())
    text = " ".join(_PADDING.sub(" ", text.replace("\u2019", "'")).split()).rstrip(".")
    # "2. 25-34" and "Adult (25-34)"
    bare = re.sub(r"^\(?\w[.):] |^[^0-9(]+\((.*)\)$|(?<=.) ?\([^0-9]*\)$", r"\1", text).strip()
    for wording, span in _WORDINGS.items():
        if found := re.fullmatch(wording.replace("N", "([0-9]{1,3})"), bare):
            low, high = span(*(int(number) for number in found.groups() if number))
            return (low, min(high, OLDEST_AGE)) if low <= min(high, OLDEST_AGE) else None
    return None

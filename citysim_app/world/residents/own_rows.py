"""What a resident's own row in a people file says of their age, sex, marriage and work."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import fields
from citysim_app.world.state.world import World

_HEADERS = {
    "age": r"age( (range|group|band|bracket|category|cat|class|(in )?(years|yrs)|(at )?last birthday))?"
    r"|age(group|range|band|cat)|how old are you.*|(\w+ ){0,6}(your age|age (group|range|bracket|band))"
    r"( (group|range|in years|(do|are) you .*))?",
    "sex": r"(biological |legal )?(sex|gender)( (identity|gender|sex|(assigned )?at birth))?"
    r"|(\w+ ){0,6}your (sex|gender)( identity)?|(\w+ ){1,3}gender (identity )?do you .*"
    r"|(are you )?(male or female|female or male)",
    "married": r"(are you |is )?married|marital|(\w+ ){0,7}(marital|relationship|civil) status",
    "job": r"(job|occupation|profession)( (title|name))?|(\w+ ){0,6}your (job|occupation|profession)( title)?"
    r"|what do you do for (a living|work)",
    "employment": r"employment|(are you |is )?employed|(\w+ ){0,8}(employment|work|labou?r force) status",
}
_FILLERS = re.compile(
    r"^(q ?[0-9]+ |(respondent|participant|source)s? (s )?)|\b(current(ly)?|main) | please.*"
)
_OF_OTHERS = re.compile(
    r"\b(child|children|kid|son|daughter|baby|partner|spouse|wife|husband|mother|father|parent|friend|pet"
    r"|interviewer|candidate|doctor|youngest|oldest|eldest|ideal|dream|preferred|first|previous)s?\b"
)
_SEXES = dict.fromkeys(("female", "f", "woman", "women", "girl", "feminine"), 1) | dict.fromkeys(
    ("male", "m", "man", "men", "boy", "masculine"), 0
)
_UNMARRIED = re.compile(r"^(n|no|false)$|\b((not|never) .*married|unmarried|single|divorced|widow|separated)")
_MARRIED = re.compile(
    r"^(y|yes|true)$|\b((re)?married|partner|cohabit|civil union|common law|engaged|in a rel)"
)
_LOOKING = re.compile(r"(?<!not )\b(looking|seeking)\b|\b(job ?seeker|between jobs|laid off)")
_UNEMPLOYED = re.compile(r"\b(unemployed|out of work|jobless)\b(?!.* not (looking|seeking))")
_NOT_WORKING = re.compile(
    r"^(n|no|false|none|nothing|child|infant|baby|toddler|disabled|(economically )?inactive|volunteer)$"
    r"|\b(not? (\w+ )?(employed|working|work|job|occupation|employment)|not in (the )?(labou?r|work) ?force"
    r"|unemployed|out of work|retired|retiree|pensioner|home ?maker|house ?(wife|husband)|stay at home|unpaid"
    r"|(unable|not able) to work|(permanently|long term) (sick|disabled)|on disability|keeping house"
    r"|looking after (the )?(home|family)|(in|at) (full time )?(school|education)$"
    r"|full time (parent|mother|mum|mom))"
)
_STUDYING = re.compile(
    r"\b(student|pupil|undergraduate|schoolchild|studying)( (at|in|of|full time|part time)\b.*)?$"
)


class Work(Enum):
    HAS_IT = auto()
    SEEKS_IT = auto()
    SEEKS_NONE = auto()


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def is_about_others(header: str) -> bool:
    return bool(_OF_OTHERS.search(_words(header)))


def part_asked(header: str) -> str:
    """The part of the profile that a header names or asks for. Empty if it is none of these."""
    words = _FILLERS.sub("", _words(re.sub(r"(?<=\w) ?\(.*\)", "", header)))
    asked = (part for part, pattern in _HEADERS.items() if re.fullmatch(pattern, words))
    return "" if is_about_others(header) else next(asked, "")


def female_in(text: str) -> int:
    """1, 0, or NOTHING for any other answer."""
    return _SEXES.get(re.sub(r"^([0-9] |(i am )?an? |cis(gender)? ?)", "", _words(text)), NOTHING)


def are_sexes(texts: Sequence[str]) -> bool:
    """Of a column's distinct values. A lone F or M may be a grade or a size."""
    known = {text.casefold() for text in texts[:100] if female_in(text) != NOTHING}
    return len(texts) <= 3 if known == {"f", "m"} else len(texts) <= 12 and any(text[1:] for text in known)


@lru_cache(1 << 12)
def married_in(text: str) -> int:
    words = _words(text)
    return 0 if _UNMARRIED.search(words) else 1 if _MARRIED.search(words) else NOTHING


@lru_cache(1 << 16)
def work_in(text: str) -> Work:
    words = _words(text)
    if re.match(r"(self )?employed|working", words):
        return Work.HAS_IT
    if _UNEMPLOYED.search(words) or _LOOKING.search(words.replace("looking after", "")):
        return Work.SEEKS_IT
    return Work.SEEKS_NONE if _NOT_WORKING.search(words) or _STUDYING.search(words) else Work.HAS_IT


def _whose_row(world: World, parts: tuple[str, ...], says: Callable[[str], bool]) -> Array:
    found = np.zeros(world.population, bool)
    for name in world.fields.name[np.isin(world.fields.part, parts)]:
        codes, texts = fields.coded(world, name)
        found |= np.array([*map(says, texts), False])[codes]
    return found


def seek_no_work(world: World) -> Array:
    """By resident id: students, homemakers and the like. Pupils grow out of it."""
    found = _whose_row(world, ("job", "employment"), lambda text: work_in(text) == Work.SEEKS_NONE)
    return found & (world.careers.jobless_since_tick <= 0)


def married(world: World) -> Array:
    """By resident id. Their spouse need not be in town."""
    return _whose_row(world, ("married",), lambda text: married_in(text) == 1)

"""Checks on a model's words."""

import re

from citysim_app.llm import WriteJob
from citysim_app.text import one_line
from citysim_app.world.core import clock
from citysim_app.world.state.checks import LONGEST_TEXT


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


FEWEST_WORDS = 2
# A run of this many words from the examples is copied, not composed.
COPIED_WORDS = 9
REPEATED_WORDS = 4
STEM_LETTERS = 5
_STAGE_DIRECTIONS = re.compile(
    r"\b(says|said|thinks|remembers|concludes|memory|question|answer)\s*:|[{}<>|\[\]*#]", re.IGNORECASE
)
_ALWAYS_KNOWN = {"i", "ok", "mum", "mom", "dad", "god", *(day.lower() for day in clock.WEEKDAYS)}
# What can follow "at the" or "in the" without being a place.
_NOT_PLACES = _set_of(
    "morning afternoon evening night day moment end time same way mood world middle past future meantime"
)
_EVERYWHERE = {"town", "street", "house", "kitchen", "table", "door", "window", "room", "office"}
# Words that carry no fact of their own.
FILLER = _set_of(
    """
    a about after again ago all also am an and any anybody anyone anything anywhere are around as at
    back be been before being but by can could did do does doing done else ever for from get go goes
    going gone got had happen happened happening has have having he hear heard her here him his how i if
    in into is it its just know last lately like me more much my no not now of off oh on one or our out
    over please really recall recently remember said saw say see seen she so some someone something tell
    than that the their them then there these they thing things think this those time to today too up us
    very was we well went were what when where which while who whom why will with would yes yesterday
    yet you your
    """
)


def words_of(text: str) -> list[str]:
    """A figure such as 1,200 or 09:30 is one word."""
    words = re.findall(r"\d+(?:[,.:]\d+)+|\w[\w']*", text.lower().replace("\u2019", "'"))
    return [word.partition("'")[0] for word in words]


def content_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in FILLER]


def stem(word: str, letters: int | None = STEM_LETTERS) -> str:
    root = re.sub(r"(ing|ed|es|(?<!s)s|e)$", "", word) if len(word) > 3 else word
    return re.sub(r"([a-z])\1$", r"\1", re.sub(r"y$", "i", root))[:letters]


def stems(text: str) -> set[str]:
    return {stem(word) for word in content_words(text)}


def runs(text: str, length: int) -> list[tuple[str, ...]]:
    words = words_of(text)
    return [tuple(words[start : start + length]) for start in range(len(words) - length + 1)]


def loops(text: str, length: int = REPEATED_WORDS) -> bool:
    """Whether a run of this many words comes twice."""
    found = runs(text, length)
    return len(set(found)) < len(found)


def names_in(text: str) -> set[str]:
    """Capitalised words that do not begin a sentence."""
    return {word.lower() for word in re.findall(r"(?<=[\w,;] )[A-Z][a-z]+", text)}


def fault(text: str, job: WriteJob, town_words: frozenset[str] = frozenset()) -> str | None:
    """Why the text will not do, if it will not."""
    known = set(words_of(job.prompt)) | _ALWAYS_KNOWN
    example_places = set(re.findall(r"\b(?:at|for|across) the (\w+)", job.prefix))
    of_the_examples = (names_in(job.prefix) | example_places) - known
    places = set(re.findall(r"\b(?:at|in|to) the (\w+)", text.lower()))
    if len(words_of(text)) < FEWEST_WORDS:
        return "too short"
    if loops(text):
        return "loops"
    copied = set(runs(text, COPIED_WORDS)) & set(runs(job.prefix, COPIED_WORDS))
    if copied or _STAGE_DIRECTIONS.search(text):
        return "leaks the prompt"
    if names_in(text) - known or of_the_examples & set(words_of(text)):
        return "names someone or somewhere unknown"
    if places - known - town_words - _NOT_PLACES - _EVERYWHERE:
        return "names a place that does not exist"
    return None


def tidy(text: str, finished: bool = True) -> str:
    """One printable line, cut back to whole sentences if the model was stopped short."""
    line = one_line(text[:LONGEST_TEXT])
    return line if finished else line[: max(line.rfind(mark) for mark in ".!?") + 1]

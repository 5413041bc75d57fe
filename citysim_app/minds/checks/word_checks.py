"""The gate that a model's words pass before anyone sees them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from citysim_app.llm import WriteJob
from citysim_app.minds.checks import episodes, voice
from citysim_app.minds.checks.lexicon import find, is_one_of, lexicon
from citysim_app.text import one_line
from citysim_app.world.core import clock
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.state.checks import LONGEST_TEXT


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


FEWEST_WORDS = 2
# A run of this many words from the examples is copied, not composed.
COPIED_WORDS = 9
REPEATED_WORDS = 4
STEM_LETTERS = 5
# Where words have no spaces between them, each sign counts as one, and a run must be this much longer.
SIGNS_IN_A_WORD = 3
# Vowel signs and the like, which `\w` leaves out.
_MARKS = "".join(sign for sign in map(chr, range(0x300, 0x1B00)) if unicodedata.category(sign)[0] == "M")
_LETTER = rf"[^\W{voice.UNSPACED}]"
_WORD = re.compile(rf"\d+(?:[,.:]\d+)+|{_LETTER}(?:{_LETTER}|['{_MARKS}\u200c\u200d])*|\w[{_MARKS}]*")
_DENIAL = re.compile(r"(?i)\b(not?|never|nobody|nothing|neither|cannot|against)\b|n['\u2019]t\b")
_PROMISE = re.compile(
    r"(?i)(?<!maybe )(?<!perhaps )(?<!if )(?<!hope )(?<!how )(?<!what )(?<!whether )"
    r"\bI(?:'ll| will| shall|(?: am|'m) going to) (?:just |have to |try to )*"
    r"(?!never|not|ever|always|be\b|miss|see|need|remember|"
    r"get over|feel|manage|survive|have\b(?! it out)|just\b|try\b|think)\w"
)
# German gives every noun a capital, so there a capital marks no name.
_GERMAN = _set_of(
    """
    aber auch auf bei das dem den der die du ein eine einem einen einer es für habe heute ich im ist kein
    keine mein meine meinen mich mir mit nach nicht noch sehr sie sind und von wie wieder wir zu zum zur
    """
)
_STAGE_DIRECTIONS = re.compile(
    r"\b(says|said|thinks|remembers|concludes|memory|question|answer|on \w+ mind)\s*:|[{}<>|\[\]*#]",
    re.IGNORECASE,
)
_ALWAYS_KNOWN = {"i", "ok", "mum", "mom", "dad", "god", *(day.lower() for day in clock.WEEKDAYS)}
_NUMBER_WORDS = """
    four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
"""
_SPELT = dict(zip(_NUMBER_WORDS.split(), (*range(4, 20), *range(20, 101, 10)), strict=True))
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
    return [word.partition("'")[0] for word in _WORD.findall(text.lower().replace("\u2019", "'"))]


def denies(text: str) -> bool:
    return bool(_DENIAL.search(text))


def promises(text: str) -> bool:
    """Whether the speaker says that they will do something, and not merely what they will feel or find."""
    return bool(_PROMISE.search(text.replace("\u2019", "'")))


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
    found = runs(text, length * (SIGNS_IN_A_WORD if re.search(f"[{voice.UNSPACED}]", text) else 1))
    return len(set(found)) < len(found)


def names_in(text: str) -> set[str]:
    """Capitalised words that do not begin a sentence."""
    words = re.findall(r"(?<=[\w,;] )\w+", text)
    return {word.lower() for word in words if word[0].isupper() and not word.isupper()}


@cache
def given_names() -> frozenset[str]:
    names = read_data("names")
    return frozenset(name.lower() for name in (*names["female"], *names["male"]))


def _names_of_people(text: str) -> set[str]:
    words = set(words_of(text))
    is_german = len(words & _GERMAN) > len(words & FILLER - _set_of("also am an her in so was will"))
    return names_in(text) & given_names() if is_german else names_in(text)


def voice_fault(text: str, job: WriteJob, is_sentence: bool = True) -> str | None:
    """The part of the gate that holds for the newspaper too, whose facts have a stricter check."""
    if len(words_of(text)) < FEWEST_WORDS:
        return "too short"
    if voice.is_outside_the_story(text, job.prompt):
        return "is not of the story"
    return "is cut off" if is_sentence and voice.is_cut_off(text) else None


@dataclass(frozen=True)
class Bounds:
    """What a speaker may say besides what is in their prompt."""

    kinds_of_place: frozenset[str] = frozenset()
    known: str = ""  # facts of theirs that the prompt leaves out, or has in its prefix
    allows_coarse: bool = False
    minors: frozenset[str] = frozenset()  # given names, in lower case; needed only where coarse is allowed


def _figures(text: str) -> set[str]:
    """One, two and three are everywhere in speech, and claim little."""
    found = {word.replace(",", "").lstrip("0") for word in words_of(text) if word[0].isdigit()}
    found |= {part.lstrip("0") for figure in found for part in figure.split(":")}
    return found | {str(_SPELT[word]) for word in words_of(text) if word in _SPELT}


def _unknown_figures(text: str, given: str) -> bool:
    known = _figures(given) | {""}
    # 19:00 is seven o'clock, and $120 a hundred and twenty.
    known |= {str(int(hour) - 12) for hour in re.findall(r"\b(1[3-9]|2[0-3]):", given)}
    whole = [int(figure) for figure in known if figure.isascii() and figure.isdigit() and len(figure) < 7]
    known |= {
        str(part) for n in whole for part in (n % 10, n % 100, n % 100 // 10 * 10, n // 100, 100 * (n >= 100))
    }
    return any(figure not in known for figure in _figures(text) if ":" not in figure)


def is_indecent(text: str, given: str, bounds: Bounds) -> bool:
    """Whatever is allowed, nothing sexual passes where a minor speaks, listens or is spoken of."""
    words, both = lexicon(), f"{given} {text}"
    if not bounds.allows_coarse:
        # A resident may be called Dick.
        return any(
            found and not (found[0].istitle() and found[0] in given)
            for found in (find(words.swearing, text), find(words.sexual, text))
        )
    of_a_minor = find(words.minors, both) or not bounds.minors.isdisjoint(words_of(both))
    return bool(of_a_minor and find(words.sexual, text))


def fault(text: str, job: WriteJob, bounds: Bounds = Bounds()) -> str | None:
    """Why the text will not do, if it will not."""
    given = f"{job.prompt} {bounds.known}"
    known = set(words_of(given)) | _ALWAYS_KNOWN
    example_places = set(re.findall(r"\b(?:at|for|across) the (\w+)", job.prefix))
    of_the_examples = (names_in(job.prefix) | example_places) - known
    places = set(re.findall(r"\b(?:at|in|to) the (\w+)", text.lower()))
    if found := voice_fault(text, job):
        return found
    if loops(text):
        return "loops"
    copied = set(runs(text, COPIED_WORDS)) & set(runs(job.prefix, COPIED_WORDS))
    copied -= set(runs(given, COPIED_WORDS))
    if copied or _STAGE_DIRECTIONS.search(text):
        return "leaks the prompt"
    if _names_of_people(text) - known or of_the_examples & set(words_of(text)):
        return "names someone or somewhere unknown"
    if any(is_one_of(lexicon().elsewhere, place) for place in places - known - bounds.kinds_of_place):
        return "names a place that does not exist"
    if _unknown_figures(text, given):
        return "gives a number that they do not know"
    if next(episodes.unfounded(text, [given]), None):
        return "speaks of an event that they do not know"
    return "is indecent" if is_indecent(text, given, bounds) else None


@lru_cache(64)
def fit_to_show(unfinished: str) -> str:
    """Of words that are still being written, the whole ones. None if any is coarse, whatever is allowed."""
    text = one_line(re.sub(rf"(?:{_LETTER}|['*{_MARKS}-])+\Z", "", unfinished[:LONGEST_TEXT]))
    return "" if is_indecent(text, "", Bounds()) else text


def tidy(text: str, finished: bool = True) -> str:
    """One printable line, cut back to whole sentences if the model was stopped short."""
    line = one_line(text[:LONGEST_TEXT])
    if not re.search(r"(?<!\w)'\w", line):
        # A small model sometimes closes a quotation that only its prompt had.
        line = re.sub(r"(?<=[.!?])'$", "", line)
    return line if finished and len(text) <= LONGEST_TEXT else next(iter(voice.whole_sentences(line)), "")

"""Whether words are a whole utterance from within the story, whatever their language."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

# Chinese, Japanese, Thai, Lao, Burmese and Khmer put no spaces between words.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
SLIGHT_SIGNS = 2
# The full stop of a title, an initial or a figure ends nothing.
_SENTENCE_END = re.compile(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\b[A-HJ-Z])\.(?!\d)"
    "|[!?…\u3002\uff01\uff1f\uff0e\u061f\u06d4\u0964\u0965\u0589\u1362\u104b\u17d4\u0f0d]"
    "|(?<=[\u0370-\u03ff]);"
)
_CLOSERS = " '\")\u2019\u201c\u201d\u00bb\u00ab\u300d\u300f\uff09\ufe0f"
# Thai and Lao end a sentence with no mark.
_NEEDS_NO_MARK = re.compile("[\u0e00-\u0eff~\uff5e]")


def whole_sentences(text: str) -> list[str]:
    """Its beginnings that end with a sentence, the longest first."""
    return [text[: end.end()] for end in _SENTENCE_END.finditer(text)][::-1]


def is_cut_off(text: str) -> bool:
    """A server may say that it has finished when it has not."""
    bare = text.rstrip(_CLOSERS)
    if not bare or bare in whole_sentences(bare):
        return not bare
    is_emoji = unicodedata.category(bare[-1]) in ("So", "Sk", "Cn")
    return not is_emoji and not _NEEDS_NO_MARK.match(bare[-1])


@cache
def _signs(has_unspaced: bool) -> dict[str, list[re.Pattern[str]]]:
    """Leaving the unspaced scripts out of what is a letter takes over a second to compile."""
    lists = tomllib.loads(Path(__file__).with_name("voice.toml").read_text(encoding="utf-8"))
    letter = rf"[^\W{UNSPACED}]" if has_unspaced else r"\w"
    edge = rf"(?:(?<!{letter})|(?!{letter}))"
    return {
        name: [re.compile(f"{edge}(?:{sign}){edge}") for sign in listed] for name, listed in lists.items()
    }


def signs(text: str, prompt: str) -> dict[str, int]:
    """What the prompt speaks of is no sign: residents may be programmers, and discuss AI."""
    said, given = (words.lower().replace("\u2019", "'") for words in (text, prompt))
    return {
        name: sum(bool(sign.search(said)) and not sign.search(given) for sign in listed)
        for name, listed in _signs(bool(re.search(f"[{UNSPACED}]", said + given))).items()
    }


def is_outside_the_story(text: str, prompt: str) -> bool:
    """An error message, or an assistant's preamble, refusal or reasoning, going by its words."""
    found = signs(text, prompt)
    return bool(found["plain"]) or found["slight"] >= SLIGHT_SIGNS

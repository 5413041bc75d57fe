"""What counts as text. `str.isprintable` will not do: it drops joiners, and emoji newer than Python."""

import re
import unicodedata

# Controls, lone surrogates, line breaks, what reorders or hides the text around it, and non-characters.
_UNFIT = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u2028-\u202e\u2060-\u206f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0652\u05b0-\u05bd\u200c\u200d]")
_LETTER_WITH_A_STROKE = re.compile(
    r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z]{1,2})\b|LATIN SMALL LIGATURE (OE)"
)


def is_printable(text: str) -> bool:
    return not _UNFIT.search(text)


def printable(text: str, instead: str = "") -> str:
    return _UNFIT.sub(instead, text)


def one_line(text: str) -> str:
    """Printable, with single spaces and composed accents. Empty if nothing would show."""
    line = " ".join(printable(unicodedata.normalize("NFC", " ".join(text.split()))).split())
    return line if any(unicodedata.category(letter) not in ("Cf", "Zs") for letter in line) else ""


def folded(text: str) -> str:
    """For matching what is typed: without case and accents, so that "lukasik" is "Łukasik"."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return (
        bare if bare.isascii() else unicodedata.normalize("NFC", "".join(map(_plain_letter, bare))).casefold()
    )


def _plain_letter(letter: str) -> str:
    found = _LETTER_WITH_A_STROKE.match(unicodedata.name(letter, ""))
    return found[1] or found[2] if found else letter

"""Numbers as spreadsheets write them, turned into plain ones such as -1234.5."""

import re
import unicodedata
from decimal import Decimal

# What programs and people write for "no value". "None" is not here, since it is also an answer.
BLANKS = frozenset(
    ("", "na", "n/a", "n.a.", "#n/a", "nan", "null", "\\n", ".", "..", "-", "--", "\u2013", "\u2014", "?")
)
_CURRENCY = r"(?:[$€£¥₹]|USD|EUR|GBP|CHF)"
_DRESSED = re.compile(
    rf"([-+]?) ?{_CURRENCY}? ?([-+]?)([0-9.,][0-9.,' ]*?(?:[eE][-+]?[0-9]{{1,2}})?) ?{_CURRENCY}?(-?)"
)
_IN_LAKHS = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_BARE = {
    mark: re.compile(
        rf"(0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:[{other}' ][0-9]{{3}})+|{_IN_LAKHS}|(?=[{mark}][0-9]))"
        rf"(?:[{mark}]([0-9]*))?([eE].*)?"
    )
    for mark, other in (".,", ",.")
}
MOST_DIGITS = 30
# Stands for a formula whose value the workbook does not hold.
UNSAVED = "#UNSAVED!"


def is_blank(text: str) -> bool:
    return text.casefold() in BLANKS


def is_number(text: str) -> bool:
    return any(plain(text, mark) is not None for mark in ".,")


def plain(text: str, decimal_mark: str) -> str | None:
    """None if it is no number. Nor is 01234, which is a code."""
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) <= MOST_DIGITS:
        return text
    text = (
        unicodedata.normalize("NFKC", text[: 3 * MOST_DIGITS]).replace("\u2212", "-").replace("\u2019", "'")
    )
    in_brackets = text.startswith("(") and text.endswith(")")
    dressed = _DRESSED.fullmatch(text[1:-1] if in_brackets else text)
    if not dressed or not (bare := _BARE[decimal_mark].fullmatch(dressed[3])):
        return None
    number = Decimal(f"0{re.sub('[^0-9]', '', bare[1])}.{bare[2] or ''}{bare[3] or ''}")
    whole, _, fraction = f"{number:f}".partition(".")
    if len(whole) > MOST_DIGITS:
        return None
    digits = f"{whole}.{fraction[:MOST_DIGITS]}".rstrip("0").rstrip(".")
    is_negative = in_brackets or "-" in dressed[1] + dressed[2] + dressed[4]
    return f"-{digits}" if is_negative and digits != "0" else digits

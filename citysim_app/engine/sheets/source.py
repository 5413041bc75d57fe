"""What each format gives: numbered rows of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field

Row = tuple[int, list[str]]
SAVE_AGAIN = "Save it again as CSV or xlsx."
OTHER_ENCODING = "save it as UTF-8, or give its `encoding` in a codebook"


@dataclass
class Source:
    rows: Iterable[Row]
    format: str
    separator: str = ""
    notices: list[str] = field(default_factory=list)
    is_records: bool = False  # a header and data, and nothing else
    is_guessed: bool = False  # its encoding

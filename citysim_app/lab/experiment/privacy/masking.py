"""Takes private values, names and contact details out of what the experimenter wrote."""

import re
import tomllib
from collections.abc import Iterable, Iterator

from citysim_app.scenarios.formulas.columns import COLUMNS

MASK = "[private]"
# Such a value says nothing by itself, and masking it would spoil every count and switch in a file.
_SAYS_NOTHING = re.compile(r"-?[0-9]{1,3}(\.[0-9]{1,2})?|yes|no|true|false|none|[a-z]?", re.IGNORECASE)
# These are surnames too. In small letters, they are the words of files and formulas.
_OWN_WORDS = {*COLUMNS, "park", "price", "hall", "church", "bank", "field", "story", "long", "young", "will"}


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            yield from _texts_in(item)
    else:
        yield str(value)


def _pattern(value: str) -> str:
    """A longer value also counts as part of a name_like_this, and any in a script that has no spaces."""
    edge = "[a-z0-9]" if len(value) > 3 or not value.isascii() else "[a-z0-9_]"
    words = r"[\s_-]+".join(map(re.escape, value.split()))
    return rf"(?<!{edge}){words}(?!{edge})"


class Masker:
    def __init__(self, values: Iterable[str], names: Iterable[str]) -> None:
        names = set(names)
        self._as_written = {name for name in names if name.lower() in _OWN_WORDS}
        spoken = {value.rstrip(".").strip() for value in (*values, *names)}
        telling = [value for value in spoken if not _SAYS_NOTHING.fullmatch(value)]
        ordered = sorted(telling, key=lambda value: (-len(value), value))
        self._values = [(value.split()[0].lower(), value) for value in ordered]
        self._labels: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        lower = text.lower()
        found = [
            f"(?-i:{_pattern(value)})" if value in self._as_written else _pattern(value)
            for first_word, value in self._values
            if first_word in lower
        ]
        return re.sub("|".join(found), MASK, text, flags=re.IGNORECASE) if found else text

    def label(self, name: str) -> str:
        """Masked, and still unlike every other."""
        if name not in self._labels:
            masked = self(name)
            alike = sum(label.startswith(masked) for label in self._labels.values()) if masked != name else 0
            self._labels[name] = f"{masked} ({alike + 1})" if alike else masked
        return self._labels[name]

    def document(self, text: str) -> str | None:
        """None if a value may still be in it, written with escapes or put together by code."""
        if not self._values:
            return text
        masked = self(text)
        try:
            parts = [piece for part in _texts_in(tomllib.loads(masked)) for piece in part.split(MASK)]
        except tomllib.TOMLDecodeError:
            return None
        return masked if all(self(part) == part for part in parts) else None

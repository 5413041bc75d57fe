"""Headers in one spelling."""

import re
import unicodedata
from collections.abc import Iterable


def key_of(header: str) -> str:
    """`First Name`, `first-name` and `firstName` are all `first_name`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID)", " ", unicodedata.normalize("NFKC", header))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def distinct_keys(headers: Iterable[str]) -> list[str]:
    """A second `other` is `other_2`."""
    keys = [*map(key_of, headers)]
    for at, key in enumerate(keys):
        if key and key in keys[:at]:
            keys[at] = next(new for n in range(2, len(keys) + 2) if (new := f"{key}_{n}") not in keys)
    return keys

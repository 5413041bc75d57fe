"""The kinds and names of places. Commands find a place by its name, so no two may share one."""

import unicodedata
from collections.abc import Sequence

KNOWN_KINDS = frozenset(
    {"home", "cafe", "pub", "park", "square", "market", "bakery", "library"}
    | {"school", "clinic", "bank", "office", "workshop", "cinema", "gym", "town_hall"}
)


def as_typed(name: str) -> str:
    """One printable line, with accents composed as a keyboard gives them."""
    return "".join(filter(str.isprintable, unicodedata.normalize("NFC", " ".join(name.split())))).strip()


def kind_title(kind: str) -> str:
    return kind.replace("_", " ").title()


def numbered_apart(names: Sequence[str]) -> list[str]:
    """The first of each name stays as it is; repeats, in any case, get the next free number."""
    taken = {name.casefold() for name in names}
    last_number: dict[str, int] = {}
    unique = []
    for name in names:
        key = name.casefold()
        if key not in last_number:
            last_number[key] = 1
            unique.append(name)
            continue
        number = last_number[key] + 1
        while f"{key} {number}" in taken:
            number += 1
        last_number[key] = number
        taken.add(f"{key} {number}")
        unique.append(f"{name} {number}")
    return unique

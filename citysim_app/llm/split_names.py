"""How the files of a split GGUF are named: m-00001-of-00003.gguf and so on."""

import re

PART = re.compile(r"-(\d{5})-of-(\d{5})(?=\.gguf$)", re.IGNORECASE)


def parts_of(name: str) -> list[str]:
    """All the files of a split model, from the name of any one; or just that name."""
    if (part := PART.search(name)) is None:
        return [name]
    numbers = range(1, max(1, int(part[2])) + 1)
    return [f"{name[: part.start(1)]}{number:05}{name[part.end(1) :]}" for number in numbers]

"""How each format of the save file becomes the next. Nothing else knows any format but today's.

Additions need no upgrade: world/saving/catching_up.py fills them in. A renaming or a removal does.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

# Changes a JSON object, or a set of named arrays, in place.
Change = Callable[[dict[str, Any]], None]


@dataclass(frozen=True)
class Upgrade:
    # The `RULES_VERSION` that came with it. States of earlier rules get `state` and `rulebook` as they load.
    rules_version: int
    state: Change | None = None  # its arrays are named "table.column"
    rulebook: Change | None = None
    # The rest is done to the file, once.
    sql: tuple[str, ...] = ()
    commands: Mapping[str, Change] = field(default_factory=dict)  # by type
    journal: Mapping[str, Change] = field(default_factory=dict)  # by kind
    lessons: Change | None = None
    labels: Change | None = None


def renamed(old: str, new: str) -> Change:
    def change(content: dict[str, Any]) -> None:
        content[new] = content.pop(old)

    return change


def removed(name: str) -> Change:
    return lambda content: content.__delitem__(name)


def retyped(new: str) -> Change:
    """For a command that has another `type` now."""
    return lambda command: command.update(type=new)


# Format 1 is the first release's. Add at the end only.
UPGRADES: tuple[Upgrade, ...] = (
    Upgrade(
        rules_version=2,
        state=renamed("instincts.lift", "instincts.log_odds"),
        rulebook=renamed("tuning", "constants"),
        commands={"fit_instinct": renamed("lifts", "log_odds")},
        lessons=renamed("lifts", "log_odds"),
    ),
)


def latest_format() -> int:
    return 1 + len(UPGRADES)

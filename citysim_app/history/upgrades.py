"""How each format of the save file becomes the next. Nothing else knows any format but today's.

Additions need no upgrade: world/saving/catching_up.py fills them in. A renaming or a removal does.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from citysim_app.world.residents import contact_details, own_rows
from citysim_app.world.saving import effects_upgrade, intrigues_upgrade
from citysim_app.world.state import snapshot
from citysim_app.world.state.snapshot import Snapshot
from citysim_app.world.state.world import World

# Changes a JSON object, or a set of named arrays, in place.
Change = Callable[[dict[str, Any]], None]


@dataclass(frozen=True)
class Upgrade:
    # The `RULES_VERSION` that came with it. States of earlier rules get the next three as they load.
    rules_version: int
    state: Change | None = None  # its arrays are named "table.column"
    rulebook: Change | None = None
    # For what needs today's tables and catalogues. It gets the arrays as they were before `state`.
    world: Callable[[World, Snapshot], None] | None = None
    # The rest is done to the file, once.
    sql: tuple[str, ...] = ()
    commands: Mapping[str, Change] = field(default_factory=dict)  # by type
    journal: Mapping[str, Change] = field(default_factory=dict)  # by kind
    # As `journal`, where the change is made from the arrays of the file's first checkpoint, as stored.
    journal_from_state: Mapping[str, Callable[[Snapshot], Change]] = field(default_factory=dict)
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


def _sort_out_fields(state: dict[str, Any]) -> None:
    """Contact details and a second age reached prompts, and practice dealt sexes and jobs at random."""
    labels, texts = (json.loads(state[name].tobytes()) for name in ("fields.label", "fieldtexts.text"))
    in_prompts, parts = state["fields.in_prompts"].copy(), []
    for number, label in enumerate(labels):
        own = [texts[row] for row in np.flatnonzero(state["fieldtexts.field"] == number)]
        parts.append(own_rows.part_asked(label) or "sex" * own_rows.are_sexes(own))
        if own and (parts[-1] == "age" or contact_details.fill(label, own)):
            in_prompts[number] = False
    state["fields.in_prompts"], state["fields.part"] = in_prompts, snapshot.to_stored(np.array(parts, object))


# Format 1 is the first release's. Add at the end only.
UPGRADES: tuple[Upgrade, ...] = (
    Upgrade(
        rules_version=2,
        state=renamed("instincts.lift", "instincts.log_odds"),
        rulebook=renamed("tuning", "constants"),
        commands={"fit_instinct": renamed("lifts", "log_odds")},
        lessons=renamed("lifts", "log_odds"),
    ),
    Upgrade(rules_version=4, state=_sort_out_fields),
    Upgrade(
        rules_version=6,
        state=intrigues_upgrade.change_state,
        world=intrigues_upgrade.raise_concerns,
        journal_from_state={"experience": intrigues_upgrade.change_of_journal},
    ),
    Upgrade(
        rules_version=7,
        state=effects_upgrade.change_state,
        world=effects_upgrade.add_effects,
        commands={"appraise": effects_upgrade.change_appraisal},
    ),
    # Arrays are packed more tightly from here on. Each blob says which way it is packed.
    Upgrade(rules_version=7),
)


def latest_format() -> int:
    return 1 + len(UPGRADES)

"""Other people as a resident would name them."""

import re

from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.resident import Resident


def kinship(world: World, resident: Resident, other: int) -> str:
    them = Resident(world, other)
    if other == resident.partner:
        return "partner"
    if other in resident.parents:
        return "mother" if them.female else "father"
    if resident.id in them.parents:
        return "daughter" if them.female else "son"
    if set(them.parents) & set(resident.parents):
        return "sister" if them.female else "brother"
    return ""


def role(world: World, resident: Resident, other: int) -> str:
    """What the other is to them, if anything."""
    if kin := kinship(world, resident, other):
        return kin
    them = Resident(world, other)
    are_pupils = resident.job == "pupil", them.job == "pupil"
    if resident.workplace is not None and them.workplace == resident.workplace and them.job:
        return "classmate" if all(are_pupils) else "" if any(are_pupils) else "workmate"
    kind = next((tie.kind for tie in resident.relationships if tie.other == other), "")
    return {"friend": "friend", "household": "housemate"}.get(kind, "")


def mine(world: World, resident: Resident, other: int) -> str:
    """Such as "my son Tom"."""
    name, what = wording.given_name(world, other), role(world, resident, other)
    return f"my {what} {name}" if what else name


def retold(world: World, resident: Resident, memory: Memory) -> str:
    """A memory with no surname in it. A quarrel loses the other's view, which a model takes for their own."""
    text = re.sub(
        r"(told me|heard the news): (A|An|The|There) ", lambda m: f"{m[1]} that {m[2].lower()} ", memory.text
    )
    text = wording.ended(text)
    if memory.other < 0:
        return text
    full, name = wording.full_name(world, memory.other), wording.given_name(world, memory.other)
    if memory.kind == Kind.QUARRELLED:
        return f"I quarrelled with {name} about {world.rules.topics[memory.subject].key}."
    return text.replace(full, name)

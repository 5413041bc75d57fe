"""What residents make of their views and their memories, in the first person."""

import numpy as np

from citysim_app.world.core.arrays import NOBODY
from citysim_app.world.residents import past_wording, remarks, telling
from citysim_app.world.residents.memory import EXPERIENCE_KINDS, Kind, Memory
from citysim_app.world.rules.catalogue import ADULT_AGE
from citysim_app.world.rules.rulebook import read_data
from citysim_app.world.state import wording
from citysim_app.world.state.world import World

FOND = 35
_REASONS, _AFTERTHOUGHTS = read_data("reasons"), read_data("afterthoughts")


def reason(world: World, resident: int, topic: int, approves: bool) -> str:
    """Empty for a topic that a scenario has added."""
    key, side = world.rules.topics[topic].key, "for" if approves else "against"
    known = _REASONS.get(key, {})
    is_a_child = world.people.age[resident] < ADULT_AGE
    if not (reasons := (is_a_child and known.get(f"child_{side}")) or known.get(side)):
        return ""
    return reasons[world.draw_for_life(f"reason {side} {key}", np.array([resident]))[0] % len(reasons)]


def view(world: World, resident: int, topic: int, approves: bool) -> str:
    """With its reason."""
    return (
        f"I think {remarks.view(world, topic, approves)}. {reason(world, resident, topic, approves)}".strip()
    )


def _of_a_past(world: World, resident: int, past: Memory, name: str, liking: int) -> str:
    entry = past_wording.entry_of(world, past.subject)
    if past.other != NOBODY and entry.part not in ("loss", "upbringing"):
        # The lines were written for people who still stand as they did then.
        if not world.people.present[past.other]:
            return f"Now {name} is gone."
        if entry.part == "partner" and world.kin.partner[resident] != past.other:
            return f"It is over between {name} and me."
        if entry.part == "falling_out" and liking >= FOND:
            return f"I have made my peace with {name}."
        if entry.part != "falling_out" and liking <= -FOND:
            return f"Things have gone sour with {name} since."
    own = _AFTERTHOUGHTS["pasts"].get(entry.key) if past_wording.is_as_first(world, past.subject) else None
    return own or _AFTERTHOUGHTS["parts"].get(entry.part, "")


def _mood_left_by(world: World, memory: Memory) -> str:
    if memory.kind == Kind.EXPERIENCED:
        return world.rules.experiences[memory.subject % EXPERIENCE_KINDS].mood
    _, outcome, _, as_other = telling.unpack(memory.subject)
    return world.rules.lives.outcomes[outcome].feels[as_other] if outcome >= 0 else ""


def of_a_mood(key: str) -> str:
    return _AFTERTHOUGHTS["moods"].get(key, "")


def of_an_answer(answer: str) -> str:
    """What someone who gives it in a scene wants the other to know."""
    return _AFTERTHOUGHTS["answers"].get(answer, "")


def afterthought(world: World, resident: int, memory: Memory) -> str:
    """What they make of a memory now. Empty where the world does not say."""
    name = "them" if memory.other == NOBODY else wording.given_name(world, memory.other)
    table = world.ties
    liking = int(
        table.liking[resident][
            (table.other[resident] == memory.other) & (table.strength[resident] != 0)
        ].sum()
    )
    line = _AFTERTHOUGHTS["kinds"].get(memory.kind.name.lower(), "")
    if memory.kind == Kind.PAST:
        line = _of_a_past(world, resident, memory, name, liking)
    elif memory.kind in (Kind.LIVED, Kind.EXPERIENCED):
        line = of_a_mood(_mood_left_by(world, memory))
    elif memory.kind == Kind.QUARRELLED:
        approves = bool(world.opinions.of_topic[resident, memory.subject] >= 0)
        line = f"I still think {remarks.view(world, memory.subject, approves)}. "
        line += (
            "I wish we had not argued."
            if liking >= FOND
            else reason(world, resident, memory.subject, approves)
        )
    return wording.fill(line.strip(), "", name=name)

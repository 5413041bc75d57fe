"""Errands that bring two people face to face, for those who put them into words."""

import re
from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.lives.errands import Stage
from citysim_app.world.residents import beats, telling
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import concerns

# With these approaches, they do not say what is on their mind.
_KEEPING_IT_BACK = (
    "spend time together",
    "give a present",
    "go out and meet people",
    "go and see them",
    "get even",
)


@dataclass(frozen=True)
class Meeting:
    one: int  # who comes for it
    other: int
    aim: str  # completes "I have come to", as said to the other
    trouble: str  # as they would put it to the other; it may be empty
    stakes: int  # the most that can come of it, from 1 to 10


@dataclass(frozen=True)
class Ending:
    others: str  # what happened, as the other would tell it
    answer: str  # the other's; empty if luck decided
    moods: tuple[str, str]  # that it leaves the two with; either may be empty


def ahead(world: World, of: list[int], least_stakes: int) -> dict[int, tuple[int, int]]:
    """Those on their way to a meeting or in it, with whom they meet and the most that is at stake.

    Either one of `of` has a part in it, or it has those stakes.
    """
    table, rules = world.errands, world.rules
    who: Array = np.flatnonzero(table.stage >= Stage.UNDER_WAY)
    who = who[world.people.present[who] & (world.concerns.move[who, table.slot[who]] == table.move[who])]
    stakes = rules.move_columns.spoken_stakes[table.move[who]]
    wanted = (stakes > 0) & (np.isin(who, of) | np.isin(table.other[who], of) | (stakes >= least_stakes))
    who, stakes = who[wanted], stakes[wanted]
    return dict(zip(who.tolist(), zip(table.other[who].tolist(), stakes.tolist(), strict=True), strict=True))


def errand_of(world: World, one: int) -> tuple[int, int, int] | None:
    """Tells one errand of theirs from the next."""
    table = world.errands
    errand = int(table.began_tick[one]), int(table.move[one]), int(table.other[one])
    return None if table.stage[one] == Stage.NONE else errand


def conversation_of(world: World, one: int) -> int | None:
    """While their own scene waits for its outcome."""
    return int(world.errands.conversation[one]) if world.errands.stage[one] == Stage.IN_SCENE else None


def _as_said_to(name: str, text: str) -> str:
    verbs = {" is": " are", " has": " have", " was": " were", "'s": "r"}
    pattern = rf"\b{re.escape(name)}('s| is| has| was)?(?!\w)"
    return re.sub(pattern, lambda found: "you" + verbs.get(found[1], ""), text)


def meeting(world: World, one: int) -> Meeting | None:
    table = world.errands
    concern = next((each for each in concerns.of_resident(world, one) if each.errand), None)
    if concern is None or concern.meeting is None:
        return None
    other, move = concern.meeting, world.rules.moves[table.move[one]]
    is_open = move.approach not in _KEEPING_IT_BACK and bool(concern.matter) and not concern.is_whim
    name, own = wording.given_name(world, other), concerns.in_own_words(world, one, concern.slot)
    aim, trouble = (_as_said_to(name, text) for text in (own.intention, own.state * is_open))
    stakes = int(world.rules.move_columns.spoken_stakes[table.move[one]])
    return Meeting(one, other, aim, trouble, stakes)


def beat_row(world: World, conversation: int) -> int | None:
    rows = np.flatnonzero(world.beats.conversation == conversation)
    return int(rows[-1]) if len(rows) and conversation != NOTHING else None


def ending(world: World, conversation: int) -> Ending | None:
    if (row := beat_row(world, conversation)) is None:
        return None
    outcome, facts = world.rules.lives.outcomes[world.beats.outcome[row]], beats.facts(world, row)
    template = telling.template_of(world, facts.concern, int(world.beats.outcome[row]))
    return Ending(
        telling.sentence(world, template, facts, facts.other, brief=True), outcome.answer, outcome.feels
    )

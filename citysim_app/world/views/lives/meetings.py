"""Errands that bring two people face to face, for those who put them into words."""

import re
from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.lives import conditions, errands
from citysim_app.world.lives.errands import Stage
from citysim_app.world.residents import beats, telling
from citysim_app.world.rules.lives import NEXT_TURN, Outcome
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import attitudes, concerns

# With these approaches, they do not say what is on their mind.
_KEEPING_IT_BACK = (
    "spend time together",
    "give a present",
    "go out and meet people",
    "go and see them",
    "get even",
)
# A longer piece of history would crowd out the point.
MOST_WORDS_OF_HISTORY = 24


@dataclass(frozen=True)
class Meeting:
    one: int  # who comes for it
    other: int
    opening: tuple[str, ...]  # what each means to say by turns, `one` first and last
    reasons: dict[int, str]  # the other's for each outcome, as things stand before it


@dataclass(frozen=True)
class Ending:
    outcome: int
    answer: str  # the other's; empty if luck decided
    turns: tuple[str, ...]

    def briefs(self, meeting: Meeting) -> list[str]:
        """What each means to say by turns, the other first. That one alone may be empty."""
        return [_with(turn, why=meeting.reasons.get(self.outcome, "")) for turn in self.turns]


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


def as_said_to(name: str, text: str) -> str:
    verbs = {" is": " are", " has": " have", " was": " were", "'s": "r"}
    pattern = rf"\b{re.escape(name)}('s| is| has| was)?(?!\w)"
    text = re.sub(pattern, lambda found: "you" + verbs.get(found[1], ""), text)
    return re.sub(r"(^|[.!?] )you", r"\1You", text)


def _with(turn: str, **parts: str) -> str:
    return " ".join(re.sub(r"\{(\w+)\}", lambda found: parts.get(found[1], found[0]), turn).split())


def _turns(world: World, says: str, facts: telling.Facts) -> list[str]:
    turns = telling.filled_in(world, says, facts).split(NEXT_TURN)
    return [telling.sentence(world, turn, facts, brief=True) for turn in turns]


def trouble(world: World, one: int, slot: int, listener: int) -> tuple[str, str]:
    """A concern as they put it to someone, and the latest in it if that is news to the listener."""
    held, own = world.concerns, concerns.in_own_words(world, one, slot)
    facts = telling.Facts(
        int(held.kind[one, slot]),
        one,
        *(int(each[one, slot]) for each in (held.other, held.third, held.what)),
    )
    entry, name = world.rules.concerns[facts.concern], wording.given_name(world, listener)
    state = telling.sentence(world, entry.says, facts, one, brief=True) or own.state * bool(entry.matter)
    known, words = set(re.findall(r"\w+", state)), re.findall(r"\w+", own.latest)
    repeats = any(" ".join(words[at : at + 3]) in state for at in range(len(words) - 2))
    is_new = not repeats and 2 * sum(word in known for word in words) < len(words) <= MOST_WORDS_OF_HISTORY
    return as_said_to(name, state), own.latest * (is_new and name not in own.latest)


def _reason(world: World, one: int, outcome: Outcome) -> str:
    usual = next((reply.because for reply in world.rules.replies if reply.key == outcome.answer), {})
    cast, reasons = errands.cast_of(world, np.array([one])), (*outcome.because.items(), *usual.items())
    return next((why for needs, why in reasons if conditions.hold(world, needs, cast)[0]), "")


def meeting(world: World, one: int) -> Meeting | None:
    concern = next((each for each in concerns.of_resident(world, one) if each.errand), None)
    if concern is None or concern.meeting is None:
        return None
    other, number, cast = concern.meeting, world.errands.move[one], errands.cast_of(world, np.array([one]))
    move, (state, latest) = world.rules.moves[number], trouble(world, one, concern.slot, other)
    if move.says:
        facts = telling.Facts(int(cast.concern[0]), one, other, int(cast.third[0]), int(cast.what[0]))
        opening = [_with(turn, trouble=state, latest=latest) for turn in _turns(world, move.says, facts)]
    else:
        aim = as_said_to(wording.given_name(world, other), concerns.aim(world, one, one))
        opening = [f"{state * (move.approach not in _KEEPING_IT_BACK)} I want to {aim}.".strip()]
    outcomes = enumerate(move.outcomes, world.rules.lives.first_outcomes[number])
    return Meeting(one, other, tuple(opening), {at: _reason(world, one, each) for at, each in outcomes})


def beat_row(world: World, conversation: int) -> int | None:
    rows = np.flatnonzero(world.beats.conversation == conversation)
    return int(rows[-1]) if len(rows) and conversation != NOTHING else None


def ending(world: World, conversation: int) -> Ending | None:
    if (row := beat_row(world, conversation)) is None:
        return None
    number = int(world.beats.outcome[row])
    outcome = world.rules.lives.outcomes[number]
    if outcome.says:
        return Ending(number, outcome.answer, tuple(_turns(world, outcome.says, beats.facts(world, row))))
    mine, theirs = map(attitudes.of_a_mood, outcome.feels)
    reply = attitudes.of_an_answer(outcome.answer) or theirs
    return Ending(number, outcome.answer, (f"{reply} {{why}}", *filter(None, [mine])))

"""What is on a resident's mind, what they mean to do about it, and what they take to be so."""

from dataclasses import dataclass

import numpy as np

from citysim_app.world.core.arrays import NOBODY, NOTHING, NOWHERE, or_none
from citysim_app.world.lives import conditions, errands
from citysim_app.world.residents import beats, concerns, stories, telling
from citysim_app.world.residents.telling import Facts
from citysim_app.world.state import wording
from citysim_app.world.state.world import Source, World

_NO_PLAN = "wait and see"


@dataclass(frozen=True)
class Concern:
    slot: int
    kind: str
    area: str
    text: str
    other: int | None
    feeling: str
    stakes: int  # 1 to 10
    since_tick: int
    intention: str | None  # completes "means to"
    errand: str | None  # how that is going, as a sentence
    meeting: int | None  # whom the errand is to
    ordered: bool  # the errand is the player's choice
    is_whim: bool  # it is nothing but that errand
    progress: int
    steps: int  # 0 unless it is a long goal
    arc: int | None
    latest: str  # the last that happened in it, with given names; empty if nothing has
    matter: str  # as they would confide it, completing "told me that"; empty if they never speak of it


@dataclass(frozen=True)
class Belief:
    text: str
    about: int | None
    heard_from: int | None
    is_true: bool


def _facts(world: World, resident: int, slot: int) -> Facts:
    table, at = world.concerns, (resident, slot)
    return Facts(
        int(table.kind[at]), resident, int(table.other[at]), int(table.third[at]), int(table.what[at])
    )


def _slots(world: World, resident: int) -> list[int]:
    """Weightiest first."""
    kinds = world.concerns.kind[resident]
    order = np.argsort(-world.rules.lives.stakes[kinds], kind="stable").tolist()
    held = [slot for slot in order if kinds[slot] != NOTHING and not world.rules.concerns[kinds[slot]].hidden]
    return held if world.people.present[resident] else []


def has_errand(world: World, resident: int, slot: int) -> bool:
    table = world.errands
    is_current = table.move[resident] == world.concerns.move[resident, slot]
    return bool(table.stage[resident] != errands.Stage.NONE and table.slot[resident] == slot and is_current)


def aim(world: World, resident: int, teller: int = NOBODY) -> str:
    """Of their errand. Completes "means to"."""
    table = world.errands
    facts = _facts(world, resident, int(table.slot[resident]))
    facts = facts._replace(other=int(table.other[resident]), third=int(table.third[resident]))
    return telling.phrase(world, world.rules.moves[table.move[resident]].aim, facts, teller, brief=True)


@dataclass(frozen=True)
class OwnWords:
    """A concern in the first person. Any part but the state may be empty."""

    latest: str
    state: str
    intention: str  # completes "I mean to"


def in_own_words(world: World, resident: int, slot: int) -> OwnWords:
    facts, move = _facts(world, resident, slot), int(world.concerns.move[resident, slot])
    row = int(beats.rows_of(world, world.concerns.beat[resident, [slot]])[0])
    state = telling.sentence(world, world.rules.concerns[facts.concern].text, facts, resident, brief=True)
    intention = ""
    if has_errand(world, resident, slot):
        intention = aim(world, resident, resident)
    elif move != NOTHING and not any(each.text for each in world.rules.moves[move].outcomes):
        intention = telling.phrase(world, world.rules.moves[move].aim, facts, resident, brief=True)
    latest = beats.text(world, row, resident, brief=True) if had_a_part(world, resident, row) else ""
    return OwnWords(latest, wording.as_my_own(state), intention * (intention != _NO_PLAN))


def how_it_goes(world: World, resident: int) -> str:
    table = world.errands
    place, other = wording.place_name(world, int(table.place[resident])), int(table.other[resident])
    if table.stage[resident] == errands.Stage.IN_SCENE:
        return f"It is happening now, at {place}."
    if table.stage[resident] == errands.Stage.UNDER_WAY:
        return f"{'On the way to' if world.doing.travelling[resident] else 'Waiting at'} {place}."
    if table.obstacle[resident] == telling.Obstacle.NOT_THERE and table.place[resident] != NOWHERE:
        return f"Missed {wording.given_name(world, other)} at {place}, and will try again."
    return "Waiting for a chance."


def had_a_part(world: World, resident: int, row: int) -> bool:
    """A concern can follow from something that its holder never saw."""
    table = world.beats
    if row == NOTHING or table.one[row] == resident:
        return row != NOTHING
    is_unseen = table.outcome[row] >= 0 and world.rules.outcome_columns.unseen[table.outcome[row]]
    return bool(table.other[row] == resident and table.met[row] and not is_unseen)


def _read(world: World, resident: int, slot: int) -> Concern:
    table, at, facts = world.concerns, (resident, slot), _facts(world, resident, slot)
    entry, move = world.rules.concerns[facts.concern], int(table.move[at])
    intention = errand = None
    if on_errand := has_errand(world, resident, slot):
        intention, errand = aim(world, resident), how_it_goes(world, resident)
    elif move != NOTHING and not any(each.text for each in world.rules.moves[move].outcomes):
        intention = telling.phrase(world, world.rules.moves[move].aim, facts, brief=True)
    row = int(beats.rows_of(world, table.beat[resident, [slot]])[0])
    return Concern(
        slot=slot,
        kind=entry.key,
        area=entry.area,
        text=telling.sentence(world, entry.text, facts),
        other=or_none(facts.other),
        feeling=(move != NOTHING and world.rules.moves[move].feeling) or entry.feeling,
        stakes=entry.stakes,
        since_tick=int(table.since_tick[at]),
        intention=intention,
        errand=errand,
        meeting=or_none(world.errands.other[resident])
        if on_errand and world.rules.moves[move].whom
        else None,
        ordered=on_errand and bool(world.errands.source[resident] == Source.PLAYER),
        is_whim=entry.whim,
        progress=min(int(table.progress[at]), entry.steps) * bool(entry.goal),
        steps=entry.steps * bool(entry.goal),
        arc=None if row == NOTHING else int(world.beats.arc[row]),
        latest=beats.text(world, row, brief=True) if had_a_part(world, resident, row) else "",
        matter=telling.phrase(world, entry.matter, facts, brief=True),
    )


def of_resident(world: World, resident: int) -> list[Concern]:
    return [_read(world, resident, slot) for slot in _slots(world, resident)]


def beliefs(world: World, resident: int) -> list[Belief]:
    """About other people: their own suspicions and hopes, and the gossip that they have swallowed."""
    found = []
    for slot in _slots(world, resident):
        facts = _facts(world, resident, slot)
        if (entry := world.rules.concerns[facts.concern]).believes:
            is_true = conditions.hold(
                world, entry.truth, concerns.at(world, np.array([resident]), np.array([slot]))
            )
            text = telling.sentence(world, entry.believes, facts)
            found.append(Belief(text, or_none(facts.other), None, bool(is_true[0])))
    known, told = world.knowledge, world.stories
    for slot in np.flatnonzero(known.belief[resident] == stories.CERTAIN).tolist():
        story = int(known.story[resident, slot])
        if story != NOTHING and told.about[story, 0] != NOBODY and told.blames[story] != resident:
            about = told.blames[story] if told.blames[story] != NOBODY else told.about[story, 0]
            teller = or_none(known.heard_from[resident, slot])
            found.append(Belief(told.text[story], int(about), teller, bool(told.truth[story])))
    return found

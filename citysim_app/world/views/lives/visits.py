"""The player's conversation with a resident: what was said, what came of it, and how far they trust."""

from dataclasses import dataclass

from citysim_app.world.core.arrays import NOTHING, or_none
from citysim_app.world.rules.effect import USUAL_STRENGTH, Effect
from citysim_app.world.social import visitor
from citysim_app.world.social.visitor import CONFIDING as CONFIDING
from citysim_app.world.social.visitor import odds as odds
from citysim_app.world.social.visitor import trust as trust
from citysim_app.world.state import wording
from citysim_app.world.state.life_tables import Act as Act
from citysim_app.world.state.world import World
from citysim_app.world.views import effects

# If it was taken to heart, and if not.
_OUTCOMES = {
    Act.KINDNESS: ("is cheered", "is unmoved"),
    Act.APOLOGY: ("accepts your apology", "does not accept your apology"),
    Act.INSULT: ("is hurt", "shrugs it off, and thinks less of you"),
    Act.TELLING: ("believes you", "doubts it"),
    Act.ADVICE: ("takes your advice", "does not take your advice"),
}
_FEELINGS = {Act.KINDNESS: USUAL_STRENGTH, Act.INSULT: -USUAL_STRENGTH}


@dataclass(frozen=True)
class Turn:
    tick: int
    said: str
    answer: str
    source: str  # model: its words; memory: a plain fact in their place; none: neither
    subject: str
    cited: int | None  # a memory
    act: Act
    is_taken: bool
    trust: int  # afterwards, from 0 to 100
    outcome: str  # what they made of it; empty for mere talk
    effects: tuple[Effect, ...]


def _turn(world: World, row: int) -> Turn:
    table = world.exchanges
    who, act, is_taken = int(table.resident[row]), Act(table.act[row]), bool(table.is_taken[row])
    outcome = f"{wording.given_name(world, who)} {_OUTCOMES[act][not is_taken]}." if act in _OUTCOMES else ""
    found = []
    if is_taken and act in _FEELINGS:
        found = [Effect(kind="feel", resident=who, strength=_FEELINGS[act], text=outcome)]
    elif is_taken and table.story[row] != NOTHING:
        found = [each.effect for each in effects.of_story(world, int(table.story[row])) if not each.implied]
    if is_taken and act == Act.ADVICE and not found:
        # It was read as nothing that they could do.
        outcome = f"{wording.given_name(world, who)} likes the idea, but makes no plan."
    words = table.said[row], table.answer[row], table.source[row], table.subject[row]
    return Turn(
        int(table.tick[row]),
        *words,
        or_none(table.cited[row]),
        act,
        is_taken,
        int(table.trust[row]),
        outcome,
        tuple(found),
    )


def turns(world: World, resident: int) -> list[Turn]:
    """Oldest first."""
    return [_turn(world, row) for row in visitor.rows_of(world, resident)]


def stories(world: World) -> set[int]:
    """Those that the player told someone face to face."""
    return set(world.exchanges.story.tolist()) - {NOTHING}


def count(world: World, resident: int) -> int:
    return len(visitor.rows_of(world, resident))

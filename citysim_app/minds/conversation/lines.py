"""A line of the player's, as it is understood."""

import re
from dataclasses import dataclass

from citysim_app.minds.conversation import intents
from citysim_app.minds.conversation.knowledge import particulars
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.reading import clauses
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.world.views.lives.visits import Turn

BY_INTENT = {
    each.__name__: each
    for each in (
        *(Knowledge.name, Knowledge.age, Knowledge.about, Knowledge.past, Knowledge.goal),
        *(Knowledge.childhood, Knowledge.how_long, Knowledge.sleep, Knowledge.routine, Knowledge.weekend),
        *(Knowledge.family, Knowledge.children, Knowledge.parents, Knowledge.siblings),
        *(Knowledge.partner, Knowledge.old_love, Knowledge.work, Knowledge.job_view, Knowledge.boss),
        *(Knowledge.home, Knowledge.money, Knowledge.health, Knowledge.food),
        *(Knowledge.time, Knowledge.weather, Knowledge.doing, Knowledge.day, Knowledge.plans),
        *(Knowledge.feeling, Knowledge.worry, Knowledge.secret, Knowledge.news),
        *(Knowledge.friends, Knowledge.enemies, Knowledge.chats),
        *(Knowledge.likes, Knowledge.dislikes, Knowledge.town, Knowledge.politics, Knowledge.mayor),
    )
}
# Lines with these go on from the last.
FOLLOW_UPS = ("more", "why", "source", "really", "again", "go_on", "how_feel")
# A line that is mostly one of these may go on to a question, which is then what it is after.
PLEASANTRIES = ("greeting", "farewell", "thanks", "agreeing", "chatter", "introducing", "apology", "woe")
_QUESTION = re.compile(r"(?i)\?|\b(who|what|why|how|when|where|please)")


@dataclass(frozen=True)
class Line:
    text: str  # in English, with stand-ins for names
    named: str  # in English, as it was typed
    intent: str
    or_else: tuple[str, ...]  # intents that it may have instead
    besides: tuple[str, ...]  # what its other clauses ask
    residents: tuple[int, ...]
    places: tuple[int, ...]

    def follows(self, turns: list[Turn]) -> bool:
        return bool(turns) and not {self.intent, *self.or_else}.isdisjoint(FOLLOW_UPS)


def is_of_their_life(intent: str) -> bool:
    return intent in BY_INTENT or intent in particulars.topics()


def understood(context: Context, resident: int, text: str) -> Work[Line]:
    whole, parts = clauses.split(context.world, text, resident)
    others = tuple(each for each in whole.residents if each != resident)
    parts = parts if _QUESTION.search(text) else []
    (intent, *or_else), *of_parts = yield from intents.of(whole.text, *(part.text for part in parts))
    # A clause is easily mistaken, so it counts only if nothing else comes close.
    asked = [found[0] for found in of_parts if len(found) == 1 and is_of_their_life(found[0])]
    if intent in PLEASANTRIES and asked:
        intent, or_else = asked[0], []
    if intent == "insult" and or_else:
        # To take kind words for an insult is the worst of mistakes.
        intent, *or_else = or_else
    if intent == "telling" and re.search(r"(?i)\b(who|what|why|how|when|where)\b[^.!]*\?\s*$", text):
        # They are asked about what it takes for granted, and believing it would give them no answer.
        intent = intents.EVENT
    besides = tuple(dict.fromkeys(each for each in asked if each != intent)) * is_of_their_life(intent)
    return Line(whole.text, text, intent, tuple(or_else), besides, others, whole.places)

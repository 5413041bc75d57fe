"""What a resident could say of the player, from their earlier talk."""

import re

from citysim_app.minds.checks import word_checks
from citysim_app.minds.checks.lexicon import sentences
from citysim_app.minds.conversation import evidence, intents
from citysim_app.minds.conversation.knowledge.facts import Fact
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.world.views.lives import visits
from citysim_app.world.views.lives.visits import Act, Turn

STRANGERS = "You and I have not talked before."
# A cosine.
SAME_MATTER = 0.35
TURNS_SEARCHED = 40
# Only these sentences are worth classifying in search of the player's name.
_OF_THEMSELVES = re.compile(r"(?i)\b(i['\u2019]?m|i am|names?|call|here|this is)\b")


def name(turns: list[Turn]) -> Work[list[Fact]]:
    said = [
        each
        for turn in turns[-TURNS_SEARCHED:]
        for each in sentences(turn.said)
        if _OF_THEMSELVES.search(each)
    ]
    for sentence in said[::-1]:
        if (yield from intents.of(sentence))[0][0] == "introducing":
            return [Fact(f"You said to me: '{sentence}'")]
    return [Fact("You have not told me your name." if turns else STRANGERS)]


def verdict(act: Act, is_taken: bool) -> str:
    verdicts = {
        Act.TELLING: ("I believe you.", "I do not believe you."),
        Act.ADVICE: ("I think that is good advice.", "I will not do that."),
        Act.KINDNESS: ("That has cheered me up.", "That is kind, but it does not help."),
        Act.INSULT: ("What you said hurt me.", "What you said was rude."),
        Act.APOLOGY: ("I have forgiven you.", "I have not forgiven you."),
    }
    return verdicts.get(act, ("", ""))[not is_taken]


def _made_of(turn: Turn) -> list[Fact]:
    return [Fact(f"You said to me: '{turn.said}' {verdict(turn.act, turn.is_taken)}".strip())]


def recalled(context: Context, text: str, turns: list[Turn]) -> Work[list[Fact]]:
    """What the player has said, as far as it bears on the line. Failing that, the latest that they told."""
    told = [turn for turn in turns[-TURNS_SEARCHED:] if not turn.said.endswith("?")] or turns
    if not told:
        return [Fact(STRANGERS)]
    if "first" in word_checks.words_of(text):
        return _made_of(turns[0])
    found = None
    if word_checks.stems(text):
        found = yield from evidence.likest(context, text, [turn.said for turn in told], SAME_MATTER)
    if found is None:
        told = [turn for turn in told if turn.act != Act.TALK] or told
    return _made_of(told[-1 if found is None else found])


def regard(known: Knowledge, turns: list[Turn]) -> list[Fact]:
    trust = visits.trust(known.world, known.who.id)
    words = (
        "I like you, and I trust you."
        if trust >= visits.CONFIDING
        else "You seem nice, but I hardly know you yet."
    )
    wounds = [turn for turn in turns if turn.act in (Act.INSULT, Act.APOLOGY)]
    if wounds and trust < visits.CONFIDING:
        is_mended = wounds[-1].act == Act.APOLOGY and wounds[-1].is_taken
        words = (
            "I forgive you, but I am still wary." if is_mended else "You were rude to me. I do not trust you."
        )
    return [Fact(words)]

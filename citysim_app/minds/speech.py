"""Puts a chat into words. What is said was decided by the world; the model only phrases it."""

import re
from dataclasses import dataclass
from functools import partial

from citysim_app.llm import Writing
from citysim_app.minds import guards
from citysim_app.minds.context import Context, fields_of
from citysim_app.minds.frames import fill
from citysim_app.minds.thoughts import in_first_person, town_words
from citysim_app.minds.work import Work
from citysim_app.world import requests
from citysim_app.world.commands import Say
from citysim_app.world.conversation import Act
from citysim_app.world.views import Resident

STRONG_OPINION = 45
# Of the words that carry a story, the share that a line must keep to count as telling it.
FAITHFUL_SHARE = 0.6
MOST_ADDED_WORDS = 3
REPLIES = {
    Act.INVITES: ("invites", {requests.AGREE: "accepts", requests.REFUSE: "declines"}),
    Act.ASKS_A_FAVOUR: (
        "asks_favour",
        {requests.AGREE: "helps", requests.REFUSE: "refuses", requests.BARGAIN: "bargains"},
    ),
}


@dataclass(frozen=True)
class Turn:
    speaker: Resident
    listener: Resident
    note: str
    gist: str = ""  # what the line has to mention
    story: int | None = None


def _stance(opinion: int) -> str:
    return (
        ("likes", "loves")[opinion > STRONG_OPINION]
        if opinion >= 0
        else ("dislikes", "hates")[opinion < -STRONG_OPINION]
    )


def turns(context: Context, opener: int) -> list[Turn]:
    world, chats = context.world, context.world.chats
    one, other = Resident(world, opener), Resident(world, int(chats.partner[opener]))
    act, subject = Act(chats.act[opener]), int(chats.subject[opener])

    def note(key: str, speaker: Resident, listener: Resident, **facts: str) -> str:
        return fill(
            context.frames.notes[key], fields_of(context, speaker) | {"other": listener.given_name} | facts
        )

    def opinions(topic: int) -> list[Turn]:
        name = world.rules.topics[topic].key
        first, second = (int(world.opinions.of_topic[who.id, topic]) for who in (one, other))
        reply = (
            "quarrels" if act == Act.QUARRELS else "agrees" if (first >= 0) == (second >= 0) else "disagrees"
        )
        return [
            Turn(one, other, note("opinion", one, other, topic=name, stance=_stance(first)), name),
            Turn(other, one, note(reply, other, one, topic=name, stance=_stance(second))),
        ]

    if act == Act.TELLS_NEWS:
        news = world.stories.text[subject]
        exchange = [
            Turn(one, other, note("news", one, other, news=news), news, subject),
            Turn(other, one, note("hears_news", other, one)),
        ]
    elif act in REPLIES:
        request, replies = REPLIES[act]
        reply = replies.get(int(chats.reply[other.id]), replies[requests.REFUSE])
        exchange = [Turn(one, other, note(request, one, other)), Turn(other, one, note(reply, other, one))]
    else:
        return opinions(subject)
    small_talk = context.seed("small talk", opener) % len(world.rules.topics)
    return exchange + (opinions(small_talk) if context.richness.exchanges > 1 else [])


def _fits(turn: Turn, text: str, heard: str) -> bool:
    gist = guards.stems(turn.gist)
    echoes = bool(heard) and guards.words_of(text) == guards.words_of(heard)
    kept = len(gist & guards.stems(text)) >= FAITHFUL_SHARE * len(gist)
    # A word that neither the note nor the other speaker used may colour a line, but several make a new claim.
    added = guards.stems(text) - guards.stems(f"{turn.note} {heard} {turn.listener.given_name}")
    return in_first_person(turn.speaker, text) and kept and not echoes and len(added) <= MOST_ADDED_WORDS


def _say(conversation: int, turn: Turn, text: str) -> Say:
    return Say(
        conversation=conversation,
        speaker=turn.speaker.id,
        listener=turn.listener.id,
        text=text,
        story=turn.story,
    )


def as_agents(context: Context, conversation: int, exchange: list[Turn]) -> Work[None]:
    """A call for each line, which knows the speaker's own note and the words they have just heard."""
    heard = ""
    for number, turn in enumerate(exchange):
        heard = heard if number % 2 else ""
        quoted = f'{turn.listener.given_name} said: "{heard}"' if heard else ""
        fields = fields_of(context, turn.speaker) | {"note": turn.note, "heard": quoted}
        job = context.frames.write_job(context.frames.line, fields, context.seed("line", turn.speaker.id))
        text = yield from guards.write(job, town_words(context.world), partial(_fits, turn, heard=heard))
        if not text:
            return
        yield _say(conversation, turn, heard := text)


def as_script(context: Context, conversation: int, exchange: list[Turn]) -> Work[None]:
    """One call for both sides."""
    town = town_words(context.world)
    for first, second in zip(exchange[::2], exchange[1::2], strict=True):
        fields = {"name": first.speaker.given_name, "note": first.note, "reply_note": second.note}
        job = context.frames.write_job(
            context.frames.script, fields, context.seed("script", first.speaker.id), stop=("\n\n",)
        )
        for _ in range(guards.ATTEMPTS):
            writing: Writing = yield job
            parsed = re.match(
                rf'([^"\n]+)"\n{re.escape(second.speaker.given_name)}: "([^"\n]+)"', writing.text
            )
            opening, reply = map(guards.tidy, parsed.groups()) if parsed else ("", "")
            sound = not guards.fault(opening, job, town) and not guards.fault(reply, job, town)
            if sound and _fits(first, opening, "") and _fits(second, reply, opening):
                yield _say(conversation, first, opening)
                yield _say(conversation, second, reply)
                break
            job = guards.again(job)

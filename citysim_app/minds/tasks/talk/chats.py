"""A chat as a script: what the world decided, and what each of the two brings to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from citysim_app.minds.prompts.templates import Frames
from citysim_app.minds.running import briefs
from citysim_app.minds.running.context import Context
from citysim_app.minds.tasks.talk.script import OF_A_STORY, Script, Speaker, Turn, speaker
from citysim_app.world.core import clock
from citysim_app.world.residents import past_wording, remarks, telling
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.social import requests
from citysim_app.world.social.conversation import Act
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import attitudes, concerns, meetings
from citysim_app.world.views.place import Place
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.talk import Part

_REPLIES = {requests.AGREE: "agrees", requests.REFUSE: "refuses", requests.BARGAIN: "bargains"}
# The parts of a life of which one story calls for another.
_SWAPPED = "childhood", "partner", "job"


@dataclass(frozen=True)
class _Chat:
    world: World
    one: Speaker
    other: Speaker
    subject: int
    reply: int
    frames: Frames

    def turn(self, who: Speaker, cue: str, note: str = "", **facts: str) -> Turn:
        to = self.other if who is self.one else self.one
        return Turn(who, to, cue, note, facts).in_full(self.frames)

    def resident(self, who: Speaker) -> Resident:
        return Resident(self.world, who.id)

    def excuse(self, who: Speaker) -> str:
        """The weightiest trouble that they would tell anyone."""
        pair = self.one.id, self.other.id
        for brief in briefs.of_resident(self.world, self.resident(who)):
            if brief.sort in ("concern", "need") and not brief.is_private and brief.about not in pair:
                return brief.fact.partition(". ")[0].rstrip(".") + "."
        return ""

    def taste_for(self, who: Speaker, place: int, approves: bool) -> str:
        """Their reason for liking that kind of place, or for not, if that is their view."""
        world, opinions = self.world, self.resident(who).opinions
        for number, topic in enumerate(world.rules.topics):
            held = opinions.get(topic.key)
            if topic.at == Place(world, place).kind and held is not None and (held >= 0) == approves:
                return attitudes.reason(world, who.id, number, approves)
        return ""


def _news(chat: _Chat) -> list[Turn]:
    one, other, news = chat.one, chat.other, Stories(chat.world).text[chat.subject]
    return [
        Turn(one, other, "tells_news", news, story=chat.subject),
        Turn(other, one, "hears_news", briefs.stake_in(chat.world, chat.resident(other), chat.subject)),
    ]


def _request(chat: _Chat, cue: str, facts: dict[str, str], place: int | None = None) -> list[Turn]:
    one, other, tick = chat.one, chat.other, chat.world.tick
    is_today = clock.day_number(requests.next_evening(chat.world, 1)[0]) == clock.day_number(tick)
    when = "this evening" if is_today else "tomorrow evening"
    reply = _REPLIES.get(chat.reply, "refuses")
    is_for = {"agrees": True, "refuses": False}.get(reply)
    mine = theirs = ""
    if place is not None:
        mine, theirs = chat.taste_for(one, place, True), chat.taste_for(other, place, is_for is not False)
    theirs = theirs or chat.excuse(other) * (is_for is False)
    return [
        Turn(one, other, cue, mine, facts | {"when": when}),
        Turn(other, one, reply, theirs * (theirs != mine), is_for=is_for),
    ]


def _invitation(chat: _Chat) -> list[Turn]:
    return _request(chat, "invites", {"place": wording.place_name(chat.world, chat.subject)}, chat.subject)


def _favour(chat: _Chat) -> list[Turn]:
    return _request(chat, "asks_a_favour", {"favour": chat.world.rules.favours[max(chat.subject, 0)].key})


def _views(chat: _Chat, is_quarrel: bool = False) -> list[Turn]:
    world, one, other, topic = chat.world, chat.one, chat.other, chat.world.rules.topics[chat.subject].key
    mine, theirs = (bool(Residents(world).opinions[who.id, chat.subject] >= 0) for who in (one, other))

    def turn(who: Speaker, to: Speaker, cue: str, approves: bool) -> Turn:
        note = attitudes.view(world, who.id, chat.subject, approves)
        return Turn(who, to, cue, note, is_for=approves, topic=topic)

    replies = ("quarrels", "splits_hairs") if is_quarrel else ("differs", "shares_a_view")
    turns = [turn(one, other, "gives_a_view", mine), turn(other, one, replies[mine == theirs], theirs)]
    if turns[0].note == turns[1].note and not is_quarrel:
        turns[1] = chat.turn(other, "feels_the_same")
    last = f"I still think {remarks.view(world, chat.subject, mine)}."
    return turns + [Turn(one, other, "snaps_back", last, is_for=mine, topic=topic, may_go=True)] * is_quarrel


def _confidence(chat: _Chat) -> list[Turn]:
    one, other, kind = chat.one, chat.other, chat.world.rules.concerns[telling.unpack(chat.subject)[0]]
    for concern in chat.resident(one).concerns:
        if concern.kind == kind.key:
            plan = concerns.in_own_words(chat.world, one.id, concern.slot).intention
            trouble = " ".join(meetings.trouble(chat.world, one.id, concern.slot, other.id))
            return [
                chat.turn(one, "confides", trouble),
                chat.turn(other, "asks_what_next"),
                chat.turn(one, "tells_the_plan", plan) if plan else chat.turn(one, "has_no_plan"),
            ]
    return []


def _story_in_return(chat: _Chat, heard: Memory) -> Turn | None:
    """From the same part of the listener's own life, unless the two lived it together."""
    world, listener = chat.world, chat.resident(chat.other)
    entry = past_wording.entry_of(world, heard.subject)
    for memory in listener.memories if entry.part in _SWAPPED and heard.other != listener.id else ():
        if memory.kind == Kind.PAST and memory.other != chat.one.id:
            own = past_wording.entry_of(world, memory.subject)
            if own.part == entry.part and own.key != entry.key:
                return chat.turn(
                    chat.other, "tells_their_own", briefs.of_memory(world, listener, memory).fact
                )
    return None


def _reminiscence(chat: _Chat) -> list[Turn]:
    """The listener asks what the world has an answer to. Asked anything else, the teller would make it up."""
    world, one, other, teller = chat.world, chat.one, chat.other, chat.resident(chat.one)
    for memory in teller.memories:
        if memory.kind == Kind.PAST and memory.subject == chat.subject:
            told, luck = briefs.of_memory(world, teller, memory), other.id + world.tick
            name = "" if told.about in (None, other.id) else wording.given_name(world, memory.other)
            asks = OF_A_STORY[luck % len(OF_A_STORY)]
            if name and name in told.stance and Resident(world, memory.other).present:
                asks = "asks_after_them"
            turns = [
                chat.turn(one, "reminisces", told.fact),
                chat.turn(other, asks, whom=name),
                chat.turn(one, "answers", told.stance),
            ]
            own = _story_in_return(chat, memory)
            return [*turns, replace(own, may_go=True)] if own else turns
    return []


_SCRIPTS: dict[Act, Callable[[_Chat], list[Turn]]] = {
    Act.LISTENS: lambda chat: [],
    Act.TELLS_NEWS: _news,
    Act.INVITES: _invitation,
    Act.ASKS_A_FAVOUR: _favour,
    Act.GIVES_AN_OPINION: _views,
    Act.QUARRELS: lambda chat: _views(chat, is_quarrel=True),
    Act.CONFIDES: _confidence,
    Act.REMINISCES: _reminiscence,
}


def script(context: Context, opener: int, reply: int | None = None) -> Script:
    """Of the chat that they are in. `reply` is that to a request, where the world does not have it yet."""
    world, part = context.world, Part(context.world, opener)
    one, other = speaker(context, opener, part.partner), speaker(context, part.partner, opener)
    reply = Part(world, other.id).reply if reply is None else reply
    chat = _Chat(world, one, other, part.subject, reply, context.frames)
    turns, theirs = _SCRIPTS[part.act](chat), Part(world, other.id)
    if part.act == theirs.act == Act.TELLS_NEWS and theirs.partner == opener:
        news, taken = _news(replace(chat, one=other, other=one, subject=theirs.subject))
        turns += [news, replace(taken, may_go=True)]
    return Script(part.conversation, tuple(turns))

"""A chat as a script: what the world decided, and what each of the two brings to it."""

from collections.abc import Callable
from dataclasses import dataclass

from citysim_app.minds.checks import word_checks
from citysim_app.minds.running import briefs, recall
from citysim_app.minds.running.context import Context
from citysim_app.minds.tasks.talk.script import Script, Speaker, Turn, speaker
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING
from citysim_app.world.residents import remarks, telling
from citysim_app.world.residents.memory import Kind
from citysim_app.world.social import requests
from citysim_app.world.social.conversation import Act
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import concerns
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.talk import Part

_REPLIES = {requests.AGREE: "agrees", requests.REFUSE: "refuses", requests.BARGAIN: "bargains"}


@dataclass(frozen=True)
class _Chat:
    world: World
    one: Speaker
    other: Speaker
    subject: int
    reply: int

    def on_mind(self, who: Speaker, about: str = "") -> str:
        """The weightiest thing that they would tell anyone, of those that touch on it."""
        touches = word_checks.stems(about) - word_checks.stems(f"{self.one.full_name} {self.other.full_name}")
        for brief in briefs.of_resident(self.world, Resident(self.world, who.id)):
            if brief.is_private or brief.about in (self.one.id, self.other.id):
                continue
            fits = touches & word_checks.stems(brief.fact) if about else brief.sort in ("concern", "need")
            if fits and brief.sort in ("concern", "person", "need"):
                return brief.fact
        return ""


def _news(chat: _Chat) -> list[Turn]:
    one, other, news = chat.one, chat.other, Stories(chat.world).text[chat.subject]
    return [
        Turn(one, other, "tells_news", {"news": news}, news, story=chat.subject),
        Turn(other, one, "hears_news", {"on_mind": chat.on_mind(other, news)}),
        Turn(one, other, "answers", {"on_mind": chat.on_mind(one, news)}),
    ]


def _request(chat: _Chat, cue: str, facts: dict[str, str]) -> list[Turn]:
    one, other, tick = chat.one, chat.other, chat.world.tick
    is_today = clock.day_number(requests.next_evening(chat.world, 1)[0]) == clock.day_number(tick)
    when = "this evening" if is_today else "tomorrow evening"
    reply = _REPLIES.get(chat.reply, "refuses")
    is_for = {"agrees": True, "refuses": False}.get(reply)
    return [
        Turn(one, other, cue, facts | {"when": when, "on_mind": chat.on_mind(one)}, " ".join(facts.values())),
        Turn(other, one, reply, {"on_mind": chat.on_mind(other)}, "treat" * (is_for is None), is_for),
        # Whether a bargain is struck is yet to be decided.
        *[Turn(one, other, "is_glad" if reply == "agrees" else "is_let_down")] * (is_for is not None),
    ]


def _invitation(chat: _Chat) -> list[Turn]:
    return _request(chat, "invites", {"place": wording.place_name(chat.world, chat.subject)})


def _favour(chat: _Chat) -> list[Turn]:
    return _request(chat, "asks_a_favour", {"favour": chat.world.rules.favours[max(chat.subject, 0)].key})


def _grounds(chat: _Chat, who: Speaker) -> str:
    """What they have to do with the topic."""
    world, resident = chat.world, Resident(chat.world, who.id)
    topic = world.rules.topics[chat.subject]
    is_of_it = Places(world).kind == world.rules.place_kind_ids.get(topic.at, NOTHING)
    if resident.workplace is not None and is_of_it[resident.workplace]:
        return f"{who.name} {'goes to school' if resident.job == 'pupil' else 'works'} there."
    visits = [m for m in recall.within_reach(world, resident) if m.kind == Kind.DID and m.place >= 0]
    visits = [m for m in visits if is_of_it[m.place]]
    return f'{who.name} remembers: "{visits[-1].text}"' if visits else chat.on_mind(who, topic.key)


def _views(chat: _Chat, is_quarrel: bool = False) -> list[Turn]:
    one, other = chat.one, chat.other
    mine, theirs = (int(Residents(chat.world).opinions[who.id, chat.subject]) for who in (one, other))

    def turn(who: Speaker, to: Speaker, cue: str, held: int, is_first: bool = True) -> Turn:
        facts = {"view": remarks.view(chat.world, chat.subject, held >= 0)}
        facts["on_mind"] = _grounds(chat, who) if is_first else ""
        topic, is_for = chat.world.rules.topics[chat.subject].key, held >= 0 if is_first else None
        return Turn(who, to, cue, facts, topic * (cue == "gives_a_view"), is_for, topic)

    is_shared = (mine >= 0) == (theirs >= 0)
    if is_quarrel:
        reply, last = "splits_hairs" if is_shared else "quarrels", "snaps_back"
    else:
        reply, last = ("shares_a_view", "") if is_shared else ("differs", "holds_a_view")
    turns = [turn(one, other, "gives_a_view", mine), turn(other, one, reply, theirs)]
    return [*turns, turn(one, other, last, mine, is_first=False)] if last else turns


def _confidence(chat: _Chat) -> list[Turn]:
    one, other, kind = chat.one, chat.other, chat.world.rules.concerns[telling.unpack(chat.subject)[0]]
    for concern in Resident(chat.world, one.id).concerns:
        if concern.kind == kind.key:
            facts = {"matter": concern.matter, "feeling": concern.feeling}
            return [
                Turn(one, other, "confides", facts, concerns.in_own_words(chat.world, one.id, concern.slot)),
                Turn(other, one, "is_confided_in"),
                Turn(one, other, "answers", {"intention": concern.intention or ""}),
            ]
    return []


def _reminiscence(chat: _Chat) -> list[Turn]:
    one, other = chat.one, chat.other
    for memory in Resident(chat.world, one.id).memories:
        if memory.kind == Kind.PAST and memory.subject == chat.subject:
            return [
                Turn(one, other, "reminisces", {"memory": memory.text}, memory.text),
                Turn(other, one, "hears_a_memory"),
                Turn(one, other, "answers"),
            ]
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
    chat = _Chat(world, one, other, part.subject, Part(world, other.id).reply if reply is None else reply)
    turns, theirs = _SCRIPTS[part.act](chat), Part(world, other.id)
    if part.act == theirs.act == Act.TELLS_NEWS and theirs.partner == opener:
        return Script(
            part.conversation, (*turns[:2], *_news(_Chat(world, other, one, theirs.subject, 0))[:2])
        )
    return Script(part.conversation, tuple(turns[: context.richness.turns]))

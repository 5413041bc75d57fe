"""A resident answers the player: what the line is after, what they know or make of it, then the words."""

import math
import random
import re
from dataclasses import dataclass, replace
from typing import Literal

from citysim_app.errors import CitySimError
from citysim_app.llm import ModelError, WriteJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.conversation import evidence, finding, intents, lines, the_player, wording
from citysim_app.minds.conversation.knowledge.facts import Fact
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.conversation.lines import FOLLOW_UPS, Line
from citysim_app.minds.conversation.wording import Gist
from citysim_app.minds.prompts.templates import compose
from citysim_app.minds.reading import reader
from citysim_app.minds.running.context import Context, fields_of
from citysim_app.minds.running.work import Warm, Work
from citysim_app.minds.tasks import deliberation
from citysim_app.world.commands.conversation import Exchange
from citysim_app.world.decisions import instinct
from citysim_app.world.rules.catalogue import TALKING_AGE
from citysim_app.world.rules.effect import Effect
from citysim_app.world.state.checks import LONGEST_TEXT
from citysim_app.world.views import effects as effect_views
from citysim_app.world.views.lives import visits
from citysim_app.world.views.lives.visits import Act, Turn
from citysim_app.world.views.resident import Resident

DO_NOT_KNOW = "I don't know."
# About 45 tokens, which `large` reads in two seconds.
MOST_FACTS, MOST_LETTERS = 3, 190
# In nats. The model tips a choice that character and trust leave open.
MOST_SWAY = 1.5
ACTS = {act.name.lower(): act for act in Act if act != Act.TALK}
# Lines that ask for no fact, each answered in the way of its name.
SMALL_TALK = (
    *("greeting", "farewell", "thanks", "chatter", "unreal", "nonsense", "agreeing", "invite", "joke"),
    *("introducing", "woe", "counsel", "proposal"),
)
OF_VIEWS = ("view", "job_view", "person", "politics", "enemies", "dislikes", "likes", "how_feel", "why", "us")
# With no fact to answer these, each has a way of its own. Anything else they do not know.
NEEDS_NO_FACT = ("outside", "ever", "ponder")
# Of these there may be more to tell, when the player asks what else there is.
OF_MANY = ("day", "past", "worry", "likes", "friends", "plans", "about")
_FOR_ANOTHER = re.compile(r"(?i)\b(else|another|other)\b")


@dataclass(frozen=True)
class Reply:
    answer: str
    cites: tuple[int, ...]
    # model: its words; memory: a plain fact, since the model strayed from it; none: neither
    source: Literal["model", "memory", "none"]
    note: str = ""  # the facts that they answered from, or else their way of answering
    outcome: str = ""  # what they made of a remark, news or advice
    effects: tuple[Effect, ...] = ()
    trust: int | None = None  # in the player afterwards, from 0 to 100


def _takes_it(context: Context, resident: Resident, act: Act, line: Line) -> Work[bool]:
    """Character and trust give the odds, and the deciding model weighs what was said."""
    world, frames, nats = context.world, context.frames, 0.0
    choice = frames.conversation.choices[act.name.lower()]
    fields = fields_of(context, resident, with_concerns=False) | {"said": line.named}
    situation = compose([frames.decision.person[0], frames.conversation.situation], fields)
    try:
        scores = yield deliberation.score_job(frames, situation, fields["they"], choice)
        yes, no = deliberation.log_odds_of(frames, scores)
        nats = min(max((yes - no) / instinct.UNITS_PER_NAT, -MOST_SWAY), MOST_SWAY)
    except ModelError:
        pass
    odds = visits.odds(world, resident.id, act) * math.exp(nats)
    dice = random.Random(f"{context.seed('conversation', resident.id)} {visits.count(world, resident.id)}")
    return dice.random() < odds / (1 + odds)


def _effects_of(context: Context, resident: Resident, act: Act, line: Line) -> Work[tuple[Effect, ...]]:
    if act not in (Act.TELLING, Act.ADVICE):
        return ()
    # Settling a close call would keep the player waiting for the first word.
    context = replace(context, settles_readings=False)
    if act == Act.TELLING:
        return (yield from reader.read(context, line.named, "news"))
    possible = []
    for effect in (yield from reader.read(context, line.named, "whisper", resident.id)):
        try:
            possible.append(effect_views.completed_for(context.world, effect, "whisper", resident.id))
        except CitySimError:
            continue
    return tuple(effect for effect in possible if effect.kind != "feel")


def _few(facts: list[Fact], most: int) -> list[Fact]:
    kept = facts[:1]
    for fact in facts[1:]:
        is_new = all(fact.text not in each.text for each in kept)
        if is_new and len(kept) < most and sum(len(each.text) for each in (*kept, fact)) <= MOST_LETTERS:
            kept.append(fact)
    return [replace(fact, text=fact.text[:LONGEST_TEXT]) for fact in kept]


def _settled(
    context: Context, known: Knowledge, line: Line, turns: list[Turn], confides: bool
) -> Work[tuple[Gist, list[Fact]]]:
    """Of a line that only asks or chats. What they will not tell never reaches the prompt."""
    if line.intent in SMALL_TALK:
        return Gist(line.intent, is_sure=not line.or_else), []
    facts, follows_up = (yield from finding.bearing_on(context, known, line, turns)), line.follows(turns)
    if facts and turns and _FOR_ANOTHER.search(line.named) and line.intent in OF_MANY:
        said = word_checks.stems(" ".join(turn.answer for turn in turns))
        facts = [fact for fact in facts if len(word_checks.stems(fact.text) - said) > 1] or [finding.NO_MORE]
    if facts and not facts[0].text:
        return Gist(facts[0].gloss), []
    open_facts = [fact for fact in facts if confides or not fact.is_private]
    is_pointed = line.intent in finding.POINTED or not open_facts
    if facts and facts[0] not in open_facts and is_pointed:
        return Gist("withholding"), []
    # A capable voice picks what it needs, so it is also told what the line may be after instead.
    is_capable, others = wording.is_capable(context), list[Fact]()
    for intent in (*line.besides, *line.or_else * is_capable) if open_facts else ():
        if lines.is_of_their_life(intent):
            found = yield from finding.bearing_on(context, known, replace(line, intent=intent), turns)
            others += [fact for fact in found if not fact.is_private][:1]
    most = MOST_FACTS if is_capable else 1 + (bool(others) or line.intent not in finding.OF_ONE_FACT)
    if not (kept := _few([*open_facts[:1], *others, *open_facts[1:]], most)):
        return Gist(line.intent if line.intent in NEEDS_NO_FACT else "unknown"), []
    way = "recalling" if line.intent in ("recall", "my_name") else "following_up" if follows_up else "facts"
    text = " ".join(fact.text for fact in kept)
    is_an_event = way == "facts" and intents.EVENT in (line.intent, *line.or_else)
    return Gist(way, text, "", not line.or_else, line.intent in OF_VIEWS, is_an_event), kept


def _heard(context: Context, resident: Resident, said: str) -> Work[tuple[Line, str]]:
    """And its language, unless that is English."""
    line = yield from lines.understood(context, resident.id, said)
    if line.intent != "foreign":
        return line, ""
    if wording.is_capable(context) and (found := (yield from wording.in_english(context, said))):
        line = yield from lines.understood(context, resident.id, found[1])
        if line.intent != "foreign":
            return line, "" if found[0] == "English" else found[0]
    return replace(line, intent="nonsense"), ""


def answer(context: Context, number: int, said: str, *, is_kept: bool) -> Work[Reply]:
    """One that is not kept is off the record: it changes nothing, and nothing is held back."""
    world, known = context.world, Knowledge(context.world, number)
    resident, turns = known.who, visits.turns(world, number)
    if resident.age < TALKING_AGE:
        return Reply(f"({resident.given_name} is too young to answer.)", (), "none")
    line, language = yield from _heard(context, resident, said)
    act, is_taken, effects, facts = ACTS.get(line.intent, Act.TALK), False, tuple[Effect, ...](), list[Fact]()
    if act == Act.TALK:
        confides = not is_kept or visits.trust(world, number) >= visits.CONFIDING
        # An interview stands alone, so there is nothing in it to follow up.
        earlier = turns if is_kept or line.intent not in FOLLOW_UPS else []
        gist, facts = yield from _settled(context, known, line, earlier, confides)
    else:
        is_taken = yield from _takes_it(context, resident, act, line)
        if is_kept and (is_taken or act == Act.TELLING):
            effects = yield from _effects_of(context, resident, act, line)
        # They promise only what the world will have them try.
        is_idle = act == Act.ADVICE and is_taken and not effects
        gist = Gist("advice_noted" if is_idle else f"{line.intent}_{'taken' if is_taken else 'refused'}")
    text = yield from wording.write(
        context, known, turns if is_kept else [], said, replace(gist, language=language)
    )
    cites = tuple(dict.fromkeys(cited for fact in facts for cited in fact.cites))
    if text:
        reply = Reply(text, cites, "model")
    elif facts:
        reply = Reply(facts[0].text, facts[0].cites, "memory")
    elif verdict := the_player.verdict(act, is_taken):
        reply = Reply(verdict, (), "memory")
    else:
        reply = Reply(
            DO_NOT_KNOW if gist.way == "unknown" else f"({resident.given_name} says nothing.)", (), "none"
        )
    if is_kept:
        subject = (
            turns[-1].subject if turns and line.intent in (*FOLLOW_UPS, "thanks", "agreeing") else line.named
        )
        words: dict[str, object] = {
            "said": said,
            "answer": reply.answer,
            "source": reply.source,
            "subject": subject,
        }
        words |= {"cited": reply.cites[0]} if reply.cites else {}
        yield Exchange.model_validate(
            words | {"resident": number, "act": act, "is_taken": is_taken, "effects": effects}
        )
    return replace(reply, note=gist.facts or gist.way)


def get_ready_for_anyone(context: Context) -> Work[None]:
    frames = context.frames
    yield Warm(
        WriteJob(frames.preamble + frames.conversation.prefix, "\n", 1, (), 0, 0, frames.conversation.as_chat)
    )


def get_ready(context: Context, number: int) -> list[Work[object]]:
    """While the player types, each model reads what the next answer will need."""
    world, known = context.world, Knowledge(context.world, number)
    job = wording.opening(context, known, visits.turns(world, number))

    def read() -> Work[None]:
        yield Warm(replace(job, prompt=job.prompt + "\n"))

    return [read(), context.meanings.of([evidence.described(world, each) for each in known.memories])]

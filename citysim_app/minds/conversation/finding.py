"""Finds the two or three facts that bear on a line. With none, the resident does not know."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from citysim_app.llm import ModelError
from citysim_app.minds.checks import word_checks
from citysim_app.minds.checks.lexicon import sentences
from citysim_app.minds.conversation import evidence, intents, the_player
from citysim_app.minds.conversation.knowledge import particulars
from citysim_app.minds.conversation.knowledge.facts import Fact, plain
from citysim_app.minds.conversation.knowledge.own_life import Knowledge
from citysim_app.minds.conversation.lines import BY_INTENT, FOLLOW_UPS, Line, understood
from citysim_app.minds.reading import classifier, clauses, times
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.world.residents.memory import Kind
from citysim_app.world.views.lives.visits import Act, Turn

# For these, one memory may be just what is asked about.
OF_MEMORIES = ("past", "person", "food", "news", "chats", "day", "outside", "ever", "ponder")
# A line with one of these is after the very thing that they would keep back.
POINTED = ("secret", "worry", "partner", "event", "outside", "ever", *FOLLOW_UPS)
# These have several facts, of which the line may be after any.
OF_SEVERAL = ("past", "work", "money", "plans", "partner", "parents", "home", "boss")
# And these have facts that make no one answer together.
OF_ONE_FACT = ("home", "place", "past", "boss", "plans")
NEWS = Kind.WITNESSED, Kind.ESCAPED, Kind.SAW, Kind.HEARD
# Cosines. A fact that comes later must be this much nearer.
PER_PLACE = 0.05
SAME_TOPIC, SAME_FIELD = 0.3, 0.4
# A share, of the reader's classifier.
SAME_KIND = 0.3
# They know of the subject, and have said all that they know.
NO_MORE = Fact("", gloss="no_more")
# They are asked for a detail of it that the world does not have.
CANNOT_SAY = Fact("", gloss="cannot_say")
# Or how they feel about it, which is theirs to say.
NO_FEELING = Fact("", gloss="ponder")
_FOR_A_DETAIL = re.compile(r"(?i)\b(who|where|when|which|how (many|much))\b")


def _ranked(context: Context, text: str, facts: list[Fact]) -> Work[list[Fact]]:
    likeness = yield from context.meanings.likeness(text, [f"{fact.text} {fact.gloss}" for fact in facts])
    return [facts[index] for index in np.argsort(PER_PLACE * np.arange(len(facts)) - likeness, kind="stable")]


def _remembered(context: Context, known: Knowledge, line: Line, asks_the_model: bool) -> Work[list[Fact]]:
    given, memories = (
        dict(known.given()),
        [memory for memory in known.memories if memory.kind not in (Kind.VISITED, Kind.TOLD_NEWS)],
    )
    # "What happened at the cafe?" is about the fire, however like it some talk of the cafe may be.
    news = [each for each in memories if each.kind in NEWS and line.intent == intents.EVENT]
    memory = yield from evidence.find_memory(context, news, line.named, False)
    memory = memory or (yield from evidence.find_memory(context, memories, line.named, asks_the_model))
    memory = memory or (yield from evidence.find_memory(context, list(given), line.named, False))
    # "There was a fire? Where were you?"
    for part in parts if len(parts := sentences(line.named)) > 1 else ():
        memory = memory or (yield from evidence.find_memory(context, memories, part, asks_the_model))
    if (memory := memory or evidence.of_the_same_sort(context.world, news, line.named)) is None:
        return []
    first, *rest = known.dated(memory)
    return [replace(first, is_private=first.is_private or given.get(memory, False)), *rest]


def _view(context: Context, known: Knowledge, line: Line) -> Work[list[Fact]]:
    topics = context.world.rules.topics
    found = yield from evidence.likest(
        context, line.text, [each.meaning or each.key for each in topics], SAME_TOPIC
    )
    if found is None:
        return []
    return known.view(topics[found].key) or [Fact(f"I am too young to know about {topics[found].key}.")]


def _place(context: Context, known: Knowledge, line: Line, turns: list[Turn]) -> Work[list[Fact]]:
    """ "Do you go there?" is about the place of the last answer."""
    world = context.world
    points_back = not {"there", "that", "it"}.isdisjoint(word_checks.words_of(line.named))
    clause = clauses.Clause(line.text, places=line.places)
    if turns and points_back and not line.places and len(word_checks.stems(line.named)) < 3:
        clause, _ = clauses.split(world, turns[-1].answer)
    try:
        (verdict,) = yield from classifier.classify([clause.text])
    except ModelError:
        return []
    kinds = {key: share for key, share in verdict.place_kinds.items() if key in world.rules.place_kind_ids}
    kind = max(kinds, key=kinds.__getitem__)
    if kind == "home" or kinds[kind] < SAME_KIND:
        # Their favourite place is no answer to the way to some other.
        return known.likes() * ("likes" in line.or_else)
    return (yield from _ranked(context, line.named, known.place(kind, clause.places[:1])))


def _is_of_the_last_place(context: Context, line: Line, last: Turn) -> bool:
    """Alone, "Do you ever go there?" could be about travel."""
    goes_there = re.search(r"(?i)\b(go|been) there\b", line.named) and not line.places
    return bool(goes_there and clauses.split(context.world, last.answer)[0].places)


def _followed_up(context: Context, known: Knowledge, line: Line, turns: list[Turn]) -> Work[list[Fact]]:
    """The facts of the subject in hand, and whatever memory lies behind the last answer."""
    count = len(list(takewhile(lambda turn: turn.subject == turns[-1].subject, reversed(turns))))
    if (first := turns[-count]).act != Act.TALK:
        if first.act == Act.TELLING and _FOR_A_DETAIL.search(line.named):
            is_of_them = "you" in word_checks.words_of(line.named)
            return [CANNOT_SAY if is_of_them else Fact("I only know what you have told me.")]
        resolve = known.resolve(first.said) * (first.act == Act.TELLING and first.is_taken)
        return plain(the_player.verdict(first.act, first.is_taken)) + resolve or [NO_MORE]
    subject = yield from understood(context, known.who.id, first.subject)
    facts = yield from bearing_on(context, known, subject, [] if subject.follows(turns) else turns[:-count])
    if not facts or not facts[0].text:
        return (
            [] if subject.intent == intents.EVENT else [NO_FEELING if line.intent == "how_feel" else NO_MORE]
        )
    # Pressing someone who has held a secret back is asking for it again.
    if facts[0].is_private and subject.intent in POINTED:
        return facts
    spoken = [turn.answer for turn in turns[-count:]]
    likeness = yield from context.meanings.likeness(
        spoken[-1 if line.intent == "why" else 0], [each.text for each in facts]
    )
    told = facts[int(np.argmax(likeness))]
    rest = [fact for fact in facts if fact is not told]
    reason = [replace(told, text=told.because)] * bool(told.because)
    if line.intent == "really":
        return [told]
    if line.intent == "again":
        return [replace(told, text=f"{told.text} {told.because}".strip())]
    if line.intent == "source":
        return [replace(told, text=told.source or "I know it for myself.")]
    if line.intent == "why":
        return reason or [NO_MORE]
    if line.intent == "how_feel":
        return [replace(told, text=told.feeling)] if told.feeling else reason or [NO_FEELING]
    said = word_checks.stems(" ".join(turn.answer for turn in turns if turn.subject == first.subject))
    new = [fact for fact in (*reason, *rest) if len(word_checks.stems(fact.text) - said) > 1]
    if line.intent == "go_on" or not word_checks.stems(line.named):
        return new[:1] or [NO_MORE if line.intent == "go_on" else told]
    # Another fact of the same subject, such as another part of their past, must be what is asked about.
    other = yield from evidence.likest(
        context, line.named, [f"{fact.text} {fact.gloss}" for fact in new], SAME_TOPIC
    )
    if other is not None:
        return [new[other]]
    if intent := next((each for each in line.or_else if each in BY_INTENT and each != subject.intent), ""):
        return (yield from bearing_on(context, known, replace(line, intent=intent), turns))
    return [CANNOT_SAY]


def _whom(context: Context, known: Knowledge, line: Line, turns: list[Turn]) -> int | None:
    """Who is meant by "him" or "you two"."""
    for text in (line.named, *(part for turn in turns[::-1][:3] for part in (turn.said, turn.answer))):
        named = clauses.split(context.world, text, known.who.id)[0].residents
        if others := [each for each in named if each != known.who.id]:
            return others[0]
    is_of_a_friend = known.who.partner is None or "friend" in line.named.lower()
    return next(iter(known.who.friends), None) if is_of_a_friend else known.who.partner


def bearing_on(context: Context, known: Knowledge, line: Line, turns: list[Turn]) -> Work[list[Fact]]:
    """The most telling first."""
    is_bare = not word_checks.stems(line.named) and len(word_checks.words_of(line.named)) <= 3
    if turns and is_bare and line.intent in ("day", intents.EVENT):
        # Such as "What happened?"
        line = replace(line, intent="more")
    if turns and _is_of_the_last_place(context, line, turns[-1]):
        line = replace(line, intent="place")
    if line.intent in (intents.EVENT, *FOLLOW_UPS):
        if not turns and not word_checks.stems(line.named):
            return known.day()
        if turns and line.intent in FOLLOW_UPS:
            return (yield from _followed_up(context, known, line, turns))
        found = yield from _remembered(context, known, line, True)
        if not found and line.follows(turns):
            return (yield from _followed_up(context, known, replace(line, or_else=()), turns))
        return found
    if line.intent == "met":
        other = _whom(context, known, line, turns)
        return known.partner() if other is None else known.met(other)
    if line.intent == "recall":
        return (yield from the_player.recalled(context, line.text, turns))
    if line.intent == "my_name":
        return (yield from the_player.name(turns))
    if line.intent == "place":
        return (yield from _place(context, known, line, turns))
    if line.intent == "whereabouts":
        return known.whereabouts(times.lately(line.named, context.world.tick))
    if line.intent == "us":
        return the_player.regard(known, turns)
    if line.intent == "person" and not line.residents and turns and not word_checks.names_in(line.named):
        other = _whom(context, known, line, turns)
        line = replace(line, residents=() if other is None else (other,))
    facts = []
    if line.residents and line.intent in (
        "person",
        "view",
        "friends",
        "enemies",
        "partner",
        "family",
        "about",
    ):
        facts = known.person(line.residents[0])
    elif line.intent in BY_INTENT:
        facts = BY_INTENT[line.intent](known) or known.past()
        if line.intent in OF_SEVERAL and not facts[0].is_private:
            facts = yield from _ranked(context, line.named, facts)
    elif line.intent in particulars.topics():
        facts = particulars.of(context.world, known.who, line.intent)
    elif line.intent == "view":
        facts = yield from _view(context, known, line)
    if line.intent in OF_MEMORIES and not (line.intent == "person" and len(word_checks.stems(line.text)) < 3):
        best = (yield from _remembered(context, known, line, False))[:1]
        is_whole = bool(best) and line.intent in ("news", "food", "chats")
        facts = best + [fact for fact in facts if fact not in best and not is_whole]
    if line.intent == "ever" and not facts:
        # Anything near it is safer than a false "no".
        near = yield from evidence.likest(
            context, line.named, [each.text for each in known.memories], SAME_TOPIC
        )
        facts = [] if near is None else known.recalled([known.memories[near]])
    given = [
        (memory.text, is_private) for memory, is_private in known.given() if memory.text.startswith("My ")
    ]
    field = yield from evidence.likest(context, line.named, [text for text, _ in given], SAME_FIELD)
    if field is None:
        return facts
    # What was drawn for them must not go against what their profile says.
    return [Fact(given[field][0], (), given[field][1]), *facts * (line.intent in BY_INTENT)]

"""Whether a memory is what a question asks about. Left to itself, a small model makes an answer up."""

import math
import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from citysim_app.llm import ModelError, ScoreJob
from citysim_app.minds.checks import word_checks
from citysim_app.minds.checks.lexicon import find, is_one_of, lexicon
from citysim_app.minds.running import recall
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.residents import past_wording
from citysim_app.world.residents.memory import Kind, Memory
from citysim_app.world.state.world import World
from citysim_app.world.views import population
from citysim_app.world.views.happenings import Event, Events
from citysim_app.world.views.place import Place

# Log-odds, from a logistic regression on the tuning cases in benchmarks/cases.
BASE_ODDS, PER_LIKENESS, PER_GIST, PER_UNEXPLAINED, PER_VERDICT = -1.9, 8.3, 4.2, -17.7, 3.0
# So that a model can tip a doubtful case and no other.
MOST_ODDS_BY_VERDICT = 3.0
ODDS_OF_THE_SAME_WORDS = 10.0
CANDIDATES = 8
# Above even, because a false memory is worse than a forgotten one.
LEAST_ODDS = 1.25
ODDS_PER_VIVIDNESS = 0.2

# Not in the prompt file, because the weights hold for this wording only.
VERDICT_PREFIX = """\
Is the question about the thing that is remembered, or about something else?

Memory: I went swimming at the lake.
Question: When did you last have a dip?
Same thing: yes

Memory: I went swimming at the lake.
Question: Who won the boat race on the lake?
Same thing: no

Memory: A tree fell across the lane.
Question: Did you see the landslide?
Same thing: no

Memory: Otto told me: The ferry has stopped running.
Question: Any news of the boats?
Same thing: yes

Memory: I bought some roses at the florist's.
Question: Why was the florist fined?
Same thing: no

Memory: I mended the fence.
Question: Have you done any repairs?
Same thing: yes

"""
# Models lean one way or the other, so a verdict is placed between those on these two.
PLAINLY_THE_SAME = ("I had a nap.", "Did you have a sleep?")
PLAINLY_DIFFERENT = ("I had a nap.", "Who won the raffle?")


def time_of_day(tick: int) -> str:
    hour = clock.minute_of_day(tick) // clock.HOUR
    part = "morning" if hour < 12 else "afternoon" if hour < 17 else "evening"
    return f"{clock.WEEKDAYS[clock.weekday(tick)]} {part}"


def when(memory: Memory) -> str:
    return memory.how_long_ago if memory.is_backstory else time_of_day(memory.tick)


@cache
def _glosses() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("glosses.toml").read_text(encoding="utf-8"))


def gloss_of(world: World, memory: Memory) -> str:
    glosses, parts = _glosses(), []
    if memory.kind == Kind.DID:
        parts.append(glosses["pastimes"].get(world.rules.pastimes[memory.subject].key))
    if memory.kind == Kind.PAST:
        parts.append(glosses["pasts"].get(past_wording.entry_of(world, memory.subject).part))
    events = np.flatnonzero((Events(world).story == memory.subject) & (memory.kind == Kind.HEARD)).tolist()
    for event in [memory.subject] if memory.kind in (Kind.WITNESSED, Kind.ESCAPED) else events:
        parts.append(glosses["events"].get(Event(world, event).kind.key))
    parts.append(glosses["kinds"].get(memory.kind.name.lower()))
    return ", ".join(filter(None, parts))


def _without(text: str, words: set[str]) -> str:
    return " ".join(word for word in text.split() if not words & set(word_checks.words_of(word)))


def odds_by_meaning(context: Context, question: str, memory: Memory) -> Work[float]:
    """The log-odds that the question is about this memory, by words and embeddings."""
    world, gloss = context.world, gloss_of(context.world, memory)
    # Where news was told is not where it happened.
    is_placed = memory.place != NOWHERE and memory.kind not in (Kind.HEARD, Kind.TOLD_NEWS, Kind.QUARRELLED)
    where = Place(world, memory.place).kind.replace("_", " ") if is_placed else ""
    told = word_checks.stems(f"{memory.text} {gloss} {where} town {when(memory)}")
    unmatched = [word for word in word_checks.content_words(question) if word_checks.stem(word) not in told]
    # A name or a place stands for itself alone: a fire at the school is not a fire at the cafe.
    exact = word_checks.names_in(question) | world.rules.place_kind_ids.keys()
    exact.update(map(str.lower, population.names(world)))
    # A reflection is a model's own words, which are loosely like too many things.
    if exact & set(unmatched) or (unmatched and memory.kind == Kind.REFLECTED):
        return -math.inf
    # Names that both share would make any question about a place seem like any memory of it.
    shared = word_checks.names_in(question) & word_checks.names_in(memory.text)
    asked = _without(question, shared)
    wordings = [_without(memory.text, shared), *filter(None, gloss.split(", "))]
    (likeness,) = yield from context.meanings.likeness(question, [f"{memory.text} {gloss}"])
    gist = (yield from context.meanings.likeness(asked, wordings)).max()
    if not likeness or not gist:
        # There is no embedder, so only the same words will do.
        return -math.inf if unmatched else ODDS_OF_THE_SAME_WORDS
    senses = [*wordings, *word_checks.content_words(f"{memory.text} {gloss}")]
    unexplained = yield from _unexplained(context, asked, unmatched, senses)
    return float(BASE_ODDS + PER_LIKENESS * likeness + PER_GIST * gist + PER_UNEXPLAINED * unexplained)


def _unexplained(context: Context, question: str, words: list[str], senses: list[str]) -> Work[float]:
    """Of the worst word: how much it matters to the question, times how unlike the memory it is."""
    if not words:
        return 0
    vectors = yield from context.meanings.of([question, *words, *senses])
    whole, of_words, of_senses = vectors[0], vectors[1 : len(words) + 1], vectors[len(words) + 1 :]
    return float(((of_words @ whole) * (1 - (of_words @ of_senses.T).max(axis=1))).max())


def odds_by_verdict(question: str, memory: Memory) -> Work[float]:
    """What the language model adds. It tells reading a book from writing one, which embeddings do not."""
    verdicts = []
    for remembered, asked in (PLAINLY_THE_SAME, PLAINLY_DIFFERENT, (memory.text, question)):
        prompt = f"Memory: {remembered}\nQuestion: {asked}\nSame thing:"
        try:
            yes, no = (yield ScoreJob(VERDICT_PREFIX, prompt, (" yes", " no"))).with_situation
        except ModelError:
            return 0
        verdicts.append(yes - no)
    same, different, own = verdicts
    position = np.nan_to_num((own - (same + different) / 2) / max(same - different, 1))
    return float(np.clip(PER_VERDICT * position, -MOST_ODDS_BY_VERDICT, MOST_ODDS_BY_VERDICT))


def described(world: World, memory: Memory) -> str:
    return f"{memory.text} {gloss_of(world, memory)}"


def _likeliest(context: Context, question: str, memories: list[Memory]) -> Work[tuple[Memory, float]]:
    world, asked = context.world, word_checks.stems(question)
    texts = [described(world, memory) for memory in memories]
    likeness = yield from context.meanings.likeness(question, texts)
    shared_words = np.array([len(asked & word_checks.stems(text)) / len(asked) for text in texts])
    weighed = []
    for index in np.argsort(-likeness - shared_words / 4, kind="stable")[:CANDIDATES]:
        weighed.append((memories[index], (yield from odds_by_meaning(context, question, memories[index]))))
    return max(weighed, key=lambda pair: pair[1] + ODDS_PER_VIVIDNESS * recall.vividness(pair[0], world.tick))


def find_memory(
    context: Context, memories: list[Memory], question: str, asks_the_model: bool = True
) -> Work[Memory | None]:
    """The memory that answers the question, if any does. What happened goes before what was made of it."""
    memories = list({memory.text: memory for memory in memories}.values())
    facts = [memory for memory in memories if memory.kind != Kind.REFLECTED]
    reflections = [memory for memory in memories if memory.kind == Kind.REFLECTED]
    for group in filter(None, (facts, reflections) if word_checks.stems(question) else ()):
        memory, odds = yield from _likeliest(context, question, group)
        if asks_the_model and abs(odds - LEAST_ODDS) < MOST_ODDS_BY_VERDICT:
            odds += yield from odds_by_verdict(question, memory)
        if odds >= LEAST_ODDS:
            return memory
    return None


def of_the_same_sort(world: World, news: list[Memory], question: str) -> Memory | None:
    """The latest that is of the sort of event asked about, such as a fire, unless another one is named."""
    words, asked = lexicon(), set(word_checks.words_of(question))
    exact = word_checks.names_in(question) | (asked & (world.rules.place_kind_ids.keys() | {"your"}))
    exact.update(word for word in asked if is_one_of(words.elsewhere, word))
    signs = (f"{each.nouns}|{each.verbs}" for each in words.episodes.values() if not each.between_people)
    for sign in (each for each in signs if find(each, question)):
        for memory in reversed(news):
            place = "" if memory.place == NOWHERE else Place(world, memory.place).kind
            told = f"{described(world, memory)} {place * (memory.kind != Kind.HEARD)}"
            if find(sign, told) and exact <= set(word_checks.words_of(told)):
                return memory
    return None


def likest(context: Context, text: str, others: list[str], least: float) -> Work[int | None]:
    """The index of one. Shared words count too, and are all there is without an embedder."""
    if not others:
        return None
    asked = word_checks.stems(text)
    shared = np.array([len(asked & word_checks.stems(other)) / max(len(asked), 1) for other in others])
    scores = (yield from context.meanings.likeness(text, others)) + shared * least
    return int(scores.argmax()) if scores.max() >= least else None

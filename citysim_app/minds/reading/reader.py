"""Reads a sentence as effects. A classifier weighs its senses, and the model settles a close call."""

import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from citysim_app.llm import ScoreJob
from citysim_app.minds.prompts.templates import fill
from citysim_app.minds.reading import classifier, clauses, corrections, senses
from citysim_app.minds.reading.recipes import Part, effects_of
from citysim_app.minds.reading.senses import Sense
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.world.residents import stories
from citysim_app.world.rules.effect import MOST_EFFECTS, OUTSIDE, Effect, Verb
from citysim_app.world.views.happenings import Stories

# These were set on benchmarks/cases/sentences_tuning.jsonl.
SURE, LEAST_SHARE, MOST_READINGS = 0.8, 0.015, 5
MODEL_WEIGHT = 0.6
SURE_OF_A_CLAUSE = 0.7
# For a sense that needs more residents than are named, or a story to deny where there is none.
UNFIT_ODDS = 0.05
SAME_MATTER, ODDS_OF_A_DENIAL = 0.15, 6
ODDS_OF_A_VAGUE_HAPPENING = 0.4
STORIES_COMPARED = 12
# A long text would keep the model for minutes.
LONGEST_QUESTION = 240
# Nobody can do two of these.
_WHEREABOUTS = ("leave_town", "stay_home", "gather", "protest", "help")


@dataclass
class Reading:
    """The senses that come to the same first effect, under the likeliest of them."""

    sense: Sense
    effects: list[Effect]
    share: float


def _readings(part: Part) -> list[Reading]:
    """Likeliest first."""
    odds = {}
    for key, share in part.verdict.senses.items():
        sense = senses.every()[key]
        if part.verb == "whisper" or not sense.only_whispered:
            odds[key] = share * (
                UNFIT_ODDS if sense.people and part.resident(sense.people - 1) is None else 1
            )
        if part.verb == "happen" and sense.vague:
            odds[key] *= ODDS_OF_A_VAGUE_HAPPENING
    odds[senses.DENIAL] *= UNFIT_ODDS if part.earlier is None else ODDS_OF_A_DENIAL
    total, found = sum(odds.values()), dict[object, Reading]()
    for key in sorted(odds, key=lambda key: -odds[key])[: 2 * MOST_READINGS]:
        made = effects_of(part, sense := senses.every()[key])
        gist = [(e.kind, e.key, e.resident, e.place, e.strength > 0) for e in made[:1]]
        found.setdefault(tuple(gist), Reading(sense, made, 0)).share += odds[key] / total
    return sorted(found.values(), key=lambda reading: -reading.share)


def _settled(context: Context, part: Part, readings: list[Reading], earlier: str) -> Work[Reading]:
    close = [reading for reading in readings[:MOST_READINGS] if reading.share >= LEAST_SHARE]
    if len(close) < 2 or close[0].share >= SURE or not context.settles_readings:
        return readings[0]
    letters, frame = string.ascii_uppercase[: len(close)], context.frames.appraisal
    options = "\n".join(f"{letter}. {each.sense.gloss}" for letter, each in zip(letters, close, strict=True))
    options = fill(options, {"earlier": earlier[: LONGEST_QUESTION // 2]})
    question = frame.whisper_question if part.verb == "whisper" else frame.news_question
    prompt = fill(question, {"text": part.clause.text[:LONGEST_QUESTION], "options": options})
    scores = yield ScoreJob("", prompt, tuple(f" {letter}" for letter in letters))
    nats = np.log([reading.share for reading in close]) + MODEL_WEIGHT * np.array(scores.with_situation)
    return close[int(nats.argmax())]


def _clashes(one: Effect, other: Effect) -> bool:
    kinds, is_one_place = {one.kind, other.kind}, one.place == other.place
    if len(kinds) == 1:
        is_a_repeat = is_one_place and (one.key, one.resident) == (other.key, other.resident)
        return is_a_repeat or one.kind in (*_WHEREABOUTS, "errand", "weather")
    if "avoid" in kinds:
        keeps_in = OUTSIDE in (one.place_kind, other.place_kind)
        return (is_one_place or keeps_in) and bool(kinds & {"visit", *_WHEREABOUTS})
    return kinds <= set(_WHEREABOUTS) or kinds == {"visit", "stay_home"}


def _together(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    kept: list[Effect] = []
    for effect in effects:
        if not any(_clashes(effect, earlier) for earlier in kept):
            kept.append(effect)
    return tuple(kept[:MOST_EFFECTS])


def _with_its_clauses(chosen: Reading, parts: Sequence[Part]) -> tuple[Effect, ...]:
    """A clause that plainly says something else adds that. Each then keeps to its own amounts and places."""
    if not (chosen.effects and parts) or chosen.effects[0].kind in ("refute", "errand"):
        return _together(chosen.effects)
    readings = [(part, _readings(part)[0]) for part in parts]
    # "Ana wins $500 and Ben is sacked" may pass for a gift as a whole, which neither clause is.
    named = [part.clause.residents for part in parts if part.clause.residents]
    if chosen.sense.people > 1 and len(named) > 1 and max(map(len, named)) == 1:
        return _together(effect for _, best in readings for effect in best.effects) or tuple(chosen.effects)
    plain = [(part, best) for part, best in readings if best.share >= SURE_OF_A_CLAUSE and best.effects]
    own = max(parts, key=lambda part: part.verdict.senses[chosen.sense.key])
    if all(part is own for part, _ in plain):
        return _together(chosen.effects)
    first = effects_of(own, chosen.sense)
    first = first if first and first[0].kind == chosen.effects[0].kind else chosen.effects
    first = next((best.effects for part, best in plain if part is own), first)
    every = [first] + [
        [effect for effect in best.effects if effect.kind not in ("feel", "refute")]
        for part, best in plain
        if part is not own and not (best.sense.vague and part.verb == "happen")
    ]
    return _together([made[0] for made in every if made] + [each for made in every for each in made[1:]])


def _earlier_stories(context: Context, before: int | None) -> list[int]:
    table = Stories(context.world)
    return np.flatnonzero(table.kind[:before] == stories.Kind.NEWS)[-STORIES_COMPARED:].tolist()


def read(
    context: Context, text: str, verb: Verb, hearer: int | None = None, story: int | None = None
) -> Work[tuple[Effect, ...]]:
    """`hearer` is whom a whisper is for, and `story` is its number if it has been told already."""
    world = context.world
    whole, pieces = clauses.split(world, text, hearer)
    earlier = {n: clauses.split(world, Stories(world).text[n])[0] for n in _earlier_stories(context, story)}
    corrected = corrections.about_the_same(context, whole, verb, hearer)
    every = [whole, *pieces, *earlier.values(), *(each.clause for each in corrected)]
    verdicts = dict(zip(every, (yield from classifier.classify([each.text for each in every])), strict=True))

    def likeness(other: clauses.Clause) -> float:
        """Residents all have the same stand-ins, so they are compared by id. Nor is the bank the pub."""
        of_others = whole.residents and other.residents and not set(whole.residents) & set(other.residents)
        kinds = {max(shares := verdicts[each].place_kinds, key=shares.__getitem__) for each in (whole, other)}
        is_elsewhere = len(kinds - {classifier.NONE}) > 1
        return (
            0
            if of_others or is_elsewhere or other == whole
            else float(verdicts[whole].vector @ verdicts[other].vector)
        )

    matter = max(reversed(earlier), key=lambda number: likeness(earlier[number]), default=None)
    matter = matter if matter is not None and likeness(earlier[matter]) >= SAME_MATTER else None
    part = Part(world, verb, whole, verdicts[whole], hearer, matter)
    if (known := corrections.apply(part, corrected, verdicts)) is not None:
        return known
    chosen = yield from _settled(
        context, part, _readings(part), "" if matter is None else earlier[matter].text
    )
    parts = [replace(part, clause=piece, verdict=verdicts[piece], whole=part) for piece in pieces]
    return _with_its_clauses(chosen, parts)

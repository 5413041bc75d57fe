"""A player's correction of a reading, as a label, and its use on the same sentence and close paraphrases."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from citysim_app.errors import CitySimError
from citysim_app.minds.prompts.labels import READING, Label, LabelledEffect, effects_in, effects_json
from citysim_app.minds.reading import clauses, numbers, times
from citysim_app.minds.reading.classifier import Verdict
from citysim_app.minds.reading.clauses import Clause
from citysim_app.minds.reading.recipes import Part
from citysim_app.minds.running.context import Context
from citysim_app.world.core import clock
from citysim_app.world.rules.effect import Effect, Verb
from citysim_app.world.state.world import World
from citysim_app.world.views import effects

# Of 13 pairs of sentences, the paraphrases were above 0.8, and the merely similar below 0.7.
PARAPHRASE = 0.75
MOST_COMPARED = 40
# Labels go from world to world, so whatever the sentence names is kept by its position and not by its id.
_NAMED = ("first", "second", "third", "fourth")


class Corrected(NamedTuple):
    clause: Clause
    effects: list[LabelledEffect]


def _named_for(clause: Clause) -> dict[str, tuple[int, ...]]:
    return {"resident": clause.residents, "other": clause.residents, "place": clause.places}


def _labelled(clause: Clause, given: Iterable[Effect]) -> str:
    found = []
    for effect in given:
        fields = effect.model_dump(exclude={"text", "tick"}, exclude_defaults=True)
        if effect.place_kind:
            fields.pop("place", None)
        for name, named in _named_for(clause).items():
            if fields.get(name) in named[: len(_NAMED)]:
                fields[name] = _NAMED[named.index(fields[name])]
        at = None if effect.tick is None else clock.minute_of_day(effect.tick)
        found.append(LabelledEffect(**fields, minute_of_day=at))
    return effects_json(found)


def label_of(world: World, text: str, verb: Verb, read: Iterable[Effect], right: Iterable[Effect]) -> Label:
    clause = clauses.split(world, text)[0]
    answer, revision = _labelled(clause, read), _labelled(clause, right)
    return Label(purpose=READING, prompt=f"{verb}: {text}", answer=answer, revision=revision)


def _quantities(clause: Clause) -> object:
    text = clause.text
    return numbers.stated(text), numbers.percent(text), times.minute_of_day(text), times.length(text, 0)


def about_the_same(context: Context, whole: Clause, verb: Verb, hearer: int | None) -> list[Corrected]:
    """Those that name the same residents, places and amounts. The latest is first."""
    found, words = [], set(whole.text.lower().split())
    labels = [label for label in context.corrected_readings[::-1] if label.prompt.startswith(f"{verb}: ")]
    # Linking takes milliseconds in a large city, so only those with most words in common are tried.
    labels.sort(key=lambda label: -len(words & set(label.prompt.lower().split())))
    for label in labels[:MOST_COMPARED]:
        clause = clauses.split(context.world, label.prompt.partition(": ")[2], hearer)[0]
        is_alike = _named_for(clause) == _named_for(whole) and _quantities(clause) == _quantities(whole)
        if is_alike and label.revision:
            found.append(Corrected(clause, effects_in(label.revision)))
    return found


def _effect(part: Part, given: LabelledEffect) -> Effect:
    fields: dict[str, Any] = given.model_dump(exclude={"minute_of_day"})
    for name, named in _named_for(part.clause).items():
        if fields[name] in _NAMED:
            fields[name] = next(iter(named[_NAMED.index(fields[name]) :]), None)
    if given.minute_of_day is not None:
        now = part.world.tick
        day = times.start(part.clause.text, now, usual_hour=12) or now
        tick = day - clock.minute_of_day(day) + given.minute_of_day
        fields["tick"] = tick if tick > now else tick + clock.DAY
    return effects.completed(part.world, Effect(**fields), part.verb)


def _gist(verdict: Verdict) -> list[str]:
    return [max(shares, key=shares.__getitem__) for shares in (verdict.senses, verdict.place_kinds)]


def apply(
    part: Part, corrected: Sequence[Corrected], verdicts: Mapping[Clause, Verdict]
) -> tuple[Effect, ...] | None:
    """None if none is close enough. Opposites lie close together too, so the gist must also be the same."""
    alike = [each for each in corrected if _gist(verdicts[each.clause]) == _gist(part.verdict)]
    likeness = [round(float(verdicts[each.clause].vector @ part.verdict.vector), 2) for each in alike]
    if max(likeness, default=0) < PARAPHRASE:
        return None
    found, given = [], alike[likeness.index(max(likeness))].effects
    for each in given:
        with contextlib.suppress(CitySimError):
            found.append(_effect(part, each))
    return tuple(found) if found or not given else None

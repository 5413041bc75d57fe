"""Whether a catalogue of concerns and moves can be played: all that it names exists, and its numbers fit."""

import re
from collections.abc import Container, Iterable, Iterator

from citysim_app.world.lives import casting, conditions
from citysim_app.world.residents import telling
from citysim_app.world.rules import lives
from citysim_app.world.rules.entry import Entry
from citysim_app.world.rules.lives import Concern, Move, Weighed, clauses
from citysim_app.world.rules.rulebook import Rulebook
from citysim_app.world.state.world import MAX_OPTIONS, MOST_ACTIONS
from citysim_app.world.town.effect_kind import kinds

# A sort of thing, and the word for one.
Named = Iterator[tuple[str, str]]


def _if_given(sort: str, *words: str) -> Named:
    return ((sort, word) for word in words if word)


def _in_conditions(*texts: str) -> Named:
    for clause in (clause for text in texts for clause in clauses(text)):
        yield "condition", clause.name
        if clause.name in conditions.OF_CONCERNS:
            yield "concern", clause.key


def _in_weights(option: Weighed) -> Named:
    return _in_conditions(option.needs, option.more, option.less)


def _in_words(says: str, *others: str) -> Named:
    """`others` are the fields that only this sort of brief has."""
    return (("field", name) for name in re.findall(r"\{(\w+)", says) if name not in others)


def _in_effects(text: str) -> Named:
    for clause in clauses(text):
        yield "effect", clause.name
        match clause.name:
            case "concern":
                key, _, detail = clause.key.partition(" over ")
                yield "concern", key
                yield from _if_given("detail", detail)
            case "end":
                yield "concern", clause.key
            case "feel":
                yield "mood", clause.key
            case "opinion":
                yield "topic", clause.key


def _in_concern(entry: Concern) -> Named:
    yield from (("move", key) for key in entry.moves)
    yield from (("concern", clause.name) for clause in clauses(entry.follows))
    yield from (("experience", key) for key in (*entry.raised_by, *entry.ended_by))
    yield from _if_given("pastime", entry.during)
    yield from _if_given("group of details", entry.about)
    yield from _if_given("finder", entry.whom, entry.third)
    yield from _in_conditions(entry.holds, entry.truth, entry.needs)
    yield from _in_effects(entry.then)
    yield from _in_words(entry.says)


def _in_move(move: Move) -> Named:
    yield "approach", move.approach
    yield "pastime", move.pastime
    yield from _if_given("venue", move.at)
    yield from _if_given("finder", *({move.whom} - {"other", "third"}), *({move.thinks_of} - {"other"}))
    yield from _in_weights(move)
    yield from _in_words(move.says, "trouble", "latest")
    for outcome in move.outcomes:
        yield from _in_words(outcome.says, "why")
        yield from _in_conditions(*outcome.because)
        yield from _if_given("reply", outcome.answer)
        yield from _if_given("mood", *outcome.feels)
        yield from _in_weights(outcome)
        yield from _in_effects(outcome.then)
        yield from (("concern", clause.key) for clause in clauses(outcome.stings))


def _keys(entries: Iterable[Entry]) -> set[str]:
    return {entry.key for entry in entries}


def _known(rules: Rulebook) -> dict[str, Container[str]]:
    return {
        "condition": {*conditions.OF_ONE, *conditions.OF_TWO, *conditions.OF_CONCERNS},
        "effect": kinds(),
        "field": {*lives.ROLES, "dollars", "detail"},
        "finder": casting.FINDERS,
        "concern": _keys(rules.concerns),
        "move": _keys(rules.moves),
        "approach": _keys(rules.approaches),
        "reply": _keys(rules.replies),
        "detail": _keys(rules.details),
        "group of details": {"dollars", *(detail.group for detail in rules.details)},
        "mood": rules.mood_ids,
        "topic": rules.topic_ids,
        "experience": rules.experience_ids,
        "pastime": rules.pastime_ids,
        "kind of place": rules.place_kind_ids,
        "venue": {"work", "premises", *rules.place_kind_ids},
    }


def flaws(rules: Rulebook) -> Iterator[str]:
    known = _known(rules)
    for whose, named in (
        *((f"the concern {entry.key[:40]!a}", _in_concern(entry)) for entry in rules.concerns),
        *((f"the move {entry.key[:40]!a}", _in_move(entry)) for entry in rules.moves),
        *((f"the reply {entry.key[:40]!a}", _in_conditions(*entry.because)) for entry in rules.replies),
        *(
            (f"the detail {entry.key[:40]!a}", _if_given("kind of place", entry.at))
            for entry in rules.details
        ),
    ):
        for sort, word in named:
            if word not in known[sort]:
                yield f"{whose} names the unknown {sort} {word[:40]!a}"
    for move in rules.moves:
        answers = {outcome.answer for outcome in move.outcomes}
        if answers != {""} and ("" in answers or not move.whom):
            yield f"the move {move.key[:40]!a} needs someone to meet and a reply in each outcome, or none"
        if any(wording.count(lives.NEXT_TURN) % 2 for wording in move.says.split(" | ")):
            yield f"the move {move.key[:40]!a} must give the last turn of its `says` to the one who came"
        if any(each.says.count(" | ") not in (0, each.text.count(" | ")) for each in move.outcomes):
            yield f"the move {move.key[:40]!a} needs one `says` in an outcome, or one for each wording"
    for what, counts, most in (
        ("concerns", [len(rules.concerns)], lives.MOST_CONCERNS),
        ("moves", [len(rules.moves)], lives.MOST_OUTCOMES // len(telling.Obstacle)),
        ("outcomes", [sum(len(move.outcomes) for move in rules.moves)], lives.MOST_OUTCOMES),
        ("details", [len(rules.details)], lives.LARGEST_WHAT + 1),
        ("approaches", [len(rules.approaches)], MOST_ACTIONS),
        ("replies", [len(rules.replies)], MOST_ACTIONS),
        (
            "replies to a move",
            [len({each.answer for each in move.outcomes}) for move in rules.moves],
            MAX_OPTIONS,
        ),
        ("texts of a concern", [len(entry.own_texts) for entry in rules.concerns], telling.MOST_OWN_TEXTS),
    ):
        for count in counts:
            if not 1 <= count <= most:
                yield f"the catalogue has {count} {what}, and can have 1 to {most}"

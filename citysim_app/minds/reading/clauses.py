"""A sentence and its clauses as the classifier takes them, with stand-ins for the names in them."""

import re
from dataclasses import dataclass

from citysim_app.minds.reading.classifier import STAND_INS
from citysim_app.world.rules.effect import MOST_EFFECTS
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places
from citysim_app.world.views.lives import mentions

_BREAK = re.compile(
    r"(?:[,;:.!?]|\s[-\u2013\u2014])+\s+(?:(?:and|so|but|then)\s+)?|\s+(?:and|so|but|then|while)\s+",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"\b(?:the|a)\s+$", re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    text: str
    residents: tuple[int, ...] = ()  # those that the stand-ins are for, in their order
    places: tuple[int, ...] = ()  # named by their own names


def _with_stand_ins(world: World, text: str, span: tuple[int, int], named: list[mentions.Mention]) -> Clause:
    (at, end), words, residents, places = span, "", list[int](), list[int]()
    for name in (each for each in named if span[0] <= each.start < end):
        words, at = words + text[at : name.start], name.end
        if name.resident is not None:
            residents += [name.resident] * (name.resident not in residents)
            words += (*STAND_INS, "someone")[min(residents.index(name.resident), len(STAND_INS))]
        elif name.place is not None:
            kind = world.rules.place_kinds[Places(world).kind[name.place]].key
            words = _ARTICLE.sub("", words) + (
                "a house" if kind == "home" else f"the {kind.replace('_', ' ')}"
            )
            places.append(name.place)
    return Clause(words + text[at:end], tuple(residents), tuple(places))


def split(world: World, text: str, hearer: int | None = None) -> tuple[Clause, list[Clause]]:
    """The whole, and its clauses if it has several."""
    named, spans, start = mentions.find(world, text, hearer), [], 0
    for found in _BREAK.finditer(text):
        is_in_a_name = any(name.start < found.end() and found.start() < name.end for name in named)
        # "Ana and Ben marry" is one clause.
        is_a_bare_name = any(name.start == start and name.end == found.start() for name in named)
        joins_names = {found.start(), found.end()} <= {at for name in named for at in (name.start, name.end)}
        is_a_pair = joins_names and found[0].strip().lower() == "and"
        if not (is_in_a_name or is_a_bare_name or is_a_pair) and found.start() > start:
            spans.append((start, found.start()))
            start = found.end()
    spans += [(start, len(text))] * (start < len(text))
    parts = [_with_stand_ins(world, text, span, named) for span in spans[: 2 * MOST_EFFECTS]]
    return _with_stand_ins(world, text, (0, len(text)), named), parts if len(parts) > 1 else []

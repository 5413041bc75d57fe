"""What conditions differ in, as words or as rules, and which of those words came into prompts."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from citysim_app.engine import provenance
from citysim_app.errors import CitySimError
from citysim_app.lab.experiment.outcome import Outcome
from citysim_app.lab.experiment.privacy import lineage
from citysim_app.scenarios.context import Plan

# The keys of a scenario whose texts are for a model to read.
_WORDS = {
    *("situation", "question", "ending", "background", "text", "memories", "goal", "label"),
    *("news", "remember", "whisper", "say", "converse", "view"),
}
# These do nothing to the town by themselves.
_LABELS = {"name", "title", "description", "note", "story", "truth", "parameters", "measures"}
_OCCASIONS = {"at", "every", "until", "condition", "who", "count", "share", "top", "households", "belief"}
# Prompts that are of no resident's decision.
PRACTICE, NO_CHOICE = "$practice", ""

# For each run: how many prompts of each kind of decision held just those texts.
Reach = list[Counter[tuple[str, frozenset[str]]]]


@dataclass(frozen=True)
class Terms:
    """One condition's."""

    texts: frozenset[str] = frozenset()  # the experimenter's own words
    frames: frozenset[str] = frozenset()  # those of the prompt file
    rules: frozenset[str] = frozenset()  # all else that can change a run


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Without places in lists, so that one more event does not make all the others differ."""
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _leaves(inner, (*path, key))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _leaves(inner, path)
    else:
        yield path, value


def terms_of(plans: Sequence[Plan], prompts: str, settings: Mapping[str, Any]) -> Terms:
    texts, rules, read = set[str](), set(map(repr, _leaves(settings))), set[str]()
    for plan in plans:
        content = plan.spec.model_dump(exclude_defaults=True)
        for event in content.get("events", ()):
            # Who hears some words, and when, is no rule of the town.
            for key in _OCCASIONS if event.keys() <= _WORDS | _LABELS | _OCCASIONS else ():
                event.pop(key, None)
        for path, value in _leaves(content):
            # An option's key may be its text.
            path = (*path[:3], *path[4:]) if path[2:3] == ("options",) else path
            if path[0] in _LABELS or path[-1] in _LABELS:
                continue
            if path[2:3] in (("facts",), ("values",)):
                texts.add(path[-1])
            elif path[-1] in _WORDS or path[2:3] == ("profile",):
                texts.add(str(value))
            else:
                rules.add(repr((path, value)))
                with contextlib.suppress(CitySimError):
                    read |= lineage.reads(str(value))
    has_script = any(plan.script != "none" for plan in plans)
    parameters = {name: value for plan in plans for name, value in plan.spec.parameters.items()}
    rules |= {repr(entry) for entry in parameters.items() if has_script or entry[0] in read}
    frames = list(_leaves(provenance.wording(prompts)))
    rules |= {repr(leaf) for leaf in frames if not isinstance(leaf[1], str)}
    worded = (value for _, value in frames if isinstance(value, str))
    return Terms(frozenset(filter(_pieces, texts)), frozenset(filter(_pieces, worded)), frozenset(rules))


def _spaced(text: str) -> str:
    """Word by word, or letter by letter where a script may have no spaces."""
    return " ".join(["", *re.findall(r"[0-9a-z]+|[^\W_]", text.casefold()), ""])


def _pieces(text: str) -> list[str]:
    """What lies between its {placeholders}."""
    return [piece for piece in map(_spaced, re.split(r"\{[^{}]*\}", text)) if piece.strip()]


def reach(outcomes: Iterable[Outcome], terms: Sequence[Terms]) -> Reach:
    """Of one condition's runs. `terms` are those of all conditions."""
    common = frozenset.intersection(*(one.frames for one in terms))
    sought = {text: _pieces(text) for one in terms for text in one.texts | (one.frames - common)}

    def within(prompt: str) -> frozenset[str]:
        spaced = _spaced(prompt)
        return frozenset(text for text, pieces in sought.items() if all(map(spaced.__contains__, pieces)))

    found: Reach = []
    for outcome in outcomes:
        openings, counts = list(map(within, outcome.prefixes)), Counter[tuple[str, frozenset[str]]]()
        for call in outcome.calls:
            kind = {"decision": call.decision, "practice": PRACTICE}.get(call.purpose, NO_CHOICE)
            own = within(" ".join((call.prompt, *call.options, call.neutral_prompt)))
            counts[kind, openings[call.prefix] | own] += 1
        found.append(counts)
    return found

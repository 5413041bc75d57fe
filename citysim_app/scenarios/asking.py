"""Custom decisions and surveys: defining them, putting them to residents, and reading what was chosen."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios import assigning, timing
from citysim_app.scenarios.context import Context
from citysim_app.scenarios.formula_columns import Sheet
from citysim_app.scenarios.formulas.expressions import Words
from citysim_app.scenarios.spec import Asking, Survey
from citysim_app.toml_files import suggestion
from citysim_app.world.commands.staging import HEAVIEST, Ask
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.decisions import custom_kinds
from citysim_app.world.decisions.custom_kinds import Definition
from citysim_app.world.decisions.decision_kind import SURVEY_ENDING, SURVEY_QUESTION
from citysim_app.world.state.world import Source
from citysim_app.world.views.staged import Settled

_PLACEHOLDER = re.compile(r"\{([A-Za-z][\w.]*)\}")
# The prompt fills these in by itself.
GRAMMAR = ("they", "them", "their", "person", "trait", "second_trait", "a_trait")


@dataclass(frozen=True)
class Choices:
    """A row for each question that was settled."""

    residents: Array
    about: Array
    options: Array  # their keys
    sources: Array  # deliberate, instinct or habit

    def __len__(self) -> int:
        return len(self.residents)


def _sentences(asking: Asking) -> tuple[tuple[str, ...], str, str]:
    if isinstance(asking, Survey):
        situation = (*asking.situation, SURVEY_QUESTION % asking.question)
        return situation, asking.ending or SURVEY_ENDING, asking.background or ""
    return asking.situation, asking.ending or "", asking.background or ""


def _fact_name(formula: str) -> str:
    return formula.lower().replace(".", "_")


def facts_named(asking: Asking) -> list[str]:
    situation, _, background = _sentences(asking)
    names = [name.lower() for name in _PLACEHOLDER.findall(" ".join([*situation, background]))]
    return [name for name in dict.fromkeys(names) if name not in GRAMMAR]


def _fact(sheet: Sheet, asking: Asking, name: str) -> Words:
    if name in asking.facts:
        holds = [sheet.holds(formula) for formula in asking.facts[name].values()]
        return Words(np.select(holds, range(len(holds)), NOTHING), tuple(asking.facts[name]))
    if isinstance(sheet.value(name), np.ndarray):
        raise CitySimError(
            f"{{{name}}} is a number, and a situation needs words. Give them under facts, as in "
            f'facts.level = {{low = "{name} < 10", high = "true"}}; for a parameter, write ${{{name}}}.'
        )
    return sheet.words(name)


def _words_of(sheet: Sheet, asking: Asking, name: str) -> tuple[str, ...]:
    """All that the fact can be or, if those are too many, all that it is for someone in town."""
    found = _fact(sheet, asking, name)
    if len(found.words) > custom_kinds.MOST_WORDS and name not in asking.facts:
        # `other.name` may be nobody's yet, and then anyone's.
        found = sheet.words(name.rpartition(".")[2]).held_by(sheet.world.living)
    if len(found.words) > custom_kinds.MOST_WORDS:
        raise CitySimError(f"{{{name}}} has over {custom_kinds.MOST_WORDS} words. Sum it up under facts.")
    return found.words


def definition(sheet: Sheet, name: str, asking: Asking) -> Definition:
    def renamed(sentence: str) -> str:
        return _PLACEHOLDER.sub(lambda found: found[0].replace(".", "_"), sentence)

    if unused := asking.facts.keys() - facts_named(asking):
        raise CitySimError(f"The situation never names {{{min(unused)}}}. Add it there, or drop the fact.")
    situation, ending, background = _sentences(asking)
    facts = {}
    for fact in facts_named(asking):
        # Practice draws on every word, so "none" is one only where it can come up.
        is_total = fact in asking.facts and set(asking.facts[fact].values()) <= {"false"}
        is_total |= fact in asking.facts and "true" in asking.facts[fact].values()
        facts[_fact_name(fact)] = (*[""] * (not is_total), *_words_of(sheet, asking, fact))
    return Definition(
        name=name,
        options=tuple(option.text for option in asking.options.values()),
        situation=tuple(map(renamed, situation)),
        ending=ending,
        background=renamed(background),
        facts=facts,
        pairs=asking.pairs,
        sample=asking.sample,
    )


def find(context: Context, name: str) -> Asking:
    known = {key: asking for plan in context.plans for key, asking in plan.spec.askings.items()}
    if name not in known or name not in custom_kinds.definitions(context.world):
        raise CitySimError(f"There is no decision or survey {name!r}. {suggestion(name, list(known))}")
    return known[name]


def ask(
    context: Context,
    name: str,
    who: Array,
    about: Array | None = None,
    facts: Mapping[str, Words] | None = None,
    weights: Mapping[str, Array] | None = None,
    minutes: int | None = None,
) -> None:
    """`facts` and `weights` have a value for each row, and go before the file's formulas."""
    asking, sheet, facts, weights = find(context, name), context.sheet, facts or {}, weights or {}
    defined = custom_kinds.definitions(context.world)[name]
    for given, known in ((facts, facts_named(asking)), (weights, list(asking.options))):
        if unknown := given.keys() - set(known):
            raise CitySimError(f"{name} has no {min(unknown)!r}. {suggestion(min(unknown), known)}")
    codes = []
    for fact, words in zip(facts_named(asking), defined.facts.values(), strict=False):
        if fact in facts:
            found = assigning.codes_among(facts[fact], words, fact)
        else:
            found = _fact(sheet, asking, fact).among(words)[who]
        if words[0] and (found == NOTHING).any():
            raise CitySimError(f"{name} needs the fact {fact}. Pass it to choose(), or give it formulas.")
        codes.append(assigning.compact(np.maximum(found, 0)))
    rows = [
        weights[key] if key in weights else sheet.numbers(option.weight)[who]
        for key, option in asking.options.items()
    ]
    prior = np.nan_to_num(np.stack(rows), posinf=0).clip(min=0)
    prior = np.ceil(prior / np.maximum(prior.max(axis=0), 1e-300) * (HEAVIEST // 100)).astype(np.int64)
    if len(who):
        context.do(
            Ask(
                decision=name,
                residents=who.tolist(),
                minutes=minutes or timing.minutes(asking.within),
                about=(NOTHING,) if about is None else assigning.compact(about),
                facts=codes,
                weights=[assigning.compact(row) for row in prior],
            )
        )


def chosen(context: Context, name: str) -> Choices:
    keys, table = list(find(context, name).options), Settled(context.world, name)
    return Choices(
        table.resident.astype(np.int64),
        table.about.astype(np.int64),
        np.array(keys, object).take(table.action, mode="clip"),
        np.array([source.name.lower() for source in Source], object)[table.source],
    )

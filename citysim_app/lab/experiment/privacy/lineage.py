"""What a world's scenarios derive from what, read from their formulas.

A name is anything that a formula can read: a field, `role`, a variable, a key of the store or a decision.
"""

import ast
from collections.abc import Iterable, Iterator

from citysim_app.scenarios import asking, assigning
from citysim_app.scenarios.beginning import ROLE
from citysim_app.scenarios.context import Plan
from citysim_app.scenarios.formula_columns import PLACEHOLDER, formula_name
from citysim_app.scenarios.formulas import expressions
from citysim_app.scenarios.formulas.columns import COLUMNS
from citysim_app.scenarios.spec import VERBS, Asking, Effect, Measure, Selection, Spec
from citysim_app.world.rules.catalogue import TRAITS

# All of the town's life, as one: whoever is paid, told or reminded passes it on in ways that nobody can list.
LIFE = "$life"
ANY_FIELD = "$any field"
_BEYOND_EFFECTS = {"id", "name", "age", "sex", "adult", *TRAITS, "hour", "day", "weekday"}
_ARITHMETIC = ("sum", "mean", "count", "min", "max", "abs", "round", "random")
_SEARCHES_OF_NO_FIELD = ("name:", "trait:", "job:", "knows:")
_BOOKKEEPING = {"pair", "group", "set", "store", "ask", "note"}

# If any of the first is private, all of the second are.
Flow = tuple[set[str], set[str]]


def _read_by(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Attribute(value=ast.Name(id="town")):
            yield LIFE
        case ast.Name(id=name) | ast.Attribute(attr=name):
            yield from [name, *[LIFE] * (name in COLUMNS and name not in _BEYOND_EFFECTS)]
            yield from _read_by(node.value) if isinstance(node, ast.Attribute) else ()
        case ast.Call(func=ast.Name(id=name), args=arguments):
            yield from [LIFE] * (name not in _ARITHMETIC)
            match name, arguments:
                case "matches", [ast.Constant(value=str(query))]:
                    yield from (
                        ANY_FIELD for term in query.split() if not term.startswith(_SEARCHES_OF_NO_FIELD)
                    )
                case "matches", _:
                    yield ANY_FIELD
            yield from (name for argument in arguments for name in _read_by(argument))
        case _:
            yield from (name for child in ast.iter_child_nodes(node) for name in _read_by(child))


def reads(*formulas: str | None) -> set[str]:
    names = {name for formula in formulas if formula for name in _read_by(expressions.parse(formula))}
    return names - {"true", "false"}


def _filled_from(texts: Iterable[str | None]) -> set[str]:
    return reads(*PLACEHOLDER.findall(" ".join(filter(None, texts))))


def _chosen_by(selection: Selection) -> set[str]:
    return reads(selection.who, selection.count, selection.share, selection.top)


def behind(name: str, entry: Asking | Measure) -> set[str]:
    """All that a measure's or a decision's readings tell of."""
    return reads(entry.value, entry.who) if isinstance(entry, Measure) else {name}


def _of_effect(effect: Effect, decision: str | None) -> Iterator[Flow]:
    aim = _chosen_by(effect) | reads(effect.condition, decision)
    if effect.pair == "friend":
        aim |= {LIFE}
    written = effect.ask, effect.pair and assigning.OTHER, assigning.GROUP if effect.group else None
    yield aim, set(filter(None, written))
    for name, formula in (*effect.set.items(), *effect.store.items()):
        yield aim | reads(formula), {name}
    if effect.model_fields_set & set(VERBS) - _BOOKKEEPING:
        texts = effect.remember, effect.whisper, effect.goal, effect.say, effect.view
        amounts = reads(effect.pay, effect.payer, effect.by, effect.converse and assigning.GROUP)
        yield aim | amounts | _filled_from(texts), {LIFE}


def _of_scenario(spec: Spec) -> Iterator[Flow]:
    for name, field in spec.fields.items():
        yield reads(field.who), {name}
    for role in spec.roles.values():
        # Later roles take those whom the earlier ones left, so all are one.
        yield _chosen_by(role), {ROLE}
        if role.memories or role.goal or role.profile:
            yield {ROLE} | _filled_from([*role.memories, role.goal]), {LIFE}
    for name, entry in spec.askings.items():
        facts = [formula for words in entry.facts.values() for formula in words.values()]
        facts += [fact for fact in asking.facts_named(entry) if fact not in entry.facts]
        weights = [option.weight for option in entry.options.values()]
        # Memories and moods come to mind in any decision.
        yield _chosen_by(entry) | reads(entry.condition, *facts, *weights) | {LIFE}, {name}
    for place, effect in spec.effects():
        yield from _of_effect(effect, None if place[0] == "events" else str(place[1]))


def _flows(plan: Plan) -> Iterator[Flow]:
    yield from _of_scenario(spec := plan.spec)
    if plan.script == "built-in":
        # It keeps to the town and its own scenario, which it may mix in any way.
        own = {LIFE, ROLE, assigning.OTHER, *spec.fields, *spec.variables, *spec.store, *spec.askings}
        yield own, own


def derived(plans: Iterable[Plan], fields: Iterable[str]) -> set[str]:
    """Those fields, and all that they can reach. A script of the user's own is beyond this."""
    found, flows = set(map(formula_name, fields)), [flow for plan in plans for flow in _flows(plan)]
    found |= {ANY_FIELD} if found else set()
    while more := {name for sources, names in flows if sources & found for name in names} - found:
        found |= more
    return found

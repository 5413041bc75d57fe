"""Decision kinds and open questions. A question is raised ahead of need; at its deadline it is settled.

An option's final weight is its prior (routine and needs), times the answer (the model's, or instinct's),
swayed by what the resident believes and has promised.
"""

from dataclasses import dataclass, replace

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world.core.arrays import NOTHING, Array, filled, first_occurrences, rows_where, whole
from citysim_app.world.core.compiled import for_each, kernel
from citysim_app.world.decisions import custom_kinds, facets, instinct, weighing
from citysim_app.world.decisions.decision_kind import MOST_FACETS as MOST_FACETS
from citysim_app.world.decisions.decision_kind import DecisionKind as DecisionKind
from citysim_app.world.decisions.decision_kind import Options as Options
from citysim_app.world.residents import field_levels
from citysim_app.world.rules.rulebook import Rulebook
from citysim_app.world.state.world import MAX_OPTIONS, MOST_ACTIONS, Source, World

# The kinds that news sways have dozens of options. Weighed for this many, they stay in the processor's cache.
RESIDENTS_AT_ONCE = 4096
_SETTLED_FROM = "id", "kind", "resident", "subject", "action", "target", "prior", "answer", "source"


@dataclass(frozen=True)
class Question:
    id: int
    kind: str
    resident: int
    deadline_tick: int
    facets: tuple[int, ...]
    occasion: str
    hunch: int
    actions: tuple[int, ...]


KINDS: dict[str, DecisionKind] = {}
# Scenarios had these names first, and may still take them. The town's own kind then has this before its name.
SHARED_NAMES = (
    "intention",
    "reply",
    "stay_home",
    "skip_work",
    "stock_up",
    "flee",
    "march",
    "lend_a_hand",
    "shun",
)
DISPLACED = "town "


def register(kind: DecisionKind) -> DecisionKind:
    if kind.name in KINDS or len(kind.facets) > MOST_FACETS:
        raise ValueError(f"{kind.name!r} needs a name of its own, and at most {MOST_FACETS} facets")
    KINDS[kind.name] = kind
    return kind


def kinds(world: World) -> dict[str, DecisionKind]:
    """The built-in kinds, those of this world's scenario, and those that only its past holds."""
    if not (len(world.custom_kinds) or len(world.former_kinds)):
        return KINDS
    own = custom_kinds.of(world)
    displaced = [replace(KINDS[name], name=DISPLACED + name) for name in own if name in KINDS]
    return custom_kinds.former(world) | KINDS | own | {kind.name: kind for kind in displaced}


def named(world: World, name: str) -> DecisionKind:
    if name not in (known := kinds(world)):
        raise CitySimError(f"There is no decision kind {name!r}. Choose from: {', '.join(known)}.")
    return known[name]


def kind_id(world: World, kind: DecisionKind) -> int:
    key = f"{'own' if kind.custom else 'town'} decision {kind.name}"
    if key not in world.derived:
        is_displaced = not kind.custom and kind.name in custom_kinds.of(world)
        world.derived[key] = world.name_id(f"decision {DISPLACED * is_displaced}{kind.name}")
    return world.derived[key]


def is_taken(world: World, name: str) -> bool:
    """Whether a scenario must call its decision something else."""
    is_free = name in SHARED_NAMES and name not in custom_kinds.of(world)
    return name in kinds(world) and not (is_free and known_kind_id(world, name) == NOTHING)


def known_kind_id(world: World, name: str) -> int:
    """For readers, who must not add a name to the world: NOTHING if no such question has come up yet."""
    return int(np.flatnonzero(world.names.text == f"decision {name}").max(initial=NOTHING))


def has_instinct(world: World, name: str) -> bool:
    return bool(len(instinct.policy(world, known_kind_id(world, name))))


def kind_of(world: World, number: int) -> DecisionKind:
    return kinds(world)[world.names.text[number].removeprefix("decision ")]


def change_rules(world: World, rules: Rulebook) -> None:
    """To rules with longer catalogues. Fitted policies get room for the values that their facets gain."""
    fitted = {number: kind_of(world, number).facets for number in np.unique(world.instincts.kind).tolist()}
    before = {number: instinct.first_features(world, read) for number, read in fitted.items()}
    world.rules = rules
    for number, read in fitted.items():
        old, new = before[number], instinct.first_features(world, read)
        for end, added in zip(old[1:].tolist(), np.diff(new - old).tolist(), strict=True):
            after_it = int(old[-1]) - end + field_levels.feature_count(world)
            field_levels.widen_policy(world, number, after_it, added)


def plain_options(subjects: Array, *priors: Array | int) -> Options:
    """Actions 0, 1, ... with those priors, all aimed at the question's subject."""
    options = np.empty((3, len(subjects), len(priors)), np.int64)
    options[1] = subjects[:, None]
    for action, weight in enumerate(priors):
        options[0, :, action], options[2, :, action] = action, weight
    return Options(options[0], options[1], options[2])


def _likeliest(
    world: World, kind: DecisionKind, residents: Array, deadlines: Array, subjects: Array
) -> Options:
    options = kind.offer(world, residents, deadlines, subjects)
    swayed = kind.sway and kind.sway(world, residents, options, deadlines)
    return weighing.shortlist(options, weighing.swayed(options.prior, *swayed) if swayed else options.prior)


@kernel
def _match(
    world: World, kind: int, residents: Array, subjects: Array, marks: Array, theirs: Array, new: Array
) -> int:
    """Marks and counts their open questions of that kind, and says whose subject is not among them."""
    table, count = world.questions, 0
    # For each resident, a chain through the rows that name them, counted from 1.
    last = world.people.age.shape[0]
    for row in range(len(residents)):
        marks[last + row], marks[residents[row]], new[row] = marks[residents[row]], row + 1, True
    for question in range(len(theirs)):
        row = marks[table.resident[question]] if table.kind[question] == kind else 0
        theirs[question], count = row > 0, count + (row > 0)
        while row:
            new[row - 1] &= subjects[row - 1] != table.subject[question]
            row = marks[last + row - 1]
    return count


def _open_for(world: World, number: int, residents: Array, subjects: Array) -> tuple[int, Array, Array]:
    theirs, new = np.empty(len(world.questions), bool), np.empty(len(residents), bool)
    marks = np.zeros(world.population + len(residents), np.int32)
    return _match(world, number, whole(residents), whole(subjects), marks, theirs, new), theirs, new


def ask(
    world: World,
    kind: DecisionKind,
    residents: Array,
    deadlines: Array | int,
    subjects: Array | int = NOTHING,
) -> None:
    """Raise a question for each resident who does not have that same one open."""
    if not len(residents):
        return
    number = kind_id(world, kind)
    deadlines, subjects = filled(len(residents), deadlines), filled(len(residents), subjects)
    count, _, new = _open_for(world, number, residents, subjects)
    if count:
        residents, deadlines, subjects = residents[new], deadlines[new], subjects[new]
        if not len(residents):
            return
    at_once = RESIDENTS_AT_ONCE if kind.sway else len(residents)
    lots = [slice(first, first + at_once) for first in range(0, len(residents), at_once)]
    parts = [_likeliest(world, kind, residents[lot], deadlines[lot], subjects[lot]) for lot in lots]
    options = parts[0] if len(parts) == 1 else Options(*map(np.concatenate, zip(*parts, strict=True)))
    _raise(world, number, residents, deadlines, subjects, options)


def put(
    world: World, kind: DecisionKind, residents: Array, deadline: int, subjects: Array, options: Options
) -> None:
    """As `ask`, with the options given. A resident may come more than once, with other targets."""
    lots = world.draw(f"shortlist {kind.name}", residents[:, None] * MOST_ACTIONS + options.action) % 1024
    shortlist = weighing.shortlist(
        options, options.prior * 1024 + lots * (options.prior.shape[1] > MAX_OPTIONS)
    )
    _raise(world, kind_id(world, kind), residents, deadline, subjects, shortlist)


def _raise(
    world: World, number: int, residents: Array, deadlines: Array | int, subjects: Array, options: Options
) -> None:
    ids = world.totals.questions_raised[0] + np.arange(len(residents))
    world.totals.questions_raised[0] += len(residents)
    asked = {"resident": residents, "subject": subjects, "deadline_tick": deadlines}
    world.questions.append(len(residents), id=ids, kind=number, **asked, **options._asdict())


def withdraw(world: World, kind: DecisionKind, residents: Array) -> None:
    if len(residents):
        count, theirs, _ = _open_for(world, kind_id(world, kind), residents, residents)
        if count:
            world.questions.keep(~theirs)


def is_overdue(world: World, kind: DecisionKind, residents: Array) -> Array:
    """Whose question is about to be settled, or only waits for the model: nothing would raise it again."""
    table, marks = world.questions, np.zeros(world.population, bool)
    due = table.postponed | (table.deadline_tick <= world.tick)
    marks[table.resident[due & (table.kind == kind_id(world, kind))]] = True
    return marks[residents]


@for_each
def count(world: World, source: int, free: bool) -> None:
    world.totals.decisions[0, source] += 1
    world.totals.free_choices[0, source] += free


def settle_due(world: World) -> None:
    """Effects may raise questions that are due at once, as when the last seat went to someone else."""
    table = world.questions
    while len(rows := rows_where(table.deadline_tick <= world.tick)):
        due_kinds = table.kind[rows]
        rows, kind = rows[due_kinds == (number := due_kinds[due_kinds.argmin()])], kind_of(world, number)
        if not kind.custom:
            rows = rows[first_occurrences(table.resident[rows])]
        if world.rules.constants.always_deliberate and _postponed(world, rows):
            continue
        asked = {name: getattr(table, name).take(rows, axis=0).astype(np.int64) for name in _SETTLED_FROM}
        still_open = np.ones(len(table), bool)
        still_open[rows] = False
        table.keep(still_open)
        _settle(world, kind, asked)


def _postponed(world: World, rows: Array) -> bool:
    """Where every choice is to be the model's, one that it has had no chance to see waits a minute, once."""
    table = world.questions
    unanswered = (table.source[rows] != Source.DELIBERATE) & (table.prior[rows, 1] > 0)
    waiting = rows[unanswered & ~table.postponed[rows]]
    table.deadline_tick[waiting], table.postponed[waiting] = world.tick + 1, True
    return bool(len(waiting))


def _settle(world: World, kind: DecisionKind, asked: dict[str, Array]) -> None:
    options = Options(asked["action"], asked["target"], asked["prior"])
    prior = options.prior * kind.possible(world, asked["resident"], options)
    if not (has_options := prior.any(axis=1)).all():
        if kind.otherwise:
            kind.otherwise(world, asked["resident"][~has_options])
        asked, prior = {name: values[has_options] for name, values in asked.items()}, prior[has_options]
        options = Options(asked["action"], asked["target"], prior)
        if not len(prior):
            return
    residents, answer, source = asked["resident"], asked["answer"], asked["source"]
    situation = np.zeros((len(residents), MOST_FACETS + field_levels.MOST_FEATURES), np.int32)
    if len(policy := instinct.policy(world, asked["kind"][0])):
        read = facets.with_fields(world, kind.facets)
        values = facets.measure(world, read, residents, world.tick, asked["subject"])
        situation[:, : len(read)] = values
        features = values + instinct.first_features(world, read)[:-1]
        log_odds = instinct.evaluate(policy, features, options.action)
        if kind.hunch:
            log_odds += kind.hunch(world, asked["subject"])[:, None] * (options.action == 0)
        unanswered = source != Source.DELIBERATE
        np.copyto(answer, instinct.weights(log_odds, prior > 0), where=unanswered[:, None])
        source[unanswered] = Source.INSTINCT

    weights, towards = prior * answer, np.zeros(prior.shape, np.int64)
    away = towards
    if kind.sway:
        towards, away = kind.sway(world, residents, options, world.tick)
        weights = weighing.swayed(weights, towards, away)
    # A scenario can ask one resident about many things at once, and each needs its own luck.
    keys = residents + (options.target[:, 0] << 32) if kind.custom else residents
    chosen, share, free = weighing.choose(weights, world.draw(kind.name, keys))
    overruled = _overrule(world, asked, prior, chosen)
    source[~free] = Source.HABIT
    count(world, source, free)
    world.record(
        "decision",
        residents,
        kind=asked["kind"],
        question=asked["id"] % 2**31,
        subject=asked["subject"],
        facets=situation,
        action=options.action,
        target=options.target,
        prior=prior,
        answer=answer,
        towards=towards,
        away=away,
        share=share,
        chosen=chosen,
        source=source,
        overruled=overruled,
    )
    rows = np.arange(len(residents))
    kind.apply(world, residents, options.action[rows, chosen], options.target[rows, chosen], source)


def _overrule(world: World, asked: dict[str, Array], prior: Array, chosen: Array) -> Array:
    """Puts the user's choices into `chosen`, and says in which rows."""
    table, overruled = world.overrulings, np.zeros(len(chosen), bool)
    if not len(table):
        return overruled
    waiting = table.until_tick >= world.tick
    for entry in np.flatnonzero(waiting & (table.kind == asked["kind"][0])).tolist():
        wanted = (asked["action"] == table.action[entry]) & (asked["target"] == table.target[entry])
        row, column = np.nonzero(wanted & (prior > 0) & (asked["resident"] == table.resident[entry])[:, None])
        chosen[row], overruled[row], waiting[entry] = column, True, not len(row)
    table.keep(waiting)
    return overruled


def row_of(world: World, question_id: int) -> int | None:
    row = int(np.searchsorted(world.questions.id, question_id))
    return row if row < len(world.questions) and world.questions.id[row] == question_id else None


def awaiting_answer(world: World) -> Array:
    """Rows of the open questions that offer a real choice and have no answer yet."""
    return np.flatnonzero((world.questions.source != Source.DELIBERATE) & (world.questions.prior[:, 1] > 0))


def read(world: World, row: int) -> Question:
    table = world.questions
    kind, deadline = kind_of(world, int(table.kind[row])), int(table.deadline_tick[row])
    resident, subject = table.resident[[row]].astype(np.int64), table.subject[[row]].astype(np.int64)
    values = facets.measure(world, facets.with_fields(world, kind.facets), resident, deadline, subject)
    return Question(
        id=int(table.id[row]),
        kind=kind.name,
        resident=int(resident[0]),
        deadline_tick=deadline,
        facets=tuple(values[0].tolist()),
        occasion=kind.occasion(world, int(resident[0]), int(subject[0])) if kind.occasion else "",
        hunch=int(kind.hunch(world, subject)[0]) if kind.hunch else 0,
        actions=tuple(table.action[row, table.prior[row] > 0].tolist()),
    )

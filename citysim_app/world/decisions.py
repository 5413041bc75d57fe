"""Decision kinds and open questions. A question is raised ahead of need; at its deadline it is settled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from citysim_app.world import chance
from citysim_app.world.arrays import Array
from citysim_app.world.state import MAX_OPTIONS, Source, World

PRIOR_TOTAL = 10_000
ANSWER_TOTAL = 1000


class Options(NamedTuple):
    """A row for each resident and a column for each option. An option with no prior is not on offer."""

    action: Array
    target: Array
    prior: Array


@dataclass(frozen=True)
class DecisionKind:
    name: str
    # (world, residents, deadlines): what is possible then, weighted by routine and needs
    offer: Callable[[World, Array, Array], Options]
    # (world, residents, options): which of them still are, now
    possible: Callable[[World, Array, Options], Array]
    # (world, residents, action, target, source): the effects
    apply: Callable[[World, Array, Array, Array, Array], None]
    # (world, residents): for those with no possible option
    otherwise: Callable[[World, Array], None]
    # (world, resident, action, target): words that complete "... decides to"
    describe: Callable[[World, int, int, int], str]
    # (world, resident, target of the first option): what has brought the question up, if anything
    occasion: Callable[[World, int, int], str] = lambda world, resident, target: ""


@dataclass(frozen=True)
class Question:
    id: int
    kind: str
    resident: int
    deadline_tick: int
    occasion: str
    options: tuple[str, ...]


_KINDS: dict[str, DecisionKind] = {}


def register(kind: DecisionKind) -> DecisionKind:
    if kind.name in _KINDS:
        raise ValueError(f"There already is a decision kind called {kind.name!r}")
    _KINDS[kind.name] = kind
    return kind


def _kind_id(world: World, kind: DecisionKind) -> int:
    key = f"decision {kind.name}"
    if key not in world.derived:
        world.derived[key] = world.name_id(key)
    return world.derived[key]


def _kind_of(world: World, kind_id: int) -> DecisionKind:
    return _KINDS[world.names.text[kind_id].removeprefix("decision ")]


def _shortlist(options: Options) -> Options:
    """The likeliest few, likeliest first, with priors scaled to a common total."""
    spare = MAX_OPTIONS - options.prior.shape[1]
    if spare > 0:
        options = Options(*(np.pad(values, ((0, 0), (0, spare))) for values in options))
    order = np.argsort(-options.prior, axis=1, kind="stable")[:, :MAX_OPTIONS]
    rows = np.arange(len(order))[:, None]
    action, target, prior = (values[rows, order] for values in options)
    total = np.maximum(prior.sum(axis=1, keepdims=True), 1)
    return Options(action, target, (prior * PRIOR_TOTAL + total - 1) // total)


def ask(world: World, kind: DecisionKind, residents: Array, deadlines: Array | int) -> None:
    """Raise a question for each resident who has none of this kind open."""
    table, kind_id = world.questions, _kind_id(world, kind)
    if len(residents):
        deadlines = np.full(len(residents), deadlines, np.int64)
        new = ~_marked(world, table.resident[table.kind == kind_id])[residents]
        residents, deadlines = residents[new], deadlines[new]
    if not len(residents):
        return
    options = _shortlist(kind.offer(world, residents, np.asarray(deadlines)))
    ids = world.totals.questions_raised[0] + np.arange(len(residents))
    world.totals.questions_raised[0] += len(residents)
    table.append(
        len(residents), id=ids, kind=kind_id, resident=residents, deadline_tick=deadlines, **options._asdict()
    )


def _marked(world: World, residents: Array) -> Array:
    marks = np.zeros(world.population, bool)
    marks[residents] = True
    return marks


def withdraw(world: World, kind: DecisionKind, residents: Array) -> None:
    table = world.questions
    if len(residents):
        stale = _marked(world, residents)[table.resident] & (table.kind == _kind_id(world, kind))
        if stale.any():
            table.keep(~stale)


def count(world: World, sources: Array, free: Array | bool) -> None:
    world.totals.decisions[0] += np.bincount(sources, minlength=len(Source))
    world.totals.free_choices[0] += np.bincount(sources[np.full(len(sources), free)], minlength=len(Source))


def settle_due(world: World) -> None:
    """Effects may raise questions that are due at once, as when the last seat went to someone else."""
    table = world.questions
    while (due := table.deadline_tick <= world.tick).any():
        kind_id = int(table.kind[due].min())
        due &= table.kind == kind_id
        rows = np.flatnonzero(due)
        residents, answer, source = (
            table.resident[rows].astype(np.int64),
            table.answer[rows],
            table.source[rows],
        )
        options = Options(table.action[rows], table.target[rows], table.prior[rows].astype(np.int64))
        table.keep(~due)
        _settle(world, _kind_of(world, kind_id), residents, options, answer, source)


def _settle(
    world: World, kind: DecisionKind, residents: Array, options: Options, answer: Array, source: Array
) -> None:
    weights = options.prior * answer * kind.possible(world, residents, options)
    choices = np.count_nonzero(weights, axis=1)
    if not choices.all():
        kind.otherwise(world, residents[choices == 0])
    rows = np.flatnonzero(choices)
    if not len(rows):
        return
    chosen = chance.pick(weights[rows], world.draw(kind.name, residents[rows]))
    free = choices[rows] > 1
    source = np.where(free, source[rows], Source.HABIT)
    count(world, source, free)
    action, target = (
        options.action[rows, chosen].astype(np.int64),
        options.target[rows, chosen].astype(np.int64),
    )
    kind.apply(world, residents[rows], action, target, source)


def row_of(world: World, question_id: int) -> int | None:
    row = int(np.searchsorted(world.questions.id, question_id))
    return row if row < len(world.questions) and world.questions.id[row] == question_id else None


def awaiting_answer(world: World) -> Array:
    """Rows of the open questions that offer a real choice and have no answer yet."""
    return np.flatnonzero((world.questions.source != Source.DELIBERATE) & (world.questions.prior[:, 1] > 0))


def read(world: World, row: int) -> Question:
    table = world.questions
    kind, resident = _kind_of(world, int(table.kind[row])), int(table.resident[row])
    offered = np.flatnonzero(table.prior[row])
    actions, targets = table.action[row, offered].tolist(), table.target[row, offered].tolist()
    return Question(
        id=int(table.id[row]),
        kind=kind.name,
        resident=resident,
        deadline_tick=int(table.deadline_tick[row]),
        occasion=kind.occasion(world, resident, targets[0]),
        options=tuple(kind.describe(world, resident, *pair) for pair in zip(actions, targets, strict=True)),
    )

"""The work that a scenario has asked of the model. It goes before the town's own."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from citysim_app.minds.learning.fitting import FEWEST_LESSONS, Learner
from citysim_app.minds.running.context import Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.tasks import deliberation, discussion
from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import custom_kinds, questions
from citysim_app.world.state.world import World
from citysim_app.world.views import live_figures, staged, talk
from citysim_app.world.views.talk import Questions

# A clock that never waits may pass a deadline before the sample is in, so instinct practises beforehand.
MOST_PRACTICE = 48
# Instinct answers for the rest of a sample only from this many lessons. Practice makes up the number.
ENOUGH_LESSONS = 12


class Errand(NamedTuple):
    work: Work[object]
    purpose: str
    resident: int | None
    key: int


@dataclass
class _Batch:
    """The questions of one kind with one deadline."""

    waiting: list[int]  # the ids of those in the sample that have not been begun, last first
    last_id: int
    lessons_wanted: int
    begun: set[int] = field(default_factory=set)
    fitted: bool = False


class Errands:
    def __init__(self, context: Context, learner: Learner) -> None:
        self._context, self._learner = context, learner
        self._batches: dict[tuple[str, int], _Batch] = {}
        self._questions_seen = -1
        self._conversations: set[int] = set()
        self._practised: dict[str, int] = {}

    def _draw_samples(self, world: World, selected: int | None) -> None:
        table, self._questions_seen = Questions(world), live_figures.tally(world).questions
        for name, definition in custom_kinds.definitions(world).items():
            of_kind = np.flatnonzero(table.kind == questions.known_kind_id(world, name))
            for deadline in np.unique(table.deadline_tick[of_kind]).tolist():
                rows = of_kind[table.deadline_tick[of_kind] == deadline]
                known = self._batches.get((name, deadline))
                if known is None or known.last_id != table.id[rows[-1]]:
                    sample = _sample(world, name, rows, definition.sample, selected)
                    left_over = (table.offers_a_choice[rows] & ~table.answered[rows]).sum() > len(sample)
                    wanted = _lessons_wanted(definition) if left_over and definition.sample else 0
                    self._batches[name, deadline] = _Batch(sample[::-1], int(table.id[rows[-1]]), wanted)

    def next(self, selected: int | None, in_hand: Collection[int]) -> Errand | None:
        """`in_hand` has the ids of the questions that the model is working on."""
        world = self._context.world
        has_own_kinds = live_figures.has_custom_decisions(world)
        if has_own_kinds and self._questions_seen != live_figures.tally(world).questions:
            self._draw_samples(world, selected)
        for (name, deadline), batch in sorted(self._batches.items(), key=lambda entry: entry[0][1]):
            while batch.waiting:
                row = questions.row_of(world, number := batch.waiting.pop())
                if row is not None and not Questions(world, row).answered and number not in in_hand:
                    question = questions.read(world, row)
                    batch.begun.add(number)
                    work = deliberation.deliberate(self._context, self._learner, question)
                    return Errand(work, "decision", question.resident, number)
            if not batch.fitted and batch.begun.isdisjoint(in_hand):
                batch.fitted = True
                # Instinct answers for the rest, and should know all that the sample has shown.
                return Errand(self._fit(name, batch.lessons_wanted), "practice", None, 0)
            if batch.fitted and deadline < world.tick:
                del self._batches[name, deadline]
        return self._next_conversation(world)

    def _fit(self, name: str, lessons_wanted: int) -> Work[None]:
        while drill := self._practice(name, lessons_wanted):
            yield from drill.work
        if len(self._learner.lessons[name]) >= FEWEST_LESSONS:
            yield self._learner.fit(self._context.world, name)

    def _next_conversation(self, world: World) -> Errand | None:
        for number, speaker in staged.turns_due(world):
            if number not in self._conversations:
                self._conversations.add(number)
                if not talk.is_in_words(world, number):
                    return Errand(discussion.discuss(self._context, number), "talk", speaker, speaker)
        return None

    def _practice(self, name: str, wanted: int) -> Errand | None:
        count = max(len(self._learner.lessons[name]), self._practised.get(name, 0))
        if count >= wanted:
            return None
        self._practised[name] = count + 1
        return Errand(
            deliberation.practise(self._context, self._learner, name, count + 1), "practice", None, 0
        )

    def next_practice(self) -> Errand | None:
        for name, definition in custom_kinds.definitions(self._context.world).items():
            wanted = definition.sample and max(definition.sample, _lessons_wanted(definition))
            if drill := self._practice(name, min(wanted, MOST_PRACTICE)):
                return drill
        return None


def _lessons_wanted(definition: custom_kinds.Definition) -> int:
    """At least one for each word of any fact."""
    return min(max([ENOUGH_LESSONS, *map(len, definition.facts.values())]), MOST_PRACTICE)


def _sample(world: World, name: str, rows: Array, size: int, selected: int | None) -> list[int]:
    """By lot, so that instinct learns from a fair sample. Only the resident being watched goes first."""
    table, answered = Questions(world), Questions(world, rows).answered
    wanted, rows = max(size - int(answered.sum()), 0), rows[~answered & table.offers_a_choice[rows]]
    keys = table.resident[rows] + (table.first_target[rows].astype(np.int64) << 32)
    lots = world.draw(f"sample {name}", keys)
    return table.id[rows[np.lexsort((lots, table.resident[rows] != selected))[:wanted]]].tolist()

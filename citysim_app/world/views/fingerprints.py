"""What tells two branches apart, and what finds the same story, question or memory in both.

The numbers, by resident, differ where the resident does. They are good within one process.
"""

from typing import NamedTuple, Self

import numpy as np

from citysim_app.world.core.arrays import NOBODY, Array
from citysim_app.world.decisions import questions
from citysim_app.world.state.checks import check_story
from citysim_app.world.state.world import World


def memories(world: World) -> Array:
    table = world.memories
    own_words = np.zeros(world.population, np.int64)
    np.add.at(own_words, world.reflections.resident, [hash(text) % 2**31 for text in world.reflections.text])
    return np.column_stack([table.id, table.repeats, table.kind, table.place, table.other, own_words])


def latest_thoughts(world: World) -> Array:
    latest = np.zeros(world.population, np.int64)
    latest[world.thoughts.resident] = [hash(text) for text in world.thoughts.text]
    return latest


def news(world: World) -> Array:
    """By its words, since each branch numbers its own stories. Summed, since their slots may differ."""
    by_words = np.array([hash(text) % 2**47 for text in world.stories.text] + [0])
    return by_words[world.knowledge.story].sum(axis=1)


class Told(NamedTuple):
    """A story. `others` are the texts begun in the same minute, and `twin` counts earlier ones like it."""

    tick: int
    text: str
    twin: int
    named: tuple[int, ...]
    others: frozenset[str]

    @classmethod
    def of(cls, world: World, story: int) -> Self:
        check_story(world, story)
        table = world.stories
        tick, text = int(table.tick[story]), table.text[story]
        twin = table.text[:story][table.tick[:story] == tick].tolist().count(text)
        named = tuple(who for who in table.named[story].tolist() if who != NOBODY)
        return cls(tick, text, twin, named, frozenset(table.text[table.tick == tick]))

    def find(self, world: World) -> int | None:
        table = world.stories
        then = np.flatnonzero(table.tick == self.tick).tolist()
        # Its words change when someone in it is renamed.
        found = [story for story in then if table.text[story] == self.text] or [
            story
            for story in then
            if table.text[story] not in self.others and set(self.named) & set(table.named[story].tolist())
        ]
        return found[min(self.twin, len(found) - 1)] if found else None


class Asked(NamedTuple):
    """An open question. One with an occasion is known by its words, and any other by its targets."""

    resident: int
    kind: str
    occasion: str
    options: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, world: World, question: int) -> Self | None:
        if (row := questions.row_of(world, question)) is None:
            return None
        table, read = world.questions, questions.read(world, row)
        targets = table.target[row, table.prior[row] > 0]
        targets = np.where((targets == table.subject[row]) & bool(read.occasion), 0, targets).tolist()
        return cls(read.resident, read.kind, read.occasion, tuple(zip(read.actions, targets, strict=True)))

    def is_like(self, other: "Asked") -> bool:
        """Whether an answer to the other would answer it."""
        return self[:3] == other[:3] and set(self.options) <= set(other.options)


def open_questions(world: World, resident: int) -> dict[int, Asked]:
    theirs = world.questions.id[world.questions.resident == resident].tolist()
    return {number: asked for number in theirs if (asked := Asked.of(world, number))}


class Remembered(NamedTuple):
    resident: int
    tick: int
    other: int
    place: int

    @classmethod
    def of(cls, world: World, resident: int, memory: int) -> Self | None:
        table = world.memories
        for slot in np.flatnonzero(table.id[resident] == memory):
            return cls(
                resident, *(int(part[resident, slot]) for part in (table.tick, table.other, table.place))
            )
        return None

    def find(self, world: World) -> int | None:
        table, who = world.memories, self.resident
        if who >= world.population:
            return None
        same = (table.tick[who] == self.tick) & (table.other[who] == self.other)
        found = table.id[who, same & (table.place[who] == self.place)]
        # Of several in one minute, nothing says which was meant.
        return int(found[0]) if len(found) == 1 else None

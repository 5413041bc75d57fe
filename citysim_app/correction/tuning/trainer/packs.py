"""Many exercises as one sequence: a tree of tokens, in which whatever they begin with is read once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citysim_app.correction.tuning.recipe import Exercise, Tokens

_ROOT = -1


class Spans(NamedTuple):
    """Where each option's tokens are among a pack's `predicted`."""

    own: list[slice]
    neutral: list[slice]


@dataclass
class Pack:
    exercises: list[Exercise] = field(default_factory=list)
    spans: list[Spans] = field(default_factory=list)
    # (parent, token) to node. Nodes are numbered as they are added, so a parent comes before its children.
    nodes: dict[tuple[int, int], int] = field(default_factory=dict)
    # (node, the token that follows it), for every token of every option.
    predicted: list[tuple[int, int]] = field(default_factory=list)

    def add(self, exercise: Exercise) -> None:
        self.exercises.append(exercise)
        own = self._add_options(exercise.text, exercise.options)
        neutral = self._add_options(exercise.neutral_text, exercise.neutral_options)
        self.spans.append(Spans(own, neutral))

    def _follow(self, node: int, tokens: Tokens) -> list[int]:
        path = [node]
        for token in tokens:
            path.append(self.nodes.setdefault((path[-1], token), len(self.nodes)))
        return path

    def _add_options(self, text: Tokens, options: Sequence[Tokens]) -> list[slice]:
        end_of_text, spans = self._follow(_ROOT, text)[-1], []
        for option in options:
            spans.append(slice(len(self.predicted), len(self.predicted) + len(option)))
            # Nothing is predicted from an option's last token.
            self.predicted += zip(self._follow(end_of_text, option[:-1]), option, strict=True)
        return spans

    @property
    def tokens(self) -> list[int]:
        return [token for _, token in self.nodes]

    def visible(self) -> NDArray[np.bool_]:
        """Each node sees itself and its ancestors, so its position is their number."""
        mask = np.eye(len(self.nodes), dtype=bool)
        for (parent, _), node in self.nodes.items():
            if parent != _ROOT:
                mask[node] |= mask[parent]
        return mask


def packs_of(exercises: Sequence[Exercise], size: int, random: np.random.Generator) -> list[Pack]:
    """Exercises that open alike share packs, with labels and anchors spread evenly among them."""
    places: dict[int, float] = {}
    for is_anchor in (True, False):
        alike = [number for number, exercise in enumerate(exercises) if exercise.is_anchor == is_anchor]
        places |= {int(number): at / len(alike) for at, number in enumerate(random.permutation(alike))}
    order = sorted(places, key=lambda number: (_opening(exercises[number]), places[number]))
    return list(_filled([exercises[number] for number in order], size))


def _opening(exercise: Exercise) -> Tokens:
    """Enough to tell the prefixes apart. A short text has no prefix worth sharing."""
    return exercise.text[:8] if len(exercise.text) > 80 else ()


def _filled(exercises: Sequence[Exercise], size: int) -> Iterator[Pack]:
    pack = Pack()
    for exercise in exercises:
        pack.add(exercise)
        if len(pack.nodes) >= size:
            yield pack
            pack = Pack()
    if pack.exercises:
        yield pack

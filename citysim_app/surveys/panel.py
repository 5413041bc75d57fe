"""The people who are surveyed: what they are told of themselves, and what is kept from them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.residents import fields

MOST_GROUPS, BANDS = 12, 4


@dataclass(frozen=True)
class Field:
    label: str
    values: list[str]  # empty where it is not known
    is_numeric: bool = False
    private: bool = False
    in_prompts: bool = True

    @cached_property
    def levels(self) -> tuple[Array, list[str]]:
        """Each row's place among the distinct values, or NOTHING; and those values."""
        counts = Counter(filter(None, self.values))
        names = sorted(counts, key=float) if self.is_numeric else [text for text, _ in counts.most_common()]
        places = {text: place for place, text in enumerate(names)}
        return np.array([places.get(text, NOTHING) for text in self.values]), names

    @cached_property
    def groups(self) -> tuple[Array, list[str]]:
        """As `levels`, with many numbers put into a few ranges."""
        codes, names = self.levels
        if not self.is_numeric or len(names) <= MOST_GROUPS:
            return codes, names
        ranks = np.sort(codes[codes != NOTHING])
        ends = np.unique(ranks[np.arange(1, BANDS + 1) * len(ranks) // BANDS - 1])
        spans = zip(np.append(0, ends[:-1] + 1).tolist(), ends.tolist(), strict=True)
        bands = [names[low] if low == high else f"{names[low]} to {names[high]}" for low, high in spans]
        return np.where(codes == NOTHING, NOTHING, np.searchsorted(ends, codes)), bands


@dataclass
class Panel:
    name: str
    ids: list[int]  # rows of a file, or residents
    fields: list[Field]
    weights: Array
    by: list[Field]  # those by which results are split
    # By question: each row's place among its answers, or NOTHING; and where they are numbers, those.
    real: dict[str, Array] = field(default_factory=dict)
    real_values: dict[str, Array] = field(default_factory=dict)
    hidden: list[str] = field(default_factory=list)  # columns that no prompt holds
    notices: list[str] = field(default_factory=list)
    # Of residents, by question: what each one recalls. No fit can stand in for someone with memories.
    recalled: dict[str, list[str]] = field(default_factory=dict)
    # Of residents. Those who are asked twice come twice: first all at the earlier tick, then at the later.
    ticks: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def latest(self) -> Array:
        """Whether a row is of the only wave, or of the later one."""
        return np.arange(len(self)) >= len(self) // 2 * (len(self.ticks) == 2)

    def who(self, row: int) -> str:
        if not self.ticks:
            return f"Row {row}"
        return f"Resident {self.ids[row]}, {clock.date_text(self.ticks[-int(self.latest[row])])}"

    def profile(self, row: int, question: str = "", *, to_show: bool = False) -> str:
        said = [
            fields.sentence(one.label, "[private]" if to_show and one.private else one.values[row])
            for one in self.fields
            if one.in_prompts and one.values[row]
        ]
        if question in self.recalled:
            said.append(self.recalled[question][row])
        return " ".join(filter(None, said)) or "An adult."

    @cached_property
    def first_alike(self) -> Array:
        """For each row, the first that has the same profile."""
        if self.recalled:
            return np.arange(len(self))
        firsts, told = dict[tuple[str, ...], int](), [one.values for one in self.fields if one.in_prompts]
        profiles = zip(*told, strict=True) if told else [()] * len(self)
        return np.array([firsts.setdefault(profile, row) for row, profile in enumerate(profiles)])


def usual_groupings(found: list[Field]) -> list[Field]:
    return [
        one
        for one in found
        if one.in_prompts
        and not one.private
        and 1 < len(one.groups[1]) <= min(MOST_GROUPS, len(one.values) // 2)
    ]

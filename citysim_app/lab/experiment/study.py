"""A finished experiment, and the effects in it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from citysim_app.engine.provenance import ModelIdentity
from citysim_app.lab import intervals
from citysim_app.lab.experiment.humans import Human
from citysim_app.lab.experiment.manipulation import Reach, Terms
from citysim_app.lab.experiment.outcome import Outcome, Reading
from citysim_app.lab.experiment.sweep import MODEL, Level, named
from citysim_app.lab.intervals import Estimate
from citysim_app.surveys.probes import Probed


@dataclass(frozen=True)
class Arm:
    """A condition with its own model, or its control with none."""

    condition: str
    number: int  # of the condition, from 0 for the baseline
    model: ModelIdentity
    is_control: bool = False
    voice: ModelIdentity | None = None  # if another model writes the words
    levels: tuple[Level, ...] = ()  # one of each factor of the sweep

    @property
    def name(self) -> str:
        return f"{self.condition}, no model" if self.is_control else self.condition

    @property
    def has_model(self) -> bool:
        return self.model.name != "none"

    @property
    def but_for_the_model(self) -> int | tuple[Level, ...]:
        """The same for conditions that differ only in a swept model, which have one control between them."""
        others = tuple(level for level in self.levels if level.factor != MODEL)
        return self.number if others == self.levels else others


@dataclass(frozen=True)
class Design:
    """All that the report says and that does not come from the runs."""

    title: str
    question: str
    start: str  # what the runs begin from, as a phrase
    seeds: list[int]
    arms: list[Arm]
    changes: dict[str, list[str]]  # by condition
    prompts: dict[str, str]  # by condition, its overrides of the prompt file
    budgets: dict[str, dict[str, int]]
    terms: list[Terms]  # by the condition's number
    outcomes: list[str]
    subgroups: list[str]
    humans: list[Human]
    command: str
    documents: dict[str, str]  # the experiment's file and its scenario's, by name
    inputs: list[tuple[str, str]]  # every file that was read, with its SHA-256

    @property
    def factors(self) -> list[str]:
        return [level.factor for level in self.arms[0].levels]


def versus(level: Level, against: Level) -> str:
    return f"{level} vs {against.word}"


@dataclass(frozen=True)
class Contrast:
    arm: Arm
    against: Arm

    @property
    def varied(self) -> tuple[Level, Level] | None:
        """In a sweep, the levels of the one factor in which the two differ."""
        pairs = zip(self.arm.levels, self.against.levels, strict=True)
        return next((pair for pair in pairs if pair[0] != pair[1]), None)

    @property
    def held(self) -> tuple[Level, ...]:
        """The levels that the two share."""
        return tuple(level for level in self.arm.levels if level in self.against.levels)

    @property
    def name(self) -> str:
        if self.is_of_the_model:
            return f"{self.arm.condition}: model vs none"
        name = f"{self.arm.condition} vs {self.against.condition}"
        if self.varied:
            held = named([one for one in self.held if not (self.arm.is_control and one.factor == MODEL)])
            name = versus(*self.varied) + f" ({held})" * bool(held)
        return name + ", no model" * self.arm.is_control

    @property
    def is_of_the_model(self) -> bool:
        return self.against.is_control and not self.arm.is_control

    @property
    def is_main(self) -> bool:
        return not (self.arm.is_control or self.is_of_the_model)


def _compared(arms: list[Arm]) -> list[Contrast]:
    """Each with the first; or in a sweep, each level with its factor's first, all else being equal."""
    if not (firsts := arms[0].levels):
        return [Contrast(arm, arms[0]) for arm in arms[1:]]
    by_levels = {arm.levels: arm for arm in arms}
    return [
        Contrast(arm, by_levels[(*arm.levels[:place], first, *arm.levels[place + 1 :])])
        for place, first in enumerate(firsts)
        for arm in arms
        if arm.levels[place] != first
    ]


@dataclass(frozen=True)
class Effect:
    measure: str
    contrast: Contrast
    estimate: Estimate
    differences: list[float]
    p_holm: float = math.nan  # only of the main contrasts, on the chosen outcomes

    @property
    def text(self) -> str:
        return f"{self.measure}, {self.contrast.name}: {self.estimate.text(signed=True)}"


@dataclass(frozen=True)
class Study:
    design: Design
    runs: dict[Arm, dict[int, Outcome]]
    folders: dict[tuple[Arm, int], str]
    # By the condition's number. None in a copy for sharing, if that could tell of a private field.
    reach: Mapping[int, Reach] | None = None
    # In the copy for sharing: what it lacks, and how many main effects that is, which Holm still counts.
    left_out: Sequence[str] = ()
    tests_left_out: int = 0
    # The scenario's decisions that it lacks, and others for which it may not give the model's probabilities.
    decisions_left_out: frozenset[str] = frozenset()
    leanings_left_out: frozenset[str] = frozenset()
    lacks_humans: bool = False
    # Of each model, for each way in which it was asked. They tell of nobody in the runs.
    probed: Sequence[Probed] = ()

    def each_run(self) -> Iterator[tuple[Arm, int, Outcome]]:
        return ((arm, seed, outcome) for arm, seeds in self.runs.items() for seed, outcome in seeds.items())

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """Each once, though arms that do not differ share their runs."""
        return list({self.folders[arm, seed]: outcome for arm, seed, outcome in self.each_run()}.values())

    @cached_property
    def measures(self) -> dict[str, Reading]:
        """By name, with one reading of each as a sample."""
        found = {name: reading for outcome in self.outcomes for name, reading in outcome.readings.items()}
        return dict(sorted(found.items(), key=lambda pair: pair[1].of_the_town))

    @cached_property
    def chosen(self) -> list[str]:
        """The file's outcomes; or else the scenario's measures; or else the town's."""
        if wanted := self.design.outcomes:
            # A survey with scores is its mean score; one without is the share of each answer.
            found = []
            for one in wanted:
                answers = [name for name in self.measures if name.startswith(f"{one}: ")]
                found += [one] if one in self.measures else answers
            return list(dict.fromkeys(found))
        own = [name for name, sample in self.measures.items() if not sample.of_the_town]
        return own or list(self.measures)

    def values(self, arm: Arm, measure: str, group: tuple[str, str] | None = None) -> dict[int, float]:
        """By seed, for the runs that have one. A group is a field and one of its values."""
        found = {}
        for seed, outcome in self.runs[arm].items():
            if reading := outcome.readings.get(measure):
                found[seed] = (
                    reading.groups.get(group[0], {}).get(group[1], (math.nan,))[0] if group else reading.value
                )
        return {seed: value for seed, value in found.items() if math.isfinite(value)}

    def level(self, arm: Arm, measure: str, group: tuple[str, str] | None = None) -> Estimate:
        return intervals.estimate(self.values(arm, measure, group).values())

    def groups(self, measure: str, field: str) -> dict[str, float]:
        """Those with anyone in them, and their mean size in a run, if that is known."""
        sizes: dict[str, list[float]] = {}
        for outcome in self.outcomes:
            reading = outcome.readings.get(measure)
            for name, (_, count) in (reading.groups.get(field, {}) if reading else {}).items():
                sizes.setdefault(name, []).append(math.nan if count is None else count)
        return {name: sum(counts) / len(counts) for name, counts in sizes.items() if any(counts)}

    @cached_property
    def contrasts(self) -> list[Contrast]:
        own = [arm for arm in self.runs if not arm.is_control]
        controls = {arm.but_for_the_model: arm for arm in self.runs if arm.is_control}
        main, without = _compared(own), dict[tuple[object, ...], Contrast]()
        for contrast in main:
            if arm := controls.get(contrast.arm.but_for_the_model):
                # A condition that has no model is its own control.
                against = controls.get(contrast.against.but_for_the_model, contrast.against)
                if self._folders_of(arm) != self._folders_of(against):
                    without.setdefault((*map(self._folders_of, (arm, against)),), Contrast(arm, against))
        return [
            *main,
            *without.values(),
            *(Contrast(arm, control) for arm in own if (control := controls.get(arm.but_for_the_model))),
        ]

    def _folders_of(self, arm: Arm) -> tuple[str, ...]:
        return tuple(self.folders[arm, seed] for seed in self.design.seeds)

    def effect(self, contrast: Contrast, measure: str, group: tuple[str, str] | None = None) -> Effect:
        ours, theirs = (self.values(arm, measure, group) for arm in (contrast.arm, contrast.against))
        differences = [value - theirs[seed] for seed, value in ours.items() if seed in theirs]
        return Effect(measure, contrast, intervals.paired(ours, theirs), differences)

    @cached_property
    def effects(self) -> list[Effect]:
        order = dict.fromkeys([*self.chosen, *self.measures])
        effects = [self.effect(contrast, measure) for measure in order for contrast in self.contrasts]
        chances = [one.estimate.p if self._is_main(one) else math.nan for one in effects]
        corrected = intervals.holm(chances + [1.0] * self.tests_left_out)[: len(effects)]
        return [replace(effect, p_holm=p) for effect, p in zip(effects, corrected, strict=True)]

    def _is_main(self, effect: Effect) -> bool:
        return effect.contrast.is_main and effect.measure in self.chosen

    @property
    def main_effects(self) -> list[Effect]:
        return list(filter(self._is_main, self.effects))

    def series(self, arm: Arm, measure: str) -> dict[int, Estimate]:
        """By minute."""
        values: dict[int, list[float]] = {}
        for outcome in self.runs[arm].values():
            for minute, value in outcome.readings[measure].series if measure in outcome.readings else ():
                values.setdefault(minute, []).append(value)
        return {minute: intervals.estimate(values[minute]) for minute in sorted(values)}

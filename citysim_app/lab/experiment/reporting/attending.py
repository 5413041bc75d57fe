"""Whether the model attended to what two conditions differ in, judged from its recorded calls."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from citysim_app.lab import intervals
from citysim_app.lab.experiment.manipulation import PRACTICE, Reach
from citysim_app.lab.experiment.reporting.checklist import ENOUGH_SEEDS
from citysim_app.lab.experiment.study import Contrast, Study
from citysim_app.lab.intervals import LEVEL, Estimate

# A model's arithmetic hardly varies, so a shift too slight to matter can be the same every time.
SMALLEST_SHIFT = 0.02
# Words that both conditions have, and only one's prompts, could be missing from the other's by chance.
FEWEST_PROMPTS = 5
LEFT_OUT = "It rests on figures that this copy leaves out."

Standing = Literal["moved", "unmoved", "unreached", "not checked"]


@dataclass(frozen=True)
class Attention:
    standing: Standing
    finding: str


@dataclass(frozen=True)
class _Shift:
    decision: str
    option: str
    estimate: Estimate
    is_clear: bool  # beyond the spread between seeds, allowing for the number of options

    @property
    def text(self) -> str:
        found = self.estimate
        mean, low, high = (round(100 * one, 1) for one in (found.mean, found.low, found.high))
        points = Estimate(mean, low, high, found.n, found.p)
        return f'"{self.option}" in {self.decision}, by {points.text(signed=True)} points'


def _prompts(reach: Reach, texts: Collection[str] | None = None) -> Counter[str]:
    """By kind: all, or those that hold any of the texts."""
    found = Counter[str]()
    for (kind, held), count in (entry for run in reach for entry in run.items()):
        if texts is None or not held.isdisjoint(texts):
            found[kind] += count
    return found


def _only_in(ours: Reach, theirs: Reach) -> set[str]:
    """Words that every run of one condition was given and none of the other, as when a formula picks them."""

    def texts(run: Counter[tuple[str, frozenset[str]]]) -> set[str]:
        # Practice draws on every word of a fact, whatever the condition.
        return {text for kind, held in run if kind != PRACTICE for text in held}

    found = set.intersection(*map(texts, ours)).difference(*map(texts, theirs))
    return {text for text in found if _prompts(ours, [text]).total() >= FEWEST_PROMPTS}


def _largest_shift(study: Study, contrast: Contrast, kinds: Collection[str]) -> _Shift:
    found, tests = [], 0
    for kind in kinds:
        ours, theirs = (
            {seed: run.leanings[kind] for seed, run in study.runs[arm].items() if kind in run.leanings}
            for arm in (contrast.arm, contrast.against)
        )
        options = {key: text for one in (*theirs.values(), *ours.values()) for key, text in one.words.items()}
        tests += max(len(options) - 1, 1)
        for key, text in sorted(options.items()):
            shares = ({seed: one.shares.get(key, 0) for seed, one in side.items()} for side in (ours, theirs))
            found.append((kind, text, intervals.paired(*shares)))
    shifts = [
        _Shift(
            kind,
            text,
            one,
            one.excludes_zero and not one.p * tests >= 1 - LEVEL and abs(one.mean) >= SMALLEST_SHIFT,
        )
        for kind, text, one in found
    ]
    return max(shifts, key=lambda shift: (shift.is_clear, round(abs(shift.estimate.mean), 9)))


def examine(study: Study, contrast: Contrast) -> Attention:
    """Both sides have the same model."""
    if study.reach is None or study.decisions_left_out:
        return Attention("not checked", LEFT_OUT)
    arms = contrast.arm, contrast.against
    ours, theirs = (study.design.terms[arm.number] for arm in arms)
    here, there = (study.reach[arm.number] for arm in arms)
    own_words, other_words = ours.texts | ours.frames, theirs.texts | theirs.frames
    sought = (
        (own_words - other_words) | _only_in(here, there),
        (other_words - own_words) | _only_in(there, here),
    )
    if not any(sought):
        return Attention(
            "not checked", "The conditions differ by rules, or in who is told, and not in words."
        )
    is_only_words = ours.rules == theirs.rules
    reached, asked = _prompts(here, sought[0]) + _prompts(there, sought[1]), _prompts([*here, *there])
    if not reached:
        finding = f"The words that differ are in none of the {asked.total():,} prompts."
        if is_only_words:
            return Attention("unreached", finding)
        return Attention(
            "not checked", f"{finding} The conditions also differ by rules, which need no prompt."
        )
    pairs = [[study.runs[arm][seed] for arm in arms] for seed in study.design.seeds]
    weighed = sorted({kind for one, other in pairs for kind in one.leanings.keys() & other.leanings.keys()})
    own = [kind for kind in weighed if any(kind in one.own_decisions for one, _ in pairs)]
    chosen = {measure.partition(": ")[0] for measure in study.chosen}
    # Outcomes go first, then the scenario's other decisions that had the words, and then the town's.
    kinds = (
        [kind for kind in own if kind in chosen]
        or [kind for kind in own if reached[kind]]
        or [kind for kind in weighed if reached[kind]]
    )
    if study.leanings_left_out & {*kinds, *(reached if not kinds else ())}:
        return Attention("not checked", LEFT_OUT)
    if not kinds:
        return Attention(
            "not checked", "The words reached prompts, but of no decision that the model made in both."
        )
    count, shift = sum(reached[kind] for kind in kinds), _largest_shift(study, contrast, kinds)
    # How many are told something can follow from who real people are.
    some = "some" if study.left_out and count else f"{count:,}" if count else "none"
    where = f"The words that differ are in {some} of the {sum(asked[kind] for kind in kinds):,} prompts"
    where += f" for {' and '.join(kinds)}."
    if shift.is_clear:
        return Attention("moved", f"{where} The model's probability moved for {shift.text}.")
    finding = f"{where} The model's probability moved most for {shift.text}"
    if abs(shift.estimate.mean) < SMALLEST_SHIFT:
        finding += f", which is under the {100 * SMALLEST_SHIFT:g} that count."
    elif shift.estimate.n < 2:
        return Attention("not checked", f"{finding}, but one seed cannot tell that from chance.")
    else:
        finding += ", which is within the spread between seeds."
        finding += " More seeds may tell." * (shift.estimate.n < ENOUGH_SEEDS)
    if is_only_words or (count and kinds[0] in own):
        return Attention("unmoved", finding)
    return Attention("not checked", f"{finding} The conditions also differ by rules, which need no prompt.")

"""Whether an effect that people showed came out in the simulation."""

import math
from dataclasses import dataclass
from typing import Literal

from citysim_app.lab.experiment.study import Effect, Study
from citysim_app.lab.intervals import Estimate, number
from citysim_app.lab.report import page

Standing = Literal["replicated", "failed", "inconclusive", "not tested"]
LOOKS: dict[Standing, page.Verdict] = {
    "replicated": "good",
    "failed": "bad",
    "inconclusive": "warn",
    "not tested": "none",
}


def judge(found: Estimate, human: float) -> tuple[Standing, str]:
    """The standing of a simulated effect beside people's, and the reason for it."""
    if found.n < 2:
        return "not tested", "it takes two pairs of runs to make an interval"
    if found.low <= human <= found.high or math.isclose(found.mean, human, abs_tol=1e-12):
        if found.excludes_zero:
            return "replicated", "the interval holds people's effect, and excludes zero"
        return "inconclusive", "the interval holds both zero and people's effect"
    if not found.excludes_zero:
        return "failed", "no effect was found, and one as large as people's is ruled out"
    if not human:
        return "failed", "people showed no effect"
    if found.mean * human < 0:
        return "failed", "the effect goes the other way"
    size = "smaller" if abs(found.mean) < abs(human) else "larger"
    return "failed", f"the effect goes the same way, but is {size} than people's"


@dataclass(frozen=True)
class Replication:
    effect: Effect
    human: Estimate  # with an interval if both of people's results have one

    @property
    def standing(self) -> Standing:
        return judge(self.effect.estimate, self.human.mean)[0]

    @property
    def reason(self) -> str:
        found, human = self.effect.estimate, self.human
        standing, reason = judge(found, human.mean)
        overlaps = standing == "failed" and found.low <= human.high and human.low <= found.high
        return reason + ", though people's own interval overlaps it" * overlaps

    @property
    def text(self) -> str:
        return f"{self.effect.text} against {number(self.human.mean, signed=True)} in people"


def replications(study: Study) -> list[Replication]:
    """Of each comparison for both sides of which people's results were given, in rows of their own."""
    humans, found = {(one.condition, one.measure): one for one in study.design.humans}, []
    for effect in (one for one in study.effects if one.contrast.is_main):
        arms = effect.contrast.arm, effect.contrast.against
        treated, baseline = (humans.get((arm.condition, effect.measure)) for arm in arms)
        if treated and baseline and treated.row != baseline.row:
            gap = treated.value - baseline.value
            # Newcombe's interval, which takes the two groups of people as independent.
            below = math.hypot(treated.value - treated.low, baseline.high - baseline.value)
            above = math.hypot(treated.high - treated.value, baseline.value - baseline.low)
            found.append(Replication(effect, Estimate(gap, gap - below, gap + above, 1, math.nan)))
    return found

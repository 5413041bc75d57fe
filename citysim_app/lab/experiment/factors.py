"""A sweep's effects taken together: each on average over the other factors, and how they depend on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from citysim_app.lab import intervals
from citysim_app.lab.experiment.study import Contrast, Study
from citysim_app.lab.experiment.sweep import MODEL, Level
from citysim_app.lab.intervals import Estimate

# A level, and the first of its factor.
Change = tuple[Level, Level]


@dataclass(frozen=True)
class FactorEffect:
    measure: str
    change: Change
    estimate: Estimate
    # For an interaction: the estimate is the effect at the one level less the effect at the other.
    moderator: Change | None = None


def changes(study: Study) -> dict[Change, list[Contrast]]:
    """Those of the model and of the prompt file go last."""
    found: dict[Change, list[Contrast]] = {}
    for contrast in study.contrasts:
        if contrast.is_main and contrast.varied:
            found.setdefault(contrast.varied, []).append(contrast)
    return dict(
        sorted(found.items(), key=lambda pair: (pair[0][0].kind == MODEL, pair[0][0].kind == "prompts"))
    )


def of_method(study: Study) -> set[str]:
    """The factors that say how residents are simulated, and not what happens to them.

    The prompt file's wording is the manipulation itself if nothing else but the model varies.
    """
    levels = [level for level, _ in changes(study)]
    has_more = any(level.kind not in (MODEL, "prompts") for level in levels)
    return {level.factor for level in levels if level.kind in (MODEL, *["prompts"] * has_more)}


def averaged(study: Study, contrasts: Sequence[Contrast], measure: str) -> dict[int, float]:
    """By seed, for those that have every run, so that a seed stays the unit."""
    pairs = [(study.values(one.arm, measure), study.values(one.against, measure)) for one in contrasts]
    return {
        seed: sum(ours[seed] - theirs[seed] for ours, theirs in pairs) / len(pairs)
        for seed in study.design.seeds
        if all(seed in values for pair in pairs for values in pair)
    }


def effects(study: Study, measure: str) -> Iterator[FactorEffect]:
    """None unless two factors vary. An interaction is the same from either side, so each comes once."""
    found = changes(study)
    if len({level.factor for level, _ in found}) < 2:
        return
    for place, (change, contrasts) in enumerate(found.items()):
        yield FactorEffect(measure, change, intervals.estimate(averaged(study, contrasts, measure).values()))
        for moderator in (other for other in list(found)[place:] if other[0].factor != change[0].factor):
            at = [[one for one in contrasts if level in one.held] for level in moderator]
            difference = intervals.paired(*(averaged(study, some, measure) for some in at))
            yield FactorEffect(measure, change, difference, moderator)

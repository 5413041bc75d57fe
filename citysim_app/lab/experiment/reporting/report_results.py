"""The report's sections on what was found."""

import math

from markupsafe import Markup

from citysim_app.lab.experiment import factors
from citysim_app.lab.experiment.humans import Human
from citysim_app.lab.experiment.reporting.replication import LOOKS, Replication, replications
from citysim_app.lab.experiment.study import Arm, Effect, Study, versus
from citysim_app.lab.intervals import LEVEL, Estimate, number
from citysim_app.lab.report import page, plots
from citysim_app.world.core.clock import DAY, HOUR

MOST_PLOTTED = 24
WITH_INTERVAL = f"({LEVEL:.0%} interval)"


def verdict(effect: Effect) -> Markup:
    found = effect.estimate
    side = "higher" if found.mean > 0 else "lower"
    if found.n < 2:
        return page.badge("one pair only" if found.n else "not measured", "none")
    if found.low == found.high:
        return page.badge(f"always {side}", "good") if found.mean else page.badge("no difference", "none")
    if not found.excludes_zero:
        return page.badge("unclear", "none")
    return page.badge(f"perhaps {side}", "warn") if effect.p_holm >= 1 - LEVEL else page.badge(side, "good")


def _p(value: float) -> str:
    return "n/a" if math.isnan(value) else "<0.001" if value < 0.001 else f"{value:.3f}"


def _standing(replication: Replication) -> Markup:
    standing = replication.standing
    return page.badge("replication failed" if standing == "failed" else standing, LOOKS[standing])


def effect_table(study: Study, effects: list[Effect], *, holm: bool = False) -> Markup:
    """Where people's effect is known, the reading is of the replication."""
    rows, last, beside = [], "", {one.effect.text: one for one in replications(study)}
    has_people = any(effect.text in beside for effect in effects)
    for effect in effects:
        arms = effect.contrast.arm, effect.contrast.against
        title = page.strong(effect.measure) if effect.measure != last else ""
        means = " vs ".join(number(study.level(arm, effect.measure).mean) for arm in arms)
        figures = [means, effect.estimate.text(signed=True), *[_p(effect.p_holm)] * holm]
        replication = beside.get(effect.text)
        figures += [number(replication.human.mean, signed=True) if replication else ""] * has_people
        reading = _standing(replication) if replication else verdict(effect)
        rows.append([title, effect.contrast.name, *figures, reading])
        last = effect.measure
    figures = ["Means", f"Difference {WITH_INTERVAL}", *["p (Holm)"] * holm, *["In people"] * has_people]
    return page.table(["Measure", "Comparison", *figures, "Reading"], rows)


def level_table(study: Study, measures: list[str]) -> Markup:
    rows = []
    for measure in measures:
        for place, arm in enumerate(study.runs):
            level = study.level(arm, measure)
            rows.append(["" if place else page.strong(measure), arm.name, level, level.n])
    return page.table(["Measure", "Condition", f"Mean {WITH_INTERVAL}", "Runs"], rows)


def _mark(name: str, arm: Arm, estimate: Estimate, values: list[float]) -> plots.Mark:
    return plots.Mark(name, estimate, values, arm.number, hollow=arm.is_control)


def _over_time(study: Study, measure: str) -> Markup | None:
    series = {arm: points for arm in study.runs if len(points := study.series(arm, measure)) > 1}
    if not series:
        return None
    longest = max(max(points) for points in series.values())
    unit, size = (
        ("Days", DAY) if longest > 3 * DAY else ("Hours", HOUR) if longest > 2 * HOUR else ("Minutes", 1)
    )
    lines = [
        plots.Line(
            arm.name,
            [minute / size for minute in points],
            [point.mean for point in points.values()],
            # Bands for the controls too would hide the lines.
            [] if arm.is_control else [point.low for point in points.values()],
            [] if arm.is_control else [point.high for point in points.values()],
            arm.number,
            dashed=arm.is_control,
        )
        for arm, points in series.items()
    ]
    caption = f"Over time: the mean of the seeds, with its {LEVEL:.0%} interval."
    return plots.lines(lines, caption, x=f"{unit} since the start", y=measure)


def _one_measure(study: Study, measure: str) -> list[Markup]:
    levels = [
        _mark(arm.name, arm, study.level(arm, measure), list(study.values(arm, measure).values()))
        for arm in study.runs
    ]
    figures = [plots.intervals(levels, "At the end: mean and interval. Each tick is a run.", x=measure)]
    differences = [
        _mark(effect.contrast.name, effect.contrast.arm, effect.estimate, effect.differences)
        for effect in study.effects
        if effect.measure == measure and effect.estimate.n and not effect.contrast.is_of_the_model
    ]
    if differences:
        caption = "The effect: each tick is the difference between two runs with the same seed."
        figures.append(plots.intervals(differences, caption, x="Difference", reference=0))
    if over_time := _over_time(study, measure):
        figures = [over_time, page.joined(*figures)]
    about = study.measures[measure].about
    return [page.heading(measure), *([page.note(about)] if about else []), page.side_by_side(*figures)]


def outcomes(study: Study) -> list[Markup]:
    blocks = [block for measure in study.chosen[:MOST_PLOTTED] for block in _one_measure(study, measure)]
    if len(study.chosen) > MOST_PLOTTED:
        blocks.append(page.note(f"The first {MOST_PLOTTED} are plotted. Choose others with `outcomes`."))
    means = level_table(study, list(study.measures))
    blocks.append(page.folded("Every condition's means, as a table", means))
    if others := [one for one in study.effects if one.contrast.is_main and one.measure not in study.chosen]:
        caveat = page.note("These were not named as outcomes, and are not corrected for their number.")
        blocks.append(page.folded("Effects on the other measures", caveat, effect_table(study, others)))
    return blocks


def sweep(study: Study) -> list[Markup]:
    found = [one for measure in study.chosen[:MOST_PLOTTED] for one in factors.effects(study, measure)]
    averages = [
        [one.measure, versus(*one.change), one.estimate.text(signed=True)]
        for one in found
        if not one.moderator
    ]
    interactions = [
        [one.measure, versus(*one.change), versus(*one.moderator), one.estimate.text(signed=True)]
        for one in found
        if one.moderator
    ]
    if not found:
        return []
    return [
        page.heading("On average over the other factors"),
        page.table(["Measure", "Effect of", f"Difference {WITH_INTERVAL}"], averages),
        page.heading("Does one effect depend on another factor?"),
        page.table(["Measure", "Effect of", "Differs between", f"By {WITH_INTERVAL}"], interactions),
        page.note(
            "Each is worked out for every seed, and the interval is over the seeds. They are not corrected "
            "for their number."
        ),
    ]


def what_the_model_adds(study: Study) -> list[Markup]:
    effects = [one for one in study.effects if not one.contrast.is_main and one.measure in study.chosen]
    if not effects:
        return []
    return [
        page.paragraph(
            "An effect that is also there with no model comes from the town's rules and the scenario. "
            "These comparisons are not corrected for their number."
        ),
        effect_table(study, effects),
    ]


def _one_split(study: Study, measure: str, field: str, groups: dict[str, float]) -> Markup:
    """Effects, or means if there is only one condition."""
    contrasts, baseline = [one for one in study.contrasts if one.is_main], study.design.arms[0]
    marks, rows = [], []
    for group, size in groups.items():
        level = study.level(baseline, measure, (field, group))
        effects = [study.effect(contrast, measure, (field, group)) for contrast in contrasts]
        differences = [one.estimate.text(signed=True) for one in effects]
        rows.append([group, number(round(size, 0)), level, *differences])
        marks += [
            _mark(f"{group}: {name}" if len(effects) > 1 else group, arm, one.estimate, one.differences)
            for one in effects
            for arm in [one.contrast.arm]
            for name in [one.contrast.name if arm.levels else arm.name]
        ] or [_mark(group, baseline, level, [])]
    what = "Difference" + f" from {baseline.name}" * (not baseline.levels) if contrasts else "Mean"
    plot = plots.intervals(marks, f"{measure}, by {field}.", x=what, reference=0 if contrasts else None)
    table = page.table([field, "Residents", baseline.name, *(one.name for one in contrasts)], rows)
    return page.joined(plot, page.folded("As a table", table))


def subgroups(study: Study) -> list[Markup]:
    splits = [
        (measure, field, groups)
        for measure in study.chosen
        for field in dict.fromkeys([*study.design.subgroups, *study.measures[measure].group_series])
        if (groups := study.groups(measure, field))
    ]
    if not splits:
        lacking = (
            "No outcome is a mean over residents, so none can be split. subgroups.csv has those that are."
        )
        return [page.note(lacking)] if study.design.subgroups and not study.left_out else []
    return [
        page.paragraph(
            "These intervals are not corrected for their number. An effect in one group but not in "
            "another does not show that the groups differ."
        ),
        page.side_by_side(*(_one_split(study, *split) for split in splits[:MOST_PLOTTED])),
        *([page.note("subgroups.csv has the rest.")] if len(splits) > MOST_PLOTTED else []),
    ]


def _agreement(simulated: Estimate, human: Human) -> Markup:
    if simulated.n < 2:
        return page.badge("no interval", "none")
    low, high = (human.value,) * 2 if math.isnan(human.low) else (human.low, human.high)
    if simulated.low > high or simulated.high < low:
        return page.badge("too high" if simulated.low > high else "too low", "bad")
    return page.badge("overlap", "good")


def against_people(study: Study) -> list[Markup]:
    arms = {arm.condition: arm for arm in study.runs if not arm.is_control}
    humans = {(human.condition, human.measure): human for human in study.design.humans}
    levels, marks = [], dict[str, list[plots.Mark]]()
    for human in humans.values():
        arm = arms[human.condition]
        ours = study.level(arm, human.measure)
        theirs = Estimate(human.value, human.low, human.high, 1, math.nan)
        gap = number(ours.mean - human.value, signed=True)
        levels.append([human.measure, arm.name, theirs, ours, gap, _agreement(ours, human)])
        marks.setdefault(human.measure, []).append(plots.Mark(f"{arm.name}: people", theirs, colour=7))
        marks[human.measure].append(_mark(f"{arm.name}: simulated", arm, ours, []))
    if not levels:
        return []
    effects = [
        [
            one.effect.measure,
            one.effect.contrast.name,
            one.human.text(signed=True),
            one.effect.estimate.text(signed=True),
            page.joined(page.badge(one.standing, LOOKS[one.standing]), f" {one.reason.capitalize()}."),
        ]
        for one in replications(study)
    ]
    sources = list(dict.fromkeys(human.source for human in humans.values() if human.source))
    header = ["Measure", "Comparison", "Effect in people", f"Simulated {WITH_INTERVAL}", "Replication"]
    figures = [
        plots.intervals(rows, f"{measure}, in people and simulated.", x=measure)
        for measure, rows in list(marks.items())[:MOST_PLOTTED]
    ]
    return [
        *([page.table(header, effects)] if effects else []),
        page.table(
            ["Measure", "Condition", "People", f"Simulated {WITH_INTERVAL}", "Gap", "Intervals"], levels
        ),
        page.side_by_side(*figures),
        page.note(
            "A wide interval overlaps nearly anything, and is no evidence of agreement. The human "
            "figures are those that the experimenter gave"
            + f", from: {'; '.join(sources)}" * bool(sources)
            + "."
        ),
    ]

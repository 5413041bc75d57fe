"""The checks behind the verdict that heads an experiment's report.

They are made anew from the copy for sharing, so they can tell nothing that it leaves out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from citysim_app.lab import intervals
from citysim_app.lab.experiment import factors
from citysim_app.lab.experiment.reporting import attending, sources
from citysim_app.lab.experiment.reporting.replication import Replication, replications
from citysim_app.lab.experiment.study import Contrast, Study, versus
from citysim_app.lab.experiment.sweep import MODEL, WRITTEN
from citysim_app.lab.report import model_checks, verdict
from citysim_app.lab.report.verdict import Check

MOST_TOLD = 3
_BY_URGENCY = "failed", "inconclusive", "replicated", "not tested"


def _some(sentences: Sequence[str]) -> str:
    more = [f"And {len(sentences) - MOST_TOLD} more."] * (len(sentences) > MOST_TOLD)
    return " ".join([*sentences[:MOST_TOLD], *more])


def _rests_on_the_model(study: Study) -> Check:
    name = "Did the model, or instinct fitted to it, make most of the choices?"
    if not (arms := [arm for arm in study.runs if arm.has_model]):
        fault = "no model took part, so they show only what the town's rules and the scenario's weights do"
        return Check(name, False, "No condition has a model.", fault)
    if study.decisions_left_out:
        return Check(name, None, attending.LEFT_OUT)
    chosen, shares = {measure.partition(": ")[0] for measure in study.chosen}, []
    for arm in arms:
        asked = sources.of_decisions(outcomes := study.runs[arm].values())
        counts = {kind: one.by_source for kind, one in asked.items() if kind in chosen}
        if not counts and asked:
            counts["the scenario's decisions"] = sum(
                (one.by_source for one in asked.values()), Counter[str]()
            )
        for kind, by_source in (counts or {"the town": sources.of_the_town(outcomes).by_source}).items():
            if total := by_source.total():
                told = f"in {arm.name}, habit made {by_source['habit']:,} of the {total:,} choices of {kind}"
                shares.append((by_source["habit"] / total, told))
    if not shares:
        return Check(name, None, "Nobody had a choice to make in these runs.")
    most, told = max(shares, key=lambda pair: pair[0])
    finding = f"At the most, {told}." if most else "Habit made none of the choices that the outcomes are of."
    return Check(name, most <= 0.5, finding, "they rest on habit more than on the model")


def _attends_to(study: Study, name: str, model: str, what: str, contrasts: list[Contrast]) -> Check:
    """A placebo is meant to move nothing, so one comparison that moves the model is enough."""
    found = [(contrast.name, attending.examine(study, contrast)) for contrast in contrasts]
    standings = Counter(one.standing for _, one in found)
    order = "unreached", "moved", "unmoved", "not checked"
    found.sort(key=lambda pair: order.index(pair[1].standing))
    finding = found[0][1].finding
    if len({one.finding for _, one in found}) > 1:
        finding = f"It moved in {standings['moved']} of {len(found)} comparisons. " * (
            standings["not checked"] < len(found)
        ) + _some([f"{comparison}: {one.finding}" for comparison, one in found])
    passed, fault = {
        "unreached": (False, f"{what} never reached a prompt"),
        "moved": (True, ""),
        "unmoved": (False, f"the answers of {model} did not clearly move with {what}"),
        "not checked": (None, ""),
    }[found[0][1].standing]
    return Check(name, passed, finding, fault)


def _attends(study: Study) -> Iterator[Check]:
    """One for each model and each thing that is manipulated."""
    groups, of_method = dict[tuple[str, str], list[Contrast]](), factors.of_method(study)
    for contrast in study.contrasts:
        arm, factor = contrast.arm, contrast.varied[0].factor if contrast.varied else WRITTEN
        if (
            contrast.is_main
            and arm.has_model
            and arm.model == contrast.against.model
            and factor not in of_method
        ):
            swept = [level.word for level in arm.levels if level.factor == MODEL]
            groups.setdefault(((*swept, arm.model.name)[0], factor), []).append(contrast)
    if not groups:
        finding = "No two conditions that differ in what happens have the same model."
        has_model = any(arm.has_model for arm in study.runs)
        yield Check(
            "Does the model attend to the manipulation?", None, finding if has_model else "There is no model."
        )
    for (model, factor), contrasts in groups.items():
        who = f"the model {model}" if len({key[0] for key in groups}) > 1 else "the model"
        what = "the manipulation" + f" of {factor}" * (factor != WRITTEN)
        yield _attends_to(study, f"Does {who} attend to {what}?", who, what, contrasts)


def _holds_across(study: Study, factor: str) -> Check:
    of_method, found = factors.of_method(study), dict[str, list[str]]()
    for change, contrasts in factors.changes(study).items():
        by_level: dict[str, list[Contrast]] = {}
        for contrast in contrasts if change[0].factor not in of_method else ():
            if contrast.arm.has_model:
                level = next(level for level in contrast.held if level.factor == factor)
                by_level.setdefault(level.word, []).append(contrast)
        for measure in study.chosen if len(by_level) > 1 else ():
            effects = {
                word: intervals.estimate(factors.averaged(study, some, measure).values())
                for word, some in by_level.items()
            }
            signs = {(one.low > 0) - (one.high < 0) for one in effects.values()}
            if signs != {0}:
                kind = "reversed" if {1, -1} <= signs else "partly" if 0 in signs else "kept"
                figures = "; ".join(f"{one.text(signed=True)} with {word}" for word, one in effects.items())
                found.setdefault(kind, []).append(f"{measure}, {versus(*change)}: {figures}.")
    name = f"Do effects keep their direction whichever {factor} is used?"
    for kind, passed, lead in (
        ("reversed", False, "No."),
        ("partly", None, "It cannot be told, since an effect is clear with only some."),
        ("kept", True, "Every effect that is clear with one is clear with all."),
    ):
        if kind in found:
            fault = f"an effect is reversed by another {factor}"
            return Check(name, passed, f"{lead} {_some(found[kind])}", fault)
    return Check(name, None, "There is no clear effect to compare.")


def _counted(found: Sequence[Replication]) -> Counter[str]:
    return Counter(one.standing for one in found)


def _replicates(study: Study) -> Check:
    name = "Do the effects that people showed replicate?"
    if study.lacks_humans and not replications(study):
        return Check(name, None, attending.LEFT_OUT)
    if not (found := sorted(replications(study), key=lambda one: _BY_URGENCY.index(one.standing))):
        return Check(
            name, None, "There are no human results for both sides of a comparison. Name a file in `human`."
        )
    counts = _counted(found)
    finding = _some([f"For {one.text}. {one.standing.capitalize()}: {one.reason}." for one in found])
    fault = (
        "the replication failed"
        if len(found) == 1
        else f"{counts['failed']} of {len(found)} replications failed"
    )
    passed = False if counts["failed"] else counts["replicated"] == len(found) or None
    return Check(name, passed, finding, fault)


def checks(study: Study) -> list[Check]:
    found = [_replicates(study), *_attends(study), _rests_on_the_model(study)]
    found += [check for probed in study.probed for check in model_checks.of(probed)]
    of_method = factors.of_method(study)
    if any(level.factor not in of_method for level, _ in factors.changes(study)):
        used = {level for arm in study.runs if arm.has_model for level in arm.levels}
        ways = Counter(level.factor for level in used if level.factor in of_method)
        found += [_holds_across(study, factor) for factor in study.design.factors if ways[factor] > 1]
    if len(study.design.seeds) == 1:
        finding = "One seed gives no interval. Raise `seeds`."
        found.append(Check("Can effects be told from luck?", False, finding, "they are of a single seed"))
    return found


def in_words(study: Study, found: Sequence[Check]) -> str:
    words, counts = [verdict.in_words(found)], _counted(replications(study))
    if (total := counts.total()) and not counts["failed"]:
        standings = [one for one in _BY_URGENCY if counts[one]]
        if total == 1:
            words.append(f"Against people's effect: {standings[0]}.")
        else:
            words.append(
                f"Against people's effects: {', '.join(f'{counts[one]} {one}' for one in standings)}."
            )
    lacks_figures = study.tests_left_out or study.lacks_humans
    if lacks_figures or any(attending.LEFT_OUT in check.finding for check in found):
        words.append(
            "This copy lacks figures that checks rest on, so the full report's verdict may be worse."
        )
    return " ".join(words)

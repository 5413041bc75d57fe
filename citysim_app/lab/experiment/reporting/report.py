"""An experiment's report, from its summary to what is needed to repeat it."""

from collections.abc import Sequence

from markupsafe import Markup

from citysim_app.lab.experiment.reporting import checklist, checks, report_methods, report_results, sources
from citysim_app.lab.experiment.study import Study
from citysim_app.lab.intervals import LEVEL
from citysim_app.lab.report import page, verdict
from citysim_app.lab.report.verdict import Check
from citysim_app.world.core.clock import DAY, HOUR

_LOOKS: dict[checklist.Standing, page.Verdict] = {
    "met": "good",
    "partly": "warn",
    "not met": "bad",
    "read them": "warn",
    "does not apply": "none",
}


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _length(minutes: int) -> str:
    parts = (minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")
    return " ".join(_counted(*part) for part in parts if part[0])


def _design(study: Study) -> str:
    design, own = study.design, [arm for arm in study.design.arms if not arm.is_control]
    sizes = sorted({outcome.residents for outcome in study.outcomes})
    lengths = sorted({outcome.last_tick - outcome.first_tick for outcome in study.outcomes})
    models = list(dict.fromkeys(arm.model.name for arm in own if arm.has_model))
    return (
        f"{_counted(len(own), 'condition')}, each on {_counted(len(design.seeds), 'seed')}, from "
        f"{design.start}. A run is {' to '.join(f'{size:,}' for size in sorted({sizes[0], sizes[-1]}))} "
        f"simulated residents for {' to '.join(map(_length, sorted({lengths[0], lengths[-1]})))}, "
        + (f"with the language model {' or '.join(models)}" if models else "with no language model")
        + ("; a control repeats it with none." if len(own) < len(design.arms) else ".")
        + " Means over residents use their survey weights." * any(one.weighted for one in study.outcomes)
    )


def _who_answered(study: Study) -> list[Markup]:
    rows = [
        [kind, arm.name, *(f"{count:,}" for count in (one.residents, one.by_source.total(), *counts))]
        for arm, runs in study.runs.items()
        if not arm.is_control
        for kind, one in sources.of_decisions(runs.values()).items()
        for counts in [[one.by_source[source] for source in sources.SOURCES]]
    ]
    header = [
        "Decision",
        "Condition",
        "Residents asked",
        "Answers",
        "By the model itself",
        "Instinct",
        "Habit",
    ]
    return [
        page.heading("Who answered"),
        *map(page.paragraph, sources.in_words(study)),
        *([page.table(header, sorted(rows, key=lambda row: row[0]))] if rows else []),
        page.note(
            "Instinct is a small policy fitted to the model's answers, so it adds no evidence about the "
            "model. Habit follows weights and routine alone."
        ),
    ]


def _warnings(study: Study) -> list[Markup]:
    warnings = list(dict.fromkeys(remark for outcome in study.outcomes for remark in outcome.remarks))
    recorded = {part for name in study.measures for part in (name, name.partition(": ")[0])}
    if lacking := ", ".join(name for name in study.design.outcomes if name not in recorded):
        advice = " in this copy." if study.left_out else ". Check the name, and when it is measured."
        warnings.append(f"There is no reading of {lacking}{advice}")
    if study.left_out:
        warnings.append(f"This is the copy for sharing. It leaves out {'; '.join(study.left_out)}.")
    elif any(outcome.secrets.fields or outcome.secrets.real_people for outcome in study.outcomes):
        warnings.append("This report can hold names and private fields. Send on bundle.zip, which has none.")
    return [page.callout(warning) for warning in warnings]


def summary(study: Study, found: Sequence[Check], points: Sequence[checklist.Point] = ()) -> list[Markup]:
    blocks = verdict.blocks(found, checks.in_words(study, found))
    blocks += [page.paragraph(page.strong(study.design.question))] if study.design.question else []
    blocks += [page.paragraph(_design(study)), *_warnings(study)]
    if effects := study.main_effects:
        blocks += [
            report_results.effect_table(study, effects, holm=True),
            page.note(
                f"Runs with the same seed are paired, and each interval is Student's {LEVEL:.0%} interval of "
                'their differences. "Perhaps": it excludes zero, but not after Holm\'s correction for '
                'the tests in this table. "Unclear" does not mean that there is no effect.'
            ),
        ]
    else:
        blocks.append(report_results.level_table(study, study.chosen))
    failed = [point.title[0].lower() + point.title[1:] for point in points if point.standing == "not met"]
    return [
        *blocks,
        *_who_answered(study),
        page.paragraph(
            "These are results about simulated residents. The intervals cover the luck of the seeds, and "
            "not the distance between this simulation and real people. ",
            page.joined(page.strong("Not met in the checklist: "), "; ".join(failed), ".") if failed else "",
        ),
    ]


def html(study: Study, found: Sequence[Check], points: list[checklist.Point]) -> str:
    checklist = [[one.title, page.badge(one.standing, _LOOKS[one.standing]), one.grounds] for one in points]
    return page.page(
        study.design.title,
        f"An experiment in CitySim {study.outcomes[0].versions['citysim']}",
        {
            "Summary": summary(study, found, points),
            "Conditions": report_methods.conditions(study),
            "Outcomes": report_results.outcomes(study),
            "The sweep": report_results.sweep(study),
            "Without the model": report_results.what_the_model_adds(study),
            "Subgroups": report_results.subgroups(study),
            "Beside people": report_results.against_people(study),
            "Who decided": report_methods.decisions(study),
            "In their words": report_methods.quotes(study),
            "Soundness": [page.table(["What was checked", "Judged", "From the runs"], checklist)],
            "Prompts": report_methods.prompts(study),
            "To repeat it": report_methods.repeating(study),
        },
    )

"""The part of a validation's report that sets each model beside real people."""

from markupsafe import Markup

from citysim_app.lab.experiment.reporting.replication import LOOKS
from citysim_app.lab.intervals import number
from citysim_app.lab.report import page, verdict
from citysim_app.lab.survey import checks, report
from citysim_app.lab.validation.people import PARTY, Trial


def in_words(trial: Trial) -> str:
    standings = ", ".join(f"{one.title.lower()} {one.judged[0]}" for one in trial.classics)
    own, uniform = (trial.survey.mean_distance(method, PARTY) or 0 for method in ("model", "uniform"))
    return (
        f"With {trial.model}: {standings}. Its distance from real voters' answers is {own:.2f}, and that of "
        f"a uniform guess {uniform:.2f}."
    )


def classics(trials: list[Trial]) -> list[Markup]:
    rows = [
        [
            *(
                one.title,
                trial.model,
                f"{one.control:.0%}",
                f"{one.treated:.0%}",
                one.effect.text(signed=True),
            ),
            *(number(one.human, signed=True), page.badge(one.judged[0], LOOKS[one.judged[0]]), one.judged[1]),
        ]
        for trial in trials
        for one in trial.classics
    ]
    return [
        page.paragraph(
            f"{trial.classics[0].effect.n} simulated adults answer both wordings of each question, one at a "
            "time. The interval covers the differences between them, and not the error of the model."
        )
        for trial in trials[:1]
    ] + [
        page.table(["Study", "Model", "Control", "Treated", "Effect (95%)", "People", "", "Why"], rows),
        page.folded(
            "Sources", page.bullets(dict.fromkeys(one.source for trial in trials for one in trial.classics))
        ),
    ] * bool(trials)


def survey(trials: list[Trial]) -> list[Markup]:
    if not trials:
        return []
    methods = [
        method for method in report.METHODS if trials[0].survey.mean_distance(method, PARTY) is not None
    ]
    rows = [
        [method, *(f"{one.survey.mean_distance(method, PARTY):.3f}" for one in trials)] for method in methods
    ]
    blocks = [
        page.paragraph(
            "Six questions of a 2020 survey of Americans by FiveThirtyEight and Ipsos. The respondents are "
            "made up, with the real ones' shares of each trait and answer in each party. The table has the "
            "mean distance from the real shares by party, from 0 to 1. The scoring was fitted on three of "
            "the questions: candidate, god and presidency."
        ),
        page.table(["Method", *(one.model for one in trials)], rows),
    ]
    for one in trials:
        found = checks.of(one.survey)
        blocks.append(
            page.folded(f"Checks of {one.model}", *verdict.blocks(found, checks.in_words(one.survey, found)))
        )
    return blocks

"""A validation's findings as one HTML page."""

import math
from statistics import fmean

from markupsafe import Markup

from citysim_app.engine import provenance
from citysim_app.lab import pool
from citysim_app.lab.intervals import number
from citysim_app.lab.report import page, plots
from citysim_app.lab.validation import conventions, report_gensim, report_people
from citysim_app.lab.validation.findings import Arm, Findings
from citysim_app.lab.validation.scale import FULL
from citysim_app.lab.validation.yardsticks import FAR_FACTOR, YARDSTICKS

BADGES: dict[str, page.Verdict] = {
    "in band": "good",
    "near": "good",
    "in band, far": "warn",
    "far": "warn",
    "missed": "bad",
}


def failures(found: Findings) -> list[str]:
    """The keys of the yardsticks that are missed, or far off, with the model on or off."""
    poor = "warn", "bad"
    return [key for key in YARDSTICKS if any(BADGES.get(arm.verdict(key)) in poor for arm in found.arms)]


def _measured(arm: Arm, key: str) -> str:
    """The mean over seeds, and their range."""
    values = arm.values(key)
    if not (known := [value for value in values if not math.isnan(value)]):
        return "none"
    low, high = number(min(known)), number(max(known))
    text = number(fmean(known)) + f" ({low} to {high})" * (low != high)
    return text + f", in {len(known)} of {len(values)} seeds" * (len(known) < len(values))


def _label(key: str) -> str:
    stick = YARDSTICKS[key]
    return stick.label + f", {stick.unit}" * bool(stick.unit)


def _summary(found: Findings) -> list[Markup]:
    blocks = []
    if found.scale != FULL:
        blocks.append(page.callout("A quick run only shows that the report works. Its figures mean nothing."))
    if len(found.arms) == 1:
        blocks.append(page.callout("No model took part. Name one with --model to see what it changes."))
    blocks += [page.callout(report_people.in_words(trial)) for trial in found.trials]
    counts = []
    for arm in found.arms:
        for origin in ("emergent", "calibrated"):
            marks = [BADGES.get(arm.verdict(key)) for key, one in YARDSTICKS.items() if one.origin == origin]
            tally = marks.count("good"), marks.count("warn"), marks.count("bad")
            counts.append([f"Model {arm.name}", origin, *tally])
    blocks += [
        page.paragraph(
            "A calibrated figure was in view when a constant or a starting condition was set, so meeting it "
            "validates nothing. Only the emergent ones are evidence."
        ),
        page.table(["Runs", "Figures", "In band or near", "Far from the real figure", "Missed"], counts),
    ]
    if failed := [_failure(found, key) for key in failures(found)]:
        blocks += [page.heading("Where it is unlike real towns"), page.bullets(failed)]
    return blocks


def _failure(found: Findings, key: str) -> Markup:
    stick = YARDSTICKS[key]
    ours = "; ".join(f"{_measured(arm, key)} with the model {arm.name}" for arm in found.arms)
    return page.joined(page.strong(_label(key)), f": {ours}. Real: {stick.real_text or stick.band_text}.")


def _row(found: Findings, key: str) -> list[object]:
    stick = YARDSTICKS[key]
    cells: list[object] = [_label(key), stick.origin, stick.real_text, stick.band_text]
    for arm in found.arms:
        verdict = arm.verdict(key)
        cells += [_measured(arm, key), page.badge(verdict, BADGES[verdict]) if verdict else ""]
    return cells


def _real_towns(found: Findings) -> list[Markup]:
    scale = found.scale
    header = ["Measure", "Kind", "Real", "Band"]
    header += [title for arm in found.arms for title in (f"Model {arm.name}", "")]
    sources = [[one.label, one.source, one.note] for one in YARDSTICKS.values()]
    return [
        page.paragraph(
            f"A town of {scale.residents:,} residents is left alone for {scale.days} days, for each of "
            f"{len(scale.seeds)} seeds. Time use is that of the first week, and the rest is measured at the "
            "end. Cells give the mean over seeds, and their range."
        ),
        page.table(header, [_row(found, key) for key in YARDSTICKS]),
        page.note(
            "Missed: at least one seed is outside the band, or has no figure. "
            f"Far: the mean is over {FAR_FACTOR:g} times above or below the real figure."
        ),
        page.folded("Sources and notes", page.table(["Measure", "Source", "Note"], sources)),
    ]


def _naming(found: Findings) -> list[Markup]:
    minorities, series, before = found.scale.minorities, [], []
    for arm in found.arms:
        converted = [[100 * games[size].converted for games in arm.games.values()] for size in minorities]
        mean = [fmean(by_seed) for by_seed in converted]
        low, high = [min(by_seed) for by_seed in converted], [max(by_seed) for by_seed in converted]
        series.append(plots.Line(f"Model {arm.name}", [100 * size for size in minorities], mean, low, high))
        agreed = fmean(game.agreement_before for games in arm.games.values() for game in games.values())
        before.append(f"{agreed:.0%} with the model {arm.name}")
    return [
        page.paragraph(
            "In the built-in naming game, pairs try to agree on one of two names. Then a minority insists "
            f"on the rarer one. Before that, the commoner name had {' and '.join(before)}. Under "
            f"{conventions.LEAST_AGREEMENT:.0%} there is no convention to overturn, and so no tipping point."
        ),
        plots.lines(
            series,
            "The others who end up with the minority's name: the mean over seeds, and their range.",
            x="Committed minority, %",
            y="Converted, %",
        ),
    ]


def _method(found: Findings) -> list[Markup]:
    blocks = [page.paragraph("With the model off, residents act on habit: routine and needs alone.")]
    if len(found.arms) > 1:
        arm = found.arms[-1]
        origin = "on the example world's first day" if found.instinct_is_the_examples else "in practice"
        blocks.append(
            page.paragraph(
                "With the model on, they act on an instinct that was fitted once to the model's answers: "
                f"{arm.town_instinct.answers:,} given {origin}, on {len(arm.town_instinct.policies)} kinds "
                f"of decision, for the town; {arm.naming_instinct.answers:,} for the naming game; and "
                f"{arm.rating_instinct.answers:,} for the recommender. The model is not called again, except "
                "in the timed rounds, so nobody in these runs deliberates on their own memories."
            )
        )
    model = {"Model": " ".join(filter(None, (found.model.name, found.model.source)))}
    model |= {"Model's SHA-256": found.model.sha256} if found.model.sha256 else {}
    machine = {"Cores": pool.cores(), "Time taken": f"{found.seconds / 60:.1f} minutes"}
    return [*blocks, page.facts({"Command": found.command} | model | provenance.versions() | machine)]


def html(found: Findings) -> str:
    return page.page(
        "CitySim beside real towns",
        f"Validation report. Model: {found.model.name}. Every figure of every run is in validation.csv.",
        {
            "Summary": _summary(found),
            "Real towns": _real_towns(found),
            "Three classic experiments": report_people.classics(found.trials),
            "A survey of voters": report_people.survey(found.trials),
            "A committed minority": _naming(found),
            "Fluctuation and accuracy": report_gensim.stability(found),
            "Time": report_gensim.time_taken(found),
            "Method": _method(found),
        },
    )

"""A survey's findings as one HTML page, and in a few lines."""

import math
from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from citysim_app.engine import provenance
from citysim_app.lab.intervals import Estimate, number
from citysim_app.lab.report import page, plots, verdict
from citysim_app.lab.report.verdict import Check
from citysim_app.lab.survey import checks, distances
from citysim_app.lab.survey.estimates import SMALLEST_GROUP, Cell
from citysim_app.lab.survey.findings import MEAN, Findings
from citysim_app.lab.survey.inference import Bounds
from citysim_app.surveys import calibration
from citysim_app.surveys.fieldwork import FORMS
from citysim_app.world.core import clock

MOST_QUOTES, MOST_PLOTTED = 12, 8
WEAK_LEAN = (
    "The model's overall lean on this question is too weak to believe, so the simulated shares were evened "
    "out. That they are near each other does not mean that opinion is split."
)
METHODS = {
    distances.CORRECTED: "The model's answers, corrected by the anchors.",
    distances.ANCHORS_ALONE: "Each group's shares among its own anchors, with no model.",
    distances.ANCHORS_FITTED: "A regression on the profile, fitted to the anchors, with no model.",
    distances.MODEL: "The model's answers, with no real ones.",
    distances.UNIFORM: "Every option alike.",
    distances.OVERALL: "The real shares of everyone, given to every group.",
    distances.REGRESSION: "A regression on the profile, fitted to four fifths of the real answers at a time.",
}


def who_answered(found: Findings) -> str:
    panel, work = found.panel, found.work
    people, own = int(panel.latest.sum()), int((work.by_the_model & panel.latest).sum())
    who = "residents" if panel.ticks else "people"
    words = f"{people:,} {who} were surveyed{' twice' * (len(panel.ticks) == 2)}. "
    profiles = int(panel.latest[work.asked].sum())
    if work.closed:
        words += f"{found.model.name} itself answered for {profiles:,} "
        words += "of them." if profiles == own else f"distinct profiles, which {own:,} of them have."
    if work.closed and own < people:
        words += f" Instinct, a fit to those answers, answered for the other {people - own:,}."
    for texts in list(work.open.values())[:1]:
        if (asked := len(texts) // max(len(panel.ticks), 1)) < people:
            words += f" Open questions were put to {asked:,} of them, drawn by lot."
    return " ".join(words.split())


def _is_evened_out(found: Findings, name: str) -> bool:
    return calibration.believed(found.work.closed[name].nats.mean(axis=0)) < 0.5


def lines(found: Findings) -> list[str]:
    """The shares of everyone, for a terminal."""
    told = []
    for name, (cell, *_) in found.cells.items():
        shares = cell.corrected.middle if cell.corrected else cell.simulated
        parts = [
            f"{label} {_form(label)(shares[at])}"
            + (f" (real {_form(label)(cell.real.middle[at])})" if cell.real else "")
            for at, label in enumerate(found.labels(name))
        ]
        evened = " (evened out: the model has no clear lean)" * (
            _is_evened_out(found, name) and not cell.corrected
        )
        told.append(
            f"{name}: {', '.join(parts[-1:] if found.asked.questions[name].range else parts)}{evened}"
        )
    moved = [one for one in found.changes if one.estimate.excludes_zero]
    return told + [
        f"Change in {one.question}, {one.option}: {one.estimate.text(signed=True)}" for one in moved
    ]


def _form(label: str) -> Callable[[float], str]:
    return number if label == MEAN else lambda share: f"{share:.0%}" if math.isfinite(share) else "n/a"


def _bounded(bounds: Bounds, at: int, label: str) -> str:
    middle, low, high = (_form(label)(float(part[at])) for part in bounds)
    return f"{middle} ({low} to {high})" if math.isfinite(bounds.low[at]) else middle


def _rows(cell: Cell, labels: list[str]) -> list[list[object]]:
    rows: list[list[object]] = [
        [
            cell.group,
            "simulated",
            f"{cell.people:,}",
            *(_form(label)(float(value)) for label, value in zip(labels, cell.simulated, strict=True)),
        ]
    ]
    for kind, count, bounds in (
        ("corrected", cell.anchors, cell.corrected),
        ("real", cell.answered, cell.real),
    ):
        if bounds:
            rows.append(
                ["", kind, f"{count:,}", *(_bounded(bounds, at, label) for at, label in enumerate(labels))]
            )
    return rows


def _question(found: Findings, name: str) -> list[Markup]:
    question, blocks = (
        found.asked.questions[name],
        [page.heading(name), page.paragraph(found.asked.questions[name].text)],
    )
    if texts := found.work.open.get(name):
        # Someone who was asked twice has both answers together.
        given = sorted(
            ((row, text) for row, text in texts.items() if text), key=lambda one: found.panel.ids[one[0]]
        )
        # Private fields may be repeated in someone's own words.
        if any(one.private and one.in_prompts for one in found.panel.fields):
            return [
                *blocks,
                page.note(f"{len(given):,} answers are in answers.csv. They may tell of private fields."),
            ]
        quotes = [page.quote(text, f"{found.panel.who(row)}, simulated") for row, text in given[:MOST_QUOTES]]
        return [
            *blocks,
            *quotes,
            page.note(f"{len(given):,} of {len(texts):,} gave an answer. All are in answers.csv."),
        ]
    cells, labels = found.cells[name], found.labels(name)
    bars = {"simulated": cells[0].simulated} | {
        kind: bounds.middle
        for kind, bounds in (("corrected", cells[0].corrected), ("real", cells[0].real))
        if bounds
    }
    if len(question.answers) <= MOST_PLOTTED:
        shares = {
            kind: dict(zip(question.answers, values.tolist(), strict=False)) for kind, values in bars.items()
        }
        blocks.append(plots.shares(shares, "Everyone's answers."))
    if _is_evened_out(found, name):
        blocks.append(page.note(WEAK_LEAN))
    for split in found.splits:
        rows = [row for cell in cells if cell.split == split.name for row in _rows(cell, labels)]
        table = page.table(["", "", "n", *labels], rows)
        blocks.append(table if split is found.splits[0] else page.folded(f"By {split.name}", table))
    if changes := [one for one in found.changes if one.question == name]:
        first, second = map(clock.date_text, found.panel.ticks)
        rows = [
            [one.option, number(one.before), number(one.after), one.estimate.text(signed=True)]
            for one in changes
        ]
        blocks.append(page.table(["", first, second, "Change within residents (95% interval)"], rows))
    return blocks


def _against_people(found: Findings) -> list[Markup]:
    if not found.distances:
        return []
    methods = [method for method in METHODS if found.mean_distance(method) is not None]
    means = [
        [split.name, *(f"{found.mean_distance(method, split.name) or 0:.3f}" for method in methods)]
        for split in found.splits
        if any(one.split == split.name for one in found.distances)
    ]
    by_place: dict[tuple[str, str, int], dict[str, str]] = {}
    for one in found.distances:
        by_place.setdefault((one.question, one.split, one.people), {})[one.method] = (
            f"{one.value:.2f} ({one.low:.2f} to {one.high:.2f})"
        )
    each = [[*place, *(cells.get(method, "") for method in methods)] for place, cells in by_place.items()]
    marks = [
        plots.Mark(
            method,
            Estimate(found.mean_distance(method) or 0, np.nan, np.nan, 1, np.nan),
            colour=int("model" in method),
        )
        for method in methods
    ]
    return [
        page.paragraph(
            "A distance is the share of answers that would have to change to give the real shares: 0 is the "
            "truth, and lower is better. It is the mean over a field's groups, by their size."
        ),
        plots.intervals(
            marks, "The mean over questions and subgroups.", x="Distance from real shares", reference=0
        ),
        page.table(["Groups by", *methods], means),
        page.folded(
            "Each question, with 95% intervals", page.table(["Question", "Groups by", "n", *methods], each)
        ),
        page.facts({method: METHODS[method] for method in methods}),
    ]


def _worth(found: Findings) -> list[Markup]:
    rows = [
        [name, len(one.anchors), checks.worth_in_words(one.worth)]
        for name, one in found.estimates.items()
        if len(one.anchors)
    ]
    return [
        page.table(["Question", "Anchors", "Further real respondents that the model was worth"], rows),
        page.note(
            "So many more real answers would have narrowed the intervals of everyone's shares as much. It is "
            "estimated from the anchors alone, and is none unless they clearly bear the model out."
        ),
    ] * bool(rows)


def _method(found: Findings) -> list[Markup]:
    panel, examples = found.panel, list[Markup]()
    for call in {
        call.question: call for call in reversed(found.work.calls) if call.form in (FORMS[0], "open")
    }.values():
        shown = panel.profile(call.row, call.question, to_show=True)
        examples.insert(0, page.code(call.prompt.replace(panel.profile(call.row, call.question), shown)))
    openings = map(page.code, dict.fromkeys(call.prefix for call in found.work.calls))
    model = found.model
    facts: dict[str, object] = {
        "In the profile": ", ".join(one.label for one in panel.fields if one.in_prompts) or "nothing",
        "Kept from respondents": ", ".join(panel.hidden) or "nothing",
        "Weights": "none" if np.ptp(panel.weights) == 0 else "the survey weights",
        "Model": " ".join(filter(None, (model.name, model.source))),
        "Model's SHA-256": model.sha256 or "unknown",
        "Seed": found.seed,
    }
    return [
        page.paragraph(
            "Each option's log-probability is taken with the options listed in both orders, and averaged. A "
            f"respondent's difference from the average is divided by {calibration.TEMPERATURE}; "
            "a lean that all "
            "share is shrunk unless it is strong. Both rules were fitted beforehand, "
            "on three questions of one American survey."
            + " This server gave choices, or only a few probabilities, so shares are coarser."
            * found.is_guessed
        ),
        page.paragraph(
            "Intervals are 95%. Simulated shares have none, "
            "since their error is the model's and not a sample's. "
            "Corrected ones are prediction-powered (PPI++). Groups of fewer than "
            f"{SMALLEST_GROUP} are left out. These are a model's answers: never report them as people's."
        ),
        page.facts(facts | provenance.versions()),
        page.folded("A prompt for each question, and their opening", *examples, *openings),
    ]


def summary(found: Findings, checked: list[Check]) -> list[Markup]:
    head, table = verdict.blocks(checked, checks.in_words(found, checked))
    notices = [page.bullets(found.panel.notices)] * bool(found.panel.notices)
    return [head, page.paragraph(who_answered(found)), *notices, table]


def html(found: Findings, checked: list[Check]) -> str:
    return page.page(
        found.asked.spec.title or "A simulated survey",
        f"Simulated answers of {found.panel.name}, by {found.model.name}. Every answer is in answers.csv.",
        {
            "Verdict": summary(found, checked),
            "Beside real people": _against_people(found),
            "What the model was worth": _worth(found),
            "Answers": [block for name in found.asked.questions for block in _question(found, name)],
            "Method": _method(found),
        },
    )

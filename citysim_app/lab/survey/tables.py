"""A survey as tidy tables."""

from collections.abc import Callable

import numpy as np

from citysim_app.lab.export.rows import Rows
from citysim_app.lab.survey.findings import Findings
from citysim_app.lab.survey.inference import Bounds
from citysim_app.surveys.fieldwork import FORMS

MODEL, INSTINCT, REAL, CORRECTED, NONE = "model", "instinct", "real", "corrected", "none"
DIGITS = 6


def _who(found: Findings) -> tuple[tuple[str, ...], list[tuple[int, ...]]]:
    """The columns that name a respondent, and each row's cells."""
    panel = found.panel
    if not panel.ticks:
        return ("row",), [(row,) for row in panel.ids]
    ticks = np.repeat(panel.ticks, len(panel) // len(panel.ticks)).tolist()
    return ("row", "resident", "tick"), list(zip(range(len(panel)), panel.ids, ticks, strict=True))


def _options(found: Findings, name: str) -> list[object]:
    """A scale's are numbers. As text, -2 would get the apostrophe that guards against formulas."""
    question, labels = found.asked.questions[name], found.labels(name)
    if question.kind == "choice":
        return [*labels]
    return [*(int(value) if value.is_integer() else value for value in question.values), labels[-1]]


def sources(found: Findings, name: str) -> list[str]:
    """By row."""
    anchors = found.estimates[name].anchors
    if not len(anchors):
        return np.where(found.work.by_the_model, MODEL, INSTINCT).tolist()
    return np.where(np.isin(np.arange(len(found.panel)), anchors), REAL, CORRECTED).tolist()


def answers(found: Findings) -> Rows:
    header, who = _who(found)
    yield *header, "question", "option", "probability", "source", "chosen", "uncorrected", "prompt"
    prompts = {
        (call.row, call.question): call.prompt for call in found.work.calls if call.form in (FORMS[0], "open")
    }
    alike, dice = found.panel.first_alike.tolist(), np.random.default_rng([found.seed, 2])
    for name, question in found.asked.questions.items():
        for row, text in found.work.open.get(name, {}).items():
            yield (
                *who[row],
                name,
                text,
                None,
                MODEL if text else NONE,
                int(bool(text)),
                None,
                prompts[row, name],
            )
        if not (one := found.estimates.get(name)):
            continue
        # Someone who is asked twice has the same luck both times, so that only a change of mind shows.
        luck = np.resize(dice.random(int(found.panel.latest.sum())), len(who))[:, None]
        chosen = (one.probabilities.cumsum(axis=1)[:, :-1] <= luck).sum(axis=1).tolist()
        shares, own = one.probabilities.round(DIGITS).tolist(), one.model.probabilities.round(DIGITS).tolist()
        options = _options(found, name)[: len(question.answers)]
        for row, source in enumerate(sources(found, name)):
            prompt = prompts.get((alike[row], name), "")
            for at, option in enumerate(options):
                yield (
                    *who[row],
                    name,
                    option,
                    shares[row][at],
                    source,
                    int(at == chosen[row]),
                    own[row][at],
                    prompt,
                )


def _three(bounds: Bounds | None, at: int) -> tuple[float | None, ...]:
    return tuple(
        None if bounds is None or np.isnan(bounds[part][at]) else round(float(bounds[part][at]), DIGITS)
        for part in range(3)
    )


def shares(found: Findings) -> Rows:
    yield (
        *("question", "field", "group", "option", "n", "simulated"),
        *(
            "anchors",
            "corrected",
            "corrected_low",
            "corrected_high",
            "real_n",
            "real",
            "real_low",
            "real_high",
        ),
    )
    for name, cells in found.cells.items():
        for cell in cells:
            for at, label in enumerate(_options(found, name)):
                yield (
                    *(
                        name,
                        cell.split,
                        cell.group,
                        label,
                        cell.people,
                        round(float(cell.simulated[at]), DIGITS),
                    ),
                    *(cell.anchors, *_three(cell.corrected, at), cell.answered, *_three(cell.real, at)),
                )


def distances(found: Findings) -> Rows:
    yield "question", "field", "method", "n", "distance", "low", "high"
    for one in found.distances:
        yield *one[:4], *(round(value, DIGITS) for value in one[4:])


def changes(found: Findings) -> Rows:
    yield "question", "option", "n", "before", "after", "change", "low", "high"
    for one in found.changes:
        change = one.estimate
        yield one.question, one.option, change.n, one.before, one.after, change.mean, change.low, change.high


def prompts(found: Findings) -> Rows:
    header, who = _who(found)
    yield *header, "question", "form", "prefix", "prompt", "answer"
    for call in found.work.calls:
        yield *who[call.row], *call[1:]


TABLES: dict[str, Callable[[Findings], Rows]] = {
    one.__name__: one for one in (answers, shares, distances, changes, prompts)
}

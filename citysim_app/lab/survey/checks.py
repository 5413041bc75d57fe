"""The checks behind the verdict that heads a survey's report."""

from collections.abc import Iterator, Mapping

import numpy as np

from citysim_app.lab import intervals
from citysim_app.lab.report import model_checks, verdict
from citysim_app.lab.report.verdict import Check
from citysim_app.lab.survey import distances
from citysim_app.lab.survey.findings import Findings
from citysim_app.surveys import calibration
from citysim_app.surveys.calibration import distance, softmax

# All in total variation.
MOST_MOVED_BY_ORDER, LEAST_SPREAD, MOST_MISSED_BY_INSTINCT, LEAST_CHANGE = 0.2, 0.04, 0.15, 0.02
LEAST_MIRRORED = 0.75
# Real shares may happen to be even, or alike in all groups. So near the truth, no baseline need be beaten.
CLOSE_ENOUGH = 0.05
MOST_NAMED = 6
OPEN_ANSWERS = "Open answers are not checked, and may have details that the model made up."


def _listed(figures: Mapping[str, float], form: str = ".0%") -> str:
    named = [f"{name} {value:{form}}" for name, value in sorted(figures.items(), key=lambda pair: -pair[1])]
    return ", ".join(named[:MOST_NAMED]) + ", ..." * (len(named) > MOST_NAMED)


def _some(names: list[str], of: int) -> str:
    if len(names) == 1:
        return f"the question {names[0]}"
    return "every question" if len(names) == of else f"{len(names)} of the {of} questions"


def _order(found: Findings) -> Iterator[Check]:
    moved = {
        name: float(distance(*softmax(answers.by_order).mean(axis=1)))
        for name, answers in found.work.closed.items()
        if len(answers.by_order) == 2
    }
    if moved:
        failed = [name for name, share in moved.items() if share > MOST_MOVED_BY_ORDER]
        yield Check(
            "Do the shares of these questions survive reordering?",
            not failed,
            f"With the options reversed, this share of the answers moved: {_listed(moved)}. Up to "
            f"{MOST_MOVED_BY_ORDER:.0%} passes. Results average both orders.",
            f"the order of the options sways {_some(failed or [''], len(moved))}",
        )


def _negation(found: Findings) -> Iterator[Check]:
    mirrored = {}
    for name, answers in found.work.closed.items():
        if len(answers.negated):
            plain, middle = (
                answers.by_order.mean(axis=0)[: len(answers.negated)],
                (answers.nats.shape[1] - 1) / 2,
            )
            sides = [np.sign(nats.argmax(axis=1) - middle) for nats in (plain, answers.negated)]
            mirrored[name] = float((sides[0] == -sides[1]).mean())
    if mirrored:
        failed = [name for name, share in mirrored.items() if share < LEAST_MIRRORED]
        yield Check(
            "Do your negated wordings get the opposite answer?",
            not failed,
            f"This share of a few respondents went to the other side: {_listed(mirrored)}. "
            f"{LEAST_MIRRORED:.0%} passes.",
            f"negating {_some(failed or [''], len(mirrored))} does not turn the answers round",
        )


def _spread(found: Findings) -> Iterator[Check]:
    if len(found.work.asked) > 1 and found.work.closed:
        own = {name: softmax(answers.by_order.mean(axis=0)) for name, answers in found.work.closed.items()}
        spread = {name: float(distance(shares, shares.mean(axis=0)).mean()) for name, shares in own.items()}
        # All may rightly give one answer.
        are_sure = all(shares.max(axis=1).mean() >= model_checks.LEAST_RIGHT for shares in own.values())
        yield Check(
            "Do these people's answers differ with their profiles?",
            True if max(spread.values()) >= LEAST_SPREAD else None if are_sure else False,
            f"A respondent's distance from the average respondent: {_listed(spread, '.2f')}. "
            f"{LEAST_SPREAD} on any question passes.",
            "its answers hardly differ between people",
        )


def _instinct(found: Findings) -> Iterator[Check]:
    work, missed = found.work, {}
    for name, answers in work.closed.items():
        if answers.left_out is not None:
            guessed = calibration.probabilities(answers.left_out, answers.nats.mean(axis=0))
            missed[name] = float(np.median(distance(guessed, answers.probabilities[work.asked])))
    if missed:
        unread = f" It had no room for {', '.join(work.unread)}." * bool(work.unread)
        yield Check(
            "Can instinct stand in for the model?",
            max(missed.values()) <= MOST_MISSED_BY_INSTINCT and not unread,
            "Its median distance from an answer of the model that it had not seen: "
            f"{_listed(missed, '.2f')}. "
            f"Up to {MOST_MISSED_BY_INSTINCT} passes.{unread} A larger sample helps.",
            "instinct, which answered for the rest, is a poor copy of the model",
        )


def _manipulation(found: Findings) -> Iterator[Check]:
    if not found.changes:
        return
    panel, half = found.panel, len(found.panel) // 2
    reached = sum(
        any(panel.profile(row, name) != panel.profile(row + half, name) for name in found.work.closed)
        for row in range(half)
    )
    corrected = intervals.holm([one.estimate.p for one in found.changes])
    clear = [
        one
        for one, p in zip(found.changes, corrected, strict=True)
        if abs(one.estimate.mean) >= LEAST_CHANGE and (p < 0.05 or (np.isnan(p) and one.estimate.n > 1))
    ]
    moved = ", ".join(dict.fromkeys(one.question for one in clear)) or "none"
    yield Check(
        "Does the model attend to what happened in between?",
        bool(clear),
        f"It changed what {reached} of {half} residents were reminded of. Answers that clearly moved: "
        f"{moved}.",
        "the answers did not clearly move between the two times"
        if reached
        else "nothing new reached a prompt",
    )


def _against_people(found: Findings) -> Iterator[Check]:
    if (own := found.mean_distance(distances.MODEL)) is None:
        yield Check("Is it close to real people?", None, "No question has a `column` of real answers.")
        return
    for method, name, fault in (
        (
            distances.UNIFORM,
            "guessing uniformly",
            "the model is no closer to real people than a uniform guess",
        ),
        (distances.OVERALL, "the overall shares", "knowing only the overall shares would be closer"),
    ):
        other = found.mean_distance(method) or 0
        # With no subgroups, the overall shares are the truth itself.
        if method == distances.UNIFORM or len(found.splits) > 1:
            finding = f"Its mean distance from the real shares is {own:.3f}, against {other:.3f}."
            finding += f" Within {CLOSE_ENOUGH} passes in any case." * (other <= own <= CLOSE_ENOUGH)
            yield Check(
                f"Is the model alone closer to real people than {name}?",
                own < other or own <= CLOSE_ENOUGH,
                finding,
                fault,
            )


def of(found: Findings) -> list[Check]:
    own = _against_people, _manipulation, _spread, _order, _negation, _instinct
    checks = [check for some in own for check in some(found)]
    if found.work.open:
        checks.append(Check("Are open answers true to the profile?", None, OPEN_ANSWERS))
    return model_checks.of(found.probed) + checks


def worth_in_words(worth: float) -> str:
    return f"about {worth:.0f}" if worth >= 0.5 else "none"


def in_words(found: Findings, checks: list[Check]) -> str:
    words = verdict.in_words(checks) + f" {OPEN_ANSWERS}" * bool(found.work.open)
    if not (anchored := [one for one in found.estimates.values() if len(one.anchors)]):
        return words + " Nothing here was compared with real people." * (not found.panel.real)
    worth = round(float(np.mean([one.worth for one in anchored])))
    gain = (
        f"about {worth} more real {'respondent' if worth == 1 else 'respondents'}"
        if worth
        else "no real respondents"
    )
    return " ".join(
        [
            f"The corrected shares rest on {found.anchor:,} real answers. "
            "If those people are a random sample, "
            "the intervals hold however poor the model is.",
            f"The model was worth {gain}{' a question, on average' * (len(anchored) > 1 and worth > 0)}.",
            *["Questions with no real answers are uncorrected."] * (len(anchored) < len(found.estimates)),
            words.replace("Do not trust these results", "Do not trust the model alone"),
        ]
    )

"""What heads a report: how far its results can be believed, and each check behind that."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from citysim_app.lab.report import page

_BADGES: dict[bool | None, page.Verdict] = {True: "good", False: "bad", None: "none"}


@dataclass(frozen=True)
class Check:
    name: str  # what was checked, as a question
    passed: bool | None  # None if it could not be made
    finding: str  # in plain sentences, with its figures
    fault: str = ""  # ends "Do not trust these results: ..."

    @property
    def outcome(self) -> str:
        return {True: "passed", False: "failed", None: "not checked"}[self.passed]


def in_words(checks: Sequence[Check]) -> str:
    if faults := [check.fault for check in checks if check.passed is False]:
        return f"Do not trust these results: {'; '.join(dict.fromkeys(faults))}."
    if not (passed := sum(check.passed is True for check in checks)):
        return "Nothing could be checked, so there is no ground to trust these results."
    left = f", and {len(checks) - passed} could not be made" * (passed < len(checks))
    return f"No check failed: {passed} passed{left}. They show only what each one asks."


def blocks(checks: Sequence[Check], verdict: str = "") -> list[Markup]:
    rows = [[check.name, page.badge(check.outcome, _BADGES[check.passed]), check.finding] for check in checks]
    return [page.callout(page.strong(verdict or in_words(checks))), page.table(["Check", "", "Found"], rows)]

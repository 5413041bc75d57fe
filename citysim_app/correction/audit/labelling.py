"""Labels, made by rule, on the model's answers behind findings."""

from collections.abc import Iterable

from citysim_app.correction.audit.auditor import WRITING_MINUTES, wrote
from citysim_app.correction.audit.findings import Finding
from citysim_app.engine.city import City
from citysim_app.minds.prompts.labels import WORST_SCORE, Call, Label


def rule_labels(city: City, findings: Iterable[Finding]) -> list[Label]:
    """Findings with no answer behind them, such as a choice of habit or a user's words, give none."""
    labels = {
        call.key: call.labelled(WORST_SCORE + (not finding.hard), by="rule", judge=finding.kind.value)
        for finding in sorted(findings, key=lambda finding: finding.hard)
        if (call := call_behind(city, finding))
    }
    return list(labels.values())


def call_behind(city: City, finding: Finding) -> Call | None:
    if finding.words:
        calls = city.answers.calls(first_tick=finding.tick - WRITING_MINUTES, last_tick=finding.tick)
        return next((call for call in reversed(calls) if wrote(call.answer, finding.words)), None)
    # Whoever is stuck is not to blame for it.
    if finding.resident is None or finding.decision_tick is None or finding.hard:
        return None
    calls = city.answers.calls(
        first_tick=finding.decision_tick - WRITING_MINUTES,
        last_tick=finding.decision_tick,
        resident=finding.resident,
    )
    for decision in city.why(finding.resident, until_tick=finding.decision_tick, count=3):
        is_that_choice = decision.kind == "next_activity" and decision.tick == finding.decision_tick
        if is_that_choice and not decision.overruled:
            # The model is at fault only if what was done was its own first choice.
            theirs = [call for call in calls if decision.prompt.endswith(call.prompt)]
            return next((call for call in reversed(theirs) if decision.choice.startswith(call.answer)), None)
    return None

"""The command that finds errors, and the run that puts hard ones right."""

from argparse import Namespace
from collections.abc import Callable

from citysim_app.cli.common.output import Report, attributes, position
from citysim_app.cli.common.progress import Progress
from citysim_app.correction import audit as auditing
from citysim_app.correction.audit import Finding
from citysim_app.correction.rollback import AutoFix, GaveUp
from citysim_app.engine.city import City
from citysim_app.engine.thinking import Thinking
from citysim_app.world.core import clock

GAVE_UP = 1


def finding_data(finding: Finding) -> dict[str, object]:
    facts = attributes(finding, "tick", "resident", "text", "hard", "rewind_tick", "decision_tick")
    return facts | {"kind": finding.kind.value, "words": finding.words.text if finding.words else None}


def _line(finding: Finding) -> str:
    kind = finding.kind.label + " (hard)" * finding.hard
    return f"Tick {finding.tick}, {clock.date_text(finding.tick)}. {kind}: {finding.text}"


def audit(options: Namespace) -> Report:
    with City.open(options.world, read_only=not options.label) as city:
        found = auditing.audit(city, since=options.since)
        labels = city.answers.add_labels(auditing.rule_labels(city, found.findings)) if options.label else []
    covered = found.checked
    counts = {what: covered[what] for what in ("states", "activities", "decisions", "promises", "words")}
    lines = [
        *map(_line, found.findings),
        *(f"{n} earlier findings of the kind {kind} are left out." for kind, n in found.left_out.items()),
        f"Findings from tick {options.since} to {covered['last_tick']}: {len(found.findings)}. "
        f"Checked {', '.join(f'{what}: {count:,}' for what, count in counts.items())}.",
    ]
    if (stride := covered["journal_stride"]) > 1:
        lines.append(f"In a city this large, conduct is followed for one resident in {stride}.")
    if options.label:
        lines.append(f"New labels: {len(labels)}.")
    data = {
        "checked": sum(counts.values()),
        "findings": [finding_data(finding) for finding in found.findings],
        "covered": covered,
        "left_out": found.left_out,
        "labels": len(labels),
    }
    return Report(data, "\n".join(lines))


def run_fixing(
    city: City, minutes: int, minds: Thinking, progress: Progress, act: Callable[[], None]
) -> Report:
    """`act` plays the world's scenario."""
    fixer, gave_up = AutoFix(city, minds), None

    def should_go_on() -> bool:
        act()
        return progress.should_go_on()

    try:
        fixer.run(minutes, should_go_on)
        act()
    except GaveUp as error:
        gave_up = str(error)
    report = position(city, "Stopped and saved" if progress.interrupted or gave_up else "Saved")
    repairs = [vars(repair) | {"error": finding_data(repair.error)} for repair in fixer.repairs]
    lines = [*(repair.text for repair in fixer.repairs), gave_up, report.text]
    data = report.data | {"repairs": repairs, "gave_up": gave_up}
    return Report(data, "\n".join(filter(None, lines)), GAVE_UP if gave_up else 0)

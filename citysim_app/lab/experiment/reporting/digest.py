"""An experiment's results in a few lines, for a terminal and the window."""

from collections.abc import Sequence
from dataclasses import dataclass

from citysim_app.lab.experiment.reporting import checks, sources
from citysim_app.lab.experiment.reporting.replication import replications
from citysim_app.lab.experiment.study import Study
from citysim_app.lab.intervals import LEVEL, number
from citysim_app.lab.report.verdict import Check


@dataclass(frozen=True)
class Digest:
    verdict: str
    sections: dict[str, list[str]]  # lines by their heading

    def __str__(self) -> str:
        lines = [self.verdict]
        for title, entries in self.sections.items():
            lines += [f"{title}:", *(f"  {entry}" for entry in entries)]
        return "\n".join(lines)


def digest(study: Study, found: Sequence[Check]) -> Digest:
    beside = {
        one.effect.text: f"; in people {number(one.human.mean, signed=True)}: {one.standing}"
        for one in replications(study)
    }
    effects = [effect.text + beside.get(effect.text, "") for effect in study.main_effects]
    sections = {
        f"Differences, with {LEVEL:.0%} intervals": effects,
        "Who answered": sources.in_words(study),
        "Checks": [f"{one.name} {one.outcome.capitalize()}. {one.finding}" for one in found],
    }
    return Digest(checks.in_words(study, found), {title: lines for title, lines in sections.items() if lines})

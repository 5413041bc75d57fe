"""How many residents were asked, and who gave their answers: the model itself, instinct or habit."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from citysim_app.lab.experiment.outcome import Outcome
from citysim_app.lab.experiment.study import Study

SOURCES = ("deliberate", "instinct", "habit")


@dataclass
class Answered:
    residents: int = 0  # each once a run
    by_source: Counter[str] = field(default_factory=Counter)

    @property
    def text(self) -> str:
        own, instinct, habit = (self.by_source[source] for source in SOURCES)
        return f"the model gave {own:,} itself, instinct {instinct:,} and habit {habit:,}"


def of_decisions(outcomes: Iterable[Outcome]) -> dict[str, Answered]:
    """The scenario's own, and its surveys."""
    found: dict[str, Answered] = {}
    for outcome in outcomes:
        for kind, counts in outcome.own_decisions.items():
            answered = found.setdefault(kind, Answered())
            answered.residents += outcome.residents_asked.get(kind, 0)
            answered.by_source.update(counts)
    return found


def of_the_town(outcomes: Iterable[Outcome]) -> Answered:
    """All free choices."""
    found = Answered()
    for outcome in outcomes:
        found.residents += outcome.residents
        found.by_source.update({source: outcome.free_choices[source] for source in SOURCES})
    return found


def in_words(study: Study) -> list[str]:
    """Over the runs that had a model, or over all if none had."""
    runs = {study.folders[arm, seed]: outcome for arm, seed, outcome in study.each_run() if arm.has_model}
    outcomes = list(runs.values()) or study.outcomes
    within = f"{len(outcomes):,} {'run' if len(outcomes) == 1 else 'runs'}" + " with a model" * bool(runs)
    town = of_the_town(outcomes)
    return [
        f"{kind} was put to {one.residents:,} residents in {within}. Of their {one.by_source.total():,} "
        f"answers, {one.text}."
        for kind, one in of_decisions(outcomes).items()
    ] or [f"Of the town's {town.by_source.total():,} free choices in {within}, {town.text}."]

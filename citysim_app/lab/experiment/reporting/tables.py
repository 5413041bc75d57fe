"""An experiment as tidy CSV files. They hold nothing that depends on where or when it ran."""

from collections.abc import Callable, Iterator

from citysim_app.lab.experiment.outcome import Outcome
from citysim_app.lab.experiment.study import Study
from citysim_app.lab.export import csv_text
from citysim_app.lab.export.rows import Rows

SOURCES = ("deliberate", "instinct", "habit")
_RUN = "condition", "model", "seed"


def _runs(study: Study) -> Iterator[tuple[tuple[str, str, int], Outcome]]:
    """Each with its cells under _RUN."""
    return (((arm.condition, arm.model.name, seed), outcome) for arm, seed, outcome in study.each_run())


def results(study: Study) -> Rows:
    yield *_RUN, "measure", "value"
    for run, outcome in _runs(study):
        for measure, reading in outcome.readings.items():
            yield *run, measure, reading.value


def effects(study: Study) -> Rows:
    yield (
        *("measure", "condition", "model", "baseline", "baseline_model"),
        *("effect", "low", "high", "pairs", "p", "p_holm"),
    )
    for effect in study.effects:
        arm, against, found = effect.contrast.arm, effect.contrast.against, effect.estimate
        yield (
            *(effect.measure, arm.condition, arm.model.name, against.condition, against.model.name),
            *(found.mean, found.low, found.high, found.n, found.p, effect.p_holm),
        )


def series(study: Study) -> Rows:
    yield *_RUN, "measure", "group", "tick", "value"
    for run, outcome in _runs(study):
        for measure, reading in outcome.readings.items():
            by_group = {"all": reading.series} | {
                f"{field}={group}": points
                for field, groups in reading.group_series.items()
                for group, points in groups.items()
            }
            for group, points in by_group.items():
                for minute, value in points:
                    yield *run, measure, group, outcome.first_tick + minute, value


def subgroups(study: Study) -> Rows:
    yield *_RUN, "measure", "field", "group", "residents", "value"
    for run, outcome in _runs(study):
        for measure, reading in outcome.readings.items():
            for field, groups in reading.groups.items():
                for group, (value, count) in groups.items():
                    if count != 0:
                        yield *run, measure, field, group, count, value


def runs(study: Study) -> Rows:
    yield *_RUN, "residents", "first_tick", "last_tick", *SOURCES, "model_calls", "state_hash", "folder"
    for arm, seed, outcome in study.each_run():
        yield (
            *(arm.condition, arm.model.name, seed, outcome.residents, outcome.first_tick, outcome.last_tick),
            *(outcome.free_choices[source] for source in SOURCES),
            *(outcome.model_calls, outcome.state_hash, study.folders[arm, seed]),
        )


def quotes(study: Study) -> Rows:
    yield *_RUN, "tick", "resident", "kind", "text"
    for run, outcome in _runs(study):
        for quote in outcome.quotes:
            yield *run, quote.tick, quote.resident, quote.kind, quote.text


def prefixes(study: Study) -> list[str]:
    """The openings that prompts share, in the order in which the report and prefixes.csv number them."""
    return list(dict.fromkeys(text for outcome in study.outcomes for text in outcome.prefixes))


def prompts(study: Study) -> Rows:
    numbers = {text: number for number, text in enumerate(prefixes(study), 1)}
    occasion = "tick", "resident", "purpose", "decision"
    yield *_RUN, *occasion, "prefix", "prompt", "neutral_prompt", "options", "answer"
    for run, outcome in _runs(study):
        for call in outcome.calls:
            prefix = numbers[outcome.prefixes[call.prefix]]
            texts = call.prompt, call.neutral_prompt, " | ".join(call.options), call.answer
            yield *run, call.tick, call.resident, call.purpose, call.decision, prefix, *texts


TABLES: dict[str, Callable[[Study], Rows]] = {
    "results.csv": results,
    "effects.csv": effects,
    "series.csv": series,
    "subgroups.csv": subgroups,
    "runs.csv": runs,
    "quotes.csv": quotes,
    "prompts.csv": prompts,
    "prefixes.csv": lambda study: iter([("prefix", "text"), *enumerate(prefixes(study), 1)]),
}


def as_csv(study: Study) -> dict[str, str]:
    return {name: csv_text(rows(study)) for name, rows in TABLES.items()}

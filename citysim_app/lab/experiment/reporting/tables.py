"""An experiment as tidy CSV files. They hold nothing that depends on where or when it ran."""

from collections.abc import Callable, Iterator

from citysim_app.lab.experiment import factors as swept
from citysim_app.lab.experiment.outcome import Outcome
from citysim_app.lab.experiment.reporting import replication
from citysim_app.lab.experiment.reporting.sources import SOURCES
from citysim_app.lab.experiment.study import Arm, Effect, Study
from citysim_app.lab.experiment.sweep import MODEL
from citysim_app.lab.export import csv_text
from citysim_app.lab.export.rows import Rows


def _arm_header(study: Study) -> tuple[str, ...]:
    return "condition", "model", *(factor for factor in study.design.factors if factor != MODEL)


def _arm(arm: Arm) -> tuple[object, ...]:
    swept_models = (level.label for level in arm.levels if level.factor == MODEL and not arm.is_control)
    levels = (level.label for level in arm.levels if level.factor != MODEL)
    return arm.condition, next(swept_models, arm.model.name), *levels


def _run_header(study: Study) -> tuple[str, ...]:
    return *_arm_header(study), "seed"


def _runs(study: Study) -> Iterator[tuple[tuple[object, ...], Outcome]]:
    """Each with its cells under that header."""
    return (((*_arm(arm), seed), outcome) for arm, seed, outcome in study.each_run())


def _effect_header(study: Study) -> tuple[str, ...]:
    compared = *["factor"] * bool(study.design.factors), "baseline", "baseline_model"
    return "measure", *_arm_header(study), *compared, "effect", "low", "high", "pairs"


def _effect(effect: Effect) -> tuple[object, ...]:
    contrast, found = effect.contrast, effect.estimate
    factor = [contrast.varied[0].factor if contrast.varied else None] * bool(contrast.arm.levels)
    compared = *_arm(contrast.arm), *factor, *_arm(contrast.against)[:2]
    return effect.measure, *compared, found.mean, found.low, found.high, found.n


def results(study: Study) -> Rows:
    yield *_run_header(study), "measure", "value"
    for run, outcome in _runs(study):
        for measure, reading in outcome.readings.items():
            yield *run, measure, reading.value


def effects(study: Study) -> Rows:
    yield *_effect_header(study), "p", "p_holm"
    for effect in study.effects:
        yield *_effect(effect), effect.estimate.p, effect.p_holm


def factors(study: Study) -> Rows:
    compared = "factor", "level", "baseline", "moderator", "moderator_level", "moderator_baseline"
    yield "measure", *compared, "effect", "low", "high", "pairs", "p"
    for effect in (one for measure in study.measures for one in swept.effects(study, measure)):
        changes = [
            (change[0].factor, change[0].label, change[1].label) if change else (None,) * 3
            for change in (effect.change, effect.moderator)
        ]
        found = effect.estimate
        yield effect.measure, *changes[0], *changes[1], found.mean, found.low, found.high, found.n, found.p


def replications(study: Study) -> Rows:
    yield *_effect_header(study), "human_effect", "replication"
    for one in replication.replications(study):
        yield *_effect(one.effect), one.human.mean, one.standing


def decisions(study: Study) -> Rows:
    yield *_run_header(study), "decision", "residents_asked", "answers", *SOURCES
    for run, outcome in _runs(study):
        for kind, counts in outcome.own_decisions.items():
            by_source = (counts[source] for source in SOURCES)
            yield *run, kind, outcome.residents_asked[kind], sum(counts.values()), *by_source


def series(study: Study) -> Rows:
    yield *_run_header(study), "measure", "group", "tick", "value"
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
    yield *_run_header(study), "measure", "field", "group", "residents", "value"
    for run, outcome in _runs(study):
        for measure, reading in outcome.readings.items():
            for field, groups in reading.groups.items():
                for group, (value, count) in groups.items():
                    if count != 0:
                        yield *run, measure, field, group, count, value


def runs(study: Study) -> Rows:
    yield (
        *_run_header(study),
        "residents",
        "first_tick",
        "last_tick",
        *SOURCES,
        "model_calls",
        "state_hash",
        "folder",
    )
    for arm, seed, outcome in study.each_run():
        yield (
            *(*_arm(arm), seed, outcome.residents, outcome.first_tick, outcome.last_tick),
            *(outcome.free_choices[source] for source in SOURCES),
            *(outcome.model_calls, outcome.state_hash, study.folders[arm, seed]),
        )


def quotes(study: Study) -> Rows:
    yield *_run_header(study), "tick", "resident", "kind", "text"
    for run, outcome in _runs(study):
        for quote in outcome.quotes:
            yield *run, quote.tick, quote.resident, quote.kind, quote.text


def prefixes(study: Study) -> list[str]:
    """The openings that prompts share, in the order in which the report and prefixes.csv number them."""
    return list(dict.fromkeys(text for outcome in study.outcomes for text in outcome.prefixes))


def prompts(study: Study) -> Rows:
    numbers = {text: number for number, text in enumerate(prefixes(study), 1)}
    occasion = "tick", "resident", "purpose", "decision"
    yield *_run_header(study), *occasion, "prefix", "prompt", "neutral_prompt", "options", "answer"
    for run, outcome in _runs(study):
        for call in outcome.calls:
            prefix = numbers[outcome.prefixes[call.prefix]]
            texts = call.prompt, call.neutral_prompt, " | ".join(call.options), call.answer
            yield *run, call.tick, call.resident, call.purpose, call.decision, prefix, *texts


TABLES: dict[str, Callable[[Study], Rows]] = {
    "results.csv": results,
    "effects.csv": effects,
    "factors.csv": factors,
    "replications.csv": replications,
    "decisions.csv": decisions,
    "series.csv": series,
    "subgroups.csv": subgroups,
    "runs.csv": runs,
    "quotes.csv": quotes,
    "prompts.csv": prompts,
    "prefixes.csv": lambda study: iter([("prefix", "text"), *enumerate(prefixes(study), 1)]),
}


def as_csv(study: Study) -> dict[str, str]:
    return {name: csv_text(rows(study)) for name, rows in TABLES.items()}

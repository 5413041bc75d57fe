"""The report's sections on how the runs went, and how to repeat them."""

from collections import Counter

from markupsafe import Markup

from citysim_app.engine import provenance
from citysim_app.lab.experiment.outcome import Call
from citysim_app.lab.experiment.reporting import tables
from citysim_app.lab.experiment.reporting.sources import SOURCES
from citysim_app.lab.experiment.study import Arm, Study
from citysim_app.lab.report import page, plots
from citysim_app.world.core import clock

QUOTES_A_CONDITION = 6
# A browser opens a few megabytes of text at once; prompts.csv has no limit.
MOST_PROMPT_CHARACTERS = 4_000_000


def conditions(study: Study) -> list[Markup]:
    rows, changes = [], study.design.changes
    for arm in study.design.arms:
        if not arm.is_control:
            name = page.joined(
                page.strong(arm.condition), " (baseline)" * (arm.number == 0 and not arm.levels)
            )
            rows.append([name, arm.model.name, page.lines(changes[arm.condition] or ["nothing"])])
    how = (
        "Each level of a factor is compared with that factor's first, while the other factors stay the same."
    )
    return [
        page.table(["Condition", "Model", "What it sets"], rows),
        *[page.note(how)] * bool(study.design.factors),
    ]


def _summed(counts: list[dict[str, int]]) -> dict[str, float]:
    return {source: sum(one.get(source, 0) for one in counts) for source in SOURCES}


def _shares(counts: dict[str, float]) -> list[str]:
    total = sum(counts.values())
    return [f"{total:,.0f}", *(f"{counts[source] / total:.1%}" if total else "n/a" for source in SOURCES)]


def decisions(study: Study) -> list[Markup]:
    runs = {arm.name: list(seeds.values()) for arm, seeds in study.runs.items()}
    free = {name: _summed([run.free_choices for run in of_arm]) for name, of_arm in runs.items()}
    kinds = list(dict.fromkeys(kind for outcome in study.outcomes for kind in outcome.own_decisions))
    own = {
        name: _summed([counts for run in of_arm for counts in run.own_decisions.values()])
        for name, of_arm in runs.items()
    }
    rows = []
    for name, of_arm in runs.items():
        rows.append([page.strong(name), "free choices", *_shares(free[name])])
        for kind in kinds:
            rows.append(["", kind, *_shares(_summed([run.own_decisions.get(kind, {}) for run in of_arm]))])
        rows.append(["", "all, with sleep and shifts", *_shares(_summed([run.decisions for run in of_arm]))])
    agreement: dict[str, Counter[str]] = {}
    for outcome in study.outcomes:
        for kind, (answers, instinct, average) in outcome.agreement.items():
            agreement.setdefault(kind, Counter()).update(
                answers=answers, instinct=round(answers * instinct), average=round(answers * average)
            )
    checks = [
        [kind, f"{total:,}", f"{counts['instinct'] / total:.0%}", f"{counts['average'] / total:.0%}"]
        for kind, counts in sorted(agreement.items(), key=lambda pair: -pair[1]["answers"])
        if (total := counts["answers"])
    ]
    blocks = [
        page.paragraph(
            *(page.strong("Deliberate"), ": the model weighed the options for that resident. "),
            *(page.strong("Instinct"), ": a small policy, fitted to the model's answers, did. "),
            *(page.strong("Habit"), ": routine and needs alone."),
        ),
        plots.shares(free, "All free choices in the town by source, over all seeds."),
        *([plots.shares(own, "Only the scenario's own decisions and surveys.")] if kinds else []),
        page.folded(
            "By kind of decision",
            page.table(["Condition", "Decisions", "Count", *map(str.capitalize, SOURCES)], rows),
        ),
    ]
    if checks:
        header = ["Decision", "Fresh answers", "Instinct had the same first choice", "The town's average had"]
        blocks.append(page.folded("How well instinct stands in for the model", page.table(header, checks)))
    return blocks


def _sample(study: Study, arm: Arm) -> list[Markup]:
    said = [(seed, quote) for seed, outcome in study.runs[arm].items() for quote in outcome.quotes]
    count = min(QUOTES_A_CONDITION, len(said))
    sample = [said[(2 * place + 1) * len(said) // (2 * count)] for place in range(count)]
    return [
        page.quote(quote.text, f"{quote.name} {quote.kind}; seed {seed}, {clock.date_text(quote.tick)}")
        for seed, quote in sample
    ]


def quotes(study: Study) -> list[Markup]:
    samples = {arm: _sample(study, arm) for arm in study.runs}
    columns = [page.joined(page.heading(arm.name), *sample) for arm, sample in samples.items() if sample]
    total = sum(len(outcome.quotes) for outcome in study.outcomes)
    how = f"The model's words, unedited: taken at even steps through the {total:,} in quotes.csv, not chosen."
    if not columns and not study.left_out and any(arm.has_model for arm in study.runs):
        return [page.note("No resident thought or spoke in the model's words in these runs.")]
    return [page.note(how), page.side_by_side(*columns)] if columns else []


def _as_asked(call: Call) -> str:
    return call.prompt + (f" [{' | '.join(call.options)}]" if call.options else "")


def prompts(study: Study) -> list[Markup]:
    openings = tables.prefixes(study)
    by_use: dict[tuple[str, str], Counter[str]] = {}
    for outcome in study.outcomes:
        for call in outcome.calls:
            key = call.purpose, outcome.prefixes[call.prefix]
            by_use.setdefault(key, Counter())[_as_asked(call)] += 1
    if not by_use:
        # In a copy for sharing, they may be all that is left.
        return [page.folded(f"Opening {n}", page.code(text)) for n, text in enumerate(openings, 1)]
    size = sum(len(text) for texts in by_use.values() for text in texts)
    share = min(MOST_PROMPT_CHARACTERS / max(size, 1), 1)
    cut = f"Only the first {share:.0%} of each kind fit here"
    blocks = [
        page.paragraph(
            "Each prompt is a shared opening and then its own text. Options in [brackets] were scored as its "
            "continuations. ",
            "Every distinct prompt is here" if share == 1 else cut,
            "; prompts.csv has every call, with its run and its answer.",
        )
    ]
    for (purpose, opening), texts in sorted(by_use.items(), key=lambda pair: pair[0][0]):
        title = f"{purpose.capitalize()}, opening {openings.index(opening) + 1}: "
        title += f"{len(texts):,} distinct, asked {texts.total():,} times"
        lead = [page.note("Opening"), page.code(opening), page.note("Followed by one of")] if opening else []
        shown = list(texts)[: max(int(len(texts) * share), 1)]
        blocks.append(page.folded(title, *lead, page.code("\n\n".join(shown))))
    return blocks


def repeating(study: Study) -> list[Markup]:
    design = study.design
    with_model = [arm for arm in design.arms if arm.has_model]
    versions = [", ".join(map(" ".join, outcome.versions.items())) for outcome in study.outcomes]
    facts: dict[str, object] = {
        "Command": page.code(design.command),
        "Seeds": ", ".join(map(str, design.seeds)),
        "Versions": page.lines(dict.fromkeys(versions)),
    }
    roles = [("Model", arm.model) for arm in with_model] + [
        ("Voice", arm.voice) for arm in with_model if arm.voice
    ]
    for role, model in dict.fromkeys(roles):
        weights = f"SHA-256 {model.sha256}" if model.sha256 else "Its weights cannot be checked."
        label = f"{role} {model.name}"
        label += f" ({len(facts)})" if label in facts else ""
        facts[label] = page.lines([model.source, weights])
    settings = {}
    for condition in (arm.condition for arm in with_model):
        budget = ", ".join(f"{task} {count}" for task, count in design.budgets[condition].items())
        sampling = provenance.sampling(design.prompts[condition])
        settings[condition] = sampling | {"Model's tasks a game hour": budget}
    for name in next(iter(settings.values()), {}):
        by_condition = {condition: values[name] for condition, values in settings.items()}
        shared = set(by_condition.values())
        facts[name] = page.lines(shared if len(shared) == 1 else map(": ".join, by_condition.items()))
    facts["Files, by SHA-256"] = page.lines(f"{name}: {digest}" for name, digest in design.inputs)
    seconds = sum(outcome.seconds for outcome in study.outcomes)
    facts["Time"] = f"{seconds:,.0f} s, summed over {len(study.outcomes):,} runs"
    return [
        page.paragraph(
            "With this code and these files, a run with no model ends in the very same state; runs.csv "
            "has each hash. "
            + "A model's arithmetic does not repeat exactly, so runs with one agree only statistically. "
            * bool(with_model)
        ),
        page.facts(facts),
        *(page.folded(name, page.code(text)) for name, text in design.documents.items()),
    ]

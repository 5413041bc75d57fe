"""What a scenario does at a tick: the effects of choices, then events, questions, its script and measures."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from citysim_app.scenarios import asking, assigning, effects, measuring
from citysim_app.scenarios.context import Context, Plan
from citysim_app.scenarios.formulas.expressions import Words
from citysim_app.scenarios.spec import Asking, Measure
from citysim_app.toml_files import Place
from citysim_app.world.commands.staging import Note
from citysim_app.world.core.arrays import first_occurrences
from citysim_app.world.state.checks import LONGEST_TEXT
from citysim_app.world.state.world import Source
from citysim_app.world.views import live_figures, staged
from citysim_app.world.views.population import Residents
from citysim_app.world.views.staged import Settled

Cue = tuple[Plan, Place, Callable[[], None]]
COMMONEST_NOTED = 5


def _note_answers(context: Context, name: str, entry: Asking) -> None:
    table, keys = Settled(context.world, name), tuple(entry.options)
    counts, sources = np.bincount(table.action, minlength=len(keys))[: len(keys)], table.by_source
    here = Residents(context.world, table.resident).present
    who, actions = table.resident[here].astype(np.int64), np.minimum(table.action[here], len(keys) - 1)
    first = first_occurrences(who)
    assigning.write(context, name, who[first], Words(actions[first], keys))
    by_habit = measuring.left_to_habit(context.world, name, who, table.source[here] == Source.HABIT)
    context.record(measuring.tallied(context.sheet, name, entry, who, Words(actions, keys)) + by_habit)
    commonest = [n for n in np.argsort(-counts, kind="stable")[:COMMONEST_NOTED] if counts[n]]
    taken = ", ".join(f"{keys[n].replace('_', ' '):.40} ({counts[n]:,})" for n in commonest)
    by_source = live_figures.by_source(sources)
    by = ", ".join(f"{source} {count:,}" for source, count in by_source.items() if count)
    context.do(Note(text=f"{name.replace('_', ' ').capitalize()}: {taken}. Decided by: {by}."[:LONGEST_TEXT]))


def _follow_up(context: Context, plan: Plan, name: str, entry: Asking) -> None:
    made = asking.chosen(context, name)
    for key, option in entry.options.items():
        choosers = made.residents[made.options == key]
        for number, effect in enumerate((option, *option.then)):
            effects.apply(context, effect, f"{name} {key} {number}", plan.start_tick, choosers)
    for number, effect in enumerate(entry.then):
        effects.apply(context, effect, f"{name} {number}", plan.start_tick, made.residents)


def _ask(context: Context, name: str, entry: Asking) -> None:
    if context.sheet.single(entry.condition):
        asking.ask(context, name, context.sheet.select(entry, name))


def _measure(context: Context, name: str, measure: Measure) -> None:
    context.record(measuring.measured(context.sheet, name, measure))


def before_the_script(context: Context, first_plan: int) -> Iterator[Cue]:
    world, plans = context.world, context.plans[first_plan:]
    askings = [(plan, name, entry) for plan in plans for name, entry in plan.spec.askings.items()]
    if names := staged.just_settled(world):
        settled = [(plan, name, entry) for plan, name, entry in askings if name in names]
        for plan, name, entry in settled:
            yield plan, plan.spec.place_of(name), partial(_note_answers, context, name, entry)
        for plan, name, entry in settled:
            yield plan, plan.spec.place_of(name), partial(_follow_up, context, plan, name, entry)
    for index, plan in enumerate(plans, first_plan):
        for number, event in enumerate(plan.spec.events):
            if event.is_due(world.tick, plan.start_tick):
                happen = partial(effects.apply, context, event, f"event {index} {number}", plan.start_tick)
                yield plan, ("events", number), happen
    for plan, name, entry in askings:
        if (entry.at or entry.every) and entry.is_due(world.tick, plan.start_tick):
            yield plan, plan.spec.place_of(name), partial(_ask, context, name, entry)


def after_the_script(context: Context, first_plan: int) -> Iterator[Cue]:
    for plan in context.plans[first_plan:]:
        for name, measure in plan.spec.measures.items():
            if measure.is_due(context.world.tick, plan.start_tick):
                yield plan, ("measures", name), partial(_measure, context, name, measure)

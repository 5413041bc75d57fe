"""Sets a scenario up in a world, and checks that all of it can be played there."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios import asking, assigning, effects, measuring, telling, timing
from citysim_app.scenarios.context import MOST_PLANS, PLANS, Context, StoredPlan
from citysim_app.scenarios.formula_columns import Sheet
from citysim_app.scenarios.formulas.columns import COLUMNS
from citysim_app.scenarios.spec import Effect, Measure, ProfileField, Role, Schedule, Selection, Spec
from citysim_app.toml_files import Origin, Place
from citysim_app.world.commands import Configure, SetField, SetPolicy
from citysim_app.world.commands.staging import DefineDecision, DefineVariable
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.events import lifecycle
from citysim_app.world.residents import fields
from citysim_app.world.staging import store
from citysim_app.world.views import staged
from citysim_app.world.views.population import Residents

ROLE = "role"
# A starting memory stays vivid enough to be recalled in decisions.
UNFORGETTABLE = 10


def _check_names(context: Context, spec: Spec, origin: Origin) -> None:
    """Formulas know all of these by their bare names."""
    world = context.world
    taken = dict.fromkeys([*COLUMNS, ROLE, assigning.OTHER, assigning.GROUP], "formulas")
    taken |= dict.fromkeys([*staged.variable_names(world), *staged.field_names(world)], "this world")
    for table in ("parameters", "store", "fields", "variables", "decisions", "surveys"):
        for name in getattr(spec, table):
            if name in taken:
                problem = f"the name {name} is taken, by {taken[name]}. Choose another."
                raise origin.error((table, name), problem)
            taken[name] = f"[{table}]"
    if clash := spec.measures.keys() & spec.askings.keys():
        raise origin.error(("measures", min(clash)), "a decision or survey has that name. Choose another.")


def _deal(context: Context, name: str, field: ProfileField) -> None:
    """In proportion, as nearly as their number allows."""
    world = context.world
    who = context.sheet.select(Selection(who=field.who), name)
    units, unit = np.unique(Residents(world).household[who] if field.households else who, return_inverse=True)
    rank = np.argsort(np.argsort(world.draw(f"scenario field {name}", units)))
    ends = np.cumsum(list(field.values.values()))
    places = np.searchsorted(ends / ends[-1], (rank + 0.5) / max(len(units), 1))
    values = np.array(list(field.values), object)[places[unit]].tolist()
    terms = {"private": field.private, "reach": field.reach, "label": field.label or ""}
    context.do(SetField(field=name, residents=who.tolist(), values=values, **terms))


def _cast(context: Context, name: str, role: Role) -> None:
    free = np.flatnonzero(fields.coded(context.world, ROLE)[0] == NOTHING)
    who = context.sheet.select(role, f"role {name}", free)
    # A role's name could give the study away, so no prompt holds it.
    context.do(SetField(field=ROLE, residents=who.tolist(), values=[name], reach="results"))
    for field, text in role.profile.items():
        context.do(SetField(field=field, residents=who.tolist(), values=[text], private=True))
    for text in role.memories:
        telling.remember(context, text, who, UNFORGETTABLE)
    if role.goal:
        telling.whisper(context, role.goal, who, goal=True)


def _declare(context: Context, spec: Spec, origin: Origin) -> None:
    for name, value in spec.store.items():
        context.keep(name, value)
    for name, value in spec.variables.items():
        with origin.at("variables", name):
            words, initial = (value, 0) if isinstance(value, list) else ((), value)
            context.do(DefineVariable(name=name, words=words, initial=initial))
    for name, entry in spec.askings.items():
        with origin.at(*spec.place_of(name)):
            context.do(DefineVariable(name=name, words=tuple(entry.options)))
    for _, effect in spec.effects():
        if effect.pair:
            assigning.declare(context, assigning.OTHER)
        if effect.group:
            assigning.declare(context, assigning.GROUP)


def begin(context: Context, stored: StoredPlan, spec: Spec, origin: Origin) -> None:
    _check_names(context, spec, origin)
    if len(context.plans) >= MOST_PLANS:
        raise CitySimError(f"A world holds at most {MOST_PLANS} scenarios. Rewind it, or make a new one.")
    context.keep(PLANS, [*store.get(context.world, PLANS, []), stored.model_dump()])
    if spec.town_thinks is not None:
        spared = spec.town_thinks
        context.keep(store.MODEL_KEPT, spared if isinstance(spared, list) else not spared)
    with origin.at("constants"):
        now = context.world.rules.constants.model_dump()
        changes = {name: value for name, value in spec.constants.items() if now.get(name) != value}
        if changes or spec.memory_mode or spec.talk_mode:
            context.do(Configure(memory_mode=spec.memory_mode, talk_mode=spec.talk_mode, constants=changes))
    for lever, value in spec.policies.items():
        with origin.at("policies", lever):
            context.do(SetPolicy(lever=lever, value=value))
    _declare(context, spec, origin)
    # Fields can depend on roles, or roles on fields; the file's order says which.
    for table in (table for table in stored.content if table in ("fields", "roles")):
        for name, entry in getattr(spec, table).items():
            with origin.at(table, name):
                _cast(context, name, entry) if isinstance(entry, Role) else _deal(context, name, entry)
    for name, entry in spec.askings.items():
        with origin.at(*spec.place_of(name)):
            context.do(DefineDecision(decision=asking.definition(context.sheet, name, entry)))
    _rehearse(context, spec, origin)


def _rehearse(context: Context, spec: Spec, origin: Origin) -> None:
    """Reads every formula and name once, so that a slip shows now and not hours into a run."""
    sheet = context.sheet
    for place, effect in spec.effects():
        _rehearse_effect(context, effect, origin, place)
    for name, entry in spec.askings.items():
        where = spec.place_of(name)
        chosen = _rehearse_choosing(sheet, entry, entry.condition, origin, where)
        for key, option in entry.options.items():
            with origin.at(*where, "options", key, "weight"):
                sheet.numbers(option.weight)
        with origin.at(*where, "by"):
            # With no time of its own, there is no telling yet whom it will be asked of.
            asked = np.isin(sheet.ids, chosen) & bool(entry.at or entry.every)
            for formula in entry.by:
                measuring.subgroups(sheet, formula, asked)
    for name, measure in spec.measures.items():
        with origin.at("measures", name):
            _rehearse_measure(sheet, name, measure)
            _check_schedule(measure, context.world.tick)


def _rehearse_measure(sheet: Sheet, name: str, measure: Measure) -> None:
    measuring.measured(sheet, name, measure)
    is_single = not all(values.ndim for values in measuring.values_of(sheet, name, measure).values())
    if is_single and (measure.by or measure.who != "true"):
        raise CitySimError(
            f"{measure.value!r} is one figure for the whole town, so `who` and `by` would do nothing. "
            "Give each resident's own value, such as savings in place of mean(savings)."
        )


def _check_schedule(schedule: Schedule, tick: int) -> None:
    if timing.tick_of(schedule.at or "0", tick) < tick:
        raise CitySimError(f"{schedule.at} is before the scenario begins. Choose a later time.")
    if schedule.until and not schedule.every:
        raise CitySimError("until says when repeats end. Add every.")


def _rehearse_choosing(sheet: Sheet, entry: Selection, condition: str, origin: Origin, place: Place) -> Array:
    with origin.at(*place, "if"):
        sheet.single(condition)
    with origin.at(*place, "who"):
        sheet.holds(entry.who)
    with origin.at(*place):
        if isinstance(entry, Schedule):
            _check_schedule(entry, sheet.world.tick)
        return sheet.select(entry, "rehearsal")


def _rehearse_effect(context: Context, effect: Effect, origin: Origin, place: Place) -> None:
    world, sheet, anyone = context.world, context.sheet, context.world.living[:1]
    _rehearse_choosing(sheet, effect, effect.condition, origin, place)

    def try_setting(formulas: dict[str, str]) -> None:
        for name, formula in formulas.items():
            assigning.command_for(sheet, name, anyone, assigning.of(sheet, sheet.value(formula), anyone))

    def try_storing(formulas: dict[str, str]) -> None:
        for key, formula in formulas.items():
            if store.text(world, key) is None:
                raise CitySimError(f"The store has no {key}. Give it a starting value under [store].")
            sheet.single(formula)

    checks = {
        "set": try_setting,
        "store": try_storing,
        "pay": sheet.numbers,
        "payer": lambda payer: payer in effects.ACCOUNTS or sheet.numbers(payer),
        "by": sheet.numbers,
        **dict.fromkeys(("story", "refutes"), sheet.story),
        **dict.fromkeys(
            ("place", "demolish"), lambda name: sheet.is_yet_to_be_built(name) or context.city.place(name)
        ),
        **dict.fromkeys(
            ("remember", "whisper", "goal", "say", "view", "note"), lambda text: sheet.filled(text, anyone)
        ),
        "event": lambda kind: lifecycle.kind_id(world, kind),
        "effects": lambda listed: telling.check_effects(context, effect),
        "policies": lambda levers: [SetPolicy(lever=key, value=levers[key]).check(world) for key in levers],
        "constants": lambda constants: Configure(constants=constants).result(world),
        "converse": lambda topic: sheet.numbers(assigning.GROUP),
        "ask": lambda name: asking.find(context, name),
    }
    for field, check in checks.items():
        if value := getattr(effect, field):
            with origin.at(*place, field):
                check(value)  # type: ignore[operator]

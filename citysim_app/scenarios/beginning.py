"""Sets a scenario up in a world, and checks that all of it can be played there."""

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.scenarios import asking, assigning, effects, measuring, telling, timing
from citysim_app.scenarios.columns import COLUMNS
from citysim_app.scenarios.desk import MOST_PLANS, PLANS, Desk, StoredPlan
from citysim_app.scenarios.sheet import Sheet
from citysim_app.scenarios.spec import Effect, ProfileField, Role, Schedule, Selection, Spec
from citysim_app.scenarios.toml_files import Origin, Place
from citysim_app.world import events, fields
from citysim_app.world.arrays import NOTHING, Array
from citysim_app.world.commands import Configure, DefineDecision, DefineVariable, SetField, SetPolicy
from citysim_app.world.staging import store

ROLE = "role"
# A starting memory stays vivid enough to be recalled in decisions.
UNFORGETTABLE = 10


def _check_names(desk: Desk, spec: Spec, origin: Origin) -> None:
    """Formulas know all of these by their bare names."""
    world = desk.world
    taken = dict.fromkeys([*COLUMNS, ROLE, assigning.OTHER, assigning.GROUP], "formulas")
    taken |= dict.fromkeys([*world.variables.name, *world.fields.name], "this world")
    for table in ("parameters", "store", "fields", "variables", "decisions", "surveys"):
        for name in getattr(spec, table):
            if name in taken:
                raise origin.error(
                    (table, name), f"the name {name} is taken, by {taken[name]}. Choose another."
                )
            taken[name] = f"[{table}]"
    if clash := spec.measures.keys() & spec.askings.keys():
        raise origin.error(("measures", min(clash)), "a decision or survey has that name. Choose another.")


def _deal(desk: Desk, name: str, field: ProfileField) -> None:
    """In proportion, as nearly as their number allows."""
    world = desk.world
    who = desk.sheet.select(Selection(who=field.who), name)
    units, unit = np.unique(world.people.household[who] if field.households else who, return_inverse=True)
    rank = np.argsort(np.argsort(world.draw(f"scenario field {name}", units)))
    ends = np.cumsum(list(field.values.values()))
    places = np.searchsorted(ends / ends[-1], (rank + 0.5) / max(len(units), 1))
    values = np.array(list(field.values), object)[places[unit]].tolist()
    desk.do(
        SetField(
            field=name,
            residents=who.tolist(),
            values=values,
            private=field.private,
            reach=field.reach,
            label=field.label or "",
        )
    )


def _cast(desk: Desk, name: str, role: Role) -> None:
    free = np.flatnonzero(fields.coded(desk.world, ROLE)[0] == NOTHING)
    who = desk.sheet.select(role, f"role {name}", free)
    # A role's name could give the study away, so no prompt holds it.
    desk.do(SetField(field=ROLE, residents=who.tolist(), values=[name], reach="results"))
    for field, text in role.profile.items():
        desk.do(SetField(field=field, residents=who.tolist(), values=[text], private=True))
    for text in role.memories:
        telling.remember(desk, text, who, UNFORGETTABLE)
    if role.goal:
        telling.whisper(desk, role.goal, who, goal=True)


def _declare(desk: Desk, spec: Spec, origin: Origin) -> None:
    for name, value in spec.store.items():
        desk.keep(name, value)
    for name, value in spec.variables.items():
        with origin.at("variables", name):
            is_words = isinstance(value, list)
            desk.do(
                DefineVariable(name=name, words=value if is_words else (), initial=0 if is_words else value)
            )
    for name, entry in spec.askings.items():
        with origin.at(*spec.place_of(name)):
            desk.do(DefineVariable(name=name, words=tuple(entry.options)))
    for _, effect in spec.effects():
        if effect.pair:
            assigning.declare(desk, assigning.OTHER)
        if effect.group:
            assigning.declare(desk, assigning.GROUP)


def begin(desk: Desk, stored: StoredPlan, spec: Spec, origin: Origin) -> None:
    _check_names(desk, spec, origin)
    if len(desk.plans) >= MOST_PLANS:
        raise CitySimError(f"A world holds at most {MOST_PLANS} scenarios. Rewind it, or make a new one.")
    desk.keep(PLANS, [*store.get(desk.world, PLANS, []), stored.model_dump()])
    if spec.town_thinks is not None:
        spared = spec.town_thinks
        desk.keep(store.MODEL_KEPT, spared if isinstance(spared, list) else not spared)
    with origin.at("constants"):
        now = desk.world.rules.tuning.model_dump()
        changes = {name: value for name, value in spec.constants.items() if now.get(name) != value}
        if changes or spec.memory_mode or spec.talk_mode:
            desk.do(Configure(memory_mode=spec.memory_mode, talk_mode=spec.talk_mode, constants=changes))
    for lever, value in spec.policies.items():
        with origin.at("policies", lever):
            desk.do(SetPolicy(lever=lever, value=value))
    _declare(desk, spec, origin)
    # Fields can depend on roles, or roles on fields; the file's order says which.
    for table in (table for table in stored.content if table in ("fields", "roles")):
        for name, entry in getattr(spec, table).items():
            with origin.at(table, name):
                _cast(desk, name, entry) if isinstance(entry, Role) else _deal(desk, name, entry)
    for name, entry in spec.askings.items():
        with origin.at(*spec.place_of(name)):
            desk.do(DefineDecision(decision=asking.definition(desk.sheet, name, entry)))
    _rehearse(desk, spec, origin)


def _rehearse(desk: Desk, spec: Spec, origin: Origin) -> None:
    """Reads every formula and name once, so that a slip shows now and not hours into a run."""
    sheet = desk.sheet
    for place, effect in spec.effects():
        _rehearse_effect(desk, effect, origin, place)
    for name, entry in spec.askings.items():
        where = spec.place_of(name)
        _rehearse_choosing(sheet, entry, entry.condition, origin, where)
        for key, option in entry.options.items():
            with origin.at(*where, "options", key, "weight"):
                sheet.numbers(option.weight)
        with origin.at(*where, "by"):
            measuring.summed_up(sheet, {}, entry.by)
    for name, measure in spec.measures.items():
        with origin.at("measures", name):
            measuring.measured(sheet, name, measure)
            _check_schedule(measure, desk.world.tick)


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


def _rehearse_effect(desk: Desk, effect: Effect, origin: Origin, place: Place) -> None:
    world, sheet, anyone = desk.world, desk.sheet, desk.world.living[:1]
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
            ("place", "demolish"), lambda name: sheet.is_yet_to_be_built(name) or desk.city.place(name)
        ),
        **dict.fromkeys(
            ("remember", "whisper", "goal", "say", "view", "note"), lambda text: sheet.filled(text, anyone)
        ),
        "event": lambda kind: events.kind_id(world, kind),
        "policies": lambda levers: [SetPolicy(lever=key, value=levers[key]).check(world) for key in levers],
        "constants": lambda constants: Configure(constants=constants).tuning(world),
        "converse": lambda topic: sheet.numbers(assigning.GROUP),
        "ask": lambda name: asking.find(desk, name),
    }
    for field, check in checks.items():
        if value := getattr(effect, field):
            with origin.at(*place, field):
                check(value)  # type: ignore[operator]

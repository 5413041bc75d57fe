"""From an experiment's file to its runs. Each condition is set up first, so that a slip shows at once."""

import hashlib
import itertools
import json
import shlex
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from citysim_app.engine import machine, provenance
from citysim_app.engine.city import City
from citysim_app.engine.provenance import ModelIdentity
from citysim_app.engine.settings import load_settings
from citysim_app.errors import CitySimError
from citysim_app.files import read_text, sha256_of
from citysim_app.lab.experiment import subgroups
from citysim_app.lab.experiment.humans import read_humans
from citysim_app.lab.experiment.manipulation import Terms, terms_of
from citysim_app.lab.experiment.order import Order
from citysim_app.lab.experiment.spec import BUILT_IN, MOST_CHARACTERS, ExperimentFile, as_toml, seed_list
from citysim_app.lab.experiment.start import Start, flattened
from citysim_app.lab.experiment.study import Arm, Design
from citysim_app.lab.experiment.sweep import named
from citysim_app.lab.experiment.town_measures import TOWN_MEASURES
from citysim_app.scenarios import Stage
from citysim_app.scenarios.context import entries_of, plans_of
from citysim_app.toml_files import suggestion
from citysim_app.world.core import clock

NO_MODEL = ModelIdentity("none")


@dataclass(frozen=True)
class Plan:
    design: Design
    orders: dict[tuple[Arm, int], Order]
    bytes_a_run: int


@dataclass(frozen=True)
class _Rehearsal:
    # With the seed fixed, it stands for the scenario, the map, the people and every intervention.
    state_hash: str
    sources: tuple[str, ...]
    tick: int
    minutes: int
    residents: int
    prompts: str
    # A digest of what else a model finds in a saved world: lessons, corrections and an adapter.
    learned: str
    measures: list[str]
    has_script: bool  # which may measure anything, and set any field
    fields: list[str]
    terms: Terms


def _learned(city: City) -> str:
    adapter = city.adapters.adopted and city.adapters.get(city.adapters.adopted)
    return hashlib.sha256(repr((city.lessons(), city.answers.corrections, adapter)).encode()).hexdigest()


def _rehearse(start: Start) -> _Rehearsal:
    with tempfile.TemporaryDirectory() as folder:
        city, minutes, sources = start.prepare(Path(folder, "trial.city"), seed=1)
        try:
            state_hash, plans = city.state_hash, plans_of(city.world)
            Stage(city).act()
            entries = entries_of(city.world)
            return _Rehearsal(
                state_hash,
                sources,
                city.tick,
                minutes,
                city.world.population,
                city.prompts,
                _learned(city),
                [*entries, *TOWN_MEASURES],
                any(plan.script != "none" for plan in plans),
                [*subgroups.splits(city.world), *(by for one in entries.values() for by in one.by)],
                terms_of(plans, city.prompts, {key: start.merged(key) for key in ("constants", "budget")}),
            )
        finally:
            city.close(save=False)


def _check_names(file: ExperimentFile, rehearsals: list[_Rehearsal]) -> list[str] | None:
    """Returns the measures that there can be, if that is known."""
    measures = list(dict.fromkeys(name for one in rehearsals for name in one.measures))
    fields = list(dict.fromkeys(name for one in rehearsals for name in one.fields))
    for name in file.spec.subgroups:
        if name not in fields:
            problem = f"residents have no field {name!r} with up to {subgroups.MOST_GROUPS} values"
            raise file.origin.error(("subgroups",), f"{problem}. {suggestion(name, fields)}")
    if any(one.has_script for one in rehearsals):
        return None
    for name in file.spec.outcomes:
        if name.partition(": ")[0] not in measures:
            problem = f"there is no measure {name!r}. {suggestion(name, measures)}"
            raise file.origin.error(("outcomes",), problem)
    return measures


def _changes(start: Start) -> list[str]:
    """With its own value of each parameter that any condition sets."""
    lines, layers = [], [layer for cell in start.file.cells for _, layer in cell.layers]
    varied = {name for layer in layers for name in layer.get("parameters", {})}
    scenario = start.scenario() if varied else None
    parameters = {key: own for key, own in scenario.parameters.items() if key in varied} if scenario else {}
    for key, value in (entry for _, layer in start.cell.layers for entry in layer.items()):
        if key == "events":
            lines += [f"event: {as_toml(event)[1:-1]}" for event in value]
        elif key not in ("name", "model", "parameters"):
            lines += [f"{'.'.join(path)} = {as_toml(inner)}" for path, inner in flattened({key: value})]
    return [*lines, *(f"{name} = {as_toml(value)}" for name, value in parameters.items())]


def _has_own_model(start: Start) -> bool:
    return any("model" in layer for _, layer in start.cell.layers)


def _model_of(start: Start, instead: str | None) -> str:
    if instead is not None and not _has_own_model(start):
        provenance.model_name(instead)
        return instead
    if (model := start.given("model")) is None:
        return load_settings().model
    if model.lower().endswith(".gguf") and start.file.beside(model).exists():
        model = str(start.file.beside(model))
    with start.file.origin.at(*start.place_of("model")):
        provenance.model_name(model)
    return model


class _Files:
    """Those that an experiment reads."""

    def __init__(self, file: ExperimentFile) -> None:
        self.documents = {file.path.name: file.text}
        self.paths = [file.path] * file.is_filed
        self.paths += [file.beside(name) for name in (file.spec.world, file.spec.human) if name]
        self.has_people = False

    def add_scenario(self, start: Start) -> tuple[tuple[str, str], ...]:
        """Returns its script's files, if it has one of its own."""
        if (scenario := start.scenario()) is None:
            return ()
        self.has_people |= "people" in scenario.inputs
        own = [path for path in start.files_of(scenario) if path not in scenario.inputs.values()]
        texts = {path.name: read_text(path, MOST_CHARACTERS, "a scenario file") for path in own}
        self.paths += start.files_of(scenario)
        # A built-in scenario and its experiment can have one name.
        folder = "" if start.scenario_file else "built-in/"
        self.documents |= {folder + name: text for name, text in texts.items()}
        return tuple(texts.items()) if own[0].suffix.lower() == ".py" else ()

    def digests(self) -> list[tuple[str, str]]:
        return [(path.name, sha256_of(path)) for path in dict.fromkeys(self.paths) if path.is_file()]


def _beginning(file: ExperimentFile, starts: list[Start], tick: int) -> str:
    names = dict.fromkeys(Path(name).stem for start in starts if (name := start.given("scenario")))
    scenario = f"the scenario {' or '.join(names)}" if names else ""
    if file.spec.world is None:
        return scenario or "a new town"
    fork = f"{file.beside(file.spec.world).name} at tick {tick} ({clock.date_text(tick)})"
    return f"{scenario} in {fork}" if scenario else fork


def _command(file: ExperimentFile, model: str | None, voice: str | None, seed_count: int | None) -> str:
    """With no folder of this computer in it."""
    is_built_in = file.is_filed and file.path.parent == BUILT_IN
    words = ["citysim", "experiment", file.origin.name if is_built_in else file.path.name]
    options = {
        "--out": "results",
        "--world": file.other_world and file.other_world.name,
        "--model": model and provenance.model_name(model),
        "--voice": voice and provenance.model_name(voice),
        "--seeds": seed_count,
    }
    return shlex.join([*words, *(str(word) for option in options.items() if option[1] for word in option)])


def _meanings(file: ExperimentFile) -> dict[str, list[str]]:
    """The conditions that each name stands for. People's results need no row for each model, say."""
    found: dict[str, list[str]] = {}
    for cell in file.cells:
        for name in cell.names():
            found.setdefault(name, []).append(cell.name)
    return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))


def _control(arm: Arm) -> Arm:
    shared = arm.but_for_the_model
    name = arm.condition if isinstance(shared, int) else named(shared) or "control"
    return replace(arm, condition=name, model=NO_MODEL, is_control=True)


def _key(start: Start, rehearsal: _Rehearsal, arm: Arm, script: object, seed: int) -> str:
    model = arm.model
    causes = [provenance.code_digest(), rehearsal.state_hash, rehearsal.minutes, script, seed]
    if model != NO_MODEL:
        thinking = model.sha256 or model.source, rehearsal.prompts, rehearsal.learned
        causes += [*thinking, start.budget.model_dump()]
        causes += [arm.voice.sha256 or arm.voice.source] if arm.voice else []
    return hashlib.sha256(json.dumps(causes).encode()).hexdigest()[:12]


def make(
    file: ExperimentFile,
    model: str | None,
    seed_count: int | None,
    say: Callable[[str], None],
    voice: str | None = None,
    on_setting_up: Callable[[int, int], None] = lambda done, conditions: None,
) -> Plan:
    """`model` and `seed_count` go before the file's."""
    spec, files = file.spec, _Files(file)
    try:
        seeds = list(spec.seeds) if seed_count is None else seed_list(seed_count)
    except ValueError as error:
        raise CitySimError(f"--seeds: {error}.") from error
    file.check_fork()
    starts = [Start(file, number) for number in range(len(file.cells))]
    models, rehearsals = [_model_of(start, model) for start in starts], []
    for start in starts:
        on_setting_up(start.number, len(starts))
        rehearsals.append(_rehearse(start))
    if model is not None and all(map(_has_own_model, starts)):
        say("Every condition names its own model, so the one that you gave is not used.")
    measures, names = _check_names(file, rehearsals), [start.name for start in starts]
    humans = read_humans(file.beside(spec.human), _meanings(file), measures) if spec.human else []
    identities = {name: provenance.identify(name, say) for name in dict.fromkeys(models)}
    # Another person's setting may name another model.
    usual = next((name for start, name in zip(starts, models, strict=True) if not start.given("model")), None)
    writer = provenance.identify(voice, say) if voice else NO_MODEL
    own = [
        Arm(one.name, one.number, identities[models[one.number]], levels=one.cell.levels) for one in starts
    ]
    orders, controlled = {}, {arm.but_for_the_model for arm in own if not arm.has_model}
    for start, name, rehearsal in zip(starts, models, rehearsals, strict=True):
        is_voiced = NO_MODEL not in (writer, identities[name]) and writer != identities[name]
        arm = own[start.number]
        arms = [replace(arm, voice=writer if is_voiced else None)]
        script = files.add_scenario(start)
        if spec.no_model_control and arm.but_for_the_model not in controlled:
            controlled.add(arm.but_for_the_model)
            arms.append(_control(arm))
        for arm, seed in itertools.product(arms, seeds):
            orders[arm, seed] = Order(
                key=_key(start, rehearsal, arm, script, seed),
                arm=arm.name,
                start=start,
                sources=rehearsal.sources,
                seed=seed,
                minutes=rehearsal.minutes,
                model=name if arm.has_model else "none",
                weights=arm.model.sha256,
                source=arm.model.source,
                voice=voice if arm.voice else None,
                voice_identity=writer.sha256 or writer.source,
                code=provenance.code_digest(),
                script=script,
                real_people=files.has_people or bool(spec.world),
            )
    design = Design(
        title=spec.title or file.path.stem,
        question=spec.question,
        start=_beginning(file, starts, rehearsals[0].tick),
        seeds=seeds,
        arms=sorted(dict.fromkeys(arm for arm, _ in orders), key=lambda arm: arm.is_control),
        changes={start.name: _changes(start) for start in starts},
        prompts={name: one.prompts for name, one in zip(names, rehearsals, strict=True)},
        budgets={start.name: start.budget.model_dump() for start in starts},
        terms=[one.terms for one in rehearsals],
        outcomes=list(spec.outcomes),
        subgroups=list(spec.subgroups),
        humans=humans,
        command=_command(file, model or usual, voice, seed_count),
        documents=files.documents,
        inputs=files.digests(),
    )
    largest = max(identity.size_bytes for identity in identities.values()) + writer.size_bytes
    needed = machine.needed_bytes(max(one.residents for one in rehearsals)) + 2 * largest
    return Plan(design, orders, needed)

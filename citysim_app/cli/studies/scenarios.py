"""Commands about scenarios."""

import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from citysim_app.cli.common.output import Report, attributes, sections
from citysim_app.engine.beginnings import DEFAULT_RESIDENTS
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.scenarios import Scenario, Stage
from citysim_app.scenarios.context import plans_of
from citysim_app.scenarios.formula_columns import number_text
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.views import staged

LARGEST_TRIAL, HAPPENINGS_SHOWN = 10 * DEFAULT_RESIDENTS, 12


def named(options: Namespace) -> Scenario | None:
    parameters = dict(getattr(options, "parameters", []))
    if options.scenario is None and parameters:
        raise CitySimError("--parameter changes a scenario. Name one with --scenario.")
    return None if options.scenario is None else Scenario.load(options.scenario, parameters)


def load_script(options: Namespace) -> Scenario | None:
    """For `run` and `play`. Once it is loaded, a stage finds the script by its scenario's name."""
    if getattr(options, "scenario", None) is None:
        return None
    if not options.scenario.lower().endswith(".py"):
        raise CitySimError(
            "A world keeps its scenario, so --scenario here only names a Python script. "
            "To begin a scenario, use `citysim new WORLD --scenario NAME_OR_FILE`."
        )
    return Scenario.load(options.scenario)


def _summary(scenario: Scenario) -> dict[str, Any]:
    return attributes(scenario, "name", "title", "description", "minutes", "parameters")


def list_built_in(options: Namespace) -> Report:
    found = [Scenario.load(name) for name in Scenario.built_in()]
    width = max((len(scenario.name) for scenario in found), default=0)
    lines = [f"{scenario.name:{width}}  {scenario.title}" for scenario in found]
    return Report({"scenarios": list(map(_summary, found))}, "\n".join(lines))


def show(options: Namespace) -> Report:
    scenario = Scenario.load(options.scenario)
    return Report(_summary(scenario) | {"text": scenario.source}, str(scenario.source).rstrip())


def check(options: Namespace) -> Report:
    scenario = Scenario.load(options.scenario, dict(options.parameters))
    is_large = (scenario.residents or 0) > LARGEST_TRIAL and "people" not in scenario.inputs
    with (
        tempfile.TemporaryDirectory() as folder,
        scenario.create(Path(folder, "trial.city"), residents=LARGEST_TRIAL if is_large else None) as city,
    ):
        roles = Stage(city).get("role").tolist() if "role" in staged.field_names(city.world) else []
        cast = {role: roles.count(role) for role in sorted(set(roles) - {""})}
        residents = len(city.world.living)
    details = {
        "Roles": [f"{role}: {count:,}" for role, count in cast.items()],
        "Parameters": [f"{name} = {value!r}" for name, value in scenario.parameters.items()],
    }
    lines = [
        f"{scenario.title}: no slips found in a trial world of {residents:,} residents.",
        *sections(details),
    ]
    return Report(_summary(scenario) | {"residents": residents, "roles": cast}, "\n".join(lines))


def results(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        world, readings = city.world, Stage(city).results()
    if not (plans := plans_of(world)) and not readings:
        raise CitySimError(f"{options.world} has no scenario. Make a world with `citysim new --scenario`.")
    happenings, told = [], []
    for tick, who, text, by_model in staged.notes(world):
        source = "model" if by_model else "scenario"
        happenings.append({"tick": tick, "resident": who, "text": text, "source": source})
        line = text if who is None else f'{wording.full_name(world, who)}: "{text}"'
        told.append(f"{clock.time_text(tick)}  {line}")
    latest = {reading[1:3]: reading for reading in readings}
    by_measure: dict[str, list[str]] = {}
    for _, measure, group, value in latest.values():
        by_measure.setdefault(measure, []).append(f"{group} {number_text(value)}")
    measured = [f"{measure}: {', '.join(values)}" for measure, values in by_measure.items()]
    lines = sections({"Latest readings": measured, "Latest happenings": told[-HAPPENINGS_SHOWN:]})
    data = {
        "scenario": plans[0].spec.name if plans else None,
        "tick": world.tick,
        "results": [row._asdict() for row in readings],
        "happenings": happenings,
    }
    return Report(data, "\n".join(lines) or "Nothing has been measured yet. Run the world first.")

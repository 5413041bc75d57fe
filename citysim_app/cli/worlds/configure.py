"""Commands that show and change how one world works: its modes, its constants and its prompts."""

from argparse import Namespace

from citysim_app.cli.common.output import Report
from citysim_app.engine.city import City
from citysim_app.files import read_text
from citysim_app.minds.prompts import templates
from citysim_app.world.commands import Configure
from citysim_app.world.rules.constants import Constants

MODES = ("memory_mode", "talk_mode", "always_deliberate")
CONSTANTS_WITH_FLAGS = (*MODES, "storyteller", "days_per_year")


def modes_of(city: City) -> dict[str, object]:
    return {name: getattr(city.world.rules.constants, name) for name in MODES}


def constants_given(options: Namespace) -> dict[str, str | int | bool]:
    flags = {name: getattr(options, name, None) for name in CONSTANTS_WITH_FLAGS}
    return dict(options.constants) | {name: value for name, value in flags.items() if value is not None}


def _as_typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def configure(options: Namespace) -> Report:
    changes = constants_given(options)
    with City.open(options.world, read_only=not changes) as city:
        if changes:
            city.do(Configure(constants=changes))
        modes, constants = modes_of(city), city.world.rules.constants.model_dump()
    usual = Constants().model_dump()
    lines = [
        f"{name}: {_as_typed(constants[name])}"
        + ("" if constants[name] == usual[name] else f" (usually {_as_typed(usual[name])})")
        for name in changes or constants
    ]
    return Report(modes | {"constants": constants}, "\n".join(lines))


def prompts(options: Namespace) -> Report:
    wanted = "" if options.reset else None
    if options.file is not None:
        wanted = read_text(options.file, templates.LARGEST_FILE, "a TOML file of prompts")
    with City.open(options.world, read_only=wanted is None) as city:
        if wanted is not None:
            city.set_prompts(wanted)
        text = templates.default_text() if options.defaults else city.prompts
    if options.file is not None:
        return Report({"prompts": text}, f"Stored {options.file} in {options.world}.")
    # A comment, so that the output is a valid prompt file either way.
    return Report({"prompts": text}, text.removesuffix("\n") or "# This world uses the default prompts.")

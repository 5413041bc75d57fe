"""The arguments of the commands about scenarios."""

from argparse import ArgumentParser

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import Commands, command, group

SCENARIO_HELP = "one that `citysim scenario list` shows, a TOML file, or a Python file, which is run"


def _add_parameters(sub: ArgumentParser) -> None:
    sub.add_argument(
        "--parameter",
        dest="parameters",
        metavar="NAME=VALUE",
        type=values.assignment,
        action="append",
        default=[],
        help="override one of the scenario's parameters; may be repeated",
    )


def add_options(new: ArgumentParser, *going_on: ArgumentParser) -> None:
    new.add_argument("--scenario", metavar="NAME_OR_FILE", type=values.words, help=SCENARIO_HELP)
    _add_parameters(new)
    for sub in going_on:
        sub.add_argument(
            "--scenario", metavar="FILE.py", type=values.words, help="the script of the world's own scenario"
        )


def add(commands: Commands) -> None:
    actions = group(commands, "scenario", "List scenarios, check or show one, or show a world's results")
    command(actions, "scenario list", "List the built-in scenarios", world=False)
    show = command(actions, "scenario show", "Print a scenario's file, to start your own from", world=False)
    check = command(
        actions, "scenario check", "Set a scenario up in a trial world, to find slips", world=False
    )
    for sub in (show, check):
        sub.add_argument("scenario", metavar="NAME_OR_FILE", type=values.words, help=SCENARIO_HELP)
    _add_parameters(check)
    command(actions, "scenario results", "Show the measures and answers of a world's scenario")

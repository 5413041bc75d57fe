"""The arguments of the commands in cli/worlds."""

from argparse import ArgumentParser
from pathlib import Path
from typing import get_args

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import (
    MODEL_HELP,
    Commands,
    add_assignments,
    add_force,
    add_models,
    add_voice,
    command,
    group,
)
from citysim_app.cli.parsers import residents, studies
from citysim_app.world.rules.constants import MemoryMode, Storyteller, TalkMode


def _add_constants(sub: ArgumentParser) -> None:
    add_assignments(sub, "--set", "constants", "a constant, of those that `citysim configure` lists")
    sub.add_argument(
        "--storyteller", choices=get_args(Storyteller), help="how much is set up to pace the town's stories"
    )
    sub.add_argument("--days-per-year", metavar="N", type=int, help="short years make generations pass")


def _add_worlds(commands: Commands) -> None:
    play = command(commands, "play", "Open the window", world=False)
    play.add_argument(
        "world", metavar="WORLD", type=Path, nargs="?", help="default: the world you last played"
    )
    add_models(play)
    play.add_argument("--screenshot", metavar="PNG", type=Path, help="save a picture and quit")
    play.add_argument(
        "--after", metavar="SECONDS", type=values.seconds, help="when to take the picture (default: 2)"
    )
    add_force(play)

    new = command(commands, "new", "Create a world")
    new.add_argument("--residents", metavar="N", type=int, help="default: 100")
    new.add_argument("--seed", metavar="S", type=int, default=1, help="default: 1")
    new.add_argument(
        "--map",
        metavar="FILE",
        type=Path,
        help="a Tiled map (default: the town, or a generated one above 100)",
    )
    residents.add_people_options(new)
    _add_constants(new)

    run = command(commands, "run", "Run a world without a window, and save it")
    run.add_argument(
        "--for",
        dest="duration",
        metavar="TIME",
        help="such as 30m, 6h or 2d (default: to its scenario's end)",
    )
    run.add_argument("--model", help=MODEL_HELP)
    add_voice(run, "the model that decides")
    run.add_argument("--auto-fix", action="store_true", help="on a hard error, roll back and try another way")
    studies.add_scenario_options(new, run, play)

    command(commands, "info", "Show a world's time, size, hash, branches, modes and instinct's agreement")


def _add_setup(commands: Commands) -> None:
    configure = command(commands, "configure", "Show or change this world's modes and constants")
    configure.add_argument("--memory-mode", choices=get_args(MemoryMode))
    configure.add_argument("--talk-mode", choices=get_args(TalkMode))
    configure.add_argument(
        "--always-deliberate", metavar="yes|no", type=values.yes_or_no, help="the model makes every choice"
    )
    _add_constants(configure)

    prompts = command(commands, "prompts", "Show or change this world's overrides of the prompts")
    one_of = prompts.add_mutually_exclusive_group()
    one_of.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a TOML file to store in the world"
    )
    one_of.add_argument("--defaults", action="store_true", help="print the default prompt file")
    one_of.add_argument("--reset", action="store_true", help="drop the overrides")


def _add_history(commands: Commands) -> None:
    rewind = command(commands, "rewind", "Go back in time; the old future stays as a branch")
    rewind.add_argument("--to", dest="tick", metavar="TICK", type=int, required=True)
    rewind.add_argument("--name", type=values.words, help="of the new branch")
    branch = command(commands, "branch", "List the branches, or switch to, rename or delete one")
    branch.add_argument("name", metavar="NAME", type=values.words, nargs="?")
    one_of = branch.add_mutually_exclusive_group()
    one_of.add_argument("--rename", metavar="NEW", type=values.words, help="without NAME, the current one")
    one_of.add_argument("--delete", action="store_true", help="branches that left it keep their past")
    state = command(commands, "state", "List the save states, or name the present as one")
    state.add_argument("name", metavar="NAME", type=values.words, nargs="?")
    one_of = state.add_mutually_exclusive_group()
    one_of.add_argument("--go", action="store_true", help="go back to it; the present stays as a branch")
    one_of.add_argument("--delete", action="store_true")
    command(commands, "verify", "Replay the log and compare hashes")
    export = command(commands, "export", "Write the current branch as CSV files")
    export.add_argument("folder", metavar="DIR", type=Path)
    add_force(export)


def _add_maps(commands: Commands) -> None:
    maps = group(commands, "map", "Work with Tiled maps")
    check = command(maps, "map check", "Read a Tiled map and list its problems", world=False)
    check.add_argument("file", metavar="FILE", type=Path)
    check.add_argument("--draw", metavar="PNG", type=Path, help="save a picture with the problems marked")
    generate = command(maps, "map generate", "Save a generated city as a Tiled map", world=False)
    generate.add_argument("file", metavar="FILE", type=Path, help="a .tmx file")
    generate.add_argument("--residents", metavar="N", type=int, default=5000, help="default: 5000")
    generate.add_argument("--seed", metavar="S", type=int, default=1, help="default: 1")
    add_force(check)
    add_force(generate)


def add(commands: Commands) -> None:
    _add_worlds(commands)
    _add_setup(commands)
    _add_history(commands)
    _add_maps(commands)

"""What the parsers of all commands share."""

import argparse
from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from citysim_app.cli.common import values

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[ArgumentParser]
else:
    Commands = argparse._SubParsersAction

MODEL_FORMS = "tiny, small, large, standard, a GGUF file, a hub repository, a server's URL or none"
MODEL_HELP = f"{MODEL_FORMS} (default: your setting)"


def command(within: Commands, name: str, summary: str, *, world: bool = True) -> ArgumentParser:
    # An abbreviation that works today would stop working when a later flag shares its start.
    sub = within.add_parser(name.split()[-1], help=summary, description=summary, allow_abbrev=False)
    sub.set_defaults(action=name)
    if world:
        sub.add_argument("world", metavar="WORLD", type=Path, help="a .city file")
    sub.add_argument("--json", action="store_true", help="print one JSON object")
    return sub


def resident_command(commands: Commands, name: str, summary: str) -> ArgumentParser:
    sub = command(commands, name, summary)
    sub.add_argument("id", metavar="ID", type=int, help="a resident's number, from 0")
    return sub


def add_assignments(sub: ArgumentParser, flag: str, dest: str, what: str) -> None:
    repeated: dict[str, Any] = {"action": "append", "default": [], "help": f"{what}; may be repeated"}
    sub.add_argument(flag, dest=dest, metavar="NAME=VALUE", type=values.assignment, **repeated)


def add_voice(sub: ArgumentParser, default: str = "--model if that is given, or else your setting") -> None:
    does = "the model that writes words and reads typed sentences"
    sub.add_argument("--voice", metavar="MODEL", help=f"{does} (default: {default})")


def add_models(sub: ArgumentParser) -> None:
    sub.add_argument("--model", help=MODEL_HELP)
    add_voice(sub)


def add_force(sub: ArgumentParser) -> None:
    sub.add_argument(
        "--force", action="store_true", help="replace files of your own, or that you have changed"
    )


def group(commands: Commands, name: str, summary: str) -> Commands:
    return commands.add_parser(name, help=summary).add_subparsers(required=True, metavar="ACTION")

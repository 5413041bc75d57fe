"""The arguments of the commands about people files."""

from argparse import ArgumentParser
from pathlib import Path

from citysim_app.cli.subcommands import Commands, command, group


def _add_codebook(sub: ArgumentParser) -> None:
    sub.add_argument("--codebook", metavar="FILE", type=Path, help="a TOML file that explains its columns")


def add_people_options(new: ArgumentParser) -> None:
    new.add_argument("--people", metavar="FILE", type=Path, help="a CSV or xlsx file with one resident a row")
    _add_codebook(new)


def add_people(commands: Commands) -> None:
    people = group(commands, "people", "Work with people files")
    check = command(people, "people check", "Read a people file and say what was read as what", world=False)
    check.add_argument("file", metavar="FILE", type=Path, help="CSV or xlsx")
    _add_codebook(check)

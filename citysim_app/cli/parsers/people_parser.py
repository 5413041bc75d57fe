"""The arguments of the commands about people files, your own residents and the chronicle."""

from argparse import ArgumentParser
from pathlib import Path

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import Commands, command, group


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

    move_in = command(commands, "move-in", "Move a resident or a household of your own to town")
    move_in.add_argument(
        "people", metavar="NAME,AGE[,SEX]", type=values.words, nargs="+", help='such as "Ana Lee,34,female"'
    )
    move_in.add_argument("--home", metavar="PLACE", type=values.words, help="default: the emptiest with room")
    move_in.add_argument("--no-couple", action="store_true", help="the first two adults are not partners")

    chronicle = command(commands, "chronicle", "Write the town's story, or a resident's, as Markdown")
    chronicle.add_argument("file", metavar="FILE.md", type=Path)
    chronicle.add_argument("--resident", metavar="ID", type=int)

"""The arguments of the command that prints the newspaper."""

from citysim_app.cli.common.subcommands import Commands, command


def add_newspaper(commands: Commands) -> None:
    paper = command(commands, "newspaper", "Print the evening paper, with the facts behind each article")
    paper.add_argument("--day", metavar="N", type=int, help="that day's, from 1 (default: the latest)")
    paper.add_argument("--model", metavar="MODEL", help="have this model write it now, and keep the result")

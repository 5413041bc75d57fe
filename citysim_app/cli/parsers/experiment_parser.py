"""The arguments of `citysim experiment`."""

from pathlib import Path

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import Commands, command


def add_experiment(commands: Commands) -> None:
    sub = command(
        commands, "experiment", "Run conditions x seeds, and write tables and a report", world=False
    )
    sub.add_argument("file", metavar="FILE", help="a TOML file, or the name of a built-in experiment")
    sub.add_argument("--out", metavar="DIR", type=Path, required=True, help="runs finished there are kept")
    sub.add_argument("--ray", metavar="ADDRESS", help="HOST:PORT of a Ray cluster that you have started")
    sub.add_argument("--workers", metavar="N", type=values.count, help="runs at once (default: one a core)")
    sub.add_argument(
        "--world", metavar="WORLD", type=Path, help="fork this one, in place of the file's `world`"
    )
    sub.add_argument("--model", help="in place of the file's `model`")
    sub.add_argument("--seeds", metavar="N", type=values.count, help="in place of the file's `seeds`")

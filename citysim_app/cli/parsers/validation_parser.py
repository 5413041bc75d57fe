"""The arguments of the command that validates CitySim."""

from pathlib import Path

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import Commands, command


def add_validation(commands: Commands) -> None:
    summary = "Set CitySim beside real towns, repeat GenSim's experiments, and write a report"
    sub = command(commands, "validate", summary, world=False)
    sub.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder for the report")
    sub.add_argument(
        "--model", metavar="MODEL", help="for the runs with the model on (default: your setting)"
    )
    sub.add_argument(
        "--workers", metavar="N", type=values.count, help="processes (default: one for each core)"
    )
    sub.add_argument("--quick", action="store_true", help="tiny runs, which only show that the report works")

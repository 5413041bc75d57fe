"""Parses the command line and runs one command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from citysim_app.errors import CitySimError

MODEL_HELP = "tiny, small, standard, a GGUF file, a hub repository or none (default: your setting)"
BAD_INPUT, INTERRUPTED = 2, 130


def _tile(text: str) -> tuple[int, int]:
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a tile; write it as X,Y, such as 40,12") from None
    return x, y


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) < float("inf"):
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds; use one such as 5 or 2.5")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="citysim",
        description="A town whose residents think with a local model. No command opens the window.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str, summary: str, within: Any = commands, world: bool = True
    ) -> argparse.ArgumentParser:
        # An abbreviation that works today would stop working when a later flag shares its start.
        sub = within.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if world:
            sub.add_argument("world", metavar="WORLD", type=Path, help="a .city file")
        sub.add_argument("--json", action="store_true", help="print one JSON object")
        return sub

    play = command("play", "Open the window", world=False)
    play.add_argument(
        "world", metavar="WORLD", type=Path, nargs="?", help="default: the world you last played"
    )
    play.add_argument("--model", help=MODEL_HELP)
    play.add_argument("--screenshot", metavar="PNG", type=Path, help="save a picture and quit")
    play.add_argument(
        "--after", metavar="SECONDS", type=_seconds, help="when to take the picture (default: 2)"
    )

    new = command("new", "Create a world")
    new.add_argument("--residents", metavar="N", type=int, default=100, help="default: 100")
    new.add_argument("--seed", metavar="S", type=int, default=1, help="default: 1")
    new.add_argument(
        "--map", metavar="FILE", type=Path, help="a Tiled map (default: the town, or a grid above 100)"
    )

    run = command("run", "Run a world without a window, and save it")
    run.add_argument("--for", dest="duration", metavar="TIME", required=True, help="such as 30m, 6h or 2d")
    run.add_argument("--model", help=MODEL_HELP)

    command("info", "Show a world's time, size, hash and branches")
    command("resident", "Show a resident, with memories and thoughts").add_argument(
        "id", metavar="ID", type=int
    )

    event = command("event", "Start an event now")
    event.add_argument("kind", metavar="KIND", help="fire, storm, festival or road_closure")
    where = event.add_mutually_exclusive_group()
    where.add_argument("--place", metavar="NAME", help="a place's name or kind")
    where.add_argument("--tile", metavar="X,Y", type=_tile, help="counted from the top left")

    rewind = command("rewind", "Go back in time; the old future stays as a branch")
    rewind.add_argument("--to", dest="tick", metavar="TICK", type=int, required=True)
    command("branch", "List the branches, or switch to one").add_argument("name", metavar="NAME", nargs="?")
    command("verify", "Replay the log and compare hashes")
    command("export", "Write the current branch as CSV files").add_argument(
        "folder", metavar="DIR", type=Path
    )

    about_maps = commands.add_parser("map", help="Work with Tiled maps").add_subparsers(
        dest="action", required=True
    )
    check = command("check", "Read a Tiled map and list its problems", about_maps, world=False)
    check.add_argument("file", metavar="FILE", type=Path)
    return parser


def _print(report: Any, as_json: bool) -> None:
    try:
        print(json.dumps(report.data) if as_json else report.text, flush=True)
    except BrokenPipeError:
        # The reader has had enough, as `head` does; Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "play")
    options = build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Imported late, so that help and usage errors come at once.
        from citysim_app.cli import actions

        report = actions.BY_NAME[options.command](options)
    except CitySimError as error:
        print(f"citysim: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    _print(report, options.json)
    return report.exit_code

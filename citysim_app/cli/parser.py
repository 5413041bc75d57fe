"""The commands and their arguments. It imports nothing heavy, so that help comes at once."""

import argparse
from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from citysim_app.cli import values
from citysim_app.world.tuning import MemoryMode, TalkMode

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[ArgumentParser]

MODEL_FORMS = "tiny, small, standard, a GGUF file, a hub repository, a server's URL or none"
MODEL_HELP = f"{MODEL_FORMS} (default: your setting)"


def _command(within: "Commands", name: str, summary: str, *, world: bool = True) -> ArgumentParser:
    # An abbreviation that works today would stop working when a later flag shares its start.
    sub = within.add_parser(name.split()[-1], help=summary, description=summary, allow_abbrev=False)
    sub.set_defaults(action=name)
    if world:
        sub.add_argument("world", metavar="WORLD", type=Path, help="a .city file")
    sub.add_argument("--json", action="store_true", help="print one JSON object")
    return sub


def _resident_command(commands: "Commands", name: str, summary: str) -> ArgumentParser:
    sub = _command(commands, name, summary)
    sub.add_argument("id", metavar="ID", type=int, help="a resident's number, from 0")
    return sub


def _group(commands: "Commands", name: str, summary: str) -> "Commands":
    return commands.add_parser(name, help=summary).add_subparsers(required=True, metavar="ACTION")


def _add_worlds(commands: "Commands") -> None:
    play = _command(commands, "play", "Open the window", world=False)
    play.add_argument(
        "world", metavar="WORLD", type=Path, nargs="?", help="default: the world you last played"
    )
    play.add_argument("--model", help=MODEL_HELP)
    play.add_argument("--screenshot", metavar="PNG", type=Path, help="save a picture and quit")
    play.add_argument(
        "--after", metavar="SECONDS", type=values.seconds, help="when to take the picture (default: 2)"
    )

    new = _command(commands, "new", "Create a world")
    new.add_argument("--residents", metavar="N", type=int, default=100, help="default: 100")
    new.add_argument("--seed", metavar="S", type=int, default=1, help="default: 1")
    new.add_argument(
        "--map", metavar="FILE", type=Path, help="a Tiled map (default: the town, or a grid above 100)"
    )

    run = _command(commands, "run", "Run a world without a window, and save it")
    run.add_argument("--for", dest="duration", metavar="TIME", required=True, help="such as 30m, 6h or 2d")
    run.add_argument("--model", help=MODEL_HELP)

    _command(commands, "info", "Show a world's time, size, hash, branches, modes and instinct's agreement")


def _add_residents(commands: "Commands") -> None:
    _resident_command(
        commands, "resident", "Show a resident: profile, mood, plan, ties, memories and thoughts"
    )

    _command(commands, "search", "Find residents").add_argument(
        "query",
        metavar="QUERY",
        type=values.words,
        help="words that must all match; name:, trait:, job:, knows: or profile: narrows one",
    )

    ask = _resident_command(commands, "ask", "Interview a resident; the world is left unchanged")
    ask.add_argument("question", metavar="QUESTION", type=values.words)
    ask.add_argument("--model", help=MODEL_HELP)

    why = _resident_command(commands, "why", "Explain a resident's latest decisions")
    why.add_argument("--tick", metavar="T", type=int, help="up to this tick (default: now)")
    why.add_argument("--count", metavar="N", type=values.count, default=10, help="default: 10")

    edit = _resident_command(commands, "edit", "Change a field of a resident's profile")
    edit.add_argument(
        "field", metavar="FIELD", type=values.words, help="name, age, goal, a trait, or your own"
    )
    edit.add_argument("value", metavar="VALUE", type=values.words, help="empty removes a field of your own")
    edit.add_argument("--private", action="store_true", help="keep a field of your own from other residents")


def _add_happenings(commands: "Commands") -> None:
    event = _command(commands, "event", "Start an event now")
    event.add_argument(
        "kind", metavar="KIND", type=values.words, help="fire, storm, festival or road_closure"
    )
    where = event.add_mutually_exclusive_group()
    where.add_argument("--place", metavar="NAME", help="a place's name or kind")
    where.add_argument("--tile", metavar="X,Y", type=values.tile, help="counted from the top left")

    news = _command(commands, "news", "Tell any news now; the model appraises it when the world next runs")
    news.add_argument("text", metavar="TEXT", type=values.words)
    news.add_argument("--to", metavar="all|ID,ID", type=values.hearers, help="default: all")
    news.add_argument("--refutes", metavar="STORY", type=int, help="the story that this one denies")
    news.add_argument(
        "--truth",
        metavar="true|false",
        type=values.yes_or_no,
        help="for your records; residents never see it",
    )

    whisper = _resident_command(commands, "whisper", "Give one resident a memory or a goal")
    whisper.add_argument("text", metavar="TEXT", type=values.words)
    whisper.add_argument("--goal", action="store_true", help="it replaces their goal")

    _command(commands, "stories", "List the stories, what each does, and how many know and believe it")


def _add_setup(commands: "Commands") -> None:
    configure = _command(commands, "configure", "Show or change how this world's minds work")
    configure.add_argument("--memory-mode", choices=get_args(MemoryMode))
    configure.add_argument("--talk-mode", choices=get_args(TalkMode))
    configure.add_argument(
        "--always-deliberate", metavar="yes|no", type=values.yes_or_no, help="the model makes every choice"
    )

    prompts = _command(commands, "prompts", "Show or change this world's overrides of the prompts")
    one_of = prompts.add_mutually_exclusive_group()
    one_of.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a TOML file to store in the world"
    )
    one_of.add_argument("--defaults", action="store_true", help="print the default prompt file")
    one_of.add_argument("--reset", action="store_true", help="drop the overrides")


def _add_history(commands: "Commands") -> None:
    rewind = _command(commands, "rewind", "Go back in time; the old future stays as a branch")
    rewind.add_argument("--to", dest="tick", metavar="TICK", type=int, required=True)
    branch = _command(commands, "branch", "List the branches, or switch to one")
    branch.add_argument("name", metavar="NAME", type=values.words, nargs="?")
    _command(commands, "verify", "Replay the log and compare hashes")
    export = _command(commands, "export", "Write the current branch as CSV files")
    export.add_argument("folder", metavar="DIR", type=Path)


def _add_maps(commands: "Commands") -> None:
    maps = _group(commands, "map", "Work with Tiled maps")
    check = _command(maps, "map check", "Read a Tiled map and list its problems", world=False)
    check.add_argument("file", metavar="FILE", type=Path)


def _add_models(commands: "Commands") -> None:
    models = _group(commands, "model", "Test, list, fetch, remove and choose models")
    test = _command(models, "model test", "Measure how well and how fast a model decides", world=False)
    test.add_argument(
        "cases", metavar="CASES.jsonl", type=Path, nargs="?", help="default: the built-in cases"
    )
    test.add_argument("--model", help=MODEL_HELP)
    _command(models, "model list", "List the stored models", world=False)
    for name, summary, forms in (
        ("fetch", "Download a model now", "tiny, small, standard, embedder or a hub repository"),
        ("remove", "Delete a stored model", "a name that `citysim model list` shows"),
        ("use", "Choose the model for commands without --model", MODEL_FORMS),
    ):
        sub = _command(models, f"model {name}", summary, world=False)
        sub.add_argument("model", metavar="MODEL", help=forms)


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="citysim",
        description="A town whose residents think with a local model. Without a command, the window opens.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for add in (
        _add_worlds,
        _add_residents,
        _add_happenings,
        _add_setup,
        _add_history,
        _add_maps,
        _add_models,
    ):
        add(commands)
    return parser

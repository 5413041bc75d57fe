"""The commands and their arguments. It imports nothing heavy, so that help comes at once."""

from argparse import ArgumentParser
from pathlib import Path
from typing import get_args

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import Commands, command, group, resident_command
from citysim_app.cli.parsers import (
    correction_parser,
    experiment_parser,
    newspaper_parser,
    people_parser,
    scenario_parser,
    town_parser,
    validation_parser,
)
from citysim_app.world.rules.constants import MemoryMode, Storyteller, TalkMode

MODEL_FORMS = "tiny, small, standard, a GGUF file, a hub repository, a server's URL or none"
MODEL_HELP = f"{MODEL_FORMS} (default: your setting)"


def _add_constants(sub: ArgumentParser) -> None:
    sub.add_argument(
        "--set",
        dest="constants",
        metavar="NAME=VALUE",
        type=values.assignment,
        action="append",
        default=[],
        help="a constant, of those that `citysim configure` lists; may be repeated",
    )
    sub.add_argument("--storyteller", choices=get_args(Storyteller), help="how often random events come")
    sub.add_argument("--days-per-year", metavar="N", type=int, help="short years make generations pass")


def _add_worlds(commands: Commands) -> None:
    play = command(commands, "play", "Open the window", world=False)
    play.add_argument(
        "world", metavar="WORLD", type=Path, nargs="?", help="default: the world you last played"
    )
    play.add_argument("--model", help=MODEL_HELP)
    play.add_argument("--screenshot", metavar="PNG", type=Path, help="save a picture and quit")
    play.add_argument(
        "--after", metavar="SECONDS", type=values.seconds, help="when to take the picture (default: 2)"
    )

    new = command(commands, "new", "Create a world")
    new.add_argument("--residents", metavar="N", type=int, help="default: 100")
    new.add_argument("--seed", metavar="S", type=int, default=1, help="default: 1")
    new.add_argument(
        "--map", metavar="FILE", type=Path, help="a Tiled map (default: the town, or a grid above 100)"
    )
    people_parser.add_people_options(new)
    _add_constants(new)

    run = command(commands, "run", "Run a world without a window, and save it")
    run.add_argument(
        "--for",
        dest="duration",
        metavar="TIME",
        help="such as 30m, 6h or 2d (default: to its scenario's end)",
    )
    run.add_argument("--model", help=MODEL_HELP)
    run.add_argument("--auto-fix", action="store_true", help="on a hard error, roll back and try another way")
    scenario_parser.add_options(new, run, play)

    audit = command(commands, "audit", "Find errors in the current branch")
    audit.add_argument("--since", metavar="TICK", type=int, default=0, help="default: 0")
    audit.add_argument("--label", action="store_true", help="label the model's answers behind the findings")

    command(commands, "info", "Show a world's time, size, hash, branches, modes and instinct's agreement")


def _add_residents(commands: Commands) -> None:
    resident_command(
        commands, "resident", "Show a resident: profile, money, mood, plan, ties, memories and thoughts"
    )

    command(commands, "search", "Find residents").add_argument(
        "query",
        metavar="QUERY",
        type=values.words,
        help="words that must all match; name:, trait:, job:, knows: or profile: narrows one",
    )

    ask = resident_command(commands, "ask", "Interview a resident; the world is left unchanged")
    ask.add_argument("question", metavar="QUESTION", type=values.words)
    ask.add_argument("--model", help=MODEL_HELP)

    why = resident_command(commands, "why", "Explain a resident's latest decisions")
    why.add_argument("--tick", metavar="T", type=int, help="up to this tick (default: now)")
    why.add_argument("--count", metavar="N", type=values.count, default=10, help="default: 10")

    edit = resident_command(commands, "edit", "Change a field of a resident's profile")
    edit.add_argument(
        "field", metavar="FIELD", type=values.words, help="name, age, goal, a trait, or your own"
    )
    edit.add_argument("value", metavar="VALUE", type=values.words, help="empty removes a field of your own")
    edit.add_argument("--private", action="store_true", help="keep a field of your own from other residents")


def _add_happenings(commands: Commands) -> None:
    news = command(commands, "news", "Tell any news now; the model appraises it when the world next runs")
    news.add_argument("text", metavar="TEXT", type=values.words)
    news.add_argument("--to", metavar="all|ID,ID", type=values.hearers, help="default: all")
    news.add_argument("--refutes", metavar="STORY", type=int, help="the story that this one denies")
    news.add_argument(
        "--truth",
        metavar="true|false",
        type=values.yes_or_no,
        help="for your records; residents never see it",
    )

    whisper = resident_command(commands, "whisper", "Give one resident a memory or a goal")
    whisper.add_argument("text", metavar="TEXT", type=values.words)
    whisper.add_argument("--goal", action="store_true", help="it replaces their goal")

    command(commands, "stories", "List the stories, what each does, and how many know and believe it")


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


def _add_maps(commands: Commands) -> None:
    maps = group(commands, "map", "Work with Tiled maps")
    check = command(maps, "map check", "Read a Tiled map and list its problems", world=False)
    check.add_argument("file", metavar="FILE", type=Path)
    check.add_argument("--draw", metavar="PNG", type=Path, help="save a picture with the problems marked")
    generate = command(maps, "map generate", "Save a generated city as a Tiled map", world=False)
    generate.add_argument("file", metavar="FILE", type=Path, help="a new .tmx file")
    generate.add_argument("--residents", metavar="N", type=int, default=5000, help="default: 5000")
    generate.add_argument("--seed", metavar="S", type=int, default=1, help="default: 1")


def _add_models(commands: Commands) -> None:
    models = group(commands, "model", "Test, list, fetch, remove and choose models")
    test = command(models, "model test", "Measure how well and how fast a model decides", world=False)
    test.add_argument(
        "cases", metavar="CASES.jsonl", type=Path, nargs="?", help="default: the built-in cases"
    )
    test.add_argument("--model", help=MODEL_HELP)
    command(models, "model list", "List the stored models", world=False)
    for name, summary, forms in (
        ("fetch", "Download a model now", "tiny, small, standard, embedder or a hub repository"),
        ("remove", "Delete a stored model", "a name that `citysim model list` shows"),
        ("use", "Choose the model for commands without --model", MODEL_FORMS),
    ):
        sub = command(models, f"model {name}", summary, world=False)
        sub.add_argument("model", metavar="MODEL", help=forms)


def _add_tuning(commands: Commands) -> None:
    tune = command(commands, "tune", "Train an adapter on the labels, test it, and adopt it if it is better")
    tune.add_argument(
        "--method", choices=("sft", "ppo"), required=True, help="sft learns from revisions, ppo from scores"
    )
    tune.add_argument(
        "--model", help="tiny, small, or a Llama as a GGUF file or hub repository (default: your setting)"
    )
    adapter = command(commands, "adapter", "List the world's adapters, take one off, or use one")
    adapter.add_argument("change", choices=("list", "off", "use"), nargs="?", default="list")
    adapter.add_argument("number", metavar="N", type=int, nargs="?", help="the adapter to use")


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
        town_parser.add_events,
        town_parser.add_government,
        town_parser.add_planning,
        town_parser.add_culture,
        newspaper_parser.add_newspaper,
        _add_setup,
        _add_history,
        correction_parser.add_corrections,
        scenario_parser.add,
        experiment_parser.add_experiment,
        validation_parser.add_validation,
        people_parser.add_people,
        _add_maps,
        _add_models,
        _add_tuning,
    ):
        add(commands)
    return parser

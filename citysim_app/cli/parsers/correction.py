"""The arguments of the commands in cli/correction."""

from argparse import ArgumentParser
from pathlib import Path

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import (
    Commands,
    add_force,
    add_voice,
    command,
    group,
    resident_command,
)


def _add_labels(commands: Commands) -> None:
    labels = group(commands, "labels", "Export or import the model's answers, with scores and revisions")
    export = command(labels, "labels export", "Write this branch's answers, and all labels, as JSON Lines")
    export.add_argument("file", metavar="FILE.jsonl", type=Path)
    export.add_argument("--labelled", action="store_true", help="leave out answers that have no label")
    add_force(export)
    read = command(labels, "labels import", "Read the lines that have a score or a revision")
    read.add_argument("file", metavar="FILE.jsonl", type=Path)

    judge = command(commands, "judge", "Have a model score a sample of answers and propose revisions")
    judge.add_argument("--count", metavar="N", type=values.count, default=50, help="default: 50")
    judge.add_argument("--seed", metavar="S", type=int, default=0, help="of the sample")
    judge.add_argument("--model", help="any model or server (default: your `judge` setting, or your model)")


def _past_moment(fixes: Commands, name: str, summary: str, kinds: str) -> ArgumentParser:
    sub = resident_command(fixes, name, summary)
    sub.add_argument("--tick", metavar="T", type=int, required=True, help="when it happened")
    sub.add_argument("--kind", type=values.words, help=f"if there were several in that minute: {kinds}")
    sub.add_argument("--no-label", action="store_true", help="change the past, and teach nothing")
    sub.add_argument("--model", help="for --ask-again (default: your setting)")
    return sub


def _add_fixes(commands: Commands) -> None:
    fixes = group(commands, "fix", "Repair a choice, words or a memory")
    ask_again = "take the model's answer of today"
    choice = _past_moment(
        fixes, "fix choice", "Rewind to just before a choice, and make another", "a kind that `why` shows"
    ).add_mutually_exclusive_group(required=True)
    choice.add_argument("--option", metavar="N", type=int, help="as `citysim why` numbers them")
    choice.add_argument("--ask-again", action="store_true", help=ask_again)

    of_words = _past_moment(
        fixes, "fix words", "Rewind to just before some words, and change them", "thought, talk or reflection"
    )
    add_voice(of_words)
    words = of_words.add_mutually_exclusive_group(required=True)
    words.add_argument("--text", type=values.words, help="the words to put in their place")
    words.add_argument("--strike-out", action="store_true", help="nothing was said")
    words.add_argument("--ask-again", action="store_true", help=ask_again)

    memory = resident_command(fixes, "fix memory", "Rewrite a memory now, or have it forgotten")
    memory.add_argument("memory", metavar="MEMORY", type=int, help="its number, from `citysim resident`")
    change = memory.add_mutually_exclusive_group(required=True)
    change.add_argument("--text", type=values.words)
    change.add_argument("--forget", action="store_true")


def add(commands: Commands) -> None:
    audit = command(commands, "audit", "Find errors in the current branch")
    audit.add_argument("--since", metavar="TICK", type=int, default=0, help="default: 0")
    audit.add_argument("--label", action="store_true", help="label the model's answers behind the findings")

    _add_labels(commands)
    _add_fixes(commands)
    compare = command(commands, "compare", "Show who and what differs between two branches")
    compare.add_argument("branches", metavar="BRANCH", type=values.words, nargs=2)

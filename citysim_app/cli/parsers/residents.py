"""The arguments of the commands in cli/residents."""

from argparse import ArgumentParser
from pathlib import Path

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import (
    Commands,
    add_force,
    add_models,
    command,
    group,
    resident_command,
)


def _add_codebook(sub: ArgumentParser) -> None:
    sub.add_argument("--codebook", metavar="FILE", type=Path, help="a TOML file that explains its columns")


def add_people_options(new: ArgumentParser) -> None:
    new.add_argument(
        "--people", metavar="FILE", type=Path, help="a CSV, xlsx, JSON or JSON Lines file of residents"
    )
    _add_codebook(new)


def _add_orders(commands: Commands) -> None:
    go = resident_command(commands, "go", "Send a resident to a place, at their next chance")
    go.add_argument("place", metavar="PLACE", type=values.words, help="a name, a kind, a number, or home")
    go.add_argument("pastime", metavar="PASTIME", nargs="?", default="", help="such as coffee")

    talk = resident_command(commands, "talk", "Send a resident to find someone and talk to them")
    talk.add_argument("other", metavar="OTHER", type=int)

    do = resident_command(commands, "do", "Have a resident make a move, or list those that they could make")
    do.add_argument("move", metavar="MOVE", nargs="?", help="such as ask_out; with none, they are listed")
    do.add_argument("--with", dest="other", metavar="OTHER", type=int, help="towards this resident")
    do.add_argument("--slot", metavar="N", type=int, help="for this concern, as the list numbers them")

    for sub in (talk, do):
        sub.add_argument("--reply", default="", help='choose the reply too, such as "say yes"')
    for sub in (go, talk, do):
        sub.add_argument("--now", action="store_true", help="leave work or school for it")
    resident_command(commands, "call-off", "Withdraw the order that a resident has yet to carry out")

    goal = resident_command(commands, "goal", "Give a resident a long goal, or list those that there are")
    goal.add_argument("goal", metavar="GOAL", nargs="?", help="such as shop; with none, they are listed")
    goal.add_argument("detail", metavar="DETAIL", nargs="?", default="", help="such as bakery")


def add(commands: Commands) -> None:
    resident_command(
        commands, "resident", "Show a resident: concerns, stories, profile, money, ties and memories"
    )

    command(commands, "search", "Find residents").add_argument(
        "query",
        metavar="QUERY",
        type=values.words,
        help="words that must all match; name:, trait:, job:, knows: or profile: narrows one",
    )

    ask = resident_command(commands, "ask", "Interview a resident; the world is left unchanged")
    ask.add_argument("question", metavar="QUESTION", type=values.words)
    add_models(ask)

    chat = resident_command(commands, "chat", "Say one line to a resident, who remembers the conversation")
    chat.add_argument("text", metavar="TEXT", type=values.words)
    add_models(chat)

    hear = resident_command(commands, "hear", "Tell what was said in a chat or a scene; new words are kept")
    hear.add_argument(
        "memory", metavar="MEMORY", nargs="?", type=int, help="its number (default: the latest)"
    )
    add_models(hear)

    why = resident_command(commands, "why", "Explain a resident's latest decisions")
    why.add_argument("--tick", metavar="T", type=int, help="up to this tick (default: now)")
    why.add_argument("--count", metavar="N", type=values.count, default=10, help="default: 10")

    edit = resident_command(commands, "edit", "Change a field of a resident's profile")
    edit.add_argument(
        "field",
        metavar="FIELD",
        type=values.words,
        help="name, age, goal, manner, looks.FEATURE, a trait, or your own",
    )
    edit.add_argument("value", metavar="VALUE", type=values.words, help="empty removes a field of your own")
    edit.add_argument("--private", action="store_true", help="keep a field of your own from other residents")

    _add_orders(commands)

    people = group(commands, "people", "Work with people files")
    check = command(people, "people check", "Read a people file and say what was read as what", world=False)
    check.add_argument("file", metavar="FILE", type=Path, help="CSV, xlsx, JSON or JSON Lines")
    _add_codebook(check)

    move_in = command(commands, "move-in", "Move a resident or a household of your own to town")
    move_in.add_argument(
        "people",
        metavar="NAME,AGE[,SEX]",
        type=values.words,
        nargs="+",
        help='such as "Ana Lee,34,female"; after each, any of job=, workplace=, manner=, goal=, backstory=, '
        "long_goal=, goal_detail=, skin=, hair=, hair_colour=, outfit=, a trait=SCORE, and friend=, rival=, "
        "enemy=, partner=, parent= or child= with a resident's id",
    )
    move_in.add_argument("--home", metavar="PLACE", type=values.words, help="default: the emptiest with room")
    move_in.add_argument("--no-couple", action="store_true", help="the first two adults are not partners")

    chronicle = command(commands, "chronicle", "Write the town's story, or a resident's, as Markdown")
    chronicle.add_argument("file", metavar="FILE.md", type=Path)
    chronicle.add_argument("--resident", metavar="ID", type=int)
    add_force(chronicle)

"""The arguments of the commands in cli/town."""

from argparse import ArgumentParser
from pathlib import Path

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import Commands, add_models, command, resident_command

PLACE_HELP = "a place's name, number or kind"
TILE_HELP = "counted from the top left"


def _add_sentence(sub: ArgumentParser) -> None:
    sub.add_argument("text", metavar="TEXT", type=values.words)
    sub.add_argument("--preview", action="store_true", help="show how it is read, and change nothing")
    sub.add_argument(
        "--effect",
        dest="effects",
        metavar="kind=KIND,NAME=VALUE",
        action="append",
        type=values.words,
        help="in place of a model's reading, such as kind=price,place=market,strength=50; may be repeated",
    )
    add_models(sub)


def _add_happenings(commands: Commands) -> None:
    news = command(commands, "news", "Tell any news now; the model reads it when the world next runs")
    _add_sentence(news)
    news.add_argument("--to", metavar="all|ID,ID", type=values.hearers, help="default: all")
    news.add_argument("--refutes", metavar="STORY", type=int, help="the story that this one denies")
    news.add_argument(
        "--truth",
        metavar="true|false",
        type=values.yes_or_no,
        help="for your records; residents never see it",
    )

    _add_sentence(command(commands, "happen", "Make what a sentence says happen, now"))

    whisper = resident_command(commands, "whisper", "Give one resident a memory or a goal")
    _add_sentence(whisper)
    whisper.add_argument("--goal", action="store_true", help="it replaces their goal")

    command(commands, "stories", "List the stories, what each does, and how many know and believe it")

    outcome = command(commands, "outcome", "What came of a story of yours, against a town without it")
    outcome.add_argument("story", metavar="STORY", type=int, help="its number; `citysim stories` lists them")
    outcome.add_argument(
        "--for",
        dest="duration",
        metavar="TIME",
        help="how long to follow it, up to the present (default: 1d)",
    )

    arcs = command(commands, "arcs", "Tell the stories that the town has made, beat by beat")
    arcs.add_argument("--resident", metavar="ID", type=int, help="only those in which they took part")
    arcs.add_argument("--open", action="store_true", help="only those that are not over")
    arcs.add_argument(
        "--best", metavar="N", type=values.count, help="only the N most interesting, best first"
    )


def _add_events(commands: Commands) -> None:
    event = command(commands, "event", "Start an event: now, later, or again and again")
    event.add_argument(
        "kind", metavar="KIND", type=values.words, help="such as fire; `citysim events` lists them"
    )
    where = event.add_mutually_exclusive_group()
    where.add_argument("--place", metavar="NAME", type=values.words, help=PLACE_HELP)
    where.add_argument("--tile", metavar="X,Y", type=values.tile, help=TILE_HELP)
    event.add_argument(
        "--strength", metavar="PERCENT", type=values.percent, default=100, help="10 to 400 (default: 100)"
    )
    event.add_argument(
        "--for", dest="duration", metavar="TIME", help="such as 6h or 2d (default: the kind's own length)"
    )
    when = event.add_mutually_exclusive_group()
    when.add_argument("--in", dest="delay", metavar="TIME", help="start after this long (default: now)")
    when.add_argument("--at", dest="tick", metavar="TICK", type=int, help="start at this tick")
    event.add_argument("--every", metavar="TIME", help="repeat it until it is cancelled")

    events = command(commands, "events", "List the kinds of event and the agenda, add kinds, or cancel one")
    one_of = events.add_mutually_exclusive_group()
    one_of.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a TOML file of kinds to add to this world"
    )
    one_of.add_argument("--cancel", metavar="ID", type=int, help="take an event off the agenda")


def _add_government(commands: Commands) -> None:
    command(commands, "town", "Show the town: season, figures, bank, government, culture and chronicle")
    policy = command(commands, "policy", "List the policies, set one, or hand it back to the mayor")
    policy.add_argument("lever", metavar="LEVER", type=values.key, nargs="?", help="such as tax or curfew")
    policy.add_argument(
        "value", metavar="VALUE", type=values.words, nargs="?", help="a whole number, on, off or mayor"
    )


def _add_planning(commands: Commands) -> None:
    place = command(commands, "place", "Show a place: its hours, people, owner, rent and firm")
    place.add_argument("place", metavar="PLACE", type=values.words, help=PLACE_HELP)

    build = command(commands, "build", "Build a place or a road, or clear ground; the town pays")
    build.add_argument(
        "kind", metavar="KIND", type=values.key, help="a kind of place, such as home, or road or clear"
    )
    build.add_argument("tile", metavar="X,Y", type=values.tile, help=f"its top left tile, {TILE_HELP}")
    build.add_argument(
        "--size", metavar="WxH", type=values.size, help="default: usual for the kind; one tile of ground"
    )
    build.add_argument("--name", type=values.words, help="of the new place")

    demolish = command(commands, "demolish", "Demolish a place")
    demolish.add_argument(
        "place", metavar="PLACE", type=values.words, help=f"{PLACE_HELP}, if it is the only one of its kind"
    )


def _add_culture(commands: Commands) -> None:
    coin = resident_command(commands, "coin", "Have one resident begin to use an expression")
    coin.add_argument("text", metavar="TEXT", type=values.words)
    coin.add_argument(
        "--use", choices=("greeting", "exclamation"), default="greeting", help="default: greeting"
    )

    custom = resident_command(commands, "custom", "Have one resident make a weekly custom of an outing")
    custom.add_argument("pastime", metavar="PASTIME", type=values.key, help="such as drink or stroll")
    custom.add_argument("weekday", metavar="WEEKDAY", type=values.weekday, help="such as Friday or fri")
    custom.add_argument("--hour", metavar="H", type=int, help="on the 24-hour clock (default: 19)")

    paper = command(commands, "newspaper", "Print the evening paper, with the facts behind each article")
    paper.add_argument("--day", metavar="N", type=int, help="that day's, from 1 (default: the latest)")
    paper.add_argument("--model", metavar="MODEL", help="have this model write it now, and keep the result")
    paper.add_argument("--voice", metavar="MODEL", help="the same")


def add(commands: Commands) -> None:
    _add_happenings(commands)
    _add_events(commands)
    _add_government(commands)
    _add_planning(commands)
    _add_culture(commands)

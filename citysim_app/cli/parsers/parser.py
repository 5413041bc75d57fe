"""The commands and their arguments. It imports nothing heavy, so that help comes at once."""

from argparse import ArgumentParser

from citysim_app.cli.parsers import correction, models, residents, studies, town, worlds


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="citysim",
        description="A town whose residents think with a local model. Without a command, the window opens.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for topic in (worlds, residents, town, correction, studies, models):
        topic.add(commands)
    return parser

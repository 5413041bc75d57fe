"""Parses the command line and runs one command."""

import contextlib
import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from citysim_app.cli.common.exit_codes import BAD_INPUT, INTERRUPTED
from citysim_app.cli.parsers.parser import build_parser
from citysim_app.errors import CitySimError, odd_values_refused

# At Python's 700, much of a start goes on looking for garbage among modules.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def _print(report: Any, as_json: bool) -> None:
    try:
        print(json.dumps(report.data, default=asdict) if as_json else report.text, flush=True)
    except BrokenPipeError:
        # The reader has had enough, as `head` does; Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "play")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    options = build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Imported late, so that help and usage errors come at once.
        from citysim_app.cli import actions

        with odd_values_refused("use this world") if "world" in options else contextlib.nullcontext():
            report = actions.BY_NAME[options.action](options)
    except CitySimError as error:
        print(f"citysim: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    _print(report, options.json)
    return report.exit_code

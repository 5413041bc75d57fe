"""Commands that show and change how one world's minds work: its modes and its prompts."""

from argparse import Namespace
from pathlib import Path

from citysim_app.cli.report import Report
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.minds import frames
from citysim_app.world.commands import Configure

MODES = ("memory_mode", "talk_mode", "always_deliberate")
MOST_BYTES_PER_CHARACTER = 4


def modes_of(city: City) -> dict[str, object]:
    return {name: getattr(city.world.rules.tuning, name) for name in MODES}


def configure(options: Namespace) -> Report:
    changes = {name: value for name in MODES if (value := getattr(options, name)) is not None}
    with City.open(options.world, read_only=not changes) as city:
        if changes:
            city.do(Configure(**changes))
        modes = modes_of(city)
    return Report(modes, "\n".join(f"{name}: {value}" for name, value in modes.items()))


def _read_prompts(path: Path) -> str:
    most_bytes = frames.LARGEST_FILE * MOST_BYTES_PER_CHARACTER
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
        if len(content) > most_bytes:
            raise CitySimError(f"{path} is longer than {frames.LARGEST_FILE:,} characters. Shorten it.")
        # Notepad and PowerShell write byte-order marks.
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise CitySimError(f"Cannot read {path}: {error.strerror}. Name a TOML file of prompts.") from error
    except UnicodeDecodeError as error:
        raise CitySimError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if "\0" in text:
        raise CitySimError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def prompts(options: Namespace) -> Report:
    wanted = "" if options.reset else None if options.file is None else _read_prompts(options.file)
    with City.open(options.world, read_only=wanted is None) as city:
        if wanted is not None:
            city.set_prompts(wanted)
        text = frames.default_text() if options.defaults else city.prompts
    if options.file is not None:
        return Report({"prompts": text}, f"Stored {options.file} in {options.world}.")
    # A comment, so that the output is a valid prompt file either way.
    return Report({"prompts": text}, text.removesuffix("\n") or "# This world uses the default prompts.")

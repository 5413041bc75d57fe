"""A slip in a scenario's Python is reported like one in its TOML: with the file and the line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from citysim_app.errors import CitySimError


def file_of(script: object) -> str:
    return getattr(getattr(script, "__code__", None), "co_filename", "The script")


@contextmanager
def blamed(file: str) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        raise CitySimError(f"{error.filename}, line {error.lineno}: {error.msg}. Correct it.") from error
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        cause = error if isinstance(error, CitySimError) else f"{type(error).__name__}: {error}. Correct it."
        raise CitySimError(f"{file}{f', line {lines[-1]}' if lines else ''}: {cause}") from error

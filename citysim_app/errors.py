"""The one error that users are meant to read."""

import contextlib
from collections.abc import Iterator


class CitySimError(Exception):
    """Bad input or a refused request. The message names the cause and the fix; nothing was changed."""


# What an odd value does to code that trusts it.
_SYMPTOMS = (LookupError, ValueError, TypeError, ArithmeticError, StopIteration, MemoryError)


@contextlib.contextmanager
def odd_values_refused(doing: str) -> Iterator[None]:
    """The net under the checks on a loaded state, which cannot know every relation between its values."""
    try:
        yield
    except _SYMPTOMS as error:
        raise CitySimError(
            f"Cannot {doing} ({type(error).__name__}: {str(error)[:120]!a}). The world holds a value that it "
            "should not: rewind it, or open an earlier copy. If only CitySim has changed it, report this."
        ) from error

"""The base of the views that show many things at once, as named arrays."""

from collections.abc import Callable

from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World


def read_only(values: Array) -> Array:
    shown = values.view()
    shown.flags.writeable = False
    return shown


class Many:
    """All of them by id, uncopied and read-only, or only `which`. Each array is read when it is asked for."""

    def __init__(self, world: World, which: Array | slice | int = slice(None)) -> None:
        self._world, self._which = world, which


class Shown:
    """One of the arrays of a `Many`."""

    def __init__(self, read: Callable[[World], Array]) -> None:
        self._read = read

    def __get__(self, view: Many, _owner: type) -> Array:
        return read_only(self._read(view._world))[view._which]

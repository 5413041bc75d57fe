"""Which rules a state was played under. A log replays exactly only under those that wrote it."""

import functools
import zlib

from citysim_app.world.decisions import questions
from citysim_app.world.rules.constants import Constants
from citysim_app.world.rules.rulebook import default_rulebook
from citysim_app.world.state.world import World
from citysim_app.world.step import minute  # noqa: F401  (its systems register the decision kinds)

# Raise this when a change of code gives the same world and commands another next world, and with each
# upgrade of stored states. Columns, constants, catalogues and decision kinds change the stamp by themselves.
RULES_VERSION = 7
_VERSIONS = 1 << 16


@functools.cache
def stamp() -> int:
    """The version, and above it a checksum of all that is declared."""
    world = World(0, 1, default_rulebook(Constants(), set()))
    declared = (
        world.rules.model_dump_json(),
        [
            (table_name, name, column.dtype.name, column.width)
            for table_name, table in world.tables.items()
            for name, column in table.columns.items()
        ],
        sorted((name, [facet.name for facet in kind.facets]) for name, kind in questions.KINDS.items()),
    )
    return RULES_VERSION + _VERSIONS * zlib.crc32(repr(declared).encode())


def number_in(rules_stamp: int) -> int:
    return rules_stamp % _VERSIONS


def text() -> str:
    return f"{RULES_VERSION}.{stamp() // _VERSIONS:08x}"

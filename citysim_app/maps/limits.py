"""Bounds on what a map may ask for. Maps are shared between people, and a small file can claim a lot."""

from citysim_app.errors import CitySimError

MAX_FILE_BYTES = 64 * 2**20
MAX_XML_TAGS = 2_000_000  # each costs a Python object
MAX_SIDE_TILES = 4096
MAX_LAYER_CELLS = 32_000_000  # in all layers; at 4 bytes a cell this also bounds decompression
MAX_LAYERS = 1000
MAX_TILESETS = 1000
MAX_GROUP_DEPTH = 32
MAX_OBJECTS = 100_000
MAX_COVERED_CELLS = 128_000_000  # by places, collision shapes and art, each cell once per cover
MAX_PIXELS = 128_000_000  # of images as loaded, and again of art as cut into tiles
MAX_TILE_STACKS = 262_144  # fills the atlas with tiles of 8 pixels
MAX_RESIDENTS = 1_000_000

MAX_TILE_PIXELS = 64
ATLAS_PIXELS = 4096  # the largest texture that old integrated graphics can be relied on to take


class Budget:
    """A running total that refuses the map before the work that would pass its limit is done."""

    def __init__(self, limit: int, *, where: str, what: str, fix: str) -> None:
        self._left = limit
        self._refusal = f"{where}: over the limit of {limit:,} {what}. {fix}"

    def spend(self, amount: int = 1) -> None:
        self._left -= amount
        if self._left < 0:
            raise CitySimError(self._refusal)


def cover_budget(where: str) -> Budget:
    fix = "Use fewer or smaller objects, layers and images."
    return Budget(MAX_COVERED_CELLS, where=where, what="cells covered by objects or art", fix=fix)


def pixel_budget(where: str) -> Budget:
    return Budget(MAX_PIXELS, where=where, what="pixels of art", fix="Use fewer or smaller images.")


def tile_budget(where: str) -> Budget:
    fix = "Use fewer kinds of tile."
    return Budget(MAX_TILE_STACKS, where=where, what="different tiles in its layers", fix=fix)

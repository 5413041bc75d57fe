"""The land before anything is built: where streets, main roads and the river run, and the blocks between."""

from dataclasses import dataclass
from math import ceil, sqrt, tau

import numpy as np
from numpy.typing import NDArray

BLOCK_DEPTH = 10
STREET_WIDTH, MAIN_ROAD_WIDTH = 3, 7
ROWS_BETWEEN_MAIN_ROADS = 7
BANK_WIDTH = 4
_AVENUE_SPACING = 132
_ROW_PITCH = BLOCK_DEPTH + STREET_WIDTH + (MAIN_ROAD_WIDTH - STREET_WIDTH) / ROWS_BETWEEN_MAIN_ROADS
_NARROWEST_BLOCK = 7

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Site:
    """Blocks lie in rows from west to east; street n is north of row n. The river flows north to south."""

    width: int
    height: int
    street_top: Numbers
    street_width: Numbers
    avenue_left: Numbers  # the main roads from north to south
    river_left: Numbers  # for each y
    river_right: Numbers
    row: Numbers  # for each block, as are the rest
    left: Numbers
    top: Numbers
    frontage: Numbers

    @property
    def beats(self) -> Numbers:
        """For each street, how many streets it is south of a main road."""
        first_main = int(self.street_width.argmax())
        return (np.arange(len(self.street_top)) - first_main) % ROWS_BETWEEN_MAIN_ROADS


def survey(tiles: float, rng: np.random.Generator, *, town: bool = False) -> Site:
    """A roughly square site of about that many tiles, with a crossing of main roads in the middle."""
    rows = ceil(sqrt(tiles) / _ROW_PITCH)
    width = ceil(tiles / (rows * _ROW_PITCH))
    is_main = (np.arange(rows + 1) - rows // 2) % ROWS_BETWEEN_MAIN_ROADS == 0
    street_width = np.where(is_main, MAIN_ROAD_WIDTH, STREET_WIDTH)
    row_top = np.cumsum(street_width + BLOCK_DEPTH) - BLOCK_DEPTH
    height = int(row_top[-1])

    reach = width // (2 * _AVENUE_SPACING) + 2
    # A town's site is narrow: its avenue keeps to the middle and its river to one side, or they would meet.
    stray, river_offset = (2, 0.28) if town else (12, 0.17)
    avenues = width // 2 + np.arange(-reach, reach + 1) * _AVENUE_SPACING
    avenues += rng.integers(-stray, stray + 1, len(avenues))
    free = np.ones((rows, width), bool)
    free[:, :STREET_WIDTH] = free[:, -STREET_WIDTH:] = False
    first_main = rows // 2 % ROWS_BETWEEN_MAIN_ROADS
    for first_row in range(first_main - ROWS_BETWEEN_MAIN_ROADS, rows, ROWS_BETWEEN_MAIN_ROADS):
        _cut_side_streets(free[max(first_row, 0) : first_row + ROWS_BETWEEN_MAIN_ROADS], avenues, rng)

    river_left, river_right = _river(width, height, river_offset, rng)
    for row, top in enumerate(row_top[:-1].tolist()):
        beside = slice(top - STREET_WIDTH, top + BLOCK_DEPTH + STREET_WIDTH)
        west_bank = max(river_left[beside].min() - BANK_WIDTH, 0)
        free[row, west_bank : river_right[beside].max() + BANK_WIDTH] = False

    change = np.diff(free.astype(np.int8), axis=1)
    (row_of, before), (_, last) = np.nonzero(change > 0), np.nonzero(change < 0)
    wide = last - before >= _NARROWEST_BLOCK
    return Site(
        width=width,
        height=height,
        street_top=row_top - street_width,
        street_width=street_width,
        avenue_left=avenues[(avenues >= 0) & (avenues + MAIN_ROAD_WIDTH <= width)],
        river_left=river_left,
        river_right=river_right,
        row=row_of[wide],
        left=before[wide] + 1,
        top=row_top[row_of[wide]],
        frontage=(last - before)[wide],
    )


def _cut_side_streets(free: NDArray[np.bool_], avenues: Numbers, rng: np.random.Generator) -> None:
    """They run from one main road to the next, and no further, so that the grid does not repeat."""
    for west, east in zip(avenues[:-1].tolist(), avenues[1:].tolist(), strict=True):
        blocks = int(rng.integers(2, 4))
        cuts = np.linspace(west + STREET_WIDTH, east, blocks + 1)[1:-1] + rng.integers(-6, 7, blocks - 1)
        for left, width in [(west, MAIN_ROAD_WIDTH), *((int(cut), STREET_WIDTH) for cut in cuts)]:
            free[:, max(left, 0) : max(left + width, 0)] = False


def _river(width: int, height: int, offset: float, rng: np.random.Generator) -> tuple[Numbers, Numbers]:
    """Long bends with shorter ones on them. A larger city has a wider river."""
    along = np.arange(height) / height
    bends = sum(
        swing / turns * np.sin(tau * (turns * rng.uniform(0.85, 1.15) * along + rng.random()))
        for turns, swing in ((1.1, 0.085), (2.9, 0.07), (7, 0.03 * (height > 500)))
    )
    middle = width * (0.5 + rng.choice([-offset, offset]) + np.asarray(bends))
    half = (2.5 + sqrt(width) / 4) * np.hypot(1, np.gradient(middle)) * (0.8 + 0.3 * along)
    return np.rint(middle - half).astype(np.int64), np.rint(middle + half).astype(np.int64)

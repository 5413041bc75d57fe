"""What one neighbourhood needs, and how that packs into blocks."""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

import numpy as np

from citysim_app.maps.grid.lots import BLOCK_WIDTH, FEWEST_BEDS, HOME_SIDE, MOST_BEDS, Lot, service_lot

MOST_RESIDENTS = 1000  # more, and its school would not fit a block
BEDS_PER_RESIDENT = 1.08  # households rarely fill a home exactly
JOBS_PER_RESIDENT = 0.59
_MEAN_BEDS = 5.7


class _Service(NamedTuple):
    kind: str
    jobs: float  # per resident
    visitors: float  # per resident, at once
    from_residents: int = 0  # the smallest neighbourhood that has one
    every: int = 1  # one for this many neighbourhoods
    residents_per_branch: int = MOST_RESIDENTS


# Offices are left out: they take whatever remains of the jobs.
_SERVICES = (
    _Service("cafe", 0.036, 0.20, residents_per_branch=500),
    _Service("pub", 0.026, 0.15, residents_per_branch=500),
    _Service("park", 0.004, 0.30),
    _Service("market", 0.06, 0.10),
    _Service("library", 0.008, 0.032),
    _Service("school", 0.056, 0.24),
    _Service("clinic", 0.056, 0.024),
    _Service("bank", 0.016, 0.016),
    _Service("workshop", 0.112, 0),
    _Service("bakery", 0.012, 0.02, from_residents=100),
    _Service("square", 0, 0.06, from_residents=150, every=3),
    _Service("gym", 0.008, 0.04, from_residents=200, every=2),
    _Service("cinema", 0.008, 0.08, from_residents=300, every=4),
    _Service("town_hall", 0.024, 0.04, from_residents=150, every=10**6),
)
_FEWEST_VISITORS = 4  # even in a hamlet, a family can go together


@dataclass
class Block:
    """Services from the west end, then homes in back-to-back pairs."""

    services: list[Lot] = field(default_factory=list)
    home_beds: list[int] = field(default_factory=list)

    @property
    def service_width(self) -> int:
        return sum(lot.width for lot in self.services)


def plan_blocks(residents: int, rank: int, rng: np.random.Generator) -> list[Block]:
    """Blocks with services come first. Rank 0 is the city's centre, which has every rarer service."""
    blocks: list[Block] = []
    for lot in sorted(_service_lots(residents, rank), key=lambda lot: -lot.width):
        block = next((block for block in blocks if block.service_width + lot.width <= BLOCK_WIDTH), None)
        if block is None:
            blocks.append(block := Block())
        block.services.insert(rng.integers(len(block.services) + 1), lot)
    homes = _bed_counts(residents, rng)
    for block in blocks:
        room = (BLOCK_WIDTH - block.service_width) // HOME_SIDE * 2
        block.home_beds, homes = homes[:room], homes[room:]
    room = BLOCK_WIDTH // HOME_SIDE * 2
    return blocks + [Block(home_beds=homes[start : start + room]) for start in range(0, len(homes), room)]


def _service_lots(residents: int, rank: int) -> list[Lot]:
    lots = []
    for service in _SERVICES:
        if residents < service.from_residents or rank % service.every:
            continue
        branches = ceil(residents / service.residents_per_branch)
        jobs = ceil(round(service.jobs * residents / branches, 6))
        visitors = (
            max(_FEWEST_VISITORS, round(service.visitors * residents / branches)) if service.visitors else 0
        )
        lots += [service_lot(service.kind, jobs, visitors)] * branches
    office_jobs = max(1, round(JOBS_PER_RESIDENT * residents) - sum(lot.jobs for lot in lots))
    return [*lots, service_lot("office", office_jobs, 0)]


def _bed_counts(residents: int, rng: np.random.Generator) -> list[int]:
    # A small town gets one spare home, since the last household may fit in none of the gaps.
    wanted = max(ceil(residents * BEDS_PER_RESIDENT), residents + FEWEST_BEDS)
    homes = ceil(wanted / _MEAN_BEDS)
    spare_spots = MOST_BEDS - FEWEST_BEDS
    removed = rng.permutation(homes * spare_spots)[: homes * MOST_BEDS - wanted] // spare_spots
    return (MOST_BEDS - np.bincount(removed, minlength=homes)).tolist()

"""Fills blocks with homes, services and employers.

Each block adds its residents' needs to what is owed, and builds what is due, so that every stretch of town
provides for itself.
"""

from collections import Counter
from dataclasses import replace
from itertools import cycle
from math import ceil
from typing import NamedTuple

import numpy as np

from citysim_app.maps.city.catalogue import Lot, catalogue
from citysim_app.maps.city.districts import PARKLAND, Character, Zoning
from citysim_app.maps.city.site import Site
from citysim_app.world.space.places import STRIP_TILES

BEDS_PER_RESIDENT = 1.08  # households rarely fill a home exactly
JOBS_PER_RESIDENT = 0.61
# Widest first, since the narrow ones fit the gaps.
RESIDENTS_SERVED = {
    "school": 490,
    "park": 500,
    "cafe": 500,
    "pub": 500,
    "cinema": 4000,
    "market": 500,
    "clinic": 1000,
    "square": 2000,
    "gym": 2000,
    "library": 1000,
    "bank": 1000,
    "bakery": 1000,
}
# Services gather on high streets: elsewhere one is built only when this many are owed.
_OWED_ON_A_BACK_STREET = 0.7
_HIGH_STREET_BEATS = 0, 4
_HOUSE_DEPTH = 5
_MOST_BUILT_UP = 0.93  # of the site; the rest is countryside
_SPARE_BEDS_IN_A_TOWN = 4  # its last household may fit in none of the gaps


class Building(NamedTuple):
    lot: Lot
    x: int
    y: int
    block: int


Built = tuple[list[Building], list[int]]  # with the blocks that are parkland


def build_city(site: Site, zoning: Zoning, residents: int, rng: np.random.Generator) -> Built | None:
    """In the order in which the world matches people to jobs and schools. None if land runs out."""
    room = zoning.residents(site)
    blocks = zoning.inner_first[: np.searchsorted(np.cumsum(room[zoning.inner_first]), residents) + 1]
    if len(blocks) > _MOST_BUILT_UP * len(room):
        return None
    builder = _Builder(site, zoning, rng)
    share = room * residents / room[blocks].sum()
    middle, strip = (site.left + site.frontage // 2), site.top // STRIP_TILES
    ordered = blocks[np.lexsort((np.where(strip % 2, -middle, middle)[blocks], strip[blocks]))]
    on_high_street = np.isin(site.beats[site.row + 1], _HIGH_STREET_BEATS)
    hall = catalogue().lots["town_hall_0"]
    hall_block = blocks[((site.frontage >= hall.frontage) & (room > 0))[blocks]][0]
    for block in ordered.tolist():
        builder.house(float(share[block]))
        patience = 0 if on_high_street[block] else _OWED_ON_A_BACK_STREET
        builder.fill(block, patience, [hall] if block == hall_block else [])
    # What is still owed goes on the nearest open land.
    spare = np.setdiff1d(np.flatnonzero(room), blocks)
    walk = np.abs(middle[spare] - middle[ordered[-1]]) + np.abs(site.top[spare] - site.top[ordered[-1]])
    for block in spare[np.argsort(walk, kind="stable")].tolist():
        if builder.is_done:
            break
        builder.fill(block, 0, [])
    parkland = blocks[room[blocks] == 0].tolist()
    return (builder.buildings, parkland) if builder.is_done else None


def build_town(site: Site, zoning: Zoning, residents: int, rng: np.random.Generator) -> Built | None:
    """From the middle outward, where one place of each kind comes first. None if land runs out."""
    builder = _Builder(site, zoning, rng, _SPARE_BEDS_IN_A_TOWN)
    room = zoning.residents(site)
    waiting = [catalogue().family(kind)[0] for kind in ("workshop", "office", "town_hall")]
    # A hair under, or rounding could owe 500 residents a second cafe.
    unhoused = residents - 1e-6
    for block in zoning.inner_first.tolist():
        builder.house(share := min(unhoused, room[block]))
        unhoused -= share
        fits = waiting and waiting[-1].frontage <= site.frontage[block]
        builder.fill(block, 0, [waiting.pop()] if fits else [])
        if builder.is_done and not waiting and not unhoused:
            return _staffed(builder.buildings, residents), []
    return None


def _staffed(buildings: list[Building], residents: int) -> list[Building]:
    """A town's buildings are larger than it needs, so each gets only the jobs that its residents support."""
    counts = Counter(building.lot for building in buildings if building.lot.jobs)
    jobs = {
        lot: ceil((lot.jobs or 0) * residents / (RESIDENTS_SERVED[lot.kind] * count))
        for lot, count in counts.items()
        if lot.kind in RESIDENTS_SERVED
    }
    employers = {lot: lot.jobs or 0 for lot in counts if lot not in jobs}
    left = JOBS_PER_RESIDENT * residents - sum(counts[lot] * each for lot, each in jobs.items())
    filled = min(1, left / sum(counts[lot] * most for lot, most in employers.items()))
    jobs |= {lot: max(1, ceil(filled * most)) for lot, most in employers.items()}
    lots = {lot: replace(lot, jobs=each) for lot, each in jobs.items()}
    return [building._replace(lot=lots.get(building.lot, building.lot)) for building in buildings]


class _Builder:
    def __init__(self, site: Site, zoning: Zoning, rng: np.random.Generator, spare_beds: float = 0) -> None:
        self.buildings: list[Building] = []
        self._site, self._zoning = site, zoning
        characters = dict.fromkeys(zoning.characters)
        family = catalogue().family
        self._services = {kind: family(kind)[0] for kind in RESIDENTS_SERVED}
        self._homes = {each: [_plots(family(name)) for name in each.homes] for each in characters}
        self._employers = {each: [family(name)[0] for name in each.employers] for each in characters}
        self._hired: Counter[Character] = Counter()
        self._owed = dict.fromkeys(RESIDENTS_SERVED, 0.0)
        self._beds_owed, self._jobs_owed = spare_beds, 0.0
        in_services = sum((lot.jobs or 0) / RESIDENTS_SERVED[kind] for kind, lot in self._services.items())
        self._other_jobs = JOBS_PER_RESIDENT - in_services
        self._dice = cycle(rng.integers(0, 2**30, 10_007).tolist())

    @property
    def is_done(self) -> bool:
        return max(self._beds_owed, self._jobs_owed, *self._owed.values()) <= 0

    def house(self, residents: float) -> None:
        self._beds_owed += residents * BEDS_PER_RESIDENT
        self._jobs_owed += residents * self._other_jobs
        for kind, served in RESIDENTS_SERVED.items():
            self._owed[kind] += residents / served

    def fill(self, block: int, patience: float, first: list[Lot]) -> None:
        character = self._zoning.characters[self._zoning.district[block]]
        frontage = int(self._site.frontage[block])
        self._jobs_owed -= sum(lot.jobs or 0 for lot in first)
        plots: list[tuple[Lot, ...]] = [(lot,) for lot in first]
        if character is PARKLAND:
            # Its parks are extra: nobody lives there.
            park = self._services["park"]
            plots += [(park,)] * (frontage >= park.frontage and next(self._dice) % 5 == 0)
        else:
            plots += self._services_due(frontage - _frontage(plots), patience)
            plots += self._employers_due(frontage - _frontage(plots), character)
            plots += self._homes_due(frontage - _frontage(plots), character)
        if next(self._dice) % 2:
            plots.reverse()
        x, top, spare = int(self._site.left[block]), int(self._site.top[block]), frontage - _frontage(plots)
        gap_before = next(self._dice) % (len(plots) + 1)
        for number, plot in enumerate(plots):
            x += spare * (number == gap_before)
            for back, lot in enumerate(plot):
                self.buildings.append(Building(lot, x, top + back * _HOUSE_DEPTH, block))
            x += plot[0].frontage

    def _services_due(self, room: int, patience: float) -> list[tuple[Lot, ...]]:
        plots: list[tuple[Lot, ...]] = []
        for kind, lot in self._services.items():
            if self._owed[kind] > patience and lot.frontage <= room:
                self._owed[kind] -= 1
                room -= lot.frontage
                plots.append((lot,))
        return plots

    def _employers_due(self, room: int, character: Character) -> list[tuple[Lot, ...]]:
        plots: list[tuple[Lot, ...]] = []
        employers = self._employers[character]
        while (
            self._jobs_owed > 0
            and (lot := employers[self._hired[character] % len(employers)]).frontage <= room
        ):
            self._hired[character] += 1
            self._jobs_owed -= lot.jobs or 0
            room -= lot.frontage
            plots.append((lot,))
        return plots

    def _homes_due(self, room: int, character: Character) -> list[tuple[Lot, ...]]:
        plots = []
        for family in self._homes[character]:
            while self._beds_owed > 0 and (fitting := [plot for plot in family if plot[0].frontage <= room]):
                plots.append(plot := fitting[next(self._dice) % len(fitting)])
                self._beds_owed -= sum(lot.beds for lot in plot)
                room -= plot[0].frontage
        return plots


def _plots(family: list[Lot]) -> list[tuple[Lot, ...]]:
    """What can stand on one stretch of a block: a block of flats, or two houses back to back."""
    if len(family[0].ground) > _HOUSE_DEPTH:
        return [(lot,) for lot in family]
    return [(north, south) for north in family[::2] for south in family[1::2]]


def _frontage(plots: list[tuple[Lot, ...]]) -> int:
    return sum(plot[0].frontage for plot in plots)

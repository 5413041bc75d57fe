"""Fills blocks with homes, services and employers.

Blocks are taken in the order in which the world matches workers to jobs and pupils to schools. Each adds its
residents' needs to what is owed, and builds what is due, so that every stretch of town provides for itself.
"""

from collections import Counter
from itertools import cycle
from typing import NamedTuple

import numpy as np

from citysim_app.maps.city.catalogue import Lot, catalogue
from citysim_app.maps.city.districts import PARKLAND, Character, Zoning
from citysim_app.maps.city.site import Numbers, Site
from citysim_app.maps.grid.neighbourhood import BEDS_PER_RESIDENT
from citysim_app.world.space.places import STRIP_TILES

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


class Building(NamedTuple):
    lot: Lot
    x: int
    y: int
    block: int


def build(
    site: Site, zoning: Zoning, blocks: Numbers, residents: int, rng: np.random.Generator
) -> list[Building] | None:
    """`blocks` are those of the city, inner first. None if the site has too little land."""
    builder = _Builder(site, zoning, rng)
    room = zoning.residents(site)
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
    return builder.buildings if builder.is_done else None


class _Builder:
    def __init__(self, site: Site, zoning: Zoning, rng: np.random.Generator) -> None:
        self.buildings: list[Building] = []
        self._site, self._zoning = site, zoning
        characters = dict.fromkeys(zoning.characters)
        family = catalogue().family
        self._services = {kind: family(kind)[0] for kind in RESIDENTS_SERVED}
        self._homes = {each: [_plots(family(name)) for name in each.homes] for each in characters}
        self._employers = {each: [family(name)[0] for name in each.employers] for each in characters}
        self._hired: Counter[Character] = Counter()
        self._owed = dict.fromkeys(RESIDENTS_SERVED, 0.0)
        self._beds_owed = self._jobs_owed = 0.0
        self._other_jobs = JOBS_PER_RESIDENT - sum(
            (lot.jobs or 0) / RESIDENTS_SERVED[kind] for kind, lot in self._services.items()
        )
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
            self.buildings += [
                Building(lot, x, top + back * _HOUSE_DEPTH, block) for back, lot in enumerate(plot)
            ]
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

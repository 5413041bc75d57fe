"""Divides a site into named districts, each of one character, and leaves its corners as countryside."""

from dataclasses import dataclass
from math import pi, sqrt, tau

import numpy as np
from numpy.typing import NDArray

from citysim_app.maps.city.site import BLOCK_DEPTH, Numbers, Site
from citysim_app.maps.town_map import District


@dataclass(frozen=True)
class Character:
    name: str
    homes: tuple[str, ...]  # families of lots; a later one fills gaps too narrow for the first
    employers: tuple[str, ...]
    residents_per_tile: float  # of frontage, services included; a little less than would fit
    paved: bool = False


CENTRE = Character("centre", ("tower", "terrace"), ("highrise",), 1.6, paved=True)
FLATS = Character("flats", ("flats", "townhouse"), ("office", "workshop", "office"), 1.6)
SUBURB = Character("suburb", ("house",), ("office", "workshop", "office"), 1.03)
INDUSTRY = Character("industry", ("terrace",), ("shed",), 0.85, paved=True)
TOWN_CENTRE = Character("centre", ("townhouse",), SUBURB.employers, 1.03)
PARKLAND = Character("parkland", (), (), 0)

_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_STEMS = (
    "Amber Barrow Black Bright Brook Cold Crane Deer East Fair Fox Glen Gold Green Hart High Kings Lark Long "
    "Marsh Mill Moor New North Queens Raven Red Rose Rush Salt Silver South Stone Swan Thorn West White Wren"
)
_ENDINGS = "bury", "field", "ford", "gate", "ham", "hurst", "ley", "stead", "ton", "wick"
_TITLES = {CENTRE: " Cross", INDUSTRY: " Yards", PARKLAND: " Woods"}


@dataclass(frozen=True)
class Zoning:
    names: list[str]  # for each district
    characters: list[Character]
    district: Numbers  # for each block
    inner_first: Numbers  # the blocks, in the order in which the city grows over them

    def residents(self, site: Site) -> NDArray[np.float64]:
        """How many each block has room for."""
        return np.array([each.residents_per_tile for each in self.characters])[self.district] * site.frontage

    def districts(self, site: Site, blocks: Numbers) -> tuple[District, ...]:
        """Those that have some of these blocks."""
        district = self.district[blocks]
        x, y = (site.left + site.frontage // 2)[blocks], site.top[blocks] + BLOCK_DEPTH // 2
        found = []
        for number in np.unique(district).tolist():
            middle = int(x[district == number].mean()), int(y[district == number].mean())
            found.append(District(self.names[number], self.characters[number].name, *middle))
        return tuple(found)


def zone(site: Site, residents: int, rng: np.random.Generator, *, town: bool) -> Zoning:
    count = max(1, round(sqrt(residents) / 5))
    # As a sunflower's seeds lie: evenly spread, and numbered from the middle outward.
    outward = np.arange(count) / count
    bearing = np.arange(count) * _GOLDEN_ANGLE + rng.uniform(0, tau)
    hearts = np.sqrt(outward) * np.exp(1j * bearing) + rng.normal(0, 0.15 / sqrt(count), (count, 2)) @ (1, 1j)
    x = (2 * site.left + site.frontage) / site.width - 1
    y = (2 * site.top + BLOCK_DEPTH) / site.height - 1
    district = np.abs((x + 1j * y)[:, None] - hearts).argmin(axis=1)

    angle, phases = np.arctan2(y, x), rng.uniform(0, tau, 2)
    outline = 1 + 0.04 * np.sin(5 * angle + phases[0]) + 0.03 * np.sin(11 * angle + phases[1])
    inner_first = np.argsort((np.abs(x) ** 3 + np.abs(y) ** 3) ** (1 / 3) * outline, kind="stable")

    characters = [TOWN_CENTRE] + [SUBURB] * (count - 1) if town else _characters(outward, bearing, rng)
    names = rng.permutation([stem + ending for stem in _STEMS.split() for ending in _ENDINGS]).tolist()
    titled = [name + _TITLES.get(character, "") for name, character in zip(names, characters, strict=False)]
    return Zoning(titled, characters, district, inner_first)


def _characters(
    outward: NDArray[np.float64], bearing: NDArray[np.float64], rng: np.random.Generator
) -> list[Character]:
    count = len(outward)
    characters = [
        CENTRE if share < 0.1 else FLATS if share + rng.uniform(-0.1, 0.1) < 0.66 else SUBURB
        for share in outward.tolist()
    ]
    for number in range(count // 5 + 2, count * 4 // 5, 14):
        characters[number] = PARKLAND
    outskirts = np.arange(count * 7 // 10, count)
    downwind = outskirts[np.argsort(-np.cos(bearing[outskirts] - rng.uniform(0, tau)), kind="stable")]
    for number in downwind[: max(1, count // 16)].tolist():
        characters[number] = INDUSTRY
    characters[downwind[-1]] = SUBURB
    return characters

"""Grass, water, paving and floors. An edge tile is named for the sides on which its surface ends."""

import math
from collections.abc import Callable, Iterator
from functools import cache

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import TILE, Canvas, noise, pick, tones
from assets.generator.drawing.palette import Colour, Ramp
from assets.generator.tilemap import Cell
from assets.generator.tiles.tileset import ROAD, SOLID, Piece

Edges = tuple[str, ...]

SIDES = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
CORNERS = ("ne", "se", "sw", "nw")


def edges_of(cell: Cell, surface: set[Cell]) -> Edges:
    x, y = cell
    sides = [side for side, (across, down) in SIDES.items() if (x + across, y + down) not in surface]
    corners = [
        corner
        for corner in CORNERS
        if not set(corner) & set(sides) and (x + SIDES[corner[1]][0], y + SIDES[corner[0]][1]) not in surface
    ]
    return (*sides, *corners)


def _depth(edges: Edges, x: int, y: int, radius: int) -> float:
    """How far a pixel lies inside the surface, with outer corners rounded to `radius`."""
    gap = {"n": y + 0.5, "s": TILE - y - 0.5, "w": x + 0.5, "e": TILE - x - 0.5}
    depths = [math.hypot(*(gap[side] for side in edge)) for edge in edges]
    for first, second in CORNERS:
        if first in edges and second in edges and max(gap[first], gap[second]) < radius:
            depths.append(radius - math.hypot(radius - gap[first], radius - gap[second]))
    return min(depths, default=TILE)


def _pixels() -> Iterator[Cell]:
    return ((x, y) for y in range(TILE) for x in range(TILE))


def _ripple(x: int, y: int) -> float:
    """A wobble for natural edges that repeats every tile, so that neighbours meet."""
    return 0.55 * math.sin((x + y) * math.tau / 16) + 0.45 * math.sin((x - y) * math.tau / 8)


def _name(surface: str, edges: Edges, variant: int) -> str:
    return "_".join((surface, *edges, *([str(variant)] if variant else [])))


@cache
def grass(variant: int) -> Piece:
    tile = Canvas(fill=p.GRASS.base)
    for speck in range(7):
        colour = p.GRASS.light if speck % 2 else p.GRASS.shade
        tile.rect(pick(16, variant, speck, 1), pick(15, variant, speck, 2), 1, 1 + speck % 3 // 2, colour)
    for tuft in range(variant % 3):
        x, y = pick(11, variant, tuft, 3), tuft * 7 + pick(5, variant, tuft, 4)
        tile.pattern(x, y, "..l.. s.s.l .sss." if variant % 2 else "l.l s.s .s.", tones(p.GRASS))
    return Piece(_name("grass", (), variant), tile)


@cache
def meadow(edges: Edges, variant: int) -> Piece:
    """Longer, darker grass, which fades out at its edges."""
    tile = Canvas()
    for x, y in _pixels():
        if _depth(edges, x, y, 14) + _ripple(x, y) * 2 > 1 + noise(x, y) * 5:
            tile.dot(x, y, p.mix(p.GRASS.base, p.GRASS.shade, 0.8))
    for tuft in range(3):
        x, y = pick(13, variant, tuft, 5), tuft * 5 + pick(3, variant, tuft, 6)
        if _depth(edges, x, y, 14) > 4:
            tile.pattern(
                x, y, "b.b d.d .d.", {"b": p.GRASS.base, "d": p.mix(p.GRASS.shade, p.GRASS.dark, 0.6)}
            )
    return Piece(_name("grass_long", edges, variant), tile)


@cache
def water(edges: Edges, variant: int) -> Piece:
    tile = Canvas()
    deep = p.mix(p.WATER.base, p.WATER.shade, 0.6)
    shallows = p.mix(p.WATER.base, p.WATER.light, 0.3)
    for x, y in _pixels():
        depth = _depth(edges, x, y, 15) + _ripple(x, y)
        # The far bank shows its earth face, as if seen from the south.
        face = 3 * max(0.0, _depth(edges, x, y + 1, 15) - _depth(edges, x, y, 15))
        bands = (
            (1, p.CLEAR),
            (2, p.GRASS.dark),
            (3.2 + face * 0.6, p.EARTH.base),
            (4.2 + face, p.EARTH.dark),
            (5.2 + face, p.WATER.light),
            (7.5 + face, shallows),
            (12 + (x + y) % 2, p.WATER.base),
        )
        tile.dot(x, y, next((colour for limit, colour in bands if depth < limit), deep))
    for wave in range(2):
        x, y = pick(11, variant, wave, 7), wave * 8 + pick(6, variant, wave, 8)
        if min(_depth(edges, x, y, 15), _depth(edges, x + 4, y, 15)) > 9:
            crest = p.WATER.light if (variant + wave) % 3 == 0 else shallows
            tile.pattern(x, y, ".ccc. s...s", {"c": crest, "s": p.WATER.shade})
    return Piece(_name("water", edges, variant), tile, SOLID)


def _stones(ramp: Ramp, width: int, height: int, variant: int) -> Canvas:
    tile = Canvas(fill=ramp.shade)
    for row in range(TILE // height):
        for column in range(-1, TILE // width):
            x, y = column * width + row % 2 * width // 2, row * height
            # A stone cut by the tile's edge must match its other half in any variant.
            tint = noise(variant, row, column) if 0 <= x <= TILE - width else 0.5
            colour = p.mix(ramp.base, ramp.light if tint > 0.5 else ramp.shade, abs(tint - 0.5) * 1.3)
            tile.rect(x, y, width - 1, height - 1, colour)
            tile.rect(x + 1, y, width - 3, 1, p.mix(colour, ramp.light, 0.7))
            tile.dot(x + width - 2, y + height - 2, p.mix(colour, ramp.shade, 0.6))
    return tile


def _bordered(tile: Canvas, edges: Edges, radius: int, bands: tuple[Colour, ...]) -> Canvas:
    for x, y in _pixels():
        depth = _depth(edges, x, y, radius)
        if depth < len(bands):
            tile.dot(x, y, p.CLEAR if depth < 0 else bands[int(depth)])
    return tile


@cache
def road(edges: Edges, variant: int) -> Piece:
    kerb = (p.STONE.shade, p.LINEN.base, p.STONE.light, p.COBBLE.dark, p.FAINT_SHADOW)
    return Piece(
        _name("road", edges, variant), _bordered(_stones(p.COBBLE, 8, 4, variant), edges, 6, kerb), ROAD
    )


@cache
def paving(edges: Edges, variant: int) -> Piece:
    tile = _stones(p.FLAGSTONE, 8, 8, variant)
    if variant == 3:
        tile.pattern(5, 5, "..s... .sdss. s.d...", {"s": p.GRASS.shade, "d": p.GRASS.dark})
    rim = (p.FLAGSTONE.dark, p.FLAGSTONE.light, p.FLAGSTONE.shade)
    return Piece(_name("paving", edges, variant), _bordered(tile, edges, 4, rim), ROAD)


@cache
def setts(edges: Edges, variant: int) -> Piece:
    gutter = (p.SETTS.dark, p.SETTS.shade, p.SETTS.light, p.SETTS.shade)
    return Piece(
        _name("setts", edges, variant), _bordered(_stones(p.SETTS, 4, 4, variant), edges, 0, gutter), ROAD
    )


@cache
def path(edges: Edges, variant: int) -> Piece:
    tile = Canvas(fill=p.SAND.base)
    for speck in range(14):
        colour = p.SAND.light if speck % 2 else p.SAND.shade
        tile.rect(pick(15, variant, speck, 9), pick(16, variant, speck, 10), 1 + speck % 2, 1, colour)
    tile.pattern(
        2 + variant * 3, 11 - variant * 2, ".ll.. lllls .sss." if variant % 2 else "l. ds", tones(p.SAND)
    )
    for x, y in _pixels():
        depth = _depth(edges, x, y, 8) + _ripple(x, y) * 0.8 + noise(x, y) * 0.9
        if depth < 3.4:
            tile.dot(x, y, p.CLEAR if depth < 1.4 else p.GRASS.shade if depth < 2.4 else p.SAND.shade)
    return Piece(_name("path", edges, variant), tile, ROAD)


Surface = Callable[[Edges, int], Piece]


def mosaic() -> Piece:
    """The rings of stones around the fountain."""
    size = 7 * TILE
    rings = Canvas(size, size)
    for y in range(size):
        for x in range(size):
            across, down = x - size / 2 + 0.5, y - size / 2 + 0.5
            ring, within = divmod(math.hypot(across, down), 5)
            if ring < 11:
                ramp = p.COBBLE if ring == 10 else p.FLAGSTONE if ring == 7 else p.ROSE_STONE
                stone, along = divmod(math.atan2(down, across) / math.tau * (ring * 4 + 4) + ring / 2, 1)
                face = p.mix(ramp.base, ramp.light, noise(int(ring), int(stone)))
                rings.dot(x, y, ramp.shade if within >= 4 or along < 0.13 else face)
    return Piece("mosaic", rings)


def crossing(stripes_lie_flat: bool) -> Piece:
    tile = Canvas()
    for start in (2, 10):
        bounds = (0, start, 16, 4) if stripes_lie_flat else (start, 1, 4, 14)
        tile.rect(*bounds, p.faded(p.WHITE, 190))
    return Piece("crossing_north_south" if stripes_lie_flat else "crossing_east_west", tile)


def bridge_deck() -> Piece:
    tile = Canvas()
    for plank in range(4):
        tile.rect(plank * 4, 0, 4, 16, p.mix(p.OAK.base, p.OAK.light, plank * 3 % 4 / 4))
        tile.rect(plank * 4 + 3, 0, 1, 16, p.OAK.shade).dot(plank * 4 + 1, plank * 7 % 16, p.OAK.shade)
    return Piece("bridge_deck", tile, ROAD)


def boards(ramp: Ramp) -> Canvas:
    tile = Canvas()
    for row in range(4):
        tile.rect(0, row * 4, 16, 4, p.mix(ramp.base, ramp.light, row * 3 % 4 / 7))
        seam = p.mix(ramp.base, ramp.shade, 0.7)
        tile.rect(0, row * 4 + 3, 16, 1, seam).rect(row * 7 % 16, row * 4, 1, 3, seam)
    return tile


def chequer(first: Colour, second: Colour) -> Canvas:
    return Canvas(fill=first).rect(8, 0, 8, 8, second).rect(0, 8, 8, 8, second)


def carpet(ramp: Ramp) -> Canvas:
    tile = Canvas(fill=ramp.shade)
    return tile.pattern(2, 2, ".b. b.b .b.", tones(ramp)).pattern(10, 10, ".b. b.b .b.", tones(ramp))


FLOORS = {
    "floor": boards(p.PINEWOOD),
    "floor_oak": boards(p.OAK),
    "floor_cafe": chequer(p.LINEN.base, p.PEACH.base),
    "floor_mint": chequer(p.LINEN.base, p.MINT.light),
    "floor_marble": chequer(p.LINEN.base, p.STONE.light),
    "floor_plum": carpet(p.PLUM),
    "floor_blue": carpet(p.SKY),
    "floor_stone": _stones(p.COBBLE, 16, 8, 0),
}

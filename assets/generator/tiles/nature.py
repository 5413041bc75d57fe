"""Trees, hedges, flowers and crops."""

from functools import cache

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, noise, pick, tones
from assets.generator.drawing.palette import Ramp
from assets.generator.tiles.terrain import Edges
from assets.generator.tiles.tileset import SOLID, Piece

PETALS = {"white": p.LINEN, "gold": p.GOLD, "pink": p.PINK, "red": p.RED, "blue": p.SKY}

# Left, top and size of each clump of leaves, from the back of the crown to the front.
CROWN = ((8, 3, 16), (2, 10, 14), (16, 9, 14), (1, 19, 14), (17, 19, 14), (8, 21, 16), (8, 11, 15))


def _clump(picture: Canvas, x: int, y: int, size: int, leaves: Ramp) -> None:
    radius = size / 2
    for down in range(size):
        for across in range(size):
            u, v = (across + 0.5) / radius - 1, (down + 0.5) / radius - 1
            leaf = noise((x + across + down % 2) // 2, (y + down) // 2, size) - 0.5
            if u * u + v * v < 0.95 + leaf * 0.35:
                sun = 1.75 - u * 0.55 - v * 1.05 + leaf * 1.1 + (0.5 - (y + down) / picture.height) * 1.1
                picture.dot(x + across, y + down, leaves[max(0, min(3, int(sun + 0.3)))])


def _trunk(bark: Ramp) -> Canvas:
    picture = Canvas(32, 48).rect(13, 28, 6, 15, bark.base).rect(17, 28, 2, 15, bark.shade)
    picture.pattern(11, 38, "...l.s.... ..bl...... ..b...d... .bb.s...s. bbs.bs.dss", tones(bark))
    return picture.rect(13, 28, 6, 10, bark.dark)


def _broadleaf(name: str, leaves: Ramp, bark: Ramp = p.WALNUT, fruit: Ramp | None = None) -> Piece:
    picture = _trunk(bark)
    for x, y, size in CROWN:
        _clump(picture, x, y, size, leaves)
    if fruit:
        for x, y in ((8, 14), (18, 9), (23, 17), (14, 20), (6, 25), (21, 27), (13, 30)):
            picture.pattern(x, y, "lb bs", tones(fruit))
    return Piece(name, picture.grounded(4, 37, 27, 10), SOLID, overhang=2)


def _pine() -> Piece:
    picture = _trunk(p.WALNUT)
    for top, reach in ((22, 14), (15, 12), (8, 9), (1, 6)):
        for across in range(-reach, reach):
            slope = abs(across + 0.5) / reach
            bottom = 16 - int(slope * slope * 4) - across % 3 - (reach < 7) * 3
            for down in range(int(slope * 10), bottom):
                sun = (
                    1.9
                    - across / reach * 1.1
                    + noise(across, (top + down) // 2) * 0.9
                    - (down < 6 < reach) * 0.8
                )
                tone = 0 if down == bottom - 1 else max(0, min(3, int(sun)))
                picture.dot(16 + across, top + down, p.PINE[tone])
    return Piece("tree_pine", picture.grounded(4, 37, 27, 10), SOLID, overhang=2)


def _poplar() -> Piece:
    picture = Canvas(16, 32).rect(7, 22, 2, 7, p.WALNUT.base)
    for x, y, size in ((5, 1, 7), (3, 5, 10), (2, 14, 12), (2, 9, 12)):
        _clump(picture, x, y, size, p.LEAF)
    return Piece("tree_poplar", picture.grounded(2, 25, 14, 6), SOLID, overhang=1)


def _sapling() -> Piece:
    picture = Canvas().rect(7, 10, 2, 4, p.WALNUT.base)
    _clump(picture, 2, 1, 11, p.LEAF)
    return Piece("tree", picture.grounded(2, 11, 13, 5), SOLID)


def _bush(name: str, blooms: Ramp | None) -> Piece:
    picture = Canvas()
    for x, y, size in ((3, 2, 10), (1, 6, 8), (7, 6, 8)):
        _clump(picture, x, y, size, p.LEAF)
    if blooms:
        for x, y in ((5, 4), (10, 6), (3, 9), (7, 8), (11, 10)):
            picture.pattern(x, y, "lb bs", tones(blooms))
    return Piece(name, picture.grounded(1, 10, 15, 6), SOLID)


@cache
def hedge(edges: Edges, variant: int) -> Piece:
    """Runs from east to west."""
    picture = Canvas(48, 16)
    left, right = 17 if "w" in edges else 0, 31 if "e" in edges else 48
    for x in range(left, right):
        rounding = max(0, 2 - min(x - left, right - 1 - x))
        for y in range(2 + rounding + (x % 8 > 5), 13 - rounding // 2):
            sun = 3.2 - y * 0.26 + noise((x % 16 + y % 2) // 2, y // 2, variant) * 1.2
            picture.dot(x, y, p.LEAF[max(0, min(3, int(sun)))])
    name = "_".join(("hedge", *(side for side in "ew" if side in edges), str(variant)))
    return Piece(name, Canvas().rect(0, 13, 16, 3, p.SHADOW).paste(picture.outlined(0.6), -16), SOLID)


@cache
def flowers(colour: str, variant: int) -> Piece:
    picture = Canvas()
    colours = {"b": PETALS[colour].base, "l": PETALS[colour].light, "y": p.ORANGE.light, "g": p.GRASS.dark}
    for x, y in (((1, 2), (10, 5), (5, 10)), ((9, 1), (3, 7)), ((2, 1), (8, 3), (12, 9), (4, 9)))[variant]:
        picture.pattern(x, y, ".l. byb .b. gg.", colours)
    return Piece(f"flowers_{colour}_{variant}", picture)


@cache
def flower_bed(colour: str) -> Piece:
    leaves = Canvas()
    for x, y in ((0, 4), (8, 4), (4, 6)):
        _clump(leaves, x, y, 8, p.LEAF)
    picture = Canvas().rect(0, 10, 16, 5, p.FAINT_SHADOW).paste(leaves)
    for x, y in ((1, 3), (6, 1), (12, 3), (3, 8), (8, 6), (12, 9)):
        picture.pattern(x, y, "lbl bbb sbs .d.", tones(PETALS[colour]) | {"d": p.LEAF.dark})
    return Piece(f"flower_bed_{colour}", picture)


@cache
def crop(kind: str) -> Piece:
    picture = Canvas(fill=p.EARTH.base)
    for y in (0, 8):
        picture.rect(0, y + 6, 16, 2, p.EARTH.shade).rect(0, y, 16, 1, p.EARTH.light)
        for x in (1, 9):
            if kind == "wheat":
                picture.pattern(
                    x - 1, y, ".l..l..l lb.lb.lb bblbblbb bsbbsbbs bsbssbsb s.s.s.s. s.s.s.s.", tones(p.GOLD)
                )
            else:
                head = p.ORANGE if kind == "pumpkin" else p.BIRCH
                picture.pattern(x, y + 1, ".blbb. blbsbs bbbsbs dsbssd .dddd.", tones(head))
                picture.rect(x + 2, y, 2, 1, p.LEAF.base)
    return Piece(f"crop_{kind}", picture, SOLID)


def _reeds() -> Piece:
    picture = Canvas()
    for stem in range(4):
        x, top = 3 + stem * 3, 2 + pick(5, stem, 11)
        picture.line(x, top, x + 1 - stem // 2, 13, p.LEAF.shade).rect(x, top, 1, 3, p.WALNUT.base)
    return Piece("reeds", picture)


def _lilies() -> Piece:
    picture = Canvas()
    for x, y in ((1, 2), (8, 9)):
        picture.pattern(x, y, ".llbb. lbb... bbbbbs .ssss.", tones(p.LEAF))
    return Piece("lilies", picture.pattern(9, 7, "l.l blb .s.", tones(p.BLOSSOM)))


def _duck() -> Piece:
    colours = {"w": p.WHITE, "s": p.LINEN.shade, "o": p.ORANGE.base, "k": p.INK}
    picture = Canvas().pattern(3, 4, "..ww..... .wkw..... ooww....w ..wwwwwww ..wwsssw. ...wwww..", colours)
    return Piece("duck", Canvas().oval(2, 8, 12, 5, p.WATER.light).paste(picture.outlined(0.5)))


def _rock() -> Piece:
    picture = Canvas().pattern(
        3, 6, "..lllb.... .llbbbs... lbbbbbs... bbbbbsslb. sbbsssdbbs .sssdd.ss.", tones(p.STONE)
    )
    return Piece("rock", picture.grounded(2, 9, 14, 5), SOLID)


OAK = _broadleaf("tree_oak", p.LEAF)
APPLE = _broadleaf("tree_apple", p.LEAF, fruit=p.RED)
CHERRY = _broadleaf("tree_cherry", p.BLOSSOM)
MAPLE = _broadleaf("tree_maple", p.AUTUMN)
BIRCH = _broadleaf("tree_birch", p.BIRCH, p.LINEN)
PINE = _pine()
POPLAR = _poplar()
SAPLING = _sapling()
BUSHES = (_bush("bush", None), _bush("bush_rose", p.PINK), _bush("bush_white", p.LINEN))
REEDS = _reeds()
LILIES = _lilies()
DUCK = _duck()
ROCK = _rock()

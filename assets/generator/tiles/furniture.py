"""What stands indoors, one tile a piece, keyed by the letters that floor plans use."""

from functools import cache

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, pick, tones
from assets.generator.drawing.palette import Ramp
from assets.generator.tiles.props import BARREL, CRATE
from assets.generator.tiles.tileset import BED, SEAT, SOLID, WORK, Piece, Traits

BRIGHTS = (p.RED, p.GOLD, p.TEAL, p.BLUE, p.LINEN, p.GREEN, p.PLUM)


def _piece(name: str, picture: Canvas, traits: Traits = SOLID) -> Piece:
    return Piece(name, picture.shadowed(), traits)


def _bed(name: str, quilt: Ramp, frame: Ramp = p.WALNUT) -> Piece:
    picture = Canvas().box(2, 0, 12, 15, frame).rect(3, 2, 10, 5, p.LINEN.dark).box(4, 2, 8, 4, p.LINEN)
    picture.box(2, 7, 12, 7, quilt).rect(2, 7, 12, 1, p.WHITE)
    return _piece(name, picture.pattern(3, 10, "l..l..l..l .l..l..l..", tones(quilt)), BED)


def _chair(facing: str) -> Canvas:
    picture = Canvas().rect(4, 11, 1, 3, p.WALNUT.shade).rect(11, 11, 1, 3, p.WALNUT.shade)
    picture.box(4, 6, 8, 6, p.PINEWOOD).rect(5, 7, 6, 3, p.RED.base)
    back = {"down": (4, 2, 8, 4), "up": (4, 9, 8, 4), "right": (3, 2, 2, 10), "left": (11, 2, 2, 10)}
    return picture.box(*back[facing], p.WALNUT)


def _stool(top: Ramp) -> Canvas:
    picture = Canvas().rect(5, 10, 1, 4, p.IRON.base).rect(10, 10, 1, 4, p.IRON.base)
    return picture.oval(4, 6, 8, 6, top.shade).oval(4, 5, 8, 6, top.base).rect(6, 6, 3, 1, top.light)


def _armchair(cloth: Ramp) -> Canvas:
    picture = Canvas().box(3, 2, 10, 6, cloth, 2).box(3, 8, 10, 6, cloth, 2)
    return picture.box(1, 6, 3, 8, cloth, 3).box(12, 6, 3, 8, cloth, 3).rect(4, 7, 8, 1, cloth.dark)


def _cinema_seat() -> Canvas:
    picture = Canvas().box(3, 4, 10, 6, p.WINE).box(1, 6, 14, 6, p.IRON).rect(3, 6, 10, 3, p.WINE.base)
    return picture.box(3, 9, 10, 5, p.RED, 2)


def _round_table(top: Ramp) -> Canvas:
    picture = Canvas().rect(7, 10, 2, 4, p.WALNUT.shade).rect(5, 13, 6, 1, p.WALNUT.shade)
    picture.oval(1, 3, 14, 9, top.shade).oval(1, 2, 14, 9, top.base).rect(4, 3, 6, 1, top.light)
    return picture.box(4, 5, 3, 3, p.SKY).pattern(
        9, 2, "rr rr .g ww ww", {"r": p.RED.base, "g": p.LEAF.base, "w": p.GOLD.base}
    )


def _desk(wood: Ramp = p.OAK) -> Canvas:
    return Canvas().rect(2, 11, 2, 3, wood.dark).rect(12, 11, 2, 3, wood.dark).box(1, 3, 14, 9, wood, 2)


def _counter(top: Ramp = p.PINEWOOD) -> Canvas:
    picture = Canvas().rect(0, 9, 16, 5, p.WALNUT.base).rect(2, 11, 12, 2, p.WALNUT.shade)
    return picture.box(0, 3, 16, 7, top)


def _shelves(wood: Ramp, step: int, seed: int) -> Canvas:
    picture = Canvas().box(1, 0, 14, 14, wood)
    for y in (2, 8):
        picture.rect(2, y, 12, 5, wood.dark)
        for x in range(2, 14, step):
            height = 3 + pick(2, x, y, seed)
            picture.box(x, y + 5 - height, 2, height, BRIGHTS[pick(len(BRIGHTS), x, y, seed, 1)], 0)
    return picture


def _produce(goods: Ramp) -> Canvas:
    picture = Canvas().box(1, 3, 14, 11, p.OAK, 4).rect(2, 4, 12, 6, p.OAK.dark).rect(6, 11, 4, 2, p.WHITE)
    return picture.pattern(
        2, 3, ".lb.lb.lb.lb lbslbslbslbs bs.bs.bs.bs. .lb.lb.lb.lb lbslbslbslbs bs.bs.bs.bs.", tones(goods)
    )


def _plant() -> Canvas:
    picture = Canvas().box(5, 9, 6, 5, p.TERRACOTTA, 2)
    rows = "....l..... .l..lb..l. .bl.bs.lb. ..bbbsbs.. llbsbsbblb .bsbdsbss. ..sdsdsd.. ....dd...."
    return picture.pattern(3, 1, rows, tones(p.LEAF))


def _hearth(body: Ramp) -> Canvas:
    picture = Canvas().box(1, 0, 14, 14, body).box(1, 3, 14, 2, p.STONE).rect(4, 7, 8, 6, p.INK)
    return picture.pattern(
        5, 8, "..o... .ooo.o ooyooo oyyyyo ryyyyr", {"o": p.ORANGE.base, "y": p.GOLD.light, "r": p.RED.base}
    )


def _stove() -> Canvas:
    picture = (
        Canvas().box(1, 2, 14, 12, p.LINEN, 6).rect(4, 9, 8, 4, p.IRON.base).rect(5, 10, 6, 1, p.ORANGE.base)
    )
    return picture.oval(2, 3, 5, 4, p.IRON.base).box(9, 1, 5, 5, p.RED)


def _dresser() -> Canvas:
    picture = (
        Canvas().box(2, 5, 12, 9, p.OAK, 6).rect(3, 10, 10, 1, p.OAK.dark).rect(7, 12, 2, 1, p.GOLD.base)
    )
    return picture.box(5, 1, 6, 4, p.GOLD).rect(7, 5, 2, 2, p.IRON.base)


def _cabinet() -> Canvas:
    picture = Canvas().box(2, 0, 12, 14, p.STEEL, 11)
    for y in (4, 9):
        picture.rect(3, y, 10, 4, p.STEEL.base).rect(6, y + 1, 4, 1, p.IRON.base)
    return picture


def _machine() -> Canvas:
    picture = Canvas().box(1, 4, 14, 10, p.TEAL, 5).box(3, 1, 5, 6, p.STEEL, 2).oval(9, 2, 6, 6, p.GOLD.base)
    return picture.rect(11, 4, 2, 2, p.INK).rect(3, 10, 2, 2, p.RED.base).rect(7, 10, 6, 2, p.IRON.base)


def _treadmill() -> Canvas:
    picture = Canvas().box(3, 3, 10, 11, p.STEEL).rect(5, 5, 6, 8, p.IRON.base).box(2, 1, 12, 3, p.IRON)
    return picture.rect(6, 2, 4, 1, p.MINT.base)


def _weights() -> Canvas:
    picture = Canvas().box(2, 3, 12, 11, p.STEEL)
    for y, plate in ((3, p.RED), (9, p.BLUE)):
        picture.rect(3, y + 1, 10, 2, p.IRON.base).box(3, y, 3, 4, plate).box(10, y, 3, 4, plate)
    return picture


def _piano() -> Canvas:
    picture = Canvas().box(1, 1, 14, 13, p.IRON, 3).rect(2, 8, 12, 3, p.WHITE).rect(6, 3, 4, 3, p.LINEN.base)
    return picture.pattern(3, 8, "k.k..k.k.k k.k..k.k.k", {"k": p.INK})


@cache
def rug(name: str, width: int, height: int, cloth: Ramp) -> Piece:
    across, down = width * 16, height * 16
    picture = Canvas(across, down).rect(2, 2, across - 4, down - 4, cloth.shade)
    picture.rect(4, 4, across - 8, down - 8, p.CREAM.base).rect(5, 5, across - 10, down - 10, cloth.base)
    for y in range(7, down - 8, 8):
        for x in range(7, across - 8, 8):
            picture.pattern(x, y, ".l. lsl .l.", tones(cloth))
    return Piece(name, picture)


BEDS = tuple(
    _bed(name, quilt)
    for name, quilt in (
        ("bed", p.RED),
        ("bed_blue", p.BLUE),
        ("bed_green", p.GREEN),
        ("bed_gold", p.GOLD),
        ("bed_pink", p.PINK),
    )
)
_LOAVES = ".llb..llb. lbsbslbsbs .sss..sss."

FURNITURE = {
    "v": _piece("chair", _chair("down"), SEAT),
    "^": _piece("chair_up", _chair("up"), SEAT),
    ">": _piece("chair_right", _chair("right"), SEAT),
    "<": _piece("chair_left", _chair("left"), SEAT),
    "o": _piece("stool", _stool(p.RED), SEAT),
    "a": _piece("armchair", _armchair(p.TEAL), SEAT),
    "u": _piece("cinema_seat", _cinema_seat(), SEAT),
    "r": _piece("treadmill", _treadmill(), SEAT),
    "y": _piece("exercise_mat", Canvas().box(3, 1, 10, 13, p.PLUM).box(3, 1, 10, 3, p.PINK), SEAT),
    "h": Piece("clinic_couch", _bed("", p.TEAL, p.STEEL).picture, SEAT),
    "w": _piece("work_stool", _stool(p.SLATE), WORK),
    "T": _piece("table", _round_table(p.OAK)),
    "O": _piece("table_cloth", _round_table(p.LINEN)),
    "D": _piece("desk", _desk().box(4, 5, 8, 4, p.LINEN).rect(8, 5, 1, 4, p.LINEN.dark)),
    "E": _piece(
        "desk_computer",
        _desk().box(4, 1, 8, 6, p.IRON).rect(5, 2, 6, 4, p.GLASS.base).rect(4, 8, 8, 1, p.WHITE),
    ),
    "J": _piece("workbench", _desk(p.PINEWOOD).rect(3, 6, 7, 1, p.WALNUT.base).box(9, 4, 3, 5, p.IRON)),
    "=": _piece("counter", _counter()),
    "$": _piece("counter_till", _counter().box(4, 1, 8, 7, p.IRON, 2).rect(5, 2, 6, 2, p.MINT.base)),
    "C": _piece(
        "counter_coffee", _counter().box(3, 1, 10, 7, p.RED).rect(5, 4, 6, 3, p.INK).rect(7, 5, 2, 2, p.WHITE)
    ),
    "K": _piece(
        "counter_cake",
        _counter().oval(2, 5, 12, 4, p.WHITE).box(4, 3, 8, 5, p.PINK, 2).rect(7, 2, 2, 2, p.RED.base),
    ),
    "L": _piece("counter_bread", _counter(p.LINEN).pattern(3, 4, _LOAVES, tones(p.OAK))),
    "A": _piece(
        "counter_ale",
        _counter(p.OAK)
        .box(3, 3, 3, 5, p.GOLD)
        .box(9, 3, 3, 5, p.GOLD)
        .rect(3, 2, 3, 2, p.WHITE)
        .rect(9, 2, 3, 2, p.WHITE),
    ),
    "N": _piece("sink", _counter(p.LINEN).rect(4, 5, 8, 3, p.GLASS.shade).rect(7, 2, 2, 4, p.STEEL.shade)),
    "B": _piece("bookshelf", _shelves(p.WALNUT, 2, 1)),
    "G": _piece("goods_shelf", _shelves(p.PINEWOOD, 3, 2)),
    "1": _piece("produce_apples", _produce(p.RED)),
    "2": _piece("produce_greens", _produce(p.BIRCH)),
    "3": _piece("produce_oranges", _produce(p.ORANGE)),
    "P": _piece("pot_plant", _plant()),
    "F": _piece("hearth", _hearth(p.BRICK)),
    "S": _piece("stove", _stove()),
    "R": _piece("dresser", _dresser()),
    "I": _piece("cabinet", _cabinet()),
    "V": _piece(
        "safe",
        Canvas().box(1, 0, 14, 14, p.IRON, 11).oval(4, 4, 8, 8, p.GOLD.base).oval(6, 6, 4, 4, p.IRON.dark),
    ),
    "M": _piece("machine", _machine()),
    "W": _piece("weights", _weights()),
    "Y": _piece("piano", _piano()),
    "Q": BARREL,
    "X": CRATE,
}

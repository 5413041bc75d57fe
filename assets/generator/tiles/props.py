"""Street furniture."""

import math
from functools import cache

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, tones
from assets.generator.drawing.palette import Ramp
from assets.generator.tiles.tileset import SEAT, SOLID, Piece, Traits

LAMP_POST = Traits(blocks=True, light=4)


def _lamp(name: str, height: int, top: int) -> Piece:
    picture = Canvas(16, height).box(7, height - 6, 2, 4, p.IRON)
    colours = tones(p.IRON) | {"g": p.CREAM.base, "w": p.WHITE}
    picture.pattern(5, top, "..lb.. .lbbs. lbbbbs .wwgg. .wggg. .gggg. .sbbs.", colours)
    glow = Canvas(16, height).oval(2, top - 1, 12, 11, p.faded(p.LAMPLIGHT, 60))
    glow.rect(6, top + 3, 4, 3, p.LAMPLIGHT).rect(7, top + 3, 2, 2, p.SUNLIGHT)
    picture = picture.grounded(4, height - 4, 10, 4)
    post = height - top - 13
    picture.rect(7, top + 7, 2, post, p.IRON.dark).rect(7, top + 8, 1, post, p.IRON.base)
    return Piece(name, picture, LAMP_POST, height // 16 - 1, glow)


def _bench(name: str, width: int) -> Piece:
    picture = Canvas(width, 16).rect(2, 3, 1, 11, p.IRON.base).rect(width - 3, 3, 1, 11, p.IRON.base)
    picture.box(1, 2, width - 2, 2, p.OAK, 0).box(1, 5, width - 2, 2, p.OAK, 0).box(1, 8, width - 2, 4, p.OAK)
    return Piece(
        name, picture.rect(1, 7, 1, 4, p.IRON.light).rect(width - 2, 7, 1, 4, p.IRON.light).shadowed(), SEAT
    )


def _fountain() -> Piece:
    picture = Canvas(48, 48).oval(1, 13, 46, 33, p.STONE.shade).oval(1, 9, 46, 32, p.STONE.light)
    picture.oval(5, 12, 38, 25, p.STONE.dark).oval(5, 15, 38, 22, p.WATER.base)
    picture.oval(11, 20, 26, 14, p.WATER.light).oval(12, 20, 24, 13, p.WATER.base)
    picture.oval(18, 25, 13, 6, p.WATER.shade)
    for x, y in ((7, 36), (15, 40), (24, 41), (32, 40), (40, 36)):
        picture.rect(x, y, 1, 4, p.STONE.dark)
    bowl = Canvas(48, 48).box(21, 16, 6, 13, p.STONE, 2).rect(25, 16, 2, 12, p.STONE.shade)
    bowl.oval(15, 12, 18, 9, p.STONE.shade).oval(14, 10, 20, 8, p.STONE.light)
    picture.paste(bowl.oval(16, 11, 16, 5, p.WATER.base).outlined(0.5)).outlined()
    spray = {"w": p.WHITE, "l": p.WATER.light}
    picture.pattern(
        18, 2, "...ww..ww... ..wllwwllw.. .wl..ww..lw. .l...wl...l. w....wl....w l....wl....l", spray
    )
    picture.rect(23, 8, 2, 6, p.WATER.light).rect(21, 13, 6, 1, p.WHITE)
    for x in (14, 33, 19, 28):
        top = 15 if x in (14, 33) else 18
        picture.rect(x, top, 1, 11, p.WATER.light).pattern(x - 1, top + 10, "w.w .w.", spray)
    return Piece("fountain", Canvas(48, 48).oval(2, 18, 46, 30, p.SHADOW).paste(picture), SOLID)


def awning(width: int, height: int, stripe: Ramp) -> Canvas:
    picture = Canvas(width, height)
    for x in range(width):
        cloth = p.LINEN if x // 4 % 2 else stripe
        picture.rect(x, 0, 1, height - 3, cloth.base).rect(x, 0, 1, 2, cloth.light)
        picture.rect(x, height - 3, 1, 3 if x % 4 in (1, 2) else 2, cloth.shade)
    return picture


def stall(name: str, stripe: Ramp, goods: tuple[Ramp, ...]) -> Piece:
    picture = Canvas(48, 32).rect(3, 10, 2, 20, p.WALNUT.base).rect(43, 10, 2, 20, p.WALNUT.base)
    picture.rect(5, 12, 38, 8, p.WALNUT.dark).box(3, 19, 42, 11, p.OAK, 5).rect(3, 27, 42, 1, p.OAK.dark)
    for number, produce in enumerate(goods):
        picture.box(6 + number * 13, 18, 11, 7, p.PINEWOOD, 2)
        picture.pattern(
            7 + number * 13, 17, ".lb.lb.lb lbslbslbs bsdbsdbsd lb.lb.lb. bsdbsdbsd", tones(produce)
        )
    picture.paste(awning(44, 13, stripe), 2, 1)
    return Piece(f"stall_{name}", picture.shadowed(), SOLID, overhang=1)


def parasol(name: str, cloth: Ramp) -> Piece:
    """Only the canopy, which is wider than the table beneath it."""
    picture = Canvas(48, 16)
    for y in range(2, 14):
        half = 15 * math.sqrt(min(1, (y - 1) / 10))
        for x in range(round(24 - half), round(24 + half)):
            gore, within = divmod((x - 23.5) / half * 3, 1)
            stripe = p.LINEN if gore % 2 else cloth
            if y < 13 or 0.2 < within < 0.8:
                picture.dot(
                    x, y, stripe.shade if y > 11 or gore == 2 else stripe.light if y < 5 else stripe.base
                )
    return Piece(f"parasol_{name}", picture.rect(23, 1, 2, 2, p.WALNUT.base).outlined())


def _cafe_table() -> Piece:
    picture = (
        Canvas()
        .rect(7, 10, 2, 4, p.IRON.base)
        .oval(2, 5, 12, 7, p.LINEN.shade)
        .oval(2, 4, 12, 7, p.LINEN.base)
    )
    picture = picture.rect(10, 6, 2, 2, p.TEAL.base).rect(4, 7, 2, 2, p.RED.base).grounded(0, 9, 16, 7)
    return Piece("cafe_table", picture.rect(7, 0, 2, 7, p.WALNUT.shade), SOLID)


def _chalkboard() -> Piece:
    picture = Canvas().rect(4, 11, 1, 3, p.OAK.shade).rect(11, 11, 1, 3, p.OAK.shade).box(4, 2, 8, 10, p.OAK)
    picture.rect(5, 3, 6, 7, p.PINE.dark).pattern(
        6, 4, "wwww .... ww.p .... www.", {"w": p.WHITE, "p": p.PINK.base}
    )
    return Piece("chalkboard", picture.shadowed(), SOLID)


def _bicycle() -> Piece:
    picture = Canvas().oval(0, 12, 16, 4, p.SHADOW)
    for x in (0, 9):
        picture.pattern(
            x, 7, "..kkk.. .k...k. k.....k k..s..k k.....k .k...k. ..kkk..", {"k": p.INK, "s": p.STEEL.base}
        )
    frame = ".......kk. .kkk....r. ..rrrrrrr. .r.r...rr. .r.r..r..r r...rr...r rrrrr....."
    return Piece("bicycle", picture.pattern(3, 4, frame, {"r": p.RED.base, "k": p.INK}), SOLID)


def _swings() -> Piece:
    picture = Canvas(32, 32).box(1, 5, 30, 3, p.RED).box(1, 8, 2, 21, p.OAK).box(29, 8, 2, 21, p.OAK)
    picture.box(6, 23, 8, 2, p.GOLD).box(18, 23, 8, 2, p.BLUE).outlined()
    for x in (6, 13, 18, 25):
        picture.rect(x, 9, 1, 14, p.IRON.base)
    return Piece("swings", Canvas(32, 32).oval(1, 22, 30, 10, p.SAND.base).paste(picture), SEAT, overhang=1)


def _washing_line() -> Piece:
    picture = Canvas(48, 16).box(2, 1, 1, 13, p.OAK).box(45, 1, 1, 13, p.OAK)
    for x, width, cloth in ((7, 11, p.LINEN), (21, 6, p.RED), (30, 4, p.GOLD), (37, 5, p.BLUE)):
        picture.box(x, 3, width, 5 + width // 4, cloth)
    return Piece("washing_line", picture.shadowed().rect(3, 2, 42, 1, p.WALNUT.dark), SOLID)


def planter(name: str, blooms: Ramp) -> Piece:
    picture = (
        Canvas().box(2, 9, 12, 5, p.OAK, 2).oval(1, 3, 14, 8, p.LEAF.shade).oval(2, 3, 11, 5, p.LEAF.base)
    )
    for x, y in ((3, 4), (7, 2), (11, 4), (5, 7), (9, 6)):
        picture.pattern(x, y, "lb bs", tones(blooms))
    return Piece(f"planter_{name}", picture.shadowed(), SOLID)


@cache
def fence(variant: int) -> Piece:
    """White pickets or bare wood, running from east to west."""
    wood = (p.LINEN, p.OAK)[variant]
    picture = Canvas(48, 16).rect(0, 8, 48, 2, wood.shade)
    for x in range(1, 48, 4):
        picture.rect(x, 5, 2, 8, wood.base).dot(x, 4, wood.light)
    tile = Canvas().rect(0, 13, 16, 2, p.SHADOW).paste(picture.outlined(0.5), -16)
    return Piece(("fence_white", "fence_wood")[variant], tile, SOLID)


def bridge_rail(side: str, length: int) -> Piece:
    width, top = length * 16, 7 if side == "north" else 0
    picture = Canvas(width, 16).box(2, top + 1, width - 4, 3, p.OAK).box(2, top + 6, width - 4, 3, p.WALNUT)
    for x in range(1, width, 8):
        picture.rect(x + 2, top + 4, 2, 2, p.OAK.shade)
    for x in (1, *range(30, width - 20, 32), width - 5):
        picture.box(x, max(0, top - 2), 4, 11 if side == "north" else 14, p.WALNUT, 2)
    shade = Canvas(width, 16).rect(2, top + 9, width - 4, 6, p.SHADOW)
    return Piece(f"bridge_rail_{side}_{length}", shade.paste(picture.outlined()), SOLID)


def _barrel() -> Piece:
    picture = (
        Canvas().oval(3, 8, 10, 7, p.OAK.shade).rect(3, 4, 10, 8, p.OAK.base).rect(10, 4, 3, 8, p.OAK.shade)
    )
    picture.rect(3, 7, 10, 1, p.IRON.base).rect(3, 11, 10, 1, p.IRON.base).oval(3, 1, 10, 5, p.OAK.light)
    return Piece("barrel", picture.oval(5, 2, 6, 3, p.OAK.shade).shadowed(), SOLID)


def _crate() -> Piece:
    picture = Canvas().box(2, 2, 12, 12, p.PINEWOOD, 8).rect(3, 7, 10, 6, p.OAK.shade)
    picture.line(3, 7, 12, 12, p.PINEWOOD.base).line(3, 12, 12, 7, p.PINEWOOD.base)
    return Piece("crate", picture.shadowed(), SOLID)


def _postbox() -> Piece:
    picture = Canvas().box(5, 2, 6, 12, p.RED, 2).box(4, 3, 8, 2, p.RED).rect(6, 6, 4, 1, p.INK)
    return Piece("postbox", picture.rect(7, 8, 2, 2, p.LINEN.base).grounded(3, 12, 12, 4), SOLID)


def _noticeboard() -> Piece:
    picture = (
        Canvas()
        .rect(2, 9, 2, 5, p.WALNUT.shade)
        .rect(12, 9, 2, 5, p.WALNUT.shade)
        .box(1, 1, 14, 10, p.WALNUT)
    )
    picture.rect(2, 3, 12, 6, p.OAK.light).rect(3, 4, 3, 4, p.WHITE).rect(7, 3, 3, 3, p.PINK.base)
    return Piece("noticeboard", picture.rect(10, 5, 3, 3, p.SKY.base).shadowed(), SOLID)


def _picnic_blanket() -> Piece:
    picture = Canvas(32, 16).rect(2, 2, 28, 12, p.LINEN.base)
    for x in range(2, 30, 4):
        picture.rect(x, 2, 2, 12, p.faded(p.RED.base, 130))
    for y in range(3, 14, 4):
        picture.rect(2, y, 28, 2, p.faded(p.RED.base, 130))
    return Piece("picnic_blanket", picture.box(13, 5, 6, 5, p.OAK, 2).outlined(0.4), SEAT)


def _boat() -> Piece:
    picture = Canvas(16, 32).oval(2, 2, 12, 27, p.RED.shade).oval(2, 1, 12, 26, p.LINEN.base)
    picture.oval(4, 4, 8, 20, p.WALNUT.base).box(4, 10, 8, 3, p.PINEWOOD).box(4, 17, 8, 3, p.PINEWOOD)
    return Piece("boat", picture.shadowed())


LAMP = _lamp("lamp", 16, 1)
STREET_LAMP = _lamp("street_lamp", 32, 4)
BENCH = _bench("bench", 16)
LONG_BENCH = _bench("long_bench", 32)
CAFE_TABLE = _cafe_table()
CHALKBOARD = _chalkboard()
BICYCLE = _bicycle()
SWINGS = _swings()
WASHING_LINE = _washing_line()
FOUNTAIN = _fountain()
BARREL = _barrel()
CRATE = _crate()
POSTBOX = _postbox()
NOTICEBOARD = _noticeboard()
PICNIC_BLANKET = _picnic_blanket()
BOAT = _boat()

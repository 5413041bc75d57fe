"""Things that the window draws over the map: markers, emotes and the props of events."""

import math

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, tones
from assets.generator.drawing.lettering import text
from assets.generator.drawing.palette import Ramp
from assets.generator.tiles.props import stall

SHEET_WIDTH = 160


def flame(frame: int, height: int = 23) -> Canvas:
    picture = Canvas(16, height + 1)
    phase = frame * math.tau / 4
    for colour, scale in ((p.RED.base, 1.0), (p.ORANGE.base, 0.8), (p.GOLD.base, 0.55), (p.SUNLIGHT, 0.3)):
        reach = int((height - 2 + math.sin(phase)) * scale)
        for up in range(reach):
            share = up / reach
            half = (
                7 * scale * math.sin(math.pi * (0.14 + 0.86 * share) ** 0.62)
                + math.sin(up * 0.9 - phase) * 0.6
            )
            middle = 8 + math.sin(up * 0.35 - phase) * share * 2
            picture.rect(round(middle - half), height - 1 - up, max(1, round(2 * half)), 1, colour)
    return picture.dot((3, 12, 13, 2)[frame], (5, 6, 2, 8)[frame], p.GOLD.base)


def _smoke() -> Canvas:
    picture = Canvas()
    for x, y, size in ((1, 5, 9), (6, 5, 9), (3, 1, 10)):
        picture.oval(x, y, size, size, p.STONE.shade).oval(x, y, size - 1, size - 2, p.STONE.base)
    return picture.oval(5, 2, 4, 3, p.STONE.light)


def _scorch() -> Canvas:
    picture = Canvas()
    for bounds in ((0, 2, 16, 12), (2, 1, 9, 9), (5, 6, 10, 9), (4, 5, 7, 6)):
        picture.oval(*bounds, p.faded(p.INK, 95))
    return picture.pattern(
        4, 5, "s...... .....s. ....... ..o.... ......s", {"s": p.STONE.shade, "o": p.ORANGE.shade}
    )


def _barrier() -> Canvas:
    picture = Canvas().rect(2, 3, 2, 11, p.STEEL.base).rect(12, 3, 2, 11, p.STEEL.base)
    for x in range(1, 15):
        for y in range(4, 9):
            picture.dot(x, y, p.RED.base if (x + y) // 3 % 2 else p.WHITE)
    return picture.rect(2, 1, 2, 2, p.GOLD.base).rect(12, 1, 2, 2, p.GOLD.base).shadowed()


def _cone() -> Canvas:
    picture = (
        Canvas().box(3, 12, 10, 2, p.TERRACOTTA).polygon([(7, 3), (8, 3), (10, 11), (5, 11)], p.ORANGE.base)
    )
    return picture.rect(6, 7, 4, 2, p.WHITE).shadowed()


def _bunting() -> Canvas:
    picture = Canvas()
    for x, y, cloth in ((0, 3, p.RED), (5, 4, p.GOLD), (11, 3, p.BLUE)):
        picture.pattern(x, y, "lllbs lbbbs .bbs. .bbs. ..s.. ..d..", tones(cloth))
    return (
        picture.rect(0, 2, 5, 1, p.WALNUT.dark)
        .rect(5, 3, 6, 1, p.WALNUT.dark)
        .rect(11, 2, 5, 1, p.WALNUT.dark)
    )


def _balloons() -> Canvas:
    picture = Canvas(16, 24)
    for x, y, rubber in ((5, 0, p.GOLD), (0, 4, p.RED), (8, 6, p.BLUE)):
        balloon = Canvas(8, 9).pattern(
            1, 1, ".bbbb. bwbbbs bwbbbs bbbbbs bbbbss .bbss. ..ss..", tones(rubber) | {"w": p.WHITE}
        )
        picture.line(x + 4, y + 8, 8, 23, p.LINEN.base).paste(balloon.outlined(), x, y)
    return picture


def _musician(coat: Ramp, skin: Ramp, hair: Ramp) -> Canvas:
    rows = ".hhhhh. hhhhhhh hfffffh fefffef .fffff. .lbbbs. bbbbbss fbbbbsf .ddddd. .dd.dd."
    return (
        Canvas(9, 12)
        .pattern(1, 1, rows, tones(coat) | {"h": hair.base, "f": skin.base, "e": p.INK})
        .outlined()
    )


def _stage() -> Canvas:
    picture = Canvas(48, 32).rect(2, 3, 44, 16, p.WINE.shade).box(1, 17, 46, 14, p.OAK, 4)
    for x in range(3, 46, 4):
        picture.rect(x, 3, 2, 14, p.WINE.base).rect(x, 27, 2, 3, p.GOLD.base)
    picture.box(1, 1, 46, 4, p.RED).rect(1, 4, 46, 1, p.GOLD.base).outlined()
    for x, y, coat, look in ((6, 13, p.TEAL, 1), (20, 9, p.LINEN, 4), (32, 13, p.BLUE, 2)):
        picture.paste(_musician(coat, p.SKINS[look], p.HAIRS[4 - look]), x, y)
    band = Canvas(48, 32).oval(7, 20, 5, 4, p.ORANGE.base).line(11, 21, 16, 18, p.PINEWOOD.base)
    band.oval(21, 18, 7, 7, p.RED.base).oval(22, 19, 5, 5, p.WHITE)
    return picture.paste(band.pattern(38, 17, "....l bbbbl .b..l", tones(p.GOLD)).outlined())


def _umbrella(cloth: Ramp) -> Canvas:
    rows = """
        ......dd......
        ....llbbbs....
        ..lllbllbsbs..
        .llbbbllbbsss.
        lllbbllbbbssss
        lbbbbllbbbssss
        b..bs..bs..s.s
    """
    return Canvas().pattern(1, 1, rows, tones(cloth)).outlined().rect(8, 9, 1, 6, p.WALNUT.dark)


def _emote(symbol: str, ink: Ramp, tail: str = "www .w.") -> Canvas:
    picture = (
        Canvas(11, 12).rect(2, 1, 7, 7, p.WHITE).rect(1, 2, 9, 5, p.WHITE).pattern(4, 8, tail, {"w": p.WHITE})
    )
    return picture.outlined(0.9).pattern(3, 2, symbol, tones(ink))


def _placard(card: Ramp, ink: Ramp) -> Canvas:
    picture = Canvas(13, 18).rect(6, 8, 1, 9, p.PINEWOOD.base).box(1, 1, 11, 8, card)
    return picture.outlined().pattern(2, 2, "bb.bbb.b. .......b. bbbb.b... .......b.", tones(ink))


def _notice(words: str, board: Ramp, ink: Ramp) -> Canvas:
    letters = text(words, ink.base)
    picture = Canvas(letters.width + 8, 20).rect(letters.width // 2 + 3, 10, 2, 9, p.WALNUT.base)
    return picture.box(1, 1, letters.width + 6, 10, board).paste(letters, 4, 3).outlined()


def _planks() -> Canvas:
    picture = Canvas()
    for start, end in ((2, 5), (10, 7)):
        for row, colour in enumerate((p.PINEWOOD.light, p.PINEWOOD.base, p.PINEWOOD.shade)):
            picture.line(1, start + row, 14, end + row, colour)
    return picture.outlined()


def _cloud() -> Canvas:
    """White, for the window to tint."""
    picture = Canvas(48, 28)
    for bounds in ((0, 10, 22, 14), (8, 1, 24, 20), (22, 5, 20, 17), (28, 12, 20, 13), (10, 13, 26, 15)):
        picture.oval(*bounds, p.rgb(0xFFFFFF))
    return picture


def _sign() -> Canvas:
    """A bubble for an icon at half its size."""
    picture = Canvas(14, 15).rect(2, 1, 10, 11, p.WHITE).rect(1, 2, 12, 9, p.WHITE)
    return picture.pattern(5, 12, "wwww .ww.", {"w": p.WHITE}).outlined(0.9)


def _carried() -> dict[str, Canvas]:
    inks = {"k": p.IRON.shade, "u": p.WATER.light, "g": p.GREEN.base, "r": p.RED.base, "y": p.GOLD.base}
    things = {
        "suitcase": ("..kkk.. ..k.k.. lylllyl bybbbyb bybbbyb sysssys", p.RED),
        "bucket": ("..kkk.. .k...k. luuuuus lbbbbbs .lbbbs. .lbbbs.", p.STEEL),
        "groceries": (".g...y. ggrr.yy llllllb lbbbbbs lbbbbbs lbbbbbs", p.PINEWOOD),
    }
    return {
        name: Canvas(9, 8).pattern(1, 1, rows, tones(ramp) | inks).outlined()
        for name, (rows, ramp) in things.items()
    }


def sprites() -> dict[str, Canvas]:
    ring = Canvas(18, 10)
    ring.pattern(
        1,
        1,
        """
            ....llllllll....
            .lll........lll.
            ll............ll
            l..............l
            b..............b
            bb............bb
            .bbb........bbb.
            ....bbbbbbbb....
        """,
        tones(p.GOLD),
    )
    note = "..bbbbb ..bbbbb ..b...b ..b...b ..b.bbb bbb.bbb bbb...."
    return {
        "shadow": Canvas(12, 5).oval(0, 0, 12, 5, p.faded(p.SHADOW, 84)),
        "ring": ring.outlined(0.6),
        "note": Canvas(9, 9).pattern(1, 1, note, tones(p.LINEN)).outlined(),
        "emote_talk": _emote("bbbbb ..... bbbbb ..... bbb..", p.TEAL),
        "emote_think": _emote("..... ..... d.d.d", p.PLUM, "... w.."),
        "emote_sleep": _emote("bbbbb ...b. ..b.. .b... bbbbb", p.BLUE),
        "emote_alarm": _emote(".bbb. .bbb. ..b.. ..... ..b..", p.RED),
        "smoke": _smoke(),
        "scorch": _scorch(),
        "barrier": _barrier(),
        "cone": _cone(),
        "bunting": _bunting(),
        "balloons": _balloons(),
        "stage": _stage(),
        "emote_ill": _emote(".bbb. bbbbb bdbdb bbbbb .bdb.", p.GREEN),
        "planks": _planks(),
        "to_let": _notice("TO LET", p.GOLD, p.NAVY),
        "closed": _notice("CLOSED", p.RED, p.LINEN),
        "sold_out": _notice("SOLD OUT", p.RED, p.LINEN),
        "low_stock": _notice("LOW STOCK", p.GOLD, p.NAVY),
        "plenty": _notice("PLENTY", p.GREEN, p.LINEN),
        "dearer": _notice("PRICES UP", p.GOLD, p.NAVY),
        "sale": _notice("SALE", p.GREEN, p.LINEN),
        "sign": _sign(),
        "sparkle": Canvas(5, 5).pattern(0, 0, "..w.. ..w.. wwwww ..w.. ..w..", {"w": p.WHITE}),
        "emote_hurt": _emote("..b.. ..b.. bbbbb ..b.. ..b..", p.RED),
        **_carried(),
        "cloud": _cloud(),
        "ripple": Canvas(7, 2).pattern(0, 0, ".lllll. l.....l", tones(p.WATER)),
        "placard_0": _placard(p.LINEN, p.RED),
        "placard_1": _placard(p.GOLD, p.NAVY),
        "placard_2": _placard(p.RED, p.LINEN),
        "stall_0": stall("", p.GREEN, (p.RED, p.GOLD, p.BIRCH)).picture,
        "stall_1": stall("", p.ORANGE, (p.PLUM, p.BIRCH, p.RED)).picture,
        "stall_2": stall("", p.PLUM, (p.ORANGE, p.PINK, p.GOLD)).picture,
        **{f"umbrella_{number}": _umbrella(cloth) for number, cloth in enumerate((p.RED, p.GOLD, p.TEAL))},
        **{f"flame_{frame}": flame(frame) for frame in range(4)},
    }


def pack(pictures: dict[str, Canvas], width: int = SHEET_WIDTH) -> tuple[Canvas, dict[str, object]]:
    """Lays pictures on shelves, a pixel apart so that scaling does not bleed between them."""
    sheet = Canvas(width, 4 * width)
    index: dict[str, object] = {}
    x = y = shelf_height = 0
    for name, picture in sorted(pictures.items(), key=lambda item: item[1].height):
        if x + picture.width > width:
            x, y = 0, y + shelf_height + 1
        sheet.paste(picture, x, y)
        index[name] = [x, y, picture.width, picture.height]
        x, shelf_height = x + picture.width + 1, picture.height
    return sheet.crop(0, 0, width, y + shelf_height), index

"""What residents show in a scene, the bubbles that hold it, and the props of their gatherings."""

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, tones
from assets.generator.drawing.palette import Ramp

INKS = {
    "k": p.INK,
    "w": p.WHITE,
    "u": p.WATER.base,
    "U": p.WATER.dark,
    "r": p.RED.base,
    "g": p.GOLD.base,
    "t": p.TEAL.base,
    "f": p.SKINS[1].base,
    "F": p.SKINS[3].base,
}
# Nine pixels square, one for each of `rules.lives.Emote`.
SYMBOLS: dict[str, tuple[Ramp, str]] = {
    "talk": (
        p.TEAL,
        "......... bbbbbbbbb ......... bbbb.bbbb ......... bbbbbb.bb ......... bbbbb.... .........",
    ),
    "heart": (
        p.RED,
        ".bb...bb. blwb.bbbs blbbbbbbs bbbbbbbbs .bbbbbbs. ..bbbbs.. ...bbs... ....s.... .........",
    ),
    "heartbreak": (
        p.WINE,
        ".bb...bb. bllb..bbs blb..bbbs bbbb..bbs .bb..bbs. ..bb.bs.. ...b.s... ...s..... .........",
    ),
    "anger": (
        p.RED,
        "..bb.bb.. ..bb.bb.. bbbs.sbbb bbs...sbb ......... bbs...sbb bbbs.sbbb ..bb.bb.. ..bb.bb..",
    ),
    "tears": (
        p.GOLD,
        "..bbbbb.. .bbbbbbb. bbbbbbbbb bkkbbbkkb buubbbuub buubkbuub buukbkuub .uubbbuu. UUUsssUUU",
    ),
    "laugh": (
        p.GOLD,
        "..bbbbb.. .bbbbbbb. bbkbbbkbb bkbkbkbkb bbbbbbbbb bkwwwwwkb bbkkkkkbb .bbkrkbb. ..sssss..",
    ),
    "handshake": (
        p.BLUE,
        "......... bb..FF.tt bbffFFFtt bbfFFfFtt bbffffFtt bbfFfFftt ..fFfFf.. ...F.F... .........",
    ),
    "money": (
        p.GREEN,
        "....d.... ..bbbbbb. .bb.d.... .bb.d.... ..bbbbb.. ....d.bb. ....d.bb. .bbbbbb.. ....d....",
    ),
    "whisper": (
        p.PLUM,
        "..bbbb... .bb..bb.. bb....bb. bb.ll.bb. ....l.bb. ...l.bb.. ....bb... .b..bb... .bbbb....",
    ),
    "gift": (
        p.TEAL,
        ".rr...rr. .r.r.r.r. ..rrrrr.. llllrllll ssssrssss .bbbrbbb. .bbbrbbb. .bbbrbbb. .sssrsss.",
    ),
    "worry": (
        p.GOLD,
        "..bbbb.u. .bbbbbuuu bbkbbbuuU bkbbbbbUb bbkbbbkbb bbbbbbbbb bbbkkkbbb .bkbbbkb. ..sssss..",
    ),
    "star": (
        p.ORANGE,
        "....b.... ....b.... ...bgb... bbbgggbbb .bgggggb. ..bgggb.. ..bgbgb.. .bbb.bbb. .b.....b.",
    ),
    "no": (
        p.RED,
        "......... .bb...bb. .bbb.bbb. ..bbbbb.. ...bbb... ..bbbbb.. .bbs.sbb. .bs...sb. .........",
    ),
}


def _bubble(fill: p.Colour, tail: str) -> Canvas:
    picture = Canvas(15, 18).rect(3, 1, 9, 13, fill).rect(2, 2, 11, 11, fill).rect(1, 3, 13, 9, fill)
    return picture.pattern(6, 14, tail, {"w": fill}).outlined(0.9)


def _arch() -> Canvas:
    picture = Canvas(44, 40).oval(2, 2, 40, 36, p.LINEN.base).oval(5, 5, 34, 34, p.CLEAR)
    picture.rect(0, 20, 44, 20, p.CLEAR).rect(2, 19, 3, 20, p.LINEN.base).rect(39, 19, 3, 20, p.LINEN.shade)
    flowers = ((1, 30), (1, 21), (2, 13), (6, 6), (13, 2), (20, 1))
    for number, (x, y) in enumerate((*flowers, *((39 - x, y) for x, y in flowers[:-1]))):
        petals = (p.PINK, p.RED, p.BLOSSOM)[number % 3]
        inks = tones(petals) | {"g": p.GOLD.light, "v": p.LEAF.base}
        picture.pattern(x, y, "v.b.v .bbb. bbgbs .bss. v.s.v", inks)
    return picture.outlined()


def _coffin() -> Canvas:
    picture = Canvas(28, 16).rect(5, 11, 2, 4, p.IRON.base).rect(21, 11, 2, 4, p.IRON.base)
    picture.polygon([(1, 4), (8, 1), (26, 4), (26, 11), (8, 13), (1, 11)], p.WALNUT.dark)
    picture.polygon([(1, 4), (8, 1), (26, 4), (26, 8), (8, 10), (1, 8)], p.WALNUT.base)
    inks = {"v": p.LEAF.base, "w": p.WHITE}
    return picture.pattern(9, 3, ".vwvwv. wv...vw v.....v wv...vw .vwvwv.", inks).outlined()


def _candle() -> Canvas:
    inks = tones(p.LINEN) | {"g": p.GOLD.base, "o": p.ORANGE.base, "i": p.IRON.base}
    return Canvas(5, 12).pattern(1, 1, ".g. gog .o. lbs lbs lbs lbs .i. .i. iii", inks).outlined()


def _banner() -> Canvas:
    picture = Canvas(36, 32).rect(1, 2, 2, 29, p.WALNUT.base).rect(33, 2, 2, 29, p.WALNUT.base)
    picture.box(3, 2, 30, 8, p.BLUE)
    return picture.pattern(6, 4, "bbb.bb.bbbb.b.bbb.bb.bbb . ...bb.bbbb.bb.bbb.bb", tones(p.LINEN)).outlined()


def _book() -> Canvas:
    picture = Canvas().box(1, 4, 14, 10, p.WINE).rect(2, 2, 5, 10, p.WHITE).rect(9, 2, 5, 10, p.LINEN.base)
    picture.rect(7, 3, 2, 10, p.LINEN.shade).rect(11, 1, 2, 6, p.RED.base)
    return picture.pattern(3, 4, "bbb . bbb . bbb....bbb", tones(p.SLATE))


def feelings() -> dict[str, Canvas]:
    pictures = {
        "icon_stories": _book().outlined(),
        "arch": _arch(),
        "coffin": _coffin(),
        "candle": _candle(),
        "banner": _banner(),
        "small_heart": Canvas(7, 7)
        .pattern(1, 1, "bb.bb blbbb bbbbb .bbb. ..b..", tones(p.PINK))
        .outlined(0.5),
    }
    for name, (ramp, rows) in SYMBOLS.items():
        symbol = Canvas(9, 9).pattern(0, 0, rows, tones(ramp) | INKS)
        pictures[f"shows_{name}"] = _bubble(p.WHITE, "www .w.").paste(symbol, 3, 3)
        pictures[f"means_{name}"] = _bubble(p.SKY.light, "... .w.").paste(symbol, 3, 3)
        plate = Canvas().rect(2, 1, 11, 13, p.WHITE).rect(1, 2, 13, 11, p.WHITE)
        pictures[f"icon_emote_{name}"] = plate.paste(symbol, 3, 3).outlined()
    return pictures

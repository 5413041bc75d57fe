"""Icons for a dark panel."""

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, tones
from assets.generator.drawing.lettering import pictogram
from assets.generator.sheets.sprites import flame
from assets.generator.sheets.symbols import symbols

# The pictogram of each kind of place.
SIGNS = {
    "clinic": "cross",
    "cafe": "cup",
    "pub": "mug",
    "market": "apple",
    "bakery": "loaf",
    "library": "book",
    "school": "bell",
    "bank": "coin",
    "office": "case",
    "workshop": "cog",
    "cinema": "film",
    "gym": "weight",
    "town_hall": "clock",
}


def _storm() -> Canvas:
    picture = (
        Canvas().oval(1, 4, 7, 6, p.STEEL.base).oval(8, 4, 7, 6, p.STEEL.base).oval(4, 1, 8, 8, p.STEEL.light)
    )
    picture.rect(3, 9, 10, 1, p.STEEL.shade).line(3, 11, 2, 13, p.WATER.base).line(
        13, 11, 12, 13, p.WATER.base
    )
    return picture.pattern(5, 7, "...bb. ..bb.. .bbb.. bbbbbb ..bbb. ..bb.. .bb... .b....", tones(p.GOLD))


def _festival() -> Canvas:
    picture = Canvas().line(5, 9, 7, 14, p.LINEN.base).line(11, 10, 8, 14, p.LINEN.base)
    picture.oval(8, 3, 7, 8, p.GOLD.base).oval(1, 1, 8, 9, p.RED.base)
    return picture.rect(3, 3, 1, 2, p.WHITE).rect(10, 5, 1, 2, p.WHITE)


def _save() -> Canvas:
    picture = Canvas().box(2, 2, 12, 12, p.BLUE).rect(5, 2, 6, 4, p.STEEL.light).rect(9, 3, 1, 2, p.NAVY.base)
    return picture.rect(4, 8, 8, 6, p.WHITE).rect(5, 10, 6, 1, p.STEEL.base).rect(5, 12, 6, 1, p.STEEL.base)


def _load() -> Canvas:
    picture = (
        Canvas().rect(1, 2, 5, 3, p.GOLD.shade).rect(1, 4, 12, 10, p.GOLD.shade).rect(3, 5, 9, 4, p.WHITE)
    )
    return picture.polygon([(4, 7), (14, 7), (12, 13), (2, 13)], p.GOLD.base)


def _house() -> Canvas:
    picture = Canvas().rect(3, 8, 10, 7, p.CREAM.base).rect(11, 2, 2, 4, p.STONE.base)
    picture.polygon([(1, 8), (7, 2), (8, 2), (14, 8)], p.RED.base).line(1, 8, 7, 2, p.RED.light)
    return picture.rect(5, 10, 3, 5, p.WALNUT.base).rect(9, 10, 3, 3, p.GLASS.shade)


def _follow() -> Canvas:
    corner = (
        Canvas()
        .pattern(1, 1, "wwww w... w... w...", {"w": p.WHITE})
        .pattern(1, 11, "w... w... w... wwww", {"w": p.WHITE})
    )
    return corner.paste(corner.mirrored()).oval(6, 3, 4, 4, p.GOLD.light).box(5, 8, 6, 4, p.GOLD)


def _sun() -> Canvas:
    picture = Canvas().rect(7, 1, 2, 14, p.ORANGE.base).rect(1, 7, 14, 2, p.ORANGE.base)
    picture.line(3, 3, 12, 12, p.ORANGE.base).line(3, 12, 12, 3, p.ORANGE.base)
    return picture.oval(4, 4, 8, 8, p.GOLD.base).oval(5, 5, 4, 4, p.GOLD.light)


def _moon() -> Canvas:
    rows = """
        ...bbb......
        ..bbb.......
        .bbb.....l..
        bbbb....lll.
        bbbb.....l..
        bbbb........
        bbbbb.......
        bbbbbb....bb
        .bbbbbbbbbb.
        ..sbbbbbbs..
        ...ssssss...
    """
    return Canvas().pattern(2, 2, rows, tones(p.CREAM))


def _think() -> Canvas:
    picture = Canvas().oval(1, 3, 8, 7, p.WHITE).oval(4, 1, 8, 10, p.WHITE).oval(8, 3, 7, 7, p.WHITE)
    picture.rect(4, 12, 2, 2, p.WHITE).dot(2, 14, p.WHITE)
    return picture.pattern(4, 5, "bb.bb.bb bb.bb.bb", tones(p.PLUM))


def _branch() -> Canvas:
    picture = Canvas().rect(4, 3, 2, 10, p.MINT.base).rect(11, 5, 2, 3, p.MINT.base)
    picture.polygon([(5, 10), (11, 7), (12, 8), (5, 11)], p.MINT.base)
    return picture.oval(3, 1, 4, 4, p.WHITE).oval(3, 11, 4, 4, p.WHITE).oval(10, 2, 4, 4, p.GOLD.base)


def icons() -> dict[str, Canvas]:
    sky = Canvas().rect(1, 0, 14, 16, p.WATER.base).rect(0, 1, 16, 14, p.WATER.base)
    sky.rect(0, 12, 16, 3, p.GRASS.base).rect(1, 15, 14, 1, p.GRASS.shade)
    pictures = {
        "pause": Canvas().box(3, 2, 4, 12, p.LINEN).box(9, 2, 4, 12, p.LINEN),
        "play": Canvas().polygon([(4, 2), (13, 7), (13, 8), (4, 13)], p.LINEN.base),
        "fire": flame(0, 15),
        "storm": _storm(),
        "festival": _festival(),
        "road_closure": Canvas().oval(1, 1, 14, 14, p.RED.base).rect(4, 6, 8, 4, p.WHITE),
        "save": _save(),
        "load": _load(),
        "roof": _house(),
        "follow": _follow(),
        "sun": _sun(),
        "moon": _moon(),
        "think": _think(),
        "branch": _branch(),
        "app": sky.paste(_house().outlined(), 0, -1),
        "hot": _sun().paste(Canvas().pattern(1, 12, ".bb...bb...bb. b..bbb..bbb..b", tones(p.RED))),
        "heat_wave": _sun()
        .paste(Canvas().box(10, 1, 3, 11, p.LINEN).oval(9, 10, 5, 5, p.RED.base))
        .rect(11, 3, 1, 8, p.RED.base),
        "home": _house(),
    } | symbols()
    for kind, name in SIGNS.items():
        pictures[kind] = (
            Canvas().box(2, 1, 11, 13, p.LINEN).rect(1, 2, 13, 11, p.LINEN.base).paste(pictogram(name), 3, 3)
        )
    return {f"icon_{name}": picture.crop(0, 0).outlined() for name, picture in pictures.items()}

"""A building's front, and the walls that remain when its roof is lifted."""

import re

from assets.generator.design import Design
from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import TILE, Canvas, noise, pick, tones
from assets.generator.drawing.lettering import pictogram, text
from assets.generator.drawing.palette import Ramp
from assets.generator.tiles.props import awning

WALL_THICKNESS = 7


def siding(design: Design, width: int, height: int) -> Canvas:
    """Counted from the ground up, so that every building with this wall shares its tiles."""
    wall = design.wall
    picture = Canvas(width, height, wall.base)
    seam = p.mix(wall.base, wall.shade, 0.65)
    if design.siding in ("brick", "stone"):
        course, length = (3, 8) if design.siding == "brick" else (6, 16)
        for row, y in enumerate(range(height - 1, -course, -course)):
            for x in range(-(row % 2) * length // 2, width, length):
                tint = p.mix(wall.base, wall.light, noise(x % 16, row) * 0.7)
                picture.rect(x, y, length, course, seam).rect(x, y, length - 1, course - 1, tint)
    elif design.siding == "boards":
        for y in range(height - 4, 0, -4):
            picture.rect(0, y, width, 1, seam).rect(0, y + 1, width, 1, p.mix(wall.base, wall.light, 0.5))
    elif design.siding == "timber":
        for x in range(15, width - 1, TILE):
            picture.rect(x, 0, 2, height, p.WALNUT.base)
        for y in range(height - 23, 0, -24):
            picture.rect(0, y, width, 2, p.WALNUT.base)
    else:
        for x in range(0, width, TILE):
            for y in range(height - 8, 0, -13):
                picture.pattern(x + y * 5 % 11, y, "ss... ...ss", {"s": p.mix(wall.base, seam, 0.5)})
    return picture


def _panes(width: int, height: int, lit: bool) -> Canvas:
    picture = Canvas(width, height, p.LAMPLIGHT if lit else p.GLASS.shade)
    picture.rect(0, 0, width, 2, p.ORANGE.light if lit else p.GLASS.dark)
    picture.rect(0, height - 2, width, 2, p.mix(p.LAMPLIGHT, p.SUNLIGHT, 0.6) if lit else p.GLASS.base)
    if not lit:
        picture.line(1, 4, 3, 2, p.GLASS.light)
    if width <= 8:
        picture.rect(width // 2 - 1, 0, 1, height, p.CLEAR).rect(0, height // 2, width, 1, p.CLEAR)
    return picture


def window(trim: Ramp, shutters: bool = True) -> Canvas:
    picture = Canvas(16, 12).rect(3, 0, 9, 9, p.LINEN.base).paste(_panes(7, 7, False), 4, 1)
    if shutters:
        picture.box(1, 0, 2, 9, trim).box(12, 0, 2, 9, trim)
    return picture.outlined(0.55).rect(2, 10, 12, 1, p.FAINT_SHADOW)


def _window_box(picture: Canvas, x: int, y: int, blooms: Ramp) -> None:
    colours = tones(blooms) | {"g": p.LEAF.base, "G": p.LEAF.shade, "w": p.WALNUT.base, "W": p.WALNUT.dark}
    picture.pattern(x + 2, y, "gbglgGbglbg WwwwwwwwwwW .WWWWWWWWW.", colours)


def door(design: Design, leaves: int) -> Canvas:
    width, trim = leaves * TILE, design.trim
    picture = Canvas(width, 20).rect(1, 1, width - 2, 19, trim.dark).box(0, 0, width, 2, p.LINEN)
    leaf = 12 if leaves == 1 else 14
    for left in range(2, width - 2, leaf):
        picture.rect(left, 3, leaf - leaves + 1, 15, trim.base).rect(left + 2, 13, leaf - 5, 4, trim.shade)
        picture.rect(left + 2, 6, leaf - 5, 5, p.GLASS.shade).line(left + 3, 9, left + 5, 7, p.GLASS.light)
    picture.rect(width // 2 + 4 if leaves == 1 else 13, 11, 1 if leaves == 1 else 5, 2, p.GOLD.light)
    return picture.box(0, 18, width, 2, p.STONE)


def _display(design: Design, column: int) -> Canvas:
    """What stands in a shop window."""
    wares = {
        "loaf": ("..... ..... .lbl. bsbsb", p.ORANGE),
        "cup": ("..... llll. bbbbs .ss..", p.LINEN if column % 2 else p.PINK),
        "apple": ("..... .lb.. bslb. lbbsb", (p.RED, p.BIRCH, p.GOLD)[column % 3]),
    }
    picture = Canvas(14, 4)
    if design.pictogram in wares:
        rows, colour = wares[design.pictogram]
        picture.pattern(1, 0, rows, tones(colour)).pattern(8, 0, rows, tones(colour))
    return picture


def _creeper(picture: Canvas, x: int, height: int, blooms: Ramp) -> None:
    for leaf in range(height):
        left, top = x + pick(8, leaf, x) - 1, picture.height - 4 - pick(height - 6, leaf, x, 1)
        picture.pattern(left, top, ".l. bbs .d.", tones(p.LEAF))
        if leaf % 5 == 0:
            picture.pattern(left, top, "lb bs", tones(blooms))


def _poster(number: int) -> Canvas:
    sky, land = ((p.NAVY, p.GOLD), (p.ORANGE, p.WINE), (p.TEAL, p.PINK))[number % 3]
    picture = (
        Canvas(16, 13).rect(3, 1, 10, 11, p.GOLD.base).rect(4, 2, 8, 9, sky.base).oval(8, 3, 3, 3, p.WHITE)
    )
    return picture.polygon([(4, 10), (7, 5 + number % 2), (11, 10)], land.base).outlined()


def signboard(design: Design) -> Canvas:
    words = text(design.sign, p.SUNLIGHT)
    width = words.width + 22
    picture = Canvas(width + 2, 15).box(2, 3, width - 1, 9, design.trim._replace(base=design.trim.shade), 0)
    picture.paste(text(design.sign, design.trim.dark), 18, 6).paste(words, 18, 5)
    badge = Canvas(15, 15).rect(2, 1, 11, 13, p.LINEN.base).rect(1, 2, 13, 11, p.LINEN.base)
    return picture.outlined().paste(badge.paste(pictogram(design.pictogram), 3, 3).outlined())


def facade(design: Design) -> Canvas:
    """As wide and high as the building, and empty above the eaves."""
    (width, height), inset = design.pixels, design.inset
    top = height - design.facade_height
    picture = Canvas(width, height).paste(siding(design, width, design.facade_height), 0, top)
    picture.box(0, height - 3, width, 3, p.STONE)
    post = p.WALNUT if design.siding == "timber" else p.LINEN
    picture.rect(inset + 1, top, 2, height - top - 3, post.base)
    picture.rect(width - inset - 3, top, 2, height - top - 3, post.shade)
    for column, part in enumerate(design.front[1:-1], 1):
        x = column * TILE
        if part == "n":
            picture.paste(window(design.trim, not design.columns), x, height - 14)
            _window_box(picture, x, height - 6, (p.RED, p.PINK, p.GOLD)[column % 3])
        elif part == "m":
            picture.rect(x, height - 15, 16, 12, design.trim.dark).paste(
                _panes(14, 9, False), x + 1, height - 14
            )
            picture.box(x, height - 5, 16, 2, design.trim).paste(_display(design, column), x + 1, height - 9)
        elif part == "p":
            picture.paste(_poster(column), x, height - 15)
        elif part == "#" and design.columns:
            picture.rect(x + 5, top, 6, height - top, p.WHITE).rect(
                x + 9, top, 2, height - top, p.LINEN.shade
            )
            picture.rect(x + 11, top, 2, height - top, p.SHADOW).box(x + 4, height - 4, 8, 4, p.LINEN)
        if design.upstairs and _has_upper_window(design, column):
            picture.paste(window(design.trim, not design.columns), x, top + 6)
    if leaves := design.front.count("+"):
        picture.paste(door(design, leaves), design.door_column * TILE, height - 20)
    if design.creeper:
        _creeper(picture, inset + 2, design.facade_height, design.creeper)
        _creeper(picture, width - inset - 10, design.facade_height * 2 // 3, design.creeper)
    picture.rect(0, top, width, 4, p.SHADOW)
    for left in (0, width - inset):
        picture.rect(left, 0, inset, height, p.CLEAR)
    edge = p.mix(design.wall.dark, p.INK, 0.6)
    picture.rect(inset, top, 1, height, edge).rect(width - inset - 1, top, 1, height, edge)
    return picture.rect(inset, height - 1, width - 2 * inset, 1, p.STONE.dark)


def _has_upper_window(design: Design, column: int) -> bool:
    if design.columns:
        return design.front[column] != "#"
    from_edge = min(column, len(design.front) - 1 - column)
    return from_edge % 2 == 1 and "++" not in design.front[column - 1 : column + 2]


def shopfront(design: Design) -> Canvas:
    """Awnings and the sign, which are lifted with the roof."""
    width, height = design.pixels
    picture = Canvas(width, height)
    if design.awning:
        for run in re.finditer("[mp]+", design.front):
            picture.paste(
                awning(len(run[0]) * TILE + 4, 10, design.awning), run.start() * TILE - 2, height - 24
            )
        picture.outlined(0.6)
    if design.sign:
        board = signboard(design)
        picture.paste(board, design.door_centre - board.width // 2, height - 36)
    return picture


def lit_windows(design: Design) -> Canvas:
    width, height = design.pixels
    picture = Canvas(width, height)
    for column, part in enumerate(design.front):
        if part == "n":
            picture.paste(_panes(7, 7, True), column * TILE + 4, height - 13)
        elif part == "m":
            picture.paste(
                _panes(14, 8, True).paste(_display(design, column), 0, 4), column * TILE + 1, height - 13
            )
        elif part == "p":
            picture.paste(_poster(column).crop(4, 2, 8, 9), column * TILE + 4, height - 13)
    leaves = design.front.count("+")
    for leaf in range(leaves):
        left = design.door_column * TILE + 4 + leaf * 14
        picture.rect(left, height - 14, 5 + 2 * leaves, 5, p.LAMPLIGHT)
    return picture


def cutaway(design: Design, floor: Canvas) -> Canvas:
    """The ring of wall tiles. Side walls are thinner than a tile, and floor fills the rest."""
    (width, height), inset = design.pixels, design.inset
    picture = Canvas(width, height)
    for y in range(TILE, height - TILE, TILE):
        picture.paste(floor, 0, y).paste(floor, width - TILE, y)
    inner = inset + WALL_THICKNESS
    picture.rect(inner, TILE, TILE - inner - 2, height, p.SHADOW)
    picture.paste(_back_wall(design), 0, 0).paste(
        facade(design).crop(0, height - TILE, width, TILE), 0, height - TILE
    )
    door_left, door_width = design.door_column * TILE, design.front.count("+") * TILE
    rim = Canvas(width, height).rect(inset + 1, 2, width - 2 * inset - 2, height - 17, p.WALNUT.base)
    rim.rect(inset + 2, 3, width - 2 * inset - 4, height - 19, p.WALNUT.light)
    rim.rect(inner - 1, 5, width - 2 * inner + 2, height - 21, p.CLEAR)
    rim.rect(door_left, height - TILE, door_width, 3, p.CLEAR)
    for left in (0, width - inset):
        picture.rect(left, 0, inset, height, p.CLEAR)
    return picture.paste(rim.outlined()).rect(TILE, TILE, width - 2 * TILE, height - 2 * TILE, p.CLEAR)


def _back_wall(design: Design) -> Canvas:
    width, paper = design.pixels[0], design.paper
    picture = Canvas(width, TILE).rect(0, 4, width, 12, paper.base)
    for x in range(0, width, 4):
        picture.rect(x, 4, 1, 12, paper.light)
    picture.rect(0, 4, width, 3, p.FAINT_SHADOW).box(0, 14, width, 2, p.WALNUT)
    for column in range(1, design.size[0] - 1):
        x = column * TILE
        if column % 3 == 2:
            picture.rect(x + 3, 7, 10, 6, p.WHITE).rect(x + 4, 8, 8, 4, p.GLASS.base)
            picture.box(x + 2, 6, 3, 7, design.trim).box(x + 11, 6, 3, 7, design.trim)
        elif column % 3 == 0:
            picture.rect(x + 4, 7, 8, 6, p.WALNUT.base).rect(x + 5, 8, 6, 4, p.SKY.base)
            picture.rect(x + 5, 10, 6, 2, p.GREEN.base).dot(x + 9, 8, p.GOLD.base)
    if design.pictogram == "film":
        picture.rect(TILE, 5, width - 2 * TILE, 11, p.RED.shade).box(
            2 * TILE, 6, width - 4 * TILE, 9, p.LINEN
        )
        picture.rect(2 * TILE + 1, 7, width - 4 * TILE - 2, 7, p.SKY.light).oval(
            width // 2, 8, 4, 4, p.GOLD.base
        )
        for x in range(2 * TILE + 2, width - 3 * TILE - 6, 23):
            picture.polygon([(x, 13), (x + 9, 9), (x + 20, 13)], p.GREEN.base)
    elif design.pictogram == "bell":
        picture.rect(width // 2 - 48, 6, 96, 9, p.OAK.base).rect(width // 2 - 47, 7, 94, 7, p.PINE.shade)
        picture.paste(text("A B C", p.WHITE), width // 2 - 8, 8)
    return picture

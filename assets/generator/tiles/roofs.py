"""Roofs, with their gables, dormers and chimneys."""

from assets.generator.design import Design
from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import TILE, Canvas, noise, pick
from assets.generator.drawing.lettering import pictogram, text
from assets.generator.drawing.palette import Colour
from assets.generator.tiles.facades import facade, shopfront, siding, window

# Rows of the front wall that stay when the roof is lifted; a resident's head reaches this far up it.
FRONT_WALL_SHOWN = 14


def _shingle(design: Design, along: int, down: int, sun: float) -> Colour:
    """One pixel of a slope. `down` runs towards the eaves; `sun` is from -1, shaded, to 1, lit."""
    roof = design.roof
    if design.covering == "thatch":
        course, within = divmod(down + int(noise(along // 2 % 16) * 3), 10)
        straw = noise(along % 32, course, within // 5)
        colour = (
            roof.shade if within == 9 or straw < 0.13 else p.mix(roof.base, roof.light, straw * within / 6)
        )
    else:
        course, within = divmod(down, 5)
        column, across = divmod(along + course % 2 * 3, 6)
        tint = noise(column, course) - 0.5
        colour = p.mix(roof.base, roof.light if tint > 0 else roof.shade, round(abs(tint) * 3) * 0.3)
        rounded = design.covering == "tiles" and within == 3 and across in (1, 5)
        if within == 4 or across == 0 or rounded:
            colour = p.mix(roof.base, roof.shade, 1.1 if within == 4 else 0.6)
        elif within == 3:
            colour = p.mix(colour, roof.light, 0.5)
    return p.mix(colour, p.SUNLIGHT if sun > 0 else p.DUSK, abs(sun) * (0.2 if sun > 0 else 0.34))


def _pitched(design: Design, width: int, eaves: int) -> Canvas:
    picture = Canvas(width, eaves + 1)
    margin, ridge, roof = 1 if design.terraced else 2, eaves // 3, design.roof
    hip = min(30, width // 3) if design.shape == "hip" else 0
    for y in range(1, eaves):
        rise = y / ridge if y < ridge else (eaves - y) / (eaves - ridge)
        for x in range(margin, width - margin):
            from_side = min(x, width - 1 - x) - margin
            if hip and abs(from_side - hip * rise) < 1:
                colour = roof.light if x < width / 2 else roof.dark
            elif from_side < hip * rise:
                colour = _shingle(design, y, hip - from_side, 1 if x < width / 2 else -1)
            elif y < ridge:
                colour = _shingle(design, x, (ridge - y) * 5 // 4, -0.65)
            else:
                colour = _shingle(design, x, y - ridge, round(rise * 3) / 4 - 0.2)
            picture.dot(x, y, colour)
    picture.box(margin + hip, ridge - 2, width - 2 * (margin + hip), 4, roof)
    picture.rect(margin + hip, ridge - 2, width - 2 * (margin + hip), 2, roof.light)
    picture.rect(margin + hip, ridge + 2, width - 2 * (margin + hip), 1, roof.dark)
    if not hip:
        picture.rect(margin, 1, 2, eaves - 1, roof.light).rect(
            width - margin - 2, 1, 2, eaves - 1, roof.shade
        )
    return picture.rect(margin, eaves - 2, width - 2 * margin, 2, roof.dark).outlined()


def _add_billboard(picture: Canvas, x: int, y: int) -> None:
    for leg in (8, 48, 88):
        picture.rect(x + leg, y + 34, 3, 12, p.IRON.base)
    picture.box(x, y, 100, 38, p.RED, 2).rect(x + 4, y + 4, 92, 28, p.NAVY.shade)
    for bulb in range(x + 2, x + 99, 4):
        picture.rect(bulb, y + 1, 2, 2, p.GOLD.light).rect(bulb, y + 33, 2, 2, p.GOLD.light)
    for star in range(16):
        picture.dot(x + 6 + pick(88, star, 1), y + 6 + pick(24, star, 2), p.SKY.base)
    picture.oval(x + 8, y + 9, 17, 17, p.GOLD.light).oval(x + 14, y + 7, 14, 14, p.NAVY.shade)
    picture.paste(text("STARLIGHT", p.GOLD.light), x + 42, y + 11).paste(
        text("TONIGHT", p.PINK.base), x + 45, y + 20
    )


def _flat(design: Design, width: int, eaves: int) -> Canvas:
    picture = Canvas(width, eaves + 1).box(3, 1, width - 6, eaves - 1, design.trim, 4)
    picture.rect(4, 2, width - 8, eaves - 7, design.wall.light).rect(
        7, 5, width - 14, eaves - 13, design.roof.base
    )
    for x in range(18, width - 10, 12):
        picture.rect(x, 5, 1, eaves - 13, design.roof.shade).rect(x + 1, 5, 1, eaves - 13, design.roof.light)
    picture.rect(7, 5, width - 14, 4, p.SHADOW).rect(7, 9, 2, eaves - 17, p.SHADOW)
    fittings = Canvas(width, eaves)
    if design.pictogram == "film":
        _add_billboard(fittings, min(18, (width - 100) // 2), min(16, eaves - 56))
    for x in () if design.pictogram == "film" else range(18, width - 56, 32):
        fittings.box(x, 20, 22, 26, p.LINEN, 3).rect(x + 2, 22, 18, 19, p.GLASS.base).rect(
            x + 2, 22, 18, 7, p.GLASS.shade
        )
        fittings.line(x + 4, 37, x + 15, 26, p.GLASS.light).rect(x + 10, 22, 2, 19, p.LINEN.base)
    for y in (16, 36) if design.pictogram != "film" or width > 150 else ():
        fittings.box(width - 32, y, 15, 15, p.STEEL, 4).oval(width - 29, y + 1, 9, 9, p.IRON.base)
        fittings.rect(width - 25, y + 2, 1, 7, p.STEEL.base).rect(width - 28, y + 5, 7, 1, p.STEEL.base)
    return picture.outlined().paste(fittings.shadowed())


def _sawtooth(design: Design, width: int, eaves: int) -> Canvas:
    picture = Canvas(width, eaves + 1)
    tooth = (eaves - 1) // 3
    for top in range(eaves - 3 * tooth, eaves, tooth):
        for x in range(2, width - 2):
            picture.rect(x, top, 1, tooth, design.roof[(2, 3, 2, 1)[x % 4]])
        picture.rect(2, top, width - 4, 5, p.SHADOW).rect(
            2, top + tooth - 10, width - 4, 10, design.roof.dark
        )
        for x in range(5, width - 10, 8):
            picture.box(x, top + tooth - 8, 6, 6, p.GLASS, 2)
    return picture.outlined()


def _gable(design: Design, reach: int, wall_height: int, depth: int) -> Canvas:
    """A pointed wall facing the street, under two slopes that run `depth` pixels back."""
    rise = reach * 3 // 4
    height = depth + rise + wall_height + 2
    picture = Canvas(2 * reach + 6, height + 1)
    wall = siding(design, 2 * reach + 2, height + 1)
    for x in range(1, 2 * reach + 1):
        from_ridge = int(abs(x - reach - 0.5))
        verge = depth + from_ridge * 3 // 4
        for y in range(1 + from_ridge * (depth + rise - 4) // reach, verge):
            colour = _shingle(design, y, from_ridge, 0.9 if x <= reach else -0.9)
            picture.dot(x, y, design.roof.light if from_ridge == 0 else colour)
        picture.rect(x, verge, 1, 2, p.LINEN.base if x <= reach else p.LINEN.shade).dot(
            x, verge + 2, design.roof.dark
        )
    picture.outlined()
    for x in range(3, 2 * reach - 1):
        top = depth + int(abs(x - reach - 0.5)) * 3 // 4 + 3
        picture.paste(wall.crop(x, top, 1, height + 1 - top), x, top).rect(x, top, 1, 3, p.SHADOW)
    return picture


def _add_gable(picture: Canvas, design: Design, eaves: int) -> None:
    reach = 34 if design.sign else 20
    gable = _gable(design, reach, 1, min(22, eaves - reach * 3 // 4 - 10))
    centre = design.door_centre
    picture.paste(gable, centre - reach - 1, eaves + 5 - gable.height)
    if design.sign:
        dial = Canvas(17, 17).oval(1, 1, 15, 15, p.GOLD.base).oval(2, 2, 13, 13, p.WHITE)
        emblem = design.pictogram if design.pictogram in ("coin", "book", "cross") else "clock"
        face = dial.paste(pictogram(emblem), 4, 4).outlined() if not design.chimney else window(design.trim)
        picture.paste(face, centre - 8, eaves - 7 - face.height // 2 - 1)
    else:
        porthole = (
            Canvas(9, 9)
            .oval(1, 1, 7, 7, p.LINEN.base)
            .oval(2, 2, 5, 5, p.GLASS.shade)
            .dot(3, 3, p.GLASS.light)
        )
        picture.paste(porthole.outlined(0.5), centre - 4, eaves - 7)


def _add_dormers(picture: Canvas, design: Design, eaves: int) -> None:
    dormer = _gable(design, 10, 9, 8).paste(window(design.trim, shutters=False), 4, 16)
    dormer.rect(2, 18, 1, 9, p.INK).rect(19, 18, 1, 9, p.INK).rect(2, 26, 18, 1, p.INK).rect(
        20, 18, 3, 9, p.SHADOW
    )
    count = max(1, picture.width // 44)
    for number in range(count):
        centre = picture.width // 2 + (2 * number - count + 1) * 19
        if not design.gable or abs(centre - design.door_centre) > 44:
            picture.paste(dormer, centre - 11, eaves - 33)


def _chimney(height: int) -> Canvas:
    picture = (
        Canvas(18, height + 3)
        .rect(2, 4, 10, height - 4, p.BRICK.base)
        .rect(9, 4, 3, height - 4, p.BRICK.shade)
    )
    for y in range(9, height, 3):
        picture.rect(2, y, 10, 1, p.BRICK.shade).dot(4 + y % 2 * 3, y - 1, p.BRICK.dark)
    picture.box(1, 1, 12, 7, p.STONE, 2).rect(4, 2, 6, 3, p.INK)
    return Canvas(18, height + 3).rect(5, 7, 12, height - 4, p.SHADOW).paste(picture.outlined())


def _belfry(design: Design) -> Canvas:
    picture = Canvas(26, 34).box(4, 15, 16, 15, p.LINEN, 2).rect(17, 16, 3, 14, p.LINEN.shade)
    picture.rect(7, 17, 10, 10, p.IRON.dark).paste(pictogram("bell"), 7, 18)
    picture.polygon([(2, 15), (11, 4), (12, 4), (21, 15)], design.roof.shade)
    picture.polygon([(2, 15), (11, 4), (11, 15)], design.roof.light).rect(11, 1, 2, 4, p.GOLD.base)
    return Canvas(26, 34).rect(8, 17, 17, 17, p.SHADOW).paste(picture.outlined())


def bare_roof(design: Design) -> Canvas:
    width, height = design.pixels
    eaves = height - design.facade_height
    cover = {"flat": _flat, "sawtooth": _sawtooth}.get(design.shape, _pitched)
    picture = facade(design).rect(0, height - FRONT_WALL_SHOWN, width, TILE, p.CLEAR)
    picture.paste(cover(design, width, eaves))
    if design.chimney:
        on_right = design.door_centre <= width // 2
        picture.paste(
            _chimney(44 if design.shape == "sawtooth" else 20),
            width - 29 if on_right else 14,
            max(2, eaves // 3 - 14),
        )
    if design.dormers:
        _add_dormers(picture, design, eaves)
    if design.gable:
        _add_gable(picture, design, eaves)
    if design.belfry:
        picture.paste(_belfry(design), width // 2 - 12, 0)
    return picture


def roof(design: Design) -> Canvas:
    """All that hides the interior: the roof, and the front above the ground-floor windows."""
    return bare_roof(design).paste(shopfront(design))

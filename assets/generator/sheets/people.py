"""Residents as three stacked parts: body, outfit and hair."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, tones
from assets.generator.drawing.palette import Ramp
from assets.generator.sheets.hairstyles import LONG, SHORT, Hairstyle

FRAME = (16, 24)
DIRECTIONS = ("down", "left", "right", "up")
ASLEEP_HEAD_TOP = 8


@dataclass(frozen=True)
class Build:
    """The first row of each part of a standing figure, whose shoes are on row 20."""

    head: int
    torso: int
    legs: int
    half_width: int


ADULT = Build(head=3, torso=12, legs=17, half_width=3)
CHILD = Build(head=6, torso=15, legs=18, half_width=2)


@dataclass(frozen=True)
class Pose:
    facing: str  # "down", "left" or "up"; right is left mirrored
    stride: int = 0  # which leg leads: -1, 0 or 1
    asleep: bool = False

    def head_top(self, build: Build) -> int:
        return ASLEEP_HEAD_TOP if self.asleep else build.head + abs(self.stride)


@dataclass(frozen=True)
class Outfit:
    cut: str
    top: Ramp
    bottom: Ramp


OUTFITS = (
    Outfit("shirt", p.RED, p.NAVY),
    Outfit("shirt", p.GOLD, p.BLUE),
    Outfit("shirt", p.TEAL, p.WALNUT),
    Outfit("shirt", p.LINEN, p.IRON),
    Outfit("stripes", p.BLUE, p.WALNUT),
    Outfit("stripes", p.RED, p.SLATE),
    Outfit("stripes", p.GREEN, p.NAVY),
    Outfit("overalls", p.RED, p.BLUE),
    Outfit("overalls", p.CREAM, p.GREEN),
    Outfit("overalls", p.GOLD, p.WALNUT),
    Outfit("coat", p.ORANGE, p.NAVY),
    Outfit("coat", p.PLUM, p.IRON),
    Outfit("shirt", p.PINK, p.SLATE),
    Outfit("shirt", p.SKY, p.WINE),
    Outfit("jacket", p.NAVY, p.IRON),
    Outfit("jacket", p.WALNUT, p.STRAW),
    Outfit("jacket", p.WINE, p.IRON),
    Outfit("jacket", p.GREEN, p.WALNUT),
    Outfit("coat", p.TEAL, p.IRON),
    Outfit("coat", p.GOLD, p.NAVY),
)

HEADS = {
    "down": """
        ..bbbbbb..
        .bbbbbbbb.
        bbbbbbbbbb
        bbbbbbbbbb
        bbbbbbbbbb
        bbebbbbebb
        bbebbbbebb
        srbbmmbbrs
        .ssbbbbss.
    """,
    "left": """
        ..bbbbbb..
        .bbbbbbbb.
        bbbbbbbbbb
        bbbbbbbbbb
        bbbbbbbbbb
        bbebbbbbbb
        bbebbbsbbs
        bbbrbbbbs.
        .bbbbsss..
    """,
    "up": """
        ..bbbbbb..
        .bbbbbbbb.
        bbbbbbbbbb
        bbbbbbbbbb
        bbbbbbbbbb
        bbbbbbbbbb
        bbbbbbbbbb
        sbbbbbbbbs
        .ssssssss.
    """,
    "asleep": """
        ..bbbbbb..
        .bbbbbbbb.
        bbbbbbbbbb
        bbbbbbbbbb
        bbbbbbbbbb
        bbbbbbbbbb
        beebbbbeeb
        srbbbbbbrs
        .ssbbbbss.
    """,
}


def _hands(build: Build, pose: Pose) -> list[tuple[int, int]]:
    y = build.legs - 1
    if pose.facing == "left":
        return [(7 + 2 * pose.stride, y)]
    return [(6 - build.half_width, y + max(0, pose.stride)), (8 + build.half_width, y + max(0, -pose.stride))]


def _body(skin: Ramp, build: Build, pose: Pose) -> Canvas:
    colours = tones(skin) | {
        "e": p.PUPIL,
        "r": p.mix(skin.base, p.BLUSH, 0.4),
        "m": p.mix(skin.shade, p.BLUSH, 0.25),
    }
    picture = Canvas(*FRAME).pattern(
        3, pose.head_top(build), HEADS["asleep" if pose.asleep else pose.facing], colours
    )
    if not pose.asleep:
        for x, y in _hands(build, pose):
            picture.rect(x, y, 2, 1, skin.base)
    return picture.outlined()


def _legs(picture: Canvas, cloth: Ramp, build: Build, pose: Pose) -> None:
    half = build.half_width
    if pose.facing == "left":
        for lead, colour in ((pose.stride, cloth.shade), (-pose.stride, cloth.base)):
            for y in range(build.legs, 20):
                picture.rect(7 + lead * min(2, y - build.legs + (half == 2)), y, 3, 1, colour)
            picture.rect(6 + 2 * lead + abs(lead), 20, 4 - abs(lead), 1, p.WALNUT.shade)
        return
    for x, lift in ((8 - half, max(0, pose.stride)), (8, max(0, -pose.stride))):
        picture.rect(x, build.legs, half, 20 - build.legs - lift, cloth.base if x < 8 else cloth.shade)
        picture.rect(x + (x == 8), 20 - lift, half - 1, 1, p.WALNUT.base)
    picture.rect(7, 19, 2, 1, cloth.dark)


def _trimmings(
    picture: Canvas, outfit: Outfit, facing: str, left: int, top: int, width: int, hem: int
) -> None:
    if outfit.cut == "stripes":
        for y in range(top + 1, hem, 2):
            picture.rect(left, y, width, 1, p.LINEN.base)
    elif outfit.cut == "overalls":
        picture.rect(left, top + 2, width, hem - top - 2, outfit.bottom.base)
        for x in (left + 1, left + width - 2):
            picture.rect(x, top, 1, 2, outfit.bottom.base).dot(x, top + 2, p.GOLD.light)
    elif outfit.cut == "coat":
        picture.box(left - 1, hem - 1, width + 2, 3 if width > 4 else 2, outfit.top).rect(
            left, top, width, 1, p.LINEN.base
        )
    if facing == "down" and outfit.cut == "jacket":
        picture.rect(7, top, 2, hem - top, p.LINEN.base).rect(7, top + 1, 2, 1, p.RED.base)
    elif facing == "down" and outfit.cut == "shirt":
        picture.rect(7, top, 2, 1, outfit.top.dark)


def _outfit(outfit: Outfit, build: Build, pose: Pose) -> Canvas:
    picture = Canvas(*FRAME)
    if pose.asleep:
        return picture
    top = build.torso + abs(pose.stride)
    left, width = (
        (6, build.half_width + 2) if pose.facing == "left" else (8 - build.half_width, 2 * build.half_width)
    )
    _legs(picture, outfit.bottom, build, pose)
    picture.box(left, top, width, build.legs - top, outfit.top)
    _trimmings(picture, outfit, pose.facing, left, top, width, build.legs)
    hands = _hands(build, pose)
    for x, y in hands:
        picture.rect(x, top + 1, 2, y - top - 1, outfit.top.shade)
        if pose.facing != "left":
            picture.dot(x + (x < 8), top, outfit.top.base)
    picture.outlined()
    # The hands and chin belong to the body, underneath.
    for x, y in hands:
        picture.rect(x, y, 2, 1, p.CLEAR)
    return picture.rect(0, top - 1, 16, 1, p.CLEAR)


def _hair(style: Hairstyle, colour: Ramp, build: Build, pose: Pose) -> Canvas:
    top = pose.head_top(build)
    picture = Canvas(*FRAME).pattern(
        2, top - 2, getattr(style, pose.facing), tones(colour) | {"r": p.RED.base}
    )
    bare = Canvas(*FRAME).paste(picture)
    # An outline across the forehead would swallow the eyes.
    picture.outlined().rect(3, top + 2, 10, 6, p.CLEAR).rect(4, top + 8, 8, 1, p.CLEAR).paste(bare)
    return picture.rect(0, top + 9, 16, 9, p.CLEAR) if pose.asleep else picture


def _row(draw: Callable[[Pose], Canvas]) -> list[Canvas]:
    frames = []
    for direction in DIRECTIONS:
        for stride in (0, 1, 0, -1):
            frame = draw(Pose("left" if direction == "right" else direction, stride))
            frames.append(frame.mirrored() if direction == "right" else frame)
    return [*frames, draw(Pose("down", asleep=True))]


def _parts(build: Build) -> dict[str, list[Callable[[Pose], Canvas]]]:
    hair = {"hair_short": (SHORT, p.HAIRS), "hair_long": (LONG, p.HAIRS)}
    hair |= {"hair_grey_short": (SHORT, p.GREY_HAIRS), "hair_grey_long": (LONG, p.GREY_HAIRS)}
    return {
        "body": [partial(_body, skin, build) for skin in p.SKINS],
        "outfit": [partial(_outfit, outfit, build) for outfit in OUTFITS],
        **{
            part: [partial(_hair, style, colour, build) for style in styles for colour in colours]
            for part, (styles, colours) in hair.items()
        },
    }


def people_sheet() -> tuple[Canvas, dict[str, object]]:
    rows: list[list[Canvas]] = []
    index: dict[str, object] = {"frame": FRAME}
    for age, build in (("adult", ADULT), ("child", CHILD)):
        numbers = {}
        for part, variants in _parts(build).items():
            numbers[part] = list(range(len(rows), len(rows) + len(variants)))
            rows.extend(map(_row, variants))
        index[age] = numbers
    sheet = Canvas(len(rows[0]) * FRAME[0], len(rows) * FRAME[1])
    for y, frames in enumerate(rows):
        for x, frame in enumerate(frames):
            sheet.paste(frame, x * FRAME[0], y * FRAME[1])
    return sheet, index

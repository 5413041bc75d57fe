"""A picture of a map with its problems marked, numbered and listed."""

import re
import textwrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from citysim_app.maps.checks import main_area
from citysim_app.maps.town_map import TownMap
from citysim_app.world.core.layout import Ground

LONGEST_SIDE_PIXELS, LARGEST_TILE_PIXELS, LEAST_WIDTH = 2400, 48, 720
MOST_MARKED, MOST_LISTED = 999, 30
MARGIN, LETTER, LINE = 20, 15, 20
PAPER, INK, EMPTY = (250, 248, 242), (30, 30, 36), (205, 205, 210)
# Vermilion and blue stay apart for the colour-blind.
PROBLEM, PLACE, CUT_OFF = (213, 94, 0), (0, 114, 178), (240, 228, 66, 120)
# As every problem words its position.
_POSITION = re.compile(r"\btile \((-?[0-9]{1,9}), (-?[0-9]{1,9})\)")


def _art(town: TownMap, side: int) -> Image.Image:
    """Without roofs, and with the ground that cannot be reached tinted."""
    scenery, (height, width) = town.scenery, town.layout.ground.shape
    picture = Image.new("RGBA", (width * side, height * side), EMPTY)
    samples = (2 * np.arange(side) + 1) * scenery.tiles.shape[1] // (2 * side)
    tiles = scenery.tiles[:, samples][:, :, samples]
    for grid in (scenery.ground, scenery.above):
        pixels = tiles[grid].swapaxes(1, 2).reshape(height * side, width * side, 4)
        picture.alpha_composite(Image.fromarray(pixels))
    walkable = town.layout.ground != Ground.BLOCKED
    tint = (walkable & ~main_area(walkable))[..., None] * np.array(CUT_OFF, np.uint8)
    picture.alpha_composite(Image.fromarray(tint).resize(picture.size, Image.Resampling.NEAREST))
    return picture


def _legend(problems: list[str], width: int) -> list[str]:
    entries = [f"{number}. {text[:400]}" for number, text in enumerate(problems[:MOST_LISTED], 1)]
    if len(problems) > MOST_LISTED:
        entries.append(f"And {len(problems) - MOST_LISTED:,} more.")
    key = "Blue: places. Orange: problems. Yellow: open ground that cannot be reached."
    return [
        line
        for entry in (*(entries or ["No problems."]), "", key)
        for line in textwrap.wrap(entry, width * 2 // (LETTER + 1), subsequent_indent="    ") or [""]
    ]


def problem_picture(town: TownMap, problems: list[str], origin: tuple[int, int]) -> Image.Image:
    height, width = town.layout.ground.shape
    side = min(max(LONGEST_SIDE_PIXELS // max(width, height), 1), LARGEST_TILE_PIXELS)
    inner = max(width * side, LEAST_WIDTH)
    lines, font = _legend(problems, inner), ImageFont.load_default(LETTER)
    picture = Image.new("RGB", (inner + 2 * MARGIN, height * side + 3 * MARGIN + LINE * len(lines)), PAPER)
    picture.paste(_art(town, side), (MARGIN, MARGIN))
    pen = ImageDraw.Draw(picture)

    def box(x: int, y: int, across: int, down: int) -> tuple[int, int, int, int]:
        """What is off the map is drawn at its edge."""
        left, right = (MARGIN + side * min(max(edge, 0), width) for edge in (x, x + across))
        top, bottom = (MARGIN + side * min(max(edge, 0), height) for edge in (y, y + down))
        return left, top, right, bottom

    sizes = {(place.x, place.y): (place.width, place.height) for place in town.layout.places}
    for corner, size in sizes.items():
        pen.rectangle(box(*corner, *size), outline=PLACE, width=1 + (side > 8))
    numbers: dict[tuple[int, int], list[str]] = {}
    for number, text in enumerate(problems[:MOST_MARKED], 1):
        for x, y in _POSITION.findall(text):
            numbers.setdefault((int(x) - origin[0], int(y) - origin[1]), []).append(str(number))
    for corner in numbers:
        pen.rectangle(box(*corner, *sizes.get(corner, (1, 1))), outline=PROBLEM, width=4)
    for corner, labels in numbers.items():
        x, y = box(*corner, 1, 1)[:2]
        at, label = (x + 3, y - LETTER), ",".join(labels[:5])
        left, top, right, bottom = pen.textbbox(at, label, font)
        pen.rectangle((left - 3, top - 3, right + 3, bottom + 3), PROBLEM)
        pen.text(at, label, PAPER, font)
    for row, line in enumerate(lines):
        pen.text((MARGIN, height * side + 2 * MARGIN + LINE * row), line, INK, font)
    return picture

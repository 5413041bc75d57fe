"""A small pixel canvas. Translucent colours blend with what is already there."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from PIL import Image, ImageDraw

from assets.generator.drawing.palette import CLEAR, INK, SHADOW, Colour, Ramp, mix

TILE = 16


def noise(*keys: int) -> float:
    """A repeatable number in [0, 1), so that changing one picture does not reshuffle the rest."""
    state = 0x9E3779B9
    for key in keys:
        state = (state ^ key) * 0x85EBCA6B & 0xFFFFFFFF
        state = (state ^ state >> 13) * 0xC2B2AE35 & 0xFFFFFFFF
        state ^= state >> 16
    return state / 2**32


def pick(count: int, *keys: int) -> int:
    return int(noise(*keys) * count)


class Canvas:
    def __init__(self, width: int = TILE, height: int = TILE, fill: Colour = CLEAR) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGBA", (width, height), fill)
        self._pen = ImageDraw.Draw(self.image)

    def dot(self, x: int, y: int, colour: Colour) -> Self:
        return self.rect(x, y, 1, 1, colour)

    def rect(self, x: int, y: int, width: int, height: int, colour: Colour) -> Self:
        if width <= 0 or height <= 0:
            return self
        if 0 < colour[3] < 255:
            return self.paste(Canvas(width, height, colour), x, y)
        self._pen.rectangle((x, y, x + width - 1, y + height - 1), colour)
        return self

    def box(self, x: int, y: int, width: int, height: int, ramp: Ramp, depth: int = 1) -> Self:
        """A block seen from above, with a lit top edge and a front face `depth` pixels high."""
        self.rect(x, y, width, height, ramp.base).rect(x, y, width, 1, ramp.light)
        return self.rect(x, y + height - depth, width, depth, ramp.shade)

    def oval(self, x: int, y: int, width: int, height: int, colour: Colour) -> Self:
        shape = Canvas(width, height)
        shape._pen.ellipse((0, 0, width - 1, height - 1), colour)
        return self.paste(shape, x, y)

    def line(self, x: int, y: int, to_x: int, to_y: int, colour: Colour) -> Self:
        self._pen.line((x, y, to_x, to_y), colour)
        return self

    def polygon(self, corners: list[tuple[int, int]], colour: Colour) -> Self:
        self._pen.polygon(corners, colour)
        return self

    def pattern(self, x: int, y: int, rows: str, colours: Mapping[str, Colour]) -> Self:
        """Draws whitespace-separated rows of letters; a letter without a colour is left alone."""
        for down, row in enumerate(rows.split()):
            for across, letter in enumerate(row):
                if letter in colours:
                    self.dot(x + across, y + down, colours[letter])
        return self

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> Self:
        self.image.alpha_composite(other.image, (x, y))
        return self

    def crop(self, x: int, y: int, width: int = TILE, height: int = TILE) -> "Canvas":
        return Canvas(width, height).paste(self, -x, -y)

    def mirrored(self) -> "Canvas":
        result = Canvas(self.width, self.height)
        result.image.paste(self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
        return result

    def is_empty(self) -> bool:
        return self.image.getbbox() is None

    def outlined(self, strength: float = 0.75) -> Self:
        """Rings the opaque pixels with a darkened version of their own colour."""
        pixels = np.array(self.image)
        padded = np.pad(pixels, ((1, 1), (1, 1), (0, 0)))
        empty = pixels[..., 3] < 255
        for neighbour in (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]):
            edge = empty & (neighbour[..., 3] == 255)
            pixels[edge] = neighbour[edge] * (1 - strength) + np.array(INK) * strength + 0.5
        self.image.paste(Image.fromarray(pixels))
        return self

    def grounded(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """Outlined, and standing on an oval shadow."""
        return Canvas(self.width, self.height).oval(x, y, width, height, SHADOW).paste(self.outlined())

    def shadowed(self) -> "Canvas":
        """Outlined, with a drop shadow of its own shape."""
        self.outlined()
        result = Canvas(self.width, self.height)
        result.image.paste(SHADOW, (1, 1), self.image)
        return result.paste(self)


def tones(ramp: Ramp) -> dict[str, Colour]:
    """The letters that patterns use for a ramp."""
    return {"d": ramp.dark, "s": ramp.shade, "b": ramp.base, "l": ramp.light, "k": mix(ramp.dark, INK, 0.6)}

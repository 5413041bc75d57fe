"""Lines of text and small pictures, drawn once by Pillow into an atlas that also holds the sprites."""

import bisect
from collections.abc import Callable, Hashable
from functools import lru_cache, partial

import numpy as np
from arcade.gl import Context
from PIL import Image, ImageDraw

from citysim_app.text import printable
from citysim_app.ui.drawing import art, typefaces
from citysim_app.ui.drawing.art import Source
from citysim_app.ui.drawing.quads import make_texture
from citysim_app.ui.drawing.theme import Font

ATLAS_SIDE = 2048


def _length(text: str, font: Font) -> float:
    return sum(face.getlength(piece) for piece, face in typefaces.runs(text, font))


def _fitting(text: str, font: Font, width: float) -> int:
    """How many of its first letters fit."""
    return bisect.bisect(range(1, len(text) + 1), width, key=lambda end: _length(text[:end], font))


@lru_cache(maxsize=8192)
def width_of(text: str, font: Font) -> float:
    return _length(text, font)


@lru_cache(maxsize=2048)
def shortened(text: str, font: Font, width: float) -> str:
    text = " ".join(text[:400].split("\n"))
    if width_of(text, font) <= width:
        return text
    return text[: _fitting(text, font, width - width_of("…", font))].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrapped(text: str, font: Font, width: float) -> tuple[str, ...]:
    """A word longer than a line, as a path or a Chinese sentence is, goes on in the next."""
    lines = [""]
    for word in text.split():
        if _length(joined := f"{lines[-1]} {word}".lstrip(), font) <= width:
            lines[-1] = joined
            continue
        lines = lines if lines[-1] else lines[:-1]
        while word:
            end = len(word) if _length(word, font) <= width else max(_fitting(word, font, width), 1)
            lines.append(word[:end])
            word = word[end:]
    return tuple(lines)


def readable(name: str) -> str:
    """A name on the disk need not be text."""
    return printable(name, "?")


def white_with(ink: Image.Image) -> Image.Image:
    """To be tinted as it is drawn."""
    picture = Image.new("RGBA", ink.size, (255, 255, 255))
    picture.putalpha(ink)
    return picture


class Lettering:
    def __init__(self, context: Context, scale: float) -> None:
        self.scale = scale
        sprites, side = art.load().pixels, ATLAS_SIDE * (1 if scale <= 1.25 else 2)
        self._left = sprites.shape[1]
        pixels = np.zeros((max(sprites.shape[0], side), side, 4), np.uint8)
        pixels[: sprites.shape[0], : self._left] = sprites
        self.texture = make_texture(context, pixels)
        self._kept: dict[Hashable, Source] = {}
        self._x, self._y, self._shelf = self._left, 0, 0

    def start_afresh_if_crowded(self) -> bool:
        """While there is still room for a whole frame's text."""
        if is_crowded := self._y > self.texture.height * 0.6:
            self._kept.clear()
            self._x, self._y, self._shelf = self._left, 0, 0
        return is_crowded

    def line(self, text: str, font: Font) -> Source:
        return self._kept.get((text, font)) or self.picture((text, font), partial(self._written, text, font))

    def _written(self, text: str, font: Font) -> Image.Image:
        runs = typefaces.runs(text, font, self.scale)
        lengths = [face.getlength(piece) for piece, face in runs]
        width = min(int(sum(lengths)) + 3, self.texture.width - self._left)
        ink, x = Image.new("L", (width, round(font.line_height * self.scale))), 0.0
        for (piece, face), length in zip(runs, lengths, strict=True):
            ImageDraw.Draw(ink).text((round(x), round(font.size * self.scale)), piece, 255, face, "ls")
            x += length
        return white_with(ink)

    def picture(self, key: Hashable, paint: Callable[[], Image.Image]) -> Source:
        if key not in self._kept:
            picture = paint()
            width, height = picture.size
            if self._x + width > self.texture.width:
                self._x, self._y, self._shelf = self._left, self._y + self._shelf, 0
            self._y = min(self._y, self.texture.height - height)
            self.texture.write(picture.tobytes(), viewport=(self._x, self._y, width, height))
            self._kept[key] = self._x, self._y, width, height
            self._x, self._shelf = self._x + width, max(self._shelf, height)
        return self._kept[key]

"""Lines of text, drawn once by Pillow into an atlas that also holds the sprites."""

from functools import cache, lru_cache

import arcade
import numpy as np
from arcade.gl import Context
from PIL import Image, ImageDraw, ImageFont

from citysim_app.ui import art
from citysim_app.ui.art import Source
from citysim_app.ui.quads import make_texture
from citysim_app.ui.theme import Font

ATLAS_WIDTH = 2048


@cache
def _face(font: Font, scale: float) -> ImageFont.FreeTypeFont:
    name = f":system:fonts/ttf/Liberation/Liberation_Sans_{font.style}.ttf"
    return ImageFont.truetype(arcade.resources.resolve(name), font.size * scale)


@lru_cache(maxsize=8192)
def width_of(text: str, font: Font) -> float:
    return _face(font, 1).getlength(text)


@lru_cache(maxsize=2048)
def shortened(text: str, font: Font, width: float) -> str:
    text = " ".join(text[:400].split("\n"))
    if width_of(text, font) <= width:
        return text
    while text and _face(font, 1).getlength(text + "…") > width:
        text = text[: len(text) * 9 // 10] if _face(font, 1).getlength(text) > width * 1.3 else text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=2048)
def wrapped(text: str, font: Font, width: float) -> tuple[str, ...]:
    lines = [""]
    for word in text.split():
        if lines[-1] and _face(font, 1).getlength(f"{lines[-1]} {word}") > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return tuple(shortened(line, font, width) for line in lines)


class Lettering:
    def __init__(self, context: Context, scale: float) -> None:
        self.scale = scale
        sprites = art.load().pixels
        self._left = sprites.shape[1]
        pixels = np.zeros((max(sprites.shape[0], 2048), ATLAS_WIDTH, 4), np.uint8)
        pixels[: sprites.shape[0], : self._left] = sprites
        self.texture = make_texture(context, pixels)
        self._lines: dict[tuple[str, Font], Source] = {}
        self._x, self._y, self._shelf = self._left, 0, 0

    def begin_frame(self) -> None:
        """Start afresh while there is still room for a whole frame's text."""
        if self._y > self.texture.height * 0.6:
            self._lines.clear()
            self._x, self._y, self._shelf = self._left, 0, 0

    def line(self, text: str, font: Font) -> Source:
        if (text, font) not in self._lines:
            face = _face(font, self.scale)
            width = min(int(face.getlength(text)) + 3, ATLAS_WIDTH - self._left)
            height = round(font.line_height * self.scale)
            ink = Image.new("L", (width, height))
            ImageDraw.Draw(ink).text(
                (0, round(font.size * self.scale)), text, font=face, fill=255, anchor="ls"
            )
            picture = Image.new("RGBA", ink.size, (255, 255, 255))
            picture.putalpha(ink)
            if self._x + width > ATLAS_WIDTH:
                self._x, self._y, self._shelf = self._left, self._y + self._shelf, 0
            self._y = min(self._y, self.texture.height - height)
            self.texture.write(picture.tobytes(), viewport=(self._x, self._y, width, height))
            self._lines[text, font] = self._x, self._y, width, height
            self._x, self._shelf = self._x + width, max(self._shelf, height)
        return self._lines[text, font]

"""Which font draws which letters: arcade's Liberation Sans, then matplotlib's DejaVu, then the system's."""

import contextlib
import itertools
import re
import subprocess
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import arcade
from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from citysim_app.ui.drawing.theme import Font

# Pillow looks for these in the system's folders. Linux has `fc-match` instead.
WINDOWS_FONTS = (
    "msyh.ttc",
    "YuGothR.ttc",
    "malgun.ttf",
    "Nirmala.ttc",
    "Nirmala.ttf",
    "LeelawUI.ttf",
    "seguiemj.ttf",
)
MAC_FONTS = "Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"
IN_NO_FONT = "\U0010ffff"
PROBING_SIZE = 16
# Joiners, marks of direction, variation selectors and the tags of flags.
_UNSEEN = re.compile("[\u061c\u180e\u200c-\u200f\ufe00-\ufe0f\U000e0000-\U000e01ef]")
Runs = list[tuple[str, FreeTypeFont]]
_system_fonts_in_use: list[str] = []


@lru_cache(maxsize=128)
def _face(file: str, size: float) -> FreeTypeFont:
    return ImageFont.truetype(file, size)


@cache
def _usual(style: str = "Regular", family: str = "Sans") -> str:
    return str(arcade.resources.resolve(f":system:fonts/ttf/Liberation/Liberation_{family}_{style}.ttf"))


@cache
def _installed(name: str) -> str | None:
    try:
        return str(ImageFont.truetype(name, PROBING_SIZE).path)
    except OSError:
        return None


def _draws(file: str, letter: str) -> bool:
    try:
        face = _face(file, PROBING_SIZE)
        return bytes(face.getmask(letter)) != bytes(face.getmask(IN_NO_FONT))
    except OSError:  # colour emoji come in one size only
        return False


def _candidates(letter: str) -> Iterator[str]:
    if (matplotlib := find_spec("matplotlib")) and matplotlib.origin:
        yield str(Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf")
    yield from tuple(_system_fonts_in_use)
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        command = ["fc-match", "--format=%{file}", f"sans:charset={ord(letter):x}"]
        yield subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
    yield from filter(None, map(_installed, (*WINDOWS_FONTS, *MAC_FONTS)))


@lru_cache(maxsize=16384)
def _stand_in(letter: str) -> str:
    """Empty for a letter that the usual font has, or that none has."""
    if _draws(_usual(), letter):
        return ""
    file = next((file for file in _candidates(letter) if _draws(file, letter)), "")
    if file and file not in _system_fonts_in_use:
        _system_fonts_in_use.append(file)
    return file


def _files(text: str) -> Iterator[str]:
    """Spaces and marks stay with the letter before them, so that a phrase is shaped and ordered as one."""
    file = ""
    for letter in text:
        if letter != " " and unicodedata.category(letter) not in ("Mn", "Mc", "Cf"):
            file = "" if letter.isascii() else _stand_in(letter)
        yield file


def runs(text: str, font: Font, scale: float = 1) -> Runs:
    """The text in pieces, each with the font that draws it."""
    usual, size = _usual(font.style, font.family), font.size * scale
    if text.isascii():
        return [(text, _face(usual, size))]
    if _face(usual, size).layout_engine == ImageFont.Layout.BASIC:
        # Without Raqm, which needs the system's FriBiDi, Pillow would draw a mark or a box for each.
        text = _UNSEEN.sub("", text)
    found = Runs()
    for file, letters in itertools.groupby(zip(text, _files(text), strict=True), lambda pair: pair[1]):
        piece = "".join(letter for letter, _ in letters)
        # Within right-to-left text, a last space would be drawn on the wrong side.
        words = piece.rstrip(" ")
        found += [(part, _face(file or usual, size)) for part in (words, piece[len(words) :]) if part]
    return found

"""Loads the pictures that a map refers to. One that cannot be had is noted, not fatal."""

import base64
import io
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from citysim_app.errors import CitySimError
from citysim_app.maps import limits
from citysim_app.maps.painter import Pixels
from citysim_app.maps.tiled.files import MissingFileError, beside, read_bytes
from citysim_app.maps.tiled.node import Node

# Pillow hands some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")

Colour = tuple[int, int, int, int]


def colour_of(node: Node, key: str) -> Colour | None:
    """Tiled writes RRGGBB or AARRGGBB, with or without a #."""
    if not (text := node.text(key).removeprefix("#")):
        return None
    try:
        alpha, red, green, blue = bytes.fromhex(text if len(text) == 8 else f"ff{text}")
    except ValueError:
        raise node.error(f'"{key}" is "{text[:20]}" but must be a colour such as #ff00ff') from None
    return red, green, blue, alpha


@dataclass(frozen=True)
class ImageSource:
    path: Path
    embedded: str
    transparent: Colour | None

    @staticmethod
    def of(node: Node, file: Path) -> "ImageSource | None":
        reference, embedded = node.text("image"), node.text("imagedata")
        if not reference and not embedded:
            return None
        path = beside(file, reference) if reference else file
        return ImageSource(path, embedded, colour_of(node, "transparentcolor"))


class Images:
    def __init__(self, where: str) -> None:
        self.problems: list[str] = []
        self._pixels = limits.pixel_budget(where)
        self._loaded: dict[ImageSource, Pixels | None] = {}

    def get(self, source: ImageSource, user: str) -> Pixels | None:
        if source not in self._loaded:
            self._loaded[source] = self._load(source, f"The image {source.path} of {user}")
        return self._loaded[source]

    def _load(self, source: ImageSource, subject: str) -> Pixels | None:
        try:
            content = base64.b64decode(source.embedded) if source.embedded else read_bytes(source.path)
            with warnings.catch_warnings(action="ignore"):  # about size, which the budget covers
                image = Image.open(io.BytesIO(content), formats=_FORMATS)
                self._pixels.spend(image.width * image.height)
                pixels = np.array(image.convert("RGBA"))
            if source.transparent:
                pixels[(pixels[..., :3] == source.transparent[:3]).all(axis=-1)] = 0
            return pixels
        except MissingFileError:
            self.problems.append(f"{subject} is missing. Put it there, or locate it again in Tiled.")
        except Image.DecompressionBombError:
            raise CitySimError(
                f"{source.path}: over the limit of {limits.MAX_PIXELS:,} pixels of art. Use a smaller image."
            ) from None
        except (OSError, ValueError, SyntaxError):  # Pillow reports a broken PNG as a SyntaxError
            self.problems.append(f"{subject} is damaged or in an unknown format. Save it again as a PNG.")
        return None

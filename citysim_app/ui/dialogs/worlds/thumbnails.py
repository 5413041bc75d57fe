"""A small picture of each world: the player's last view of it or, without one, its map."""

import contextlib
from pathlib import Path

from PIL import Image, ImageOps

from citysim_app.engine import library
from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.playing.world_thread import LARGEST_TOWN
from citysim_app.ui.town.overview import Overview

SIZE = 448, 224


def keep(world: Path, view: Image.Image) -> Image.Image:
    picture = ImageOps.fit(view.convert("RGB"), SIZE, Image.Resampling.BOX)
    with contextlib.suppress(OSError):  # a world is none the worse without one
        library.thumbnail_of(world).parent.mkdir(parents=True, exist_ok=True)
        picture.save(library.thumbnail_of(world), format="PNG", compress_level=1)
    return picture


def _map_of(path: Path) -> Image.Image:
    with City.open(path, read_only=True) as city:
        overview, width, height = Overview(city.scenery()), city.world.width, city.world.height
    return Image.fromarray(overview.picture((0, 0, width, height), overview.detail_for(SIZE[0] / width)))


def picture_of(listing: library.Listing, size: tuple[int, int]) -> Image.Image:
    picture = Image.new("RGB", SIZE, theme.RULE[:3])
    try:
        with Image.open(library.thumbnail_of(listing.path), formats=["PNG"]) as kept:
            picture = kept.convert("RGB")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        # Opening a large city takes seconds.
        if 0 < listing.residents <= LARGEST_TOWN:
            with contextlib.suppress(CitySimError):
                picture = keep(listing.path, _map_of(listing.path))
    return ImageOps.fit(picture, size, Image.Resampling.LANCZOS).convert("RGBA")

"""Rain, lightning, snow, passing clouds and heat, drawn over the whole view."""

import numpy as np

from citysim_app.ui.drawing import art
from citysim_app.ui.drawing.quads import quads
from citysim_app.ui.town.effects import scatter
from citysim_app.ui.town.figures import patches, sprite_at
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Tiles

RAIN_DROPS, FLAKES, SHIMMERS = 420, 900, 14
# How hard it comes down on an ordinary day, against 1 in a storm.
USUAL_FALL = 0.45
SPLASHES, SPLASH_FIELD = 260, 44
# Rare and mild, for those whom flashes trouble.
SECONDS_BETWEEN_BOLTS, BOLT_SECONDS, BOLT_STEPS, FLASH = 12, 0.45, 90, 0.3
CLOUDS, CLOUD_TILES, CLOUD_FIELD = 12, 13, 56


def _rain(width: float, height: float, seconds: float, strength: float) -> Array:
    """Each drop is three short dashes, which makes it slant."""
    across, down, speed = scatter(0, RAIN_DROPS)[:, : int(RAIN_DROPS * strength)]
    fall = (down + seconds * (1.1 + speed * 0.7)) % 1
    dash = np.arange(3)
    x = ((across - fall * 0.12) % 1 * width)[:, None] - dash * 1.5
    y = (fall * height)[:, None] + dash * 6
    return patches(x.ravel(), y.ravel(), 1.5, 6, (0.8, 0.88, 1, 0.55))


def lightning(weather: str, storm: float, seconds: float) -> float:
    """1 as it strikes, and fading to 0."""
    since = (seconds - 1) % SECONDS_BETWEEN_BOLTS
    return max(1 - since / BOLT_SECONDS, 0) * (weather == "rain" and storm > 0.5)


def bolt(width: float, height: float, seconds: float, brightness: float) -> Array:
    """In window points. It changes direction every few steps."""
    turns, (where, *_) = scatter(int((seconds - 1) // SECONDS_BETWEEN_BOLTS), BOLT_STEPS // 5, 2)
    sideways, down = (turns.repeat(5) - 0.5) * 12, height * 0.6 / BOLT_STEPS
    x, y = width * (0.15 + 0.7 * where) + sideways.cumsum(), np.arange(BOLT_STEPS) * down
    span, left = np.abs(sideways) + 2, x - np.maximum(sideways, 0)
    halo = patches(left - 4, y, span + 8, down, (0.7, 0.78, 1, 0.3 * brightness))
    return np.concatenate([halo, patches(left, y, span, down, (1, 1, 1, brightness))])


def splashes(world: World, left: float, top: float, storm: float, seconds: float) -> Array:
    """In tiles, out of doors. The same field of them repeats across the map."""
    across, down, phase = scatter(4, SPLASHES)[:, : int(SPLASHES * max(storm, USUAL_FALL))]
    turn, age = np.divmod(seconds * 2 + phase, 1)
    x = left + ((across + turn * 0.381) * SPLASH_FIELD - left) % SPLASH_FIELD
    y = top + ((down + turn * 0.217) * SPLASH_FIELD - top) % SPLASH_FIELD
    on_map = (x >= 0) & (x < world.width) & (y >= 0) & (y < world.height)
    x, y, age = x[on_map], y[on_map], age[on_map]
    wet = Tiles(world, y.astype(int) * world.width + x.astype(int)).outdoors
    rings = sprite_at("ripple", x[wet], y[wet], scale=0.5 + age[wet])
    rings[:, 8:11], rings[:, 11] = 1.6, 0.9 * (1 - age[wet])
    return rings


def _snow(width: float, height: float, seconds: float, strength: float) -> Array:
    across, down, near = scatter(1, FLAKES)[:, : int(FLAKES * strength)]
    gale = strength > USUAL_FALL
    x = (across - seconds * (0.3 + near * 0.4) * gale) % 1 * width + np.sin(seconds + down * 40) * 12
    y = (down + seconds * (0.06 + near * 0.08) * (1 + 2 * gale)) % 1 * height
    size = 2 + np.round(near * 3)
    length = size * (1 + 1.5 * gale)
    # The shade lets a flake show against fallen snow.
    shades = patches(x + 1, y + 1, length, size, (0.45, 0.52, 0.7, 0.55))
    return np.concatenate([shades, patches(x, y, length, size)])


def _shimmer(width: float, height: float, seconds: float) -> Array:
    """Wisps of hot air, each a wavy line of dashes."""
    across, down, phase = scatter(2, SHIMMERS)[:, :, None]
    rise, step = (phase + seconds * 0.2) % 1, np.arange(14)
    x = across * width + np.sin(step * 0.8 + seconds * 4 + phase * 9) * 4
    y = down * height - rise * 70 + step * 4
    rows = patches(x.ravel(), y.ravel(), 3, 4, (1, 0.96, 0.8, 1))
    rows[:, 11] = (np.sin(rise * np.pi) * np.sin((step + 0.5) / len(step) * np.pi) * 0.55).ravel()
    return rows


def in_the_air(weather: str, storm: float, width: float, height: float, seconds: float) -> Array:
    """In window points."""
    if weather == "hot":
        return _shimmer(width, height, seconds)
    strength = max(storm, USUAL_FALL) * (weather in ("rain", "snow"))
    return (_snow if weather == "snow" else _rain)(width, height, seconds, strength)


def cloud_shadows(left: float, top: float, seconds: float) -> Array:
    """In tiles. The same field of clouds repeats across the map, and this is the one at the view."""
    across, down, size = scatter(3, CLOUDS)
    left, top, width = left - CLOUD_TILES, top - CLOUD_TILES, CLOUD_TILES * (0.6 + 0.4 * size)
    x = left + (across * CLOUD_FIELD + seconds * 0.5 - left) % CLOUD_FIELD
    y = top + (down * CLOUD_FIELD - top) % CLOUD_FIELD
    return quads(x, y, width, width * 0.6, art.load().sprites["cloud"], (0.1, 0.1, 0.25, 0.13))

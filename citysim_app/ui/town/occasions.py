"""What stands around a wedding, a funeral, a party, a speech or a date."""

from collections.abc import Callable

import numpy as np

from citysim_app.ui.town.crowd import Crowd
from citysim_app.ui.town.effects import PARTY_COLOURS, Effects, scatter
from citysim_app.ui.town.figures import patches, sprite_at
from citysim_app.world.core.layout import Ground
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Tiles
from citysim_app.world.views.lives.scenes import Gathering

CONFETTI = 36


def _hearts(effects: Effects, x: float, y: float, seconds: float) -> None:
    rise = (seconds * 0.3 + np.arange(3) / 3) % 1
    hearts = sprite_at("small_heart", x + np.sin(rise * 6 + np.arange(3) * 2) * 0.3, y - 0.6 - rise * 1.6)
    hearts[:, 11] = np.sin(rise * np.pi) ** 0.5
    effects.glowing.append(hearts)


def _party(effects: Effects, x: float, y: float, seconds: float) -> None:
    effects.music.append((x, y))
    effects.below.append(
        sprite_at("balloons", x + np.array([-1.9, 1.9]) + np.sin(seconds * 2) * 0.06, y + 0.3)
    )
    across, down, phase = scatter(0, CONFETTI)
    drift, fall = x + (across - 0.5) * 6 + np.sin(seconds * 2 + phase * 9) * 0.3, (seconds * 0.2 + down) % 1
    colours = PARTY_COLOURS[np.arange(CONFETTI) % len(PARTY_COLOURS)]
    effects.glowing.append(patches(drift, y - 3 + fall * 4.5, 0.12, 0.12, colours))


def _wedding(effects: Effects, x: float, y: float, seconds: float) -> None:
    effects.below.append(sprite_at("arch", x, y + 0.3))
    _party(effects, x, y, seconds)
    _hearts(effects, x, y, seconds)


def _funeral(effects: Effects, x: float, y: float, seconds: float) -> None:
    effects.below.append(sprite_at("coffin", x, y + 0.5))
    effects.below.append(sprite_at("candle", x + np.array([-1.2, 1.2]), y + 0.45))


def _rally(effects: Effects, x: float, y: float, seconds: float) -> None:
    effects.below.append(sprite_at("banner", x, y + 0.2))


# By pastime.
LOOKS: dict[str, Callable[[Effects, float, float, float], None]] = {
    "wedding": _wedding,
    "funeral": _funeral,
    "celebration": _party,
    "rally": _rally,
    "date": _hearts,
}


def _clear_ground(world: World, x: float, y: float) -> tuple[float, float]:
    """Next to that point, for something three tiles wide."""
    offsets = np.array([(0, 1), (2, 0), (-2, 0), (0, -1)])
    across, down = (offsets + np.array([x, y], int)).T
    cells = (down * world.width + across)[:, None] + (-1, 0, 1)
    in_the_way = Tiles(world, cells.clip(0, world.width * world.height - 1)).ground == Ground.BLOCKED
    best = in_the_way.sum(axis=1).argmin()
    return across[best] + 0.5, down[best] + 0.5


def decorate(
    world: World, effects: Effects, gatherings: list[Gathering], crowd: Crowd, seconds: float
) -> None:
    for each in gatherings:
        points = [point for who in each.hosts if (point := crowd.position_of(who))]
        # Nobody is on a date until the other has come.
        if (look := LOOKS.get(each.pastime)) and len(points) > (look is _hearts):
            x, y = np.mean(points, axis=0).tolist()
            x, y = _clear_ground(world, x, y) if look is _funeral else (x, y)
            look(effects, x, y, seconds)

"""What events look like. All is worked out from the world and the time, so a rewind needs no undoing."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from citysim_app.ui import art
from citysim_app.ui.figures import sprite_at
from citysim_app.ui.quads import quads
from citysim_app.world import chance, events
from citysim_app.world.arrays import Array
from citysim_app.world.layout import Ground
from citysim_app.world.state import World

RAIN_DROPS = 420
REBUILT_COLOURS = np.array([(0.45, 0.68, 0.33, 1), (0.58, 0.55, 0.58, 1), (0.33, 0.27, 0.29, 1)])


@dataclass
class Effects:
    below: list[Array] = field(default_factory=list)  # on the ground, under the residents
    above: list[Array] = field(default_factory=list)  # over the roofs
    glowing: list[Array] = field(default_factory=list)  # not dimmed by night
    fire_light: list[tuple[float, float, float]] = field(default_factory=list)
    storm: float = 0


@dataclass(frozen=True)
class _Moment:
    world: World
    event: int
    seconds: float
    strength: float  # swells at the start and dies down at the end; 0 afterwards


def _scatter(salt: int, count: int, columns: int = 3) -> Array:
    """Fixed random numbers from 0 to 1."""
    return chance.draw(salt, "scatter", np.arange(count * columns).reshape(columns, count)) % 10_000 / 10_000


def _fire(effects: Effects, now: _Moment) -> None:
    left, top, width, height = now.world.places.bounds[now.world.events.place[now.event]].tolist()
    count = min(width * height // 3 + 2, 90)
    across, down, phase = _scatter(now.event, count)
    x, y = left + 0.6 + across * (width - 1.2), top + 1.2 + np.sort(down) * (height - 1.4)
    spread = now.strength if now.world.tick < now.world.events.start_tick[now.event] + 30 else 1
    effects.below.append(sprite_at("scorch", x[phase <= spread], y[phase <= spread] + 0.3, scale=1.6))
    burning = phase < now.strength
    if not burning.any():
        return
    frame = (now.seconds * 9 + phase * 40).astype(int) % 4
    flames = sprite_at("flame_0", x[burning], y[burning], scale=0.9 + across[burning] * 0.5)
    flames[:, 4:8] = np.array([art.load().sprites[f"flame_{number}"] for number in range(4)])[frame[burning]]
    effects.glowing.append(flames)
    rise = ((now.seconds * 0.25 + phase * 7) % 1)[burning]
    smoke = sprite_at("smoke", x[burning] + rise * 2.2, y[burning] - 1 - rise * 5, scale=0.8 + rise * 1.4)
    smoke[:, 11] = np.sin(rise * np.pi) * 0.55
    effects.above.append(smoke)
    flicker = 1 + 0.05 * np.sin(now.seconds * 11)
    effects.fire_light.append(
        (left + width / 2, top + height / 2, (max(width, height) * 0.7 + 3) * now.strength * flicker)
    )


def _festival(effects: Effects, now: _Moment) -> None:
    left, top, width, height = now.world.places.bounds[now.world.events.place[now.event]].tolist()
    y, x = divmod(int(now.world.events.cell[now.event]), now.world.width)
    effects.below.append(sprite_at("stage", x + 0.5, y + 1.5))
    columns = np.arange(left, left + width) + 0.5
    effects.above += [sprite_at("bunting", columns, float(row)) for row in (top + 1, top + height)]
    sway = np.sin(now.seconds * 2 + np.arange(4)) * 0.08
    corners_x, corners_y = (
        np.array([left + 0.5, left + width - 0.5] * 2),
        np.repeat([top + 1, top + height], 2),
    )
    effects.above.append(sprite_at("balloons", corners_x + sway, corners_y))
    across, down, phase = _scatter(now.event, 70)
    rise = (now.seconds * 0.35 + phase[:6]) % 1
    notes = sprite_at("note", x - 1 + across[:6] * 3 + np.sin(rise * 7) * 0.3, y - 0.3 - rise * 2.5)
    notes[:, 11] = 1 - rise**3
    fall = (now.seconds * 0.12 + down) % 1
    colours = np.array(
        [(1, 0.4, 0.4, 1), (1, 0.85, 0.3, 1), (0.4, 0.8, 1, 1), (0.6, 0.9, 0.5, 1), (1, 0.6, 0.9, 1)]
    )
    drift = left + across * width + np.sin(now.seconds * 2 + phase * 9) * 0.3
    confetti = quads(
        drift, top + fall * height, 0.13, 0.13, art.load().sprites["solid"], colours[np.arange(70) % 5]
    )
    effects.glowing += [notes, confetti]


def _road_closure(effects: Effects, now: _Moment) -> None:
    world = now.world
    cells = events.blocked_cells(
        world, world.rules.events[world.events.kind[now.event]], int(world.events.cell[now.event])
    )
    y, x = np.divmod(cells[world.cells.ground[cells] != Ground.BLOCKED], world.width)
    across, along = (y == y.min()) | (y == y.max()), (x == x.min()) | (x == x.max())
    effects.below += [
        quads(x, y, 1, 1, art.load().sprites["solid"], (0.35, 0.2, 0.1, 0.3)),
        sprite_at("cone", x[along & ~across] + 0.5, y[along & ~across] + 1.0),
        sprite_at("barrier", x[across] + 0.5, y[across] + 1.0),
    ]


def _storm(effects: Effects, now: _Moment) -> None:
    effects.storm = max(effects.storm, now.strength)


LOOKS: dict[str, Callable[[Effects, _Moment], None]] = {
    "fire": _fire,
    "festival": _festival,
    "road_closure": _road_closure,
    "storm": _storm,
}


def gather(world: World, fraction: float, seconds: float) -> Effects:
    effects, table, tick = Effects(), world.events, world.tick + fraction
    repair = np.array([kind.repair_minutes for kind in world.rules.events])[table.kind]
    for event in np.flatnonzero(table.end_tick + repair > world.tick).tolist():
        swell, fade = 0.15 + (tick - table.start_tick[event]) / 14, (table.end_tick[event] - tick) / 15
        if look := LOOKS.get(world.rules.events[table.kind[event]].key):
            look(effects, _Moment(world, event, seconds, float(np.clip(min(swell, fade), 0, 1))))
    rebuilt = np.flatnonzero(world.cells.rebuilt)
    colours = REBUILT_COLOURS[world.cells.ground[rebuilt]]
    effects.below.insert(
        0, quads(rebuilt % world.width, rebuilt // world.width, 1, 1, art.load().sprites["solid"], colours)
    )
    return effects


def rain(width: float, height: float, seconds: float, strength: float) -> Array:
    """In window points. Each drop is three short dashes, which makes it slant."""
    across, down, speed = _scatter(0, int(RAIN_DROPS * strength))
    fall = (down + seconds * (1.1 + speed * 0.7)) % 1
    dash = np.arange(3)
    x = ((across - fall * 0.12) % 1 * width)[:, None] - dash * 1.5
    y = (fall * height)[:, None] + dash * 6
    return quads(x.ravel(), y.ravel(), 1.5, 6, art.load().sprites["solid"], (0.8, 0.88, 1, 0.55))

"""What events look like. All is worked out from the world and the time, so a rewind needs no undoing."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from citysim_app.ui.drawing import art
from citysim_app.ui.town import lighting
from citysim_app.ui.town.figures import patches, sprite_at
from citysim_app.world.core import chance
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.layout import Ground
from citysim_app.world.events import event_effects, lifecycle
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places, Tiles
from citysim_app.world.views.happenings import Event, Events

MOST_STALLS, MOST_RIPPLES, MOST_EMBERS = 8, 120, 60
ROCKETS, SPARKS, ROCKET_SECONDS = 3, 22, 3.3
STARS, WISPS = 28, 14
# An event at one place that scares this much is something to run from.
TERROR = 300
PARTY_COLOURS = np.array(
    [(1, 0.4, 0.4, 1), (1, 0.85, 0.3, 1), (0.4, 0.8, 1, 1), (0.6, 0.9, 0.5, 1), (1, 0.6, 0.9, 1)]
)
FLOOD_COLOUR, FOAM_COLOUR = (0.27, 0.52, 0.72, 0.66), (0.85, 0.95, 1, 0.7)


@dataclass
class Effects:
    below: list[Array] = field(default_factory=list)  # on the ground, under the residents
    above: list[Array] = field(default_factory=list)  # over the roofs
    glowing: list[Array] = field(default_factory=list)  # not dimmed by night
    fire_light: list[tuple[float, float, float]] = field(default_factory=list)
    music: list[tuple[float, float]] = field(default_factory=list)  # where it plays
    storm: float = 0
    blackout: bool = False
    burning: list[list[int]] = field(default_factory=list)  # bounds
    gutted: list[int] = field(default_factory=list)  # places that have lost their roof


@dataclass(frozen=True)
class _Moment:
    world: World
    event: Event
    seconds: float
    tiles: tuple[int, int, int, int]  # in view
    strength: float  # swells at the start and dies down at the end; 0 afterwards


def scatter(salt: int, count: int, columns: int = 3) -> Array:
    """Fixed random numbers from 0 to 1."""
    return chance.draw(salt, "scatter", np.arange(count * columns).reshape(columns, count)) % 10_000 / 10_000


def _embers(x: Array, y: Array, phase: Array, seconds: float) -> Array:
    x, y, phase = x[:MOST_EMBERS], y[:MOST_EMBERS], phase[:MOST_EMBERS]
    rise = (seconds * 0.55 + phase * 13) % 1
    blown = x + rise * 1.3 + np.sin(rise * 9 + phase * 30) * 0.25
    embers = patches(blown, y - 1 - rise * 4, 0.1, 0.1, (1, 0.9, 0.3, 1))
    embers[:, 9], embers[:, 11] = 0.9 - rise * 0.6, 1 - rise**2
    return embers


def _fireworks(middle_x: float, top: float, seconds: float) -> list[Array]:
    """Each rocket climbs for the first quarter of its turn, and then bursts."""
    drawn = []
    angle, trail = np.arange(SPARKS) * 2 * np.pi / SPARKS, np.array([1, 0.88, 0.76, 0.5])[:, None]
    for rocket in range(ROCKETS):
        turn, share = divmod(seconds / ROCKET_SECONDS + rocket / ROCKETS, 1)
        across, up, hue = scatter(int(turn) * ROCKETS + rocket, 1)[:, 0]
        x, height, age = middle_x + (across - 0.5) * 14, 3 + up * 3, (share - 0.25) / 0.75
        if age < 0:
            drawn.append(patches(x, top + 2 - (height + 2) * share * 4, 0.1, 0.4, (1, 0.9, 0.6, 1)))
            continue
        radius = 2.8 * (1 - (1 - age) ** 3) * trail
        spark_x, spark_y = x + np.cos(angle) * radius, top - height + np.sin(angle) * radius + age**2
        colour = *PARTY_COLOURS[int(hue * len(PARTY_COLOURS)), :3], 1 - age**2
        drawn.append(patches(spark_x.ravel(), spark_y.ravel(), 0.16, 0.16, colour))
    return drawn


def _fire(effects: Effects, now: _Moment) -> None:
    left, top, width, height = now.event.bounds
    effects.gutted.append(now.event.place)
    count = min(width * height // 3 + 2, 90)
    across, down, phase = scatter(now.event.id, count)
    x, y = left + 0.6 + across * (width - 1.2), top + 1.2 + np.sort(down) * (height - 1.4)
    spread = now.strength if now.world.tick < now.event.start_tick + 30 else 1
    effects.below.append(sprite_at("scorch", x[phase <= spread], y[phase <= spread] + 0.3, scale=1.6))
    burning = phase < now.strength
    if not burning.any():
        return
    effects.burning.append(now.event.bounds)
    frame = (now.seconds * 9 + phase * 40).astype(int) % 4
    flames = sprite_at("flame_0", x[burning], y[burning], scale=0.9 + across[burning] * 0.5)
    flames[:, 4:8] = np.array([art.load().sprites[f"flame_{number}"] for number in range(4)])[frame[burning]]
    effects.glowing.append(flames)
    rise = ((now.seconds * 0.25 + phase * 7) % 1)[burning]
    smoke = sprite_at("smoke", x[burning] + rise * 2.2, y[burning] - 1 - rise * 5, scale=0.8 + rise * 1.4)
    smoke[:, 11] = np.sin(rise * np.pi) * 0.55
    effects.above.append(smoke)
    effects.glowing.append(_embers(x[burning], y[burning], phase[burning], now.seconds))
    flicker = 1 + 0.05 * np.sin(now.seconds * 11)
    radius = (max(width, height) * 0.7 + 3) * now.strength * flicker
    effects.fire_light.append((left + width / 2, top + height / 2, radius))


def _festival(effects: Effects, now: _Moment) -> None:
    left, top, width, height = now.event.bounds
    y, x = now.event.y, now.event.x
    effects.music.append((x, y))
    effects.below.append(sprite_at("stage", x + 0.5, y + 1.5))
    columns = np.arange(left, left + width) + 0.5
    effects.above += [sprite_at("bunting", columns, float(row)) for row in (top + 1, top + height)]
    sway = np.sin(now.seconds * 2 + np.arange(4)) * 0.08
    corners_x = np.array([left + 0.5, left + width - 0.5] * 2)
    corners_y = np.repeat([top + 1, top + height], 2)
    effects.above.append(sprite_at("balloons", corners_x + sway, corners_y))
    across, down, phase = scatter(now.event.id, 70)
    rise = (now.seconds * 0.35 + phase[:6]) % 1
    notes = sprite_at("note", x - 1 + across[:6] * 3 + np.sin(rise * 7) * 0.3, y - 0.3 - rise * 2.5)
    notes[:, 11] = 1 - rise**3
    fall = (now.seconds * 0.12 + down) % 1
    drift = left + across * width + np.sin(now.seconds * 2 + phase * 9) * 0.3
    confetti = patches(drift, top + fall * height, 0.13, 0.13, PARTY_COLOURS[np.arange(70) % 5])
    effects.glowing += [notes, confetti]
    if lighting.darkness(lighting.ambient(now.world, 0, 0)) > 0.5:
        bulbs = np.arange(left, left + width, 0.5)
        for row in (top + 1, top + height):
            colours = PARTY_COLOURS[(np.arange(len(bulbs)) + int(now.seconds * 2)) % len(PARTY_COLOURS)]
            effects.glowing.append(patches(bulbs, row - 0.5, 0.16, 0.16, colours))
        effects.glowing += _fireworks(left + width / 2, top, now.seconds)


def _road_closure(effects: Effects, now: _Moment) -> None:
    world = now.world
    cells = lifecycle.blocked_cells(world, now.event.kind, now.event.cell, now.event.strength)
    y, x = np.divmod(cells[Tiles(world).ground[cells] != Ground.BLOCKED], world.width)
    if not len(x):
        return
    across, along = (y == y.min()) | (y == y.max()), (x == x.min()) | (x == x.max())
    effects.below += [
        patches(x, y, 1, 1, (0.35, 0.2, 0.1, 0.3)),
        sprite_at("cone", x[along & ~across] + 0.5, y[along & ~across] + 1.0),
        sprite_at("barrier", x[across] + 0.5, y[across] + 1.0),
    ]


def _storm(effects: Effects, now: _Moment) -> None:
    effects.storm = max(effects.storm, now.strength)


def _blackout(effects: Effects, now: _Moment) -> None:
    effects.blackout = True


def _flood(effects: Effects, now: _Moment) -> None:
    """The water spreads as far as the event shuts places, and drains when it ends."""
    world, (_, top, _, bottom) = now.world, now.tiles
    reach = event_effects.reach_tiles(now.event.kind, now.event.strength) * now.strength
    middle_y, middle_x = now.event.y, now.event.x
    # A quad for each quarter of a row, so that the shore is soft and a wide flood is cheap.
    y = np.arange(max(top, middle_y - int(reach)), min(bottom, middle_y + int(reach) + 1), 0.25)
    half = np.sqrt(reach**2 - np.minimum(np.abs(y - middle_y - 0.5), reach) ** 2)
    y, half = y[half > 0], half[half > 0]
    west = np.maximum(middle_x + 0.5 - half + np.sin(y * 1.3 + now.seconds) * 0.3, 0)
    east = np.minimum(middle_x + 0.5 + half + np.sin(y * 1.1 - now.seconds) * 0.3, world.width)
    effects.below.append(patches(west, y, np.maximum(east - west, 0), 0.25, FLOOD_COLOUR))
    effects.below += [patches(shore - 0.1, y, 0.2, 0.25, FOAM_COLOUR) for shore in (west, east)]
    across, down, phase = scatter(now.event.id, MOST_RIPPLES)
    x, y = (across * 2 - 1) * reach, (down * 2 - 1) * reach
    wet = np.hypot(x, y) < reach - 1
    sway = np.sin(now.seconds + phase * 9) * 0.3
    ripples = sprite_at("ripple", middle_x + x + sway, middle_y + y, scale=1.5)
    effects.below.append(ripples[wet])


def _stalls(effects: Effects, now: _Moment) -> None:
    """In two rows in the open, or in one in front of a building."""
    left, top, width, height = now.event.bounds
    count = min(max(width // 4, 1), MOST_STALLS)
    x = left + (np.arange(count) + 0.5) * width / count
    in_the_open = Places(now.world).outdoors[now.event.place]
    rows = (top + 2.0, top + height - 0.2) if in_the_open else (top + height + 2.0,)
    for row, bottom in enumerate(rows):
        effects.below += [sprite_at(f"stall_{(cloth + row) % 3}", x[cloth::3], bottom) for cloth in range(3)]


def _protest(effects: Effects, now: _Moment) -> None:
    """Placards planted around the place; those who come carry their own."""
    left, top, width, height = now.event.bounds
    x = np.arange(left + 1, left + width, 2.0)
    effects.below += [sprite_at(f"placard_{card}", x[card::3], top + height + 0.3) for card in range(3)]


def _ring(x: float, y: float, radius: float, colour: tuple[float, ...]) -> Array:
    angle = np.linspace(0, 2 * np.pi, int(radius * 24) + 8)
    return patches(x + np.cos(angle) * radius, y + np.sin(angle) * radius * 0.6, 0.22, 0.16, colour)


def _wonder(effects: Effects, now: _Moment) -> None:
    """It could be anything, so it is a shimmer, and its marker says what."""
    left, top, width, height = now.event.bounds
    x, y = left + width / 2, top + height / 2
    across, down, phase = scatter(now.event.id, STARS)
    angle, rise = across * 2 * np.pi + now.seconds * 0.6, (now.seconds * 0.2 + phase) % 1
    stars = sprite_at(
        "sparkle", x + np.cos(angle) * (1 + 3 * down), y + np.sin(angle) - rise * 3.5, scale=1 + down
    )
    stars[:, 8:] = PARTY_COLOURS[np.arange(STARS) % len(PARTY_COLOURS)] ** 0.4
    stars[:, 11] = np.sin(rise * np.pi) * now.strength
    spread = now.seconds * 0.4 % 1
    effects.glowing += [_ring(x, y, 1 + 4 * spread, (1, 0.9, 0.5, (1 - spread) * now.strength)), stars]
    effects.glowing.append(
        sprite_at("icon_spectacle", x, y - 0.6 + np.sin(now.seconds * 2) * 0.2, (1, 1, 1, now.strength), 2)
    )


def _menace(effects: Effects, now: _Moment) -> None:
    """Something dark that circles, whatever it is."""
    left, top, width, height = now.event.bounds
    x, y = left + width / 2, top + height / 2
    turn = now.seconds * 0.9 + np.arange(WISPS) * 2 * np.pi / WISPS
    radius = 1.3 + scatter(now.event.id, WISPS)[0] * 1.8
    effects.below.append(sprite_at("cloud", x, y + 2.6, (0.05, 0, 0.1, 0.35 * now.strength), 2.4))
    dark = 0.25, 0.14, 0.32, 0.8 * now.strength
    effects.above.append(sprite_at("cloud", x + np.cos(turn) * radius, y + np.sin(turn) * radius * 0.4, dark))
    spread = now.seconds * 0.7 % 1
    effects.glowing.append(_ring(x, y + 1, 2 + 5 * spread, (1, 0.25, 0.2, (1 - spread) * now.strength)))
    effects.glowing.append(
        sprite_at("icon_menace", x, y + np.sin(now.seconds * 3) * 0.15, (1, 1, 1, now.strength), 2)
    )


def _look_of(kind: EventKind) -> Callable[[Effects, _Moment], None] | None:
    """By what a kind does rather than by its name, so that users' kinds show too."""
    looks = (
        (kind.escape, _fire),
        (kind.aim == "road", _road_closure),
        (kind.shuts == "area", _flood),
        (kind.stall_price_percent, _stalls),
        (kind.calls == "protest", _protest),
        (kind.pastime == "celebrate", _festival),
        (kind.weather in ("rain", "snow") and kind.shuts == "outdoors", _storm),
        (kind.key == "blackout", _blackout),
        (kind.aim == "place" and kind.scare >= TERROR, _menace),
        (kind.pastime == "look_on", _wonder),
    )
    return next((look for applies, look in looks if applies), None)


def gather(world: World, fraction: float, seconds: float, tiles: tuple[int, int, int, int]) -> Effects:
    effects, table, tick = Effects(), Events(world), world.tick + fraction
    # Only a fire leaves marks, until they are repaired.
    repair = np.array([kind.repair_minutes * bool(kind.escape) for kind in world.rules.events])[table.kind]
    for number in np.flatnonzero(table.end_tick + repair * table.strength // 100 > world.tick).tolist():
        event = Event(world, number)
        kind, place = event.kind, event.place
        swell, fade = 0.15 + (tick - event.start_tick) / 14, (event.end_tick - tick) / 15
        look = _look_of(kind)
        if look and (kind.aim in ("town", "road") or look is _flood or Places(world).standing[place]):
            look(effects, _Moment(world, event, seconds, tiles, float(np.clip(min(swell, fade), 0, 1))))
    return effects

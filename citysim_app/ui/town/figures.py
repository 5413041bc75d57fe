"""Quads for the residents in view."""

from typing import Any

import numpy as np

from citysim_app.ui.drawing import art
from citysim_app.ui.drawing.quads import quads
from citysim_app.ui.town.crowd import Crowd
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Tiles
from citysim_app.world.views.population import Residents

PIXEL = 1 / art.PIXELS_PER_TILE
# Feet stand a little below the middle of a tile.
FEET_BELOW_CENTRE = 0.42
STEPS_A_SECOND = 9
# Children are drawn smaller than their sprite until this age; a newborn is this share of it.
FULL_SIZE_AT, NEWBORN_SIZE = 7, 0.6
DOT_COLOUR = (1.0, 0.93, 0.55, 1.0)


def sprite_at(
    name: str, x: Array | float, bottom: Array | float, tint: object = 1.0, scale: Array | float = 1
) -> Array:
    """Centred on x, standing on `bottom`."""
    source = art.load().sprites[name]
    width, height = source[2] * PIXEL * scale, source[3] * PIXEL * scale
    return quads(x - width / 2, bottom - height, width, height, source, tint)


def patches(x: Any, y: Any, width: Any, height: Any, tint: Any = 1.0) -> Array:
    """Of plain colour."""
    return quads(x, y, width, height, art.load().sprites["solid"], tint)


def _in_bed(world: World, crowd: Crowd) -> Array:
    return Residents(world, crowd.residents).asleep & ~crowd.walking


def people(
    world: World,
    crowd: Crowd,
    seconds: float,
    selected: int | None,
    raining: bool,
    tints: Array | None = None,
) -> Array:
    sheet, residents = art.load(), crowd.residents
    x, y = crowd.positions.T
    in_bed = _in_bed(world, crowd)
    step = (int(seconds * STEPS_A_SECOND) + residents) % art.WALK_FRAMES
    frame = np.where(in_bed, art.ASLEEP_FRAME, crowd.facing * art.WALK_FRAMES + crowd.walking * step)
    dancing = world.rules.pastime_columns.at_event[Residents(world).pastime[residents]] & ~crowd.walking
    hop = dancing * np.abs(np.sin(seconds * 6 + residents)) * 0.16
    feet = y + np.where(in_bed, 0.5, FEET_BELOW_CENTRE) - hop

    order = np.argsort(y, kind="stable")
    shown = Residents(world, residents[order])
    parts = sheet.rows(shown.looks, shown.age)
    width, height = sheet.frame_width, sheet.frame_height
    pixel = PIXEL * np.interp(shown.age, (0, FULL_SIZE_AT), (NEWBORN_SIZE, 1))
    # A small sleeper's head still lies on the pillow.
    top = feet[order] - height * np.where(in_bed[order], (pixel + PIXEL) / 2, pixel)
    boxes = np.array([x[order] - width * pixel / 2, top, width * pixel, height * pixel]).repeat(3, axis=1)
    bodies = quads(boxes[0], boxes[1], boxes[2], boxes[3], (0, 0, width, height))
    bodies[:, 4], bodies[:, 5] = frame[order].repeat(3) * width, parts.ravel() * height
    if tints is not None:
        bodies[:, 8:] = tints[order].repeat(3, axis=0)

    layers = [sprite_at("shadow", x[~in_bed], y[~in_bed] + FEET_BELOW_CENTRE)]
    if selected is not None:
        layers.append(sprite_at("ring", x[residents == selected], y[residents == selected] + 0.58))
    layers.append(bodies)
    protesting = Residents(world, residents).at("protest")
    for colour in range(3):
        who = protesting & (residents % 3 == colour)
        layers.append(sprite_at(f"placard_{colour}", x[who] + 0.35, feet[who] - 0.75))
    if raining:
        cells = y.astype(int).clip(0, world.height - 1) * world.width + x.astype(int).clip(0, world.width - 1)
        wet = Tiles(world, cells).outdoors & ~protesting
        for colour in range(3):
            who = wet & (residents % 3 == colour)
            layers.append(sprite_at(f"umbrella_{colour}", x[who] + 0.12, feet[who] - 0.75))
    return np.concatenate(layers)


def dots(crowd: Crowd, zoom: float) -> Array:
    size = max(2 / zoom, 0.6)
    x, y = (crowd.positions - size / 2).T
    return patches(x, y, size, size, DOT_COLOUR)


def emotes(world: World, crowd: Crowd, seconds: float, thinking: list[int], visible: Array) -> Array:
    residents, doing = crowd.residents, Residents(world, crowd.residents)
    x, y = crowd.positions.T
    takes_turn = (residents < doing.chat_partner) == (int(seconds * 1.2) % 2 == 0)
    talking = doing.talking & takes_turn
    alarmed = doing.at("watch") & doing.travelling
    snoring = _in_bed(world, crowd) & ((int(seconds) + residents) % 4 == 0)
    shown, layers = ~visible, []
    for name, who, above in (
        ("emote_alarm", alarmed, 0.95),
        ("emote_talk", talking, 0.95),
        ("emote_think", np.isin(residents, thinking), 0.95),
        ("emote_ill", doing.ill, 0.95),
        ("emote_hurt", doing.hurt, 0.95),
        ("emote_sleep", snoring, 0.35),
    ):
        who = who & ~shown
        shown = shown | who
        layers.append(sprite_at(name, x[who] + 0.3, y[who] - above))
    return np.concatenate(layers)

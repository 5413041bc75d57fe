"""What shows of a place's fortunes from the street: boards, notices and factory smoke."""

import numpy as np

from citysim_app.ui.town.figures import sprite_at
from citysim_app.world.core.arrays import Array
from citysim_app.world.core.clock import LAST_TICK
from citysim_app.world.state.world import World
from citysim_app.world.views.ground import Places

PUFFS, PUFFS_WITH_FILTERS = 14, 4
MOST_SHOWN = 200


def _in_view(world: World, which: Array, tiles: tuple[int, int, int, int]) -> Array:
    places = np.flatnonzero(which & Places(world).standing)
    (left, top, right, bottom), (x, y, width, height) = tiles, Places(world).bounds[places].T
    return places[(x < right) & (x + width > left) & (y < bottom) & (y + height > top)][:MOST_SHOWN]


def stands_empty(world: World, places: Array) -> Array:
    return Places(world, places).for_a_firm & ~Places(world).trading[places]


def notices(world: World, tiles: tuple[int, int, int, int]) -> Array:
    """An empty shop is boarded up and to let; any other shut place says that it is closed."""
    table = Places(world)
    shut = _in_view(world, table.shut, tiles)
    x, y, width, height = table.bounds[shut].T
    empty, front = stands_empty(world, shut), y + height
    boarded = (table.shut_until_tick[shut] == LAST_TICK) & empty
    place, column = np.nonzero(boarded[:, None] & (np.arange(width.max(initial=0)) < width[:, None] - 2))
    planks = sprite_at("planks", x[place] + column + 1.5, front[place])
    to_let = sprite_at("to_let", (x + width - 1.2)[empty], front[empty] + 0.4)
    closed = sprite_at("closed", (x + width - 1.2)[~empty], front[~empty] + 0.4)
    return np.concatenate([planks, to_let, closed])


def smoke(world: World, tiles: tuple[int, int, int, int], seconds: float) -> Array:
    """Darker the fouler the air is there; filters leave a few pale puffs."""
    table = Places(world)
    smoking = table.trading & (world.rules.trade_columns.smoke[table.kind] > 0)
    factories = _in_view(world, smoking & ~table.shut, tiles)
    counts = np.where(table.filtered[factories], PUFFS_WITH_FILTERS, PUFFS)
    row, puff = np.nonzero(np.arange(PUFFS) < counts[:, None])
    x, y, width, _ = table.bounds[factories[row]].T
    rise, foul = (seconds * 0.12 + puff / counts[row]) % 1, table.foul_air[factories[row]] / 100
    drift = rise**1.5 * 4 + np.sin(puff * 2.4) * rise * 0.7
    scale = 0.5 + rise * (1 + 2 * foul)
    puffs = sprite_at("smoke", x + width - 1.4 + drift, y + 0.9 - rise * 3.5, scale=scale)
    puffs[:, 8:11], puffs[:, 11] = (1.2 - foul)[:, None].clip(0.4), (1 - rise) * (0.5 + 0.5 * foul)
    return puffs

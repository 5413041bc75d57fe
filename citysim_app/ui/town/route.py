"""The way that the selected resident is walking, as a trail of dots on the map."""

import numpy as np

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.quads import QUAD_FIELDS
from citysim_app.ui.playing.play import Play
from citysim_app.ui.town.figures import patches
from citysim_app.world.core.arrays import Array
from citysim_app.world.views import outlook
from citysim_app.world.views.population import Residents

DOT_TILES, LEAST_DOT_POINTS = 0.19, 3
GOAL_SIZE, RIM = 2.4, 1.6


def of_selected(play: Play, zoom: float) -> Array:
    """Quads in tiles, for the texture of sprites."""
    world, who = play.world, play.selected_in_town
    if who is None or not len(cells := outlook.way_ahead(world, who)):
        return np.empty((0, QUAD_FIELDS), np.float32)
    walked = int(Residents(world).stride[who] * play.fraction)
    y, x = np.divmod(np.append(cells[walked + 1 :], Residents(world).goal_cell[who]), world.width)
    size = np.full(len(x), max(DOT_TILES, LEAST_DOT_POINTS / zoom))
    size[-1] *= GOAL_SIZE
    rim = size[-1] / GOAL_SIZE * (RIM - 1)
    layers = [
        patches(x + 0.5 - side / 2, y + 0.5 - side / 2, side, side, np.array(colour) / 255)
        for side, colour in ((size + rim, theme.INK), (size, theme.ACCENT))
    ]
    return np.concatenate(layers)

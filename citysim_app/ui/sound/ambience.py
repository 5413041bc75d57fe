"""How loud each of the town's sounds is, for what is in view."""

import math

import numpy as np

from citysim_app.ui.town import lighting
from citysim_app.ui.town.camera import USUAL_ZOOM
from citysim_app.ui.town.scene import Scene
from citysim_app.world.state.world import World
from citysim_app.world.town import seasons
from citysim_app.world.views.population import Residents

EARSHOT_TILES = 36
# This many talking in view is as loud as voices get.
LOUD_CROWD = 16


def loudness(world: World, scene: Scene) -> dict[str, float]:
    camera, seen, sky = scene.camera, scene.seen, seasons.weather(world).key
    close = min(camera.zoom / USUAL_ZOOM, 1) ** 0.5
    dark = lighting.darkness(lighting.ambient(world, 0, 0))
    calm = sky not in ("rain", "snow") and not seen.storm
    wildlife = close * calm * (0.3 if seasons.season(world).key == "winter" else 1)
    talking = np.count_nonzero(Residents(world, scene.crowd.residents).talking)

    def nearest(points: list[tuple[float, float]]) -> float:
        distance = min((math.dist(point, (camera.x, camera.y)) for point in points), default=math.inf)
        return close * max(1 - distance / EARSHOT_TILES, 0)

    return {
        "birds": wildlife * (1 - dark),
        "crickets": wildlife * dark,
        "wind": max(0.2, 0.5 * (1 - close), 0.5 * (sky == "snow"), seen.storm),
        "rain": (sky == "rain") * max(0.5, seen.storm),
        "thunder": (sky == "rain") * seen.storm,
        "voices": close * min(talking / LOUD_CROWD, 1) ** 0.5,
        "fire": nearest([(x, y) for x, y, _ in seen.fire_light]),
        "music": nearest(seen.music),
    }

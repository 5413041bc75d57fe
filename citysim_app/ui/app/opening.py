"""A first town opens on the first scene that two of its residents play, wherever that is."""

from citysim_app.ui.app.game import Game
from citysim_app.world.core.clock import HOUR
from citysim_app.world.views.lives import scenes

LONGEST_WAIT_MINUTES = 8 * HOUR
CLOSE_UP = 48


def open_on_a_scene(game: Game) -> int | None:
    """Runs the town until then. Returns who has come for it."""
    city, camera = game.play.city, game.scene.camera
    for _ in range(LONGEST_WAIT_MINUTES):
        city.step()
        # Or they would take these hours for an absence.
        game.panels.update(0)
        for scene in scenes.under_way(city.world):
            if scene.other is not None:
                camera.jump_to_zoom(CLOSE_UP)
                game.scene.update(0)
                game.scene.look_at(scene.one)
                game.scene.update(0)
                game.direct_attention()
                return scene.one
    return None

"""The panels that lie over the map."""

from citysim_app.ui.canvas import Canvas
from citysim_app.ui.desk import Desk
from citysim_app.ui.minimap import Minimap
from citysim_app.ui.theme import Box
from citysim_app.ui.ticker import Ticker


class MapPanels:
    def __init__(self, desk: Desk) -> None:
        self._play, self._scene = desk.play, desk.scene
        self._ticker = Ticker(desk.play, desk.visit, desk.visit_place)
        self._minimap: Minimap | None = None

    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas, view: Box) -> None:
        minimap = self._minimap = self._minimap or Minimap(canvas.painter, self._play, self._scene)
        minimap.held &= canvas.pressed
        if minimap.held:
            minimap.look_at(*canvas.mouse)
        minimap.draw(canvas, view)
        self._ticker.draw(canvas, view)

    def scroll(self, notches: int) -> bool:
        """Whether a panel under the mouse took the wheel, which otherwise zooms."""
        return False

    def close(self) -> None:
        pass

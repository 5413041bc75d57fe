"""Which part of the map is in view. Map coordinates are in tiles."""

import math

from citysim_app.ui.theme import Box

POINTS_PER_TILE = (0.5, 1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64)
USUAL_ZOOM = 32


class Camera:
    def __init__(self, map_width: int, map_height: int, view: Box) -> None:
        self._map_size = map_width, map_height
        self.view = view
        self.x, self.y = map_width / 2, map_height / 2
        self.zoom: float = USUAL_ZOOM

    @property
    def origin(self) -> tuple[float, float]:
        """The map position of the window's top left, on a whole point so that pixel art does not shimmer."""
        left = round(self.x * self.zoom - self.view.x - self.view.width / 2)
        top = round(self.y * self.zoom - self.view.y - self.view.height / 2)
        return left / self.zoom, top / self.zoom

    def set_view(self, view: Box) -> None:
        """When a panel opens or the window changes size, the map stays where it is on screen."""
        if view != self.view:
            self.x += (view.width - self.view.width) / 2 / self.zoom
            self.y += (view.height - self.view.height) / 2 / self.zoom
            self.view = view
            self.move_to(self.x, self.y)

    def to_map(self, x: float, y: float) -> tuple[float, float]:
        left, top = self.origin
        return left + x / self.zoom, top + y / self.zoom

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        left, top = self.origin
        return (x - left) * self.zoom, (y - top) * self.zoom

    def tile_at(self, x: float, y: float) -> tuple[int, int] | None:
        column, row = map(math.floor, self.to_map(x, y))
        return (column, row) if 0 <= column < self._map_size[0] and 0 <= row < self._map_size[1] else None

    def visible_tiles(self, margin: int = 0) -> tuple[int, int, int, int]:
        """Left, top, right, bottom; the last two exclusive."""
        left, top = self.to_map(self.view.x, self.view.y)
        right, bottom = self.to_map(self.view.right, self.view.bottom)
        return (
            max(math.floor(left) - margin, 0),
            max(math.floor(top) - margin, 0),
            min(math.ceil(right) + margin, self._map_size[0]),
            min(math.ceil(bottom) + margin, self._map_size[1]),
        )

    def move_to(self, x: float, y: float) -> None:
        """As far as the map allows: its edge may come a little way into view."""

        def within(wanted: float, size: int, points: float) -> float:
            half = min(max(points / 2 - 40, 0) / self.zoom, size / 2)
            return min(max(wanted, half), size - half)

        self.x, self.y = (
            within(x, self._map_size[0], self.view.width),
            within(y, self._map_size[1], self.view.height),
        )

    def pan(self, right: float, down: float) -> None:
        self.move_to(self.x + right / self.zoom, self.y + down / self.zoom)

    def zoom_by(self, notches: int, x: float, y: float) -> None:
        """Keeps the map under that point of the window where it is."""
        whole_map = min(self.view.width / self._map_size[0], self.view.height / self._map_size[1], USUAL_ZOOM)
        furthest = max(sum(zoom <= whole_map for zoom in POINTS_PER_TILE) - 1, 0)
        level = min(max(POINTS_PER_TILE.index(self.zoom) + notches, furthest), len(POINTS_PER_TILE) - 1)
        before = self.to_map(x, y)
        self.zoom = POINTS_PER_TILE[level]
        after = self.to_map(x, y)
        self.move_to(self.x + before[0] - after[0], self.y + before[1] - after[1])

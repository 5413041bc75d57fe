"""Which part of the map is in view. Map coordinates are in tiles."""

import math

from citysim_app.ui.drawing.theme import Box

POINTS_PER_TILE = (0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
USUAL_ZOOM = 32
GLIDE_SECONDS = 0.16


class Camera:
    def __init__(self, map_width: int, map_height: int, view: Box) -> None:
        self._map_size = map_width, map_height
        self.view = view
        self.x, self.y = map_width / 2, map_height / 2
        self.zoom: float = USUAL_ZOOM
        # One of POINTS_PER_TILE, at which pixel art is crisp. The zoom glides to it.
        self.wanted_zoom: float = USUAL_ZOOM
        self._glide_seconds, self._pivot = 0.0, (0.0, 0.0)

    @property
    def origin(self) -> tuple[float, float]:
        """The map position of the window's top left, on a whole point so that pixel art does not shimmer."""
        left = round(self.x * self.zoom - self.view.x - self.view.width / 2)
        top = round(self.y * self.zoom - self.view.y - self.view.height / 2)
        return left / self.zoom, top / self.zoom

    def set_view(self, view: Box) -> None:
        """When a panel opens or the window changes size, the map stays where it is on screen."""
        if view != self.view:
            self.x += (view.x - self.view.x + (view.width - self.view.width) / 2) / self.zoom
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

        self.x = within(x, self._map_size[0], self.view.width)
        self.y = within(y, self._map_size[1], self.view.height)

    def pan(self, right: float, down: float) -> None:
        self.move_to(self.x + right / self.zoom, self.y + down / self.zoom)

    def zoom_by(self, notches: int, x: float, y: float) -> None:
        """Keeps the map under that point of the window where it is."""
        whole_map = min(self.view.width / self._map_size[0], self.view.height / self._map_size[1], USUAL_ZOOM)
        furthest = max(sum(zoom <= whole_map for zoom in POINTS_PER_TILE) - 1, 0)
        level = POINTS_PER_TILE.index(self.wanted_zoom) + notches
        self.wanted_zoom = POINTS_PER_TILE[min(max(level, furthest), len(POINTS_PER_TILE) - 1)]
        self._glide_seconds, self._pivot = GLIDE_SECONDS, (x, y)

    def come_close(self) -> None:
        """Near enough to see what passes between people."""
        if self.wanted_zoom < USUAL_ZOOM:
            self.zoom = self.wanted_zoom = USUAL_ZOOM

    def jump_to_zoom(self, points_per_tile: float) -> None:
        self.zoom = self.wanted_zoom = points_per_tile
        self.move_to(self.x, self.y)

    def glide(self, seconds: float) -> None:
        if self.zoom == self.wanted_zoom:
            return
        x = self._pivot[0] - (self.view.x + self.view.width / 2)
        y = self._pivot[1] - (self.view.y + self.view.height / 2)
        before, share = self.zoom, seconds / max(self._glide_seconds, 1e-9)
        self.zoom = self.wanted_zoom if share >= 1 else before * (self.wanted_zoom / before) ** share
        self._glide_seconds -= seconds
        change = 1 / before - 1 / self.zoom
        self.move_to(self.x + x * change, self.y + y * change)

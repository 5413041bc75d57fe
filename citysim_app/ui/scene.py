"""The town as it is seen: camera, crowd and the order in which they are drawn."""

import numpy as np

from citysim_app.ui import art, effects, figures, lighting
from citysim_app.ui.camera import Camera
from citysim_app.ui.crowd import Crowd, centres
from citysim_app.ui.play import Play
from citysim_app.ui.quads import Painter, make_texture
from citysim_app.ui.theme import Box
from citysim_app.ui.town_view import CLOSEST_OVERVIEW, TownView
from citysim_app.world.arrays import NOWHERE, Array

FASTEST_WITH_BODIES = 3
# From this zoom in, the roof comes off any building with someone in it.
LOOKING_INSIDE = 24
# Bodies exist a little beyond the edge, so that they have settled by the time they are seen.
MARGIN_TILES = 5
# Buildings rise above their doors, so the first view is a little north of the middle.
OPENING_VIEW_LIFT = 110
CLICK_POINTS = 7
MOST_DOTS = 12_000


class Scene:
    def __init__(self, painter: Painter, play: Play, view: Box) -> None:
        self._painter, self._play = painter, play
        self.city = play.city
        self._town = TownView(painter, play.city.scenery())
        self._sprites = make_texture(painter.context, art.load().pixels)
        self.camera = Camera(play.world.width, play.world.height, view)
        self.camera.pan(0, -OPENING_VIEW_LIFT)
        self.crowd = Crowd()
        self.hovered_place = NOWHERE
        self._seconds = 0.0
        self._occupancy: tuple[object, int, Array, Array] | None = None
        self._lifted = np.zeros(len(play.world.places) + 1, bool)

    def look_at(self, resident: int) -> None:
        world = self._play.world
        self.camera.move_to(
            *(self.crowd.position_of(resident) or centres(world, world.walks.cell[resident]).tolist())
        )

    def resident_at(self, x: float, y: float) -> int | None:
        return self.crowd.at(*self.camera.to_map(x, y), reach=max(0.6, CLICK_POINTS / self.camera.zoom))

    def place_at(self, x: float, y: float) -> int:
        world, tile = self._play.world, self.camera.tile_at(x, y)
        return NOWHERE if tile is None else int(world.cells.place[tile[1] * world.width + tile[0]])

    def update(self, seconds: float) -> None:
        play, world, camera = self._play, self._play.world, self.camera
        self._seconds += seconds * (not play.halted)
        if play.following and play.selected is not None and self.crowd.position_of(play.selected) is None:
            self.look_at(play.selected)
        with_bodies = camera.zoom > CLOSEST_OVERVIEW and play.pace <= FASTEST_WITH_BODIES
        self.crowd.update(
            world, camera.visible_tiles(MARGIN_TILES), play.fraction, play.minutes_passed, with_bodies
        )
        if play.following and play.selected is not None and (point := self.crowd.position_of(play.selected)):
            ease = min(seconds * 8, 1)
            camera.move_to(camera.x + (point[0] - camera.x) * ease, camera.y + (point[1] - camera.y) * ease)

        by_occupancy = play.roofs == "auto" and camera.zoom >= LOOKING_INSIDE
        lifted = (self._occupied()[0] & by_occupancy) | (play.roofs == "off")
        lifted[np.flatnonzero(world.places.shut_until_tick > world.tick)] = True
        lifted[self.hovered_place] = True
        if play.selected is not None:
            lifted[world.cells.place[world.walks.cell[play.selected]]] = True
        if play.selected_place is not None:
            lifted[play.selected_place] = True
        self._lifted = lifted
        self._town.lift_roofs(lifted, seconds)

    def _occupied(self) -> tuple[Array, Array]:
        world = self._play.world
        if self._occupancy is None or self._occupancy[0] is not world or self._occupancy[1] != world.tick:
            self._occupancy = (world, world.tick, *lighting.occupied(world))
        return self._occupancy[2:]

    def draw(self, window_width: int, window_height: int) -> None:
        play, world, camera, painter, town = (
            self._play,
            self._play.world,
            self.camera,
            self._painter,
            self._town,
        )
        seen = effects.gather(world, play.fraction, self._seconds)
        town.sky = lighting.ambient(world.tick + play.fraction, seen.storm)
        town.prepare(world, camera, self._occupied()[1], seen.fire_light)
        painter.look_at(*camera.origin, window_width / camera.zoom, window_height / camera.zoom)

        town.draw_ground()
        if camera.zoom > CLOSEST_OVERVIEW:
            people = figures.people(world, self.crowd, self._seconds, play.selected, seen.storm > 0)
            painter.draw(np.concatenate([*seen.below, people]), self._sprites, town.light)
            town.draw_cover()
            place = world.cells.place[world.walks.cell[self.crowd.residents]]
            visible = (self._lifted | np.append(world.places.outdoors, True))[place]
            seen.glowing.append(
                figures.emotes(
                    world, self.crowd, self._seconds, play.thinking.working_for("decision"), visible
                )
            )
        else:
            painter.draw(np.concatenate(seen.below), self._sprites, town.light)
            town.draw_cover()
            seen.glowing.append(figures.dots(self.crowd, camera.zoom, MOST_DOTS))
        if seen.above:
            painter.draw(np.concatenate(seen.above), self._sprites, town.light)
        painter.draw(np.concatenate(seen.glowing), self._sprites)
        if seen.storm:
            painter.look_at(0, 0, window_width, window_height)
            painter.draw(effects.rain(window_width, window_height, self._seconds, seen.storm), self._sprites)

    def close(self) -> None:
        self.crowd.close()

"""The town as it is seen: camera, crowd and the order in which they are drawn."""

import numpy as np

from citysim_app.maps import Scenery
from citysim_app.ui.drawing import art
from citysim_app.ui.drawing.quads import QUAD_FIELDS, Light, Painter, make_texture
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play
from citysim_app.ui.playing.tools import Picker
from citysim_app.ui.town import (
    distant_crowd,
    effects,
    figures,
    lighting,
    occasions,
    premises,
    route,
    seasonal,
    signs,
    townscape,
    weather,
)
from citysim_app.ui.town.acting import Acting
from citysim_app.ui.town.camera import Camera
from citysim_app.ui.town.crowd import Blocking, Crowd, approaching, centres
from citysim_app.ui.town.map_renderer import CLOSEST_OVERVIEW, MapRenderer
from citysim_app.ui.town.overlay_view import OverlayView
from citysim_app.ui.town.overlays import Overlays, Reading
from citysim_app.ui.town.overview import Overview
from citysim_app.world.core.arrays import NOWHERE, Array
from citysim_app.world.town import seasons
from citysim_app.world.views.ground import Places, Tiles
from citysim_app.world.views.place import Place
from citysim_app.world.views.population import Residents

FASTEST_WITH_BODIES, FASTEST_WITH_SCENES = 3, 10
# From this zoom in, the roof comes off any building with someone in it.
LOOKING_INSIDE = 24
# Bodies exist a little beyond the edge, so that they have settled by the time they are seen.
MARGIN_TILES = 5
# Buildings rise above their doors, so the first view is a little north of the middle.
OPENING_VIEW_LIFT = 110
CLICK_POINTS = 7
# While the crowd is drawn in bulk, those this near the middle of the view still count as watched.
WATCHED_TILES = 30
# Rain and snow catch what light there is.
DIMMEST_AIR = 0.68
_NO_QUADS = np.empty((0, QUAD_FIELDS), np.float32)


def _around(x: float, y: float, reach: int) -> tuple[int, int, int, int]:
    return int(x) - reach, int(y) - reach, int(x) + reach, int(y) + reach


class Scene:
    def __init__(self, painter: Painter, play: Play, view: Box) -> None:
        self._painter, self._play = painter, play
        self.city = play.city
        self._original = self._townscape = play.city.scenery()
        self._changes, self._season = b"", ""
        self._by_season: dict[str, Scenery] = {}
        self._town = MapRenderer(painter, self._original)
        self.seen = effects.Effects()
        self._shown: tuple[object, int, int] | None = None
        self._sprites = make_texture(painter.context, art.load().pixels)
        self.camera = Camera(play.world.width, play.world.height, view)
        self.look_at_the_middle()
        self.crowd, self.acting, self.signs = Crowd(), Acting(), signs.Signs()
        self._distant_crowd, self._in_bulk = distant_crowd.DistantCrowd(painter), False
        self.overlays, self._overlay_view = Overlays(play), OverlayView(painter)
        self.hovered_place = NOWHERE
        self.covered: list[Box] = []  # by panels, in the last frame
        self._seconds = 0.0
        self._followed: int | None = None
        self._approaching: tuple[object, list[int]] = None, []
        self._occupancy: tuple[object, tuple[Array, Array]] | None = None
        self._lifted = np.zeros(len(Places(play.world)) + 1, bool)

    @property
    def is_current(self) -> bool:
        """False when a click or a key has changed the world since the last update."""
        play = self._play
        return self._shown == (play.world, play.world.tick, play.edits)

    @property
    def overview(self) -> Overview:
        return self._town.overview

    def look_at(self, resident: int) -> None:
        world = self._play.world
        if not Residents(world).present[resident]:
            return
        point = self.crowd.position_of(resident) or centres(world, Residents(world).cell[resident]).tolist()
        self.camera.move_to(*point)

    def look_at_the_middle(self) -> None:
        self.camera.move_to(self._play.world.width / 2, self._play.world.height / 2)
        self.camera.pan(0, -OPENING_VIEW_LIFT)

    def look_at_place(self, place: int) -> None:
        x, y, width, height = Place(self._play.world, place).bounds
        self.camera.move_to(x + width / 2, y + height / 2)

    def resident_at(self, x: float, y: float) -> int | None:
        world, (x, y) = self._play.world, self.camera.to_map(x, y)
        reach, crowd = max(0.6, CLICK_POINTS / self.camera.zoom), self.crowd
        if self._in_bulk:
            crowd, around = Crowd(), int(reach) + MARGIN_TILES
            crowd.update(world, _around(x, y, around), self._play.fraction, 0, with_bodies=False)
        return crowd.at(x, y, reach)

    def place_at(self, x: float, y: float) -> int:
        world, tile = self._play.world, self.camera.tile_at(x, y)
        return NOWHERE if tile is None else int(Tiles(world).place[tile[1] * world.width + tile[0]])

    def watched(self, x: float, y: float, most: int) -> list[int]:
        """Those in a scene, the rest on screen, then those about to be. The nearest to that point lead."""
        play, crowd, (left, top, right, bottom) = self._play, self.crowd, self.camera.visible_tiles()
        across, down = crowd.positions.T
        is_on_screen = (across >= left) & (across < right) & (down >= top) & (down < bottom)
        cast = [who for each in self.acting.scenes for who in (each.one, each.other) if who is not None]
        rank = is_on_screen * (1 + np.isin(crowd.residents, cast))
        in_view = crowd.residents[np.lexsort((np.hypot(across - x, down - y), -rank))[:most]].tolist()
        if len(in_view) == most or play.pace > FASTEST_WITH_BODIES:
            return in_view
        if self._approaching[0] != self._shown:
            self._approaching = self._shown, approaching(play.world, self.camera.visible_tiles(MARGIN_TILES))
        return list(dict.fromkeys(in_view + self._approaching[1]))[:most]

    def _repaint(self) -> None:
        """Only when something has been built or the season has turned, in either direction of time."""
        world = self._play.world
        changes, season = townscape.changes(world), seasonal.look(world)
        if changes != self._changes:
            self._townscape = townscape.repainted(self._original, world)
            self._by_season = {}
            self.crowd.close()  # its walls are out of date
        if season not in self._by_season:
            self._by_season[season] = seasonal.dressed(self._townscape, world, season)
        if (changes, season) != (self._changes, self._season):
            self._town.show(self._by_season[season])
        self._changes, self._season = changes, season

    def update(self, seconds: float) -> None:
        play, world, camera = self._play, self._play.world, self.camera
        self._seconds += seconds * (not play.halted)
        self._shown = world, world.tick, play.edits
        self._repaint()
        self.signs.read(world, self._shown)
        self.seen = effects.gather(world, play.fraction, self._seconds, camera.visible_tiles(MARGIN_TILES))
        play.following &= play.selected_in_town is not None
        followed = play.kept_in_view
        if followed is not None and not play.following and followed != self._followed:
            camera.come_close()
        self._followed = followed
        if followed is not None and self.crowd.position_of(followed) is None:
            self.look_at(followed)
        with_bodies = camera.zoom > self._town.closest_overview and play.pace <= FASTEST_WITH_BODIES
        tiles = left, top, right, bottom = camera.visible_tiles(MARGIN_TILES)
        in_view = world.population * (right - left) * (bottom - top) / (world.width * world.height)
        self._in_bulk = camera.zoom <= CLOSEST_OVERVIEW and in_view >= distant_crowd.FEWEST
        tiles = _around(camera.x, camera.y, WATCHED_TILES) if self._in_bulk else tiles
        self.crowd.update(world, tiles, play.fraction, play.minutes_passed, with_bodies, self._direct)
        self.acting.pass_time(seconds)
        occasions.decorate(world, self.seen, self.acting.gatherings, self.crowd, self._seconds)
        if followed is not None and (point := self.crowd.position_of(followed)):
            ease = min(seconds * 8, 1)
            camera.move_to(camera.x + (point[0] - camera.x) * ease, camera.y + (point[1] - camera.y) * ease)

        by_occupancy = play.roofs == "auto" and (camera.zoom >= LOOKING_INSIDE or bool(self.overlays.current))
        lifted = (self._occupied()[0] & by_occupancy) | (play.roofs == "off")
        lifted[self.seen.gutted] = True
        if not play.tool or isinstance(play.tool, Picker):
            lifted[self.hovered_place] = True
        if play.selected_in_town is not None:
            lifted[Residents(world, play.selected_in_town).underfoot.place] = True
        if followed is not None:
            lifted[Residents(world, followed).underfoot.place] = True
        if play.selected_place is not None:
            lifted[play.selected_place] = True
        self._lifted = lifted
        self._town.lift_roofs(lifted, seconds)

    def _direct(self, in_view: Array) -> Blocking:
        """From afar, or when a scene would last a frame or two, there is nothing to see."""
        is_seen = self.camera.zoom > self._town.closest_overview and self._play.pace <= FASTEST_WITH_SCENES
        self.acting.read(self._play.world, is_seen and self._shown, in_view if is_seen else in_view[:0])
        return self.acting.blocking

    def _occupied(self) -> tuple[Array, Array]:
        world = self._play.world
        moment = world, world.tick, self._play.edits, len(Places(world))
        if self._occupancy is None or self._occupancy[0] != moment:
            self._occupancy = moment, lighting.occupied(world)
        return self._occupancy[1]

    def draw(self, window_width: int, window_height: int) -> None:
        world, camera, town = self._play.world, self.camera, self._town
        flash = weather.lightning(seasons.weather(world).key, self.seen.storm, self._seconds)
        flash *= not self._play.halted
        town.sky = lighting.ambient(world, self._play.fraction, self.seen.storm)
        town.flash = flash * weather.FLASH
        town.powered, town.painted = not self.seen.blackout, self.overlays.current is not None
        town.prepare(world, camera, self._occupied()[1], self.seen.fire_light)
        self._painter.look_at(*camera.origin, window_width / camera.zoom, window_height / camera.zoom)
        if reading := self.overlays.read():
            self._draw_overlay(reading)
        else:
            self._draw_town()
            self._draw_weather(window_width, window_height, flash)

    def _draw_overlay(self, reading: Reading) -> None:
        play, world, camera, view = self._play, self._play.world, self.camera, self._overlay_view
        view.paint(world, reading, camera, close_up=not self._in_bulk)
        self._town.draw_ground()
        self._town.draw_cover()
        if self.seen.below:
            self._painter.draw(np.concatenate(self.seen.below), view.pale_sprites, Light((0.5, 0.5, 0.6)))
        self._painter.draw(route.of_selected(play, camera.zoom), self._sprites)
        crowd = None if self._in_bulk else self.crowd
        if crowd is None and (pixels := reading.crowd_pixels) is not None:
            self._distant_crowd.draw(world, self._shown, camera, play.fraction, 0, pixels)
        view.draw_lines(world, reading, camera, crowd, play.selected_in_town)
        if camera.zoom > self._town.closest_overview:
            tints = reading.tints(self.crowd.residents)
            people = figures.people(world, self.crowd, self._seconds, play.selected, False, tints)
            self._painter.draw(people, view.pale_sprites)
        else:
            view.draw_dots(world, reading, camera, crowd)
        self._painter.draw(np.concatenate([_NO_QUADS, *self.seen.glowing]), self._sprites)

    def _draw_town(self) -> None:
        play, world, camera = self._play, self._play.world, self.camera
        painter, town = self._painter, self._town
        seen, sky, near = self.seen, seasons.weather(world).key, camera.visible_tiles(MARGIN_TILES)
        above, glowing = [*seen.above, premises.smoke(world, near, self._seconds)], [_NO_QUADS, *seen.glowing]
        town.draw_ground()
        below = [_NO_QUADS, *seen.below]
        if sky == "rain" and camera.zoom >= LOOKING_INSIDE:
            below.append(weather.splashes(world, *camera.origin, seen.storm, self._seconds))
        painter.draw(np.concatenate(below), self._sprites, town.light)
        painter.draw(route.of_selected(play, camera.zoom), self._sprites)
        if camera.zoom > self._town.closest_overview:
            crowd = self.acting.gesturing(self.crowd)
            people = figures.people(world, crowd, self._seconds, play.selected, sky == "rain")
            painter.draw(np.concatenate([people, *signs.carried(world, crowd)]), self._sprites, town.light)
            town.draw_cover()
            above += [premises.notices(world, near), *self.signs.on_places(world, near)]
            glowing += signs.water(world, crowd, seen.burning, self._seconds)
            if sky == "cloudy" and camera.zoom >= LOOKING_INSIDE:
                above.append(weather.cloud_shadows(*camera.origin, self._seconds))
            underfoot = Residents(world, self.crowd.residents).underfoot
            visible = self._lifted[underfoot.place] | underfoot.outdoors
            deciding = play.thinking.working_for("decision")
            unmarked = visible & ~np.isin(crowd.residents, self.acting.marked)
            reactions, free = self.signs.over_heads(world, crowd, unmarked)
            glowing += [*reactions, figures.emotes(world, crowd, self._seconds, deciding, unmarked & free)]
            glowing += self.acting.emotes(self.crowd, visible)
        elif self._in_bulk:
            self._distant_crowd.draw(world, self._shown, camera, play.fraction, town.lamplight)
        elif camera.zoom > CLOSEST_OVERVIEW:
            # The picture has its roofs on.
            outdoors = Residents(world, self.crowd.residents).underfoot.outdoors
            outside = outdoors | (self.crowd.residents == play.selected)
            above.append(figures.people(world, self.crowd.only(outside), self._seconds, play.selected, False))
            town.draw_cover()
        else:
            town.draw_cover()
            glowing.append(figures.dots(self.crowd, camera.zoom))
        painter.draw(np.concatenate(above), self._sprites, town.light)
        painter.draw(np.concatenate(glowing), self._sprites)

    def _draw_weather(self, width: int, height: int, flash: float) -> None:
        sky, light = seasons.weather(self._play.world).key, self._town.sky
        if sky == "hot" and lighting.darkness(light):
            return
        air = weather.in_the_air(sky, self.seen.storm, width, height, self._seconds)
        red, green, blue = (max(channel, DIMMEST_AIR) for channel in light)
        self._painter.look_at(0, 0, width, height)
        self._painter.draw(air, self._sprites, Light((red, green, blue)))
        if flash:
            self._painter.draw(weather.bolt(width, height, self._seconds, flash), self._sprites)

    def close(self) -> None:
        self.crowd.close()

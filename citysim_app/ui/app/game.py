"""Lays out a frame: the town, its panels and bars, and the dialog over them."""

import time
from collections.abc import Mapping, Sequence
from functools import partial

from PIL import Image

from citysim_app.ui.actions.entries import ENTRIES, GROUPS
from citysim_app.ui.dialogs.stack import DialogStack
from citysim_app.ui.dialogs.worlds import thumbnails
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host import keys
from citysim_app.ui.host.interface import Entry, Maker
from citysim_app.ui.inspector import Inspector
from citysim_app.ui.panels import bars
from citysim_app.ui.panels.labels import Labels
from citysim_app.ui.panels.map_panels import MapPanels
from citysim_app.ui.panels.timeline import Timeline
from citysim_app.ui.panels.tour import Tour
from citysim_app.ui.playing.play import Play
from citysim_app.ui.town.scene import Scene
from citysim_app.world.core.arrays import NOWHERE
from citysim_app.world.views.lives import arcs

MOST_WATCHED = 200
EDITION_SECONDS = 1 / 7


class Game:
    """The `Interface` that panels and entries are given."""

    def __init__(self, play: Play, canvas: Canvas) -> None:
        self.play, self.canvas = play, canvas
        self.timeline = Timeline(play)
        self.entries: Mapping[str, Entry] = ENTRIES
        self.groups: Mapping[str, Sequence[Entry]] = GROUPS
        self.dialogs = DialogStack(self, canvas)
        self.tour = Tour(self)
        self._bindings: tuple[object, dict[str, str]] = None, {}
        self.scrubbing = False  # the timeline's handle is held
        self._edition, self._edition_ends = 0, 0.0
        self._shown: object = None
        self._present_left: object = None
        self._show_city()

    def _show_city(self) -> None:
        self.scene = Scene(self.canvas.painter, self.play, self._area_beside(0))
        self._labels = Labels(self)
        self._left_the_present_at: tuple[float, float] | None = None
        self.inspector = Inspector(self)
        self.panels = MapPanels(self)
        self.scene.update(0)

    def close(self) -> None:
        self.panels.close()
        self.scene.close()

    @property
    def map_area(self) -> Box:
        return self._area_beside(self.panels.stories.width)

    def _area_beside(self, left: int) -> Box:
        if self.dialogs.hides_the_game:
            return self.canvas.whole
        width = self.canvas.width
        height = self.canvas.height - theme.TOP_BAR - theme.TIMELINE - theme.STATUS_BAR
        inspecting = self.play.selected is not None or self.play.selected_place is not None
        return Box(left, theme.TOP_BAR, max(width - left - theme.INSPECTOR * inspecting, 1), max(height, 1))

    @property
    def pointing_at_map(self) -> bool:
        return not self.dialogs.top and self.map_area.contains(*self.canvas.mouse)

    def _keep_up_with_play(self) -> None:
        if self.scene.city is not self.play.city:
            charts_were_open = self.panels.charts.is_open
            self.close()
            self._show_city()
            self.panels.charts.is_open = charts_were_open
        self.scene.camera.set_view(self.map_area)
        if self._left_the_present_at and self.play.scrub_tick is None:
            # After a rewind to the moment, they want to stay with it.
            if self.play.present is self._present_left:
                self.scene.camera.move_to(*self._left_the_present_at)
            self._left_the_present_at = None

    def update(self, seconds: float) -> None:
        self._keep_up_with_play()
        self.scene.camera.glide(seconds)
        self.play.lingers |= self.tour.scene is not None
        self.play.update(seconds)
        self._keep_up_with_play()
        self._update_scene(seconds)
        with self.play.telling_errors():
            self.panels.update(seconds)
            self.tour.update(self.dialogs.top)
            if self.dialogs.top and not self.play.busy:
                self.dialogs.top.update()
        self.direct_attention()

    def direct_attention(self) -> None:
        """Tells the model whom the player is likeliest to click."""
        camera = self.scene.camera
        x, y = camera.to_map(*self.canvas.mouse) if self.pointing_at_map else (camera.x, camera.y)
        self.play.thinking.watch(self.play.selected_in_town, self.scene.watched(x, y, MOST_WATCHED))

    def _update_scene(self, seconds: float) -> None:
        scene = self.scene
        scene.hovered_place = scene.place_at(*self.canvas.mouse) if self.pointing_at_map else NOWHERE
        scene.update(seconds)

    def _bring_up_to_date(self) -> None:
        self._keep_up_with_play()
        if not self.scene.is_current:
            self._update_scene(0)

    def _draw_town(self) -> None:
        self.canvas.painter.context.screen.clear(color=theme.BACKDROP)
        with self.canvas.painter.only_within(*self._map_pixels):
            self.scene.draw(self.canvas.width, self.canvas.height)

    @property
    def _map_pixels(self) -> tuple[int, int, int, int]:
        """Left, bottom, width and height, as OpenGL counts."""
        view, scale = self.map_area, self.canvas.scale
        bottom = round((self.canvas.height - view.bottom) * scale)
        return round(view.x * scale), bottom, round(view.width * scale), round(view.height * scale)

    def photograph(self) -> None:
        self._bring_up_to_date()
        self._draw_town()
        screen, area = self.canvas.painter.context.screen, self._map_pixels
        picture = Image.frombytes("RGBA", area[2:], screen.read(viewport=area, components=4))
        thumbnails.keep(self.play.city.path, picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM))

    def draw(self, *, untouched: bool = False) -> None:
        """`untouched` since the last frame: the panels, unlike the town, need not follow every one."""
        self._bring_up_to_date()
        play, canvas, now = self.play, self.canvas, time.monotonic()
        # A kept layout's buttons must still mean what they did.
        shown = id(play.world), play.edits, play.selected, play.selected_place, self.dialogs.top, canvas.whole
        if not untouched or now > self._edition_ends or shown != self._shown:
            self._edition, self._edition_ends, self._shown = self._edition + 1, now + EDITION_SECONDS, shown
        canvas.begin()
        if not self.dialogs.hides_the_game:
            self._labels.draw(canvas, self.pointing_at_map)
        canvas.keeping(self._edition, self._lay_out)
        canvas.finish(self._draw_town)
        if not self.dialogs.top and canvas.focus not in canvas.fields:
            canvas.focus = None

    def _lay_out(self) -> None:
        play, canvas, view = self.play, self.canvas, self.map_area
        if not self.dialogs.hides_the_game:
            self._draw_panels(view)
        self.dialogs.draw()
        if play.awaits_another_world:
            canvas.panel("waiting", canvas.whole, theme.VEIL)
        bars.getting_ready(canvas, play, view)
        bars.notice(canvas, play, canvas.whole if self.dialogs.top else view)

    def _draw_panels(self, view: Box) -> None:
        canvas = self.canvas
        self.panels.draw(canvas, view, self.tour)
        self.inspector.column.draw(canvas, view)
        if view.right < canvas.width:
            self.inspector.draw(canvas, view._replace(x=view.right, width=theme.INSPECTOR))
        bars.top_bar(canvas, self)
        self.timeline.draw(
            canvas, partial(self.run, "branches"), partial(self.run, "correct"), self.show_beat
        )
        bars.status_bar(canvas, self)
        if not self.scrubbing:
            bars.looking_back(canvas, self.play, view)
        if not self.dialogs.top:
            self.tour.draw(canvas, view)

    @property
    def bindings(self) -> dict[str, str]:
        if self._bindings[0] is not (chosen := self.play.settings.keys):
            self._bindings = chosen, keys.bindings(ENTRIES.values(), chosen)
        return self._bindings[1]

    def run(self, entry: str) -> None:
        ENTRIES[entry].action(self)

    def tip(self, entry: str) -> str:
        key = self.bindings[entry]
        return ENTRIES[entry].tip + (f" ({keys.as_printed(key)})" if key else "")

    def open_dialog(self, make: Maker) -> None:
        self.dialogs.open(make)

    def open_over(self, make: Maker) -> None:
        self.dialogs.open_over(make)

    def begin_tour(self) -> None:
        self.close_dialogs()
        self.tour.begin()

    def close_dialogs(self) -> None:
        self.dialogs.close_all()

    def back_out(self) -> None:
        play = self.play
        if self.dialogs.top:
            self.dialogs.back_out()
        elif play.conversing:
            play.stop_talking()
        elif self.canvas.focus:
            self.canvas.focus = None
        elif play.scrub_tick is not None:
            play.cancel_scrub()
        elif play.tool:
            play.tool = play.drag_start = None
        elif play.selected is not None or play.selected_place is not None:
            play.select()
        elif self.panels.stories.is_open:
            self.panels.stories.back_out()
        else:
            play.follow_arc(None)

    def visit(self, resident: int) -> None:
        self.play.select(resident)
        self.play.look_away_from_the_arc()
        self._keep_up_with_play()
        self.scene.look_at(resident)

    def visit_place(self, place: int) -> None:
        self.play.select(place=place)
        self.play.look_away_from_the_arc()
        self._keep_up_with_play()
        self.scene.look_at_place(place)

    def jump_to_tick(self, tick: int) -> None:
        self.close_dialogs()
        self.play.tool = None
        self.play.scrub_tick = min(max(tick, 0), self.play.present.tick)

    def show_arc(self, arc: int) -> None:
        self.close_dialogs()
        self.panels.stories.show(arc)

    def show_beat(self, beat: int) -> None:
        play, camera = self.play, self.scene.camera
        found = arcs.beat_by_id(play.present, beat)
        self.close_dialogs()
        self.panels.stories.show(found.arc, beat)
        self._keep_up_with_play()
        if not self._left_the_present_at:
            self._left_the_present_at, self._present_left = (camera.x, camera.y), play.present
        play.tool, play.following = None, False
        # A reply that the model gave comes just after its tick.
        play.look_back(found.tick + 1)
        camera.come_close()
        if found.place is not None:
            self.scene.look_at_place(found.place)
        if play.shows_the_past or found.place is None or found.tick + 1 >= play.present.tick:
            self._update_scene(0)
            self.scene.look_at(found.present[0])
        self._update_scene(0)

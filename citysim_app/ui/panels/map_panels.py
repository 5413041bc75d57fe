"""The panels that lie over the map, the rail of buttons that opens them, and the map's sound."""

from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.panels.away import Away
from citysim_app.ui.panels.feed import HEIGHT as FEED_HEIGHT
from citysim_app.ui.panels.feed import Feed
from citysim_app.ui.panels.followed_story import FollowedStory
from citysim_app.ui.panels.legend import Legend
from citysim_app.ui.panels.live_charts import LiveCharts
from citysim_app.ui.panels.markers import Markers
from citysim_app.ui.panels.minimap import Minimap
from citysim_app.ui.panels.outcome_offer import OutcomeOffer
from citysim_app.ui.panels.stories import StoriesPanel
from citysim_app.ui.panels.tour import Tour
from citysim_app.ui.panels.voice_offer import VoiceOffer
from citysim_app.ui.playing.newspaper_writer import NewspaperWriter
from citysim_app.ui.sound import ambience
from citysim_app.ui.sound.speaker import Speaker
from citysim_app.ui.town.overlays import OVERLAYS

MARGIN, BUTTON, RAIL_GAP = 8, 30, 8
# Down the right edge, for the portraits of favourites.
RIGHT_STRIP = 44
# Between the Stories panel and the inspector, a small window has no room for them.
NARROWEST_FOR_CHARTS = 560


def _above(area: Box, box: Box | None) -> Box:
    return area._replace(height=box.y - MARGIN - area.y) if box else area


class MapPanels:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play, self._scene = interface, interface.play, interface.scene
        self.feed = Feed(interface)
        self.stories = StoriesPanel(interface)
        self.away, self._followed = Away(interface), FollowedStory(interface)
        self._offer = OutcomeOffer(interface)
        self._voice_offer = VoiceOffer(interface.play)
        self.charts = LiveCharts(interface)
        self.newspaper = NewspaperWriter(interface.play)
        self._legend, self._speaker = Legend(interface), Speaker()
        self._minimap = Minimap(interface.play, interface.scene)
        self._markers = Markers(interface)
        self._mouse = -1.0, -1.0

    def update(self, seconds: float) -> None:
        play = self._play
        self.feed.update()
        self.away.update(seconds)
        self._followed.update(seconds)
        self.charts.update()
        self.newspaper.update()
        if self._speaker.works:
            volume = play.settings.volume / 100 * (play.settings.sound and not play.paused)
            self._speaker.play(ambience.loudness(play.world, self._scene) if volume else {}, volume)

    def draw(self, canvas: Canvas, view: Box, tour: Tour) -> None:
        minimap, top = self._minimap.draw(canvas, view), view.y + MARGIN
        tab = self.stories.draw_tab(canvas, view.x + MARGIN, top)
        rail = self._rail(canvas, tab.x, tab.bottom + RAIL_GAP)
        self.charts.box = None
        if view.width >= NARROWEST_FOR_CHARTS:
            self.charts.draw(canvas, view.right - RIGHT_STRIP - MARGIN, top)
        end = self.charts.box.x if self.charts.box else view.right - RIGHT_STRIP
        badges = self._markers.draw_badges(
            canvas, Box(tab.right + MARGIN, top, end - tab.right - MARGIN, BUTTON)
        )
        feed_top = view.bottom - MARGIN - FEED_HEIGHT
        in_the_way = (box.x for box in (*minimap, self.charts.box, tour.box) if box and box.bottom > feed_top)
        right = min(in_the_way, default=view.right - RIGHT_STRIP) - MARGIN
        area = Box(rail.x, top, right - rail.x, view.height - 2 * MARGIN)
        self._followed.draw(canvas, area)
        area = _above(area, self._followed.box)
        self._offer.draw(canvas, area)
        area = _above(area, self._offer.box)
        self._voice_offer.box = None
        if not tour.stop:
            self._voice_offer.draw(canvas, area)
        area = _above(area, self._voice_offer.box)
        left = rail.right + RAIL_GAP
        clear = self._legend.box.bottom + MARGIN if self._legend.box else top
        # The card tells the same as the lines in passing, and better. It gives way to whatever was asked for.
        self.away.draw(
            canvas, Box(left, clear, right - left, (area.bottom - clear) * (not self.feed.is_open))
        )
        self.feed.box = None
        if not self.away.box:
            self.feed.draw(canvas, area)
        self._legend.draw(canvas, left, rail.y)
        if self.stories.is_open:
            self.stories.draw(canvas, view._replace(x=0, width=view.x))
        panels = (
            tab,
            rail,
            badges,
            *minimap,
            self.charts.box,
            self.feed.box,
            self._legend.box,
            self.away.box,
            self._followed.box,
            self._offer.box,
            self._voice_offer.box,
            tour.box,
        )
        self._scene.covered, self._mouse = [box for box in panels if box], canvas.mouse

    def _rail(self, canvas: Canvas, x: float, y: float) -> Box:
        interface, current = self._interface, self._scene.overlays.current
        groups = (
            [(f"overlay_{overlay.name}", overlay.icon, overlay is current) for overlay in OVERLAYS],
            [("charts", "charts", self.charts.is_open), ("feed", "feed", self.feed.is_open)],
        )
        top = y
        for buttons in groups:
            canvas.card("rail", Box(x, y, BUTTON + 4, len(buttons) * BUTTON + 4))
            for number, (entry, icon, is_on) in enumerate(buttons):
                box = Box(x + 2, y + 2 + number * BUTTON, BUTTON, BUTTON)
                if is_on or box.contains(*canvas.mouse):
                    canvas.rounded(box, theme.ACCENT if is_on else theme.HOVERED)
                canvas.icon(icon, box.x + 7, box.y + 7)
                run = partial(interface.run, entry)
                canvas.clickable(entry, box, run, interface.tip(entry), at_once=True)
            y += len(buttons) * BUTTON + 4 + RAIL_GAP
        return Box(x, top, BUTTON + 4, y - RAIL_GAP - top)

    def scroll(self, notches: int) -> bool:
        """Whether a panel under the mouse took the wheel, which otherwise zooms."""
        for panel in (self._legend, self.feed) if self.feed.is_open else (self._legend,):
            if panel.box and panel.box.contains(*self._mouse):
                panel.scroll(notches)
                return True
        return False

    def close(self) -> None:
        self.charts.close()
        self._speaker.close()

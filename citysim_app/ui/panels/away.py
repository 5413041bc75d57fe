"""“While you were away”: a card in the corner after fast play or a load. The clock does not wait for it."""

from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.panels.feed import way_to
from citysim_app.ui.playing.play import FASTEST_READABLE
from citysim_app.ui.widgets.kinds import icon_of
from citysim_app.ui.widgets.prose import linked_lines, write_line
from citysim_app.ui.widgets.words import duration, moment
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.views import digest
from citysim_app.world.views.digest import Item

# Less than this at speed is no absence. A load looks back this far.
SHORTEST_ABSENCE, RECALLED_ON_LOADING = 8 * HOUR, 3 * DAY
MOST_ITEMS, SECONDS_SHOWN = 4, 45
WIDTH, NARROWEST, HEAD, TEXT_COLUMN = 440, 240, 34, 34


class Away:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play
        self._world = self._play.present
        self.items: list[Item] = []
        self.box: Box | None = None
        self._minutes, self._seconds_left, self._is_pointed_at = 0, 0.0, False
        self._watched_to = self._world.tick
        self._recall(max(self._world.tick - RECALLED_ON_LOADING, 0))

    def _recall(self, tick: int) -> None:
        if (minutes := self._world.tick - tick) >= SHORTEST_ABSENCE:
            self.items, self._minutes = digest.since(self._world, tick, MOST_ITEMS), minutes
            self._seconds_left = SECONDS_SHOWN

    def dismiss(self) -> None:
        self.items = []

    def update(self, seconds: float) -> None:
        play, world = self._play, self._play.present
        if world is not self._world or world.tick < self._watched_to:
            self._world, self._watched_to, self.items = world, world.tick, []
        # A story that slows the clock has their attention, so the card waits until its scene is over.
        is_fast = max(each.minutes_per_second for each in (play.speed, play.running_speed)) > FASTEST_READABLE
        if not play.paused and (is_fast or (play.followed_arc and play.followed_arc.lead is not None)):
            self.items = []
            return
        self._recall(self._watched_to + 1)
        self._watched_to = world.tick
        self._seconds_left -= seconds * (not play.halted and not self._is_pointed_at)
        if self._seconds_left <= 0:
            self.items = []

    def draw(self, canvas: Canvas, area: Box) -> None:
        """In the bottom left corner of the area."""
        width, self.box = min(WIDTH, area.width), None
        if not self.items or self._play.scrub_tick is not None or width < NARROWEST:
            return
        texts = [
            linked_lines(item.news.text, (), theme.LIST, width - TEXT_COLUMN - 10, 2) for item in self.items
        ]
        heights = [23 + len(lines) * theme.LIST.line_height for lines in texts]
        if (height := HEAD + sum(heights) + 4) > area.height:
            return
        self.box = box = Box(area.x, area.bottom - height, width, height)
        self._is_pointed_at = box.contains(*canvas.mouse)
        canvas.card("while you were away", box, theme.ACCENT)
        x = canvas.text("While you were away", box.x + 10, box.y + 8, theme.STRONG, theme.ACCENT)
        canvas.note(
            f"the last {duration(self._minutes).removeprefix('1 ')}", x + 10, box.y + 10, box.right - x - 40
        )
        close = Box(box.right - 28, box.y + 6, 22, 22)
        canvas.icon(
            "close", close.x + 3, close.y + 3, theme.TEXT if close.contains(*canvas.mouse) else theme.MUTED
        )
        canvas.clickable("Dismiss", close, self.dismiss, "Dismiss", at_once=True)
        y, interface = box.y + HEAD, self._interface
        for item, lines, height in zip(self.items, texts, heights, strict=True):
            row, news = Box(box.x + 4, y, width - 8, height - 2), item.news
            go = way_to(interface, news) if item.arc is None else partial(interface.show_arc, item.arc)
            if go and row.contains(*canvas.mouse):
                canvas.rounded(row, theme.RAISED)
            canvas.icon(icon_of(news.kind, "town"), row.x + 6, y + 9)
            label = " · ".join(filter(None, (moment(news.tick, self._world.tick), item.title)))
            canvas.note(label, box.x + TEXT_COLUMN, y + 2, width - TEXT_COLUMN - 10)
            for number, line in enumerate(lines):
                top = y + 18 + number * theme.LIST.line_height
                write_line(line, theme.LIST, theme.TEXT, canvas, box.x + TEXT_COLUMN, top)
            canvas.clickable(f"away: {news.text}", row, go)
            y += height

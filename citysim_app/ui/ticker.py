"""The chronicle's newest entries, for a few seconds in a corner of the map."""

import time
from collections.abc import Callable
from functools import partial

from citysim_app.ui import art, theme
from citysim_app.ui.canvas import Action, Canvas
from citysim_app.ui.lettering import shortened, width_of
from citysim_app.ui.play import Play
from citysim_app.ui.theme import Box
from citysim_app.world.state import World
from citysim_app.world.town_view import Entry, Town

MOST_LINES, SECONDS_SHOWN, WIDEST, LINE_HEIGHT = 4, 9, 520, 24
ICONS = {
    "building": "build",
    "arrival": "newcomers",
    "birth": "newcomers",
    "strike": "protest",
    "bankruptcy": "slump",
}


class Ticker:
    def __init__(
        self, play: Play, visit: Callable[[int], object], visit_place: Callable[[int], object]
    ) -> None:
        self._play, self._visit, self._visit_place = play, visit, visit_place
        self._world: World | None = None
        self._until: dict[Entry, float] = {}

    def _read(self) -> None:
        """What was already there on loading or rewinding is not news."""
        world = self._play.present
        until = time.monotonic() + SECONDS_SHOWN if world is self._world else 0
        known = self._until if world is self._world else {}
        self._world = world
        self._until = {entry: known.get(entry, until) for entry in Town(world).chronicle(MOST_LINES)}

    def _way_to(self, entry: Entry) -> Action | None:
        if entry.resident is not None and self._play.world.people.present[entry.resident]:
            return partial(self._visit, entry.resident)
        if entry.place is not None:
            return partial(self._visit_place, entry.place)
        return None if entry.resident is None else partial(self._visit, entry.resident)

    def draw(self, canvas: Canvas, view: Box) -> None:
        self._read()
        now, y = time.monotonic(), view.bottom - 6
        for entry, until in self._until.items():
            if until < now or self._play.scrub_tick is not None:
                continue
            y -= LINE_HEIGHT
            text, go = shortened(entry.text, theme.SMALL, WIDEST), self._way_to(entry)
            box = Box(view.x + 8, y, width_of(text, theme.SMALL) + 34, LINE_HEIGHT - 2)
            if pointed_at := box.contains(*canvas.mouse):
                self._until[entry] = max(until, now + 1)
            canvas.rounded(box, theme.TAG)
            canvas.icon(ICONS.get(entry.kind) or art.load().icon_for(entry.kind, "town"), box.x + 5, y + 3)
            canvas.text(text, box.x + 26, y + 3, theme.SMALL, theme.LINK if go and pointed_at else theme.TEXT)
            if go:
                canvas.clickable(entry.text, box, go)

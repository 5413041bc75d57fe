"""Portraits down the edge of the map: the favourites, then those worth watching now."""

import time
from dataclasses import dataclass
from functools import partial

from citysim_app.engine.favourites import favourites
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.portraits import Portrait, mark
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.views import developments
from citysim_app.world.views.resident import Resident

WIDTH, STEP, MARGIN = 42, 40, 6
# The minimap has the corner below.
ROOM_BELOW = 180
LEAST_WATCHED, MOST_WATCHED = 2, 4
STALE_SECONDS = 2


@dataclass(frozen=True)
class Face:
    resident: int
    portrait: Portrait
    tip: str
    badge: str


class Column(Section):
    def __init__(self, interface: Interface) -> None:
        super().__init__(interface)
        self.favourites: list[int] = []
        self._faces_shown: list[Face] = []
        self._edits: int | None = None
        self._key: object = None
        self._listed_at = 0.0

    def _list(self, room: int) -> None:
        world = self._world
        watched = {each.resident: each for each in developments.worth_watching(world, MOST_WATCHED + room)}
        chosen = [who for who in self.favourites if who < world.population]
        others = [who for who in watched if who not in chosen][:MOST_WATCHED]
        chosen = chosen[: max(room - min(len(others), LEAST_WATCHED), 0)]
        self._faces_shown = []
        for who in (Resident(world, resident) for resident in (chosen + others)[:room]):
            watch = watched.get(who.id)
            reason = watch.reason if watch else sentence(who.fate or who.doing)
            is_urgent = watch and watch.weight >= developments.WORTH_FOLLOWING
            badge = "star" if who.id in chosen else "alert" if is_urgent else ""
            self._faces_shown.append(Face(who.id, Portrait(world, who.id), f"{who.name}: {reason}", badge))

    def draw(self, canvas: Canvas, view: Box) -> None:
        play, now, room = self._play, time.monotonic(), max(int(view.height - ROOM_BELOW) // STEP - 1, 0)
        if play.edits != self._edits:
            self._edits = play.edits
            with play.telling_errors():
                self.favourites = favourites(play.city)
        box = Box(view.right - WIDTH - MARGIN, view.y + MARGIN, WIDTH, 26 + STEP * len(self._faces_shown))
        # A face must not slip from under the pointer.
        is_stale = now - self._listed_at > STALE_SECONDS and not box.contains(*canvas.mouse)
        if (key := (id(play.world), play.edits, room)) != self._key or is_stale:
            self._key, self._listed_at = key, now
            self._list(room)
        box = box._replace(height=26 + STEP * len(self._faces_shown))
        canvas.rounded(box, theme.PANEL)
        canvas.clickable("portraits", box)
        handle = box._replace(height=24)
        colour = theme.LINK if handle.contains(*canvas.mouse) else theme.TEXT
        canvas.text("Watch", box.x + 5, box.y + 5, theme.HEADING, colour)
        show_all = partial(self._interface.run, "residents")
        canvas.clickable("Watch", handle, show_all, self._interface.tip("residents"))
        for number, face in enumerate(self._faces_shown):
            drawn = face.portrait.draw(canvas, box.x + 4, box.y + 24 + number * STEP, 2)
            if face.resident == play.selected or drawn.contains(*canvas.mouse):
                canvas.outline(drawn.shrunk(-2), theme.ACCENT)
            if face.badge:
                canvas.rounded(Box(drawn.x - 3, drawn.y - 2, 11, 11), theme.BACKDROP)
                mark(canvas, face.badge, drawn.x - 1, drawn.y, theme.ACCENT, 1)
            visit = partial(self._interface.visit, face.resident)
            canvas.clickable(f"watch {face.resident}", drawn, visit, face.tip, at_once=True)

"""The Stories panel: the town's arcs, and one of them in full. The clock runs on beside it."""

import time
from functools import partial

import numpy as np

from citysim_app.minds.tasks.retelling import Notes
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas, button_width
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.panels import arc_pages
from citysim_app.ui.widgets.kinds import icon_of
from citysim_app.ui.widgets.page import Page, Scroller
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.core.arrays import Array
from citysim_app.world.state.world import World
from citysim_app.world.views import population
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.population import Residents

WIDTH, PADDING = 336, 14
AT_A_TIME, LONGEST_NAME = 20, 40
LIST_SECONDS, STORY_SECONDS = 3, 1
STATES = {"All": None, "Still open": True, "Over": False}


def _named(world: World, typed: str) -> Array | None:
    """Those who have a name that begins with each word."""
    if not (words := typed.casefold().split()):
        return None
    people, names = Residents(world), [name.casefold() for name in population.names(world)]
    matches = np.ones(world.population, bool)
    for word in words:
        fits = np.array([any(part.startswith(word) for part in name.split()) for name in names])
        matches &= fits[people.given_name] | fits[people.family_name]
    return np.flatnonzero(matches)


class StoriesPanel:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play
        self.is_open = False
        self.arc: int | None = None
        self._beat_shown: int | None = None
        self._list, self._story = Scroller(), Scroller()
        self._person = TextField("story of", "Someone's name", lambda: None, "", LONGEST_NAME)
        self._state, self._most = "All", AT_A_TIME
        self._kind: str | None = None
        self._choosing_a_kind = self._arc_is_open = False
        self._listed_at = 0.0
        self._listed_for: object = None
        # Beats from these ids on are new: since the panel was last open, and in each story since it was read.
        self._seen = self._seen_on_opening = arcs.next_beat_id(self._play.present)
        self._read: dict[int, int] = {}
        self._counted: tuple[object, int] = None, 0

    @property
    def width(self) -> int:
        return WIDTH * self.is_open

    @property
    def news(self) -> int:
        """How many stories have moved on since the player looked."""
        world = self._play.present
        latest = arcs.next_beat_id(world)
        self._seen = latest if self.is_open else min(self._seen, latest)
        if self._counted[0] != (key := (id(world), self._seen, latest)):
            self._counted = key, arcs.count_moved_on(world, self._seen)
        return self._counted[1]

    def toggle(self) -> None:
        self.is_open, self._seen_on_opening, self._listed_at = not self.is_open, self._seen, 0
        if not self.is_open:
            self.show_all()

    def show(self, arc: int, beat: int | None = None) -> None:
        if not self.is_open:
            self.toggle()
        if arc != self.arc:
            self._story.to_top()
            self._story.jump_to(beat)
        self.arc, self._beat_shown = arc, beat

    def show_all(self) -> None:
        self.arc, self._choosing_a_kind = None, False
        self._play.retellings.wanted = None
        self._story.jump_to(None)

    def back_out(self) -> None:
        self.show_all() if self.arc is not None or self._choosing_a_kind else self.toggle()

    def scroll(self, notches: int) -> None:
        (self._list if self.arc is None else self._story).scroll(notches)

    def _choose(self, **choices: object) -> None:
        self._most = AT_A_TIME
        self._list.to_top()
        for name, value in choices.items():
            setattr(self, name, value)

    def _visit(self, resident: int) -> None:
        if resident >= self._play.world.population:
            self._play.cancel_scrub()
        self._interface.visit(resident)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.panel("stories panel", box)
        for edge in (box._replace(height=1), box._replace(y=box.bottom - 1, height=1)):
            canvas.fill(edge, theme.RAISED)
        area = Box(box.x + PADDING, box.y + 10, box.width - 2 * PADDING, box.height - 16)
        close = Box(box.right - 30, box.y + 13, 22, 22)
        canvas.icon(
            "close", close.x + 3, close.y + 3, theme.TEXT if close.contains(*canvas.mouse) else theme.MUTED
        )
        canvas.clickable("Close stories", close, self.toggle, "Close", at_once=True)
        if self.arc is None:
            self._draw_list(canvas, area)
        else:
            self._draw_story(canvas, area, self.arc)

    def _draw_list(self, canvas: Canvas, area: Box) -> None:
        play, now = self._play, time.monotonic()
        canvas.text("Stories", area.x, area.y + 1, theme.TITLE)
        tabs = Box(area.x + 84, area.y + 5, area.width - 112, 24)
        canvas.tabs(STATES, self._state, tabs, lambda state: self._choose(_state=state), theme.LIST)
        label = sentence(self._kind or "any kind")
        left = area.right - button_width(label, "stories")
        self._person.draw(canvas, area.x, area.y + 38, left - area.x - 6)
        toggle = partial(self._choose, _choosing_a_kind=not self._choosing_a_kind)
        icon, tip = icon_of(self._kind or "stories"), "Show only one kind of story"
        canvas.button(
            "Kind", left, area.y + 38, toggle, label=label, icon=icon, tip=tip, on=self._choosing_a_kind
        )
        below = area._replace(y=area.y + 78, height=area.height - 78)
        # A card must not slip from under the pointer.
        if now - self._listed_at > LIST_SECONDS and not (self._listed_at and below.contains(*canvas.mouse)):
            self._listed_at, self._listed_for = now, play.present.tick
        filters = self._state, self._kind, self._person.text, self._most, self._choosing_a_kind
        followed = play.followed_arc and play.followed_arc.arc
        key = id(play.present), play.edits, self._listed_for, filters, followed, sum(self._read.values())
        self._list.draw(canvas, below, self._write_list, key)

    def _write_list(self, page: Page) -> None:
        world, followed = self._play.present, self._play.followed_arc
        people = _named(world, self._person.text)
        found = arcs.ranked(world, self._most, kind=self._kind, residents=people, is_open=STATES[self._state])
        if self._choosing_a_kind:
            self._write_kinds(page, found.kinds)
            return
        for arc in found.best:
            is_new = arc.beats[-1].id >= max(self._seen_on_opening, self._read.get(arc.id, 0))
            is_followed = followed is not None and followed.arc == arc.id
            arc_pages.add_card(
                page, world, arc, partial(self.show, arc.id), is_new=is_new, is_followed=is_followed
            )
        if (more := found.total - len(found.best)) > 0:
            page.buttons(
                [(f"Show more ({more:,})", partial(setattr, self, "_most", self._most + AT_A_TIME), False)]
            )
        elif not found.total and (self._kind or people is not None or self._state != "All"):
            page.note("No story matches.")
        elif not found.total:
            page.note("No story yet. One begins when something befalls a resident, and they act on it.")

    def _write_kinds(self, page: Page, counts: dict[str, int]) -> None:
        def paint(kind: str | None, count: int, canvas: Canvas, x: float, y: float) -> None:
            box, name = Box(x, y, page.width / 2 - 3, 28), sentence(kind or "any kind")
            canvas.tile(box, kind == self._kind)
            ink = theme.INK if kind == self._kind else theme.TEXT
            canvas.icon(icon_of(kind or "stories"), x + 6, y + 6)
            canvas.text(name, x + 28, y + 6, theme.LIST, ink, box.width - 60)
            canvas.text_ending_at(f"{count:,}", box.right - 7, y + 7, theme.SMALL, ink)
            canvas.clickable(
                name, box, partial(self._choose, _kind=kind, _choosing_a_kind=False), at_once=True
            )

        choices = [(None, sum(counts.values())), *counts.items()]
        page.grid(32, 2, page.width / 2 + 3, (partial(paint, *choice) for choice in choices))

    def _draw_story(self, canvas: Canvas, area: Box, arc: int) -> None:
        play = self._play
        canvas.button("All stories", area.x, area.y, self.show_all, icon="back")
        shown = self._beat_shown if play.scrub_tick is not None else None
        key = arc, id(play.present), play.edits, play.halted and play.present.tick, shown
        below = area._replace(y=area.y + 40, height=area.height - 40)
        self._story.draw(canvas, below, partial(self._write_story, arc, shown), key, STORY_SECONDS)
        is_followed = play.followed_arc is not None and play.followed_arc.arc == arc
        if is_followed or self._arc_is_open:
            label = "Stop following" if is_followed else "Follow"
            tip = "The camera goes to each of its scenes, and the clock slows down for them"
            follow, x = (
                partial(self._follow, None if is_followed else arc),
                area.right - 24 - button_width(label, "follow"),
            )
            canvas.button(
                "Follow this story", x, area.y, follow, label=label, icon="follow", tip=tip, on=is_followed
            )

    def _follow(self, arc: int | None) -> None:
        self._play.follow_arc(arc)
        self._play.cancel_scrub()

    def _write_story(self, number: int, shown: int | None, page: Page) -> None:
        world = self._play.present
        arc = arcs.find(world, number)
        self._arc_is_open = bool(arc and arc.open)
        if not arc:
            page.note("The town does not have this story any more. A rewind undid it, or it was long ago.")
            return
        self._read[number] = arc.beats[-1].id + 1
        arc_pages.write_head(page, world, arc, self._visit)
        notes = self._play.retellings.wanted = (
            Notes.of(world, arc) if arc.length >= arcs.FEWEST_BEATS else None
        )
        arc_pages.write_retelling(page, self._play, notes)
        arc_pages.write_loose_ends(page, world, arc, self._visit)
        arc_pages.write_beats(page, self._play, arc, self._interface.show_beat, shown)

    def draw_tab(self, canvas: Canvas, x: float, y: float) -> Box:
        """On the map, with the number of stories that have moved on."""
        news = self.news
        badge = "99+" if news > 99 else str(news)
        room = (round(width_of(badge, theme.HEADING)) + 16) * bool(news)
        box = Box(x, y, button_width("Stories", "stories") + 4 + room, 34)
        canvas.card("stories tab", box)
        if self.is_open or box.contains(*canvas.mouse):
            canvas.rounded(box.shrunk(2), theme.ACCENT if self.is_open else theme.HOVERED)
        canvas.icon("stories", x + 9, y + 9)
        canvas.text("Stories", x + 31, y + 8, theme.BODY, theme.INK if self.is_open else theme.TEXT)
        if news:
            canvas.rounded(Box(box.right - room - 2, y + 9, room - 6, 16), theme.ACCENT)
            canvas.text(badge, box.right - room + 3, y + 10, theme.HEADING, theme.INK)
        tip = f"{news:,} moved on since you looked. " * bool(news) + self._interface.tip("stories")
        canvas.clickable("Stories", box, self.toggle, tip, at_once=True)
        return box

"""What is happening: the newest lines in passing or, opened, all the latest. Each leads to its scene."""

import contextlib
import time
from dataclasses import dataclass
from functools import partial

from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.lettering import shortened, width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.kinds import icon_of
from citysim_app.ui.widgets.words import moment
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import developments, live_figures, newspaper_facts, staged
from citysim_app.world.views.developments import DRAMA, WORTH_FOLLOWING, Development
from citysim_app.world.views.ground import Places
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.population import Residents

LINES_KEPT, LINES_PASSING, LINES_OPEN = 300, 4, 7
SECONDS_SHOWN = 12
WIDTH, ROW, HEAD, TIME_COLUMN, STORY_COLUMN = 600, 22, 28, 68, 36
HEIGHT = HEAD + LINES_OPEN * ROW + 4
# The timeline goes to this long before a line, so that it can be watched or prevented.
RUN_UP_MINUTES = 5


@dataclass(frozen=True)
class Line:
    news: Development
    story: int | None = None


def lines_since(world: World, tick: int) -> list[Line]:
    """Developments, told news, a scenario's notes and the paper's coming out, oldest first."""
    lines, table = [Line(news) for news in developments.since(world, tick)], Stories(world)
    for story in table.news_since(tick):
        told = Development(int(table.tick[story]), "story", table.text[story], WORTH_FOLLOWING, (), None)
        lines.append(Line(told, story))
    for noted, who, text, by_model in staged.notes(world, tick):
        if by_model and who is not None:
            text = f"{wording.given_name(world, who)}: “{text}”"
        people = () if who is None else (who,)
        lines.append(Line(Development(noted, "scenario", text, WORTH_FOLLOWING, people, None)))
    if (day := newspaper_facts.latest_day(world.tick)) and (out := newspaper_facts.press_tick(day)) >= tick:
        text = f"The evening paper of day {day} is out."
        lines.append(Line(Development(out, "newspaper", text, 0, (), None)))
    return sorted(lines, key=lambda line: line.news.tick)


def way_to(interface: Interface, news: Development) -> Action | None:
    world = interface.play.world
    people = [who for who in news.residents if who < world.population]
    if here := [who for who in people if Residents(world).present[who]]:
        return partial(interface.visit, here[0])
    if news.place is not None and news.place < len(Places(world)):
        return partial(interface.visit_place, news.place)
    return partial(interface.visit, people[0]) if people else None


class Feed:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play
        self._world: World | None = None
        self._read_tick = self._read_edits = 0
        self._sizes: object = None
        self._until: dict[Line, float] = {}  # when each stops being shown in passing
        self._briefs: dict[Line, str] = {}
        self._scrolled = 0
        self.is_open = False
        self.box: Box | None = None

    def toggle(self) -> None:
        self.is_open, self._scrolled = not self.is_open, 0

    def scroll(self, notches: int) -> None:
        self._scrolled -= 2 * notches

    def update(self) -> None:
        """What was there on loading or rewinding is not news, and the player's own doing is no drama."""
        play, world = self._play, self._play.present
        is_same, by_player = world is self._world, play.edits != self._read_edits
        sizes = live_figures.chronicle_length(world), len(Stories(world)), *staged.notes(world, latest=1)
        if is_same and not by_player and (world.tick, sizes) == (self._read_tick, self._sizes):
            return
        is_same &= world.tick >= self._read_tick
        known = self._until if is_same else {}
        fresh = [line for line in lines_since(world, self._read_tick * is_same) if line not in known]
        self._world, self._read_tick, self._read_edits, self._sizes = world, world.tick, play.edits, sizes
        known |= dict.fromkeys(fresh, (time.monotonic() + SECONDS_SHOWN) * is_same)
        self._until = dict(list(known.items())[-LINES_KEPT:]) if len(known) > LINES_KEPT else known
        if fresh:
            self._briefs = {line: words for line, words in self._briefs.items() if line in self._until}
        self._scrolled += len(fresh) * bool(self._scrolled)
        weightiest = max(fresh, key=lambda line: line.news.weight, default=None)
        pauses = play.settings.pause_on_drama and is_same and not by_player and not play.halted
        if pauses and weightiest and weightiest.news.weight >= DRAMA:
            play.paused = True
            if go := self._way_to(weightiest):
                go()
            play.tell(f"{weightiest.news.text} The clock has stopped for it.")

    def _way_to(self, line: Line) -> Action | None:
        interface, news = self._interface, line.news
        if line.story is not None:
            return partial(interface.scene.overlays.show_story, line.story)
        if news.kind == "newspaper":
            return partial(interface.run, "newspaper")
        return way_to(interface, news)

    def _words(self, line: Line) -> str:
        """A beat fits the line better with given names only. The tooltip has it whole."""
        if line not in self._briefs:
            self._briefs[line] = line.news.text
            if line.news.beat is not None:
                with contextlib.suppress(CitySimError):
                    self._briefs[line] = arcs.beat_by_id(self._play.present, line.news.beat).brief
        return self._briefs[line]

    def _read_story(self, beat: int) -> None:
        self._interface.show_arc(arcs.beat_by_id(self._play.present, beat).arc)

    def draw(self, canvas: Canvas, area: Box) -> None:
        """In the bottom left corner of the area."""
        width, self.box = min(WIDTH, area.width), None
        if self.is_open:
            self._draw_open(canvas, Box(area.x, area.bottom - HEIGHT, width, HEIGHT))
        elif self._play.scrub_tick is None:
            self._draw_passing(canvas, area, width)

    def _draw_passing(self, canvas: Canvas, area: Box, widest: float) -> None:
        now, y = time.monotonic(), area.bottom
        # In a large city, small news would push out the great.
        due = [line for line, until in reversed(self._until.items()) if until > now]
        chosen = sorted(due, key=lambda line: -line.news.weight)[:LINES_PASSING]
        for line in sorted(chosen, key=due.index):
            y -= ROW + 2
            beside = TIME_COLUMN + 32 + STORY_COLUMN * (line.news.beat is not None)
            row = Box(area.x, y, min(width_of(self._words(line), theme.SMALL) + beside, widest), ROW)
            if row.contains(*canvas.mouse):
                self._until[line] = max(self._until[line], now + 1)
            canvas.rounded(row, theme.PANEL)
            self._draw_line(canvas, row, line)
            self.box = Box(area.x, y, max(row.width, self.box.width if self.box else 0), area.bottom - y)

    def _draw_open(self, canvas: Canvas, box: Box) -> None:
        interface, lines, self.box = self._interface, list(self._until), box
        canvas.card("feed panel", box)
        canvas.text("Feed", box.x + 8, box.y + 5, theme.STRONG)
        tip = "Show only new lines, in passing"
        canvas.link("Hide", box.right - 36, box.y + 6, self.toggle, theme.SMALL, tip=tip)
        switch = Box(box.right - 164, box.y + 4, 116, 20)
        canvas.outline(Box(switch.x, switch.y + 3, 14, 14), theme.MUTED)
        if self._play.settings.pause_on_drama:
            canvas.fill(Box(switch.x + 3, switch.y + 6, 8, 8), theme.ACCENT)
        canvas.text("Pause on drama", switch.x + 20, switch.y + 2, theme.SMALL)
        canvas.clickable("Pause on drama", switch, partial(interface.run, "drama"), interface.tip("drama"))
        canvas.fill(Box(box.x + 8, box.y + HEAD - 1, box.width - 16, 1), theme.RULE)
        self._scrolled = max(min(self._scrolled, len(lines) - LINES_OPEN), 0)
        last = len(lines) - self._scrolled
        first = max(last - LINES_OPEN, 0)
        for number, line in enumerate(lines[first:last]):
            self._draw_line(canvas, Box(box.x, box.y + HEAD + number * ROW, box.width - 6, ROW), line)
        if not lines:
            canvas.note("Nothing of note has happened yet.", box.x + 8, box.y + HEAD + 4)
        elif len(lines) > LINES_OPEN:
            step = LINES_OPEN * ROW / len(lines)
            canvas.fill(Box(box.right - 6, box.y + HEAD + first * step, 3, LINES_OPEN * step), theme.HOVERED)

    def _draw_line(self, canvas: Canvas, row: Box, line: Line) -> None:
        news, go = line.news, self._way_to(line)
        when = row._replace(width=TIME_COLUMN)
        words = row._replace(x=when.right, width=row.width - TIME_COLUMN)
        colour = theme.LINK if when.contains(*canvas.mouse) else theme.MUTED
        canvas.text(moment(news.tick, self._read_tick), when.x + 8, row.y + 3, theme.SMALL, colour)
        if news.beat is None:
            jump = partial(self._interface.jump_to_tick, news.tick - RUN_UP_MINUTES)
            canvas.clickable(f"time of {news.text}", when, jump, "Go back to just before this")
        else:
            see = partial(self._interface.show_beat, news.beat)
            canvas.clickable(f"time of {news.text}", when, see, "See this moment")
            words = words._replace(width=words.width - STORY_COLUMN)
            read = partial(self._read_story, news.beat)
            canvas.link("Story", words.right, row.y + 3, read, theme.SMALL, tip="How it came to this")
        canvas.icon(icon_of(news.kind, "town"), words.x + 2, row.y + 3)
        colour = theme.ACCENT if news.weight >= DRAMA else theme.TEXT
        text = shortened(self._words(line), theme.SMALL, words.width - 28)
        colour = theme.LINK if go and words.contains(*canvas.mouse) else colour
        canvas.text(text, words.x + 24, row.y + 3, theme.SMALL, colour)
        canvas.clickable(news.text, words, go, news.text * (text != news.text))

"""The timeline: days, nights and events so far, with a handle to drag back."""

from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.canvas import Action, Canvas, Chooser, button_width
from citysim_app.ui.drawing.lettering import shortened
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.panels.timeline_marks import Marks
from citysim_app.ui.playing.play import Play
from citysim_app.world.core import clock
from citysim_app.world.views.happenings import Events

SNAP_POINTS = 7
MOST_DAYS_SHADED = 60
MOST_MARKERS = 100
DUSK_MINUTE, NIGHT_MINUTES = 20 * clock.HOUR, 10 * clock.HOUR


class Timeline:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._track = Box(0, 0, 1, 1)
        self._at_an_event = self._held = False
        self._marks = Marks(play, self.x_of)

    @property
    def _span(self) -> int:
        """Grows in jumps, so that the markers stand still most of the time."""
        tick = self._play.present.tick
        jump = 6 * clock.HOUR if tick < clock.DAY else clock.DAY
        return (tick // jump + 1) * jump

    def x_of(self, tick: int) -> float:
        return self._track.x + self._track.width * tick / self._span

    def _tick_at(self, x: float) -> tuple[int, bool]:
        """Near an event's marker, the tick of that event: rewinding to it undoes the event."""
        world = self._play.present
        start = min(
            Events(world).start_tick.tolist(), key=lambda tick: abs(self.x_of(tick) - x), default=None
        )
        if start is not None and abs(self.x_of(start) - x) <= SNAP_POINTS:
            return start, True
        return min(max(round((x - self._track.x) / self._track.width * self._span), 0), world.tick), False

    def drag(self, x: float) -> None:
        self._play.scrub_tick, self._at_an_event = self._tick_at(x)
        self._held = True

    def release(self) -> None:
        self._play.finish_scrub(self._at_an_event)

    def draw(
        self, canvas: Canvas, open_branches: Action, open_corrections: Action, show_beat: Chooser
    ) -> None:
        play, city, world = self._play, self._play.city, self._play.present
        top = canvas.height - theme.STATUS_BAR - theme.TIMELINE
        canvas.panel("timeline bar", Box(0, top, canvas.width, theme.TIMELINE))
        name = shortened(city.branch.name, theme.BODY, 84)
        tip = "Branches and save states (B)"
        canvas.button("Branches", 8, top + 7, open_branches, label=name, icon="branch", tip=tip)
        found = min(len(play.corrections.findings), 99)
        label, tip = f"Correct ({found})" if found else "Correct", "Findings, review and tuning (K)"
        left = canvas.width - 8 - button_width(label)
        canvas.button("Correct", left, top + 7, open_corrections, label=label, tip=tip)
        self._track = track = Box(140, top + 22, canvas.width - 260, 8)
        self._marks.draw_branches(canvas, track)
        canvas.fill(track, theme.RAISED)
        canvas.fill(track._replace(width=self.x_of(world.tick) - track.x), theme.DAYTIME)
        days = self._span // clock.DAY + 1
        for day in range(days if days <= MOST_DAYS_SHADED else 0):
            dusk = day * clock.DAY + DUSK_MINUTE - clock.START_MINUTE
            if dusk < world.tick:
                width = self.x_of(min(dusk + NIGHT_MINUTES, world.tick)) - self.x_of(dusk)
                canvas.fill(track._replace(x=self.x_of(dusk), width=width), theme.NIGHTTIME)
        self._scale(canvas)
        if city.branch.parent is not None:
            canvas.fill(Box(round(self.x_of(city.branch.fork_tick)), track.y - 3, 2, 14), theme.GOOD)
        events = Events(world, slice(-MOST_MARKERS, None))
        for kind, tick in zip(events.kind, events.start_tick.tolist(), strict=True):
            canvas.icon(art.load().icon_for(world.rules.events[kind].key), self.x_of(tick) - 8, top + 3)

        shown = world.tick if play.scrub_tick is None else play.scrub_tick
        canvas.rounded(Box(self.x_of(shown) - 4, track.y - 5, 8, 18), theme.ACCENT)
        grip = Box(track.x - 10, top, track.width + 20, theme.TIMELINE)
        canvas.clickable("timeline", grip, lambda: self.drag(canvas.mouse[0]), at_once=True)
        self._marks.draw_beats(canvas, track, self._span, show_beat)
        self._marks.draw_pins(canvas, track, open_corrections)
        pointed_at = canvas.hotspot_at(*canvas.mouse)
        self._held &= play.scrub_tick is not None
        if self._held or (pointed_at and pointed_at.box == grip and not play.in_dialog):
            tick, at_an_event = self._tick_at(canvas.mouse[0])
            text = f"Rewind to {clock.date_text(tick)}" + (", just before this event" if at_an_event else "")
            text = text if tick < world.tick or at_an_event else "Drag left to rewind"
            canvas.tag(text, self.x_of(tick), top - 24, fill=theme.BACKDROP)

    def _scale(self, canvas: Canvas) -> None:
        gap = clock.HOUR
        for factor in (3, 2, 2, 2, 7, *[2] * 20):
            if self._track.width * gap / self._span >= 70:
                break
            gap *= factor
        for tick in range(-clock.START_MINUTE % gap, self._span - gap // 2, gap):
            minute = clock.minute_of_day(tick)
            label = clock.clock_text(minute) if minute else f"Day {clock.day_number(tick) + 1}"
            canvas.fill(Box(round(self.x_of(tick)), self._track.bottom, 1, 4), theme.MUTED)
            canvas.text(label, self.x_of(tick) + 3, self._track.bottom - 1, theme.Font(10), theme.MUTED)

"""What the timeline shows besides time and events: branches, high points, findings and save states."""

import time
from collections.abc import Callable
from functools import partial

from citysim_app.history.archive import SaveState
from citysim_app.lab.comparison import parted_tick
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, Chooser
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.playing.play import Play
from citysim_app.world.views.developments import DRAMA
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.lives.arcs import Beat

LANES, MOST_FINDINGS = 4, 100
POINTS_A_BEAT, BEATS_STALE_SECONDS = 24, 2


class Marks:
    def __init__(self, play: Play, x_of: Callable[[int], float]) -> None:
        self._play, self._x_of = play, x_of
        self._read_for: object = None
        # Of other branches: the tick at which each leaves this one's past, and the tick that it has reached.
        self._others: list[tuple[int, int]] = []
        self._states: list[SaveState] = []
        self._beats: list[Beat] = []
        self._beats_of: object = None
        self._beats_read = 0, 0.0  # how many there had been, and when

    def _read(self) -> None:
        """Only when something has changed, since this reads the file."""
        city = self._play.city
        if self._read_for == (situation := (city, city.branch.id, self._play.edits)) or self._play.busy:
            return
        self._read_for, self._others, self._states = situation, [], []
        with self._play.telling_errors():
            parted = {other.name: (parted_tick(city, city.branch, other), other) for other in city.branches}
            self._others = [(tick, b.head_tick) for tick, b in parted.values() if b.id != city.branch.id]
            self._states = [
                state
                for state in city.save_states
                if state.branch == city.branch.name or state.tick <= parted[state.branch][0]
            ]

    def draw_branches(self, canvas: Canvas, track: Box) -> None:
        self._read()
        for lane, (parted, head) in enumerate(reversed(self._others[-LANES:])):
            left = round(self._x_of(parted))
            right = min(self._x_of(head), track.right)
            y = track.y - 4 * (lane + 1)
            canvas.fill(Box(left, y, 2, track.y - y), theme.MUTED)
            canvas.fill(Box(left, y, max(right - left, 4), 2), theme.MUTED)

    def draw_beats(self, canvas: Canvas, track: Box, span: int, show: Chooser) -> None:
        world, now = self._play.present, time.monotonic()
        count, stretches = arcs.next_beat_id(world), max(int(track.width) // POINTS_A_BEAT, 1)
        is_stale = count != self._beats_read[0] and now - self._beats_read[1] > BEATS_STALE_SECONDS
        if is_stale or self._beats_of != (world, stretches):
            self._beats_of, self._beats_read = (world, stretches), (count, now)
            self._beats = arcs.high_points(world, stretches, span, DRAMA)
        for beat in self._beats:
            spot = Box(round(self._x_of(beat.tick)) - 5, track.y - 12, 10, 10)
            canvas.rounded(spot.shrunk(0 if spot.contains(*canvas.mouse) else 2), theme.REFLECTION)
            canvas.clickable(f"high point {beat.id}", spot, partial(show, beat.id), beat.text)

    def draw_pins(self, canvas: Canvas, track: Box, show_findings: Action) -> None:
        play = self._play
        pins = [
            (finding.tick, theme.BAD, f"{finding.kind.label}: {finding.text}", show_findings)
            for finding in play.corrections.findings[-MOST_FINDINGS:]
        ]
        pins += [
            (state.tick, theme.GOOD, f"Go to {state.name}", partial(play.go_to_state, state.name))
            for state in self._states
        ]
        for tick, colour, tip, action in pins:
            head = Box(round(self._x_of(tick)) - 4, track.y - 17, 9, 9)
            canvas.fill(Box(head.x + 4, head.y, 1, 17), colour)
            canvas.rounded(head, colour)
            canvas.clickable(tip, head, action, tip)

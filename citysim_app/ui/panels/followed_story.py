"""The strip over the map that says which story is followed, and what is coming in it."""

from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas, button_width
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.arc_following import ArcFollowing, Nearness
from citysim_app.world.state import wording
from citysim_app.world.views.lives import arcs
from citysim_app.world.views.lives.arcs import Arc

HEIGHT, WIDTH = 44, 520
READING_SECONDS = 1


class FollowedStory:
    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play
        self._read_for: object = None
        self._seconds_old = 0.0
        self._title = self._coming = ""
        self.box: Box | None = None

    def update(self, seconds: float) -> None:
        play, followed = self._play, self._play.followed_arc
        if not followed:
            return
        self._seconds_old += seconds
        if self._read_for == (key := (followed, followed.nearness)) and self._seconds_old < READING_SECONDS:
            return
        self._read_for, self._seconds_old = key, 0
        if not (arc := arcs.find(play.present, followed.arc)):
            play.follow_arc(None)
        elif not arc.open and followed.nearness == Nearness.FAR:
            play.follow_arc(None)
            play.tell(f"The story is over. {arc.beats[-1].brief}")
        else:
            self._title, self._coming = arc.title, self._what_is_coming(arc, followed)

    def _what_is_coming(self, arc: Arc, followed: ArcFollowing) -> str:
        plans = [
            f"{wording.given_name(self._play.present, who)} means to {concern.intention}."
            for who, concern in arc.loose_ends
            if concern.intention and followed.lead in (None, who)
        ]
        return plans[0] if plans else "Waiting for someone to make a move." * (followed.lead is None)

    def draw(self, canvas: Canvas, area: Box) -> None:
        """In the bottom left corner of the area."""
        play, followed, self.box = self._play, self._play.followed_arc, None
        if not followed or play.scrub_tick is not None:
            return
        is_slowed = play.running_speed.minutes_per_second < play.speed.minutes_per_second
        slowed = f"Slowed to {play.running_speed.label}. " * is_slowed
        title, coming = "Following: " * (area.width >= WIDTH) + self._title, slowed + self._coming
        beside = button_width("Stop") + button_width("Next scene") + 60
        # Of one width, so that its buttons stay under the pointer.
        width = min(WIDTH, area.width)
        self.box = box = Box(area.x, area.bottom - HEIGHT, width, HEIGHT)
        canvas.card("followed story", box, theme.ACCENT)
        canvas.clickable(
            "followed story", box, partial(self._interface.show_arc, followed.arc), "Read the story"
        )
        canvas.icon("follow", box.x + 10, box.y + 14)
        canvas.text(title, box.x + 34, box.y + (5 if coming else 13), theme.STRONG, width=width - beside)
        if coming:
            canvas.note(coming, box.x + 34, box.y + 24, width - beside)
        stop, x = partial(play.follow_arc, None), box.right - button_width("Stop") - 7
        canvas.button(
            "Next scene",
            x - button_width("Next scene") - 4,
            box.y + 7,
            play.skip_to_the_next_scene,
            tip="Run the clock flat out until then",
            on=followed.is_skipping,
            enabled=followed.nearness != Nearness.AT_HAND,
        )
        canvas.button("Stop following", x, box.y + 7, stop, label="Stop", tip="Stop following this story")

"""A few cards that lead a newcomer through a first game. The town goes on behind them."""

from functools import partial

from citysim_app.llm import ModelState
from citysim_app.ui.dialogs.outcome_dialog import WhatCameOfIt
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas, button_width
from citysim_app.ui.drawing.lettering import wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host import keys
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.panels import tour_stops
from citysim_app.ui.panels.tour_stops import (
    END,
    EVENT,
    HEADLINE,
    NEED_A_MODEL,
    OUTCOME,
    READ,
    WAIT,
    Doings,
    Stop,
)
from citysim_app.ui.playing.play import SPEEDS
from citysim_app.ui.town.scene import LOOKING_INSIDE
from citysim_app.world.state import wording
from citysim_app.world.views.lives.goings_on import goings_on
from citysim_app.world.views.lives.scenes import Scene

WIDTH, PADDING = 360, 16
WAKING = "Their minds are still waking, as the bottom bar shows, so talk and headlines come later."
NO_MINDS = "Talk and headlines need a model, and the bottom bar says why there is none."
LATER = " Once their minds are awake, you can talk to them and type headlines."
AWAKE = "Their minds are awake. "


class Tour:
    """It moves on when the player has done what a card asks. What needs a model waits until there is one."""

    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play
        self.stop: Stop | None = None
        self._left: list[Stop] = []
        self._doings = Doings(self._play)
        self._lead: int | None = None
        self._passed, self._has_waited_for_minds = 0, False
        self.box: Box | None = None

    def begin(self, lead: int | None = None) -> None:
        """`lead` has come for the scene that is in view."""
        self.stop, self._left, self._lead = None, list(tour_stops.STOPS), lead
        self._passed, self._has_waited_for_minds = 0, False
        self.update(None)

    def end(self) -> None:
        self.stop, self._left = None, []
        self._play.remember(tour_seen=True)

    def _leave(self, stop: Stop) -> None:
        play = self._play
        self.stop, self._passed = None, self._passed + 1
        self._left.remove(stop)
        if stop is HEADLINE and EVENT in self._left:
            self._left.remove(EVENT)
        if stop in (HEADLINE, EVENT) and self._doings.began_a_story:
            self._stand_back()
        if stop is WAIT:
            play.speed = SPEEDS[0]
        if stop is END:
            self._left = [each for each in self._left if each in NEED_A_MODEL and play.thinking.service]
        if not self._left:
            self.end()

    def _stand_back(self) -> None:
        """Far enough to see people set out, and at the place that the story is about."""
        play, scene, story = self._play, self._interface.scene, tour_stops.latest_story(self._play)
        play.select()
        scene.camera.jump_to_zoom(min(scene.camera.wanted_zoom, LOOKING_INSIDE))
        ours = [each.place for each in goings_on(play.present) if story and each.story == story.id]
        if places := [place for place in ours if place is not None]:
            scene.look_at_place(places[0])
        else:
            scene.look_at_the_middle()

    def next(self) -> None:
        """Does for them what a click would have done, where there is something to see."""
        play, scene = self._play, self._interface.scene
        if self.stop is READ and play.selected is None:
            nearest = [*scene.watched(scene.camera.x, scene.camera.y, 1), *play.world.living[:1]]
            if nearest:
                self._interface.visit(int(nearest[0]))
        if self.stop is OUTCOME and (story := tour_stops.latest_story(play)):
            self._interface.open_dialog(partial(WhatCameOfIt, story=story.id))
        if self.stop:
            self._leave(self.stop)

    def update(self, dialog: Dialog | None) -> None:
        play = self._play
        if not self._left or play.busy:
            return
        self._doings.saw_an_outcome |= isinstance(dialog, WhatCameOfIt)
        if self.stop and self.stop.is_done(self._doings):
            self._leave(self.stop)
        # Not while they may be aiming the event that it asked for.
        if not (self.stop and (self.stop.fits(play) or dialog or play.tool)):
            self.stop, self._doings = (
                next((each for each in self._left if each.fits(play)), None),
                Doings(play),
            )
            self._has_waited_for_minds |= self.stop is EVENT

    @property
    def scene(self) -> Scene | None:
        """The one that the first card points to, while it lasts."""
        in_view = self._interface.scene.acting.scenes if self.stop is READ else []
        return next((each for each in in_view if each.one == self._lead), None)

    def _text(self, stop: Stop) -> str:
        play, scene, bindings = self._play, self.scene, self._interface.bindings
        name_of, chosen = partial(wording.given_name, play.world), play.selected_in_town
        cast = [who for who in (scene.one, scene.other) if who is not None] if scene else []
        is_coming = play.thinking.status.state is not ModelState.UNAVAILABLE
        shown = "Click anyone." if chosen is None else f"That is what {name_of(chosen)} thinks and wants."
        return stop.text.format(
            **{entry: f" ({keys.as_printed(key)})" * bool(key) for entry, key in bindings.items()},
            scene=f"{scene.caption} " if scene else "Everyone here has a life of their own. ",
            name=" or ".join(map(name_of, cast)) or "anyone",
            shown=AWAKE * self._has_waited_for_minds + shown,
            asleep=WAKING if is_coming else NO_MINDS,
            later=LATER * (is_coming and any(each in self._left for each in NEED_A_MODEL)),
        )

    def draw(self, canvas: Canvas, view: Box) -> None:
        stop, self.box = self.stop, None
        if stop is None:
            return
        for hotspot in canvas.hotspots:
            if hotspot.name in stop.points_at:
                canvas.outline(hotspot.box.shrunk(-3 if hotspot.box.height < 40 else 0), theme.ACCENT)
        text, room = self._text(stop), WIDTH - 2 * PADDING
        height = len(wrapped(text, theme.BODY, room)) * theme.BODY.line_height + 98
        self.box = box = Box(view.right - WIDTH - 8, view.bottom - height - 8, WIDTH, height)
        canvas.card("tour", box, theme.ACCENT)
        x, y = box.x + PADDING, box.bottom - 42
        canvas.text(stop.title, x, box.y + 12, theme.FIGURE, theme.ACCENT)
        canvas.paragraph(text, x, box.y + 40, room)
        count = self._passed + sum(each is not EVENT or each is stop for each in self._left)
        for number in range(count):
            dot = Box(box.right - PADDING - 13 * (count - number) + 5, box.y + 19, 8, 8)
            canvas.rounded(dot, theme.ACCENT if number <= self._passed else theme.HOVERED)
        if stop is WAIT:
            canvas.bar(Box(x + 104, y + 12, room - 174, 8), tour_stops.ripeness(self._play), theme.ACCENT)
        is_last = stop is END or self._left == [stop]
        if not is_last:
            canvas.link("Skip the tour", x, y + 7, self.end, theme.LIST, tip="It stays in the menu")
        label = "Done" if is_last else "Show me" if stop in (READ, OUTCOME) else "Next"
        canvas.button(label, box.right - PADDING - button_width(label), y, self.next, primary=is_last)

"""Draws seldom while the picture stands still, so that a pause leaves the CPU to the model, or idle."""

import time

import arcade

from citysim_app.ui.playing.play import Play

# Seconds a frame: as usual; while only the model is at work; and while nothing is.
USUAL, WAITING, RESTING = 1 / 60, 1 / 12, 1.0
# Long enough for a zoom to glide and a roof to fade.
AWAKE_SECONDS = 0.6
WAKING_EVENTS = (
    *("on_mouse_motion", "on_mouse_press", "on_mouse_drag", "on_mouse_release", "on_mouse_scroll"),
    *("on_mouse_leave", "on_resize", "on_expose"),
)
KEY_EVENTS = "on_key_press", "on_key_release", "on_text", "on_text_motion", "on_text_motion_select"


class FrameRate:
    def __init__(self, window: arcade.Window) -> None:
        self._window, self._stirred_at = window, time.monotonic()
        self.seconds = USUAL
        self.touched = True  # by the player; whoever draws sets it back
        window.push_handlers(**dict.fromkeys(WAKING_EVENTS, self.touch))
        window.push_handlers(**dict.fromkeys(KEY_EVENTS, self._on_key))
        self._is_for_the_model = False

    def _set(self, seconds: float) -> None:
        if seconds != self.seconds:
            self.seconds = seconds
            self._window.set_update_rate(seconds)

    def touch(self, *event: object) -> None:
        self.touched = True
        self._wake()

    def _on_key(self, *event: object) -> None:
        self.touched = True
        if not self._is_for_the_model:
            self._wake()

    def _wake(self) -> None:
        self._stirred_at = time.monotonic()
        self._set(USUAL)

    def follow(self, play: Play, dialog_at_work: bool) -> None:
        # Typing needs few frames, and the model reads ahead twice as fast on the core that this frees.
        self._is_for_the_model = bool(play.conversing) and not play.thinking.idle
        if not play.stands_still:
            self._wake()
        elif time.monotonic() - self._stirred_at > AWAKE_SECONDS:
            self._set(RESTING if play.thinking.idle and not dialog_at_work else WAITING)
        play.thinking.leave_a_core(self.seconds == USUAL)

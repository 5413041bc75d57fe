"""A choice among ordered values: minus, a track to click on, and plus."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Canvas, button_width
from citysim_app.ui.drawing.theme import Box

MINUS, PLUS = "\N{MINUS SIGN}", "+"
TRACK = 96


def stepper(
    canvas: Canvas,
    name: str,
    x: float,
    y: float,
    values: Sequence[int],
    now: int,
    choose: Callable[[int], object],
) -> float:
    """`now` may lie between the values. Returns the x after it."""

    def go_to(index: int) -> None:
        if 0 <= index < len(values) and values[index] != now:
            choose(values[index])

    last, place = max(len(values) - 1, 1), bisect_left(values, now)
    track = Box(x + button_width(MINUS) + 8, y + 13, TRACK, 4)
    canvas.button(f"{name} down", x, y, partial(go_to, place - 1), label=MINUS, tip="One step down")
    share = min(place / last, 1)
    canvas.bar(track, share, theme.LINK)
    canvas.fill(Box(round(track.x + TRACK * share) - 2, y + 9, 4, 12), theme.TEXT)

    def pointed_at() -> int:
        return min(max(round((canvas.mouse[0] - track.x) / TRACK * last), 0), len(values) - 1)

    grip = Box(track.x - 6, y, TRACK + 12, BUTTON_HEIGHT)
    canvas.clickable(f"{name} track", grip, lambda: go_to(pointed_at()), f"Click for {values[pointed_at()]}")
    up = partial(go_to, bisect_right(values, now))
    return canvas.button(f"{name} up", track.right + 8, y, up, label=PLUS, tip="One step up")

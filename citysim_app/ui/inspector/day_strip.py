"""Today from midnight to midnight: what has been done, what is being done, and what is planned."""

from collections.abc import Callable
from functools import partial

from citysim_app.engine.diary import Diary
from citysim_app.errors import odd_values_refused
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box, Colour, Font
from citysim_app.ui.widgets.portraits import mark
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.core import clock
from citysim_app.world.core.arrays import NOTHING, NOWHERE
from citysim_app.world.residents import remarks
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views import outlook
from citysim_app.world.views.outlook import Stint
from citysim_app.world.views.resident import Resident

HEIGHT, BAND = 40, 18
LABEL = Font(11, "Bold")
# After Okabe and Ito, whose colours stay apart for the colour-blind. Each also has its word or a tip.
LOOKS: dict[str, tuple[str, Colour]] = {
    "sleep": ("Sleep", (116, 132, 214, 255)),
    "work": ("Work", (230, 159, 0, 255)),
    "school": ("School", (230, 159, 0, 255)),
    "eat": ("Eat", (48, 184, 142, 255)),
    "leisure": ("Fun", (214, 140, 182, 255)),
    "rest": ("Rest", (214, 140, 182, 255)),
    "away": ("Away", (150, 146, 166, 255)),
    "travel": ("Walk", (226, 222, 210, 255)),
}
ERRANDS: Colour = (106, 190, 236, 255)


def _hour(tick: int) -> str:
    return clock.clock_text(clock.minute_of_day(tick))


class DayStrip:
    def __init__(
        self, world: World, who: Resident, diary: Diary, width: float, visit_place: Callable[[int], object]
    ) -> None:
        self._world, self._width, self._visit_place = world, width, visit_place
        self._midnight, self._now = world.tick - clock.minute_of_day(world.tick), world.tick
        self._blocks = [
            self._block(stint)
            for stint in outlook.day(world, who.id, diary.stints, self._midnight + clock.DAY)
            if stint.end_tick > self._midnight
        ]
        self._pins = [
            (self._x(item.tick), f"{_hour(item.tick)}  {sentence(item.text)} ({item.origin})")
            for item in who.plan
            if item.origin != "routine" and self._midnight <= item.tick < self._midnight + clock.DAY
        ]

    def _x(self, tick: int) -> int:
        return round(min(max((tick - self._midnight) / clock.DAY, 0), 1) * self._width)

    @odd_values_refused("show that resident's day")
    def _block(self, stint: Stint) -> tuple[int, int, str, Colour, str, int]:
        place = wording.place_name(self._world, stint.place)
        activity, doing = "travel", f"walking to {place}"
        if stint.pastime != NOTHING:
            pastime = self._world.rules.pastimes[stint.pastime]
            activity, doing = (
                pastime.activity,
                remarks.doing(self._world, pastime, stint.place, stint.start_tick),
            )
        label, colour = LOOKS.get(activity, (activity.capitalize(), ERRANDS))
        left, right = self._x(stint.start_tick), self._x(stint.end_tick)
        tip = f"{_hour(stint.start_tick)} to {_hour(stint.end_tick)}  {sentence(doing)}"
        tip += " (planned)" * (stint.start_tick > self._now)
        return left, max(right - left, 1), label, colour, tip, stint.place

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        band, now = Box(x, y + 5, self._width, BAND), self._x(self._now)
        canvas.fill(band, theme.BACKDROP)
        canvas.clickable("today", band._replace(width=now), tip="Not on record")
        canvas.clickable("today", band._replace(x=x + now, width=band.width - now), tip="Free time")
        for left, width, _, colour, tip, place in self._blocks:
            box = band._replace(x=x + left, width=width)
            canvas.fill(box._replace(width=width - (width > 3)), colour)
            canvas.clickable(tip, box, None if place == NOWHERE else partial(self._visit_place, place), tip)
        canvas.fill(band._replace(x=x + now, width=band.width - now), (*theme.BACKDROP[:3], 130))
        for left, width, label, *_ in self._blocks:
            # A word goes on one side of the present, or half of it could not be read.
            if left < now < left + width:
                left, width = max((left, now - left), (now, left + width - now), key=lambda part: part[1])
            if width_of(label, LABEL) + 4 < width:
                ink = theme.INK if left < now else theme.TEXT
                canvas.text(label, x + left + (width - width_of(label, LABEL)) / 2, band.y + 2, LABEL, ink)
        for hour in range(3, 24, 3):
            middle = x + self._width * hour / 24
            canvas.text(f"{hour:02d}", middle - 6, band.bottom + 2, theme.TINY, theme.MUTED)
        for left, tip in self._pins:
            mark(canvas, "down", x + left - 7, band.y - 9, theme.ACCENT)
            canvas.clickable(tip, Box(x + left - 7, band.y - 7, 14, 14), tip=tip)
        canvas.fill(Box(x + now - 1, band.y - 3, 2, BAND + 6), theme.WHITE)

"""A resident at a glance: what they care about, needs, the day, mood and what has just happened."""

from functools import partial

from citysim_app.engine.diary import Diary
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.inspector import day_strip
from citysim_app.ui.inspector.cares import Cares
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.widgets.page import LABEL_COLUMN, Page
from citysim_app.ui.widgets.portraits import mark
from citysim_app.ui.widgets.words import duration, moment, sentence, when
from citysim_app.world.core import clock
from citysim_app.world.views import outlook
from citysim_app.world.views.outlook import Trend
from citysim_app.world.views.resident import Resident

LOW, MIDDLING = 25, 50
LATEST_SHOWN = 3
ORIGINS = {"routine": "", "intention": " (their own idea)", "promise": " (a promise)"}
MOOD_WORDS = ((-15, "Miserable"), (-5, "Low"), (4, "Even"), (14, "Cheerful"))


def _outlook_words(trend: Trend) -> str:
    if not trend.points_an_hour:
        return "steady"
    way, end = ("rising", "full") if trend.points_an_hour > 0 else ("falling", "empty")
    return f"{way} by {abs(trend.points_an_hour)} an hour; {end} in {duration(trend.minutes_left)}"


def _need(trend: Trend, width: float, canvas: Canvas, x: float, y: float) -> None:
    name, rate, bar = trend.need.capitalize(), trend.points_an_hour, Box(x, y + 17, width, 7)
    colour = theme.BAD if trend.points < LOW else theme.ACCENT if trend.points < MIDDLING else theme.GOOD
    end = canvas.text(name, x, y, theme.SMALL)
    if rate:
        mark(canvas, "up" if rate > 0 else "down", end + 5, y + 5, theme.GOOD if rate > 0 else theme.MUTED, 1)
    canvas.bar(bar, trend.points / 100, colour)
    # The next three hours at this rate.
    ahead = round(width * min(max(trend.points + 3 * rate, 0), 100) / 100)
    level = round(width * trend.points / 100)
    shade = (*colour[:3], 90) if rate > 0 else (*theme.RAISED[:3], 120)
    canvas.fill(bar._replace(x=x + min(level, ahead), width=abs(ahead - level)), shade)
    tip = f"{name}: {trend.points} of 100, {_outlook_words(trend)}"
    canvas.clickable(f"{trend.need} need", Box(x, y, width, 26), tip=tip)


class Now(Section):
    def write(self, who: Resident, diary: Diary, page: Page) -> None:
        world, mentions = self._world, self._known_to(who.id)
        cares = Cares(self._interface)
        cares.write(who, page)
        cares.write_beliefs(who, page)
        cares.write_stories(who, page)
        page.gap(10)
        trends = outlook.need_trends(world, who.id)
        step = (page.width + 10) // len(trends)
        page.grid(24, len(trends), step, (partial(_need, trend, step - 10) for trend in trends))
        self._day(page, who, diary, mentions)
        self._mood(page, who)
        page.heading("Lately")
        for memory in who.memories[: -LATEST_SHOWN - 1 : -1]:
            page.text(memory.text, label=when(memory, world.tick), links=mentions.within(memory.text))
            page.gap(3)

    def _day(self, page: Page, who: Resident, diary: Diary, mentions: Mentions) -> None:
        world, revised = self._world, who.plan_revised_tick
        page.heading("Today" if revised is None else f"Today, replanned {clock.time_text(revised)}")
        strip = day_strip.DayStrip(world, who, diary, page.width, self._interface.visit_place)
        page.add(day_strip.HEIGHT, strip.draw)
        ahead = [item for item in who.plan if item.tick > world.tick or item.origin != "routine"]
        for number, item in enumerate(ahead):
            if number == 0 or item.origin != "routine":
                text = sentence(item.text) + ORIGINS[item.origin]
                page.text(text, label=clock.time_text(item.tick), links=mentions.within(text))

    def _mood(self, page: Page, who: Resident) -> None:
        world, reasons = self._world, who.mood_reasons
        total = sum(reason.points for reason in reasons)
        word = next((word for most, word in MOOD_WORDS if total <= most), "Elated")
        page.heading(f"Mood: {word}" + f", {total:+}" * bool(total))
        mentions = self._mentions(outlook.behind_mood(world, who.id))

        def points(text: str, colour: theme.Colour, until: str, canvas: Canvas, x: float, y: float) -> None:
            canvas.text(text, x, y, theme.Font(13, "Bold"), colour)
            canvas.text_ending_at(until, x + page.width, y + 2, theme.TINY, theme.MUTED)

        for reason in reasons:
            text, colour = sentence(reason.text), theme.GOOD if reason.points >= 0 else theme.BAD
            until = f"to {moment(reason.until_tick, world.tick)}"
            page.add(0, partial(points, f"{reason.points:+}", colour, until))
            page.text(text, indent=32, margin=LABEL_COLUMN + 6, links=mentions.within(text))
        if not reasons:
            page.note("Nothing in particular weighs on it.")

"""The top bar, the status bar and the notice."""

from functools import partial

from citysim_app.llm import ModelState
from citysim_app.ui import art, dialogs, theme
from citysim_app.ui.canvas import Action, Canvas, button_width
from citysim_app.ui.lettering import width_of, wrapped
from citysim_app.ui.minds_dialog import Minds
from citysim_app.ui.news_dialog import News
from citysim_app.ui.pickers import BuildPicker, EventPicker
from citysim_app.ui.play import SPEEDS, Play
from citysim_app.ui.theme import Box
from citysim_app.ui.tools import EventTool
from citysim_app.world import clock, seasons, wording
from citysim_app.world.state import Source

ROOF_TIPS = {"auto": "Roofs lift where people are (R)", "off": "Roofs are off (R)", "on": "Roofs are on (R)"}
MINDS_TIP = "The model, instinct, memory and talk (M)"
WIDE_ENOUGH_FOR_LABELS = 1220
DATE_WIDTH = 240


def _date_and_sky(canvas: Canvas, play: Play) -> None:
    world = play.world
    minute, (sunrise, sunset) = clock.minute_of_day(world.tick), seasons.daylight(world)
    weather, season = seasons.weather(world).key, seasons.season(world).key
    is_day = sunrise <= minute < sunset
    icon = (
        "moon"
        if weather == "hot" and not is_day
        else art.load().icon_for(weather, "sun" if is_day else "moon")
    )
    canvas.icon(icon, 10, 15)
    canvas.text(clock.clock_text(minute), 32, 10, theme.TITLE)
    canvas.text(
        f"{clock.WEEKDAYS[clock.weekday(world.tick)]}, day {clock.day_number(world.tick) + 1}",
        90,
        7,
        theme.SMALL,
    )
    year = f"{season.capitalize()}, year {world.town.year[0] + 1}, {weather}"
    canvas.text(year, 90, 22, theme.SMALL, theme.MUTED)
    daylight = f"Sunrise {clock.clock_text(sunrise)}, sunset {clock.clock_text(sunset)}"
    canvas.clickable("date", Box(0, 0, DATE_WIDTH, theme.TOP_BAR), tip=daylight)


def top_bar(canvas: Canvas, play: Play, open_dialog: dialogs.Opener, search: Action, town: Action) -> None:
    canvas.panel("top bar", Box(0, 0, canvas.width, theme.TOP_BAR))
    _date_and_sky(canvas, play)

    tip = "Go on (Space)" if play.paused else "Pause (Space)"
    x = canvas.button(
        "Pause",
        DATE_WIDTH,
        8,
        play.toggle_pause,
        label="",
        icon="play" if play.paused else "pause",
        tip=tip,
        on=play.paused,
    )
    for key, speed in enumerate(SPEEDS, 1):
        on = speed == play.speed and not play.paused
        x = canvas.button(
            speed.label, x, 8, partial(play.set_speed, speed), tip=f"{speed.tip} ({key})", on=on
        )
    tip = "Type any news, and see what it makes people do (N)"
    x = canvas.button("News", x + 12, 8, partial(open_dialog, News), tip=tip, primary=True)
    wide = canvas.width >= WIDE_ENOUGH_FOR_LABELS
    aiming = isinstance(play.tool, EventTool)
    for name, icon, action, tip, on in (
        ("Events", "fire", partial(open_dialog, EventPicker), "Start or schedule an event (E)", aiming),
        (
            "Build",
            "build",
            partial(open_dialog, BuildPicker),
            "Build, pave or demolish (C)",
            bool(play.tool) and not aiming,
        ),
        ("Town", "town", town, "The town's figures, government and chronicle (T)", False),
    ):
        x = canvas.button(name, x, 8, action, label=name if wide else "", icon=icon, tip=tip, on=on)

    worlds = "Worlds" if wide else ""
    buttons = ("Search",), ("Minds",), ("", "roof"), ("", "save"), (worlds, "load"), ("?",)
    x = canvas.width - 4 - sum(button_width(*button) + 4 for button in buttons)
    x = canvas.button("Search", x, 8, search, tip="Find residents (Ctrl+F)")
    x = canvas.button("Minds", x, 8, partial(open_dialog, Minds), tip=MINDS_TIP)
    x = canvas.button(
        "Roofs",
        x,
        8,
        play.cycle_roofs,
        label="",
        icon="roof",
        tip=ROOF_TIPS[play.roofs],
        on=play.roofs != "auto",
    )
    x = canvas.button(
        "Save", x, 8, play.save, label="", icon="save", tip="Save now; it also saves by itself (Ctrl+S)"
    )
    x = canvas.button(
        "Worlds",
        x,
        8,
        partial(open_dialog, dialogs.Worlds),
        label=worlds,
        icon="load",
        tip="Load, copy or start a world (Ctrl+O)",
    )
    canvas.button("?", x, 8, partial(open_dialog, dialogs.Help), tip="Controls (F1)")


def status_bar(canvas: Canvas, play: Play, open_dialog: dialogs.Opener) -> None:
    top = canvas.height - theme.STATUS_BAR
    canvas.panel("status bar", Box(0, top, canvas.width, theme.STATUS_BAR), theme.BACKDROP)
    thinking, world, y = play.thinking, play.present, top + 5
    status = thinking.status
    counts = world.totals.free_choices[0]
    tally = "Free choices: " + ", ".join(
        f"{counts[source]:,} {source.name.lower()}" for source in reversed(Source)
    )
    tally_x = canvas.width - 12 - width_of(tally, theme.SMALL)
    canvas.text(tally, tally_x, y, theme.SMALL, theme.MUTED)
    tip = MINDS_TIP if thinking.ready else status.message
    canvas.clickable(
        "model status", Box(0, top, tally_x - 20, theme.STATUS_BAR), partial(open_dialog, Minds), tip
    )

    unavailable = status.state is ModelState.UNAVAILABLE
    colour = theme.GOOD if thinking.ready else theme.BAD if unavailable and thinking.service else theme.ACCENT
    canvas.rounded(Box(12, top + 8, 10, 10), colour)
    if thinking.ready:
        parts = [f"Model: {thinking.name}", f"Queue: {status.queued}"]
        if (embedder := thinking.embedder_status).progress is not None:
            parts.append(f"Embedder: {embedder.state} {embedder.progress:.0%}")
        if play.waits_for_model and not play.halted:
            parts.append("The clock waits for it")
        if thinking.appraising:
            parts.append("Reading the news")
        for verb, residents in (
            ("Talking", thinking.working_for("talk")),
            ("Deciding", thinking.working_for("decision")),
            ("Thinking", thinking.working_for("thought")),
        ):
            if residents:
                parts.append(f"{verb}: {', '.join(wording.given_name(world, who) for who in residents)}")
        canvas.text("   ·   ".join(parts), 30, y, theme.SMALL, width=int(tally_x) // 40 * 40 - 50)
        return
    fallback = "instinct and habit" if len(world.instincts) else "habit"
    room = int(tally_x) // 40 * 40 - (200 if status.progress is not None else 110)
    x = canvas.text(
        f"{status.message.rstrip('.')}. Residents act on {fallback}.", 30, y, theme.SMALL, width=room
    )
    if status.progress is not None:
        canvas.bar(Box(max(x + 12, min(440, room + 40)), top + 9, 150, 8), status.progress, theme.ACCENT)
    elif unavailable and thinking.service:
        canvas.link("Try again", x + 12, y, thinking.service.retry_now, theme.SMALL)


def notice(canvas: Canvas, play: Play, view: Box) -> None:
    if not play.notice:
        return
    lines = wrapped(play.notice.text, theme.BODY, 600)
    width = max(width_of(line, theme.BODY) for line in lines) + 32
    box = Box(
        round(view.x + (view.width - width) / 2), view.y + 12, width, len(lines) * theme.BODY.line_height + 16
    )
    canvas.rounded(box, theme.PANEL)
    canvas.fill(
        Box(box.x + 6, box.y + 7, 3, box.height - 14), theme.BAD if play.notice.is_problem else theme.ACCENT
    )
    canvas.paragraph(play.notice.text, box.x + 18, box.y + 8, 600)

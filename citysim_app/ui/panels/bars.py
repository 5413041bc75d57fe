"""The top bar, the status bar and the notice."""

from functools import partial

from citysim_app.llm import ModelState, ModelStatus
from citysim_app.ui.drawing import art, theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import width_of, wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing.play import SPEEDS, Play
from citysim_app.ui.playing.tools import EventTool, Picker
from citysim_app.world.core import clock
from citysim_app.world.state import wording
from citysim_app.world.town import seasons
from citysim_app.world.views.town import Town

WIDE_ENOUGH_FOR_LABELS = 1240
DATE_WIDTH = 240
ASLEEP, WAKING = "Life goes on, without words", "Minds wake when it is ready"
GETTING_READY = "Getting the town ready to run. This is needed only once."


def _date_and_sky(canvas: Canvas, play: Play) -> None:
    world = play.world
    minute, (sunrise, sunset) = clock.minute_of_day(world.tick), seasons.daylight(world)
    weather, season = seasons.weather(world).key, seasons.season(world).key
    is_day = sunrise <= minute < sunset
    icon = art.load().icon_for(weather, "sun" if is_day else "moon")
    canvas.icon("moon" if weather == "hot" and not is_day else icon, 10, 15)
    canvas.text(clock.clock_text(minute), 32, 10, theme.TITLE)
    day = f"{clock.WEEKDAYS[clock.weekday(world.tick)]}, day {clock.day_number(world.tick) + 1}"
    canvas.text(day, 90, 7, theme.SMALL)
    year = f"{season.capitalize()}, year {Town(world).year}, {weather}"
    canvas.note(year, 90, 22)
    daylight = f"Sunrise {clock.clock_text(sunrise)}, sunset {clock.clock_text(sunset)}"
    canvas.clickable("date", Box(0, 0, DATE_WIDTH, theme.TOP_BAR), tip=daylight)


def _button(
    canvas: Canvas, interface: Interface, name: str, x: float, label: str, icon: str = "", **look: bool
) -> float:
    entry = interface.entries[name]
    look.setdefault("on", bool(entry.is_on and entry.is_on(interface)))
    action, hotspot = partial(interface.run, name), entry.label if icon else label
    return canvas.button(hotspot, x, 8, action, label=label, icon=icon, tip=interface.tip(name), **look)


def top_bar(canvas: Canvas, interface: Interface) -> None:
    play = interface.play
    button = partial(_button, canvas, interface)
    wide = canvas.width >= WIDE_ENOUGH_FOR_LABELS
    canvas.panel("top bar", Box(0, 0, canvas.width, theme.TOP_BAR))
    _date_and_sky(canvas, play)
    x = button("pause", DATE_WIDTH, "", "play" if play.paused else "pause")
    for number, speed in enumerate(SPEEDS, 1):
        # The clock that waits for the model is for studies. It is in the menu until it is used.
        if not speed.waits_for_model or play.speed is speed:
            x = button(f"speed_{number}", x, speed.label)
    aiming = isinstance(play.tool, EventTool)
    x = button("news", x + 12, "News", primary=True)
    x = button("events", x, "Events" * wide, "fire", on=aiming)
    x = button(
        "build",
        x,
        "Build" * wide,
        "build",
        on=bool(play.tool) and not isinstance(play.tool, EventTool | Picker),
    )
    button("undo", x, "", "undo", enabled=bool(play.undoable))

    at_the_right = (
        ("town", "Town" * wide, "town"),
        ("newspaper", "", "newspaper"),
        ("search", "", "find"),
        *[("roofs", "", "roof")] * wide,
        ("sound", "", "sound" if play.settings.sound else "mute"),
        ("save", "", "save"),
        ("worlds", "", "load"),
        ("menu", "Menu" * wide, "menu"),
    )
    x = canvas.width - 4 - sum(button_width(label, icon) + 4 for _, label, icon in at_the_right)
    for name, label, icon in at_the_right:
        x = button(name, x, label, icon, on=name == "roofs" and play.roofs != "auto")


def looking_back(canvas: Canvas, play: Play, view: Box) -> None:
    if play.scrub_tick is None:
        return
    text = f"{'This is' if play.shows_the_past else 'You have chosen'} {clock.date_text(play.scrub_tick)}."
    buttons = button_width("Rewind to here") + button_width("Back to now")
    width = round(width_of(text, theme.STRONG)) + buttons + 42
    box = Box(round(view.x + (view.width - width) / 2), view.y + 12, width, 46)
    canvas.outline(view, theme.ACCENT)
    canvas.card("looking back", box, theme.ACCENT)
    x = canvas.text(text, box.x + 14, box.y + 14, theme.STRONG)
    rewind, tip = partial(play.finish_scrub, False), "Play on from then; the present is kept as a branch"
    x = canvas.button("Rewind to here", round(x) + 14, box.y + 8, rewind, tip=tip)
    tip = "Nothing has changed (Esc)"
    canvas.button("Back to now", x, box.y + 8, play.cancel_scrub, tip=tip, primary=True)


def getting_ready(canvas: Canvas, play: Play, view: Box) -> None:
    if play.compiling and not play.in_dialog:
        width = round(width_of(GETTING_READY, theme.STRONG)) + 32
        box = Box(round(view.x + (view.width - width) / 2), view.bottom - 96, width, 80)
        canvas.card("getting ready", box, theme.ACCENT)
        canvas.text(GETTING_READY, box.x + 16, box.y + 12, theme.STRONG)
        canvas.bar(Box(box.x + 16, box.y + 38, width - 32, 8), play.compiling.share, theme.ACCENT)
        canvas.note("Meanwhile, drag to look around, and click a house or a person.", box.x + 16, box.y + 54)


def status_bar(canvas: Canvas, interface: Interface) -> None:
    play, top = interface.play, canvas.height - theme.STATUS_BAR
    bar = Box(0, top, canvas.width, theme.STATUS_BAR)
    canvas.panel("status bar", bar, theme.BACKDROP)
    thinking, world, y = play.thinking, play.present, top + 5
    status = thinking.status
    tip = interface.tip("minds") if thinking.ready else status.message
    canvas.clickable("model status", bar, partial(interface.run, "minds"), tip)

    state = thinking.voice.status.state if thinking.voice and thinking.ready else status.state
    has_failed = state is ModelState.UNAVAILABLE and thinking.service
    colour = theme.GOOD if state is ModelState.READY else theme.BAD if has_failed else theme.ACCENT
    canvas.rounded(Box(12, top + 8, 10, 10), colour)
    if thinking.ready:
        tuned = f", adapter {adapter.number}" if (adapter := thinking.fitting.adapter) else ""
        voice = thinking.voice
        if voice and not voice.ready:
            writes = f"{voice.status.message.rstrip('.')}. Meanwhile {thinking.name} writes."
            _waiting_for(canvas, voice.status, writes, voice.service.retry_now, top)
            return
        parts = [f"Model: {thinking.name}{tuned}", *([f"Voice: {voice.name}"] if voice else [])]
        if (embedder := thinking.embedder_status).progress is not None:
            parts.append(f"Embedder: {embedder.state} {embedder.progress:.0%}")
        if play.waits_for_model and not play.halted:
            parts.append("The clock waits for it")
        if thinking.appraising:
            parts.append("Reading the news")
        for verb, purpose in (("Talking", "talk"), ("Deciding", "decision"), ("Thinking", "thought")):
            if residents := thinking.working_for(purpose):
                parts.append(
                    f"{verb}: {', '.join(wording.given_name(world, who) for who in dict.fromkeys(residents))}"
                )
        canvas.text("   ·   ".join(parts), 30, y, theme.SMALL, width=canvas.width // 40 * 40 - 50)
        return
    meanwhile = ASLEEP if status.state is ModelState.UNAVAILABLE else WAKING
    text = f"{status.message.rstrip('.')}. {meanwhile}."
    _waiting_for(canvas, status, text, thinking.service.retry_now if thinking.service else None, top)


def _waiting_for(canvas: Canvas, status: ModelStatus, text: str, retry: Action | None, top: float) -> None:
    y, room = top + 5, canvas.width // 40 * 40 - (200 if status.progress is not None else 110)
    x = canvas.text(text, 30, y, theme.SMALL, width=room)
    if status.progress is not None:
        canvas.bar(Box(max(x + 12, min(440, room + 40)), top + 9, 150, 8), status.progress, theme.ACCENT)
    elif status.state is ModelState.UNAVAILABLE and retry:
        canvas.link("Try again", x + 12, y, retry, theme.SMALL)


def notice(canvas: Canvas, play: Play, view: Box) -> None:
    if not play.notice:
        return
    lines = wrapped(play.notice.text, theme.BODY, 600)
    width = max(width_of(line, theme.BODY) for line in lines) + 32
    # Over a dialog it would hide the title, and over the past, the way back.
    top = 6 if play.in_dialog else view.y + (12 if play.scrub_tick is None else 66)
    box = Box(round(view.x + (view.width - width) / 2), top, width, len(lines) * theme.BODY.line_height + 16)
    canvas.rounded(box.shrunk(-1), theme.BAD if play.notice.is_problem else theme.HOVERED)
    canvas.rounded(box, theme.PANEL)
    stripe = Box(box.x + 6, box.y + 7, 3, box.height - 14)
    canvas.fill(stripe, theme.BAD if play.notice.is_problem else theme.ACCENT)
    canvas.paragraph(play.notice.text, box.x + 18, box.y + 8, 600)
    # A long one stays for long, and covers more than the top bar.
    if len(lines) > 1:
        canvas.clickable("notice", box, partial(setattr, play, "notice", None), "Click to dismiss")

"""Every command of the window. The shortcuts, the menu and the shortcuts sheet are all read from here."""

from collections.abc import Callable
from functools import partial

from citysim_app.ui import dialogs, people_entries, society_entries
from citysim_app.ui.branches_dialog import Branches
from citysim_app.ui.correct_dialog import Correct
from citysim_app.ui.desk import Desk, Entry
from citysim_app.ui.minds_dialog import Minds
from citysim_app.ui.news_dialog import News
from citysim_app.ui.pickers import BuildPicker, EventPicker
from citysim_app.ui.play import SPEEDS, Speed


def _opens(make: dialogs.Maker) -> Callable[[Desk], None]:
    return lambda desk: desk.open_dialog(make)


def _speed(number: int, speed: Speed) -> Entry:
    return Entry(
        f"speed_{number}",
        speed.label,
        speed.tip,
        str(number),
        "Time",
        lambda desk: desk.play.set_speed(speed),
        lambda desk: desk.play.speed == speed and not desk.play.paused,
    )


_ALL = (
    Entry("save", "Save", "Save now; it also saves by itself", "Ctrl+S", "Game", lambda desk: desk.play.save()),
    Entry("worlds", "Worlds", "Load, copy or start a world", "Ctrl+O", "Game", _opens(dialogs.Worlds)),
    Entry("minds", "Minds", "The model, instinct, memory and talk", "M", "Game", _opens(Minds)),
    Entry("shortcuts", "Shortcuts", "Every key, on one sheet", "F1", "Game", _opens(dialogs.Help)),
    Entry("quit", "Quit", "Save and quit", "Ctrl+Q", "Game", lambda desk: desk.play.ask_to_quit()),
    Entry(
        "pause",
        "Pause",
        "Pause, or go on",
        "Space",
        "Time",
        lambda desk: desk.play.toggle_pause(),
        lambda desk: desk.play.paused,
    ),
    *(_speed(number, speed) for number, speed in enumerate(SPEEDS, 1)),
    Entry(
        "branches",
        "Branches",
        "Branches and save states: name, compare, switch",
        "B",
        "Time",
        lambda desk: desk.open_dialog(partial(Branches, open_dialog=desk.open_dialog)),
    ),
    Entry("news", "News", "Type any news, and see what it makes people do", "N", "Act", _opens(News)),
    Entry("events", "Events", "Start or schedule an event", "E", "Act", _opens(EventPicker)),
    Entry("build", "Build", "Build, pave or demolish", "C", "Act", _opens(BuildPicker)),
    Entry(
        "correct",
        "Correct",
        "Findings, review and tuning",
        "K",
        "Act",
        lambda desk: desk.open_dialog(partial(Correct, open_dialog=desk.open_dialog)),
    ),
    *people_entries.ENTRIES,
    *society_entries.ENTRIES,
    Entry(
        "roofs",
        "Roofs",
        "Roofs: lifted where people are, off, or on",
        "R",
        "View",
        lambda desk: desk.play.cycle_roofs(),
        lambda desk: desk.play.roofs != "auto",
    ),
)
ENTRIES = {entry.name: entry for entry in _ALL}

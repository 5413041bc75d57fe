"""Every command of the window. The shortcuts, the menu and the shortcuts sheet are all read from here."""

from collections.abc import Callable
from functools import partial

from citysim_app.ui import people_entries, society_entries
from citysim_app.ui.desk import Desk, Entry
from citysim_app.ui.dialogs.base import Dialog, Maker
from citysim_app.ui.dialogs.correction.branches_dialog import Branches
from citysim_app.ui.dialogs.correction.correct_dialog import Correct
from citysim_app.ui.dialogs.menu import Menu, Shortcuts
from citysim_app.ui.dialogs.minds_dialog import Minds
from citysim_app.ui.dialogs.news_dialog import News
from citysim_app.ui.dialogs.pickers import BuildPicker, EventPicker
from citysim_app.ui.dialogs.settings_dialog import SettingsDialog
from citysim_app.ui.dialogs.worlds.new_world_dialog import NewWorld
from citysim_app.ui.dialogs.worlds.start_screen import StartScreen
from citysim_app.ui.dialogs.worlds.worlds_dialog import Examples, Worlds
from citysim_app.ui.playing.play import SPEEDS, Speed


def _opens(make: Maker) -> Callable[[Desk], None]:
    return lambda desk: desk.open_dialog(make)


def _speed(number: int, speed: Speed) -> Entry:
    return Entry(
        f"speed_{number}",
        f"Speed: {speed.label}",
        speed.tip,
        str(number),
        "Time",
        lambda desk: desk.play.set_speed(speed),
        lambda desk: desk.play.speed == speed and not desk.play.paused,
    )


def _opens_with_desk(make: Callable[..., Dialog]) -> Callable[[Desk], None]:
    return lambda desk: desk.open_dialog(partial(make, desk=desk))


def _take_the_tour(desk: Desk) -> None:
    desk.close_dialogs()
    desk.tour.begin()


_ALL = (
    Entry("menu", "Menu", "Every command", "F10", "Game", _opens_with_desk(Menu)),
    Entry("start", "Start screen", "Back to the first screen", "", "Game", _opens_with_desk(StartScreen)),
    Entry(
        "new", "New world", "A scenario, a map, your own people", "Ctrl+N", "Game", _opens_with_desk(NewWorld)
    ),
    Entry(
        "worlds", "Worlds", "Load, rename, copy or delete a world", "Ctrl+O", "Game", _opens_with_desk(Worlds)
    ),
    Entry(
        "examples",
        "Example worlds",
        "A town with a past, and the studies",
        "",
        "Game",
        _opens_with_desk(Examples),
    ),
    Entry(
        "save", "Save", "Save now; it also saves by itself", "Ctrl+S", "Game", lambda desk: desk.play.save()
    ),
    Entry("minds", "Minds", "The model, instinct, memory and talk", "M", "Game", _opens(Minds)),
    Entry(
        "settings",
        "Settings",
        "Model, autosave, size, sound and keys",
        "Ctrl+Comma",
        "Game",
        _opens_with_desk(SettingsDialog),
    ),
    Entry(
        "shortcuts", "Shortcuts", "Every key, and how to change it", "F1", "Game", _opens_with_desk(Shortcuts)
    ),
    Entry("tour", "Tour", "A minute's walk round the window", "", "Game", _take_the_tour),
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
        "undo",
        "Undo",
        "Rewind to just before your last change",
        "Ctrl+Z",
        "Time",
        lambda desk: desk.play.undo(),
    ),
    Entry(
        "redo",
        "Redo",
        "Go back to where you were before undoing",
        "Ctrl+Shift+Z",
        "Time",
        lambda desk: desk.play.redo(),
    ),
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
    Entry("quit", "Quit", "Save and quit", "Ctrl+Q", "Game", lambda desk: desk.play.ask_to_quit()),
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

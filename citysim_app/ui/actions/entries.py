"""Every command of the window. The shortcuts, the menu and the shortcuts sheet are all read from here."""

from collections.abc import Callable
from functools import partial

from citysim_app.ui.actions import people_entries, society_entries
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
from citysim_app.ui.host.dialog import Maker
from citysim_app.ui.host.interface import Entry, Interface, showing
from citysim_app.ui.playing.play import SPEEDS, Speed


def _opens(make: Maker) -> Callable[[Interface], None]:
    return lambda interface: interface.open_dialog(make)


def _speed(number: int, speed: Speed) -> Entry:
    return Entry(
        f"speed_{number}",
        f"Speed: {speed.label}",
        speed.tip,
        str(number),
        "Time",
        lambda interface: interface.play.set_speed(speed),
        lambda interface: interface.play.speed == speed and not interface.play.paused,
    )


def _take_the_tour(interface: Interface) -> None:
    interface.close_dialogs()
    interface.begin_tour()


_ALL = (
    Entry("menu", "Menu", "Every command", "F10", "Game", showing(Menu)),
    Entry("start", "Start screen", "Back to the first screen", "", "Game", showing(StartScreen)),
    Entry("new", "New world", "A scenario, a map, your own people", "Ctrl+N", "Game", showing(NewWorld)),
    Entry("worlds", "Worlds", "Load, rename, copy or delete a world", "Ctrl+O", "Game", showing(Worlds)),
    Entry("examples", "Example worlds", "A town with a past, and the studies", "", "Game", showing(Examples)),
    Entry(
        "save",
        "Save",
        "Save now; it also saves by itself",
        "Ctrl+S",
        "Game",
        lambda interface: interface.play.save(),
    ),
    Entry("minds", "Minds", "The model, instinct, memory and talk", "M", "Game", _opens(Minds)),
    Entry(
        "settings",
        "Settings",
        "Model, autosave, size, sound and keys",
        "Ctrl+Comma",
        "Game",
        showing(SettingsDialog),
    ),
    Entry("shortcuts", "Shortcuts", "Every key, and how to change it", "F1", "Game", showing(Shortcuts)),
    Entry("tour", "Tour", "A minute's walk round the window", "", "Game", _take_the_tour),
    Entry(
        "pause",
        "Pause",
        "Pause, or go on",
        "Space",
        "Time",
        lambda interface: interface.play.toggle_pause(),
        lambda interface: interface.play.paused,
    ),
    *(_speed(number, speed) for number, speed in enumerate(SPEEDS, 1)),
    Entry(
        "undo",
        "Undo",
        "Rewind to just before your last change",
        "Ctrl+Z",
        "Time",
        lambda interface: interface.play.undo(),
    ),
    Entry(
        "redo",
        "Redo",
        "Go back to where you were before undoing",
        "Ctrl+Shift+Z",
        "Time",
        lambda interface: interface.play.redo(),
    ),
    Entry(
        "branches",
        "Branches",
        "Branches and save states: name, compare, switch",
        "B",
        "Time",
        lambda interface: interface.open_dialog(partial(Branches, open_dialog=interface.open_dialog)),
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
        lambda interface: interface.open_dialog(partial(Correct, open_dialog=interface.open_dialog)),
    ),
    *people_entries.ENTRIES,
    *society_entries.ENTRIES,
    Entry("quit", "Quit", "Save and quit", "Ctrl+Q", "Game", lambda interface: interface.play.ask_to_quit()),
    Entry(
        "roofs",
        "Roofs",
        "Roofs: lifted where people are, off, or on",
        "R",
        "View",
        lambda interface: interface.play.cycle_roofs(),
        lambda interface: interface.play.roofs != "auto",
    ),
)
ENTRIES = {entry.name: entry for entry in _ALL}

"""Every command of the window. The shortcuts, the menu and the shortcuts sheet are all read from here."""

from collections.abc import Callable
from functools import partial

from citysim_app.engine.favourites import toggle_favourite
from citysim_app.errors import CitySimError
from citysim_app.ui.dialogs.correction.branches_dialog import Branches
from citysim_app.ui.dialogs.correction.correct_dialog import Correct
from citysim_app.ui.dialogs.menu import Menu, Shortcuts
from citysim_app.ui.dialogs.minds_dialog import Minds
from citysim_app.ui.dialogs.news_dialog import News
from citysim_app.ui.dialogs.newspaper_dialog import Newspaper
from citysim_app.ui.dialogs.pickers import BuildPicker, EventPicker
from citysim_app.ui.dialogs.residents.household_dialog import Household
from citysim_app.ui.dialogs.residents.residents_dialog import Residents
from citysim_app.ui.dialogs.residents.search_dialog import Search
from citysim_app.ui.dialogs.settings_dialog import SettingsDialog
from citysim_app.ui.dialogs.studies.experiment_dialog import Experiment
from citysim_app.ui.dialogs.studies.survey_dialog import Survey
from citysim_app.ui.dialogs.town.town_dialog import TownDialog
from citysim_app.ui.dialogs.worlds.exporting import Export
from citysim_app.ui.dialogs.worlds.new_world_dialog import NewWorld
from citysim_app.ui.dialogs.worlds.scenario_files import give_script
from citysim_app.ui.dialogs.worlds.start_screen import StartScreen
from citysim_app.ui.dialogs.worlds.world_dialog import ThisWorld
from citysim_app.ui.dialogs.worlds.worlds_dialog import Examples, Worlds
from citysim_app.ui.host.interface import Entry, Interface, Maker
from citysim_app.ui.playing.play import SPEEDS, Speed
from citysim_app.ui.town.overlays import OVERLAYS, Overlay

FIRST_OVERLAY_KEY = 2


def _opens(dialog: Maker) -> Callable[[Interface], None]:
    return lambda ui: ui.open_dialog(dialog)


def _speed(number: int, speed: Speed) -> Entry:
    def is_on(ui: Interface) -> bool:
        return ui.play.running_speed == speed and not ui.play.paused

    name, label = f"speed_{number}", f"Speed: {speed.label}"
    return Entry(name, label, speed.tip, str(number), lambda ui: ui.play.set_speed(speed), is_on)


def _overlay(number: int, overlay: Overlay) -> Entry:
    def is_on(ui: Interface) -> bool:
        return ui.scene.overlays.current is overlay

    name, key = f"overlay_{overlay.name}", f"F{number}"
    return Entry(name, overlay.label, overlay.tip, key, lambda ui: ui.scene.overlays.toggle(overlay), is_on)


def _switch(name: str, label: str, tip: str, key: str, setting: str) -> Entry:
    def is_on(ui: Interface) -> bool:
        return bool(getattr(ui.play.settings, setting))

    return Entry(name, label, tip, key, lambda ui: ui.play.change_settings(**{setting: not is_on(ui)}), is_on)


def _select_next(ui: Interface) -> None:
    living, selected = ui.play.world.living, ui.play.selected
    if len(living):
        after = 0 if selected is None else living.searchsorted(selected, "right")
        ui.visit(int(living[after % len(living)]))


def _star(ui: Interface) -> None:
    if ui.play.selected is None:
        raise CitySimError("Nobody is selected. Click a resident first.")
    ui.play.change(partial(toggle_favourite, ui.play.city, ui.play.selected))


GAME = (
    Entry("menu", "Menu", "Every command", "F10", _opens(Menu)),
    Entry("start", "Start screen", "Back to the first screen", "", _opens(StartScreen)),
    Entry("new", "New world", "A scenario, a map, your own people", "Ctrl+N", _opens(NewWorld)),
    Entry("worlds", "Worlds", "Load, rename, copy or delete a world", "Ctrl+O", _opens(Worlds)),
    Entry("examples", "Example worlds", "A town with a past, and the studies", "", _opens(Examples)),
    Entry("save", "Save", "Save now; it also saves by itself", "Ctrl+S", lambda ui: ui.play.save()),
    Entry("minds", "Minds", "Choose the models, and see how residents decide", "M", _opens(Minds)),
    Entry(
        "settings", "Settings", "Model, autosave, size, sound and keys", "Ctrl+Comma", _opens(SettingsDialog)
    ),
    Entry("shortcuts", "Shortcuts", "Every key, and how to change it", "F1", _opens(Shortcuts)),
    Entry("tour", "Tour", "The first things to try", "", lambda ui: ui.begin_tour()),
    Entry("quit", "Quit", "Save and quit", "Ctrl+Q", lambda ui: ui.play.ask_to_quit()),
)
ACT = (
    Entry("news", "News", "Type anything, for people to hear or to make it happen", "N", _opens(News)),
    Entry("events", "Events", "Start or schedule an event", "E", _opens(EventPicker)),
    Entry("build", "Build", "Build, pave or demolish", "C", _opens(BuildPicker)),
    Entry("correct", "Correct", "Findings, review and tuning", "K", _opens(Correct)),
)
TIME = (
    Entry(
        "pause",
        "Pause",
        "Pause, or go on",
        "Space",
        lambda ui: ui.play.toggle_pause(),
        lambda ui: ui.play.paused,
    ),
    *(_speed(number, speed) for number, speed in enumerate(SPEEDS, 1)),
    Entry("undo", "Undo", "Rewind to just before your last change", "Ctrl+Z", lambda ui: ui.play.undo()),
    Entry(
        "redo", "Redo", "Go back to where you were before undoing", "Ctrl+Shift+Z", lambda ui: ui.play.redo()
    ),
    Entry("branches", "Branches", "Branches and save states: name, compare, switch", "B", _opens(Branches)),
    _switch(
        "drama",
        "Pause on drama",
        "Stop the clock and go there when something big happens",
        "",
        "pause_on_drama",
    ),
)
PEOPLE = (
    Entry("residents", "Residents", "Those worth watching now, and your favourites", "P", _opens(Residents)),
    Entry(
        "search", "Search", "Find residents by name, trait, job or what they know", "Ctrl+F", _opens(Search)
    ),
    Entry("next_resident", "Next resident", "Look at the next resident", "Tab", _select_next),
    Entry(
        "follow",
        "Follow",
        "Keep the selected resident in view",
        "F",
        lambda ui: ui.play.toggle_follow(),
        lambda ui: ui.play.following,
    ),
    Entry("favourite", "Favourite", "Star the selected resident, or take the star off", "V", _star),
    Entry(
        "back", "Back", "Back to whoever was inspected before", "Backspace", lambda ui: ui.inspector.go_back()
    ),
    Entry("move_in", "Create a household", "Move residents of your own to town", "", _opens(Household)),
)
SOCIETY = (
    Entry(
        "stories",
        "Stories",
        "The town's stories: who is in them, what has happened, and what is still open",
        "H",
        lambda ui: ui.panels.stories.toggle(),
        lambda ui: ui.panels.stories.is_open,
    ),
    Entry(
        "town",
        "Town",
        "The town's figures, firms, government, culture and chronicle",
        "T",
        _opens(TownDialog),
    ),
    Entry("newspaper", "Newspaper", "The evening paper, written from what happened", "J", _opens(Newspaper)),
    Entry(
        "feed",
        "Feed",
        "What has happened; a line leads to its place, and its time to the past",
        "L",
        lambda ui: ui.panels.feed.toggle(),
        lambda ui: ui.panels.feed.is_open,
    ),
    Entry(
        "charts",
        "Live charts",
        "Charts of the last day, while the town runs",
        "G",
        lambda ui: ui.panels.charts.toggle(),
        lambda ui: ui.panels.charts.is_open,
    ),
    Entry(
        "overlays",
        "Next overlay",
        "Colour the map by the next question, or by none",
        "O",
        lambda ui: ui.scene.overlays.cycle(),
        lambda ui: ui.scene.overlays.current is not None,
    ),
    *(_overlay(number, overlay) for number, overlay in enumerate(OVERLAYS, FIRST_OVERLAY_KEY)),
)
VIEW = (
    _switch("sound", "Sound", "Mute the town, or hear it again", "U", "sound"),
    Entry(
        "roofs",
        "Roofs",
        "Roofs: lifted where people are, off, or on",
        "R",
        lambda ui: ui.play.cycle_roofs(),
        lambda ui: ui.play.roofs != "auto",
    ),
)
RESEARCH = (
    Entry(
        "experiment", "Experiment", "Run an experiment on copies of this world", "Ctrl+E", _opens(Experiment)
    ),
    Entry(
        "survey", "Survey", "Put a question to the residents, or to a people file", "Ctrl+U", _opens(Survey)
    ),
    Entry("export", "Export", "Write out chronicles, tables, results or labels", "X", _opens(Export)),
    Entry(
        "this_world",
        "This world",
        "Verify or audit it; change its constants, prompts and kinds of event",
        "I",
        _opens(ThisWorld),
    ),
    Entry("script", "Scenario's script", "Name the Python file of this world's scenario", "", give_script),
)
GROUPS = {
    "Game": GAME,
    "Act": ACT,
    "Time": TIME,
    "People": PEOPLE,
    "Society": SOCIETY,
    "View": VIEW,
    "Research": RESEARCH,
}
ENTRIES = {entry.name: entry for group in GROUPS.values() for entry in group}

"""The commands about residents, and about the world's files and rules."""

from functools import partial

from citysim_app.engine.favourites import toggle_favourite
from citysim_app.errors import CitySimError
from citysim_app.ui.dialogs.experiment_dialog import Experiment
from citysim_app.ui.dialogs.residents.household_dialog import Household
from citysim_app.ui.dialogs.residents.residents_dialog import Residents
from citysim_app.ui.dialogs.residents.search_dialog import Search
from citysim_app.ui.dialogs.worlds.exporting import Export
from citysim_app.ui.dialogs.worlds.scenario_files import give_script
from citysim_app.ui.dialogs.worlds.world_dialog import ThisWorld
from citysim_app.ui.host.interface import Entry, Interface, showing


def _select_next(interface: Interface) -> None:
    living, selected = interface.play.world.living, interface.play.selected
    if len(living):
        interface.visit(
            int(living[0 if selected is None else living.searchsorted(selected, "right") % len(living)])
        )


def _star(interface: Interface) -> None:
    play = interface.play
    if play.selected is None:
        raise CitySimError("Nobody is selected. Click a resident first.")
    play.change(partial(toggle_favourite, play.city, play.selected))


ENTRIES = (
    Entry(
        "residents",
        "Residents",
        "Those worth watching now, and your favourites",
        "P",
        "People",
        showing(Residents),
    ),
    Entry(
        "search",
        "Search",
        "Find residents by name, trait, job or what they know",
        "Ctrl+F",
        "People",
        showing(Search),
    ),
    Entry("next_resident", "Next resident", "Look at the next resident", "Tab", "People", _select_next),
    Entry(
        "follow",
        "Follow",
        "Keep the selected resident in view",
        "F",
        "People",
        lambda interface: interface.play.toggle_follow(),
        lambda interface: interface.play.following,
    ),
    Entry(
        "experiment",
        "Experiment",
        "Run an experiment on copies of this world",
        "Ctrl+E",
        "Act",
        lambda interface: interface.open_dialog(Experiment),
    ),
    Entry("favourite", "Favourite", "Star the selected resident, or take the star off", "V", "People", _star),
    Entry(
        "back",
        "Back",
        "Back to whoever was inspected before",
        "Backspace",
        "People",
        lambda interface: interface.inspector.go_back(),
    ),
    Entry(
        "move_in",
        "Create a household",
        "Move residents of your own to town",
        "",
        "People",
        showing(Household),
    ),
    Entry(
        "export", "Export", "Write out chronicles, tables, results or labels", "X", "Game", showing(Export)
    ),
    Entry(
        "this_world",
        "This world",
        "Verify or audit it; change its constants, prompts and kinds of event",
        "I",
        "Game",
        showing(ThisWorld),
    ),
    Entry(
        "script",
        "Scenario's script",
        "Name the Python file of this world's scenario",
        "",
        "Game",
        give_script,
    ),
)

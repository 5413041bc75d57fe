"""The commands about residents."""

from functools import partial

from citysim_app.ui.desk import Desk, Entry
from citysim_app.ui.experiment_dialog import Experiment
from citysim_app.ui.search_dialog import Search


def _select_next(desk: Desk) -> None:
    living, selected = desk.play.world.living, desk.play.selected
    if len(living):
        desk.visit(
            int(living[0 if selected is None else living.searchsorted(selected, "right") % len(living)])
        )


ENTRIES = (
    Entry(
        "search",
        "Search",
        "Find residents by name, trait, job or what they know",
        "Ctrl+F",
        "People",
        lambda desk: desk.open_dialog(partial(Search, visit=desk.visit)),
    ),
    Entry("next_resident", "Next resident", "Look at the next resident", "Tab", "People", _select_next),
    Entry(
        "follow",
        "Follow",
        "Keep the selected resident in view",
        "F",
        "People",
        lambda desk: desk.play.toggle_follow(),
        lambda desk: desk.play.following,
    ),
    Entry(
        "experiment",
        "Experiment",
        "Run an experiment on copies of this world",
        "Ctrl+E",
        "People",
        lambda desk: desk.open_dialog(Experiment),
    ),
)

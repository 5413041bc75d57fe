"""The commands that show the town as a whole."""

from functools import partial

from citysim_app.ui.desk import Entry
from citysim_app.ui.town_dialog import TownDialog

ENTRIES = (
    Entry(
        "town",
        "Town",
        "The town's figures, firms, government, culture and chronicle",
        "T",
        "Society",
        lambda desk: desk.open_dialog(partial(TownDialog, visit=desk.visit, visit_place=desk.visit_place)),
    ),
)

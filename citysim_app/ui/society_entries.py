"""The commands that show the town as a whole."""

from functools import partial

from citysim_app.ui.desk import Desk, Entry
from citysim_app.ui.dialogs.newspaper_dialog import Newspaper
from citysim_app.ui.dialogs.town.town_dialog import TownDialog
from citysim_app.ui.town.overlays import OVERLAYS, Overlay

FIRST_OVERLAY_KEY = 2


def _overlay(number: int, overlay: Overlay) -> Entry:
    return Entry(
        f"overlay_{overlay.name}",
        overlay.label,
        overlay.tip,
        f"F{number}",
        "Society",
        lambda desk: desk.scene.overlays.toggle(overlay),
        lambda desk: desk.scene.overlays.current is overlay,
    )


def _switch(setting: str, desk: Desk) -> None:
    desk.play.change_settings(**{setting: not getattr(desk.play.settings, setting)})


ENTRIES = (
    Entry(
        "town",
        "Town",
        "The town's figures, firms, government, culture and chronicle",
        "T",
        "Society",
        lambda desk: desk.open_dialog(partial(TownDialog, visit=desk.visit, visit_place=desk.visit_place)),
    ),
    Entry(
        "newspaper",
        "Newspaper",
        "The evening paper, written from what happened",
        "J",
        "Society",
        lambda desk: desk.open_dialog(partial(Newspaper, desk=desk)),
    ),
    Entry(
        "feed",
        "Feed",
        "What has happened; a line leads to its place, and its time to the past",
        "L",
        "Society",
        lambda desk: desk.panels.feed.toggle(),
        lambda desk: desk.panels.feed.is_open,
    ),
    Entry(
        "charts",
        "Live charts",
        "Charts of the last day, while the town runs",
        "G",
        "Society",
        lambda desk: desk.panels.charts.toggle(),
        lambda desk: desk.panels.charts.is_open,
    ),
    Entry(
        "overlays",
        "Next overlay",
        "Colour the map by the next question, or by none",
        "O",
        "Society",
        lambda desk: desk.scene.overlays.cycle(),
        lambda desk: desk.scene.overlays.current is not None,
    ),
    *(_overlay(number, overlay) for number, overlay in enumerate(OVERLAYS, FIRST_OVERLAY_KEY)),
    Entry(
        "drama",
        "Pause on drama",
        "Stop the clock and go there when something big happens",
        "",
        "Time",
        partial(_switch, "pause_on_drama"),
        lambda desk: desk.play.settings.pause_on_drama,
    ),
    Entry(
        "sound",
        "Sound",
        "Mute the town, or hear it again",
        "U",
        "View",
        partial(_switch, "sound"),
        lambda desk: desk.play.settings.sound,
    ),
)

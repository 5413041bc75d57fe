"""The commands that show the town as a whole."""

from functools import partial

from citysim_app.ui.dialogs.newspaper_dialog import Newspaper
from citysim_app.ui.dialogs.town.town_dialog import TownDialog
from citysim_app.ui.host.interface import Entry, Interface, showing
from citysim_app.ui.town.overlays import OVERLAYS, Overlay

FIRST_OVERLAY_KEY = 2


def _overlay(number: int, overlay: Overlay) -> Entry:
    return Entry(
        f"overlay_{overlay.name}",
        overlay.label,
        overlay.tip,
        f"F{number}",
        "Society",
        lambda interface: interface.scene.overlays.toggle(overlay),
        lambda interface: interface.scene.overlays.current is overlay,
    )


def _switch(setting: str, interface: Interface) -> None:
    interface.play.change_settings(**{setting: not getattr(interface.play.settings, setting)})


ENTRIES = (
    Entry(
        "town",
        "Town",
        "The town's figures, firms, government, culture and chronicle",
        "T",
        "Society",
        showing(TownDialog),
    ),
    Entry(
        "newspaper",
        "Newspaper",
        "The evening paper, written from what happened",
        "J",
        "Society",
        showing(Newspaper),
    ),
    Entry(
        "feed",
        "Feed",
        "What has happened; a line leads to its place, and its time to the past",
        "L",
        "Society",
        lambda interface: interface.panels.feed.toggle(),
        lambda interface: interface.panels.feed.is_open,
    ),
    Entry(
        "charts",
        "Live charts",
        "Charts of the last day, while the town runs",
        "G",
        "Society",
        lambda interface: interface.panels.charts.toggle(),
        lambda interface: interface.panels.charts.is_open,
    ),
    Entry(
        "overlays",
        "Next overlay",
        "Colour the map by the next question, or by none",
        "O",
        "Society",
        lambda interface: interface.scene.overlays.cycle(),
        lambda interface: interface.scene.overlays.current is not None,
    ),
    *(_overlay(number, overlay) for number, overlay in enumerate(OVERLAYS, FIRST_OVERLAY_KEY)),
    Entry(
        "drama",
        "Pause on drama",
        "Stop the clock and go there when something big happens",
        "",
        "Time",
        partial(_switch, "pause_on_drama"),
        lambda interface: interface.play.settings.pause_on_drama,
    ),
    Entry(
        "sound",
        "Sound",
        "Mute the town, or hear it again",
        "U",
        "View",
        partial(_switch, "sound"),
        lambda interface: interface.play.settings.sound,
    ),
)

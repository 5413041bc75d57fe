"""What panels may ask of the window, and the form of the commands that the player can give it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from citysim_app.ui.drawing.canvas import Action
from citysim_app.ui.playing.newspaper_writer import NewspaperWriter
from citysim_app.ui.playing.play import Play
from citysim_app.ui.town.scene import Scene

# Makes a dialog, given the way to close it.
Maker = Callable[["Interface", Action], Any]


class Switch(Protocol):
    is_open: bool

    def toggle(self) -> None: ...


class Panels(Protocol):
    @property
    def feed(self) -> Switch: ...

    @property
    def stories(self) -> Switch: ...

    @property
    def charts(self) -> Switch: ...

    @property
    def newspaper(self) -> NewspaperWriter: ...


class Inspector(Protocol):
    def go_back(self) -> None: ...

    def show_memory(self, memory: int) -> None: ...


class Interface(Protocol):
    """`scene`, `panels` and `inspector` are made anew when another world is opened."""

    play: Play
    scene: Scene
    entries: Mapping[str, "Entry"]
    groups: Mapping[str, Sequence["Entry"]]

    @property
    def panels(self) -> Panels: ...

    @property
    def inspector(self) -> Inspector: ...

    def begin_tour(self) -> None: ...

    @property
    def bindings(self) -> dict[str, str]:
        """The key that each entry has now."""

    def open_dialog(self, make: Maker) -> None:
        """In place of any that is open."""

    def open_over(self, make: Maker) -> None: ...

    def close_dialogs(self) -> None: ...

    def photograph(self) -> None:
        """Keep the view as this world's thumbnail."""

    def visit(self, resident: int) -> None:
        """Select them, and bring them into view."""

    def visit_place(self, place: int) -> None: ...

    def jump_to_tick(self, tick: int) -> None:
        """Show that moment, and offer to rewind to it. Until the player agrees, nothing changes."""

    def show_arc(self, arc: int) -> None:
        """Open the Stories panel at that arc, in place of any dialog."""

    def show_beat(self, beat: int) -> None:
        """Show its moment as `jump_to_tick` does, with the camera on it and its arc in the Stories panel."""

    def run(self, entry: str) -> None:
        """Do the entry of that name."""

    def tip(self, entry: str) -> str:
        """The entry's tip, with the key that it has now."""


@dataclass(frozen=True)
class Entry:
    """One command: a line in the menu and on the shortcuts sheet, and a key that can be changed."""

    name: str  # its key in the settings file
    label: str
    tip: str
    key: str  # as in "N", "Ctrl+F", "Shift+Tab", "F1"; empty for none
    action: Callable[[Interface], object]
    is_on: Callable[[Interface], bool] | None = None  # for a switch

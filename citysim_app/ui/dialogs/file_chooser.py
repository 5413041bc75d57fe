"""Chooses a file to read, a file to write or a folder, without leaving the window."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
import psutil

from citysim_app import outputs, paths
from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import readable, width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Confirm, Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField

ROW, PLACES_WIDTH = 26, 150
MOST_LISTED, LONGEST_PATH = 2000, 1000
# One that writes is also given `force`.
Taker = Callable[..., object]


def _places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Your worlds": paths.worlds_folder(),
        "Built-in maps": paths.DEFAULT_MAP.parent,
        "Where you started": Path(),
    }
    if os.name == "nt":
        places |= {drive.mountpoint: Path(drive.mountpoint) for drive in psutil.disk_partitions()}
    return {name: folder.resolve() for name, folder in places.items() if os.access(folder, os.R_OK)}


def _is_file(item: os.DirEntry[str]) -> bool:
    try:
        return not item.is_dir()
    except OSError:  # a link that leads in a circle, or somewhere forbidden
        return True


def choose_file(
    interface: Interface, title: str, suffixes: tuple[str, ...], then: Taker, **mode: Any
) -> None:
    """A file to read; with `save_as`, one to write; with `folder`, a folder to write in."""
    interface.open_over(partial(FileChooser, title=title, suffixes=suffixes, then=then, **mode))


def write_or_ask(interface: Interface, write: Taker) -> None:
    """Calls `write` without `force` and, if a file of the player's is in the way and may go, with it."""
    try:
        write(force=False)
    except outputs.NotOursError as error:
        ask = partial(Confirm, title="Replace it?", text=error.problem, verbs=("Replace", "Keep it"))
        interface.open_over(partial(ask, then=partial(write, force=True)))


class FileChooser(Dialog):
    """If `then` refuses the path, the dialog stays open."""

    size = 760, 520

    def __init__(
        self,
        interface: Interface,
        close: Action,
        *,
        title: str,
        suffixes: tuple[str, ...],
        then: Taker,
        save_as: str = "",
        folder: bool = False,
    ) -> None:
        super().__init__(interface, close)
        self.title, self._suffixes, self._then = title, suffixes, then
        self._saving, self._wants_folder = bool(save_as), folder
        hint = "A new folder's name, or nothing for this one" if folder else "Or type or paste a path"
        self.field = self._typed = TextField("path", hint, self._accept, save_as, LONGEST_PATH)
        self._places = _places()
        self._folder, self._listed = Path.home(), list[tuple[bool, str]]()
        last = self._play.settings.last_folder
        with self._play.telling_errors():
            self._enter(Path(last) if last and os.access(last, os.R_OK) else Path.home())

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                listed = [(_is_file(item), item.name) for item in found if not item.name.startswith(".")]
        except OSError as error:
            raise CitySimError(f"Cannot open {folder}: {error.strerror}. Choose another folder.") from error
        wanted = [item for item in listed if not item[0] or item[1].lower().endswith(self._suffixes)]
        self._folder = folder.resolve()
        self._listed = sorted(wanted, key=lambda item: (item[0], item[1].casefold()))
        self._scroller.to_top()

    def _click(self, is_file: bool, name: str) -> None:
        if not is_file:
            self._enter(self._folder / name)
        elif self._saving:
            self._typed.set(name)
        else:
            self._choose(self._folder / name)

    def _accept(self) -> None:
        # Windows puts quotes round a path that it copies.
        typed = self._typed.text.strip().strip('"')
        try:
            path = self._folder / Path(typed).expanduser()
            is_folder = path.is_dir()
            if self._saving and not is_folder and not path.name.lower().endswith(self._suffixes or ""):
                path = path.with_name(path.name + self._suffixes[0])
            exists = path.exists()
        except (OSError, RuntimeError, ValueError) as error:
            raise CitySimError(f"{typed[:80]!r} cannot be a path. Choose from the list.") from error
        if self._wants_folder:
            write_or_ask(self._interface, partial(self._choose, path))
        elif not typed:
            raise CitySimError("Type a name for the file." if self._saving else "Click a file in the list.")
        elif is_folder:
            self._enter(path)
            self._typed.clear()
        elif self._saving:
            write_or_ask(self._interface, partial(self._choose, path))
        elif exists:
            self._choose(path)
        else:
            raise CitySimError(f"There is no file {path}. Check the name, or choose from the list.")

    def _choose(self, path: Path, **leave: bool) -> None:
        self._then_close(partial(self._then, path, **leave))
        self._play.remember(last_folder=str(path.parent))

    def _content(self, canvas: Canvas, area: Box) -> None:
        for number, (name, folder) in enumerate(self._places.items()):
            box = Box(area.x, area.y + number * (ROW + 4), PLACES_WIDTH, ROW + 2)
            enter = partial(self._enter, folder)
            canvas.choice(name, box, enter, folder == self._folder, readable(str(folder)))
        left = area.x + PLACES_WIDTH + 14
        up = partial(self._enter, self._folder.parent)
        x = canvas.button("Up", left, area.y, up, tip="The folder that holds this one")
        where = readable(str(self._folder))
        while width_of(where, theme.LIST) > area.right - x - 6:
            where = "…" + where[4:]
        canvas.text(where, x + 6, area.y + 7, theme.LIST, theme.MUTED)
        listing = Box(left, area.y + 38, area.right - left, area.height - 80)
        canvas.rounded(listing, theme.BACKDROP)
        self._scroller.draw(canvas, listing.shrunk(8), self._write, (self._folder, len(self._listed)))
        verb = "Use this folder" if self._wants_folder else "Save" if self._saving else "Open"
        x, y = area.right - button_width(verb), area.bottom - 30
        self._typed.draw(canvas, left, y, x - left - 6)
        canvas.button(verb, x, y, self._accept, primary=True)
        canvas.note("  ".join(self._suffixes), area.x + 10, y + 8, PLACES_WIDTH)

    def _write(self, page: Page) -> None:
        def paint(is_file: bool, name: str, canvas: Canvas, x: float, y: float) -> None:
            canvas.icon("sheet" if is_file else "load", x + 6, y + 5)
            canvas.text(readable(name), x + 30, y + 4, width=page.width - 36)

        for is_file, name in self._listed[:MOST_LISTED]:
            with page.clicking(name, partial(self._click, is_file, name), ""):
                page.add(ROW, partial(paint, is_file, name))
        if len(self._listed) > MOST_LISTED:
            page.note(f"And {len(self._listed) - MOST_LISTED:,} more. Type the name below.")
        elif self._suffixes and not self._saving and not any(is_file for is_file, _ in self._listed):
            page.gap()
            page.note(f"There is no {' or '.join(self._suffixes)} file in this folder.", indent=6)

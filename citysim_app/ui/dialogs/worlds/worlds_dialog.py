"""The player's worlds and the example ones, as cards with pictures."""

import time
from functools import partial
from pathlib import Path

from citysim_app import paths
from citysim_app.engine import library
from citysim_app.engine.library import Listing
from citysim_app.errors import CitySimError
from citysim_app.scenarios import Scenario
from citysim_app.ui.dialogs.file_chooser import choose_file
from citysim_app.ui.dialogs.worlds import thumbnails
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import wrapped
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import AskName, Confirm, Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.playing import world_keeping
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.words import duration, sentence

COLUMNS, GAP, CARD_HEIGHT = 4, 12, 210
EXAMPLE_COLUMNS, STUDY_HEIGHT, PLAYED_HEIGHT = 3, 100, 124
ABOUT_EXAMPLES = (
    "Already lived in, with a model. Read its memories and its chronicle, or rewind and change it."
)


def _picture(canvas: Canvas, listing: Listing, box: Box, taken: float = 0) -> None:
    size = round(box.width * canvas.scale), round(box.height * canvas.scale)
    canvas.image(box, (listing, size, taken), partial(thumbnails.picture_of, listing, size))


def _card(canvas: Canvas, name: str, box: Box, action: Action, tip: str = "") -> None:
    canvas.rounded(box, theme.ACCENT if box.contains(*canvas.mouse) else theme.RULE)
    canvas.rounded(box.shrunk(1), theme.BACKDROP)
    canvas.clickable(name, box, action, tip)


def _when(listing: Listing) -> str:
    minutes = int(time.time() - listing.saved) // 60
    return "" if not listing.saved else f"Saved {duration(minutes)} ago" if minutes > 0 else "Saved just now"


class Worlds(Dialog):
    title = "Your worlds"

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        with self._play.telling_errors():
            self._play.city.flush()
        interface.photograph()
        self._opened_at = time.time()
        self._read()

    def _read(self) -> None:
        """The open one comes first, wherever its file is."""
        others = [item for item in library.listings() if not world_keeping.is_open(self._play, item.path)]
        self._listings = [library.listing(self._play.city.path), *others]
        self.size = 960, 122 + (CARD_HEIGHT + GAP) * (1 if len(self._listings) <= COLUMNS else 2)

    def _load(self, path: Path) -> None:
        world_keeping.load(self._play, path, self._interface.close_dialogs)

    def _rename(self, path: Path, name: str) -> None:
        world_keeping.rename(self._play, path, name)
        self._read()

    def _copy(self, path: Path, name: str) -> None:
        world_keeping.copy(self._play, path, name)
        self._read()

    def _delete(self, path: Path) -> None:
        library.delete(path)
        self._play.tell(f"Deleted {path.stem}.")
        self._read()

    def _content(self, canvas: Canvas, area: Box) -> None:
        interface, y = self._interface, area.bottom - 30
        self._scroller.draw(canvas, area._replace(height=area.height - 40), self._write, self._listings)
        x = self._entry_button(canvas, "New world", "new", area.x, y, primary=True)
        x = self._entry_button(canvas, "Example worlds", "examples", x + 4, y)
        choose = partial(choose_file, interface, "Open a world", (".city",), self._load)
        canvas.button("Open a file…", x + 4, y, choose, tip="A world from another folder; playing changes it")

    def _write(self, page: Page) -> None:
        step = (page.width + GAP) // COLUMNS
        cards = (partial(self._world, one, n == 0, step - GAP) for n, one in enumerate(self._listings))
        page.grid(CARD_HEIGHT + GAP, COLUMNS, step, cards)

    def _world(
        self, listing: Listing, is_open: bool, width: float, canvas: Canvas, x: float, y: float
    ) -> None:
        path, name, room = listing.path, listing.path.stem, width - 20
        _card(canvas, name, Box(x, y, width, CARD_HEIGHT), partial(self._load, path))
        _picture(canvas, listing, Box(x + 3, y + 3, width - 6, 108), self._opened_at)
        canvas.text(name, x + 10, y + 116, theme.STRONG, theme.ACCENT if is_open else theme.TEXT, room)
        canvas.text(listing.summary, x + 10, y + 135, theme.SMALL, width=room)
        canvas.note("Open now" if is_open else _when(listing), x + 10, y + 151)
        lost = f"{name} will be gone for good, with all its branches and save states."
        rename = partial(AskName, name=name, then=partial(self._rename, path))
        copy = partial(AskName, name=f"{name[:55]} copy", then=partial(self._copy, path))
        delete = partial(Confirm, text=lost, verbs=("Delete it", "Keep it"), then=partial(self._delete, path))
        left, over = x + 8, self._interface.open_over
        for verb, tip, make in (
            ("Rename", "Give it another name", rename),
            ("Copy", "Make a copy, with all its branches", copy),
            ("Delete", "Open another world first" if is_open else "Delete its file", delete),
        ):
            ask = partial(over, partial(make, title=f"{verb} {name}"))
            enabled = not (is_open and verb == "Delete")
            left = canvas.button(f"{verb} {name}", left, y + 172, ask, label=verb, tip=tip, enabled=enabled)


class Examples(Dialog):
    title = "Example worlds"
    size = 960, 566

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        interface.photograph()
        self._played = library.listings(paths.EXAMPLE_WORLDS)
        self._studies = [Scenario.load(name) for name in Scenario.built_in()]

    def _open_a_copy(self, path: Path, name: str) -> None:
        copy = library.copy(path, library.unused_path(name))
        try:
            world_keeping.load(self._play, copy, self._interface.close_dialogs)
        except CitySimError:
            library.delete(copy)
            raise

    def _begin(self, scenario: Scenario) -> None:
        world_keeping.new_town(self._play, scenario)
        self._interface.close_dialogs()

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._scroller.draw(canvas, area._replace(height=area.height + GAP), self._write)

    def _write(self, page: Page) -> None:
        for listing in self._played:
            page.add(PLAYED_HEIGHT + 4, partial(self._played_world, listing, page.width))
        page.heading("Studies, each in a new world")
        page.gap(4)
        step = (page.width + GAP) // EXAMPLE_COLUMNS
        cards = (partial(self._study, scenario, step - GAP) for scenario in self._studies)
        page.grid(STUDY_HEIGHT + GAP, EXAMPLE_COLUMNS, step, cards)

    def _played_world(self, listing: Listing, width: float, canvas: Canvas, x: float, y: float) -> None:
        name, left = sentence(listing.path.stem.replace("-", " ")), x + 256
        open_it = partial(self._open_a_copy, listing.path, name)
        _card(canvas, name, Box(x, y, width, PLAYED_HEIGHT), open_it)
        _picture(canvas, listing, Box(x + 3, y + 3, 236, PLAYED_HEIGHT - 6))
        canvas.text(name, left, y + 14, theme.TITLE)
        canvas.note(listing.summary, left, y + 42)
        canvas.paragraph(ABOUT_EXAMPLES, left, y + 66, width - 420, theme.LIST)
        label, tip = "Open a copy", "The example itself stays as it is"
        canvas.button(label, x + width - button_width(label) - 16, y + 47, open_it, tip=tip, primary=True)

    def _study(self, scenario: Scenario, width: float, canvas: Canvas, x: float, y: float) -> None:
        lines = wrapped(scenario.description, theme.SMALL, width - 24)
        tip = scenario.description if len(lines) > 3 else ""
        _card(canvas, scenario.title, Box(x, y, width, STUDY_HEIGHT), partial(self._begin, scenario), tip)
        canvas.text(scenario.title, x + 12, y + 7, theme.STRONG, width=width - 24)
        people = [f"{scenario.residents:,} residents"] if scenario.residents else []
        extent = ", ".join([*people, duration(scenario.minutes)])
        canvas.text(extent, x + 12, y + 26, theme.SMALL, theme.ACCENT)
        for number, line in enumerate([*lines[:2], " ".join(lines[2:])]):
            canvas.note(line, x + 12, y + 45 + number * 16, width - 24)

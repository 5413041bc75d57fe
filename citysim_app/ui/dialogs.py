"""What dialogs share, and those for worlds, branches and help. Opening one stops the clock."""

from collections.abc import Callable
from functools import partial

from citysim_app.engine import library
from citysim_app.ui import theme
from citysim_app.ui.canvas import Action, Canvas
from citysim_app.ui.page import Page, Scroller
from citysim_app.ui.play import Play
from citysim_app.ui.text_field import TextField
from citysim_app.ui.theme import Box

LONGEST_NAME = 60
HELP_ROW = 27
CONTROLS = (
    ("Click", "Inspect a resident or a place"),
    ("N", "Tell any news, and see the stories going round"),
    ("T", "Town: figures, firms, government, culture, chronicle"),
    ("E", "Start or schedule an event"),
    ("C", "Build, pave or demolish"),
    ("Ask, Whisper, Edit", "In the inspector: interview or change a resident"),
    ("Ctrl+F", "Search by name, trait, job or what they know"),
    ("M", "Minds: the model, instinct, memory and talk"),
    ("Drag, arrows, W A S D", "Move around"),
    ("Wheel, + and -", "Zoom"),
    ("Space", "Pause, or go on"),
    ("1 to 6", "Speed"),
    ("Tab", "The next resident"),
    ("F", "Follow the selected resident"),
    ("R", "Roofs: lifted where people are, off, on"),
    ("Drag the timeline", "Rewind; the old future stays as a branch"),
    ("B", "Branches and save states: name, compare, switch"),
    ("K", "Correct: findings, review and tuning"),
    ("Ctrl+S, Ctrl+O", "Save; load, copy or start a world"),
    ("Esc, right click", "Put down the tool, or close what is open"),
)
Row = tuple[str, str, Action]


class Dialog:
    title = ""
    size = 560, 450
    field: TextField | None = None  # has the keyboard at first

    def __init__(self, play: Play, close: Action) -> None:
        self._play, self._close = play, close
        self._scroller = Scroller()

    def draw(self, canvas: Canvas) -> None:
        whole = Box(0, 0, canvas.width, canvas.height)
        canvas.fill(whole, theme.VEIL)
        canvas.clickable("outside the dialog", whole, self._close)
        width, height = self.size
        box = Box((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.rounded(box, theme.PANEL)
        canvas.clickable("dialog", box)
        canvas.text(self.title, box.x + 20, box.y + 16, theme.TITLE, width=width - 110)
        canvas.button("Close", box.right - 74, box.y + 14, self._close)
        self._content(canvas, Box(box.x + 20, box.y + 58, width - 40, height - 78))

    def _content(self, canvas: Canvas, area: Box) -> None:
        raise NotImplementedError

    def scroll(self, notches: int) -> None:
        self._scroller.scroll(notches)

    def key(self, symbol: int, with_control: bool) -> None:
        """A key that is pressed while no text field has the keyboard."""

    def back(self) -> bool:
        """Whether Esc has undone something within the dialog, which then stays open."""
        return False

    def _then_close(self, action: Action) -> None:
        action()
        self._close()

    def _rows(self, canvas: Canvas, area: Box, rows: list[Row], current: str) -> None:
        def write(page: Page) -> None:
            for name, detail, action in rows:
                page.card(name, detail, partial(self._then_close, action), marked=name == current)

        self._scroller.draw(canvas, area, write)


Maker = Callable[[Play, Action], Dialog]
Opener = Callable[[Maker], None]


class Worlds(Dialog):
    title = "Worlds"

    def __init__(self, play: Play, close: Action) -> None:
        super().__init__(play, close)
        with play.telling_errors():
            play.city.flush()
        self._listings = library.listings()
        self.field = self._name = TextField(
            "copy name", "Type a name for a copy of this world", self._save_copy, longest=LONGEST_NAME
        )

    def _save_copy(self) -> None:
        self._play.save_copy(self._name.text or library.unused_path("Copy").stem)
        self._close()

    def _content(self, canvas: Canvas, area: Box) -> None:
        play = self._play
        rows: list[Row] = [
            (item.path.stem, item.summary, partial(play.load, item.path)) for item in self._listings
        ]
        self._rows(canvas, area._replace(height=area.height - 46), rows, play.city.path.stem)
        y = area.bottom - 30
        self._name.draw(canvas, area.x, y, 316)
        x = canvas.button("Save a copy", area.x + 322, y, self._save_copy)
        canvas.button("New town", x + 12, y, partial(self._then_close, play.new_town))


class Help(Dialog):
    title = "Controls"
    size = 580, 70 + HELP_ROW * len(CONTROLS)

    def _content(self, canvas: Canvas, area: Box) -> None:
        for number, (keys, effect) in enumerate(CONTROLS):
            canvas.text(keys, area.x, area.y + number * HELP_ROW, theme.STRONG, theme.ACCENT)
            canvas.text(effect, area.x + 190, area.y + number * HELP_ROW)

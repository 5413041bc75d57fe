"""The dialogs: worlds, branches and help. The clock stands still while one is open."""

from collections.abc import Callable
from functools import partial

from citysim_app.engine import library
from citysim_app.ui import theme
from citysim_app.ui.canvas import Action, Canvas
from citysim_app.ui.play import Play
from citysim_app.ui.theme import Box
from citysim_app.world import clock

WIDTH, HEIGHT, ROW = 560, 450, 44
LONGEST_NAME = 60
CONTROLS = (
    ("Click", "Inspect a resident or a place"),
    ("Drag, arrows, W A S D", "Move around"),
    ("Wheel, + and -", "Zoom"),
    ("Space", "Pause, or go on"),
    ("1 to 6", "Speed"),
    ("Tab", "The next resident"),
    ("F", "Follow the selected resident"),
    ("R", "Roofs: lifted where people are, off, on"),
    ("Drag the timeline", "Rewind; the old future stays as a branch"),
    ("B", "Branches"),
    ("Ctrl+S, Ctrl+O", "Save; load, copy or start a world"),
    ("Esc, right click", "Put down the tool, or close what is open"),
)
Row = tuple[str, str, Action]


class Dialog:
    title = ""

    def __init__(self, play: Play, close: Callable[[], None]) -> None:
        self._play, self._close = play, close
        self._first_row = 0

    def draw(self, canvas: Canvas) -> None:
        whole = Box(0, 0, canvas.width, canvas.height)
        canvas.fill(whole, theme.VEIL)
        canvas.clickable("outside the dialog", whole, self._close)
        box = Box((canvas.width - WIDTH) // 2, (canvas.height - HEIGHT) // 2, WIDTH, HEIGHT)
        canvas.rounded(box, theme.PANEL)
        canvas.clickable("dialog", box)
        canvas.text(self.title, box.x + 20, box.y + 16, theme.TITLE)
        canvas.button("Close", box.right - 74, box.y + 14, self._close)
        self._content(canvas, Box(box.x + 20, box.y + 58, WIDTH - 40, HEIGHT - 78))

    def _content(self, canvas: Canvas, area: Box) -> None:
        raise NotImplementedError

    def scroll(self, rows: int) -> None:
        self._first_row = max(self._first_row + rows, 0)

    def type(self, text: str) -> None:
        """Text typed or pasted; a backspace is "\\b" and Enter is "\\r"."""

    def _then_close(self, action: Action) -> None:
        action()
        self._close()

    def _rows(self, canvas: Canvas, area: Box, rows: list[Row], current: str) -> None:
        fit = int(area.height // ROW)
        self._first_row = first = min(self._first_row, max(len(rows) - fit, 0))
        for number, (name, detail, action) in enumerate(rows[first : first + fit]):
            box = Box(area.x, area.y + number * ROW, area.width, ROW - 4)
            canvas.rounded(box, theme.HOVERED if box.contains(*canvas.mouse) else theme.RAISED)
            canvas.text(
                name,
                box.x + 12,
                box.y + 3,
                theme.STRONG,
                theme.ACCENT if name == current else theme.TEXT,
                box.width - 24,
            )
            canvas.text(detail, box.x + 12, box.y + 21, theme.SMALL, theme.MUTED, box.width - 24)
            canvas.clickable(name, box, partial(self._then_close, action))
        if len(rows) > fit:
            canvas.fill(
                Box(
                    area.right + 6, area.y + area.height * first / len(rows), 3, area.height * fit / len(rows)
                ),
                theme.HOVERED,
            )


class Worlds(Dialog):
    title = "Worlds"

    def __init__(self, play: Play, close: Callable[[], None]) -> None:
        super().__init__(play, close)
        with play.telling_errors():
            play.city.flush()
        self._listings = library.listings()
        self._name = ""

    def type(self, text: str) -> None:
        if text == "\r":
            self._save_copy()
        elif text == "\b":
            self._name = self._name[:-1]
        else:
            self._name = (self._name + "".join(filter(str.isprintable, text)))[:LONGEST_NAME]

    def _save_copy(self) -> None:
        self._play.save_copy(self._name or library.unused_path("Copy").stem)
        self._close()

    def _content(self, canvas: Canvas, area: Box) -> None:
        play = self._play
        rows: list[Row] = [
            (item.path.stem, item.summary, partial(play.load, item.path)) for item in self._listings
        ]
        self._rows(canvas, area._replace(height=area.height - 46), rows, play.city.path.stem)
        field = Box(area.x, area.bottom - 30, 316, 30)
        canvas.rounded(field, theme.BACKDROP)
        end = canvas.text(self._name, field.x + 8, field.y + 6, width=field.width - 18)
        canvas.fill(Box(round(end) + 1, field.y + 7, 1, 16), theme.ACCENT)
        if not self._name:
            canvas.text("Type a name for a copy of this world", field.x + 12, field.y + 6, colour=theme.MUTED)
        x = canvas.button("Save a copy", field.right + 6, field.y, self._save_copy)
        canvas.button("New town", x + 12, field.y, partial(self._then_close, play.new_town))


class Branches(Dialog):
    title = "Branches"

    def __init__(self, play: Play, close: Callable[[], None]) -> None:
        super().__init__(play, close)
        self._branches = play.city.branches

    def _content(self, canvas: Canvas, area: Box) -> None:
        names, rows = {branch.id: branch.name for branch in self._branches}, list[Row]()
        for branch in self._branches:
            fork = (
                "From the start"
                if branch.parent is None
                else f"Left {names[branch.parent]} on {clock.date_text(branch.fork_tick)}"
            )
            rows.append(
                (
                    branch.name,
                    f"{fork}; reached {clock.date_text(branch.head_tick)}",
                    partial(self._play.switch_branch, branch.name),
                )
            )
        self._rows(canvas, area, rows, self._play.city.branch.name)


class Help(Dialog):
    title = "Controls"

    def _content(self, canvas: Canvas, area: Box) -> None:
        for number, (keys, effect) in enumerate(CONTROLS):
            canvas.text(keys, area.x, area.y + number * 30, theme.STRONG, theme.ACCENT)
            canvas.text(effect, area.x + 190, area.y + number * 30)


BY_NAME: dict[str, type[Dialog]] = {"worlds": Worlds, "branches": Branches, "help": Help}

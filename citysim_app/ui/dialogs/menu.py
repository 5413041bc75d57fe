"""Every command, twice over: as a menu to click, and as a sheet of keys that can be changed."""

from collections.abc import Iterator
from functools import partial

from arcade import key

from citysim_app.errors import CitySimError
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host import keys
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Entry, Interface

ROW, HEADING, MENU_COLUMN = 22, 28, 236
COLUMNS = ("Game", "Act", "View"), ("Time", "People"), ("Society", "Research")
FIXED_CONTROLS = (
    ("Inspect someone", "Click"),
    ("Move around", "Drag, arrows, WASD"),
    ("Zoom", "Wheel, + and -"),
    ("Rewind", "Drag the timeline"),
    ("Close, or put down", "Esc, right click"),
    ("Next text field", "Tab"),
    ("Select all text", "Ctrl+A"),
    ("Copy, cut, paste", "Ctrl+C, X, V"),
)
Column = list[tuple[str, list[Entry]]]


def _columns(interface: Interface, but_for: str = "") -> list[Column]:
    listed = {group: [e for e in entries if e.name != but_for] for group, entries in interface.groups.items()}
    return [[(group, listed[group]) for group in groups] for groups in COLUMNS]


def _height(column: Column) -> int:
    return sum(HEADING + ROW * len(entries) for _, entries in column)


def _lay_out(canvas: Canvas, column: Column, x: float, y: float, width: float) -> Iterator[tuple[Entry, Box]]:
    for group, entries in column:
        canvas.text(group.upper(), x + 8, y + 11, theme.HEADING, theme.MUTED)
        y += HEADING
        for entry in entries:
            row = Box(x, y, width, ROW)
            if row.contains(*canvas.mouse):
                canvas.rounded(row, theme.RAISED)
            yield entry, row
            y += ROW


def _keycap(canvas: Canvas, name: str, row: Box, lit: bool = False) -> float:
    """At the right of the row. Returns its left."""
    name = keys.as_printed(name)
    width = max(width_of(name, theme.SMALL) + 12, 22)
    cap = Box(row.right - width - 6, row.y + 2, width, ROW - 4)
    canvas.rounded(cap, theme.ACCENT if lit else theme.BACKDROP)
    left = cap.x + (width - width_of(name, theme.SMALL)) / 2
    canvas.text(name, left, cap.y + 1, theme.SMALL, theme.INK if lit else theme.ACCENT)
    return cap.x


class Menu(Dialog):
    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._columns = _columns(interface, but_for="menu")

    def _run(self, entry: str) -> None:
        self._close()
        if entry != "menu":
            self._interface.run(entry)

    def takes_key(self, symbol: int, modifiers: int) -> bool:
        if entry := keys.entry_for(self._interface.bindings, symbol, modifiers):
            self._play.when_free(partial(self._run, entry))
        return bool(entry)

    def draw(self, canvas: Canvas) -> None:
        canvas.clickable("outside the dialog", canvas.whole, self._close)
        width, height = MENU_COLUMN * len(self._columns) + 8, max(map(_height, self._columns)) + 10
        box = Box(canvas.width - width - 8, theme.TOP_BAR + 4, width, height)
        bindings = self._interface.bindings
        canvas.card("dialog", box)
        for number, column in enumerate(self._columns):
            x = box.x + 8 + number * MENU_COLUMN
            for entry, row in _lay_out(canvas, column, x, box.y, MENU_COLUMN - 8):
                right = _keycap(canvas, bindings[entry.name], row) if bindings[entry.name] else row.right
                on = bool(entry.is_on and entry.is_on(self._interface))
                end = canvas.text(entry.label, x + 8, row.y + 2, theme.BODY, theme.TEXT, right - x - 30)
                if on:
                    canvas.icon("tick", end + 4, row.y + 3, theme.GOOD)
                canvas.clickable(entry.label, row, partial(self._run, entry.name), entry.tip)


class Shortcuts(Dialog):
    title = "Shortcuts"

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._columns = _columns(interface)
        self.size = 1000, max(map(_height, self._columns)) + 108
        self._changing: Entry | None = None

    def back(self) -> bool:
        was_changing, self._changing = self._changing is not None, None
        return was_changing

    def takes_key(self, symbol: int, modifiers: int) -> bool:
        entry = self._changing
        if entry is None or symbol == key.ESCAPE or symbol in keys.MODIFIERS:
            return False
        name = "" if symbol in (key.BACKSPACE, key.DELETE) else keys.name_of(symbol, modifiers)
        if symbol in keys.PAN | keys.ZOOM and not modifiers & (key.MOD_ACCEL | key.MOD_ALT):
            raise CitySimError(f"{keys.as_printed(name)} moves the view. Choose another key.")
        chosen, self._changing = dict(self._play.settings.keys), None
        for other, has in self._interface.bindings.items():
            if name and has == name and other != entry.name:
                chosen.pop(other, None)
                self._play.tell(f"{self._interface.entries[other].label} no longer has that key.")
        self._play.change_settings(keys=chosen | {entry.name: name})
        return True

    def _content(self, canvas: Canvas, area: Box) -> None:
        step, top, bindings = area.width // (len(self._columns) + 1), area.y - 12, self._interface.bindings
        for number, column in enumerate(self._columns):
            for entry, row in _lay_out(canvas, column, area.x - 8 + number * step, top, step - 14):
                lit = entry == self._changing
                name = "Press a key" if lit else bindings[entry.name]
                right = _keycap(canvas, name, row, lit) if name else row.right
                canvas.text(entry.label, row.x + 8, row.y + 2, theme.LIST, width=right - row.x - 12)
                canvas.clickable(entry.label, row, partial(setattr, self, "_changing", entry), entry.tip)
        x = area.x + len(self._columns) * step
        canvas.text("ALWAYS", x, top + 11, theme.HEADING, theme.MUTED)
        for number, (effect, how) in enumerate(FIXED_CONTROLS):
            row = Box(x, top + HEADING + number * ROW, area.right - x + 6, ROW)
            canvas.text(effect, x, row.y + 2, theme.LIST, width=_keycap(canvas, how, row) - x - 4)
        waiting = "Press the new key. Backspace leaves it without one, and Esc keeps the old."
        advice = waiting if self._changing else "Click a command to change its key."
        canvas.text(advice, area.x, area.bottom - 20, theme.LIST, theme.MUTED)
        reset, tip = partial(self._play.change_settings, keys={}), "Put every key back as it was at first"
        x = area.right - button_width("Usual keys")
        canvas.button(
            "Usual keys", x, area.bottom - 28, reset, tip=tip, enabled=bool(self._play.settings.keys)
        )

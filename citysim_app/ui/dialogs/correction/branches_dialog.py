"""The tree of branches, and the named save states."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from citysim_app.history.archive import Branch, SaveState
from citysim_app.ui.dialogs.correction.compare_dialog import Compare
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import LONGEST_NAME, Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.core import clock

ROW, NAME_WIDTH, LANE_WIDTH = 44, 230, 340


def _from_where_it_left(branch: Branch, by_id: dict[int, Branch]) -> Branch:
    """A rewind to before its parent's own fork leaves from an older branch."""
    parent = by_id.get(branch.parent or 0)
    while parent and parent.fork_tick > branch.fork_tick and parent.parent in by_id:
        parent = by_id[parent.parent]
    return replace(branch, parent=parent.id if parent else None)


def in_tree_order(branches: list[Branch]) -> list[Branch]:
    """Each below its parent, the latest fork first, so that no line crosses another."""
    by_id = {branch.id: branch for branch in branches}
    branches = [_from_where_it_left(branch, by_id) for branch in branches]
    ordered, waiting = list[Branch](), [branch for branch in reversed(branches) if branch.parent is None]
    while waiting:
        ordered.append(parent := waiting.pop())
        waiting += sorted((b for b in branches if b.parent == parent.id), key=lambda b: b.fork_tick)
    return ordered


class Branches(Dialog):
    title = "Branches and save states"
    size = 840, 540

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._renaming: str | None = None
        self._comparing: str | None = None
        self._deleting: object = None
        self.field = self._name = TextField("name", "", self._submit, longest=LONGEST_NAME)

    def back(self) -> bool:
        busy = bool(self._renaming or self._comparing or self._deleting)
        self._renaming = self._comparing = self._deleting = None
        self._name.clear()
        return busy

    def _submit(self) -> None:
        city, name = self._play.city, self._name.text.strip()
        if self._renaming:
            self._play.change(partial(city.rename_branch, self._renaming, name))
        else:
            self._play.change(partial(city.name_state, name or clock.date_text(city.tick)))
        self.back()

    def _rename(self, name: str) -> None:
        self.back()
        self._renaming = name
        self._name.insert(name)

    def _compare(self, name: str) -> None:
        first = self._comparing
        self.back()
        if first is None:
            self._comparing = name
        elif first != name:
            self._interface.open_dialog(partial(Compare, first=first, second=name))

    def _delete(self, what: object, delete: Callable[[], object]) -> None:
        """It cannot be undone, so it takes a second click."""
        confirmed = self._deleting == what
        self.back()
        if confirmed:
            self._play.change(delete)
        else:
            self._deleting = what

    def _content(self, canvas: Canvas, area: Box) -> None:
        listed = area._replace(height=area.height - 46)
        self._scroller.draw(canvas, listed, self._write, self._play.edits)
        renaming, y = self._renaming, area.bottom - 30
        self._name.hint = f"A new name for {renaming}" if renaming else "Name this moment, to come back to it"
        self._name.draw(canvas, area.x, y, 380)
        verb = "Rename it" if renaming else "Save this state"
        x = canvas.button(verb, area.x + 386, y, self._submit, tip="Enter does the same")
        if self._comparing:
            canvas.text("Now choose the other branch.", x + 12, y + 7, theme.LIST, theme.ACCENT)

    def _write(self, page: Page) -> None:
        branches, states = in_tree_order(self._play.city.branches), self._play.city.save_states
        span = max(max(branch.head_tick for branch in branches), 1)
        rows = {branch.id: row for row, branch in enumerate(branches)}
        for row, branch in enumerate(branches):
            # The lines down to later rows that pass through this one.
            passing = [b.fork_tick for b in branches[row + 1 :] if rows.get(b.parent or 0, row) < row]
            leaving = [b.fork_tick for b in branches if b.parent == branch.id]
            saved = [state.tick for state in states if state.branch == branch.name]
            page.add(ROW, partial(self._branch, branch, page.width))
            page.beside(partial(self._lane, branch, span, passing, leaving, saved), NAME_WIDTH)
        if states:
            page.heading("Save states")
        for state in states:
            page.add(ROW, partial(self._state, state, page.width))

    def _card(self, canvas: Canvas, box: Box, name: str, detail: str, go: Action, current: bool) -> None:
        canvas.rounded(box, theme.RULE if box.contains(*canvas.mouse) else theme.BACKDROP)
        colour = theme.ACCENT if current else theme.TEXT
        canvas.text(name, box.x + 12, box.y + 3, theme.STRONG, colour, NAME_WIDTH - 24)
        canvas.note(detail, box.x + 12, box.y + 21, NAME_WIDTH - 24)
        canvas.clickable(name, box, partial(self._then_close, go), "" if current else "Go there")

    def _delete_button(self, canvas: Canvas, box: Box, name: str, what: object, delete: Action) -> None:
        asked = self._deleting == what
        action = partial(self._delete, what, delete)
        label, tip = "Sure?" if asked else "Delete", "For good; it takes a second click"
        canvas.button(f"delete {name}", box.right - 66, box.y + 5, action, label=label, on=asked, tip=tip)

    def _branch(self, branch: Branch, width: float, canvas: Canvas, x: float, y: float) -> None:
        play, name, box = self._play, branch.name, Box(x, y, width, ROW - 4)
        current = branch.id == play.city.branch.id
        reached = f"Reached {clock.date_text(branch.head_tick)}"
        self._card(canvas, box, name, reached, partial(play.switch_branch, name), current)
        left = box.right - 220
        for verb, action, on, tip in (
            ("Compare", self._compare, self._comparing, "Choose two branches, to see how they differ"),
            ("Rename", self._rename, self._renaming, "Type its new name below"),
        ):
            hotspot, act = f"{verb.lower()} {name}", partial(action, name)
            left = canvas.button(hotspot, left, y + 5, act, label=verb, on=on == name, tip=tip)
        if not current:
            self._delete_button(canvas, box, name, branch.id, partial(play.city.delete_branch, name))

    def _lane(
        self,
        branch: Branch,
        span: int,
        passing: list[int],
        leaving: list[int],
        saved: list[int],
        canvas: Canvas,
        x: float,
        y: float,
    ) -> None:
        def at(tick: int) -> int:
            return round(x + (LANE_WIDTH - 10) * tick / span)

        middle = y + ROW // 2 - 3
        for ticks, top, bottom in (
            (passing, y, y + ROW),
            (leaving, middle, y + ROW),
            ([branch.fork_tick] * (branch.parent is not None), y, middle + 3),
        ):
            for tick in ticks:
                canvas.fill(Box(at(tick), top, 2, bottom - top), theme.MUTED)
        colour = theme.ACCENT if branch.id == self._play.city.branch.id else theme.DAYTIME
        canvas.fill(Box(at(branch.fork_tick), middle, at(branch.head_tick) - at(branch.fork_tick), 3), colour)
        canvas.rounded(Box(at(branch.head_tick) - 3, middle - 3, 9, 9), colour)
        for tick in saved:
            canvas.fill(Box(at(tick) - 1, middle - 9, 5, 8), theme.GOOD)

    def _state(self, state: SaveState, width: float, canvas: Canvas, x: float, y: float) -> None:
        play, box = self._play, Box(x, y, width, ROW - 4)
        go = partial(play.go_to_state, state.name)
        self._card(canvas, box, state.name, clock.date_text(state.tick), go, False)
        canvas.text(f"On {state.branch}", x + NAME_WIDTH, y + 11, theme.LIST, theme.MUTED, LANE_WIDTH)
        self._delete_button(canvas, box, state.name, state.name, partial(play.city.delete_state, state.name))

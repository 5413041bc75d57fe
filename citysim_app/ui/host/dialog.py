"""What dialogs share, and two that ask one thing. Opening one stops the clock."""

from collections.abc import Callable
from functools import partial
from typing import Any

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Panes, Scroller
from citysim_app.ui.widgets.text_field import TextField

LONGEST_NAME = 60
LEAST_MARGIN = 8


class Dialog:
    title = ""
    size = 560, 450
    field: TextField | None = None  # has the keyboard at first
    hides_the_game = False  # all but the map
    _panes: Panes  # in place of the one page, where a dialog sets them

    def __init__(self, interface: Interface, close: Action) -> None:
        self._interface, self._play, self._close = interface, interface.play, close
        self._scroller = Scroller()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.whole, theme.VEIL)
        canvas.clickable("outside the dialog", canvas.whole, self._close)
        width = min(self.size[0], canvas.width - 2 * LEAST_MARGIN)
        height = min(self.size[1], canvas.height - 2 * LEAST_MARGIN)
        box = Box((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.card("dialog", box)
        canvas.text(self.title, box.x + 20, box.y + 16, theme.TITLE, width=width - 110)
        canvas.button("Close", box.right - 74, box.y + 14, self._close, tip="Close this (Esc)")
        self._content(canvas, Box(box.x + 20, box.y + 58, width - 40, height - 78))

    def _content(self, canvas: Canvas, area: Box) -> None:
        raise NotImplementedError

    @property
    def at_work(self) -> bool:
        """What it shows is about to change by itself."""
        return False

    def update(self) -> None:
        """Every frame while it is uppermost and the city may be touched."""

    def scroll(self, notches: int) -> None:
        getattr(self, "_panes", self._scroller).scroll(notches)

    def key(self, symbol: int, with_control: bool) -> None:
        """A key that is pressed while no text field has the keyboard."""

    def takes_key(self, symbol: int, modifiers: int) -> bool:
        """Asked before anything else hears of the key. It must leave the city alone."""
        return False

    def closed(self) -> None:
        """It has gone, in whatever way."""

    def back(self) -> bool:
        """Whether Esc has undone something within the dialog, which then stays open."""
        return False

    def _entry_button(self, canvas: Canvas, label: str, entry: str, x: float, y: float, **look: Any) -> float:
        run, tip = partial(self._interface.run, entry), self._interface.tip(entry)
        return canvas.button(label, x, y, run, tip=tip, **look)

    def _then_close(self, action: Action) -> None:
        action()
        self._close()


class AskName(Dialog):
    """If `then` refuses the name, the dialog stays open."""

    size = 460, 150

    def __init__(
        self, interface: Interface, close: Action, *, title: str, name: str, then: Callable[[str], object]
    ) -> None:
        super().__init__(interface, close)
        self.title, self._then = title, then
        self.field = self._name = TextField("name", "A name", self._accept, name, LONGEST_NAME)
        self._name.select_all()

    def _accept(self) -> None:
        self._then_close(partial(self._then, self._name.text))

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._name.draw(canvas, area.x, area.y, area.width)
        canvas.button("OK", area.right - button_width("OK"), area.bottom - 30, self._accept, primary=True)


class Confirm(Dialog):
    """For what cannot be undone. `verbs` are those of agreeing and of refusing."""

    size = 460, 176

    def __init__(
        self,
        interface: Interface,
        close: Action,
        *,
        title: str,
        text: str,
        verbs: tuple[str, str],
        then: Action,
    ) -> None:
        super().__init__(interface, close)
        self.title, self._text, self._then = title, text, then
        self._verb, self._refusal = verbs

    def _agree(self) -> None:
        self._close()
        self._then()

    def _content(self, canvas: Canvas, area: Box) -> None:
        canvas.paragraph(self._text, area.x, area.y, area.width)
        x = canvas.button(self._refusal, area.x, area.bottom - 30, self._close, primary=True)
        canvas.button(self._verb, x + 4, area.bottom - 30, self._agree)

"""The dialogs that are open, one over another. Only the uppermost takes the mouse and keys."""

from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface, Maker


class DialogStack:
    def __init__(self, interface: Interface, canvas: Canvas) -> None:
        self._interface, self._play, self._canvas = interface, interface.play, canvas
        self._open: list[Dialog] = []

    @property
    def top(self) -> Dialog | None:
        return self._open[-1] if self._open else None

    @property
    def hides_the_game(self) -> bool:
        return any(dialog.hides_the_game for dialog in self._open)

    def _become(self, dialogs: list[Dialog]) -> None:
        top, gone, self._open = self.top, [each for each in self._open if each not in dialogs], dialogs
        for dialog in gone:
            dialog.closed()
        if self.top is not top:
            self._play.in_dialog, self._canvas.focus = bool(dialogs), self.top.field if self.top else None

    def _made(self, make: Maker) -> Dialog:
        def close() -> None:
            self._become([other for other in self._open if other is not dialog])

        self._play.cancel_scrub()
        dialog: Dialog = make(self._interface, close)
        return dialog

    def open(self, make: Maker) -> None:
        """In place of the others, the start screen aside."""
        dialog = self._made(make)
        self._become([*(kept for kept in self._open if kept.hides_the_game > dialog.hides_the_game), dialog])

    def open_over(self, make: Maker) -> None:
        dialog = self._made(make)
        self._become([*self._open, dialog])

    def back_out(self) -> None:
        if self.top and not self.top.back():
            self._become(self._open[:-1])

    def close_all(self) -> None:
        self._become([])

    def draw(self) -> None:
        canvas = self._canvas
        mouse, focus = canvas.mouse, canvas.focus
        for dialog in self._open:
            canvas.mouse, canvas.focus = (mouse, focus) if dialog is self.top else ((-1, -1), None)
            canvas.fields.clear()
            dialog.draw(canvas)

"""What the dialogs in which a sentence is typed, read and sent have in common."""

from citysim_app.ui.dialogs.chips.chips import Chips
from citysim_app.ui.dialogs.chips.draft import Draft, Reading
from citysim_app.ui.drawing.canvas import Action
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.rules.effect import Verb


class SentenceDialog(Dialog):
    def __init__(self, interface: Interface, close: Action, verb: Verb, hearer: int | None = None) -> None:
        super().__init__(interface, close)
        self.field = self._text = TextField(f"{verb} text", "", lambda: self.draft.submit())
        self.draft: Draft = Draft(self._play, self._text, verb, self._send, hearer)
        self._chips = Chips(interface, self.draft, self._text)

    def _send(self, reading: Reading | None) -> None:
        raise NotImplementedError

    @property
    def at_work(self) -> bool:
        return self.draft.at_work

    def update(self) -> None:
        self.draft.update()

    def scroll(self, notches: int) -> None:
        self._chips.scroller.scroll(notches)

    def back(self) -> bool:
        was_sending, self.draft.will_send = self.draft.will_send, False
        return was_sending

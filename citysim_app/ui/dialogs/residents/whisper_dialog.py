"""Whispering a thought or a goal to one resident."""

from citysim_app.ui.dialogs.chips.draft import Reading
from citysim_app.ui.dialogs.chips.sentence_dialog import SentenceDialog
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface


class Whisper(SentenceDialog):
    size = 660, 500

    def __init__(self, interface: Interface, close: Action, *, resident: int) -> None:
        super().__init__(interface, close, "whisper", resident)
        self._who = self._play.city.resident(resident)
        self.title = f"Whisper to {self._who.name}"
        self._choose(goal=False)

    def _choose(self, goal: bool) -> None:
        self.draft.is_a_goal = goal
        self._text.hint = "I want to open a bakery" if goal else "I saw a rat in the cafe"

    def _send(self, reading: Reading | None) -> None:
        effects, long_goal = (reading.effects, reading.long_goal) if reading else (None, None)
        self._play.whisper(
            self._who.id, self._text.text, effects, goal=self.draft.is_a_goal, long_goal=long_goal
        )
        self._close()

    def _content(self, canvas: Canvas, area: Box) -> None:
        goal = self.draft.is_a_goal
        x = canvas.options({"A thought": False, "A goal": True}, goal, area.x, area.y, self._choose)
        outcome = "in place of the goal they have" if goal else "and never passes it on"
        canvas.note(
            f"{self._who.given_name} takes it for their own, {outcome}.",
            x + 8,
            area.y + 8,
            area.right - x - 8,
        )
        self._text.draw(canvas, area.x, area.y + 38, area.width - 58)
        canvas.button(
            "Send", area.right - 52, area.y + 38, self.draft.submit, primary=True, tip="Whisper it (Enter)"
        )
        self._chips.draw(canvas, Box(area.x, area.y + 80, area.width, area.height - 80))

"""Speaking to one resident: an interview, which changes nothing, and a whisper, which does."""

from functools import partial

from citysim_app.minds.running.work import Task
from citysim_app.minds.tasks.interview import Reply
from citysim_app.ui.dialogs.chips.draft import Reading
from citysim_app.ui.dialogs.chips.sentence_dialog import SentenceDialog
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import when
from citysim_app.world.state import wording

REPLY_SOURCES = {
    "model": "Written by the model",
    "memory": "The memory itself, not the model's words",
    "none": "No memory fits; these are not the model's words",
}


class Interview(Dialog):
    def __init__(self, interface: Interface, close: Action, *, resident: int) -> None:
        super().__init__(interface, close)
        self._mentions = Mentions.leaving(interface, close, resident)
        self._who = self._play.city.resident(resident)
        self.title = f"Ask {self._who.name}"
        self.field = self._question = TextField("question", "What happened today?", self._ask)
        self._asked: list[tuple[str, Task]] = []

    def _ask(self, suggested: str = "") -> None:
        play, question = self._play, suggested or self._question.text.strip() or self._question.hint
        self._asked.append((question, play.thinking.begin_interview(play.city, self._who.id, question)))
        self._question.clear()
        self._scroller.to_top()

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._question.draw(canvas, area.x, area.y, area.width - 58)
        canvas.button("Send", area.right - 52, area.y, self._ask, primary=True, tip="Ask it (Enter)")
        answers = Box(area.x, area.y + 44, area.width, area.height - 44)
        self._scroller.draw(canvas, answers, self._write, [task.done for _, task in self._asked])

    def _write(self, page: Page) -> None:
        for question, task in reversed(self._asked):
            page.text(question, font=theme.STRONG)
            page.gap(3)
            if not task.done:
                page.note("Waiting for the model…")
            elif task.error:
                page.text(str(task.error), theme.BAD)
            else:
                self._reply(page, task.value)
            page.gap(14)
        if not self._asked:
            page.note(f"{self._who.given_name} answers from memory, and will not remember being asked.")
        page.heading("You might ask")
        asked = {question for question, _ in self._asked}
        for question in (question for question in self._suggestions() if question not in asked):
            page.text(question, action=partial(self._ask, question))
            page.gap(3)

    def _suggestions(self) -> list[str]:
        who, world = self._who, self._play.world
        people = dict.fromkeys(
            [*(each.other for each in who.concerns if each.other is not None), *who.friends[:1]]
        )
        return [
            "What happened today?",
            *(f"What about you and {wording.given_name(world, other)}?" for other in people),
            *(["What is your job?"] if who.workplace is not None else []),
            *(["What news have you heard?"] if who.knowledge else []),
        ]

    def _reply(self, page: Page, reply: Reply) -> None:
        text, font = (
            (f"“{reply.answer}”", theme.QUOTE) if reply.source == "model" else (reply.answer, theme.BODY)
        )
        page.text(text, font=font, links=self._mentions.within(text))
        page.note(REPLY_SOURCES[reply.source])
        for memory in self._who.memories:
            if memory.id in reply.cites:
                show = partial(self._then_close, partial(self._interface.inspector.show_memory, memory.id))
                cited = f"Cites ({when(memory, self._play.world.tick)}): {memory.text}"
                page.text(cited, font=theme.SMALL, action=show)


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

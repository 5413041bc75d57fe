"""Repairing some words, a choice or a memory."""

from collections.abc import Callable
from functools import partial
from typing import Any

from citysim_app.correction.repairs import Choice, Utterance
from citysim_app.errors import CitySimError
from citysim_app.minds.running.work import Task, Work
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.decision_words import question_words
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.commands import EditMemory
from citysim_app.world.core import clock
from citysim_app.world.residents.memory import Memory
from citysim_app.world.state.checks import clean_text

TEACH_TIP = "The correction becomes a label: it acts on similar cases at once, and tuning learns from it"
REWIND_TIP = "Change nothing yet. From there you can edit a memory, whisper, or let it happen afresh"
OPTION_ROW = 34


class _Repair(Dialog):
    """What both repairs of the past offer."""

    def __init__(self, interface: Interface, close: Action, resident: int) -> None:
        super().__init__(interface, close)
        self._who, self._teach = self._play.city.resident(resident), True
        self._asked: Task | None = None
        self._remark = ""

    def _repair(self, change: Callable[[], object], outcome: str) -> None:
        self._play.repair(self._who.id, change, outcome)
        self._close()

    def _ask(self, work: Callable[[], Work[Any]], purpose: str) -> None:
        if not self._play.thinking.ready:
            raise CitySimError("Asking again needs a model, and none is ready. The status bar says why.")
        self._asked, self._remark = self._play.begin(work(), purpose), "Waiting for the model…"

    def _answer(self) -> Any:
        """The model's answer, once: None before and after."""
        if self._asked is None or not self._asked.done:
            return None
        task, self._asked = self._asked, None
        self._remark = str(task.error or "")
        return task.value

    def _footer(self, canvas: Canvas, area: Box, rewind: Callable[[], object], ask: Action) -> float:
        y = area.bottom - 30
        canvas.text(self._remark, area.x, y - 24, theme.SMALL, theme.ACCENT, area.width)
        x = canvas.button("Ask again", area.x, y, ask, tip="Have the model answer afresh")
        go_back = partial(self._repair, rewind, "Rewound")
        x = canvas.button("Rewind to just before this", x, y, go_back, tip=REWIND_TIP)
        toggle = partial(setattr, self, "_teach", not self._teach)
        canvas.button("Learn from it", area.right - 106, y, toggle, tip=TEACH_TIP, on=self._teach)
        return x


class FixWords(_Repair):
    size = 640, 290

    def __init__(self, interface: Interface, close: Action, *, utterance: Utterance) -> None:
        super().__init__(interface, close, utterance.resident)
        self._utterance, self._proposed = utterance, ""
        noun = "line" if utterance.purpose == "talk" else utterance.purpose
        self.title = f"Fix {self._who.given_name}'s {noun} of {clock.time_text(utterance.tick)}"
        self.field = self._text = TextField("new words", "", self._rewrite, utterance.words.text)

    def _rewrite(self) -> None:
        text = clean_text(self._text.text)
        if text == self._utterance.words.text:
            raise CitySimError("These are the same words. Change them, or ask the model again.")
        by_model, city = text == self._proposed, self._play.city
        rewrite = partial(self._utterance.rewrite, city, text, by_model=by_model, teach=self._teach)
        self._repair(rewrite, "Rewritten")

    def _content(self, canvas: Canvas, area: Box) -> None:
        city, utterance = self._play.city, self._utterance
        if (answer := self._answer()) is not None:
            self._remark = "It found no other words that pass."
            if answer:
                self._remark = "The model's new words are above."
                self._proposed = self._text.text = answer
                self._text.caret = len(answer)
        canvas.paragraph(f"“{utterance.words.text}”", area.x, area.y, area.width, theme.QUOTE, theme.SPEECH)
        self._text.draw(canvas, area.x, area.y + 96, area.width - 142)
        tip = "Go back, and have these words instead"
        canvas.button(
            "Rewind and rewrite", area.right - 136, area.y + 96, self._rewrite, primary=True, tip=tip
        )
        ask = partial(self._ask, partial(utterance.ask_again, city), utterance.purpose)
        x = self._footer(canvas, area, partial(utterance.rewind, city), ask)
        strike_out = partial(
            self._repair, lambda: utterance.strike_out(city, teach=self._teach), "Struck out"
        )
        canvas.button("Strike out", x, area.bottom - 30, strike_out, tip="Rewind; nothing was said")


class FixChoice(_Repair):
    def __init__(self, interface: Interface, close: Action, *, choice: Choice) -> None:
        super().__init__(interface, close, choice.resident)
        self._choice, self._proposed = choice, -1
        self.title = f"Fix {self._who.given_name}'s choice of {clock.time_text(choice.decision.tick)}"
        self.size = 640, 190 + OPTION_ROW * len(choice.decision.options)

    def _choose(self, option: int) -> None:
        choose = partial(self._choice.choose, self._play.city, option, teach=self._teach)
        self._repair(choose, f"{self._who.given_name} chose to {self._choice.decision.options[option].text}")

    def _content(self, canvas: Canvas, area: Box) -> None:
        city, choice = self._play.city, self._choice
        if (answer := self._answer()) is not None:
            self._proposed, self._remark = answer, "The model's first choice is marked."
        hint = f"{question_words(choice.decision.kind)}  ·  Click an option to rewind and take it."
        canvas.text(hint, area.x, area.y, theme.LIST, theme.MUTED, area.width)
        for number, option in enumerate(choice.decision.options):
            box = Box(area.x, area.y + 28 + number * OPTION_ROW, area.width, OPTION_ROW - 4)
            canvas.tile(box)
            canvas.text(sentence(option.text), box.x + 10, box.y + 6, width=area.width - 190)
            notes = ["was chosen"] * option.chosen + ["the model's first"] * (number == self._proposed)
            canvas.text_ending_at(", ".join(notes), box.right - 10, box.y + 7, theme.SMALL, theme.ACCENT)
            canvas.clickable(f"option {number + 1}", box, partial(self._choose, number))
        ask = partial(self._ask, partial(choice.ask_again, city), "decision")
        self._footer(canvas, area, partial(choice.rewind, city), ask)


class FixMemory(Dialog):
    size = 640, 196

    def __init__(self, interface: Interface, close: Action, *, resident: int, memory: Memory) -> None:
        super().__init__(interface, close)
        self._who, self._memory = self._play.city.resident(resident), memory
        self.title = f"Edit {self._who.given_name}'s memory"
        self.field = self._text = TextField("memory text", "", self._rewrite, memory.text)

    def _change(self, text: str | None, outcome: str) -> None:
        self._play.do(EditMemory(resident=self._who.id, memory=self._memory.id, text=text))
        self._play.tell(outcome)
        self._close()

    def _rewrite(self) -> None:
        self._change(clean_text(self._text.text), f"{self._who.given_name} remembers it that way now.")

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._text.draw(canvas, area.x, area.y, area.width)
        tip = "They remember this instead (Enter)"
        x = canvas.button("Rewrite", area.x, area.y + 38, self._rewrite, primary=True, tip=tip)
        forget = partial(self._change, None, f"{self._who.given_name} has forgotten it.")
        canvas.button("Forget", x, area.y + 38, forget, tip="Take the memory away")
        note = "This takes effect now, without a rewind. A story that the memory holds is no longer known."
        canvas.paragraph(note, area.x, area.y + 82, area.width, theme.SMALL, theme.MUTED)

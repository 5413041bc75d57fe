"""One decision, laid open."""

from functools import partial

from citysim_app.correction.repairs import Choice
from citysim_app.engine.explanations import ORDER, Decision, WeighedOption
from citysim_app.ui.dialogs.correction.fix_dialogs import FixChoice
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.host.mentions import Mentions
from citysim_app.ui.widgets.decision_words import kind_words, question_words
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.prose import Piece, linked_lines, write_line
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.core import clock
from citysim_app.world.decisions import questions
from citysim_app.world.state import wording

SOURCE_WORDS = {
    "deliberate": "Deliberate: the model weighed the options",
    "instinct": "Instinct: a policy fitted to the model chose this",
    "habit": "Habit: routine and needs chose this",
    "player": "You chose this for them",
}
RARE_HABIT_WORDS = "Habit: circumstances and character chose this"
PRIOR_X, ANSWER_X, SWAY_X, SHARE_X = 310, 365, 435, 555
COLUMNS = {"PRIOR": PRIOR_X, "ANSWER": ANSWER_X, "NEWS, PROMISE": SWAY_X, "FINAL SHARE": SHARE_X}


def is_rare(decision: Decision) -> bool:
    """A matter of money, work, politics or family, rather than of how to pass the day."""
    return decision.kind not in questions.KINDS or questions.KINDS[decision.kind].rare


class Why(Dialog):
    def __init__(self, interface: Interface, close: Action, *, resident: int, decision: Decision) -> None:
        super().__init__(interface, close)
        self._fix = partial(interface.open_dialog, partial(FixChoice, choice=Choice(resident, decision)))
        self._mentions = Mentions.leaving(interface, close, resident)
        name = wording.given_name(self._play.world, resident)
        self.title, self._decision = f"Why did {name} choose this?", decision
        self.size = 720, 560 if decision.prompt else 220 if decision.kind == ORDER else 400

    def _content(self, canvas: Canvas, area: Box) -> None:
        tip = "Rewind to just before this, and choose again"
        if self._decision.kind != ORDER:
            canvas.button("Fix this", area.right - 126, area.y - 44, self._fix, tip=tip, primary=True)
        self._scroller.draw(canvas, area, self._write)

    def _write(self, page: Page) -> None:
        decision = self._decision
        rare = is_rare(decision)
        page.text(question_words(decision.kind), font=theme.STRONG)
        page.note(f"{kind_words(decision.kind)}, {clock.date_text(decision.tick)}")
        page.gap()
        source = RARE_HABIT_WORDS if rare and decision.source == "habit" else SOURCE_WORDS[decision.source]
        page.text(source, theme.ACCENT, theme.BODY)
        if decision.kind == ORDER:
            page.text(f"{sentence(decision.choice)}.", links=self._mentions.within(sentence(decision.choice)))
            page.gap()
            page.note("Neither habit nor the model had a say. Rewind to take it back.")
            return
        if decision.overruled:
            page.text("You overruled it.", theme.LINK, theme.BODY)
        if decision.about:
            page.text(decision.about, links=self._mentions.within(decision.about))
        page.heading("Options")
        page.beside(self._columns)
        for option in sorted(decision.options, key=lambda option: -option.share):
            text = "Chosen: " * option.chosen + option.text
            links = self._mentions.within(text)
            (pieces,) = linked_lines(text, links, theme.LIST, PRIOR_X - 10, most_lines=1)
            page.add(22, partial(self._option, option, pieces))
        page.gap()
        grounds = "circumstances and character" if rare else "routine and needs"
        page.note(
            f"The prior, from {grounds}, is multiplied by the answer and swayed by news and promises. "
            "The choice is drawn by the final shares."
        )
        for heading, text in (
            ("Recalled memories", decision.recalled),
            ("The exact prompt", decision.prompt),
            ("The situation that instinct read", decision.situation),
        ):
            if text:
                page.heading(heading)
                for line in text.splitlines():
                    page.text(line)

    def _columns(self, canvas: Canvas, x: float, y: float) -> None:
        for title, left in COLUMNS.items():
            canvas.text(title, x + left, y, theme.HEADING, theme.MUTED)

    def _option(self, option: WeighedOption, line: list[Piece], canvas: Canvas, x: float, y: float) -> None:
        colour = theme.ACCENT if option.chosen else theme.TEXT
        sway = [f"+{option.towards}%"] * bool(option.towards) + [f"away {option.away}"] * bool(option.away)
        canvas.clickable("option", Box(x, y, PRIOR_X, 22), tip=option.text)
        write_line(line, theme.LIST, colour, canvas, x, y)
        for words, left in (
            (f"{option.prior:.0%}", PRIOR_X),
            ("–" if self._decision.source == "habit" else f"{option.answer:.0%}", ANSWER_X),  # noqa: RUF001
            (", ".join(sway), SWAY_X),
            (f"{option.share:.0%}", SHARE_X + 88),
        ):
            canvas.text(words, x + left, y, theme.LIST, colour)
        canvas.bar(Box(x + SHARE_X, y + 5, 80, 8), option.share, colour if option.chosen else theme.MUTED)

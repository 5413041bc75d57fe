"""The inspector while the player talks with a resident."""

from collections.abc import Callable
from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Canvas
from citysim_app.ui.drawing.theme import Box, Font
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.inspector.section import Section
from citysim_app.ui.playing.conversing import Conversing
from citysim_app.ui.widgets.page import Page, Scroller
from citysim_app.ui.widgets.portraits import Portrait
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import moment
from citysim_app.world.core.clock import HOUR
from citysim_app.world.rules.catalogue import TALKING_AGE
from citysim_app.world.state import wording
from citysim_app.world.views.lives import visits
from citysim_app.world.views.lives.visits import Turn
from citysim_app.world.views.resident import Resident

SPOKEN = Font(15, "Italic")
BESIDE_PORTRAIT, YOUR_INDENT = 48, 40
MOST_SHOWN, MOST_SUGGESTED = 60, 3
NOT_THE_MODELS = {"memory": "The plain fact, not the model's words", "none": "Not the model's words"}
TRUST_TIP = (
    f"Kindness and talk raise it, and insults lower it. From {visits.CONFIDING} on, they confide in you"
)


class Conversation(Section):
    def __init__(self, interface: Interface, scroller: Scroller, show_memory: Callable[[int], None]) -> None:
        super().__init__(interface)
        self._scroller, self._show_memory = scroller, show_memory
        self._line = TextField("say", "Say something", self._send)
        self._shown: Conversing | None = None
        self._latest: object = None

    def _send(self, suggested: str = "") -> None:
        if (text := suggested or self._line.text.strip()) and (talk := self._play.conversing):
            talk.say(text)
            self._line.set(self._line.text if suggested else "")

    def draw(self, canvas: Canvas, area: Box, talk: Conversing) -> None:
        who = Resident(self._world, talk.resident)
        if talk is not self._shown:
            self._shown, canvas.focus = talk, self._line
            self._line.clear()
        if unsaid := talk.take_back():
            self._line.set(f"{unsaid} {self._line.text}".strip())
        top, bottom = self._heading(canvas, area, who), area.bottom - BUTTON_HEIGHT - 6
        if who.age < TALKING_AGE:
            canvas.paragraph(f"{who.given_name} is too young to answer.", area.x, top, area.width)
            return
        self._line.draw(canvas, area.x, bottom, area.width - 58)
        canvas.button("Send", area.right - 52, bottom, self._send, primary=True, tip="Say it (Enter)")
        latest = talk, visits.count(self._world, who.id), len(talk.waiting), talk.so_far, talk.problem
        if latest != self._latest:
            self._latest = latest
            self._scroller.jump_to("end")
        room = Box(area.x, top, area.width, bottom - top - 8)
        self._scroller.draw(canvas, room, partial(self._write, who, talk), (latest, id(self._world)))

    def _heading(self, canvas: Canvas, area: Box, who: Resident) -> float:
        left, trust = area.x + BESIDE_PORTRAIT, visits.trust(self._world, who.id)
        Portrait(self._world, who.id).draw(canvas, area.x, area.y, 2)
        canvas.text(who.name, left, area.y, theme.TITLE, width=area.width - BESIDE_PORTRAIT - 44)
        canvas.note(
            f"{who.age}, {who.occupation}, {who.doing}", left, area.y + 26, area.width - BESIDE_PORTRAIT
        )
        y = area.y + 50
        canvas.button("Done", area.right - 52, y, self._play.stop_talking, tip="Back to their pages (Esc)")
        canvas.note(f"Trust {trust}", area.x, y + 8)
        bar = Box(area.x + 60, y + 12, area.width - 124, 7)
        canvas.bar(bar, trust / 100, theme.GOOD if trust >= visits.CONFIDING else theme.ACCENT)
        canvas.fill(Box(bar.x + bar.width * visits.CONFIDING // 100, y + 9, 1, 13), theme.MUTED)
        canvas.clickable("trust", Box(area.x, y, area.width - 60, BUTTON_HEIGHT), tip=TRUST_TIP)
        canvas.fill(Box(area.x, y + BUTTON_HEIGHT + 6, area.width, 1), theme.RULE)
        return y + BUTTON_HEIGHT + 14

    def _write(self, who: Resident, talk: Conversing, page: Page) -> None:
        turns = visits.turns(self._world, who.id)
        if not turns:
            page.note(
                f"Ask {who.given_name} anything, or tell, comfort or advise them. They will remember it."
            )
        for before, turn in list(zip([None, *turns], turns, strict=False))[-MOST_SHOWN:]:
            if before is None or turn.tick - before.tick >= HOUR:
                page.note(moment(turn.tick, self._world.tick))
            self._turn(page, who, turn)
        for number, said in enumerate(talk.waiting):
            self._yours(page, said)
            if not number:
                page.text(f"“{talk.so_far}" if talk.so_far else "…", theme.PAPER, SPOKEN)
        if talk.problem:
            page.gap(8)
            page.text(talk.problem, theme.BAD)
        page.gap(10)
        asked = {turn.said for turn in turns}
        for line in (
            []
            if talk.waiting
            else [each for each in self._suggestions(who) if each not in asked][:MOST_SUGGESTED]
        ):
            page.text(line, font=theme.SMALL, indent=YOUR_INDENT, action=partial(self._send, line))
            page.gap(3)
        page.anchor("end")
        page.add(1, lambda canvas, x, y: None)

    def _yours(self, page: Page, said: str) -> None:
        page.gap(8)
        page.text(said, font=theme.STRONG, indent=YOUR_INDENT, label="You")
        page.gap(3)

    def _turn(self, page: Page, who: Resident, turn: Turn) -> None:
        self._yours(page, turn.said)
        text, font = (f"“{turn.answer}”", SPOKEN) if turn.source == "model" else (turn.answer, theme.BODY)
        page.text(text, theme.PAPER, font, links=self._known_to(who.id).within(text))
        if turn.source != "model":
            page.note(NOT_THE_MODELS.get(turn.source, ""))
        if turn.cited is not None:
            page.text("From this memory", font=theme.SMALL, action=partial(self._show_memory, turn.cited))
        for line in dict.fromkeys(filter(None, (turn.outcome, *(effect.text for effect in turn.effects)))):
            page.text(line, theme.ACCENT, theme.SMALL)

    def _suggestions(self, who: Resident) -> list[str]:
        people = dict.fromkeys(
            [*(each.other for each in who.intrigues if each.other is not None), *who.friends[:1]]
        )
        return [
            "How are you?",
            "What happened today?",
            "What is on your mind?",
            *(f"What about you and {wording.given_name(self._world, other)}?" for other in people),
            "Where did you grow up?",
            "What news have you heard?",
        ]

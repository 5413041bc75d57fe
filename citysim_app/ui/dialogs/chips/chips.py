"""A draft's chips, with a line on how the reading is going."""

import time
from collections.abc import Iterator
from functools import partial

from citysim_app.llm import ModelState
from citysim_app.ui.dialogs.chips.chooser import Chooser
from citysim_app.ui.dialogs.chips.draft import Chip, Draft, Reading
from citysim_app.ui.dialogs.chips.parts import Choice, Part, Parts, matching
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas
from citysim_app.ui.drawing.lettering import shortened, width_of, wrapped
from citysim_app.ui.drawing.theme import Box, Colour
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.kinds import icon_of_effect
from citysim_app.ui.widgets.page import Page, Scroller
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.rules.effect import MOST_EFFECTS, Effect
from citysim_app.world.views import effects
from citysim_app.world.views.lives import orders

INDENT, PILL_HEIGHT, PILL_GAP, WIDEST_PILL = 34, 22, 4, 220
LINE = theme.STRONG.line_height
NOT_THERE_YET = ModelState.DOWNLOADING, ModelState.CONVERTING, ModelState.BUILDING


class Chips:
    def __init__(self, interface: Interface, draft: Draft, field: TextField) -> None:
        self._interface, self._play, self._draft, self._field = interface, interface.play, draft, field
        self.scroller = Scroller()

    def _status(self) -> tuple[str, Colour]:
        draft = self._draft
        if draft.is_being_read:
            status = self._play.thinking.reading_status
            doing = "Reading" if status.state is ModelState.READY else "Waiting for the model"
            return doing + ", then sending" * draft.will_send + "." * (
                1 + int(time.monotonic() * 3) % 3
            ), theme.ACCENT
        if draft.will_send:
            return "Sending it as read. Esc holds it back.", theme.ACCENT
        if draft.is_edited:
            return "As you set it", theme.MUTED
        return "As the model read it. Click any part to change it." * bool(draft.chips), theme.MUTED

    def draw(self, canvas: Canvas, area: Box) -> None:
        draft, (status, colour) = self._draft, self._status()
        x = canvas.text("WHAT IT WILL DO", area.x, area.y + 1, theme.HEADING, theme.MUTED)
        canvas.text(status, x + 10, area.y, theme.SMALL, colour)
        if draft.is_edited and draft.reading and not draft.rival:
            words = "Undo my changes"
            canvas.link(
                words, area.right - width_of(words, theme.SMALL), area.y, draft.take_the_reading, theme.SMALL
            )
        elif draft.will_send and draft.is_being_read and draft.verb != "happen":
            words, tip = "Send without waiting", "The model reads it once it can"
            canvas.link(
                words, area.right - width_of(words, theme.SMALL), area.y, draft.send_now, theme.SMALL, tip=tip
            )
        shown = [*draft.chips], draft.long_goal, draft.rival, self._in_place_of_chips(), draft.failure
        state = shown, draft.verb, self._field.text
        self.scroller.draw(canvas, Box(area.x, area.y + 22, area.width, area.height - 22), self._write, state)

    def _in_place_of_chips(self) -> str:
        draft = self._draft
        if draft.chips or draft.long_goal or draft.failure:
            return ""
        if draft.reading or draft.is_edited:
            return "Nothing more than give them something to think and talk about."
        if not draft.can_read:
            return "No model is chosen to read your words. Add their effects yourself."
        if (status := self._play.thinking.reading_status).state in NOT_THERE_YET:
            return f"{status.message}. Wait for it, or add the effects yourself."
        return "" if draft.is_being_read else "Stop typing for a moment, and it shows here before you send."

    def _in_words(self, reading: Reading) -> str:
        if reading.long_goal:
            return self._goal_in_words(reading.long_goal)
        return "; ".join(effect.text for effect in reading.effects) or "no effect"

    def _goal_in_words(self, goal: tuple[str, str]) -> str:
        text = next(each.text for each in orders.long_goals(self._play.world) if each.key == goal[0])
        return f"A long goal: to {text}" + f" ({goal[1]})" * bool(goal[1])

    def _write(self, page: Page) -> None:
        draft = self._draft
        if draft.failure:
            page.text(f"It could not be read. {draft.failure} You can add its effects yourself.", theme.BAD)
            page.gap(6)
        if rival := draft.rival:
            page.text(
                f"Your own choices are kept. The model reads it as: {self._in_words(rival)}", theme.ACCENT
            )
            page.links([("Use the model's reading", draft.take_the_reading)])
            page.gap(4)
        if words := self._in_place_of_chips():
            page.text(words, theme.MUTED)
            page.gap(8)
        if draft.long_goal:
            self._card(page, 0, "emote_star", self._goal_in_words(draft.long_goal), theme.TEXT, [])
            if draft.goal_obstacle:
                page.text(f"They will not pursue it: {draft.goal_obstacle}.", theme.BAD)
            page.note("To choose from all the long goals, use “Goal…” in the inspector.")
            return
        for number, chip in enumerate(draft.chips):
            self._chip(page, number, chip)
        if len(draft.chips) < MOST_EFFECTS:
            add = partial(self._ask, len(draft.chips), self._kinds(None))
            page.add(
                30, lambda canvas, x, y: canvas.button("Add an effect", x, y, add, label="+ Add an effect")
            )

    def _kinds(self, effect: Effect | None) -> Part:
        offered = self._draft.offered

        def choices(typed: str) -> Iterator[Choice]:
            people = "What they do" if self._draft.hearer is not None else "What those who believe it do"
            for kind in sorted(offered.values(), key=lambda kind: (kind.on_believers, kind.label)):
                made = effects.recast(effect, kind.kind) if effect else Effect(kind=kind.kind)
                group = people if kind.on_believers else "What changes in the town"
                yield from matching([Choice(kind.label, made, icon_of_effect(kind.kind), group)], typed)

        label = offered[effect.kind].label if effect and effect.kind in offered else "Which effect?"
        return Part("kind", label, "Which effect?", choices)

    def _parts(self, chip: Chip) -> list[Part]:
        kind = self._draft.offered.get(chip.asked.kind)
        rest = Parts(self._play, kind, chip.asked, chip.effect, self._field.text).listed() if kind else []
        return [self._kinds(chip.asked), *rest]

    def _ask(self, number: int, part: Part) -> None:
        self._draft.will_send = False
        if part.is_a_switch:
            self._draft.put(number, next(iter(part.choices(""))).effect)
        else:
            self._interface.open_over(partial(Chooser, part=part, then=partial(self._put, number)))

    def _put(self, number: int, effect: Effect) -> None:
        """And asks for what it still needs."""
        self._draft.put(number, effect)
        if missing := [part for part in self._parts(self._draft.chips[number]) if part.is_missing]:
            self._ask(number, missing[0])

    def _chip(self, page: Page, number: int, chip: Chip) -> None:
        parts, effect = self._parts(chip), chip.effect
        words, colour = (chip.problem, theme.BAD) if chip.problem else (sentence(effect.text), theme.TEXT)
        if missing := [part.question.lower().removesuffix("?") for part in parts if part.is_missing]:
            words, colour = f"Choose {' and '.join(missing)}", theme.ACCENT
        self._card(
            page, number, icon_of_effect(effect.kind, effect.key, effect.strength), words, colour, parts
        )

    def _card(
        self, page: Page, number: int, icon: str, words: str, colour: Colour, parts: list[Part]
    ) -> None:
        room = page.width - INDENT - 32
        top = 9 + LINE * len(wrapped(words, theme.STRONG, room))
        pills, left = list[tuple[Part, Box]](), float(INDENT)
        for part in parts:
            width = round(width_of(shortened(part.words, theme.SMALL, WIDEST_PILL), theme.SMALL)) + 14
            if left + width > page.width - 6:
                left, top = INDENT, top + PILL_HEIGHT + PILL_GAP
            pills.append((part, Box(left, top, width, PILL_HEIGHT)))
            left += width + PILL_GAP
        height = top + (PILL_HEIGHT + 7) * bool(parts)

        def paint(canvas: Canvas, x: float, y: float) -> None:
            canvas.rounded(Box(x, y, page.width, height), theme.BACKDROP)
            canvas.icon(icon, x + 9, y + 7)
            canvas.paragraph(words, x + INDENT, y + 5, room, theme.STRONG, colour)
            cross = Box(x + page.width - 28, y + 3, 24, 24)
            canvas.icon(
                "close",
                cross.x + 4,
                cross.y + 4,
                theme.TEXT if cross.contains(*canvas.mouse) else theme.FAINT,
            )
            canvas.clickable(f"remove {number}", cross, partial(self._draft.put, number, None), "Remove this")
            for part, box in pills:
                moved = box._replace(x=x + box.x, y=y + box.y)
                _pill(canvas, f"{part.name} {number}", part, moved, partial(self._ask, number, part))

        page.add(height + 6, paint)


def _pill(canvas: Canvas, name: str, part: Part, box: Box, action: Action) -> None:
    canvas.tile(box, part.is_missing)
    ink = theme.INK if part.is_missing else theme.MUTED if part.words.endswith("?") else theme.LINK
    canvas.text(part.words, box.x + 7, box.y + 3, theme.SMALL, ink, WIDEST_PILL)
    canvas.clickable(name, box, action, "" if part.words == part.question else part.question)

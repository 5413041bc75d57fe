"""Choosing what one part of a chip is to be."""

import itertools
from collections.abc import Callable
from functools import partial

from citysim_app.ui.dialogs.chips.parts import MOST_CHOICES, Choice, Part
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Action, Canvas, button_width
from citysim_app.ui.drawing.lettering import shortened
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page, Painting
from citysim_app.ui.widgets.text_field import TextField
from citysim_app.world.rules.effect import Effect

# Of the parts that have many choices.
HEIGHTS = {"kind": 400, **dict.fromkeys(("resident", "other", "place", "story"), 500)}


class Chooser(Dialog):
    def __init__(
        self, interface: Interface, close: Action, *, part: Part, then: Callable[[Effect], object]
    ) -> None:
        super().__init__(interface, close)
        self.title, self._part, self._then = part.question, part, then
        self.size = (680, HEIGHTS[part.name]) if part.name in HEIGHTS else (520, 280)
        self.field = self._query = TextField("choice", part.hint, self._take_the_first, longest=80)

    def _found(self) -> list[Choice]:
        return list(itertools.islice(self._part.choices(self._query.text.strip()), MOST_CHOICES))

    def _take(self, choice: Choice) -> None:
        self._then_close(partial(self._then, choice.effect))

    def _take_the_first(self) -> None:
        if self._query.text.strip() and (found := self._found()):
            self._take(found[0])

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._query.draw(canvas, area.x, area.y, area.width)
        below = Box(area.x, area.y + 42, area.width, area.height - 42)
        self._scroller.draw(canvas, below, self._write, self._query.text)

    def _button(self, choice: Choice, room: float) -> tuple[float, Painting]:
        label, take = shortened(choice.label, theme.BODY, room), partial(self._take, choice)
        return (
            button_width(label, choice.icon),
            lambda canvas, x, y: canvas.button(choice.label, x, y, take, label=label, icon=choice.icon),
        )

    def _write(self, page: Page) -> None:
        self._scroller.to_top()
        found = self._found()
        for group, choices in itertools.groupby(found, lambda choice: choice.group):
            if group:
                page.heading(group)
            page.flow(34, 4, (self._button(choice, page.width - 40) for choice in choices))
        if len(found) in (0, MOST_CHOICES):
            page.note("Type to find others." if found else "Nothing matches.")

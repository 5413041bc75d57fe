"""Some hours after the player has begun a story, one line offers to tell what came of it."""

from functools import partial

import numpy as np

from citysim_app.engine.outcome.origin import is_the_players
from citysim_app.ui.dialogs.outcome_dialog import WhatCameOfIt
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.lettering import shortened, width_of
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.interface import Interface
from citysim_app.world.core.clock import DAY, HOUR
from citysim_app.world.views.happenings import Stories

OFFERED_FROM, OFFERED_UNTIL = 3 * HOUR, DAY + 12 * HOUR
HEIGHT, WIDEST, NARROWEST = 30, 440, 240
QUESTION = "What came of it?"


class OutcomeOffer:
    """It stays after it is taken up, since the card's links lead away from the card."""

    def __init__(self, interface: Interface) -> None:
        self._interface, self._play = interface, interface.play
        self._dismissed: set[tuple[int, int]] = set()
        self.box: Box | None = None

    def _story(self) -> int | None:
        """The latest that is old enough. Dismissing it brings back no earlier one."""
        world = self._play.present
        age = world.tick - Stories(world).tick
        ripe = np.flatnonzero((age >= OFFERED_FROM) & (age <= OFFERED_UNTIL) & is_the_players(world))
        return int(ripe[-1]) if len(ripe) else None

    def draw(self, canvas: Canvas, area: Box) -> None:
        """In the bottom left corner of the area."""
        self.box, story, stories = None, self._story(), Stories(self._play.present)
        if story is None or self._play.scrub_tick is not None or area.width < NARROWEST:
            return
        if (key := (story, int(stories.tick[story]))) in self._dismissed:
            return
        rest = width_of(QUESTION, theme.LIST) + 52
        text = shortened(stories.text[story], theme.LIST, min(WIDEST, area.width) - rest)
        self.box = box = Box(area.x, area.bottom - HEIGHT, round(width_of(text, theme.LIST) + rest), HEIGHT)
        canvas.card("outcome offer", box)
        x = canvas.text(text, box.x + 10, box.y + 7, theme.LIST, theme.MUTED)
        card = partial(self._interface.open_dialog, partial(WhatCameOfIt, story=story))
        canvas.link(QUESTION, x + 10, box.y + 7, card, theme.LIST)
        close = Box(box.right - 26, box.y + 4, 22, 22)
        ink = theme.TEXT if close.contains(*canvas.mouse) else theme.MUTED
        canvas.icon("close", close.x + 3, close.y + 3, ink)
        canvas.clickable(
            "Not now", close, partial(self._dismissed.add, key), "It stays in News", at_once=True
        )

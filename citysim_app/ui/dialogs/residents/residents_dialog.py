"""Those worth watching now, and the player's favourites."""

from functools import partial

from citysim_app.engine.favourites import favourites, toggle_favourite
from citysim_app.ui.drawing import theme
from citysim_app.ui.drawing.canvas import BUTTON_HEIGHT, Action, Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.host.interface import Interface
from citysim_app.ui.widgets.page import Page, Panes
from citysim_app.ui.widgets.resident_card import add_card
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.views import developments
from citysim_app.world.views.resident import Resident

MOST_WATCHED = 24


class Residents(Dialog):
    title = "Residents"
    size = 880, 572

    def __init__(self, interface: Interface, close: Action) -> None:
        super().__init__(interface, close)
        self._starred = favourites(self._play.city)
        self._panes = Panes((460, self._write_watched), (380, self._write_favourites))

    def _toggle(self, resident: int) -> None:
        self._play.change(partial(toggle_favourite, self._play.city, resident))
        self._starred = favourites(self._play.city)

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._panes.draw(canvas, area._replace(height=area.height - 40), self._play.revision)
        x = area.x
        for label, entry in (("Create a household", "move_in"), ("Search", "search"), ("Export", "export")):
            x = self._entry_button(canvas, label, entry, x, area.bottom - BUTTON_HEIGHT)

    def _write_watched(self, page: Page) -> None:
        world = self._play.world
        page.heading("Worth watching now")
        for watch in (found := developments.worth_watching(world, MOST_WATCHED)):
            colour = theme.ACCENT if watch.weight >= developments.WORTH_FOLLOWING else theme.MUTED
            self._card(page, Resident(world, watch.resident), watch.reason, colour)
        if not found:
            page.note("All is quiet. Let the clock run, tell some news or start an event.")

    def _write_favourites(self, page: Page) -> None:
        world = self._play.world
        page.heading("Favourites")
        for who in (chosen := [Resident(world, who) for who in self._starred if who < world.population]):
            self._card(page, who, sentence(who.fate or who.doing), theme.MUTED)
        if not chosen:
            page.note("Click a star, and that resident's portrait stays at the edge of the map.")

    def _card(self, page: Page, who: Resident, reason: str, colour: theme.Colour) -> None:
        visit = partial(self._then_close, partial(self._interface.visit, who.id))
        starred = who.id in self._starred
        tip = "Take the star off" if starred else "Make them a favourite"

        def star(canvas: Canvas, x: float, y: float) -> None:
            toggle = partial(self._toggle, who.id)
            canvas.button(f"star {who.id}", x, y + 14, toggle, label="", icon="star", tip=tip, on=starred)

        add_card(page, self._play.world, who, reason, visit, colour)
        page.beside(star, page.width - 40)

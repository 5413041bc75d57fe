"""Those worth watching now, and the player's favourites."""

from functools import partial

from citysim_app.engine.favourites import favourites, toggle_favourite
from citysim_app.ui import theme
from citysim_app.ui.canvas import BUTTON_HEIGHT, Action, Canvas
from citysim_app.ui.desk import Desk
from citysim_app.ui.dialogs import Dialog
from citysim_app.ui.lettering import wrapped
from citysim_app.ui.page import Page, Panes
from citysim_app.ui.play import Play
from citysim_app.ui.portraits import Portrait, mark_button
from citysim_app.ui.theme import Box
from citysim_app.ui.words import sentence
from citysim_app.world import developments
from citysim_app.world.views import Resident

MOST_WATCHED = 24
ROW, BESIDE_FACE = 62, 64


class Residents(Dialog):
    title = "Residents"
    size = 880, 560

    def __init__(self, play: Play, close: Action, *, desk: Desk) -> None:
        super().__init__(play, close)
        self._desk, self._starred = desk, favourites(play.city)
        self._panes = Panes((460, self._write_watched), (380, self._write_favourites))

    def scroll(self, notches: int) -> None:
        self._panes.scroll(notches)

    def _toggle(self, resident: int) -> None:
        self._play.change(partial(toggle_favourite, self._play.city, resident))
        self._starred = favourites(self._play.city)

    def _content(self, canvas: Canvas, area: Box) -> None:
        self._panes.draw(canvas, area._replace(height=area.height - 40), self._play.revision)
        x, desk = area.x, self._desk
        for label, entry in (("Create a household", "move_in"), ("Search", "search"), ("Export", "export")):
            x = canvas.button(
                label, x, area.bottom - BUTTON_HEIGHT, partial(desk.run, entry), tip=desk.tip(entry)
            )

    def _write_watched(self, page: Page) -> None:
        world = self._play.world
        page.heading("Worth watching now")
        for watch in (found := developments.worth_watching(world, MOST_WATCHED)):
            is_urgent = watch.weight >= developments.WORTH_FOLLOWING
            self._card(
                page,
                Resident(world, watch.resident),
                watch.reason,
                theme.ACCENT if is_urgent else theme.MUTED,
            )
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
        face, room = Portrait(self._play.world, who.id), page.width - BESIDE_FACE - 46
        first, *rest = wrapped(reason, theme.SMALL, room)
        visit = partial(self._then_close, partial(self._desk.visit, who.id))
        detail, starred = f"{who.age}, {who.occupation}" if who.present else "", who.id in self._starred

        def paint(canvas: Canvas, x: float, y: float) -> None:
            box, left = Box(x, y, page.width, ROW - 4), x + BESIDE_FACE
            canvas.rounded(box, theme.RULE if box.contains(*canvas.mouse) else theme.BACKDROP)
            face.draw(canvas, x + 4, y + 3, 3)
            end = canvas.text(who.name, left, y + 4, theme.STRONG, width=room)
            canvas.text(detail, end + 8, y + 6, theme.SMALL, theme.MUTED, max(left + room - end - 8, 0))
            for number, line in enumerate((first, " ".join(rest))):
                canvas.text(line, left, y + 23 + 15 * number, theme.SMALL, colour, room)
            canvas.clickable(who.name, box, visit)
            tip = "Take the star off" if starred else "Make them a favourite"
            mark_button(
                canvas,
                f"star {who.id}",
                "star",
                box.right - 38,
                y + 14,
                partial(self._toggle, who.id),
                tip,
                starred,
            )

        page.add(ROW, paint)

"""The offer to go on with a world that was not closed properly."""

from functools import partial

from citysim_app.ui.drawing.canvas import Canvas
from citysim_app.ui.drawing.theme import Box
from citysim_app.ui.host.dialog import Dialog
from citysim_app.ui.playing import world_keeping
from citysim_app.ui.widgets.page import Page


class Recovery(Dialog):
    title = "Go on where you were?"
    size = 480, 190

    def _content(self, canvas: Canvas, area: Box) -> None:
        def write(page: Page) -> None:
            page.text(self._play.city.recovery_note)
            page.note("If you begin a new town, this one stays among your worlds.")

        self._scroller.draw(canvas, area._replace(height=area.height - 36), write)
        y = area.bottom - 30
        x = canvas.button(
            "Go on", area.x, y, self._close, primary=True, tip="Carry on in the recovered world"
        )
        begin = partial(world_keeping.new_town, self._play)
        canvas.button("Begin a new town", x + 6, y, partial(self._then_close, begin))
